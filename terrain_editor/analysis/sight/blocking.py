"""What blocks a line of sight, and what gives cover."""

from functools import cached_property

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.analysis.sight.thickness import SLACK, measure_inside
from terrain_editor.library.games import category_of, game_of
from terrain_editor.model import Layout, Part, Piece, Point, Sight, Value
from terrain_editor.model.base.geometry import Array, Shape, edges_of, polygons_in

Mask = NDArray[np.bool_]

MODEL_HEIGHT = 2.0
"""The height in inches of a model whose game gives none."""
EPSILON = 1e-6
"""A point that is within so many inches of a border, or of a top, counts as on it."""
_CORE_MARGIN = 0.02  # For the straight stretches that stand for a shrunken outline's curves.
_COVERING_DEPTH = 2.0


class Blocker(
    Value, frozen=True, eq=False, dict=True
):  # Known by identity, which the caches in `scene.py` keep.
    """A part that blocks sight, as its sight rule takes it: an outline that rises to `top`."""

    piece: Piece
    shape: shapely.Polygon
    top: float
    follows_slope: bool
    """Whether a sloping line is judged at its height where it crosses, or else by its higher end."""
    area: Shape | None
    """The ground that it is seen into and out of, with all that is joined. None if it is solid."""
    depth: float | None
    """How far inside the area a model still sees out and is seen, if there is a limit."""
    limit: float | None = None
    """If set, an end in the area excuses no line. One is blocked if it crosses more than this."""
    is_seen_across: bool = False
    """Whether a line within the `limit` may also have both its ends outside."""
    shadow: float = 0
    """Within this, a model that is no higher than the top is hidden even from one that is higher."""

    @cached_property
    def edges(self) -> Array:
        """Returns the start and end of each edge of the outline."""
        return edges_of(self.shape)

    @cached_property
    def opaque(self) -> "Blocker":
        """Returns it with a limit of 0, so that it blocks every line that meets it."""
        return self.but(limit=0)

    @cached_property
    def cores(self) -> list[shapely.Polygon]:
        """Returns the ground that no line between two points outside it can meet and stay clear.

        Where it is seen across, a line that comes half the limit in crosses the whole limit.
        """
        if not (self.limit and self.is_seen_across):
            return [self.shape]
        return polygons_in(self.shape.buffer(-self.limit / 2 - _CORE_MARGIN))

    @cached_property
    def outer_edges(self) -> Array:
        """Returns the edges of the outline, slightly enlarged so that a line along one is inside."""
        return edges_of(self.shape.buffer(EPSILON, join_style="mitre"))

    @cached_property
    def hull(self) -> Array:
        """Returns the corners of its convex hull, slightly enlarged so that a touching line is cut.

        They run the way in which angles grow.
        """
        grown = self.shape.convex_hull.buffer(EPSILON, join_style="mitre")
        return shapely.get_coordinates(grown)[:0:-1]  # A buffer's ring runs the other way.

    @cached_property
    def signature(self) -> tuple[object, ...]:
        """Returns all on which the lines that it blocks depend, whichever piece it is of."""
        return self._describe(self._outlines)

    def turned_signature(self, centre: Point) -> tuple[object, ...]:
        """Returns the signature that it would have after half a turn about `centre`."""
        return self._describe(np.multiply(2, centre) - self._outlines)

    @cached_property
    def _outlines(self) -> Array:
        """Returns the corners of its outline, and then those of its area if that is another."""
        is_its_own = self.area is None or self.area is self.shape
        return shapely.get_coordinates(self.shape if is_its_own else [self.shape, self.area])

    def _describe(self, outlines: Array) -> tuple[object, ...]:
        """Returns its signature with these corners, less the last digits, in which twins differ."""
        sight = self.follows_slope, self.depth, self.limit, self.is_seen_across, self.shadow
        return (
            np.rint(outlines * 1e9).astype(np.int64).tobytes(),
            self.area is None,
            self.top,
            sight,
        )

    def encloses(self, other: "Blocker") -> bool:
        """Returns whether `other` is solid, and stands wholly within this obscuring part."""
        is_under = self.area is not None and other.area is None and other.top <= self.top
        return is_under and self.limit is None and self.shape.covers(other.shape)

    def locate(self, points: Array) -> tuple[Mask, Mask, Mask]:
        """Returns three masks of the points: in its outline, in its area, and too deep to see out."""
        inside, deep = points_within(self.shape, points), np.zeros(len(points), bool)
        if self.area is None:
            return inside, deep, deep
        in_area = inside if self.area is self.shape else points_within(self.area, points)
        if self.depth is not None:
            depths = shapely.distance(self.area.boundary, shapely.points(points[in_area]))
            deep[in_area] = depths > self.depth + EPSILON
        return inside, in_area, deep

    def casts_shadow_on(self, points: Array) -> Mask:
        """Returns which of the points are near enough to be in its `shadow`."""
        return points_within(self.shape, points, self.shadow)

    def is_too_thick(self, starts: Array, ends: Array) -> Mask:
        """Returns which of these lines break its `limit`, given that they all meet its outline."""
        if not self.limit:
            return np.ones(len(ends), bool)
        is_over: Mask = measure_inside(self.outer_edges, starts, ends) > self.limit + SLACK
        if self.is_seen_across:
            return is_over
        return is_over | ~(points_within(self.shape, starts) | points_within(self.shape, ends))

    def blocks(self, ends: Array, heights: Array) -> bool:
        """Returns whether it blocks the line between two points, at these heights above the table."""
        over = heights - (self.top + EPSILON)
        if (over > 0).any() and self.shadow and self.casts_shadow_on(ends[over <= 0]).any():
            over = np.zeros(2)
        if (over > 0).all() or ((over > 0).any() and not self.follows_slope):
            return False
        low = ends.copy()  # The stretch of the line that is no higher than the top.
        if (over > 0).any():
            low[over > 0] = ends[0] + (ends[1] - ends[0]) * over[0] / (over[0] - over[1])
        if not self.shape.dwithin(shapely.MultiPoint(low).convex_hull, EPSILON):
            return False
        if self.limit is not None:
            return bool(self.is_too_thick(ends[:1], ends[1:])[0])
        _, in_area, deep = self.locate(ends)
        return not in_area.any() or bool(deep.any() and not in_area.all())


