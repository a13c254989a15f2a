"""The places at which a road may end, from where it ends now to anywhere that would serve."""

import math
from enum import Enum, auto

import numpy as np
import shapely

from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import Array, distances
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.scenery.plan import list_points_along
from terrain_editor.placement.scenery.routing import Router
from terrain_editor.placement.space.room import Mask
from terrain_editor.placement.upkeep.roads.joins import (
    Join,
    find_centre_line,
    find_joins,
    mark_points_near,
)

_CLOSE = 4
_NEAR, _FAR = 8, 18  # From its old line, to where a road meets its edge.
_DOORSTEP = 0.5  # Between a house and the end of its lane, beyond half the lane's width.


class Freedom(Enum):
    """How far the end of a road may move."""

    KEPT = auto()
    CLOSE = auto()
    """Hardly further than it has to."""
    NEAR = auto()
    """Some way along its edge, or anywhere on its road or round its house."""
    FAR = auto()
    """A long way along its edge, or to any other road."""


def list_goals(
    layout: Layout, road: Piece, way: Array, is_broken: Mask, join: Join, router: Router
) -> dict[Freedom, Array]:
    """Returns, for each freedom, the points at which the way could begin and lead to what it should."""
    near, far = (_list_places(layout, road, way, join, is_far) for is_far in (False, True))
    free, marks = near[router.is_free(near)], way[:1]
    if join.sort == "edge" and is_broken[0]:  # It may come out on either side of what lies on it.
        marks = way[[0, int(is_broken.argmin())]]
    gaps = distances(marks, free)
    is_close = (gaps <= gaps.min(axis=1, initial=math.inf, keepdims=True) + _CLOSE).any(axis=0)
    return {
        Freedom.KEPT: way[:1],
        Freedom.CLOSE: free[is_close],
        Freedom.NEAR: near,
        Freedom.FAR: far,
    }


def _list_places(layout: Layout, road: Piece, way: Array, join: Join, is_far: bool) -> Array:
    """Returns points along the edge or the road, or round the house, that the way begins at."""
    table, width, goal = layout.table, road.parts[0].width, layout.piece(join.piece)
    if join.sort == "edge":
        edge = table.nearest_edge(table.clamp((float(way[0, 0]), float(way[0, 1]))))
        points = list_edge_points(layout, 1.5 * width)
        points = points[points[:, edge.axis] == table.coordinate(edge, 0)]
        others = [other.footprint for other in roads_on(layout) if other.id != road.id]
        points = points[~mark_points_near(points, others, 1.5 * width)]
        slides = distances(way[: len(way) // 2 + 1], points).min(axis=0)
        return np.asarray(points[slides < (_FAR if is_far else _NEAR)])
    if join.sort == "road" and (goal in roads_on(layout)):
        is_branch = is_far and not _links_two_roads(layout, road)
        trunks = list_trunks(layout, road) if is_branch else []
        return list_points_along([find_centre_line(trunk) for trunk in trunks or [goal]])
    if join.sort == "house" and goal and goal.kind in BUILT:
        points = list_points_along([goal.footprint.buffer(width / 2 + _DOORSTEP, quad_segs=1)])
        return points[shapely.contains_xy(table.shape.buffer(-width), *points.T)]
    return way[:1] if join.sort == "nothing" else way[:0]


def _links_two_roads(layout: Layout, road: Piece) -> bool:
    """Tells whether the road is there only to join two others, so that no third would do."""
    return all(join.sort == "road" for join in find_joins(layout, road))


def list_edge_points(layout: Layout, margin: float) -> Array:
    """Returns points along the table's edges, but not within `margin` of a corner."""
    points = list_points_along([layout.table.shape])
    corners = shapely.get_coordinates(layout.table.shape)
    return np.asarray(points[distances(corners, points).min(axis=0) > margin])


def list_trunks(layout: Layout, road: Piece) -> list[Piece]:
    """Returns the roads that this one could branch from, which its own branches are not."""
    here = Join("road", road.id)
    others = (other for other in roads_on(layout) if other.id != road.id)
    return [other for other in others if here not in find_joins(layout, other)]
