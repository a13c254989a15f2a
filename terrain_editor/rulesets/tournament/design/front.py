"""Where the battle lies: the way to the enemy, and how far any point is from each zone."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.model import Layout, Points, Table, Zone
from terrain_editor.model.base.geometry import Array, Shape, bearing, edges_of, rotation_matrix
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.placement.orientation import find_advance_direction
from terrain_editor.placement.space.clearance import Cells, ClearanceMap

_DIAGONAL = 20  # Degrees from square.


class Front(NamedTuple):
    """The battle as player 1 sees it."""

    heading: float
    """The bearing toward the enemy, square to the line between the territories."""
    is_wide: bool
    """Whether the armies line the table's long edges."""
    has_slanted_edge: bool
    """Whether the longest side of the zone that is not on the table's edge is a diagonal."""
    is_stepped: bool
    """Whether the zone is deeper on one flank than on the other, and is no corner of the table."""
    own: ClearanceMap
    enemy: ClearanceMap
    """These two give how far a point is in front of each zone. Inside it, that is negative."""

    @property
    def way(self) -> Array:
        """Gives the heading as a unit vector."""
        return np.asarray(rotation_matrix(self.heading)[0])

    @property
    def depth(self) -> float:
        """Gives how far it is from the front of the zone to the very back."""
        return -float(self.own.values.min())

    @property
    def is_diagonal(self) -> bool:
        return measure_slant(self.heading) > _DIAGONAL


def measure_slant(angle: float) -> float:
    """Returns how far an angle is from square to the table, from 0 to 45 degrees."""
    return abs((angle + 45) % 90 - 45)


def front_of(layout: Layout) -> Front:
    """Returns the front of a board that has both zones."""
    return _survey_front(layout.table, layout.zones, layout.divider)


@lru_cache(maxsize=8)
def _survey_front(table: Table, zones: tuple[Zone, ...], divider: Points) -> Front:
    """Works out the front. With no divider, the heading is from one zone's centre to the other's."""
    layout = Layout(table=table, zones=zones)
    way = find_advance_direction(layout)
    heading = bearing((0, 0), tuple(way))
    if divider:
        heading = bearing(divider[0], divider[-1]) + 90
        heading += 180 * (rotation_matrix(heading)[0] @ way < 0)
    across, down = np.abs(rotation_matrix(heading)[0])
    is_wide = measure_slant(heading) <= _DIAGONAL and (down > across) == (table.width > table.depth)
    own, enemy = (_map_advance(table, layout.zone_of(player)) for player in PLAYERS)
    zone = layout.zone_of(1)
    is_stepped = measure_slant(heading) <= _DIAGONAL and zone.area < 0.95 * zone.envelope.area
    return Front(heading, bool(is_wide), _has_slanted_edge(table, zone), is_stepped, own, enemy)


def _has_slanted_edge(table: Table, zone: Shape) -> bool:
    """Tells whether the longest of the zone's sides in the open is a diagonal."""
    sides = edges_of(zone).reshape(-1, 2, 2)
    is_open = shapely.distance(shapely.points(sides.mean(axis=1)), table.shape.exterior) > 0.1
    start, end = sides[(np.hypot(*(sides[:, 1] - sides[:, 0]).T) * is_open).argmax()]
    return measure_slant(bearing(tuple(start), tuple(end))) > _DIAGONAL


def _map_advance(table: Table, zone: Shape) -> ClearanceMap:
    """Returns a map of the distance to the zone, and within it, less than 0, to the open table."""
    cells = Cells.around(table.shape.bounds, 0)
    y, x = np.mgrid[cells.top : cells.bottom, cells.left : cells.right]
    points, outside = shapely.points(x, y), table.shape - zone.buffer(0.001, join_style="mitre")
    depth = np.nan_to_num(shapely.distance(points, outside))
    return ClearanceMap(cells, (shapely.distance(points, zone) - depth).astype(np.float32))
