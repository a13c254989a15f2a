"""Converts the table's inches to a map's own units, and shapes to SVG's path data."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
import shapely

from terrain_editor.model import Point, Table
from terrain_editor.model.base.geometry import Shape, lines_in, points_of, polygons_in

MARGIN = 17
"""The pixels round the table, in which the edges are named."""
UNITS = 10
"""The SVG's units to a pixel. With so many, every number in it can be a whole one."""
_ROOM = (326, 290)  # The most pixels that the table takes, across and down a narrow phone.
_NEAR_ENOUGH = 0.3  # Pixels by which an outline is simplified.


@dataclass(frozen=True)
class MapFrame:
    """The whole table on a narrow phone. Labels are laid out in its pixels, and zoom with the map."""

    table: Table

    @property
    def scale(self) -> float:
        """The number of pixels to an inch of table."""
        return min(_ROOM[0] / self.table.width, _ROOM[1] / self.table.depth)

    @property
    def size(self) -> Point:
        """The table's width and depth in pixels."""
        return self.to_pixels((self.table.width, self.table.depth))

    @property
    def view_box(self) -> str:
        """The SVG's `viewBox`, which holds the table and its margin."""
        sides = (side + 2 * MARGIN for side in self.size)
        return " ".join(str(to_units(pixels)) for pixels in (-MARGIN, -MARGIN, *sides))

    def to_pixels(self, point: Point) -> Point:
        """Converts a point of the table to pixels."""
        return point[0] * self.scale, point[1] * self.scale

    def trace(self, shape: Shape) -> str:
        """Returns a shape on the table as path data. A point is a line of no length: a dot."""
        if isinstance(shape, shapely.Point):
            return trace_dot(self.to_pixels((shape.x, shape.y)))
        simple = shapely.transform(shape, lambda inches: inches * self.scale).simplify(_NEAR_ENOUGH)
        rings = (ring for area in polygons_in(simple) for ring in (area.exterior, *area.interiors))
        closed = (trace_line(points_of(ring)[:-1]) + "z" for ring in rings)
        lines = (trace_line(points_of(line)) for line in lines_in(simple))
        return "".join([*closed, *lines])


def to_units(pixels: float) -> int:
    """Converts pixels to the SVG's units."""
    return round(pixels * UNITS)


def trace_dot(pixel: Point) -> str:
    """Returns the path data of a dot, which takes its size and shape from its stroke."""
    return f"M{to_units(pixel[0])} {to_units(pixel[1])}h0"


def trace_line(pixels: Sequence[Point]) -> str:
    """Returns the path data of a line through some pixels, as steps, which are shorter to write."""
    points = np.rint(np.multiply(pixels, UNITS)).astype(int).tolist()
    steps = " ".join(f"{x - last_x} {y - last_y}" for (last_x, last_y), (x, y) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{steps}".replace(" -", "-")