def points_within(shape: shapely.Geometry, points: Array, reach: float = 0) -> Mask:
    """Returns which of the points are in `shape`, on its border or within `reach` of it."""
    left, top, right, bottom = shapely.bounds(shape)
    margin = reach + EPSILON
    x, y = points.T
    [boxed] = (
        (x >= left - margin) & (x <= right + margin) & (y >= top - margin) & (y <= bottom + margin)
    ).nonzero()
    near = np.zeros(len(points), bool)
    near[boxed] = shapely.dwithin(shape, shapely.points(points[boxed]), margin)
    return near


def cover_for(layout: Layout, shooter: Point, target: Point) -> Part | None:
    """Returns the part that gives the target its best save from the shooter, if any gives cover.

    A target has cover in a part, behind a low solid one, or through more than 2 in of any other. A
    game's class may ask that the target be near. Classes have no saves, so there the nearest is best.
    """
    line, game = shapely.LineString([shooter, target]), game_of(layout)

    def gives_cover(part: Part) -> bool:
        """Returns whether the target is in the part, or is shot at through enough of it."""
        holds_shooter, holds_target = points_within(part.shape, np.array([shooter, target], float))
        crossed = part.shape.intersection(line).length
        needed = 0 if part.sight is Sight.SOLID else _COVERING_DEPTH
        if (category := category_of(game, part)) and category.cover_within:
            if not part.shape.dwithin(shapely.Point(target), category.cover_within):
                return False
            needed = 0
        return bool(holds_target or (not holds_shooter and crossed > needed))

    near = (piece for piece in layout.terrain if piece.footprint.dwithin(line, EPSILON))
    parts = [
        part for piece in near for part in piece.table_parts if part.cover and gives_cover(part)
    ]
    if game.terrain:
        return min(parts, key=lambda part: part.shape.distance(shapely.Point(target)), default=None)
    return min(parts, key=lambda part: part.cover, default=None)
