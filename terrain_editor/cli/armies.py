"""The `army` and `sight` commands."""

import json
from pathlib import Path

import click

from terrain_editor import api
from terrain_editor.cli.options import game_option, layout_in, note_encoding
from terrain_editor.library.bases import name_of
from terrain_editor.model.base.english import counted, listed


@click.command()
@click.argument("file", type=Path, callback=note_encoding)
@click.option("--json", "as_json", is_flag=True, help="Print the units as JSON, with bases in mm.")
def army(file: Path, as_json: bool) -> None:
    """Show what is read from a Warhammer 40,000 army list."""
    units = api.read_army(file)
    for unit in (each for each in units if not each.base):
        why = "has no base size in the data" if unit.is_known else "is not recognised"
        click.echo(f"Note: {unit.label} {why}.", err=True)
    if as_json:
        click.echo(json.dumps(list(map(_as_data, units)), indent=1))
        return
    for unit in units:
        facts = [name_of(unit.base) if unit.base else "base unknown", f"move {unit.move:g} in"]
        facts += [f"ranges {listed(f'{each:g}' for each in unit.ranges)} in"] * bool(unit.ranges)
        about = ", ".join(facts) if unit.is_known else "not recognised"
        click.echo(f"{unit.models:4} × {unit.label}: {about}")


def _as_data(unit: api.Unit) -> dict[str, object]:
    return {
        "name": unit.name,
        "models": unit.models,
        "base": unit.base and [unit.base.width, unit.base.depth],
        "move": unit.move if unit.is_known else None,
        "ranges": unit.ranges,
        "known": unit.is_known,
    }


@click.command()
@click.argument("source", metavar="LAYOUT")
@game_option
@click.option("--json", "as_json", is_flag=True, help="Print every pair of models as JSON.")
def sight(source: str, game: str | None, as_json: bool) -> None:
    """Say which models see which enemies, from base to base."""
    layout = layout_in(source, game)
    found = api.sight(layout)
    if not found:
        click.echo("Note: The table does not have models of both sides on it.", err=True)
    if as_json:
        rows = (
            {"from": e.viewer, "to": e.target, "sees": e.sees, "distance": round(e.distance, 3)}
            for e in found
        )
        click.echo(json.dumps(list(rows), indent=1))
        return
    unit_of = {model.id: model.unit for model in layout.models}
    seen: dict[tuple[str, str], dict[str, float]] = {}
    for each in (each for each in found if each.sees):
        gaps = seen.setdefault((unit_of[each.viewer], unit_of[each.target]), {})
        gaps[each.target] = min(each.distance, gaps.get(each.target, each.distance))
    for pair, gaps in seen.items():
        ours, theirs = (layout.roster[each] for each in pair)
        click.echo(
            f"{layout.player_name(ours.player)}'s {ours.unit.label} sees {counted(len(gaps), 'model')} "
            f"of {theirs.unit.label}, the nearest {min(gaps.values()):.1f} in away."
        )
    if found and not seen:
        click.echo("No model sees an enemy.")
