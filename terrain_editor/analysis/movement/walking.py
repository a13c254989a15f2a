"""Walking distance around impassable ground and over crossings.

Shortest ways bend only at the outer corners of what they go round, so the distances are exact:
they come from a graph of those corners, not from a grid.
"""

from functools import cached_property, lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.movement.shortest_paths import Step, find_shortest_paths
from terrain_editor.analysis.sight.blocking import HAIR
from terrain_editor.library.games import game_of
from terrain_editor.model import Ground, Kind, Layout, Part, Piece, Player, Point, Sight, Table
from terrain_editor.model.base.geometry import (
    NOTHING,
    Array,
    Shape,
    corners_of,
    distances,
    edges_of,
    grazing,
    polygons_in,
)

_SEAM = 0.006  # Pieces that touch, within the tolerance, leave no way between them.
_SMOOTHING = 0.004
_WAYS = (Kind.CROSSING, Kind.ROAD)
_CLIMBED = (Kind.HILL, Kind.BUILDING, Kind.BUNKER)  # Unless their ground is impassable.
_MOST_CELLS = 2_000_000


def barriers(layout: Layout) -> tuple[Piece, ...]:
    """The pieces that decide where anyone can walk."""
    roads_cross = game_of(layout).roads_cross
    return tuple(
        piece
        for piece in layout.terrain
        if roads_cross or piece.kind is not Kind.ROAD
        if any(part.ground is Ground.IMPASSABLE or part.kind in _WAYS for part in piece.parts)
    )


@lru_cache(maxsize=8)
def impassable(pieces: tuple[Piece, ...]) -> Shape:
    parts = [part for piece in pieces for part in piece.table_parts]
    barred = [part.shape for part in parts if part.ground is Ground.IMPASSABLE]
    ways = [part.shape for part in parts if is_way(part)]
    return shapely.union_all(barred).difference(shapely.union_all(ways)) if barred else NOTHING


def is_way(part: Part) -> bool:
    return part.kind in _WAYS and part.ground is not Ground.IMPASSABLE


def walls(layout: Layout) -> tuple[Part, ...]:
    """The solid parts that are too high to step over."""
    least = game_of(layout).steps_over + HAIR
    return tuple(
        part
        for piece in layout.terrain
        for part in piece.table_parts
        if part.sight is Sight.SOLID and part.height > least
        if part.attached or part.path or part.kind not in _CLIMBED
    )


def obstacles(pieces: tuple[Piece, ...], parts: tuple[Part, ...]) -> Shape:
    """Of `barriers` and `walls`."""
    ground = impassable(pieces)
    return shapely.union_all([ground, *(part.shape for part in parts)]) if parts else ground


def walking_from_zone(
    layout: Layout, player: Player, points: Array, round_walls: bool = False
) -> Array:
    """The distance to each point; infinite where there is no way."""
    ground = _ground(layout.table, barriers(layout), walls(layout) if round_walls else ())
    return _walker(ground, layout.zone_of(player)).to(points)


class FreeGround:
    """Where a point may go, and the graph of the corners that its ways bend round."""

    def __init__(self, free: Shape) -> None:
        self.free = free
        self.roomy = self.free.buffer(1e-5, join_style="mitre")
        shapely.prepare(self.roomy)

    def is_clear(self, starts: Array, ends: Array) -> np.ndarray[tuple[int], np.dtype[np.bool]]:
        lines = shapely.linestrings(np.stack([starts, ends + 1e-9], axis=1))
        # Unlike `covers`, this is quick on a prepared shape. `roomy` has the slack that it needs.
        return np.asarray(shapely.contains_properly(self.roomy, lines))

    @cached_property
    def corners(self) -> Array:
        """Each corner that a way can bend round, with its two neighbours."""
        return corners_of(self.free, is_outer=False)

    @cached_property
    def steps(self) -> list[list[Step]]:
        """Returns, for each corner, the clear straight lines to other corners that graze both."""
        at = self.corners[:, 0]
        grazes = grazing(at, self.corners)
        firsts, seconds = np.nonzero(np.triu(grazes & grazes.T, 1))
        is_clear = self.is_clear(at[firsts], at[seconds])
        firsts, seconds = firsts[is_clear], seconds[is_clear]
        lengths = np.hypot(*(at[firsts] - at[seconds]).T).tolist()
        steps: list[list[Step]] = [[] for _ in at]
        for first, second, length in zip(firsts.tolist(), seconds.tolist(), lengths, strict=True):
            steps[first].append((second, length))
            steps[second].append((first, length))
        return steps

    def route(self, start: Point, end: Point) -> Array | None:
        """Returns the points of the shortest path from `start` to `end`, or `None` if there is none."""
        ends = np.array([start, end], float)
        if self.is_clear(ends[:1], ends[1:])[0]:
            return ends
        from_start, to_end = (self._straight_to_corners(point).tolist() for point in ends)
        end_node = len(self.corners)  # It is numbered after the corners.
        path = find_shortest_paths(
            end_node + 1,
            lambda corner: [*self.steps[corner], (end_node, to_end[corner])],
            starts=dict(enumerate(from_start)),
            goals={end_node},
        ).path_to_goal
        return np.vstack([ends[0], self.corners[path[:-1], 0], ends[1]]) if path else None

    def _straight_to_corners(self, point: Array) -> Array:
        at, [is_way] = self.corners[:, 0], grazing(point[None], self.corners)
        is_way[is_way] = self.is_clear(np.broadcast_to(point, at[is_way].shape), at[is_way])
        return np.where(is_way, distances(point[None], at)[0], np.inf)


class _Walker:
    def __init__(self, ground: FreeGround, zone: Shape) -> None:
        self._ground = ground
        self._start = shapely.MultiPolygon(polygons_in(zone.intersection(ground.free)))
        self._edges = edges_of(self._start)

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
            via_corners[~grazing(rest, self._ground.corners)] = np.inf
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
        straight = dict(enumerate(self._best_clear(at, *self._feet(at)).tolist()))
        paths = find_shortest_paths(len(at), lambda corner: self._ground.steps[corner], straight)
        return np.array(paths.costs)


@lru_cache(maxsize=4)
def _ground(table: Table, pieces: tuple[Piece, ...], parts: tuple[Part, ...]) -> FreeGround:
    sealed = obstacles(pieces, parts).buffer(_SEAM, join_style="mitre", mitre_limit=2)
    return FreeGround(table.shape.difference(sealed.simplify(_SMOOTHING)))


_walker = lru_cache(maxsize=8)(_Walker)
