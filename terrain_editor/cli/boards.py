"""The commands that make, check and export boards."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click

from terrain_editor import api
from terrain_editor.api.boards import bare_board, checked_seed, roll_board
from terrain_editor.api.exporting import extension_of, format_of
from terrain_editor.cli import progress
from terrain_editor.cli.options import (
    board_options,
    collection_in,
    format_option,
    game_option,
    layout_in,
    note_idle,
    note_idle_settings,
    note_idle_sheet_flags,
    note_idle_with_footprints,
    out_option,
    sheet_options,
)
from terrain_editor.files.disk import make_folder, refuse_to_replace
from terrain_editor.files.exchange import vtt
from terrain_editor.library.games import game_of
from terrain_editor.model.base.english import counted
from terrain_editor.rulesets.registry import with_add_ons
from terrain_editor.search.fair import needs_search
from terrain_editor.sheets.measurements import Sheet

_TRIES = 3
_FINDING_FIELDS = ("rule", "severity", "agreed", "pieces", "message", "key")
_Checked = list[tuple[str, list[api.Finding]]]


@click.command()
@out_option
@board_options
@click.option("--fair", is_flag=True, help="Search for a fair board.")
@click.option("--count", type=click.IntRange(1, 100_000), help="Make this many, in the folder OUT.")
@format_option("For --count, where the default is json; and for tts.")
@sheet_options
def generate(
    out: Path,
    seed: int | None,
    count: int | None,
    form: str | None,
    unit: str | None,
    sheet: Sheet,
    paper: str | None,
    log: bool,
    fair: bool,
    deployment: tuple[str, ...],
    collection: Path | None,
    add: tuple[str, ...],
    map_only: bool,
    scenery: bool,
    plans: bool,
    **board: Any,
) -> None:
    """Roll a board and write it to a file."""
    form = (form or "json") if count else format_of(out, form)
    first = checked_seed(seed)
    last = checked_seed(first + (count or 1) - 1)
    paths = {
        number: out / f"{number}.{extension_of(form)}" if count else out
        for number in range(first, last + 1)
    }
    refuse_to_replace(paths.values(), [collection, board["game"], board["theme"]])
    bare = with_add_ons(bare_board(**board, deployment=deployment[-1] if deployment else None), add)
    bare = bare.but(
        stock=collection_in(collection, game_of(bare)) if collection else None,
        unit=unit or bare.unit,
    )
    note_idle_settings([bare], board["settings"])
    note_idle_sheet_flags(form)
    for name in (name for name in deployment if name != deployment[-1]):
        note_idle(f"--deployment {name}", "a board has one map, the last that is given")
    if fair and needs_search(bare):
        note_idle("--fair", f"{bare.rules} boards are always searched for")
    refused = 0
    for done, (number, path) in enumerate(paths.items()):

        def report(share: float, done: int = done) -> None:
            progress.report((done + share) / (count or 1))

        try:
            if count:
                report(0)
            layout, missed = roll_board(bare, number, fair, report)
        except api.TerrainError as error:
            refused += 1
            # If the first few all fail, it is the request and not the dice.
            if refused == number - first + 1 == min(_TRIES, last - first + 1):
                raise
            click.echo(f"Seed {number}: {error}", err=True)
            continue
        if count:
            make_folder(out)
        api.export(
            layout,
            path,
            sheet=sheet,
            paper=paper,
            log=log,
            map_only=map_only,
            scenery=scenery,
            plans=plans,
            format=form,
        )
        _report(path, layout, missed)
    if refused:
        raise api.TerrainError(f"{refused} of the {count} seeds gave no board.")


def _report(path: Path, layout: api.Layout, missed: str) -> None:
    pieces = counted(len(layout.terrain), "piece")
    click.echo(f"{path}: seed {layout.progress.seed}, {pieces}, {layout.coverage:.0f}% covered")
    if missed:
        click.echo(f"{path}: {missed}", err=True)
    for finding in api.check(layout):
        if not finding.agreed:
            click.echo(f"{path}: {finding.severity}: {finding.message}", err=True)


@click.command()
@click.argument("layouts", nargs=-1, required=True)
@game_option
@click.option("--json", "as_json", is_flag=True, help="Print the findings as JSON.")
def check(layouts: tuple[str, ...], game: str | None, as_json: bool) -> None:
    """List what breaks the rules. Exits with 1 on an error that is not agreed."""
    checked = [(source, api.check(layout_in(source, game))) for source in layouts]
    if as_json:
        click.echo(json.dumps(list(_as_objects(checked)), indent=1))
    else:
        click.echo("\n".join(_as_lines(checked)))
    is_broken = any(finding.is_open_error for _, findings in checked for finding in findings)
    sys.exit(1 if is_broken else 0)


def _as_objects(checked: _Checked) -> Iterator[dict[str, object]]:
    for source, findings in checked:
        origin = {"layout": source} if len(checked) > 1 else {}
        for finding in findings:
            yield {field: getattr(finding, field) for field in _FINDING_FIELDS} | origin


def _as_lines(checked: _Checked) -> Iterator[str]:
    for source, findings in checked:
        if not findings:
            yield f"{source}: legal"
        for finding in findings:
            verdict = "agreed" if finding.agreed else finding.severity
            pieces = f" ({', '.join(finding.pieces)})" if finding.pieces else ""
            yield f"{source}: {verdict}: {finding.rule}{pieces}: {finding.message}"


@click.command()
@click.argument("layouts", nargs=-1, required=True)
@out_option
@game_option
@sheet_options
@click.option("--footprints", is_flag=True, help="A PDF of the footprints, at full size.")
@format_option("tts is a save for Tabletop Simulator. The others follow from OUT's extension.")
@click.option("--areas/--no-areas", default=True, help="In Universal VTT. Owlbear needs none.")
@click.option("--mat", type=int, metavar="DPI", help="A PNG at full size, to print as a mat.")
def export(
    layouts: tuple[str, ...],
    form: str | None,
    game: str | None,
    out: Path,
    unit: str | None,
    **sheet: Any,
) -> None:
    """Write layouts in another format. Several go into one PDF."""
    refuse_to_replace([out], [*layouts, game])
    boards = [
        layout.but(unit=unit or layout.unit)
        for layout in (layout_in(each, game) for each in layouts)
    ]
    if sheet["footprints"]:
        note_idle_with_footprints(sheet)
    else:
        note_idle_sheet_flags(format_of(out, form), boards)
    api.export(boards, out, format=form, **sheet)
    if format_of(out, form) in vtt.EXTENSIONS:
        click.echo(f"{out}: {vtt.grid_note(boards[0].table)}")
