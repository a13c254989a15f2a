"""The `analyse` command."""

import json
from dataclasses import asdict

import click

from terrain_editor import api
from terrain_editor.model.units import INCHES
from terrain_editor.planning.verdict import TOURNAMENT_RANGES, side_names, step_note, verdict


@click.command()
@click.argument("source", metavar="LAYOUT")
@click.option(
    "--step", default="1", show_default=True, metavar="LENGTH", help="Of the grid of points."
)
@click.option("--height", default="2", show_default=True, metavar="LENGTH", help="Of the models.")
@click.option("--json", "as_json", is_flag=True, help="Print the measures as JSON.")
def analyse(source: str, step: str, height: str, as_json: bool) -> None:
    """Say whether a board is fair, and why."""
    layout = api.load(source)
    measures = api.analyse(layout, step=INCHES.parse(step), height=INCHES.parse(height))
    if note := step_note(layout, measures, INCHES.parse(step)):
        click.echo(note, err=True)
    words = verdict(layout, measures)
    if as_json:
        derived = {"imbalance": measures.imbalance, "fair": measures.fair, "verdict": words}
        click.echo(json.dumps(asdict(measures) | derived, indent=1))
        return
    first, second = side_names(layout)
    click.echo(f"{words}\n\n{'':10}{first:>10}{second:>10}   Tournament layouts")
    for name in ("hidden", "view", "cover", "reach"):
        click.echo(_row(name, *(getattr(side, name) for side in measures.sides)))
    click.echo()
    for name in ("coverage", "visible", "imbalance"):
        click.echo(_row(name, getattr(measures, name)))


def _row(name: str, *values: float | None) -> str:
    figures = "".join(f"{'-':>10}" if value is None else f"{value:10.1f}" for value in values)
    usual = "{:g} to {:g}".format(*TOURNAMENT_RANGES[name]) if name in TOURNAMENT_RANGES else ""
    return f"{name:10}{figures:20}   {usual}".rstrip()
