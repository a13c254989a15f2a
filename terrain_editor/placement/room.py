"""Finds room on the table for a piece."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import Polygon

from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import (
    NOTHING,
    TOLERANCE,
    Array,
    Shape,
    polygons_in,
    rotation,
)
from terrain_editor.model.terrain import NATURAL
from terrain_editor.rules.checks.ground import overhang, takes_room

SPACING = 3.0
"""The gap that leaves room to move, which a computer player keeps while it can."""
LEAST_GAP = 0.05
_SLACK = 0.06  # Covers what simplifying an outline can cut off it.
_SAMPLES = 120
_TRIES = 16
_TILE = 50
_LONGEST_AT_ONCE = 144
_AROUND = 45  # Further than any piece reaches, with its gap.
_LOOKS = 12


class Room:
    """The free part of a table.

    A piece's centre must lie `within`, and its footprint must stay off the other terrain and off
    `barred`. `gaps` has the least distance from some pieces, by their ids.
    """

    def __init__(
        self,
        layout: Layout,
        within: Shape | None = None,
        barred: Sequence[Shape] = (),
        gaps: Mapping[str, float] = {},
    ) -> None:
        self.table = layout.table
        self._layout, self._barred, self._by_id = layout, barred, gaps
        # Not on the very border, where rounding would decide whether a piece is in.
        self.within: Shape = self.table.shape if within is None else _inset(within)
        pieces = [piece for piece in layout.pieces if takes_room(piece) or piece.id in gaps]
        areas = [area for shape in barred for area in polygons_in(shape)]
        self._shapes = [*(piece.footprint for piece in pieces), *areas]
        self._gaps = np.array([gaps.get(piece.id, 0) for piece in pieces] + [0] * len(areas))
        self._widest = max(gaps.values(), default=0)
        self._tree = shapely.STRtree(self._shapes)

    def narrowed(self, area: Shape) -> "Room":
        """The part of it in which a piece's centre lies in `area` too."""
        return Room(self._layout, self.within.intersection(area), self._barred, self._by_id)

    def nearby(self, chance: Random) -> "Room":
        """On a huge table, the part about a roomy spot, so that a piece costs no more to place."""
        low, high = np.reshape(self.within.bounds, (2, 2))
        if not (high - low).max() > _LONGEST_AT_ONCE:
            return self
        points = np.random.default_rng(chance.getrandbits(64)).uniform(low, high, (_LOOKS, 2))
        points = points[shapely.contains_xy(self.within, *points.T)]
        if not len(points):
            return self
        crowds = self._tree.query(shapely.box(*(points - 9).T, *(points + 9).T))[0]
        at = points[np.bincount(crowds, minlength=len(points)).argmin()]
        part = shapely.box(*(at - _TILE / 2), *(at + _TILE / 2))
        return Room(around(self._layout, part), self.within & part, self._barred, self._by_id)

    def barring(self, shape: Shape) -> "Room":
        if self.table.length > _LONGEST_AT_ONCE and self.within:
            shape = shape & shapely.box(*_window(self.within))
        return Room(self._layout, self.within, [*self._barred, shape], self._by_id)

    def fits(self, piece: Piece, gap: float = LEAST_GAP) -> bool:
        return bool(shapely.intersects_xy(self.within, *piece.centre)) and self.is_clear(piece, gap)

    def is_clear(self, piece: Piece, gap: float) -> bool:
        """On the table and off the terrain, wherever its centre is."""
        if overhang(piece, self.table) > 1e-3:
            return False
        near = self._tree.query(piece.footprint, "dwithin", max(gap, self._widest) - 1e-6)
        return not any(
            (least := max(gap, self._gaps[index])) >= self._widest
            or self._shapes[index].dwithin(piece.footprint, least - 1e-6)
            for index in near
        )

    def clearance(self, points: Array, reach: float) -> Array:
        """Roughly how far each point is from terrain, up to `reach`: quick, for ranking places."""
        squares = np.full(len(points), reach**2, np.float32)
        spots, (x, y) = points.astype(np.float32), self._rims
        for batch in _by_tile(points, _TILE):
            near = spots[batch]
            (left, top), (right, bottom) = near.min(axis=0) - reach, near.max(axis=0) + reach
            first, last = x.searchsorted((left, right))
            close = first + np.flatnonzero((y[first:last] > top) & (y[first:last] < bottom))
            across, down = near[:, :1] - x[close], near[:, 1:] - y[close]
            squares[batch] = (across * across + down * down).min(axis=1, initial=reach**2)
        return np.asarray(np.sqrt(squares), float)

    def covers(self, points: Array) -> Array:
        """1 for each point that lies in terrain, else 0."""
        covered = np.zeros(len(points))
        which, near = self._tree.query(shapely.points(points))
        shapely.prepare(shapes := self._tree.geometries)
        covered[which[shapely.intersects_xy(shapes[near], *points[which].T)]] = 1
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
        tried = list(filter(self.fits, tried))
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
        if self.fits(piece):
            return piece
        free = self.centres(piece)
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
        near = self._tree.query(allowed, "dwithin", piece.size + max(gap, self._widest))
        grown = [area for i in near for area in _grown(self._shapes[i], max(gap, self._gaps[i]))]
        blocked = [swept for area in grown for hull in hulls for swept in _sweep(area, hull)]
        return allowed.difference(shapely.union_all(blocked))

    @cached_property
    def _rims(self) -> Array:
        """A row of x, in order, and one of y."""
        points = np.vstack([np.empty((0, 2)), *map(_rim, self._shapes)], dtype=np.float32)
        return np.ascontiguousarray(points[points[:, 0].argsort()].T)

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
        room = np.minimum(self.clearance(points, piece.size / 2 + 2 * SPACING), from_edge)
        score = room + draw.uniform(0, 1.5, len(points))
        for x, y in points[np.argsort(-score, kind="stable")[:_TRIES]].tolist():
            yield self._onto_table(piece.but(x=x, y=y, angle=_natural_angle(piece, chance)))

    def _onto_table(self, piece: Piece) -> Piece:
        left, top, right, bottom = piece.bounds
        across = _inward(-left) - _inward(right - self.table.width)
        down = _inward(-top) - _inward(bottom - self.table.depth)
        return piece.moved(across, down) if across or down else piece


