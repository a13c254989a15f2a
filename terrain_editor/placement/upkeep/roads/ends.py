"""Gives a road a proper end where it has lost one, so that none stops in mid-field."""

import math
from contextlib import suppress
from itertools import product

import numpy as np
import shapely

from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.model.base.geometry import Array, Shape, measure_along
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.scenery.plan import list_points_along
from terrain_editor.placement.space.room import Mask
from terrain_editor.placement.upkeep.roads.curves import lay_road_along
from terrain_editor.placement.upkeep.roads.detours import Stretch, Surveyor
from terrain_editor.placement.upkeep.roads.faults import lacks_sections, measure_frontage
from terrain_editor.placement.upkeep.roads.goals import list_edge_points, list_trunks
from terrain_editor.placement.upkeep.roads.joins import find_centre_line, find_join, trace_road

SHORTEST = 4
"""The length of the shortest road that is worth having."""
_STRAIGHT_ON = 4  # How far an end is simply drawn out to meet its edge or its road.
_OVERSHOOT = 20
_NEAR_STOP = 12  # A road would rather be cut back this far than be led somewhere new.
_LEADING_ON = 28  # The furthest that it is led.
_AHEAD = 0.4  # The cosine of the widest angle at which it looks for somewhere to go.
_BACKING_UP = 5
_GENTLE = 55
_END_TO_END = 2.5
_CORNERS = (6, 11, 3)  # How much of each of two roads is laid anew to join them, in turn.


def meet_line(layout: Layout, road: Piece, end: int, line: Shape) -> Piece | None:
    """Returns the road cut back or drawn straight out to a line, if one of its ends nearly meets it."""
    way = trace_road(road)[:: 1 if end else -1]
    heading = (way[-1] - way[-2]) / math.dist(way[-1], way[-2])
    way = np.vstack([way, way[-1] + _STRAIGHT_ON * heading])
    path = shapely.LineString(way)
    meetings = shapely.points(shapely.get_coordinates(path.intersection(line)))
    marks = np.asarray(shapely.line_locate_point(path, meetings))
    marks = marks[marks > max(SHORTEST, path.length / 3, path.length - _OVERSHOOT)]
    if not len(marks):
        return None
    return lay_part_of_road(layout, road, _cut_at(way, marks.min())[:: 1 if end else -1])


def _cut_at(way: Array, length: float) -> Array:
    """Returns the first so many inches of a way."""
    last = shapely.LineString(way).interpolate(length).coords[0]
    return np.vstack([way[measure_along(way) < length - 0.1], last])


def lay_part_of_road(layout: Layout, road: Piece, way: Array) -> Piece | None:
    """Returns the road along this part of its way, or `None` if that makes no road."""
    if len(way) > 1 and measure_along(way)[-1] >= SHORTEST:
        with suppress(TerrainError):
            laid = lay_road_along(road, way, layout.table, 0.04)
            return None if lacks_sections(layout, laid) else laid
    return None


def finish_end(layout: Layout, road: Piece, end: int, may_lead_on: bool) -> Piece | None:
    """Returns the road with a lost end cut back to a junction or a house, or else led on.

    It is led on to another road or an edge. `None` means that none of it leads anywhere.
    """
    way = trace_road(road)[:: 1 if end else -1]
    stop = _find_last_stop(layout, road, way)
    is_far = measure_along(way)[-1] - stop > _NEAR_STOP or not stop
    is_long = measure_along(way)[-1] > _NEAR_STOP
    if may_lead_on and is_far and is_long and (led := _lead_on(layout, road, way, end)):
        return led
    return lay_part_of_road(layout, road, _cut_at(way, stop)[:: 1 if end else -1]) if stop else None


def _find_last_stop(layout: Layout, road: Piece, way: Array) -> float:
    """Returns how far along the way its last junction or house is, or 0 if it has none."""
    path, places = shapely.LineString(way), list[Shape]()
    for other in roads_on(layout):
        if other.id != road.id and (line := find_centre_line(other)).dwithin(path, 1):
            ends = [spot for spot in shapely.get_parts(line.boundary) if spot.dwithin(path, 1)]
            places += [*map(shapely.Point, shapely.get_coordinates(line & path)), *ends]
    marks = shapely.line_locate_point(path, np.array(places, object))
    junction = float(marks[marks >= SHORTEST].max(initial=0))
    houses = [house.footprint for house in layout.of_kind(*BUILT)]
    links = shapely.shortest_line(path, np.array(houses, object))
    fronts = shapely.line_locate_point(
        path, shapely.get_point(links[shapely.length(links) < measure_frontage(road) - 0.1], 0)
    )
    # A house just past a junction is not worth a stub.
    return float(fronts[fronts > junction + _NEAR_STOP].max(initial=junction))


def splice_roads(layout: Layout, road: Piece, other: Piece) -> Piece | None:
    """Returns one road in place of two that meet end to end with no third, round a smooth corner."""
    for first, second in product((1, -1), repeat=2):
        head, tail = trace_road(road)[::first], trace_road(other)[::second]
        if math.dist(head[-1], tail[0]) > _END_TO_END:
            continue
        rest = layout.without_pieces([road.id, other.id])
        if find_join(rest, road, head[-1]).sort in ("edge", "road"):
            continue
        surveyor = Surveyor(rest, road)
        for corner in _CORNERS:
            start, end = max(1, len(head) - corner), min(len(tail) - 1, corner)
            stretch = Stretch(head[:start], head[[start - 1]], tail[[end]], tail[end:])
            if (detour := surveyor.find_detour(stretch)) and detour.sharpness < 2 * _GENTLE:
                return detour.road
    return None


def _lead_on(layout: Layout, road: Piece, way: Array, end: int) -> Piece | None:
    """Returns the road carried on from the last point of `way` to a road or an edge that lies ahead."""
    surveyor = Surveyor(layout, road)
    free = np.flatnonzero(surveyor.router.is_free(way[:-_BACKING_UP]))
    if not len(free) or free[-1] < _BACKING_UP:
        return None
    kept = way[: free[-1] + 1]
    lines = [find_centre_line(trunk) for trunk in list_trunks(layout, road)]
    goals = np.vstack([list_points_along(lines), list_edge_points(layout, 2 * road.parts[0].width)])
    offsets, heading = goals - kept[-1], kept[-1] - kept[-3]
    gaps = np.hypot(*offsets.T)
    is_ahead = (offsets @ heading > _AHEAD * gaps * math.hypot(*heading)) & (gaps < _LEADING_ON)
    goals = goals[is_ahead & ~_is_on_same_edge(layout, goals, way[0])]
    stretch = (
        Stretch(kept, kept[-1:], goals, way[:0])
        if end
        else Stretch(way[:0], goals, kept[-1:], kept[::-1])
    )
    detour = surveyor.find_detour(stretch)
    return detour.road if detour and detour.sharpness < _GENTLE else None


def _is_on_same_edge(layout: Layout, points: Array, start: Array) -> Mask:
    """Tells which points are on the edge that a road starts from, to which it should not go back."""
    size = layout.table.width, layout.table.depth
    is_edge = np.isclose(start, 0, atol=0.05) | np.isclose(start, size, atol=0.05)
    return np.asarray((np.isclose(points, start, atol=0.05) & is_edge).any(axis=1))
