"""The `army` and `sight` commands."""

import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import click

from terrain_editor import api
from terrain_editor.cli.options import game_option
from terrain_editor.cli.reading import load_layout, note_encoding
from terrain_editor.files.exchange.warhammer_40k.army_list.facts import list_facts, name_units
from terrain_editor.model.base.english import count_text


@click.command()
@click.argument("file", type=Path, callback=note_encoding)
@click.option("--json", "as_json", is_flag=True, help="Print the units as JSON, with bases in mm.")
def army(file: Path, as_json: bool) -> None:
    """Show what is read from a Warhammer 40,000 army list."""
    units = api.read_army(file, remark=lambda note: click.echo(f"Note: {note}", err=True))
    names = name_units(units)
    for unit in units:
        if not unit.base:
            why = "has no base size in the data" if unit.is_known else "is not recognised"
            click.echo(f"Note: {names[unit.id]} {why}.", err=True)
        for doubt in unit.doubts:
            click.echo(f"Check {names[unit.id]}: {doubt}", err=True)
    if as_json:
        click.echo(json.dumps(list(map(_unit_as_json, units)), indent=1))
        return
    for unit in units:
        click.echo(f"{unit.models:4} × {names[unit.id]}: {', '.join(list_facts(unit, names))}")


def _unit_as_json(unit: api.Unit) -> dict[str, object]:
    """Returns what `army --json` prints for one unit."""
    return {
        "name": unit.name,
        "models": unit.models,
        "base": unit.base and [unit.base.width, unit.base.depth],
        "move": unit.move if unit.is_known else None,
        "ranges": unit.ranges,
        "known": unit.is_known,
        "id": unit.id,
        "hull": unit.has_hull,
        "leader": unit.is_leader,
        "leads": unit.leads or None,
        "rides_in": unit.rides_in or None,
        "in_reserve": unit.in_reserve,
        "deep_strike": unit.arrives_anywhere,
        "infiltrators": unit.infiltrates,
        "scouts": unit.scouts,
        "capacity": unit.capacity,
        "doubts": unit.doubts,
    }


@click.command()
@click.argument("source", metavar="LAYOUT")
@game_option
@click.option("--json", "as_json", is_flag=True, help="Print every pair of models as JSON.")
def sight(source: str, game: str | None, as_json: bool) -> None:
    """Say which models see which enemies, from base to base."""
    layout = load_layout(source, game)
    sightings = api.sight(layout)
    if not sightings:
        click.echo("Note: The table does not have models of both sides on it.", err=True)
    if as_json:
        click.echo(json.dumps(list(map(_sighting_as_json, sightings)), indent=1))
    elif sightings:
        click.echo("\n".join(_describe_sightings(layout, sightings)) or "No model sees an enemy.")


def _sighting_as_json(sighting: api.Sighting) -> dict[str, object]:
    """Returns what `sight --json` prints for one pair of models."""
    return {
        "from": sighting.viewer,
        "to": sighting.target,
        "sees": sighting.sees,
        "distance": round(sighting.distance, 3),
        "hidden": sighting.is_hidden,
    }


def _describe_sightings(layout: api.Layout, sightings: list[api.Sighting]) -> Iterator[str]:
    """Yields a sentence for each unit and each enemy unit of which it sees a model."""
    unit_of = {model.id: model.unit for model in layout.models}
    seen_by_units: dict[tuple[str, str], list[api.Sighting]] = defaultdict(list)
    for sighting in sightings:
        if sighting.sees and not sighting.is_hidden:
            seen_by_units[unit_of[sighting.viewer], unit_of[sighting.target]].append(sighting)
    for (viewer, target), seen in seen_by_units.items():
        ours, theirs = layout.roster[viewer], layout.roster[target]
        models = count_text(len({sighting.target for sighting in seen}), "model")
        nearest = min(sighting.distance for sighting in seen)
        yield (
            f"{layout.player_name(ours.player)}'s {ours.unit.label} sees {models} "
            f"of {theirs.unit.label}, the nearest {nearest:.1f} in away."
        )
