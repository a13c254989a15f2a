"""Leads a road of its own to a bridge that the board's roads have missed."""

import math
from collections.abc import Sequence

import numpy as np
import shapely

from terrain_editor.model import Part
from terrain_editor.model.base.geometry import Array, Shape, distances
from terrain_editor.placement.scenery.plan import list_points_along
from terrain_editor.placement.scenery.routing import Router, trace_crossing

_RAMP = 2.5  # How far a road runs straight on from each end of a bridge.
_LONGEST = 90
_LONGEST_STRAIGHT = 16
_AHEAD = (0.75, 0.3)  # Cosines of the widest angle at which a road looks for an end, in turn.


def lead_over_bridge(router: Router, deck: Part, roads: Sequence[Shape], is_town: bool) -> Array:
    """Returns a way over the bridge that reaches a road or an edge at both ends; empty if none does."""
    over, network = trace_crossing(deck, _RAMP), list_points_along(roads)
    back, on = (_lead_away(router, way, network, is_town) for way in (over[::-1], over))
    if not (len(back) and len(on)):
        return over[:0]
    return router.smooth(np.vstack([back[::-1], over[1:-1], on]))


def _lead_away(router: Router, over: Array, network: Array, is_town: bool) -> Array:
    """Returns a way from the last point `over` a bridge: straight on if that is clear, else round.

    In the country it would rather turn toward a road than run straight for long.
    """
    start, table = over[-1], router.table
    ahead = (start - over[0]) / math.dist(start, over[0])
    ray = shapely.LineString([over[len(over) // 2], start + 2 * table.length * ahead])
    edge = shapely.get_coordinates(ray.intersection(table.shape))[-1]
    reach = float((edge - start) @ ahead)
    if reach < 1:
        return np.array([edge])
    straight = np.linspace(start, edge, math.ceil(reach) + 1)
    gaps = distances(network, straight).min(axis=0, initial=np.inf)
    straight = straight[: next(iter(np.flatnonzero(gaps < 0.95)), len(straight)) + 1]
    is_clear = router.is_free(straight).all()
    if is_clear and (is_town or len(straight) <= _LONGEST_STRAIGHT):
        return straight
    ends = network if is_clear else np.vstack([network, list_points_along([table.shape])])
    offsets, most = ends - start, len(straight) * 1.3 if is_clear else _LONGEST
    for least in _AHEAD:
        is_ahead = offsets @ ahead > least * np.hypot(*offsets.T)
        if len(way := router.find_way(start[None], ends[is_ahead], most, by_land=True)):
            return way
    return straight if is_clear else straight[:0]
