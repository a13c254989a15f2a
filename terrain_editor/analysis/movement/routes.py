"""The cheapest walk between two points, which a drag asks for again and again from one start."""

import math
from functools import lru_cache
from operator import itemgetter

import numpy as np

from terrain_editor.analysis.movement.cheapest import Walks, starts_at
from terrain_editor.analysis.movement.cost_map import CostMap
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import Array

_FIRST_LIMIT, _WIDENING = 7.5, 1.4


def find_route(ground: CostMap, start: Point, end: Point, most: float) -> tuple[float, Array]:
    """Returns the cost and the points of the cheapest walk. If it costs over `most`, it may not be found."""
    exact = np.array([end])
    goals = np.unique(np.vstack([exact, ground.step_clear(exact, from_any_depth=False)]), axis=0)
    goals = goals[~ground.is_barred(goals)]
    limit = _FIRST_LIMIT / _WIDENING
    while len(goals) and limit < most:  # A short search is much quicker than a long one.
        limit *= _WIDENING
        if limit > math.dist(start, end):
            cost, route = min(
                map(_walks_from(ground, start, limit).route_to, goals), key=itemgetter(0)
            )
            if math.isfinite(cost):
                return cost, route
    return math.inf, np.array([start, end])


@lru_cache(maxsize=256)
def _walks_from(ground: CostMap, start: Point, limit: float) -> Walks:
    """Returns the walks from one point, as far as a limit."""
    return Walks(
        ground, starts_at(ground.step_clear(np.array([start]), from_any_depth=True)), limit
    )
