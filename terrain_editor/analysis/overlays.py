"""Maps that are laid over a board, as plain data."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.contours import contours
from terrain_editor.analysis.measures.fairness import passable_points, zone_points
from terrain_editor.analysis.movement.passage import Passage, bases_in, width_of
from terrain_editor.analysis.movement.walking import walking_from_zone
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.analysis.sight.scene import USUAL_MODELS, Models, Scene, ground_at
from terrain_editor.analysis.sight.shadows import unpacked
from terrain_editor.analysis.sight.survey import Grid, SightMap, Survey
from terrain_editor.analysis.sight.viewshed import least_heights, seen_from
from terrain_editor.library.bases import base_called
from terrain_editor.library.games import game_of
from terrain_editor.model import Game, Layout, Player, Point, Points
from terrain_editor.model.base.geometry import NOTHING, Array, Shape, as_points, distances, ends_of
from terrain_editor.model.base.value import PLAYERS, opponent

_LANES = 6
_LANES_APART = 9.0
_MOST_GAPS = 60
_ANY_HEIGHT = 0.01
_TALLEST = 6.0
_SHORTEST_LABELLED = 8.0
_LARGEST_BASE = "170x109"
FROM_THE_POINTER = ("view", "least-height")
ON_FOOT = ("base", *(f"walk-{player}" for player in PLAYERS))


@dataclass(frozen=True)
class Question:
    """Which overlay, and for what model."""

    name: str = ""
    models: Models = USUAL_MODELS
    base: str = ""
    through_walls: bool = False
    """Only in a game that lets some models."""
    eye: Point | None = None
    chosen: frozenset[str] = frozenset()
    """The ids of the models that a plan's overlay is about."""
    enemy: str = ""
    """The id of the unit that they hide from; else it is the whole zone."""

    def base_in(self, game: Game) -> str:
        return self.base if self.base in bases_in(game) else next(iter(game.bases), _LARGEST_BASE)

    def needs_base(self, game: Game) -> bool:
        """A base counts toward sight where touching an area is enough to be in it."""
        has_areas = game.sight == "areas" and not base_called(self.base_in(game)).is_square
        return self.name == "base" or (self.name in FROM_THE_POINTER and has_areas)


@dataclass(frozen=True)
class Heat:
    grid: Grid
    values: Array
    """For each point; NaN where there is none."""
    most: float
    ends: tuple[str, str]
    """What the two ends of the scale mean."""


class Region(NamedTuple):
    shape: Shape
    colour: str
    label: str = ""


@dataclass(frozen=True)
class Overlay:
    legend: str
    heat: Heat | None = None
    shade: Shape = NOTHING
    lines: tuple[tuple[Point, Point, str], ...] = ()
    ghosts: tuple[Shape, ...] = ()
    """Outlines of what is not there."""
    eye: Point | None = None
    contours: tuple[tuple[Points, str], ...] = ()
    regions: tuple[Region, ...] = ()
    """The lowest first."""


def view_from(layout: Layout, question: Question) -> Overlay:
    scene, units = Scene(layout, question.models), layout.units
    onlooker = _Onlooker(layout, scene, question)
    seen = seen_from(scene, onlooker.at, onlooker.radius)
    targets = f"models {units.text(scene.target)} high on " if scene.target != scene.eye else ""
    legend = (
        f"{onlooker.words} sees {targets}{seen.area / layout.table.area:.0%} of the table. "
        "The shaded ground is out of its sight."
    )
    return onlooker.shown_on(Overlay(legend, shade=layout.table.shape.difference(seen)))


class _Onlooker:
    """The model at the pointer."""

    def __init__(self, layout: Layout, scene: Scene, question: Question) -> None:
        self.at = question.eye or layout.table.centre
        has_base = question.needs_base(scene.game)
        self.radius = width_of(question.base_in(scene.game)) / 2 if has_base else 0
        [ground] = ground_at(scene.levels, np.array([self.at], float))
        raised = f", standing {layout.units.text(ground)} up," if ground else ""
        self.words = f"A model {layout.units.text(scene.eye)} high at the dot{raised}"

    def shown_on(self, overlay: Overlay) -> Overlay:
        base = (shapely.Point(self.at).buffer(self.radius),) if self.radius else ()
        return replace(overlay, eye=self.at, ghosts=base)


