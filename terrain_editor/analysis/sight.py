"""What blocks sight, and whether one point sees another. Sight is two-dimensional."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.model.geometry import Array, polygons_in
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.terrain import Sight
from terrain_editor.model.value import Point

Mask = NDArray[np.bool_]

MODEL_HEIGHT = 2.0
HAIR = 1e-6
"""Borders count, to within this."""
_SCANNED = 100  # An outline of more points is taken for a scan, and simplified.
_SCAN_NOISE = 0.05
_COVERING_DEPTH = 2.0


@dataclass(frozen=True, eq=False)  # Known by identity, which `blockers_of` keeps.
class Blocker:
    shape: shapely.Polygon
    is_solid: bool
    depth: float | None

    @cached_property
    def edges(self) -> Array:
        """Start and end of each edge, with the part on its left as y runs up."""
        rings = shapely.get_rings(shapely.orient_polygons(self.shape))
        chains = [shapely.get_coordinates(ring) for ring in rings]
        edges = np.concatenate([np.stack([chain[:-1], chain[1:]], axis=1) for chain in chains])
        proper: Array = edges[(edges[:, 0] != edges[:, 1]).any(axis=1)]
        return proper

    def holds(self, points: Array) -> Mask:
        return within(self.shape, points)

    def buries(self, points: Array) -> Mask:
        """Which points are too deep inside to see out."""
        deep = np.zeros(len(points), bool)
        if self.depth is not None:
            inside = self.holds(points)
            depths = shapely.distance(self.shape.boundary, shapely.points(points[inside]))
            deep[inside] = depths > self.depth + HAIR
        return deep

    def blocks(self, start: Point, end: Point) -> bool:
        if not self.shape.dwithin(_line(start, end), HAIR):
            return False
        ends = np.array([start, end], float)
        inside = self.holds(ends)
        if self.is_solid or not inside.any():
            return True
        return bool(not inside.all() and self.buries(ends).any())


def _line(start: Point, end: Point) -> shapely.Geometry:
    return shapely.LineString([start, end]) if start != end else shapely.Point(start)


def within(shape: shapely.Geometry, points: Array, reach: float = 0) -> Mask:
    """Which points are in `shape`, on its border or within `reach` of it."""
    left, top, right, bottom = shapely.bounds(shape)
    margin = reach + HAIR
    x, y = points.T
    near: Mask = (
        (x >= left - margin) & (x <= right + margin) & (y >= top - margin) & (y <= bottom + margin)
    )
    near[near] = shapely.dwithin(shape, shapely.points(points[near]), margin)
    return near


@lru_cache(maxsize=4096)
def blockers_of(piece: Piece, height: float = MODEL_HEIGHT) -> tuple[Blocker, ...]:
    if not piece.is_terrain:
        return ()
    found = []
    for part in piece.table_parts:
        is_solid = part.sight is Sight.SOLID
        if part.sight is Sight.OBSCURING or (is_solid and part.height >= height - HAIR):
            shape = part.shape.simplify(_SCAN_NOISE) if len(part.outline) > _SCANNED else part.shape
            depth = None if is_solid else part.depth
            found += [Blocker(area, is_solid, depth) for area in polygons_in(shape)]
    return tuple(found)


def blockers(layout: Layout, height: float = MODEL_HEIGHT) -> list[Blocker]:
    return [blocker for piece in layout.pieces for blocker in blockers_of(piece, height)]


def in_the_way(
    pieces: Iterable[Piece], start: Point, end: Point, height: float = MODEL_HEIGHT
) -> list[Piece]:
    """The pieces that keep `start` from seeing `end`."""
    line = _line(start, end)
    near = (piece for piece in pieces if piece.footprint.dwithin(line, 0.1))
    return [
        piece
        for piece in near
        if any(each.blocks(start, end) for each in blockers_of(piece, height))
    ]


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
    return min(parts, key=lambda part: part.cover or 0, default=None)
