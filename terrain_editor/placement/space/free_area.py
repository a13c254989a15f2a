"""The exact area in which a piece's centre can lie, for lighting it up and for tight fits."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely import Polygon

from terrain_editor.model import Piece, Table
from terrain_editor.model.base.geometry import NOTHING, Array, Shape, polygons_in, rotation_matrix
from terrain_editor.placement.space.clearance import Obstacle

_SLACK = 0.06  # Covers what simplifying an outline can cut off it.


def find_free_area(
    piece: Piece, table: Table, within: Shape, obstacles: Iterable[Obstacle]
) -> Shape:
    """Returns the part of `within` where the centre of `piece`, turned as it is, can go.

    There the piece lies on the table and clear of each obstacle. The area errs on the safe side.
    """
    left, top, right, bottom = piece.at((0, 0)).bounds
    if right - left > table.width or bottom - top > table.depth:
        return NOTHING
    on_table = shapely.box(-left, -top, table.width - right, table.depth - bottom)
    allowed = on_table.intersection(within.buffer(-1e-3))
    if allowed.is_empty:
        return NOTHING
    near = (
        obstacle
        for obstacle in obstacles
        if obstacle.shape.dwithin(allowed, piece.size + obstacle.margin)
    )
    return allowed.difference(find_blocked_area(piece, near))


def find_blocked_area(piece: Piece, obstacles: Iterable[Obstacle]) -> Shape:
    """Returns where the centre of `piece`, turned as it is, would bring it too near an obstacle."""
    hulls = [
        -shapely.get_coordinates(area.convex_hull.simplify(_SLACK / 2))
        @ rotation_matrix(piece.angle)
        for area in polygons_in(piece.own_footprint)
    ]
    grown = [area for obstacle in obstacles for area in _grow_by_margin(obstacle)]
    blocked = [swept for area in grown for hull in hulls for swept in _sweep_area(area, hull)]
    return shapely.union_all(blocked)


@lru_cache(maxsize=1024)
def _grow_by_margin(obstacle: Obstacle) -> Sequence[Polygon]:
    """Returns polygons with few corners that cover the obstacle and its margin."""
    # Few segments cut a rounded corner short by up to 2% of its radius.
    grown = obstacle.shape.buffer(obstacle.margin * 1.02 + _SLACK, quad_segs=4)
    return polygons_in(grown.simplify(_SLACK / 2))


def _sweep_area(area: Polygon, hull: Array) -> list[Shape]:
    """Returns shapes whose union is the Minkowski sum of `area` and a convex `hull`."""
    if area.interiors:  # Such as the rim of the table: its hole is where a piece can go.
        rings = map(shapely.get_coordinates, (area.exterior, *area.interiors))
        return [
            shapely.transform(area, lambda points: points + hull[0]),
            *(stroke for ring in rings for stroke in _sweep_edges(ring, hull)),
        ]
    ring = shapely.get_coordinates(area.exterior)
    if area.area > 0.95 * area.convex_hull.area:
        return [shapely.LineString((ring[:, None] + hull).reshape(-1, 2)).convex_hull]
    return [Polygon(ring + hull[0]), *_sweep_edges(ring, hull)]


def _sweep_edges(ring: Array, hull: Array) -> list[Shape]:
    """Returns, for each edge of a ring, the area that a convex `hull` covers as it slides along."""
    ends = np.concatenate([ring[:-1, None] + hull, ring[1:, None] + hull], axis=1)
    return list(shapely.convex_hull(np.asarray(shapely.linestrings(ends))))
