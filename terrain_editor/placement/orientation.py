"""Works out the direction in which armies advance, and how a piece and its walls face it."""

import math
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Part, Piece, Sight, Zone
from terrain_editor.model.base.geometry import (
    Array,
    Shape,
    as_points,
    bearing,
    centre_of,
    extent,
    rotate_and_move,
)
from terrain_editor.model.base.value import PLAYERS

_MOST_CORNERS = 8  # An outline with more is rounded, and has no angle to speak of.


def is_rounded(piece: Piece) -> bool:
    """Tells whether the piece has a curved outline, with no corners to measure to."""
    return len(piece.parts[0].outline) > _MOST_CORNERS


def find_advance_direction(layout: Layout) -> Array:
    """Returns the way from player 1's zone to player 2's, as a unit vector; north with no zones."""
    if not layout.has_both_zones:
        return np.array([0.0, -1.0])
    return _find_way_between(layout.zones, game_of(layout).armies.ranked)


@lru_cache(maxsize=16)
def _find_way_between(zones: tuple[Zone, ...], is_in_line: bool) -> Array:
    """Returns the unit vector between the zones' centres, or front to front for armies in line."""
    first, second = (Layout(zones=zones).zone_of(player) for player in PLAYERS)
    start, end = centre_of(first), centre_of(second)
    if is_in_line and first.distance(second) > 1:
        start, end = as_points(shapely.get_coordinates(shapely.shortest_line(first, second)))
    turn = math.radians(bearing(start, end))
    return np.array([math.cos(turn), math.sin(turn)])


def find_long_axis(piece: Piece) -> float:
    """Returns the direction of the piece's length in its own frame, in degrees."""
    return _find_direction(piece.own_footprint)


@lru_cache(maxsize=256)
def _find_direction(shape: Shape) -> float:
    """Returns the direction of the longer side of the smallest rectangle round a shape."""
    return extent(shape)[2]


def find_own_wall_offset(piece: Piece) -> Array:
    """Returns the vector from a piece's centre to the bulk of its solid walls, in its own frame."""
    return _find_wall_offset(piece.parts, piece.own_footprint)


@lru_cache(maxsize=256)
def _find_wall_offset(parts: tuple[Part, ...], footprint: Shape) -> Array:
    """Returns the vector from the footprint's centre to that of the solid walls among the parts."""
    walls = [part.shape for part in parts if part.is_feature and part.sight is Sight.SOLID]
    if not walls:
        return np.zeros(2)
    return np.subtract(centre_of(shapely.GeometryCollection(walls)), centre_of(footprint))


def wall_offset_of(piece: Piece) -> Array:
    """Returns the vector on the table from a piece's centre to the bulk of its solid walls."""
    return np.asarray(rotate_and_move(find_own_wall_offset(piece), (0, 0), piece.angle)[0])


def measure_shelter(layout: Layout, piece: Piece) -> float:
    """Returns how far a piece's walls lie toward the enemy of the side whose half it is in."""
    advance = find_advance_direction(layout)
    is_in_first_half = np.subtract(piece.centre, layout.table.centre) @ advance <= 0
    return float(wall_offset_of(piece) @ advance) * (1 if is_in_first_half else -1)
