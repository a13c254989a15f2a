"""What straight lines cost a point, over ground that bars it, slows it or must be climbed.

The ground is held as the edges of its layers. A line pays for each edge that it crosses, so many
lines are priced at once, with no grid.
"""

import math
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.analysis.movement.costs import PricedGround, Way
from terrain_editor.analysis.movement.fitting import (
    ARC_STEPS,
    SLACK,
    beyond_the_table,
    centres_touching,
)
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.model import Base, Table
from terrain_editor.model.base.geometry import (
    Array,
    Shape,
    corners_of,
    cross,
    distances,
    edges_of,
    nearest_on,
)

Indices = NDArray[np.intp]
BARRED = 1e5
"""What it costs to enter a barrier. It is finite so that sums along a line stay sound."""
CLEARANCE = 1e-3
"""A path that bends round something misses it by so much."""
_BORDER_STEPS = (0.4, 0.8)  # For a base, and for a point, whose walks cross the whole table.
_SHALLOW = 0.3
_TWO_TURNS = 16  # More than 4π, so that the bearings from each origin get a range of their own.


class Rays(NamedTuple):
    """Straight lines, each of which starts at one of a few origins."""

    origins: Array
    owners: Indices
    """For each line, the index of its origin."""
    bearings: Array
    """In radians from the east."""
    lengths: Array


class _Meetings(NamedTuple):
    """The places where some rays cross edges, and what changes at each."""

    rays: Indices
    along: Array
    rate_changes: Array
    tolls: Array


