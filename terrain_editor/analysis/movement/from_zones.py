"""The move that it takes to get from a deployment zone to each spot, at the game's full speed."""

from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.movement.cheapest import Walks, starts_round
from terrain_editor.analysis.movement.cost_map import CostMap, make_cost_map
from terrain_editor.analysis.movement.costs import Way, fast_pace, list_ways
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Player, Table
from terrain_editor.model.base.geometry import NOTHING, TOLERANCE, Array, Shape, nearest_on

_RIM_STEP = 0.75
_ANY_LENGTH = 1e4


def moves_from_zone(layout: Layout, player: Player, points: Array, passes_walls: bool) -> Array:
    """Returns the inches of one move from the player's zone to each point, or infinity if none gets there.

    A loss is added to a walk that touches its terrain, and a cap or a ban sends the walk round.
    """
    pace, zone = fast_pace(game_of(layout).movement), layout.zone_of(player)
    least = np.full(len(points), np.inf)
    for way in list_ways(layout, pace, passes_walls):
        ground, start, walks = _set_out(layout.table, way, zone)
        if (
            start
        ):  # The walks start from points round the zone, so each spot's nearest is tried too.
            straight = ground.price_lines(nearest_on(start, points), np.arange(len(points)), points)
            costs = np.minimum(walks.costs_at(points), straight)
            is_allowed = costs <= (way.penalty.cap or _ANY_LENGTH)
            least = np.minimum(least, np.where(is_allowed, costs + way.penalty.loss, np.inf))
    is_in_zone = shapely.intersects_xy(zone, *points.T)
    return np.where(is_in_zone, 0, least)


@lru_cache(maxsize=8)
def _set_out(table: Table, way: Way, zone: Shape) -> tuple[CostMap, Shape, Walks]:
    """Returns the ground for one way, the part of a zone that it can start from, and its walks."""
    ground = make_cost_map(table, way, None, NOTHING)
    raised = shapely.union_all([shape for shape, _ in way.climbs]).buffer(2 * TOLERANCE)
    start = zone.difference(raised | ground.barriers.buffer(TOLERANCE / 4, join_style="mitre"))
    return (
        ground,
        start,
        Walks(ground, starts_round(start, _RIM_STEP), way.penalty.cap or _ANY_LENGTH),
    )
