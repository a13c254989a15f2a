"""Maps that are laid over a board, as plain data."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from terrain_editor.analysis.measures import zone_points
from terrain_editor.analysis.passage import BASES, Passage, width_of
from terrain_editor.analysis.shadows import unpacked
from terrain_editor.analysis.sight import MODEL_HEIGHT
from terrain_editor.analysis.survey import Grid, Survey
from terrain_editor.analysis.viewshed import seen_from
from terrain_editor.analysis.walking import walking_from_zone
from terrain_editor.model.geometry import NOTHING, Array, Shape, distances, ends_of
from terrain_editor.model.layout import Layout
from terrain_editor.model.value import PLAYERS, Player, Point, opponent

_LANES, _LANES_APART = 6, 9.0


@dataclass(frozen=True)
class Question:
    """Which overlay, and for what model."""

    name: str = ""
    height: float = MODEL_HEIGHT
    base: str = "170x109"
    eye: Point | None = None


@dataclass(frozen=True)
class Heat:
    grid: Grid
    values: Array
    """For each point; NaN where there is none."""
    most: float
    ends: tuple[str, str]
    """What the two ends of the scale mean."""


@dataclass(frozen=True)
class Overlay:
    legend: str
    heat: Heat | None = None
    shade: Shape = NOTHING
    lines: tuple[tuple[Point, Point, str], ...] = ()
    eye: Point | None = None


def view_from(layout: Layout, question: Question) -> Overlay:
    eye = question.eye or layout.table.centre
    seen = seen_from(layout, eye, question.height)
    share, height = seen.area / layout.table.area, layout.units.text(question.height)
    legend = f"A model {height} high at the dot sees {share:.0%} of the table. The shaded ground is out of its sight."
    return Overlay(legend, shade=layout.table.shape.difference(seen), eye=eye)


def _exposure(layout: Layout, survey: Survey, _: Question) -> Overlay:
    values = survey.sight(layout).exposure()
    most = max(10.0, float(np.ceil(np.nan_to_num(values).max() / 10) * 10))
    return Overlay(
        "How much of the table sees each spot.",
        Heat(survey.grid, values, most, ("0%", f"{most:g}%")),
    )


def _zone_view(player: Player, layout: Layout, survey: Survey, _: Question) -> Overlay:
    sight = survey.sight(layout)
    own, enemy = (
        zone_points(layout.zones, survey.grid)[each - 1] & sight.standing
        for each in (player, opponent(player))
    )
    if not own.any() or not enemy.any():
        return Overlay("This needs two deployment zones.")
    values = np.where(sight.standing & ~own, sight.shares_seen(np.ones_like(own), own), np.nan)
    hiding = survey.grid.cells(own & sight.unseen_by(enemy))
    legend = (
        f"How much of zone {player} sees each spot. Shaded: where it can hide from the other zone."
    )
    return Overlay(legend, Heat(survey.grid, values, 100, ("none", "all")), hiding)


def _lanes(layout: Layout, survey: Survey, _: Question) -> Overlay:
    sight, points = survey.sight(layout), survey.grid.points
    first, second = (zone & sight.standing for zone in zone_points(layout.zones, survey.grid))
    starts, ends = points[first], points[second]
    lengths = distances(starts, ends) * ~unpacked(sight.hidden[first], len(points))[:, second]
    lanes: list[tuple[Point, Point, str]] = []
    while len(lanes) < _LANES and lengths.any():
        start, end = np.unravel_index(lengths.argmax(), lengths.shape)
        lanes.append(
            (tuple(starts[start]), tuple(ends[end]), layout.units.text(lengths[start, end], 0))
        )
        # The lanes beside this one are the same lane.
        lengths[np.hypot(*(starts - starts[start]).T) < _LANES_APART] = 0
        lengths[:, np.hypot(*(ends - ends[end]).T) < _LANES_APART] = 0
    return Overlay(
        "The longest clear lines between the zones."
        if lanes
        else "No line runs clear from zone to zone.",
        lines=tuple(lanes),
    )


def _base(layout: Layout, _: Survey, question: Question) -> Overlay:
    passage = Passage(layout, width_of(question.base))
    verdict = "cannot cross" if passage.shortfall else "can cross"
    gaps = tuple(
        (*ends_of(line), layout.units.text(line.length)) for line in passage.narrow_gaps[:60]
    )
    legend = (
        f"A {BASES[question.base]} base {verdict} from zone to zone, round walls and impassable "
        "ground. Lines: gaps too narrow. Shaded: out of its reach."
    )
    return Overlay(legend, shade=passage.out_of_reach, lines=gaps)


def _walk(player: Player, layout: Layout, survey: Survey, _: Question) -> Overlay:
    values = walking_from_zone(layout, player, survey.grid.points)
    cut_off = ~np.isfinite(values)
    most = max(6.0, float(np.ceil(values[~cut_off].max(initial=0) / 6) * 6))
    heat = Heat(
        survey.grid, np.where(cut_off, np.nan, values), most, ("0", layout.units.text(most, 0))
    )
    return Overlay(
        f"The walk from {layout.player_name(player)}'s zone. Shaded: no way there.",
        heat,
        survey.grid.cells(cut_off),
    )


OVERLAYS: dict[str, tuple[str, Callable[[Layout, Survey, Question], Overlay]]] = {
    "view": ("Seen from the pointer", lambda layout, _, question: view_from(layout, question)),
    "exposure": ("Exposure", _exposure),
    **{f"zone-{p}": (f"Zone {p} sees and hides", partial(_zone_view, p)) for p in PLAYERS},
    "lanes": ("Fire lanes", _lanes),
    "base": ("Where a base can go", _base),
    **{f"walk-{p}": (f"Walk from zone {p}", partial(_walk, p)) for p in PLAYERS},
}
"""Each overlay's title, and the function that works it out."""
