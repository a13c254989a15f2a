"""Walking distance around impassable ground and over crossings.

Shortest ways bend only at the outer corners of what they go round, so the distances are exact:
they come from a graph of those corners, not from a grid.
"""

from functools import cached_property, lru_cache

import numpy as np
import shapely

from terrain_editor.model.geometry import NOTHING, Array, Shape, distances, polygons_in
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.table import Table
from terrain_editor.model.terrain import Ground, Kind
from terrain_editor.model.value import Player

_SEAM = 0.006  # Pieces that touch, within the tolerance, leave no way between them.
_SMOOTHING = 0.004
_WAYS = (Kind.CROSSING, Kind.ROAD)
_MOST_CELLS = 2_000_000


def barriers(layout: Layout) -> tuple[Piece, ...]:
    """The pieces that decide where anyone can walk."""
    return tuple(
        piece
        for piece in layout.terrain
        if any(part.ground is Ground.IMPASSABLE or part.kind in _WAYS for part in piece.parts)
    )


@lru_cache(maxsize=8)
def impassable(pieces: tuple[Piece, ...]) -> Shape:
    parts = [part for piece in pieces for part in piece.table_parts]
    walls = [part.shape for part in parts if part.ground is Ground.IMPASSABLE]
    ways = [
        part.shape for part in parts if part.kind in _WAYS and part.ground is not Ground.IMPASSABLE
    ]
    return shapely.union_all(walls).difference(shapely.union_all(ways)) if walls else NOTHING


def walking_from_zone(layout: Layout, player: Player, points: Array) -> Array:
    """The distance to each point; infinite where there is no way."""
    return _walker(_ground(layout.table, barriers(layout)), layout.zone_of(player)).to(points)


class _Ground:
    def __init__(self, table: Table, pieces: tuple[Piece, ...]) -> None:
        sealed = impassable(pieces).buffer(_SEAM, join_style="mitre", mitre_limit=2)
        self.free = table.shape.difference(sealed.simplify(_SMOOTHING))
        self.roomy = self.free.buffer(1e-5, join_style="mitre")
        shapely.prepare(self.roomy)

    def is_clear(self, starts: Array, ends: Array) -> np.ndarray[tuple[int], np.dtype[np.bool]]:
        lines = shapely.linestrings(np.stack([starts, ends + 1e-9], axis=1))
        return np.asarray(shapely.covers(self.roomy, lines))

    @cached_property
    def corners(self) -> Array:
        """Each corner that a way can bend round, with its two neighbours."""
        found = [np.empty((0, 3, 2))]
        areas = shapely.orient_polygons(np.array(polygons_in(self.free), object))
        for ring in shapely.get_rings(areas):
            at = shapely.get_coordinates(ring)[:-1]
            trios = np.stack([at, np.roll(at, 1, axis=0), np.roll(at, -1, axis=0)], axis=1)
            found.append(trios[_cross(at - trios[:, 1], trios[:, 2] - at) < 0])
        return np.concatenate(found)

    @cached_property
    def links(self) -> Array:
        """The length of each straight way between corners that just grazes both."""
        at = self.corners[:, 0]
        grazing = self.grazes(at)
        first, second = np.nonzero(np.triu(grazing & grazing.T, 1))
        clear = self.is_clear(at[first], at[second])
        first, second = first[clear], second[clear]
        lengths = np.full((len(at), len(at)), np.inf)
        lengths[first, second] = lengths[second, first] = np.hypot(*(at[first] - at[second]).T)
        return lengths

    def grazes(self, points: Array) -> np.ndarray[tuple[int, int], np.dtype[np.bool]]:
        """Whether the line from each point (rows) to each corner (columns) only grazes it."""
        at, before, after = self.corners.transpose(1, 0, 2)
        toward = points[:, None] - at
        return np.asarray(_cross(toward, before - at) * _cross(toward, after - at) >= -1e-9)


class _Walker:
    def __init__(self, ground: _Ground, zone: Shape) -> None:
        self._ground = ground
        self._start = shapely.MultiPolygon(polygons_in(zone.intersection(ground.free)))
        rings = map(shapely.get_coordinates, shapely.get_rings(shapely.get_parts(self._start)))
        edges = [np.stack([ring[:-1], ring[1:]], axis=1) for ring in rings]
        self._edges = np.concatenate([np.empty((0, 2, 2)), *edges])

    def to(self, points: Array) -> Array:
        found = np.full(len(points), np.inf)
        reachable = shapely.intersects_xy(self._ground.roomy, *points.T)
        inside = shapely.intersects_xy(self._start, *points.T)
        found[inside] = 0
        wanted = np.flatnonzero(reachable & ~inside) if len(self._edges) else np.empty(0, int)
        batch = max(1, _MOST_CELLS // (len(self._edges) + len(self._ground.corners) + 1))
        for start in range(0, len(wanted), batch):
            some = wanted[start : start + batch]
            found[some] = self._outside(points[some])
        return found

    def _outside(self, points: Array) -> Array:
        feet, lengths = self._feet(points)
        rows, nearest = np.arange(len(points)), lengths.argmin(axis=1)
        found: Array = lengths[rows, nearest]
        barred = ~self._ground.is_clear(points, feet[rows, nearest])
        if barred.any():  # Most ways are straight, and need no graph.
            rest, at = points[barred], self._ground.corners[:, 0]
            via_corners = distances(rest, at) + self._to_corners
            via_corners[~self._ground.grazes(rest)] = np.inf
            corners = np.broadcast_to(at, (len(rest), *at.shape))
            froms = np.concatenate([feet[barred], corners], axis=1)
            costs = np.hstack([lengths[barred], via_corners])
            found[barred] = self._best_clear(rest, froms, costs)
        return found

    def _feet(self, points: Array) -> tuple[Array, Array]:
        """The nearest point of each edge of the zone, and how far it is."""
        start, step = self._edges[:, 0], self._edges[:, 1] - self._edges[:, 0]
        squared_lengths = np.maximum((step * step).sum(axis=1), 1e-18)
        share = ((points[:, None] - start) * step).sum(axis=2) / squared_lengths
        feet = start + np.clip(share, 0, 1)[..., None] * step
        return feet, np.linalg.norm(feet - points[:, None], axis=2)

    def _best_clear(self, points: Array, froms: Array, costs: Array) -> Array:
        """For each point, the least cost among the places that it is in a clear line with."""
        found = np.full(len(points), np.inf)
        waiting, order = np.arange(len(points)), costs.argsort(axis=1)
        for rank in range(costs.shape[1]):
            waiting = waiting[np.isfinite(costs[waiting, order[waiting, rank]])]
            if not len(waiting):
                break
            tried = order[waiting, rank]
            clear = self._ground.is_clear(points[waiting], froms[waiting, tried])
            found[waiting[clear]] = costs[waiting[clear], tried[clear]]
            waiting = waiting[~clear]
        return found

    @cached_property
    def _to_corners(self) -> Array:
        at = self._ground.corners[:, 0]
        best = self._best_clear(at, *self._feet(at))
        is_open = np.ones(len(at), bool)
        while np.isfinite(best[is_open]).any():
            nearest = int(np.where(is_open, best, np.inf).argmin())
            is_open[nearest] = False
            np.minimum(best, best[nearest] + self._ground.links[nearest], out=best)
        return best


_ground = lru_cache(maxsize=4)(_Ground)
_walker = lru_cache(maxsize=8)(_Walker)


def _cross(first: Array, second: Array) -> Array:
    crossed: Array = first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]
    return crossed
