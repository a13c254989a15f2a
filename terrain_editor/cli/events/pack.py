"""The `pack` command."""

from pathlib import Path

import click

from terrain_editor.cli.events.map_pack import read_lone_event, write_map_pack
from terrain_editor.cli.ignored_flags import note_ignored_flag, note_ignored_if_given
from terrain_editor.cli.options import link_option, measure_from_option, paper_option
from terrain_editor.cli.progress import report, report_steps
from terrain_editor.files.disk import refuse_to_overwrite_inputs, write_atomically
from terrain_editor.files.folder_swap import undo_unfinished_swap
from terrain_editor.model import Corner, Event, TerrainError
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.sheets.event.contents import SECTIONS, PackContents, normalise_web_address
from terrain_editor.sheets.phone import event_page


@click.command()
@click.argument("sources", metavar="EVENT | BOARD...", nargs=-1, required=True)
@click.option(
    "-o", "--out", required=True, type=Path, help="The PDF; .html, for phones; or a folder."
)
@click.option(
    "--format", "format_", metavar="png", help="A picture of each round's map, for a chat."
)
@click.option("--table", type=int, metavar="N", help="Only this table.")
@click.option("--round", "round_", type=int, metavar="N", help="Only this round.")
@click.option("--sections", default=",".join(SECTIONS), show_default=True, help="With commas.")
@click.option("--every-table", is_flag=True, help="Print a shared map once for each table.")
@click.option("--name", default="", help="The title of a map pack.")
@link_option
@measure_from_option
@paper_option
def pack(
    sources: tuple[str, ...],
    name: str,
    out: Path,
    format_: str | None,
    paper: str | None,
    table: int | None,
    round_: int | None,
    sections: str,
    every_table: bool,
    link: str | None,
    measure_from: Corner | None,
) -> None:
    """Print an event's pack again, or one table, round or section of it.

    Boards in place of an event become a map pack.
    """
    file = Path(sources[0])
    restore_event(file.parent)
    if format_ and format_.lower() != "png":
        raise TerrainError(
            "--format can only be png. For a PDF or a page for phones, end the name in .pdf or .html."
        )
    if not (event := read_lone_event(sources)):
        if format_:
            raise TerrainError(
                "--format png is for an event. For a picture of a board, use export."
            )
        write_map_pack(sources, out, name, paper, measure_from)
        return
    note_ignored_if_given(["name"], "it is for a map pack")
    event = event.measured_from(measure_from)
    if format_:
        _write_pictures(event, out, PackContents(table=table, round=round_))
        return
    if out.suffix.lower() not in (".pdf", ".html"):
        raise TerrainError(
            "A pack is a PDF, or a page for phones. End the name in .pdf or .html. "
            "For pictures, name a folder and add --format png."
        )
    wanted = PackContents(_parse_sections(sections), table, round_, every_table)
    refuse_to_overwrite_inputs([out], [file])
    if out.suffix.lower() == ".html":
        for_paper = ("round_", "sections", "every_table", "link", "paper")
        note_ignored_if_given(for_paper, "it is for the printed pack")
        write_atomically(out, event_page(wanted.tables_of(event), report))
        return
    if link and "cards" not in wanted.sections:
        note_ignored_flag("--link", "it is for the table cards")
    if not wanted.has_readings:
        note_ignored_if_given(["measure_from"], "those sections have no readings")
    event = event if link is None else event.but(link=normalise_web_address(link))
    write_atomically(out, encode_pack(event, paper, wanted))


def restore_event(folder: Path) -> None:
    """Mends a folder whose event was being replaced when the machine or the program stopped."""
    if undo_unfinished_swap(folder):
        click.echo(f"The last run in {folder} was cut short. The folder is as before it.", err=True)


def encode_pack(event: Event, paper: str | None, wanted: PackContents) -> bytes:
    """Returns a PDF of the wanted parts of an event's pack. Only this loads Qt."""
    from terrain_editor.sheets.export.pdfs import pack_as_pdf, paper_named

    with report_steps():
        return pack_as_pdf(event, paper_named(paper), wanted)


def _write_pictures(event: Event, folder: Path, wanted: PackContents) -> None:
    """Writes a picture of each wanted map into a folder, and says what it did."""
    from terrain_editor.sheets.export.round_pictures import (
        draw_round_pictures,
        write_round_pictures,
    )

    if folder.suffix.lower() in (".png", ".pdf", ".html") and not folder.is_dir():
        raise TerrainError(f"The pictures go in a folder. Name one, such as {folder.stem}.")
    note_ignored_if_given(
        ("sections", "every_table", "link", "paper"), "it is for the printed pack"
    )
    drawn = draw_round_pictures(event, folder, wanted, report)
    click.echo(write_round_pictures(event, folder, drawn), err=True)


def _parse_sections(typed: str) -> tuple[str, ...]:
    """Returns the names of sections that `--sections` lists. An unknown name is refused."""
    names = tuple(typed.lower().replace(",", " ").split()) or ("",)
    for name in names:
        if name not in SECTIONS:
            raise unknown_name_error("section", name, SECTIONS)
    return names
