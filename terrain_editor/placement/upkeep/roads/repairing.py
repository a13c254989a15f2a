"""Puts one fault of a road right, by laying anew as little of it as will look well."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.library.scenery import roads_on
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Layout, Part, Piece
from terrain_editor.model.base.geometry import NOTHING, Array, distances
from terrain_editor.placement.space.room import Mask
from terrain_editor.placement.upkeep.roads.detours import (
    Stretch,
    Surveyor,
    measure_sharpness,
    sort_crossings,
)
from terrain_editor.placement.upkeep.roads.faults import measure_miss
from terrain_editor.placement.upkeep.roads.goals import Freedom, list_goals
from terrain_editor.placement.upkeep.roads.joins import Join, find_centre_line

_RUN_UP = 5  # Inches before a fault at which a road begins to swerve.
_GENTLE = 42  # Degrees of sharpness that need no wider try.
_HAIRPIN = 100
_EACH_TRY = 3  # Degrees of sharpness that are worth laying so much more anew.
_EACH_INCH_ASTRAY = 2  # The same, for moving the road from where it was.
_EACH_INCH_DOUBLED = 10  # The same, for running on top of another road.
_JUNCTION = 4.5  # So many inches of that are only a junction.
_LEAST_LEFT = 0.45  # Of a road that is no lane. A shorter one would be another road.
_BLOCK = 17  # The furthest that a street strays.
_LONGEST_LANE = 60
_SHORTENING = 8  # But any may lose so many inches.


class Fault(NamedTuple):
    """What is wrong with a road."""

    way: Array
    is_broken: Mask
    """The points of the way that are on terrain, or are ends that have come adrift."""
    crossings: Sequence[Part]
    """The crossings that it should run over, and misses."""


class _Try(NamedTuple):
    """The indices between which a way is laid anew, and the freedom of each if it is an end."""

    start: int
    end: int
    at_start: Freedom
    at_end: Freedom


def repair_road(layout: Layout, road: Piece, joins: Sequence[Join], fault: Fault) -> Piece | None:
    """Returns the road with its first broken stretch laid anew, or `None` if there is no way."""
    surveyor, line = Surveyor(layout, road), find_centre_line(road)
    is_lane = any(join.sort == "house" for join in joins)
    gentle = max(_GENTLE, measure_sharpness(fault.way) if fault.crossings else 0)
    for crossings in (fault.crossings, ())[: 1 + bool(fault.crossings)]:
        costs: dict[Piece, float] = {}
        stretches = _propose_stretches(layout, road, joins, fault, crossings, surveyor)
        for tries, stretch in enumerate(stretches):
            detour = surveyor.find_detour(stretch, _LONGEST_LANE if is_lane else math.inf)
            if not detour or detour.sharpness > _HAIRPIN:
                continue
            if is_lane or crossings or _is_the_same_road(layout, road, detour.road):
                doubled = _measure_doubling(layout, detour.road)
                ugliness = detour.sharpness + _EACH_INCH_DOUBLED * doubled
                strayed = find_centre_line(detour.road).hausdorff_distance(line)
                costs[detour.road] = ugliness + _EACH_TRY * tries + _EACH_INCH_ASTRAY * strayed
                if ugliness <= gentle:
                    break
        if costs:
            return min(costs, key=costs.__getitem__)
    return None


def _is_the_same_road(layout: Layout, old: Piece, new: Piece) -> bool:
    """Tells whether a player would know the road again: it is not much shorter, nor all elsewhere.

    One of a town's streets would rather stop than wander among the others.
    """
    was, now = find_centre_line(old), find_centre_line(new)
    if now.length < min(_LEAST_LEFT * was.length, was.length - _SHORTENING):
        return False
    if len(roads_on(layout)) == 1:
        return True
    gaps = np.asarray(shapely.distance(was, shapely.points(shapely.get_coordinates(now))))
    is_town = theme_of(layout).ways == "streets"
    return bool(gaps[[0, -1]].min() < _SHORTENING and not (is_town and gaps.max() > _BLOCK))


def _measure_doubling(layout: Layout, road: Piece) -> float:
    """Returns for about how many inches the road lies along another, beyond what a junction takes."""
    others = [other.footprint for other in roads_on(layout) if other.id != road.id]
    shared = shapely.area(shapely.intersection(road.footprint, np.array(others, object)))
    return float(np.maximum(0, shared / road.parts[0].width - _JUNCTION).sum())


def _propose_stretches(
    layout: Layout,
    road: Piece,
    joins: Sequence[Join],
    fault: Fault,
    crossings: Sequence[Part],
    surveyor: Surveyor,
) -> Iterator[Stretch]:
    """Yields ever longer stretches round the first fault, whose ends have ever more freedom."""
    way, last = fault.way, len(fault.way) - 1
    goals = [
        list_goals(layout, road, way[::step], fault.is_broken[::step], join, surveyor.router)
        for step, join in zip((1, -1), joins, strict=True)
    ]
    adrift = [end for end in (0, -1) if fault.is_broken[end]]
    gaps = [measure_miss(road, crossing) for crossing in fault.crossings]
    gaps += [distances(goals[end][Freedom.NEAR], way[[end]]).min(initial=last) for end in adrift]
    run_up = round(_RUN_UP + max(0.3 * fault.is_broken.sum(), 1.1 * max(gaps, default=0)))
    is_free = surveyor.router.is_free(way) & ~fault.is_broken
    broken = np.flatnonzero(fault.is_broken).tolist()
    spans = [_find_bounds(broken, is_free, run_up * times) for times in (1, 2, 4)]
    first = Freedom.CLOSE if adrift else Freedom.KEPT
    if spans[0] == (0, last) and any(joins[end].sort == "house" for end in adrift):
        first = Freedom.FAR  # Its house has gone so far that a lane starts afresh.
    placed = sort_crossings(crossings, way)
    houses = (layout.piece(join.piece) if join.sort == "house" else None for join in joins)
    first_home, last_home = (house.footprint if house else NOTHING for house in houses)
    for start, end, at_start, at_end in _list_tries(spans, last, first):
        yield Stretch(
            head=way[: start + 1] if start else way[:0],
            starts=way[[start]] if start else goals[0][at_start],
            ends=way[[end]] if end < last else goals[1][at_end],
            tail=way[end:] if end < last else way[:0],
            crossings=[deck for place, deck in placed if len(placed) == 1 or start <= place <= end],
            homes=(NOTHING if start else first_home, NOTHING if end < last else last_home),
        )


def _list_tries(spans: list[tuple[int, int]], last: int, first: Freedom) -> list[_Try]:
    """Returns what to try in turn, given three ever wider spans of a way and its last index."""
    (tight, wider, widest), (kept, close, near, far) = spans, Freedom
    to_an_end = sorted([(0, wider[1]), (wider[0], last)], key=lambda span: span[1] - span[0])
    tries = [
        (*tight, first, first),
        (*wider, close, close),
        *((*span, near, near) for span in (wider, to_an_end[0], widest)),
        (wider[0], last, close, far),
        (0, wider[1], far, close),
        (0, last, far, far),
    ]
    distinct = dict.fromkeys(
        _Try(start, end, kept if start else at_start, kept if end < last else at_end)
        for start, end, at_start, at_end in tries
    )
    return list(distinct)


def _find_bounds(broken: Sequence[int], is_free: Mask, run_up: int) -> tuple[int, int]:
    """Returns the free points, or the ends, that lie a run-up outside the first huddle of faults."""
    last, end = len(is_free) - 1, broken[0]
    for index in broken:
        if index <= end + 2 * run_up:
            end = index
    free = np.flatnonzero(is_free)
    start = int(free[free <= broken[0] - run_up].max(initial=0))
    end = int(free[free >= end + run_up].min(initial=last))
    return start if start > 2 else 0, end if end < last - 2 else last
