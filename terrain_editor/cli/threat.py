"""The `threat` command."""

import json

import click

from terrain_editor import api
from terrain_editor.analysis.armies.moves.charges import chance_text
from terrain_editor.cli.options import game_option
from terrain_editor.cli.reading import load_layout
from terrain_editor.library.games import game_of


@click.command()
@click.argument("source", metavar="LAYOUT")
@game_option
@click.option("--json", "as_json", is_flag=True, help="Print every pair of units as JSON.")
def threat(source: str, game: str | None, as_json: bool) -> None:
    """Say each unit's chance of charging each enemy in its next turn."""
    layout = load_layout(source, game)
    threats = api.threat(layout)
    if not game_of(layout).armies.charge.is_known:
        click.echo("Note: This game's charges are not worked out.", err=True)
    elif not threats:
        click.echo("Note: The table does not have units of both sides on it.", err=True)
    if as_json:
        click.echo(json.dumps(list(map(_threat_as_json, threats)), indent=1))
        return
    for found in sorted(threats, key=lambda found: -found.chance):
        charger, target = layout.roster[found.charger], layout.roster[found.target]
        verdict = found.why or chance_text(found.chance / 100)
        click.echo(
            f"{layout.player_name(charger.player)}'s {charger.label} at {target.label}: {verdict}"
        )


def _threat_as_json(found: api.Threat) -> dict[str, object]:
    """Returns what `threat --json` prints for one pair of units."""
    return {
        "from": found.charger,
        "to": found.target,
        "chance": round(found.chance, 1),
        "why": found.why,
    }
