"""The lie of the land that computer players have in mind before any terrain is down.

It follows from the seed and is never stored. Pieces keep off its roads and its open ground and
gather at its hamlet, so that the scenery later finds room for the roads where they were meant.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from random import Random

import numpy as np
import shapely
from shapely import LineString

from terrain_editor.library import stock
from terrain_editor.library.games import game_of
from terrain_editor.library.scenery import is_road, list_scenery, roads_on
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Point, Points, Table, Value, Variety, Ways
from terrain_editor.model.base.geometry import (
    Array,
    as_points,
    bearing,
    distances,
    lines_in,
    point_along,
    rotate_and_move,
    smooth_curve,
)
from terrain_editor.placement.scenery.meetings import measure_awkwardness, square_to_roads
from terrain_editor.placement.scenery.neighbours import Border, find_sides, join_borders
from terrain_editor.placement.village import find_village_site
from terrain_editor.rules.wishes import WANT

VERGE = 2.1
"""How far terrain keeps from the centre line of a planned road."""
BANKS = 2.9
"""How far terrain keeps from the centre line of a planned river."""
_BRANCHES = {"lanes": (0, 1, 1, 1, 2, 2), "track": (0, 0, 1)}
_BLOCK = (24, 31)  # From one street to the next.
_OPEN_GROUND = 2800  # Square inches of table for each stretch that is left open.
_VALLEYS_COMPARED = 10
_TOLERABLE = 4  # A valley that costs less than this needs no rival.
_VALLEY_MARKS = np.linspace(0, 1, 16)


class LandPlan(Value, frozen=True, eq=False, dict=True):
    """Where a board's roads, its hamlet, its open ground and any river are meant to be."""

    table: Table
    seed: str
    is_town: bool
    roads: tuple[LineString, ...]
    """The main one first. Each other begins on an earlier one, or at an edge."""
    hamlet: Point
    open_ground: tuple[Point, ...]
    grain: float
    """The direction in which ridges run, and in a town the streets."""

    @cached_property
    def road_points(self) -> Array:
        """Points along all the roads, about an inch apart."""
        return list_points_along(self.roads)

    @cached_property
    def roadsides(self) -> Border:
        """The points along the verges, for the pieces that front a road."""
        paths = map(shapely.get_coordinates, self.roads)
        return join_borders(find_sides(path, VERGE - 0.4) for path in paths)

    @cached_property
    def valley(self) -> Points:
        """The bends of a river, should one be rolled. Else it is open ground."""
        chance = Random(f"{self.seed}/valley")
        tried = []
        for _ in range(_VALLEYS_COMPARED):
            bends = self._draw_valley(chance)
            tried.append((self._measure_valley_cost(bends), bends))
            if tried[-1][0] < _TOLERABLE:
                break
        return square_to_roads(as_points(min(tried)[1]), self.roads)

    @cached_property
    def valley_line(self) -> LineString:
        """The centre line of a river in the valley."""
        return LineString(smooth_curve(self.valley))

    def _draw_valley(self, chance: Random) -> Points:
        """Returns the bends of a random river, mostly across the table. A canal keeps to the grain."""
        table, first = self.table, chance.uniform(0.15, 0.85)
        width, depth = table.width, table.depth
        if self.is_town:
            last = first - math.tan(math.radians(self.grain)) * depth / width
        elif chance.random() < 0.2:
            # It runs through both halves, so that either player may place it.
            first = 0.5 + math.copysign(0.1 + abs(first - 0.5) / 2, first - 0.5)
            west, east = (0, first * depth), (width, (1 - first) * depth)
            return _draw_bends(west, east, table, chance, apart=15, sway=3.2)
        else:
            last = first + chance.uniform(-0.25, 0.25)
        north, south = (first * width, 0), (min(0.9, max(0.1, last)) * width, depth)
        return _draw_bends(north, south, table, chance, apart=13, sway=0.8 if self.is_town else 3.2)

    def _measure_valley_cost(self, bends: Points) -> float:
        """Returns how badly a river would run beside the roads and across them, and by the hamlet."""
        line = LineString(bends)
        marks = shapely.line_interpolate_point(line, _VALLEY_MARKS, normalized=True)
        from_roads = distances(self.road_points[::2], shapely.get_coordinates(marks))
        beside_roads = (from_roads.min(axis=0, initial=np.inf) < 6).mean() * line.length
        from_hamlet = line.distance(shapely.Point(self.hamlet))
        cost = max(0, beside_roads - 14) + 2 * max(0, 13 - from_hamlet)
        return float(cost + measure_awkwardness(line, self.roads))


