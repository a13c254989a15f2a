"""The command that reads a layout card."""

from pathlib import Path

import click

from terrain_editor import api
from terrain_editor.cli.options import game_option, out_option
from terrain_editor.files.disk import refuse_to_overwrite_inputs
from terrain_editor.model import Points, TerrainError
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.errors import quote_input
from terrain_editor.sheets.export.formats import format_for_file
from terrain_editor.sheets.export.options import ExportOptions


@click.command()
@click.argument("picture", type=Path)
@out_option
@game_option
@click.option(
    "--table", metavar="SIZE", help="Default: the game's that has the card's proportions."
)
@click.option(
    "--corners",
    metavar="X,Y,X,Y",
    help="Two opposite corners of the table, or all four, in pixels.",
)
@click.option("--sample", multiple=True, metavar="X,Y", help="A pixel in a piece of each colour.")
@click.option("--page", type=int, default=1, help="The page of a PDF.")
@click.option(
    "--collection", type=Path, metavar="FILE", help="Fit this terrain, not the game's set."
)
@click.option(
    "--deployment", metavar="NAME", help="Default: the mission whose zones the card shows."
)
@click.option(
    "--kind", multiple=True, metavar="N=KIND", help="What colour N is, such as 1=wood or 2=none."
)
def trace(
    picture: Path,
    out: Path,
    game: str | None,
    table: str | None,
    corners: str | None,
    sample: tuple[str, ...],
    page: int,
    collection: Path | None,
    deployment: str | None,
    kind: tuple[str, ...],
) -> None:
    """Read a board from a layout card: a picture, or a page of a PDF."""
    refuse_to_overwrite_inputs([out], [picture, collection, game])
    format_for_file(out, None, ExportOptions())
    layout = api.trace(
        picture,
        game=game,
        table=table,
        corners=() if corners is None else _parse_pixels("--corners", corners, (2, 4)),
        samples=[_parse_pixels("--sample", text, (1,))[0] for text in sample],
        page=page,
        collection=collection,
        deployment=deployment,
        kinds=dict(map(_parse_kind, kind)),
        remark=lambda text: click.echo(f"{picture}: {text}", err=True),
    )
    api.export(layout, out)
    click.echo(f"{out}: {count_text(len(layout.terrain), 'piece')} on {layout.table.label}")


def _parse_pixels(flag: str, text: str, counts: tuple[int, ...]) -> Points:
    """Reads `X,Y,X,Y` as points, of which there must be one of these counts."""
    try:
        numbers = [float(word) for word in text.replace(",", " ").split()]
    except ValueError:
        numbers = []
    if len(numbers) / 2 not in counts:
        example = ",".join(["X,Y"] * counts[0])
        raise TerrainError(f"{flag} takes pixels as {example}, not {quote_input(text)}.")
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def _parse_kind(text: str) -> tuple[int, str]:
    """Reads `N=KIND` as a colour's number and a word."""
    number, _, word = text.partition("=")
    if not (word and number.strip().isdecimal() and len(number) < 5):
        raise TerrainError(f"--kind takes N=KIND, such as 1=wood, not {quote_input(text)}.")
    return int(number), word
