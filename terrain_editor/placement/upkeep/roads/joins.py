"""What a road is tied to: an edge, a road or a house at each end, and crossings on the way."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
import shapely

from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Layout, Part, Piece
from terrain_editor.model.base.geometry import Array, Shape
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.scenery.routing import space_evenly
from terrain_editor.placement.space.room import Mask
from terrain_editor.placement.upkeep.outlines import find_outline

_AT_THE_EDGE = 0.05
_AT_A_JUNCTION = 1.0  # From the other road's centre line.
_AT_THE_DOOR = 3.5


class Join(NamedTuple):
    """What one end of a road leads to."""

    sort: Literal["edge", "road", "house", "nothing"]
    piece: str = ""
    """The id of the road or the house."""


@lru_cache(maxsize=256)
def find_centre_line(road: Piece) -> shapely.LineString:
    """Returns the line along the middle of a road, on the table."""
    return shapely.LineString(road.to_table(road.parts[0].path))


def trace_road(road: Piece) -> Array:
    """Returns points about an inch apart along the middle of a road, from end to end."""
    return space_evenly(road.to_table(road.parts[0].path))


def find_join(layout: Layout, road: Piece, end: Array) -> Join:
    """Returns what the road leads to, if it ends at this point."""
    (x, y), table, spot = end.tolist(), layout.table, shapely.Point(end)
    if abs(min(x, y, table.width - x, table.depth - y)) <= _AT_THE_EDGE:
        return Join("edge")
    lines = {
        other.id: line
        for other in roads_on(layout)
        if other.id != road.id
        and (line := find_centre_line(other)).dwithin(
            spot, max(_AT_A_JUNCTION, other.parts[0].width / 2)
        )
    }
    if lines:  # At a crossroads, the road that runs through is the one that is joined.
        return Join("road", max(lines, key=lambda key: lines[key].boundary.distance(spot)))
    houses = [
        house for house in layout.of_kind(*BUILT) if find_outline(house).dwithin(spot, _AT_THE_DOOR)
    ]
    if houses:
        return Join("house", min(houses, key=lambda house: house.footprint.distance(spot)).id)
    return Join("nothing")


def find_joins(layout: Layout, road: Piece) -> tuple[Join, Join]:
    """Returns what the road's first point leads to, and what its last does."""
    first, last = road.to_table(np.take(road.parts[0].path, (0, -1), axis=0))
    return find_join(layout, road, first), find_join(layout, road, last)


def runs_over(road: Piece, crossing: Part) -> bool:
    """Tells whether the road passes over a crossing, which is given in the table's coordinates."""
    return bool(find_centre_line(road).dwithin(crossing.shape.centroid, crossing.width / 2))


def mark_points_near(way: Array, shapes: Sequence[Shape], reach: float) -> Mask:
    """Tells which points of a way are within `reach` of any of the shapes."""
    column = np.array(shapes, object).reshape(-1, 1)
    return np.asarray(shapely.dwithin(column, shapely.points(way), reach).any(axis=0))
