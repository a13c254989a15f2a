"""The `analyse` command."""

import json
from dataclasses import asdict

import click
import msgspec

from terrain_editor import api
from terrain_editor.analysis.measures.appraisal import Appraisal, usual_ranges
from terrain_editor.analysis.sight.scene import has_floors
from terrain_editor.api.fairness import SIGHT_RULES
from terrain_editor.cli.options import game_option
from terrain_editor.cli.reading import load_layout
from terrain_editor.library.missions.deployment import side_names
from terrain_editor.model import Layout
from terrain_editor.model.base.units import INCHES
from terrain_editor.model.game import SightRule
from terrain_editor.search.verdict import coarse_grid_note, compare_with_published, verdict_text

_NO_FLOORS = (
    "--upper-floors has no effect: it needs an upper floor, and a sight rule other than flat."
)


@click.command()
@click.argument("source", metavar="LAYOUT")
@click.option(
    "--step", default="1", show_default=True, metavar="LENGTH", help="Of the grid of points."
)
@click.option("--height", metavar="LENGTH", help="Of the models.  [default: the game's, or 2]")
@click.option("--target-height", metavar="LENGTH", help="Of those looked at, if it differs.")
@click.option("--upper-floors", is_flag=True, help="Stand models on the upper floors.")
@click.option("--sight", type=click.Choice(SIGHT_RULES), help="In place of the game's sight rule.")
@game_option
@click.option("--json", "as_json", is_flag=True, help="Print the measures as JSON.")
def analyse(
    source: str,
    game: str | None,
    step: str,
    height: str | None,
    target_height: str | None,
    upper_floors: bool,
    sight: SightRule | None,
    as_json: bool,
) -> None:
    """Say whether a board is fair, and why."""
    layout = load_layout(source, game)
    measures = api.appraise(
        layout,
        step=INCHES.parse(step),
        height=None if height is None else INCHES.parse(height),
        target_height=None if target_height is None else INCHES.parse(target_height),
        upper_floors=upper_floors,
        sight=sight,
    )
    if upper_floors and not has_floors(layout, sight):
        click.echo(_NO_FLOORS, err=True)
    if note := coarse_grid_note(layout, measures, INCHES.parse(step)):
        click.echo(note, err=True)
    if as_json:
        click.echo(json.dumps(_measures_as_json(layout, measures), indent=1))
    else:
        _print_measures(layout, measures)
        _print_objectives(layout, measures)


def _measures_as_json(layout: Layout, measures: Appraisal) -> dict[str, object]:
    """Returns what `--json` prints: the measures, the game's limits and the verdict's sentences."""
    data = asdict(measures)
    for objective in data["objectives"]:
        del objective["ground"]
    derived = {name: getattr(measures, name) for name in ("imbalance", "fair", "borderline")}
    words = {
        "verdict": verdict_text(layout, measures),
        "standing": compare_with_published(layout, measures),
    }
    return data | {"limits": msgspec.to_builtins(measures.limits)} | derived | words


def _print_measures(layout: Layout, measures: Appraisal) -> None:
    """Prints the verdict, then a table of each side's measures and the whole board's."""
    first, second = side_names(layout)
    ranges = usual_ranges(layout, measures.step)
    heading = "   Tournament layouts" if ranges else ""
    click.echo(
        "\n".join(
            filter(None, (verdict_text(layout, measures), compare_with_published(layout, measures)))
        )
    )
    click.echo(f"\n{'':10}{first:>10}{second:>10}{heading}")
    for name in ("hidden", "view", "cover", "room", "reach"):
        values = (getattr(side, name) for side in measures.sides)
        click.echo(_measure_line(name, ranges.get(name), *values))
    click.echo()
    for name in ("coverage", "visible", "imbalance"):
        click.echo(_measure_line(name, ranges.get(name), getattr(measures, name)))


def _print_objectives(layout: Layout, measures: Appraisal) -> None:
    """Prints a table of each objective's exposure, and how each side sees it and walks to it."""
    if not measures.objectives:
        return
    width = max(len(objective.name) for objective in measures.objectives)
    sides = "".join(f"{name:>10}" for name in side_names(layout))
    click.echo(f"\n{'':{width}}{'':10}{'seen from':>20}{'walk from':>20}")
    click.echo(f"{'':{width}}{'exposure':>10}{sides}{sides}")
    for objective in measures.objectives:
        figures = _format_columns(objective.exposure, *objective.seen, *objective.walk)
        click.echo(f"{objective.name:{width}}{figures}")


def _measure_line(name: str, usual: tuple[float, float] | None, *values: float | None) -> str:
    """Returns a line of the table: a measure's name, its values and its usual range, if known."""
    span = "{:.1f} to {:.1f}".format(*usual) if usual else ""
    return f"{name:10}{_format_columns(*values):20}   {span}".rstrip()


def _format_columns(*values: float | None) -> str:
    """Returns the values in columns ten characters wide, with a dash for each that is missing."""
    return "".join(f"{'-':>10}" if value is None else f"{value:10.1f}" for value in values)