def list_points_along(lines: Sequence[shapely.Geometry]) -> Array:
    """Returns points along lines, or round areas, at most an inch and a half apart."""
    return shapely.get_coordinates(shapely.segmentize(lines, 1.5))


def plan_land(layout: Layout, attempt: int = 0) -> LandPlan:
    """Returns the board's plan, or another for each `attempt`. Roads already down replace its own."""
    laid = tuple(road.on_table(road.parts[0].line) for road in roads_on(layout))
    seed = f"{layout.progress.seed}/{attempt}"
    return _draw_plan(layout.table, seed, theme_of(layout).ways, laid, find_village_site(layout))


def find_road_variety(layout: Layout) -> Variety | None:
    """Returns what scenery lays roads with, if any.

    It lays none against the user's wish, or where they count in the game and only dice give one.
    """
    if game_of(layout).roads_cross or WANT.spans(layout).get(Kind.ROAD) == (0, 0):
        return None
    return next(filter(is_road, list_scenery(layout)), None)


def list_coming_roads(layout: Layout) -> tuple[LineString, ...]:
    """Returns the roads that the board has, or else those of its plan that scenery can lay."""
    planned = plan_land(layout).roads
    if roads_on(layout):
        return planned
    if not (variety := find_road_variety(layout)):
        return ()
    if not variety.item:
        return planned
    spare = stock.measure_spare_length(layout, variety.item)
    return planned[: np.searchsorted(np.cumsum([road.length for road in planned]), spare)]


@lru_cache(maxsize=32)
def _draw_plan(
    table: Table, seed: str, ways: Ways, laid: tuple[LineString, ...], village: Point | None
) -> LandPlan:
    """Returns the plan that a seed gives, for a theme's sort of roads and any that are `laid`.

    The hamlet is at the site of any `village` that is wished for.
    """
    chance = Random(f"{seed}/plan")
    is_town = ways == "streets"
    grain = chance.choice((0, 0, 0, 15, -15, 20, -20)) if is_town else chance.randrange(-60, 61, 15)
    if laid:
        roads, hamlet = list(laid), point_along(laid[0], laid[0].length / 2)[0]
    elif is_town:
        roads, hamlet = _draw_streets(table, grain, chance)
    else:
        roads, hamlet = _draw_lanes(table, chance.choice(_BRANCHES[ways]), chance, village)
    open_ground = _draw_open_ground(table, village or hamlet, chance)
    return LandPlan(table, seed, is_town, tuple(roads), village or hamlet, open_ground, grain)


def _draw_lanes(
    table: Table, branches: int, chance: Random, village: Point | None
) -> tuple[list[LineString], Point]:
    """Returns a road from edge to edge and lanes that leave it, and the point where they meet."""
    width, depth = table.width, table.depth
    first = chance.uniform(0.22, 0.78)
    last = min(0.8, max(0.2, 1 - first + chance.uniform(-0.15, 0.15)))
    if village:
        main = _draw_road_through(village, table, chance)
    elif chance.random() < 0.7:
        main = _draw_winding_road((0, first * depth), (width, last * depth), table, chance)
    else:
        last = first + min(0.22, max(-0.22, last - first))
        main = _draw_winding_road((first * width, 0), (last * width, depth), table, chance)
    along = (
        main.project(shapely.Point(village))
        if village
        else main.length * chance.uniform(0.25, 0.75)
    )
    hamlet, _ = point_along(main, along)
    roads, side = [main], chance.choice((90, -90))
    for _ in range(branches):
        start, heading = point_along(main, along)
        far = rotate_and_move(
            [(2 * table.length, 0)], start, heading + side + chance.uniform(-25, 25)
        )[0]
        for ray in lines_in(LineString([start, far]).intersection(table.shape)):
            x, y = ray.coords[-1]
            roads.append(
                _draw_winding_road(start, table.nearest_border_point((x, y)), table, chance)
            )
        side = -side
        along = chance.choice((along, main.length - along))  # A crossroads, or another turning.
    return roads, hamlet


