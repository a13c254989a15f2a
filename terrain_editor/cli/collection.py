"""The `collection` command."""

import json
from pathlib import Path

import click

from terrain_editor.cli.options import game_option
from terrain_editor.cli.reading import load_items
from terrain_editor.files.collections.interpretation import ImportChoices
from terrain_editor.files.stored.game_file import game_from
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.items import variety_of
from terrain_editor.library.pieces.varieties import part_of
from terrain_editor.model import Item, Layout

_FIELDS = ("name", "kind", "width", "depth", "height", "quantity", "box")


@click.command()
@click.argument("file", type=Path)
@click.option("--json", "as_json", is_flag=True, help="Print the items as JSON, in inches.")
@click.option("--sheet", "sheets", multiple=True, metavar="NAME", help="Default: the open one.")
@click.option(
    "--unit",
    type=click.Choice(["in", "cm", "mm"], case_sensitive=False),
    help="Of numbers that have none.",
)
@game_option
def collection(
    file: Path, as_json: bool, sheets: tuple[str, ...], unit: str | None, game: str | None
) -> None:
    """Show what is read from a collection file."""
    played = game_of(Layout(game=game_from(Path(game)) if game else ""))
    items = load_items(file, played, ImportChoices(sheets=sheets, unit=unit or ""))
    rows = list(map(_item_as_json, items))
    if as_json:
        click.echo(json.dumps(rows, indent=1))
        return
    for item, row in zip(items, rows, strict=True):
        line = "{quantity:4} × {name}: {kind}, {width:g} × {depth:g} in, {height:g} high"
        box = f", in {item.box}" if item.box else ""
        names = ", ".join(feature.name for feature in item.features)
        features = f", with {names}" if item.features else ""
        click.echo(line.format(**row) + box + features)


def _item_as_json(item: Item) -> dict[str, object]:
    """Returns what `--json` prints for one item. One with no height gets that of its kind."""
    row = {field: getattr(item, field) for field in _FIELDS}
    features = {"features": [feature.name for feature in item.features]} if item.features else {}
    return row | {"height": part_of(variety_of(item)).height} | features