def _least_height(layout: Layout, survey: Survey, question: Question) -> Overlay:
    scene = Scene(layout, replace(question.models, target=_ANY_HEIGHT))
    onlooker = _Onlooker(layout, scene, question)
    values = least_heights(scene, onlooker.at, survey.grid.points, onlooker.radius)
    most = max([_TALLEST, *scene.game.heights.values()])
    tallest, unseen = layout.units.text(most), values >= most
    heat = Heat(survey.grid, np.where(unseen | (values == 0), np.nan, values), most, ("0", tallest))
    legend = (
        f"{onlooker.words} sees whatever is taller than this. "
        f"Uncoloured: it sees the ground. Shaded: even {tallest} is hidden."
    )
    return onlooker.shown_on(Overlay(legend, heat, survey.grid.cells(unseen)))


def _top_of_scale(highest: float, step: float) -> float:
    return max(step, float(np.ceil(highest / step) * step))


def _exposure(layout: Layout, survey: Survey, _: Question) -> Overlay:
    values = survey.sight(layout).exposure()
    most = _top_of_scale(np.nan_to_num(values).max(), step=10.0)
    heat = Heat(survey.grid, values, most, ("0%", f"{most:g}%"))
    return Overlay("How much of the table sees each spot.", heat)


def _standing_in_zones(layout: Layout, grid: Grid, sight: SightMap) -> list[Mask]:
    passable = passable_points(layout, grid)
    return [zone & sight.standing & passable for zone in zone_points(layout.zones, grid)]


def _zone_view(player: Player, layout: Layout, survey: Survey, _: Question) -> Overlay:
    sight = survey.sight(layout)
    zones = _standing_in_zones(layout, survey.grid, sight)
    own, enemy = zones[player - 1], zones[opponent(player) - 1]
    if not own.any() or not enemy.any():
        return Overlay("This needs two deployment zones.")
    values = np.where(sight.standing & ~own, sight.shares_seeing(own), np.nan)
    hiding = survey.grid.cells(own & sight.unseen_by(enemy))
    legend = (
        f"How much of zone {player} sees each spot. Shaded: where it can hide from the other zone."
    )
    return Overlay(legend, Heat(survey.grid, values, 100, ("none", "all")), hiding)


def _lanes(layout: Layout, survey: Survey, _: Question) -> Overlay:
    sight, points = survey.sight(layout), survey.grid.points
    first, second = _standing_in_zones(layout, survey.grid, sight)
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
    game = game_of(layout)
    base, through_walls = question.base_in(game), question.through_walls and bool(game.pass_walls)
    passage = Passage(layout, width_of(base), through_walls)
    verdict = "cannot cross" if passage.shortfall else "can cross"
    shown = passage.narrow_gaps[:_MOST_GAPS]
    gaps = tuple((*ends_of(line), layout.units.text(line.length)) for line in shown)
    legend = (
        f"A {bases_in(game)[base]} base {verdict} from zone to zone, "
        f"{'through walls and round' if through_walls else 'round walls and'} impassable ground. "
        "Lines: gaps too narrow. Shaded: out of its reach."
    )
    return Overlay(legend, shade=passage.out_of_reach, lines=gaps)


def _walk(player: Player, layout: Layout, survey: Survey, question: Question) -> Overlay:
    game = game_of(layout)
    round_walls = bool(game.pass_walls) and not question.through_walls
    values = walking_from_zone(layout, player, survey.grid.points, round_walls)
    cut_off = ~np.isfinite(values)
    most = _top_of_scale(values[~cut_off].max(initial=0), step=6.0)
    ends = ("0", layout.units.text(most, 0))
    heat = Heat(survey.grid, np.where(cut_off, np.nan, values), most, ends)
    moves = tuple(
        (
            as_points(line.coords),
            layout.units.text(move) if line.length > _SHORTEST_LABELLED else "",
        )
        for move in game.moves
        for line in contours(survey.grid.points.reshape(*survey.grid.shape, 2), heat.values, move)
    )
    way = ""
    if game.pass_walls:
        way = ", round walls" if round_walls else f", through walls as {game.pass_walls} may"
    legend = (
        f"The walk from {layout.player_name(player)}'s zone{way}. "
        "Lines: usual moves. Shaded: no way there."
    )
    return Overlay(legend, heat, survey.grid.cells(cut_off), contours=moves)


OVERLAYS: dict[str, tuple[str, Callable[[Layout, Survey, Question], Overlay]]] = {
    "view": ("Seen from the pointer", lambda layout, _, question: view_from(layout, question)),
    "least-height": ("Least height seen", _least_height),
    "exposure": ("Exposure", _exposure),
    **{f"zone-{p}": (f"Zone {p} sees and hides", partial(_zone_view, p)) for p in PLAYERS},
    "lanes": ("Fire lanes", _lanes),
    "base": ("Where a base can go", _base),
    **{f"walk-{p}": (f"Walk from zone {p}", partial(_walk, p)) for p in PLAYERS},
}
"""Each overlay's title, and the function that works it out."""
