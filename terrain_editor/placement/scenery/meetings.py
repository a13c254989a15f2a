"""Where a river meets the roads, and how it is bent to pass squarely under them."""

import math
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import shapely
from shapely import LineString

from terrain_editor.model import Point, Points
from terrain_editor.model.base.geometry import as_points, bearing, points_of, rotate_and_move

_STRAIGHT = 3.5  # How far a river runs square to a road, on each side of it.
_EASING = 11  # Bends nearer than this to a road make way.
_FROM_JUNCTIONS = 8
_FROM_MOUTHS = 7


class Meeting(NamedTuple):
    """A place at which a river and a road cross."""

    at: Point
    along: float
    """How far it is from the river's start."""
    square: float
    """The direction in which the river would be square to the road."""
    skew: float
    """By how many degrees the river misses that."""


def find_meetings(river: LineString, roads: Sequence[LineString]) -> list[Meeting]:
    """Returns the places at which a river's centre line crosses the roads, the main road's first."""
    meetings = []
    points, indices = shapely.get_coordinates(shapely.intersection(roads, river), return_index=True)
    for (x, y), index in zip(points.tolist(), indices.tolist(), strict=True):
        lines = np.array([[river], [roads[index]]], object)
        along = shapely.line_locate_point(lines, shapely.points(x, y))
        marks = shapely.line_interpolate_point(lines, np.maximum(0, np.add(along, (-2, 2))))
        upstream, downstream, before, after = points_of(marks)
        flow = bearing(upstream, downstream)
        turn = (bearing(before, after) - flow) % 180 - 90
        meetings.append(Meeting((x, y), float(along[0, 0]), flow + turn, abs(turn)))
    return meetings


def measure_awkwardness(river: LineString, roads: Sequence[LineString]) -> float:
    """Returns how badly a river cuts the roads: more than once, askew, or by a junction or an edge."""
    meetings = find_meetings(river, roads)
    cost = 30.0 * len(meetings[1:])
    for at, along, _, skew in meetings[:1]:
        cost += 0.6 * max(0, skew - 25)
        cost += 4 * max(0, _FROM_MOUTHS - min(along, river.length - along))
        for gap in sorted(shapely.distance(roads, shapely.Point(at)).tolist())[1:2]:
            cost += 4 * max(0, _FROM_JUNCTIONS - gap)
    return cost


def square_to_roads(bends: Points, roads: Sequence[LineString]) -> Points:
    """Returns a river's bends, changed so that the first road it meets can run straight over it."""
    line = LineString(bends)
    for at, along, square, _ in find_meetings(line, roads)[:1]:
        if min(along, line.length - along) < _FROM_MOUTHS:
            break
        inner = list(zip(bends[1:-1], accumulate(map(math.dist, bends, bends[1:])), strict=False))
        before = [bend for bend, mark in inner if mark < along - _EASING]
        after = [bend for bend, mark in inner if mark > along + _EASING]
        under = as_points(rotate_and_move([(-_STRAIGHT, 0), (0, 0), (_STRAIGHT, 0)], at, square))
        return (bends[0], *before, *under, *after, bends[-1])
    return bends