def _draw_road_through(point: Point, table: Table, chance: Random) -> LineString:
    """Returns a road between two opposite edges that passes through a point."""
    (x, y), lean = point, chance.uniform(-0.3, 0.3)
    if chance.random() < 0.5:
        start, end = (0.0, y - lean * x), (table.width, y + lean * (table.width - x))
    else:
        start, end = (x - lean * y, 0.0), (x + lean * (table.depth - y), table.depth)
    first = _draw_bends(table.clamp(start), point, table, chance, apart=28, sway=3)
    second = _draw_bends(point, table.clamp(end), table, chance, apart=28, sway=3)
    return LineString(smooth_curve((*first, *second[1:])))


def _draw_winding_road(start: Point, end: Point, table: Table, chance: Random) -> LineString:
    """Returns the centre line of a road that winds gently from one point to another."""
    return LineString(smooth_curve(_draw_bends(start, end, table, chance, apart=28, sway=4.5)))


def _draw_bends(
    start: Point, end: Point, table: Table, chance: Random, apart: float, sway: float
) -> Points:
    """Returns the two ends, with bends between them about `apart`, up to `sway` to alternate sides."""
    length, heading = math.dist(start, end), bearing(start, end)
    count = max(1, round(length / apart))
    sway = min(sway, length / 12) * chance.choice((1, -1))
    aside = [
        (
            length * (bend + chance.uniform(-0.2, 0.2)) / (count + 1),
            sway * (-1) ** bend * chance.uniform(0.4, 1),
        )
        for bend in range(1, count + 1)
    ]
    inner = np.rint(rotate_and_move(aside, start, heading) * 4) / 4
    return (start, *(table.clamp((x, y)) for x, y in inner.tolist()), end)


def _draw_streets(table: Table, angle: float, chance: Random) -> tuple[list[LineString], Point]:
    """Returns an avenue and the streets across it, turned by `angle`, and the middle of the town."""
    reach = table.length
    centre = (table.width / 2 + chance.uniform(-9, 9), table.depth * chance.uniform(0.36, 0.64))
    rows = [0.0]
    for side in (1, -1):
        rows += np.arange(1.4 * _BLOCK[0] * side, reach * side, _BLOCK[1] * side).tolist()
    lines = [[(-reach, y), (reach, y)] for y in rows]
    x = -reach * 0.6
    while (x := x + chance.uniform(*_BLOCK)) < reach * 0.6:
        start, end = chance.choice(((-reach, reach), (-reach, reach), (0, reach), (0, -reach)))
        lines.append([(x, start), (x, end)])
    inner = table.shape.buffer(-9, join_style="mitre")
    placed = (LineString(rotate_and_move(line, centre, angle)) for line in lines)
    kept = (
        line.intersection(table.shape) for line in placed if line.intersection(inner).length > 4
    )
    return [street for line in kept for street in lines_in(line)], centre


def _draw_open_ground(table: Table, hamlet: Point, chance: Random) -> tuple[Point, ...]:
    """Returns the middles of the open stretches: where the armies meet, and well apart."""
    taken = [hamlet]
    for _ in range(min(12, round(table.area / _OPEN_GROUND))):
        spots = [
            (table.width * chance.uniform(0.15, 0.85), table.depth * chance.uniform(0.3, 0.7))
            for _ in range(5)
        ]
        taken.append(max(spots, key=lambda at: min(math.dist(at, other) for other in taken)))
    return tuple(taken[1:])
