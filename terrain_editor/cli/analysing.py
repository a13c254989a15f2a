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
        click.echo(
            json.dumps(
                {
                    **asdict(measures),
                    "imbalance": measures.imbalance,
                    "fair": measures.fair,
                    "verdict": words,
                },
                indent=1,
            )
        )
        return

    def line(name: str, *values: float | None) -> None:
        figures = "".join(f"{'-' if value is None else f'{value:.1f}':>10}" for value in values)
        usual = "{:g} to {:g}".format(*TOURNAMENT_RANGES[name]) if name in TOURNAMENT_RANGES else ""
        click.echo(f"{name:10}{figures:20}   {usual}".rstrip())

    click.echo(
        "{}\n\n{:10}{:>10}{:>10}   Tournament layouts".format(words, "", *side_names(layout))
    )
    for name in ("hidden", "view", "cover", "reach"):
        line(name, *(getattr(side, name) for side in measures.sides))
    click.echo()
    for name in ("coverage", "visible", "imbalance"):
        line(name, getattr(measures, name))
