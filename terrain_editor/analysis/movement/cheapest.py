"""The cheapest walks over a `CostMap`: what they cost, where they go, and all that they reach."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.movement.cost_map import CostMap, Indices, Rays, as_free_bends
from terrain_editor.analysis.movement.shortest_paths import Step, find_shortest_paths
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.model.base.geometry import (
    Array,
    Shape,
    cross,
    distances,
    grazes_corners,
    measure_turns,
    polygons_in,
)

_GAIN = 1e-4  # A path that saves no more than this is not worth pricing.
_MOST_ARRAY_CELLS = 500_000
_FEW_STARTS = 40
_RIM_SAG = 0.05  # A rim may be straightened by this share of the spacing of its starts.
_FAN_MARGIN = math.radians(12)
_SAGS = (0.004, 0.03)  # How far inside a true arc the rim may run, near a start and past a bend.


class Starts(NamedTuple):
    """The points from which walks set out."""

    points: Array
    spent: Array
    """What has already been paid at each."""
    headings: Array
    spreads: Array
    """The bearing on which a walk leaves each, and how far to either side of that, in radians."""

    def keep(self, is_kept: Mask) -> "Starts":
        """Returns only some of the starts."""
        return Starts(*(column[is_kept] for column in self))


def starts_at(points: Array) -> Starts:
    """Returns starts at these points, with nothing spent, from which walks go every way."""
    return Starts(
        points, np.zeros(len(points)), np.zeros(len(points)), np.full(len(points), math.pi)
    )


def starts_round(ground: Shape, spacing: float) -> Starts:
    """Returns starts all round the rim of some ground, which stand for anywhere on it."""
    rim = shapely.orient_polygons(ground.simplify(spacing * _RIM_SAG).segmentize(spacing))
    found = [starts_at(np.empty((0, 2)))]
    for ring in shapely.get_rings(np.array(polygons_in(rim), object)):
        at = shapely.get_coordinates(ring)[:-1]
        coming, going = at - np.roll(at, 1, axis=0), np.roll(at, -1, axis=0) - at
        turns = measure_turns(coming, going)
        outward = np.arctan2(-coming[:, 0], coming[:, 1]) + turns / 2
        found.append(Starts(at, np.zeros(len(at)), outward, np.maximum(turns / 2, 0) + _FAN_MARGIN))
    return Starts(*map(np.concatenate, zip(*found, strict=True)))


class Walks:
    """The cheapest walks from some starts, as far as they cost no more than `limit`."""

    def __init__(
        self, ground: CostMap, starts: Starts, limit: float, may_bend: bool = True
    ) -> None:
        self._ground, self._limit, self._may_bend = ground, limit, may_bend
        is_usable = (starts.spent <= limit) & ~ground.is_barred(starts.points)
        self._starts = starts = starts.keep(is_usable)
        # The nodes are the starts and then the bends, each with its cost and the node before it.
        self._nodes, self._costs = as_free_bends(starts.points), starts.spent
        self._previous = np.full(len(self._costs), -1)
        if may_bend and len(self._costs):
            self._add_bends()

    def _add_bends(self) -> None:
        """Finds the cheapest walk to each bend, and keeps as nodes those that are within the limit."""
        starts, count = self._starts, len(self._costs)
        bends = self._ground.bends
        if count <= _FEW_STARTS:
            bends = np.concatenate(
                [bends, as_free_bends(self._ground.find_exits(starts.points)[1])]
            )
        nearest = (distances(bends[:, 0], starts.points) + starts.spent).min(axis=1)
        bends, nearest = bends[nearest < self._limit], nearest[nearest < self._limit]
        at = bends[:, 0]
        direct, sources = self._price_last_legs(at)

        # A bend that is reached head on is no use: only a line that grazes it can go on round it.
        to_source = starts.points[sources] - at
        is_grazed = cross(to_source, bends[:, 1] - at) * cross(to_source, bends[:, 2] - at) >= -1e-9
        grazes = grazes_corners(at, bends)
        is_hopeful = nearest[:, None] + distances(at, at) < np.minimum(direct, self._limit) - _GAIN
        firsts, seconds = (is_hopeful & grazes & grazes.T).nonzero()
        prices = self._ground.price_lines(at, firsts, at[seconds])
        is_gain = nearest[firsts] + prices < direct[seconds] - _GAIN
        firsts, seconds, prices = firsts[is_gain], seconds[is_gain], prices[is_gain]
        rows = np.searchsorted(firsts, np.arange(len(at) + 1)).tolist()

        def steps_from(bend: int) -> Iterable[Step]:
            own = slice(rows[bend], rows[bend + 1])
            return zip(seconds[own].tolist(), prices[own].tolist(), strict=True)

        seeds = dict(enumerate(direct.tolist()))
        paths = find_shortest_paths(len(at), steps_from, seeds, limit=self._limit)
        previous = np.array(paths.previous, np.intp)
        costs = np.where(is_grazed | (previous >= 0), paths.costs, np.inf)
        self._nodes = np.concatenate([self._nodes, bends])
        self._costs = np.concatenate([self._costs, costs])
        self._previous = np.append(
            self._previous, np.where(previous < 0, sources, previous + count)
        )

    def _price_last_legs(self, points: Array) -> tuple[Array, Indices]:
        """Returns the cheapest cost of each point by a straight line from a node, and that node."""
        costs, sources = np.full(len(points), np.inf), np.zeros(len(points), np.intp)
        [live] = (self._costs <= self._limit).nonzero()
        [wanted] = (~self._ground.is_barred(points) & bool(len(live))).nonzero()
        origins, spent = self._nodes[live, 0], self._costs[live]
        [corners] = (self._nodes[live, 1] != origins).any(axis=1).nonzero()
        batch_size = max(1, _MOST_ARRAY_CELLS // (len(live) + 1))
        for first in range(0, len(wanted), batch_size):
            batch = wanted[first : first + batch_size]
            ends = points[batch]
            hopes = distances(ends, origins) + spent
            best = hopes.argmin(axis=1)
            found = spent[best] + self._ground.price_lines(origins, best, ends)
            is_hopeful = hopes < np.minimum(found - _GAIN, self._limit)[:, None]
            [unsettled] = is_hopeful.any(axis=1).nonzero()
            if len(unsettled):  # Most lines are clear, and need no second try.
                is_hopeful[np.ix_(unsettled, corners)] &= grazes_corners(
                    ends[unsettled], self._nodes[live[corners]]
                )
                end, origin = is_hopeful.nonzero()
                totals = np.full(hopes.shape, np.inf)
                totals[end, origin] = spent[origin] + self._ground.price_lines(
                    origins, origin, ends[end]
                )
                best = np.where(totals.min(axis=1) < found, totals.argmin(axis=1), best)
                found = np.minimum(found, totals.min(axis=1))
            costs[batch], sources[batch] = found, live[best]
        return costs, sources

    def _price_arrivals(self, points: Array) -> tuple[Array, Indices, Array]:
        """Returns each point's cost, its walk's last node, and where that walk last enters slow ground.

        The last is the point itself if the walk comes straight from the node.
        """
        inside, doors = self._ground.find_exits(points if self._may_bend else points[:0])
        costs, sources = self._price_last_legs(np.concatenate([points, doors]))
        count, via = len(points), points.copy()
        if len(inside):
            totals = costs[count:] + self._ground.price_lines(
                doors, np.arange(len(doors)), points[inside]
            )
            np.minimum.at(costs, inside, totals)
            is_best = totals == costs[inside]
            sources[inside[is_best]], via[inside[is_best]] = (
                sources[count:][is_best],
                doors[is_best],
            )
        return np.where(costs[:count] <= self._limit, costs[:count], np.inf), sources[:count], via

    def costs_at(self, points: Array) -> Array:
        """Returns what the cheapest walk to each point costs, or infinity if it is over the limit."""
        return self._price_arrivals(points)[0]

    def route_to(self, point: Array) -> tuple[float, Array]:
        """Returns the cost of the cheapest walk to a point, and its points if it has a finite one."""
        [cost], [node], [via] = self._price_arrivals(point[None])
        route = [point, via]
        while math.isfinite(cost) and node >= 0:
            route.append(self._nodes[node, 0])
            node = self._previous[node]
        return float(cost), np.array(route[::-1])

    def ground_within(self, budget: float) -> Shape:
        """Returns the ground that a walk reaches for `budget`: a fan of rays from each node."""
        [live] = (self._costs < budget - _GAIN).nonzero()
        origins, left = self._nodes[live, 0], budget - self._costs[live]
        headings, spreads = (column[live] for column in self._list_fans())
        is_whole = spreads == math.pi
        steps = np.sqrt(8 * np.where(is_whole, *_SAGS) / left)
        counts = np.maximum(np.ceil(2 * spreads / steps).astype(np.intp), 3) + 1
        owners = np.repeat(np.arange(len(live)), counts)
        firsts = counts.cumsum() - counts
        shares = (np.arange(len(owners)) - firsts[owners]) / (counts - 1 + is_whole)[owners]
        bearings = headings[owners] + (2 * shares - 1) * spreads[owners]
        reach = self._ground.follow_rays(Rays(origins, owners, bearings, left[owners]))
        reach = np.maximum(reach, 1e-5)[:, None]
        tips = origins[owners] + reach * np.column_stack([np.cos(bearings), np.sin(bearings)])
        corners = np.insert(tips, firsts[~is_whole], origins[~is_whole], axis=0)
        rings = shapely.linearrings(
            corners, indices=np.repeat(np.arange(len(live)), counts + ~is_whole)
        )
        return shapely.union_all(shapely.polygons(rings)) if len(live) else shapely.Polygon()

    def _list_fans(self) -> tuple[Array, Array]:
        """Returns the bearing on which a walk leaves each node, and how far it may turn from that."""
        at, before, after = self._nodes.transpose(1, 0, 2)
        coming = at - at[self._previous]
        headings = np.arctan2(coming[:, 1], coming[:, 0])
        turns = measure_turns(at - before, after - at)
        spreads = np.where((at == before).all(axis=1), math.pi / 2, abs(turns) + _FAN_MARGIN)
        spreads = np.minimum(spreads, 0.95 * math.pi)
        count = len(self._starts.points)
        headings[:count], spreads[:count] = self._starts.headings, self._starts.spreads
        return headings, spreads
