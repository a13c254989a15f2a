"""What blocks a line of sight, and what gives cover."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.model import Layout, Part, Piece, Point, Sight
from terrain_editor.model.base.geometry import Array, Shape, edges_of

Mask = NDArray[np.bool_]

MODEL_HEIGHT = 2.0
HAIR = 1e-6
"""Borders count, to within this."""
_COVERING_DEPTH = 2.0


@dataclass(frozen=True, eq=False)  # Known by identity, which the caches in `scene.py` keep.
class Blocker:
    """A part as a sight rule takes it: an outline that rises from the table to `top`."""

    piece: Piece
    shape: shapely.Polygon
    top: float
    is_true: bool
    """Whether a line that slopes is judged where it crosses; else by its higher end."""
    area: Shape | None
    """The ground that it is seen into and out of, with all that is joined. None if it is solid."""
    depth: float | None

    @cached_property
    def edges(self) -> Array:
        return edges_of(self.shape)

    @cached_property
    def hull(self) -> Array:
        """The corners of its convex outline, a hair larger so that a line that touches it is cut."""
        grown = self.shape.convex_hull.buffer(HAIR, join_style="mitre")
        return shapely.get_coordinates(grown)[:-1]

    def encloses(self, other: "Blocker") -> bool:
        """Whether `other` is solid, and stands wholly in this area."""
        is_under = self.area is not None and other.area is None and other.top <= self.top
        return is_under and self.shape.covers(other.shape)

    def places(self, points: Array) -> tuple[Mask, Mask, Mask]:
        """Which points are in its outline, in its area, and too deep in that to see out."""
        inside, deep = within(self.shape, points), np.zeros(len(points), bool)
        if self.area is None:
            return inside, deep, deep
        in_area = inside if self.area is self.shape else within(self.area, points)
        if self.depth is not None:
            depths = shapely.distance(self.area.boundary, shapely.points(points[in_area]))
            deep[in_area] = depths > self.depth + HAIR
        return inside, in_area, deep

    def blocks(self, ends: Array, heights: Array) -> bool:
        """Of the line between two points, at these heights above the table."""
        over = heights - (self.top + HAIR)
        if (over > 0).all() or ((over > 0).any() and not self.is_true):
            return False
        low = ends.copy()  # The stretch of the line that is no higher than the top.
        if (over > 0).any():
            low[over > 0] = ends[0] + (ends[1] - ends[0]) * over[0] / (over[0] - over[1])
        if not self.shape.dwithin(shapely.MultiPoint(low).convex_hull, HAIR):
            return False
        _, in_area, deep = self.places(ends)
        return not in_area.any() or bool(deep.any() and not in_area.all())


def within(shape: shapely.Geometry, points: Array, reach: float = 0) -> Mask:
    """Which points are in `shape`, on its border or within `reach` of it."""
    left, top, right, bottom = shapely.bounds(shape)
    margin = reach + HAIR
    x, y = points.T
    [boxed] = (
        (x >= left - margin) & (x <= right + margin) & (y >= top - margin) & (y <= bottom + margin)
    ).nonzero()
    near = np.zeros(len(points), bool)
    near[boxed] = shapely.dwithin(shape, shapely.points(points[boxed]), margin)
    return near


def cover_for(layout: Layout, shooter: Point, target: Point) -> Part | None:
    """The part that gives the target its best save.

    A target has cover in a part, behind a low solid one, or through more than 2 in of any other.
    """
    line = shapely.LineString([shooter, target])

    def covers(part: Part) -> bool:
        holds_shooter, holds_target = within(part.shape, np.array([shooter, target], float))
        crossed = part.shape.intersection(line).length
        needed = 0 if part.sight is Sight.SOLID else _COVERING_DEPTH
        return bool(holds_target or (not holds_shooter and crossed > needed))

    near = (piece for piece in layout.terrain if piece.footprint.dwithin(line, HAIR))
    parts = [part for piece in near for part in piece.table_parts if part.cover and covers(part)]
    return min(parts, key=lambda part: part.cover, default=None)
