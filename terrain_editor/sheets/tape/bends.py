"""Chooses the few points by which a river or a road is laid roughly."""

from collections.abc import Sequence
from itertools import combinations, pairwise

import shapely
from shapely import MultiLineString

from terrain_editor.editing.courses import bends_of
from terrain_editor.model import Part, Point, Points
from terrain_editor.model.base.geometry import as_points, centre_of

_STRAIGHT_ENOUGH = 1.5  # Inches by which a course may stray from the lines between its points.


def choose_main_bends(course: Part, crossings: Sequence[Part]) -> Points:
    """Returns a course's ends and main bends. A crossing is measured too, so stands in for a bend."""
    start, *bends, end = bends_of(course)
    fixed = [centre_of(crossing.shape) for crossing in crossings]

    def along(point: Point) -> float:
        return course.line.project(shapely.Point(point))

    kept: list[Point] = []
    stops = [(-1.0, start), *sorted((along(at), at) for at in fixed), (course.line.length + 1, end)]
    for (near, first), (far, last) in pairwise(stops):
        between = (bend for bend in bends if near < along(bend) < far)
        stretch = shapely.LineString([first, *between, last]).simplify(_STRAIGHT_ENOUGH)
        kept += as_points(stretch.coords)[1:-1]
    return (start, *kept, end)


def find_corner(stretches: Sequence[Part]) -> Point | None:
    """Returns where a run of walls turns, if it turns just once. Its centre would then lie off it."""
    lines = [part.line for part in stretches if part.path]
    meetings = [
        shapely.shortest_line(first, second).centroid
        for first, second in combinations(lines, 2)
        if first.dwithin(second, 1) and MultiLineString([first, second]).convex_hull.area > 2
    ]
    return (meetings[0].x, meetings[0].y) if len(meetings) == 1 else None