def around(layout: Layout, area: Shape) -> Layout:
    """Without what is too far from `area` to matter to a piece in it."""
    left, top, right, bottom = _window(area)
    near = tuple(
        each
        for each in layout.pieces
        if (box := each.bounds)[0] < right and box[2] > left and box[1] < bottom and box[3] > top
    )
    return layout if len(near) == len(layout.pieces) else layout.but(pieces=near)


def _window(area: Shape) -> tuple[float, float, float, float]:
    left, top, right, bottom = area.bounds
    return left - _AROUND, top - _AROUND, right + _AROUND, bottom + _AROUND


@lru_cache(maxsize=16)
def _inset(area: Shape) -> Shape:
    return area.buffer(-TOLERANCE, join_style="mitre")


def _by_tile(points: Array, side: float) -> list[NDArray[np.intp]]:
    """The indices of the points in each square that has any."""
    tiles = (points // side) @ (1, 1000)
    order = tiles.argsort()
    return np.split(order, np.flatnonzero(np.diff(tiles[order])) + 1) if len(order) else []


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
    if area.interiors:  # Such as the rim of the table: its hole is where a piece can go.
        rings = map(shapely.get_coordinates, (area.exterior, *area.interiors))
        return [
            shapely.transform(area, lambda points: points + hull[0]),
            *(each for ring in rings for each in _strokes(ring, hull)),
        ]
    ring = shapely.get_coordinates(area.exterior)
    if area.area > 0.95 * area.convex_hull.area:
        return [shapely.LineString((ring[:, None] + hull).reshape(-1, 2)).convex_hull]
    return [Polygon(ring + hull[0]), *_strokes(ring, hull)]


def _strokes(ring: Array, hull: Array) -> list[Shape]:
    ends = np.concatenate([ring[:-1, None] + hull, ring[1:, None] + hull], axis=1)
    return list(shapely.convex_hull(np.asarray(shapely.linestrings(ends))))
