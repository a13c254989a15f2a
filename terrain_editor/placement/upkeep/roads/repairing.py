"""Puts one fault of a road right, by laying anew as little of it as will look well."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Layout, Part, Piece
from terrain_editor.model.base.geometry import Array, distances
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.scenery.plan import list_points_along
from terrain_editor.placement.space.room import Mask
from terrain_editor.placement.upkeep.roads.detours import (
    Stretch,
    Surveyor,
    list_edge_points,
    measure_sharpness,
    sort_crossings,
)
from terrain_editor.placement.upkeep.roads.faults import measure_miss
from terrain_editor.placement.upkeep.roads.joins import Join, find_centre_line, find_joins

_RUN_UP = 5  # Inches before a fault at which a road begins to swerve.
_WIDENINGS = (1, 2, 4, 1000)  # Of the run-up, in turn. The last takes in the whole road.
_GENTLE = 42  # Degrees of sharpness that need no wider try.
_HAIRPIN = 100
_EACH_WIDENING = 4  # Degrees of sharpness that are worth laying so much more anew.
_EACH_INCH_ASTRAY = 2  # The same, for moving the road from where it was.
_DOORSTEP = 0.5  # Between a house and the end of its lane, beyond half the lane's width.
_LEAST_LEFT = 0.45  # Of a road from edge to edge. A shorter one would be another road.
_LONGEST_LANE = 60
_SLIDES = (6, 18)  # How far an end may move along its edge: at first, and at last.


class Fault(NamedTuple):
    """What is wrong with a road."""

    way: Array
    is_broken: Mask
    """The points of the way that are on terrain, or are ends that have come adrift."""
    crossings: Sequence[Part]
    """The crossings that it should run over, and misses."""


def repair_road(layout: Layout, road: Piece, joins: Sequence[Join], fault: Fault) -> Piece | None:
    """Returns the road with its first broken stretch laid anew, or `None` if there is no way."""
    surveyor, is_lane = Surveyor(layout, road), any(join.sort == "house" for join in joins)
    is_through = all(join.sort == "edge" for join in joins)
    shortest = find_centre_line(road).length * _LEAST_LEFT * is_through
    gentle = max(_GENTLE, measure_sharpness(fault.way) if fault.crossings else 0)
    for crossings in (fault.crossings, ())[: 1 + bool(fault.crossings)]:
        found: list[tuple[float, Piece]] = []
        stretches = _propose_stretches(layout, road, joins, fault, crossings, surveyor)
        for widenings, stretch in enumerate(stretches):
            detour = surveyor.find_detour(stretch, _LONGEST_LANE if is_lane else math.inf)
            if (
                detour
                and detour.sharpness < _HAIRPIN
                and find_centre_line(detour.road).length > shortest
            ):
                strayed = find_centre_line(detour.road).hausdorff_distance(find_centre_line(road))
                cost = detour.sharpness + _EACH_WIDENING * widenings + _EACH_INCH_ASTRAY * strayed
                found.append((cost, detour.road))
                if detour.sharpness <= gentle:
                    break
        if found:
            return min(found, key=lambda pair: pair[0])[1]
    return None


def _propose_stretches(
    layout: Layout,
    road: Piece,
    joins: Sequence[Join],
    fault: Fault,
    crossings: Sequence[Part],
    surveyor: Surveyor,
) -> Iterator[Stretch]:
    """Yields ever longer stretches round the first fault. The road's ends may slide in all but the first."""
    way, last = fault.way, len(fault.way) - 1
    is_adrift = fault.is_broken[[0, -1]]
    is_house_adrift = any(is_adrift[end] and joins[end].sort == "house" for end in (0, -1))
    goals = [_list_goals(layout, road, way[end], joins[end]) for end in (0, -1)]
    gaps = [measure_miss(road, crossing) for crossing in fault.crossings]
    gaps += [distances(goals[end], way[[end]]).min(initial=99) for end in (0, -1) if is_adrift[end]]
    run_up = _RUN_UP + max(0.3 * fault.is_broken.sum(), 1.1 * max(gaps, default=0))
    is_free = surveyor.router.is_free(way) & ~fault.is_broken
    placed = sort_crossings(crossings, way)
    broken, tried = np.flatnonzero(fault.is_broken).tolist(), set()
    for widening in _WIDENINGS:
        start, end = _find_bounds(broken, is_free, round(run_up * widening))
        may_slide = widening > 1 or is_adrift.any()
        is_whole = widening == _WIDENINGS[-1]
        if (key := (start, end, may_slide, is_whole)) in tried:
            continue
        tried.add(key)
        if is_whole or (is_house_adrift and (start, end) == (0, last)):
            goals = [_list_goals(layout, road, way[end], joins[end], True) for end in (0, -1)]
        yield Stretch(
            head=way[: start + 1] if start else way[:0],
            starts=goals[0] if start == 0 and may_slide else way[[start]],
            ends=goals[1] if end == last and may_slide else way[[end]],
            tail=way[end:] if end < last else way[:0],
            crossings=[deck for place, deck in placed if len(placed) == 1 or start <= place <= end],
        )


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


def _list_goals(
    layout: Layout, road: Piece, end: Array, join: Join, is_desperate: bool = False
) -> Array:
    """Returns the points at which the road could end, and lead to what it should.

    One that `is_desperate` goes further along its edge, or to any other road.
    """
    width, goal = road.parts[0].width, layout.piece(join.piece)
    if join.sort == "edge":
        x, y = layout.table.clamp((float(end[0]), float(end[1])))
        edge, points = layout.table.nearest_edge((x, y)), list_edge_points(layout, 1.5 * width)
        points = points[points[:, edge.axis] == layout.table.coordinate(edge, 0)]
        slides = np.abs(points - (x, y))[:, 1 - edge.axis]
        return np.asarray(points[slides < _SLIDES[is_desperate]])
    if join.sort == "road" and (goal in roads_on(layout)):
        trunks = [other for other in list_trunks(layout, road) if is_desperate or other is goal]
        return list_points_along([find_centre_line(trunk) for trunk in trunks or [goal]])
    if join.sort == "house" and goal and goal.kind in BUILT:
        points = list_points_along([goal.footprint.buffer(width / 2 + _DOORSTEP, quad_segs=1)])
        return points[shapely.contains_xy(layout.table.shape.buffer(-width), *points.T)]
    return end[None] if join.sort == "nothing" else np.empty((0, 2))


def list_trunks(layout: Layout, road: Piece) -> list[Piece]:
    """Returns the roads that this one could branch from, which its own branches are not."""
    here = Join("road", road.id)
    others = (other for other in roads_on(layout) if other.id != road.id)
    return [other for other in others if here not in find_joins(layout, other)]
