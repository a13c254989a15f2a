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

_LANES = 6
_LANES_APART = 9.0
_MOST_GAPS = 60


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
    ghosts: tuple[Shape, ...] = ()
    """Outlines of what is not there."""
    eye: Point | None = None


def view_from(layout: Layout, question: Question) -> Overlay:
    eye = question.eye or layout.table.centre
    seen = seen_from(layout, eye, question.height)
    legend = (
        f"A model {layout.units.text(question.height)} high at the dot sees "
        f"{seen.area / layout.table.area:.0%} of the table. The shaded ground is out of its sight."
    )
    return Overlay(legend, shade=layout.table.shape.difference(seen), eye=eye)


def _top_of_scale(highest: float, step: float) -> float:
    return max(step, float(np.ceil(highest / step) * step))


def _exposure(layout: Layout, survey: Survey, _: Question) -> Overlay:
    values = survey.sight(layout).exposure()
    most = _top_of_scale(np.nan_to_num(values).max(), step=10.0)
    heat = Heat(survey.grid, values, most, ("0%", f"{most:g}%"))
    return Overlay("How much of the table sees each spot.", heat)


def _zone_view(player: Player, layout: Layout, survey: Survey, _: Question) -> Overlay:
    sight = survey.sight(layout)
    zones = zone_points(layout.zones, survey.grid)
    own = zones[player - 1] & sight.standing
    enemy = zones[opponent(player) - 1] & sight.standing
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
        label = layout.units.text(lengths[start, end], 0)
        lanes.append((tuple(starts[start]), tuple(ends[end]), label))
        # The lanes beside this one are the same lane.
        lengths[np.hypot(*(starts - starts[start]).T) < _LANES_APART] = 0
        lengths[:, np.hypot(*(ends - ends[end]).T) < _LANES_APART] = 0
    if not lanes:
        return Overlay("No line runs clear from zone to zone.")
    return Overlay("The longest clear lines between the zones.", lines=tuple(lanes))


def _base(layout: Layout, _: Survey, question: Question) -> Overlay:
    passage = Passage(layout, width_of(question.base))
    verdict = "cannot cross" if passage.shortfall else "can cross"
    shown = passage.narrow_gaps[:_MOST_GAPS]
    gaps = tuple((*ends_of(line), layout.units.text(line.length)) for line in shown)
    legend = (
        f"A {BASES[question.base]} base {verdict} from zone to zone, round walls and impassable "
        "ground. Lines: gaps too narrow. Shaded: out of its reach."
    )
    return Overlay(legend, shade=passage.out_of_reach, lines=gaps)


def _walk(player: Player, layout: Layout, survey: Survey, _: Question) -> Overlay:
    values = walking_from_zone(layout, player, survey.grid.points)
    cut_off = ~np.isfinite(values)
    most = _top_of_scale(values[~cut_off].max(initial=0), step=6.0)
    ends = ("0", layout.units.text(most, 0))
    heat = Heat(survey.grid, np.where(cut_off, np.nan, values), most, ends)
    legend = f"The walk from {layout.player_name(player)}'s zone. Shaded: no way there."
    return Overlay(legend, heat, survey.grid.cells(cut_off))


OVERLAYS: dict[str, tuple[str, Callable[[Layout, Survey, Question], Overlay]]] = {
    "view": ("Seen from the pointer", lambda layout, _, question: view_from(layout, question)),
    "exposure": ("Exposure", _exposure),
    **{f"zone-{p}": (f"Zone {p} sees and hides", partial(_zone_view, p)) for p in PLAYERS},
    "lanes": ("Fire lanes", _lanes),
    "base": ("Where a base can go", _base),
    **{f"walk-{p}": (f"Walk from zone {p}", partial(_walk, p)) for p in PLAYERS},
}
"""Each overlay's title, and the function that works it out."""
