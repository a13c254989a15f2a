"""Walking distance around impassable ground and over crossings.

Shortest ways bend only at the outer corners of what they go round, so the distances are exact:
they come from a graph of those corners, not from a grid. `cheapest.py` can also price terrain,
but it sets out from points round a zone, which is too slow and too rough for the measures.
"""

from functools import cached_property, lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.movement.shortest_paths import Step, find_shortest_paths
from terrain_editor.analysis.sight.blocking import EPSILON
from terrain_editor.library.games import game_of
from terrain_editor.model import Ground, Kind, Layout, Part, Piece, Player, Sight, Table
from terrain_editor.model.base.geometry import (
    NOTHING,
    Array,
    Shape,
    corners_of,
    distances,
    edges_of,
    grazes_corners,
    polygons_in,
)

_SEAM = 0.006  # Pieces that touch, within the tolerance, leave no way between them.
_SMOOTHING = 0.004
_ROADS_AND_CROSSINGS = (Kind.CROSSING, Kind.ROAD)
_CLIMBABLE = (Kind.HILL, Kind.BUILDING, Kind.BUNKER)  # These are no walls, however high.
_MOST_ARRAY_CELLS = 2_000_000


def barrier_pieces(layout: Layout) -> tuple[Piece, ...]:
    """Returns the pieces that decide where models can walk: impassable ones, and ways over them."""
    roads_cross = game_of(layout).roads_cross
    return tuple(
        piece
        for piece in layout.terrain
        if roads_cross or piece.kind is not Kind.ROAD
        if any(
            part.ground is Ground.IMPASSABLE or part.kind in _ROADS_AND_CROSSINGS
            for part in piece.parts
        )
    )


@lru_cache(maxsize=8)
def impassable_ground(pieces: tuple[Piece, ...]) -> Shape:
    """Returns the ground that these pieces make impassable, less their roads and crossings."""
    parts = [part for piece in pieces for part in piece.table_parts]
    barred = [part.shape for part in parts if part.ground is Ground.IMPASSABLE]
    ways = [part.shape for part in parts if is_road_or_crossing(part)]
    return shapely.union_all(barred).difference(shapely.union_all(ways)) if barred else NOTHING


def is_road_or_crossing(part: Part) -> bool:
    """Returns whether the part is a road or a crossing that can be walked on."""
    return part.kind in _ROADS_AND_CROSSINGS and part.ground is not Ground.IMPASSABLE


def high_walls(layout: Layout) -> tuple[Part, ...]:
    """Returns the solid parts that are too high to step over, in the table's coordinates."""
    highest_step = game_of(layout).steps_over + EPSILON
    return tuple(
        part
        for piece in layout.terrain
        for part in piece.table_parts
        if part.sight is Sight.SOLID and part.height > highest_step and is_wall(part)
    )


def is_wall(part: Part) -> bool:
    """Returns whether a solid part is a wall or the like, and not something to stand on."""
    return bool(part.attached or part.path or part.kind not in _CLIMBABLE)


def obstacle_shape(pieces: tuple[Piece, ...], wall_parts: tuple[Part, ...]) -> Shape:
    """Returns all that stops a model: the impassable ground of `pieces`, and the `wall_parts`."""
    ground = impassable_ground(pieces)
    wall_shapes = [part.shape for part in wall_parts]
    return shapely.union_all([ground, *wall_shapes]) if wall_shapes else ground


def walk_distances_from_zone(layout: Layout, player: Player, points: Array) -> Array:
    """Returns the walk from the player's zone to each point, which is infinite if there is no way.

    It is a plain distance, which goes round impassable ground and pays for nothing else.
    """
    ground = _free_ground(layout.table, barrier_pieces(layout))
    return _zone_distances(ground, layout.zone_of(player)).distances_to(points)


class FreeGround:
    """The ground on which a point may move, and the graph of the corners that its paths bend round."""

    def __init__(self, free: Shape) -> None:
        self.free = free
        self.with_slack = self.free.buffer(1e-5, join_style="mitre")
        shapely.prepare(self.with_slack)

    def is_clear(self, starts: Array, ends: Array) -> np.ndarray[tuple[int], np.dtype[np.bool]]:
        """Returns whether the straight line from each start to its end stays on the free ground."""
        lines = shapely.linestrings(np.stack([starts, ends + 1e-9], axis=1))
        # Unlike `covers`, this is quick on a prepared shape. The slack lets a line touch a border.
        return np.asarray(shapely.contains_properly(self.with_slack, lines))

    @cached_property
    def corners(self) -> Array:
        """Returns each corner that a path can bend round, with its two neighbours on the outline."""
        return corners_of(self.free, is_outer=False)

    @cached_property
    def steps(self) -> list[list[Step]]:
        """Returns, for each corner, the clear straight lines to other corners that graze both."""
        at = self.corners[:, 0]
        grazes = grazes_corners(at, self.corners)
        firsts, seconds = np.nonzero(np.triu(grazes & grazes.T, 1))
        is_clear = self.is_clear(at[firsts], at[seconds])
        firsts, seconds = firsts[is_clear], seconds[is_clear]
        lengths = np.hypot(*(at[firsts] - at[seconds]).T).tolist()
        steps: list[list[Step]] = [[] for _ in at]
        for first, second, length in zip(firsts.tolist(), seconds.tolist(), lengths, strict=True):
            steps[first].append((second, length))
            steps[second].append((first, length))
        return steps


