"""Scorers for objective markers."""

import numpy as np
import shapely

from terrain_editor.model import Ground, Kind, Layout, Sight
from terrain_editor.model.base.geometry import Array
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.placement.placer import Candidates
from terrain_editor.placement.scorers.spread import measure_to_nearest


def measure_leads(layout: Layout, points: Array) -> Array:
    """Returns how much nearer each point is to player 1's zone than to player 2's."""
    first, second = _measure_to_zones(layout, points)
    return np.asarray(np.nan_to_num(second - first))


def apart_from_markers(candidates: Candidates) -> Array:
    """Prefers distance from the nearest objective marker, up to 18 in."""
    return measure_to_nearest(candidates, candidates.layout.of_kind(Kind.OBJECTIVE), 18) / 2


def clear_of_walls(candidates: Candidates) -> Array:
    """Strongly prefers a marker to lie flat, with room for bases round it."""
    solid = [
        part.shape
        for piece in candidates.layout.terrain
        for part in piece.table_parts
        if part.sight is Sight.SOLID or part.ground is Ground.IMPASSABLE
    ]
    points = shapely.points(candidates.centres)
    return np.asarray(-30.0 * shapely.dwithin(shapely.GeometryCollection(solid), points, 2.25))


def _measure_to_zones(layout: Layout, points: Array) -> Array:
    """Returns the distance from each point (columns) to each player's zone (rows)."""
    spots = shapely.points(points)
    return np.array([shapely.distance(spots, layout.zone_of(player)) for player in PLAYERS])
