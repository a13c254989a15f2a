"""Scorers for objectives, and for the terrain that is laid out round them.

Those that speak of a side's own zone judge for player 1, whose twin pieces serve player 2.
"""

from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.model import Ground, Kind, Layout, Sight, Table
from terrain_editor.model.base.geometry import Array, Shape, centre_of
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.placement.placer import Candidates, Scorer, forbid
from terrain_editor.placement.scorers.spread import measure_to_nearest, measure_to_point


def as_a_home_objective(candidates: Candidates) -> Array:
    """Prefers about 8 in behind the front of the zone, and well away from other objectives."""
    behind, apart = _measure_behind_front(candidates), _measure_to_objectives(candidates, 22)
    return np.asarray(apart / 5 - np.abs(behind - 8) / 5 + forbid(behind < 3))


def as_an_expansion_objective(candidates: Candidates) -> Array:
    """Prefers about 6 in outside the zone, nearer to it than to the enemy's, and well apart."""
    own, enemy = _measure_to_zones(candidates.layout, candidates.centres)
    apart = _measure_to_objectives(candidates, 21)
    is_wrong = (own < 3) | (enemy < own + 2) | (apart < 14)
    return np.asarray((apart - np.abs(own - 6)) / 3 + forbid(is_wrong))


def as_a_screen(candidates: Candidates) -> Array:
    """Prefers somewhere to stage behind on the way out of the zone, in the side's own half."""
    own, enemy = _measure_to_zones(candidates.layout, candidates.centres)
    behind = _measure_behind_front(candidates)
    return np.asarray(-np.maximum(behind - 2, 0) / 3 + forbid((own > enemy) | (behind > 9)))


def across_the_enemy_view(weight: float) -> Scorer:
    """Returns a scorer that gives `weight` to a piece whose own x axis lies across the enemy's view."""

    def score(candidates: Candidates) -> Array:
        heading = np.radians(candidates.poses.angles)
        across, down = find_ways_to_enemy(candidates.layout, candidates.centres).T
        return np.asarray(weight * np.abs(np.cos(heading) * down - np.sin(heading) * across))

    return score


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


def find_ways_to_enemy(layout: Layout, points: Array) -> Array:
    """Returns a unit vector from each point toward player 2's zone, between its front and its middle."""
    zone = layout.zone_of(2)
    nearest = shapely.get_coordinates(shapely.shortest_line(shapely.points(points), zone))[1::2]
    ways = (2 * nearest + centre_of(zone)) / 3 - points
    return np.asarray(ways / np.maximum(np.hypot(*ways.T), 1e-6)[:, None])


def _measure_to_zones(layout: Layout, points: Array) -> Array:
    """Returns the distance from each point (columns) to each player's zone (rows)."""
    spots = shapely.points(points)
    return np.array([shapely.distance(spots, layout.zone_of(player)) for player in PLAYERS])


def _measure_to_objectives(candidates: Candidates, most: float) -> Array:
    """Returns the distance to the table's centre or to an area that is an objective, up to `most`."""
    held = (piece for piece in candidates.layout.terrain if piece.parts[0].objective)
    to_centre = measure_to_point(candidates, candidates.layout.table.centre)
    return np.minimum(to_centre, measure_to_nearest(candidates, held, most))


def _measure_behind_front(candidates: Candidates) -> Array:
    """Returns how deep each pose is in player 1's zone; 0 outside it."""
    outside = _find_outside(candidates.layout.table, candidates.layout.zone_of(1))
    return np.asarray(shapely.distance(shapely.points(candidates.centres), outside))


@lru_cache(maxsize=8)
def _find_outside(table: Table, zone: Shape) -> Shape:
    """Returns the part of the table that is not in the zone."""
    return table.shape.difference(zone.buffer(0.01, join_style="mitre"))