class _ZoneDistances:
    """Measures the shortest walks from one zone, over free ground."""

    def __init__(self, ground: FreeGround, zone: Shape) -> None:
        self._walkable = ground
        self._start = shapely.MultiPolygon(polygons_in(zone.intersection(ground.free)))
        self._edges = edges_of(self._start)

    def distances_to(self, points: Array) -> Array:
        """Returns the walk to each point: 0 within the zone, and infinite where there is no way."""
        found = np.full(len(points), np.inf)
        reachable = shapely.intersects_xy(self._walkable.with_slack, *points.T)
        inside = shapely.intersects_xy(self._start, *points.T)
        found[inside] = 0
        wanted = np.flatnonzero(reachable & ~inside) if len(self._edges) else np.empty(0, int)
        batch = max(1, _MOST_ARRAY_CELLS // (len(self._edges) + len(self._walkable.corners) + 1))
        for start in range(0, len(wanted), batch):
            indices = wanted[start : start + batch]
            found[indices] = self._distances_outside(points[indices])
        return found

    def _distances_outside(self, points: Array) -> Array:
        """Returns the walk to each of these points, which are on free ground outside the zone."""
        edge_points, lengths = self._nearest_on_edges(points)
        rows, nearest = np.arange(len(points)), lengths.argmin(axis=1)
        found: Array = lengths[rows, nearest]
        barred = ~self._walkable.is_clear(points, edge_points[rows, nearest])
        if barred.any():  # Most ways are straight, and need no graph.
            rest, at = points[barred], self._walkable.corners[:, 0]
            via_corners = distances(rest, at) + self._corner_distances
            via_corners[~grazes_corners(rest, self._walkable.corners)] = np.inf
            corners = np.broadcast_to(at, (len(rest), *at.shape))
            origins = np.concatenate([edge_points[barred], corners], axis=1)
            costs = np.hstack([lengths[barred], via_corners])
            found[barred] = self._least_clear_cost(rest, origins, costs)
        return found

    def _nearest_on_edges(self, points: Array) -> tuple[Array, Array]:
        """Returns each zone edge's (columns) nearest point to each point (rows), and its distance."""
        start, step = self._edges[:, 0], self._edges[:, 1] - self._edges[:, 0]
        squared_lengths = np.maximum((step * step).sum(axis=1), 1e-18)
        share = ((points[:, None] - start) * step).sum(axis=2) / squared_lengths
        nearest = start + np.clip(share, 0, 1)[..., None] * step
        return nearest, np.linalg.norm(nearest - points[:, None], axis=2)

    def _least_clear_cost(self, points: Array, origins: Array, costs: Array) -> Array:
        """Returns, for each point, the least of its `costs` whose origin is in a clear line with it.

        Row i of `origins` and of `costs` belongs to point i.
        """
        found = np.full(len(points), np.inf)
        waiting, order = np.arange(len(points)), costs.argsort(axis=1)
        for rank in range(costs.shape[1]):
            waiting = waiting[np.isfinite(costs[waiting, order[waiting, rank]])]
            if not len(waiting):
                break
            tried = order[waiting, rank]
            clear = self._walkable.is_clear(points[waiting], origins[waiting, tried])
            found[waiting[clear]] = costs[waiting[clear], tried[clear]]
            waiting = waiting[~clear]
        return found

    @cached_property
    def _corner_distances(self) -> Array:
        """Returns the shortest walk from the zone to each corner of the free ground."""
        at = self._walkable.corners[:, 0]
        straight = dict(enumerate(self._least_clear_cost(at, *self._nearest_on_edges(at)).tolist()))
        paths = find_shortest_paths(len(at), lambda corner: self._walkable.steps[corner], straight)
        return np.array(paths.costs)


@lru_cache(maxsize=4)
def _free_ground(table: Table, pieces: tuple[Piece, ...]) -> FreeGround:
    """Returns the table less its obstacles, with the seams between touching ones closed."""
    sealed = impassable_ground(pieces).buffer(_SEAM, join_style="mitre", mitre_limit=2)
    return FreeGround(table.shape.difference(sealed.simplify(_SMOOTHING)))


_zone_distances = lru_cache(maxsize=8)(_ZoneDistances)