class CostMap:
    """The ground on which a base's centre moves."""

    def __init__(
        self,
        barriers: Shape,
        slow: Sequence[PricedGround],
        climbs: Sequence[PricedGround],
        border_step: float,
    ) -> None:
        """Takes the layers, and how far apart the points are at which a path may meet slow ground."""
        self._border_step = border_step
        self.barriers, self._slow, self._climbs = barriers, slow, climbs
        # For each layer: the change of rate on entering it, and the tolls for entering and leaving.
        prices = [(barriers, (0.0, BARRED, 0.0))]
        prices += [(shape, (price, 0, 0)) for shape, price in slow]
        prices += [(shape, (0, price, price)) for shape, price in climbs]
        shapely.prepare([shape for shape, _ in prices])
        edges = [edges_of(shape) for shape, _ in prices]
        self._edges = np.concatenate(edges)
        self._prices = np.repeat([price for _, price in prices], list(map(len, edges)), axis=0)
        self._middles = self._edges.mean(axis=1)
        self._half_lengths = np.hypot(*(self._edges[:, 0] - self._middles).T)

    @cached_property
    def bends(self) -> Array:
        """Returns the points at which a cheapest path may bend, each with two neighbours.

        A path only grazes a corner of what it goes round. It may meet the border of slow ground at
        any angle, so a point of that is its own neighbour.
        """
        raised = [shape for shape, _ in self._climbs]
        found = [corners_of(_offset(shape, CLEARANCE), True) for shape in (self.barriers, *raised)]
        found += [corners_of(_offset(shape, -CLEARANCE), False) for shape in raised]
        rims = _offset(shapely.union_all([self.barriers, *raised]), CLEARANCE).boundary
        along = shapely.segmentize(self._slow_borders, self._border_step)
        border = shapely.get_coordinates([*along, *shapely.intersection(self._slow_borders, rims)])
        bends = np.concatenate([*found, as_free_bends(np.unique(border.round(6), axis=0))])
        return bends[~self.is_barred(bends[:, 0])]

    @cached_property
    def _slow_borders(self) -> list[Shape]:
        """Returns a line just outside each layer of slow ground."""
        return [_offset(shape, CLEARANCE).boundary for shape, _ in self._slow]

    def find_exits(self, points: Array) -> tuple[Indices, Array]:
        """Returns the points that are in slow ground, by index, and the nearest way out for each."""
        indices, exits = [np.empty(0, np.intp)], [np.empty((0, 2))]
        for (shape, _), border in zip(self._slow, self._slow_borders, strict=True):
            inside = np.flatnonzero(shapely.contains_xy(shape, *points.T))
            indices.append(inside)
            exits.append(nearest_on(border, points[inside]))
        return np.concatenate(indices), np.concatenate(exits)

    def is_barred(self, points: Array) -> Mask:
        """Returns which of the points are in a barrier."""
        return np.asarray(shapely.contains_xy(self.barriers, *points.T))

    def step_clear(self, points: Array, from_any_depth: bool) -> Array:
        """Returns the points, with any that is just inside a barrier or a climb moved out of it.

        Nobody stands a base exactly. With `from_any_depth`, all are moved out of barriers.
        """
        points = points.copy()
        for shape in (*(shape for shape, _ in self._climbs), self.barriers):
            inside = np.flatnonzero(shapely.contains_xy(shape, *points.T))
            if len(inside):
                clear = nearest_on(_line_round(shape), points[inside])
                is_moved = np.hypot(*(clear - points[inside]).T) < _SHALLOW
                is_moved |= from_any_depth and shape is self.barriers
                points[inside[is_moved]] = clear[is_moved]
        return points

    def price_lines(self, origins: Array, owners: Indices, ends: Array) -> Array:
        """Returns the cost of the line to each end from its origin, which is infinite if it is barred."""
        across, down = (ends - origins[owners]).T
        rays = Rays(origins, owners, np.arctan2(down, across), np.hypot(across, down))
        met = self._find_crossings(rays)
        extras = met.rate_changes * (rays.lengths[met.rays] - met.along) + met.tolls
        costs = self._rates_at(origins)[owners] * rays.lengths
        costs += np.bincount(met.rays, extras, len(ends))
        return np.where(costs < BARRED, costs, np.inf)

    def follow_rays(self, rays: Rays) -> Array:
        """Returns how far along each ray a point gets, if the ray's length is what it may spend."""
        met = self._find_crossings(rays)
        order = np.lexsort((met.along, met.rays))
        ray, along = met.rays[order], met.along[order]
        changes, tolls = met.rate_changes[order], met.tolls[order]
        first = np.searchsorted(ray, ray)

        def add_up(values: Array) -> Array:
            """Returns the running total of the values along each ray."""
            totals = values.cumsum()
            return np.asarray(totals - (totals - values)[first])

        first_rates = self._rates_at(rays.origins)[rays.owners]
        rates = np.maximum(first_rates[ray] + add_up(changes), 1)
        left = rays.lengths[ray] - rates * along - add_up(tolls - changes * along)
        is_passed = left >= 0
        is_last_passed = (
            is_passed & ~np.append(is_passed[1:] & (ray[1:] == ray[:-1]), False)[: len(ray)]
        )
        reach: Array = rays.lengths / first_rates
        reach[ray[is_last_passed]] = (along + left / rates)[is_last_passed]
        np.minimum.at(reach, ray[~is_passed], along[~is_passed])
        return reach

    def _rates_at(self, points: Array) -> Array:
        """Returns what an inch costs at each point."""
        rates = np.ones(len(points))
        for shape, price in self._slow:
            rates += price * shapely.contains_xy(shape, *points.T)
        return rates

    def _find_crossings(self, rays: Rays) -> _Meetings:
        """Returns where the rays cross edges. Each edge finds its rays among their sorted bearings."""
        longest = np.full(len(rays.origins), -np.inf)
        np.maximum.at(longest, rays.owners, rays.lengths)
        [used] = (longest > 0).nonzero()
        at = rays.origins[used]
        low, high = (
            (at - longest[used, None]).min(axis=0, initial=np.inf),
            (at + longest[used, None]).max(axis=0, initial=-np.inf),
        )
        [near] = (
            ((self._edges.max(axis=1) > low) & (self._edges.min(axis=1) < high))
            .all(axis=1)
            .nonzero()
        )
        gaps = distances(at, self._middles[near]) - self._half_lengths[near]
        row, column = (gaps < longest[used, None]).nonzero()
        origin, edge = used[row], near[column]
        ends = self._edges[edge] - rays.origins[origin, None]
        sides = cross(ends[:, 0], ends[:, 1])  # Over 0 if the origin is on the edge's inner side.
        bearings = np.arctan2(ends[..., 1], ends[..., 0]) % math.tau
        low, high = np.where(sides[:, None] > 0, bearings, bearings[:, ::-1]).T
        high = high + math.tau * (high < low - 1)

        own = rays.bearings % math.tau
        keys = np.concatenate([own, own + math.tau]) + _TWO_TURNS * np.tile(rays.owners, 2)
        order = keys.argsort()
        first, last = np.searchsorted(keys[order], np.array([low, high]) + _TWO_TURNS * origin)
        counts = np.maximum(last - first, 0) * (sides != 0)
        pair = np.repeat(np.arange(len(edge)), counts)
        ray = order[np.arange(len(pair)) + (first - counts.cumsum() + counts)[pair]] % max(
            len(own), 1
        )

        step_x, step_y = (ends[:, 1] - ends[:, 0]).T
        with np.errstate(divide="ignore"):
            along = sides[pair] / (
                np.cos(own)[ray] * step_y[pair] - np.sin(own)[ray] * step_x[pair]
            )
        is_met = abs(along) < rays.lengths[ray]
        pair = pair[is_met]
        change, toll_in, toll_out = self._prices[edge[pair]].T
        is_leaving = sides[pair] > 0
        return _Meetings(
            ray[is_met],
            abs(along[is_met]),
            np.where(is_leaving, -change, change),
            np.where(is_leaving, toll_out, toll_in),
        )


@lru_cache(maxsize=64)
def make_cost_map(table: Table, way: Way, base: Base | None, others: Shape) -> CostMap:
    """Returns the ground for one way as it is for a base's centre, with `others` in the way too.

    With no base, it is for a point.
    """
    barriers = centres_touching(_with_surroundings(way.barriers, table), base)
    if base and others:
        barriers |= others.buffer(min(base.sides) / 2 - SLACK, ARC_STEPS).simplify(2 * SLACK)
    slow, climbs = (
        [PricedGround(centres_touching(shape, base), price) for shape, price in layers]
        for layers in (way.slow, way.climbs)
    )
    return CostMap(barriers, slow, climbs, _BORDER_STEPS[base is None])


@lru_cache(maxsize=64)
def _with_surroundings(barriers: Shape, table: Table) -> Shape:
    """Returns the barriers and all that is off the table."""
    return barriers | beyond_the_table(table)


def as_free_bends(points: Array) -> Array:
    """Returns the points as bends that a path may meet at any angle."""
    return np.repeat(points[:, None], 3, axis=1)


def _offset(shape: Shape, by: float) -> Shape:
    """Returns the shape grown or shrunk by a hair, with the same corners."""
    return shape.buffer(by, join_style="mitre")


@lru_cache(maxsize=32)
def _line_round(shape: Shape) -> Shape:
    """Returns a line that is clear of a shape, and of the bends round it."""
    return _offset(shape, 2 * CLEARANCE).boundary
