"""Where the markers go, and which way their terrain faces."""

import math
from itertools import product

import numpy as np
import shapely

from terrain_editor.model import Layout, Point, Table
from terrain_editor.model.base.geometry import Shape, bearing
from terrain_editor.placement.space.room import Room
from terrain_editor.rulesets.scatter.settings import FACING, SECTIONS

HALVES = ("west", "east")
PIECE_RADIUS = 6.0
"""Half a middling piece: what a marker is reckoned to take."""
LEAST_GAP = 5.0
"""The radius of the smallest gap that the computer fills."""


def list_sections(layout: Layout) -> list[shapely.Polygon]:
    """Returns the rectangles that the table is split into, row by row."""
    table = layout.table
    columns = {"3x2": 3, "2x2": 2}.get(SECTIONS.of(layout), 3 if table.length >= 72 else 2)
    wide, deep = table.width / columns, table.depth / 2
    return [
        shapely.box(c * wide, r * deep, (c + 1) * wide, (r + 1) * deep)
        for r, c in product(range(2), range(columns))
    ]


def scatter_point(table: Table, start: Point, distance: float, degrees: float) -> Point:
    """Returns where a marker lands that moves `distance` in a direction. It stops at the table's edge."""
    step = (math.cos(math.radians(degrees)), math.sin(math.radians(degrees)))
    for at, change, side in zip(start, step, (table.width, table.depth), strict=True):
        if abs(change) > 1e-9:
            distance = min(distance, ((side if change > 0 else 0) - at) / change)
    return round(start[0] + step[0] * distance, 2), round(start[1] + step[1] * distance, 2)


def filler_area(table: Table, half: int) -> Shape:
    """Returns where a filler marker may go in the west (0) or east (1) half: near the middle."""
    left = half * table.width / 2
    return shapely.box(
        left + table.width / 16, table.depth / 4, left + table.width * 7 / 16, table.depth * 3 / 4
    )


def find_largest_gap(layout: Layout, area: Shape, markers: list[Point]) -> tuple[Point, float]:
    """Returns the centre in `area` and the radius of the largest circle that is empty of terrain.

    Each of the `markers` stands for the piece that will replace it.
    """
    left, top, right, bottom = area.bounds
    points = np.array(list(product(np.linspace(left, right, 25), np.linspace(top, bottom, 17))))
    size = (layout.table.width, layout.table.depth)
    free = np.minimum(points, size - points).min(axis=1)
    if terrain := Room.among_terrain(layout).barred:
        (index, _), apart = shapely.STRtree(terrain).query_nearest(
            shapely.points(points), return_distance=True, all_matches=False
        )
        free[index] = np.minimum(free[index], apart)
    for marker in markers:
        free = np.minimum(free, np.hypot(*(points - marker).T) - PIECE_RADIUS)
    x, y = np.round(points[free.argmax()] * 4) / 4
    return (float(x), float(y)), float(free.max())


def facing_angle(layout: Layout, at: Point) -> float:
    """Returns the angle of a piece at this point that faces the far long edge, and a little the
    centre.
    """
    square = 0 if at[1] >= layout.table.depth / 2 else 180
    to_centre = (bearing(at, layout.table.centre) + 90 - square + 180) % 360 - 180
    return float(round(square + min(max(to_centre, -FACING.of(layout)), FACING.of(layout))) % 360)
