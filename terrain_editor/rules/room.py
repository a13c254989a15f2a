"""Finds room on the table for a piece."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from random import Random

import numpy as np
import shapely
from shapely import Polygon

from terrain_editor.model.geometry import NOTHING, Array, Shape, polygons_in, rotation
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import NATURAL
from terrain_editor.rules.ground import overhang, takes_room

SPACING = 3.0
"""The gap that leaves room to move, which a computer player keeps while it can."""
LEAST_GAP = 0.05
_SLACK = 0.06  # Covers what simplifying an outline can cut off it.
_SAMPLES = 120
_TRIES = 16


class Room:
    """The free part of a table.

    A piece's centre must lie `within`, and its footprint must stay off the other terrain and off
    `barred`.
    """

    def __init__(
        self, layout: Layout, within: Shape | None = None, barred: Shape = NOTHING, gap: float = 0
    ) -> None:
        self.table = layout.table
        self.gap = max(gap, LEAST_GAP)
        self.within = self.table.shape if within is None else within
        self._shapes = [piece.footprint for piece in layout.pieces if takes_room(piece)]
        self._shapes += polygons_in(barred)
        self._tree = shapely.STRtree(self._shapes)

    def fits(self, piece: Piece, gap: float = LEAST_GAP) -> bool:
        return bool(shapely.intersects_xy(self.within, *piece.centre)) and self.is_clear(piece, gap)

    def is_clear(self, piece: Piece, gap: float) -> bool:
        """On the table and off the terrain, wherever its centre is."""
        near = self._tree.query(piece.footprint, "dwithin", gap - 1e-6)
        return overhang(piece, self.table) <= 1e-3 and not len(near)

    def clearance(self, points: Array) -> Array:
        """Roughly how far each point is from terrain: quick, for ranking places to try."""
        if not self._shapes:
            return np.full(len(points), self.table.length)
        rims, spots = self._rims.astype(np.float32), points.astype(np.float32)
        across, down = spots[:, :1] - rims[:, 0], spots[:, 1:] - rims[:, 1]
        across *= across
        across += np.square(down, out=down)
        return np.asarray(np.sqrt(across.min(axis=1)), float)

    def covers(self, points: Array) -> Array:
        """1 for each point that lies in terrain, else 0."""
        covered = np.zeros(len(points))
        covered[self._tree.query(shapely.points(points), "intersects")[0]] = 1
        return covered

    def spot(
        self,
        piece: Piece,
        chance: Random,
        spacing: float = SPACING,
        suits: Callable[[Piece], bool] = lambda _: True,
    ) -> Piece | None:
        """`piece` where a person might put it: in a wide gap, with `spacing` around it if it can."""
        tried = []
        for candidate in self.candidates(piece, chance):
            if self.fits(candidate, max(spacing, LEAST_GAP)) and suits(candidate):
                return candidate
            tried.append(candidate)
        for gap in (spacing * 2 / 3, spacing / 3, LEAST_GAP):
            for candidate in tried:
                if self.fits(candidate, max(gap, LEAST_GAP)) and suits(candidate):
                    return candidate
        return None

    def any_spot(self, piece: Piece) -> Piece | None:
        """`piece` in a gap that it only just fits. Slower than `spot`, but it misses little."""
        for angle in (0, 90):
            turned = piece.but(angle=angle)
            for area in polygons_in(self.centres(turned))[:1]:
                inside = area.representative_point()
                if self.fits(found := turned.at((inside.x, inside.y))):
                    return found
        return None

    def nearest(self, piece: Piece) -> Piece | None:
        """`piece`, moved the least distance that makes it fit."""
        if self.fits(piece, self.gap):
            return piece
        free = self.centres(piece, self.gap)
        if free.is_empty:
            return None
        x, y = shapely.shortest_line(free, shapely.Point(piece.x, piece.y)).coords[0]
        return piece.at((x, y))

    def centres(self, piece: Piece, gap: float = LEAST_GAP) -> Shape:
        """Where the centre of `piece`, turned as it is, can go. It errs on the safe side."""
        left, top, right, bottom = piece.at((0, 0)).bounds
        if right - left > self.table.width or bottom - top > self.table.depth:
            return NOTHING
        on_table = shapely.box(-left, -top, self.table.width - right, self.table.depth - bottom)
        allowed = on_table.intersection(self.within.buffer(-1e-3))
        if allowed.is_empty:
            return NOTHING
        hulls = [
            -shapely.get_coordinates(area.convex_hull.simplify(_SLACK / 2)) @ rotation(piece.angle)
            for area in polygons_in(piece.own_footprint)
        ]
        near = self._tree.geometries.take(self._tree.query(allowed, "dwithin", piece.size + gap))
        grown = [area for shape in near for area in _grown(shape, gap)]
        blocked = [swept for area in grown for hull in hulls for swept in _sweep(area, hull)]
        return allowed.difference(shapely.union_all(blocked))

    @cached_property
    def _rims(self) -> Array:
        return np.vstack([_rim(shape) for shape in self._shapes])

    def candidates(self, piece: Piece, chance: Random) -> Iterator[Piece]:
        """`piece` at points on the ¼ in grid, those with most room first."""
        if self.within.is_empty:
            return
        draw = np.random.default_rng(chance.getrandbits(64))
        left, top, right, bottom = self.within.bounds
        points = np.round(draw.uniform((left, top), (right, bottom), (_SAMPLES, 2)) * 4) / 4
        points = points[shapely.contains_xy(self.within, *points.T)]
        size = (self.table.width, self.table.depth)
        # Terrain may come nearer to the table's edge than to other terrain, but not line it.
        from_edge = np.minimum(points, size - points).min(axis=1) * 1.25 + SPACING / 2
        room = np.minimum(self.clearance(points), from_edge)
        score = np.minimum(room, piece.size / 2 + 2 * SPACING) + draw.uniform(0, 1.5, len(points))
        for x, y in points[np.argsort(-score, kind="stable")[:_TRIES]].tolist():
            yield self._onto_table(piece.but(x=x, y=y, angle=_natural_angle(piece, chance)))

    def _onto_table(self, piece: Piece) -> Piece:
        left, top, right, bottom = piece.bounds
        across = _inward(-left) - _inward(right - self.table.width)
        down = _inward(-top) - _inward(bottom - self.table.depth)
        return piece.moved(across, down) if across or down else piece


def _inward(excess: float) -> float:
    return float(np.ceil(excess * 4) / 4 + 0.5) if excess > 0 else 0


def _natural_angle(piece: Piece, chance: Random) -> float:
    """People set buildings square to the table more often than not."""
    square = piece.kind not in NATURAL and chance.random() < 0.55
    return float(chance.randrange(0, 360, 90 if square else 15))


@lru_cache(maxsize=1024)
def _rim(shape: Shape) -> Array:
    """Points around and inside a shape, a couple of inches apart."""
    rough = shape.simplify(0.4, preserve_topology=False) or shape
    rim = shapely.get_coordinates(shapely.segmentize(rough, 2.5))
    return np.vstack([rim, shapely.get_coordinates(shape.representative_point())])


@lru_cache(maxsize=1024)
def _grown(shape: Shape, gap: float) -> Sequence[Polygon]:
    # Few segments cut a rounded corner short by up to 2% of its radius.
    return polygons_in(shape.buffer(gap * 1.02 + _SLACK, quad_segs=4).simplify(_SLACK / 2))


def _sweep(area: Polygon, hull: Array) -> list[Shape]:
    """Shapes whose union is the Minkowski sum of `area` and a convex `hull`."""
    ring = shapely.get_coordinates(area.exterior)
    if area.area > 0.95 * area.convex_hull.area:
        return [shapely.LineString((ring[:, None] + hull).reshape(-1, 2)).convex_hull]
    strokes = np.concatenate([ring[:-1, None] + hull, ring[1:, None] + hull], axis=1)
    return [Polygon(ring + hull[0]), *shapely.convex_hull(np.asarray(shapely.linestrings(strokes)))]
