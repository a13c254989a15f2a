"""The lie of the land that computer players have in mind before any terrain is down.

It follows from the seed and is never stored. Pieces keep off its roads and its open ground and
gather at its hamlet, so that the scenery later finds room for the roads where they were meant.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from random import Random

import numpy as np
import shapely
from shapely import LineString

from terrain_editor.library.scenery import roads_on
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Layout, Point, Points, Table, Ways
from terrain_editor.model.base.geometry import (
    Shape,
    as_points,
    bearing,
    lines_in,
    posed,
    smooth_curve,
    station,
)

VERGE = 2.1
"""How far from a planned road's centre line terrain keeps."""
_WILD = {"lanes": 0.06, "track": 0.08, "streets": 0}  # The chance of no road at all.
_BRANCHES = {"lanes": (0, 1, 1, 1, 2, 2), "track": (0, 0, 1)}
_BLOCK = (24, 31)  # From one street to the next.
_BANKS = 2.9  # The same, from a planned river's.
_OPEN_GROUND = 2800  # Square inches of table for each stretch that is left open.


@dataclass(frozen=True, eq=False)
class Plan:
    roads: tuple[LineString, ...]
    """The main one first. Each other begins on an earlier one, or at an edge."""
    hamlet: Point
    open_ground: tuple[Point, ...]
    grain: float
    """The direction in which ridges run, and in a town the streets."""
    find_valley: Callable[[], Points]

    @cached_property
    def valley(self) -> Points:
        """The bends of a river, should one be rolled. Else it is open ground."""
        return self.find_valley()

    @cached_property
    def network(self) -> Shape:
        return shapely.MultiLineString(self.roads)

    @cached_property
    def corridor(self) -> Shape:
        corridor = self.network.simplify(0.1).buffer(VERGE, quad_segs=3)
        shapely.prepare(corridor)
        return corridor

    @cached_property
    def with_valley(self) -> Shape:
        banks = LineString(smooth_curve(self.valley)).simplify(0.1).buffer(_BANKS, quad_segs=3)
        both = self.corridor.union(banks)
        shapely.prepare(both)
        return both


def plan_of(layout: Layout, attempt: int = 0) -> Plan:
    """Roads that are already down take the place of planned ones."""
    laid = tuple(piece.table_parts[0].line for piece in roads_on(layout))
    return _plan(layout.table, f"{layout.progress.seed}/{attempt}", theme_of(layout).ways, laid)


@lru_cache(maxsize=32)
def _plan(table: Table, seed: str, ways: Ways, laid: tuple[LineString, ...]) -> Plan:
    chance = Random(f"{seed}/plan")
    if ways == "streets":
        grain = chance.choice((0, 0, 0, 15, -15, 20, -20))
        roads, hamlet = _streets(table, grain, chance)
    else:
        grain = chance.randrange(-60, 61, 15)
        roads, hamlet = _lanes(table, chance.choice(_BRANCHES[ways]), chance)
    if laid:
        roads, hamlet = list(laid), station(laid[0], laid[0].length / 2)[0]
    elif chance.random() < _WILD[ways]:
        roads = []
    valley = partial(_valley, table, roads, hamlet, grain if ways == "streets" else None, chance)
    return Plan(tuple(roads), hamlet, _open_ground(table, hamlet, chance), grain, valley)


def _lanes(table: Table, branches: int, chance: Random) -> tuple[list[LineString], Point]:
    """A road from edge to edge, and lanes that leave it to either side."""
    width, depth = table.width, table.depth
    first = chance.uniform(0.22, 0.78)
    last = min(0.8, max(0.2, 1 - first + chance.uniform(-0.15, 0.15)))
    if chance.random() < 0.7:
        main = _winding((0, first * depth), (width, last * depth), table, chance)
    else:
        last = first + min(0.22, max(-0.22, last - first))
        main = _winding((first * width, 0), (last * width, depth), table, chance)
    along = main.length * chance.uniform(0.25, 0.75)
    hamlet, _ = station(main, along)
    roads, side = [main], chance.choice((90, -90))
    for _ in range(branches):
        start, heading = station(main, along)
        far = posed([(2 * table.length, 0)], start, heading + side + chance.uniform(-25, 25))[0]
        for ray in lines_in(LineString([start, far]).intersection(table.shape)):
            end = table.onto_edge((ray.coords[-1][0], ray.coords[-1][1]))
            roads.append(_winding(start, end, table, chance))
        side = -side
        along = chance.choice((along, main.length - along))  # A crossroads, or another turning.
    return roads, hamlet


def _winding(start: Point, end: Point, table: Table, chance: Random) -> LineString:
    return LineString(smooth_curve(_bends(start, end, table, chance, apart=28, sway=4.5)))


def _bends(
    start: Point, end: Point, table: Table, chance: Random, apart: float, sway: float
) -> Points:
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
    inner = np.round(posed(aside, start, heading) * 4) / 4
    return (start, *(table.clamp((x, y)) for x, y in inner.tolist()), end)


def _valley(
    table: Table, roads: list[LineString], hamlet: Point, grid: float | None, chance: Random
) -> Points:
    """Mostly across the table; it meets roads squarely, and misses the hamlet. A canal keeps to the `grid`."""
    width, depth = table.width, table.depth
    network = shapely.MultiLineString(roads).simplify(0.5).buffer(6, quad_segs=1)

    def any_valley() -> Points:
        first = chance.uniform(0.15, 0.85)
        if grid is not None:
            last = first - math.tan(math.radians(grid)) * depth / width
        elif chance.random() < 0.2:
            west, east = (0, first * depth), (width, chance.uniform(0.2, 0.8) * depth)
            return _bends(west, east, table, chance, apart=15, sway=3.2)
        else:
            last = first + chance.uniform(-0.25, 0.25)
        north, south = (first * width, 0), (min(0.9, max(0.1, last)) * width, depth)
        return _bends(north, south, table, chance, apart=13, sway=3.2 if grid is None else 0.8)

    def nuisance(bends: Points) -> float:
        line = LineString(bends)
        beside_roads = max(0, line.intersection(network).length - 14)
        return beside_roads + 2 * max(0, 13 - line.distance(shapely.Point(hamlet)))

    return as_points(min((any_valley() for _ in range(6)), key=nuisance))


def _streets(table: Table, angle: float, chance: Random) -> tuple[list[LineString], Point]:
    """An avenue along the table, with streets across it, some of which stop there."""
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
    placed = (LineString(posed(line, centre, angle)) for line in lines)
    kept = (
        line.intersection(table.shape) for line in placed if line.intersection(inner).length > 4
    )
    return [street for line in kept for street in lines_in(line)], centre


def _open_ground(table: Table, hamlet: Point, chance: Random) -> tuple[Point, ...]:
    """Toward the middle, where the armies meet, and well away from each other."""
    taken = [hamlet]
    for _ in range(min(12, round(table.area / _OPEN_GROUND))):
        spots = [
            (table.width * chance.uniform(0.15, 0.85), table.depth * chance.uniform(0.3, 0.7))
            for _ in range(5)
        ]
        taken.append(max(spots, key=lambda at: min(math.dist(at, other) for other in taken)))
    return tuple(taken[1:])
