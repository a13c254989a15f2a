"""Leads a road round terrain, and over rivers only at their crossings."""

import heapq
import math
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.editing.courses import crossings_of
from terrain_editor.model import Layout, Part, Piece, Point, Points
from terrain_editor.model.base.geometry import (
    Array,
    Shape,
    as_points,
    centre_of,
    distances,
    extent,
    posed,
)
from terrain_editor.rules.checks.ground import takes_room

_MOST_CELLS = 5000
_MARGIN = 0.3  # Between a road's edge and terrain.
_ELBOW_ROOM = 1.5  # Further out, within which a road would rather not run.
_CRAMPED = 1.8
_RUN_UP = 7  # Inches before an obstacle at which a road begins to swerve.
_SMOOTHING = 30


def way_over(crossing: Part, reach: float) -> Array:
    """Points an inch apart along a bridge or ford, to `reach` beyond both its ends."""
    length, breadth, angle = extent(crossing.shape)
    if abs(length - crossing.width) < abs(breadth - crossing.width):
        length, angle = breadth, angle + 90
    half = length / 2 + reach
    steps = np.linspace(-half, half, math.ceil(2 * half) + 1)
    return posed(np.outer(steps, (1, 0)), centre_of(crossing.shape), angle)


def decks_of(pieces: Iterable[Piece]) -> list[Part]:
    """Their crossings, in the table's coordinates."""
    return [part.mapped(piece.to_table) for piece in pieces for part in crossings_of(piece)]


class Router:
    """For roads of one width, on a grid of about an inch."""

    def __init__(self, layout: Layout, width: float) -> None:
        self.table, self._half = layout.table, width / 2 + _MARGIN
        pieces = [piece for piece in layout.pieces if takes_room(piece)]
        decks = decks_of(pieces)
        whole = shapely.union_all([piece.footprint for piece in pieces])
        self.terrain = whole.difference(shapely.union_all([part.shape for part in decks]))
        """What a road must keep off."""
        self._blocked = whole.simplify(0.1).buffer(self._half, quad_segs=3)
        shapely.prepare(self._blocked)
        self.bridges = [way_over(part, self._half + 0.6) for part in decks if part.width >= width]
        self._step = max(1.0, math.sqrt(self.table.area / _MOST_CELLS))
        self._columns = round(self.table.width / self._step) + 1

    def is_free(self, points: Array) -> Mask:
        return ~np.asarray(shapely.contains_xy(self._blocked, *points.T))

    def along(self, line: shapely.LineString, detour: float) -> list[Array]:
        """The stretches of a road that follows `line` where it can.

        It is broken where the way round would be more than `detour` times as long.
        """
        marks = np.linspace(0, line.length, math.ceil(line.length) + 1)
        points = shapely.get_coordinates(shapely.line_interpolate_point(line, marks))
        is_free = self.is_free(points)
        if is_free.all():
            return [points]
        for point in points[is_free]:  # A street between houses may be too narrow for the grid.
            cell = self._cell(point)
            self._cells[cell], self._costs[cell] = point, 1
        swerving = np.convolve(~is_free, np.ones(2 * _RUN_UP + 1))[_RUN_UP:-_RUN_UP] > 0
        bounds = [0, *np.flatnonzero(np.diff(swerving)) + 1, len(points)]
        stretches = [points[:0]]
        for start, end in pairwise(bounds):
            way = points[start:end]
            if swerving[start] and not is_free[start:end].all():
                first, *others = self._round(way, is_free[start:end], detour)
                stretches[-1] = np.vstack([stretches[-1], first])
                stretches += others
            else:
                stretches[-1] = np.vstack([stretches[-1], way])
        return [self.smoothed(each) for each in stretches if len(each) > 3]

    def _round(self, way: Array, is_free: Mask, detour: float) -> list[Array]:
        """One stretch in place of a blocked one; or its free ends, if there is none."""
        starts, ends = (self._near(way[index]) for index in (0, -1))
        if len(found := self.between(starts, ends, most=detour * len(way) + 6)):
            return [found]
        blocked = np.flatnonzero(~is_free)
        return [way[: blocked[0]], way[blocked[-1] + 1 :]]

    def _near(self, end: Point) -> Array:
        """The points that would serve as an end. One at an edge may slide along it."""
        table, edge = self.table, self.table.nearest_edge(end)
        if table.from_edge(edge, end) > 0.01:
            return np.array([end])
        slides = np.outer(np.arange(-12, 13), (edge.axis, 1 - edge.axis))
        off_corners = np.abs(slides[-1]) / 4
        return np.clip(end + slides, off_corners, (table.width, table.depth) - off_corners)

    def between(self, starts: Array, ends: Array, most: float) -> Array:
        """The cheapest way from any of the starts to any of the ends; empty if all cost over `most`."""
        costs, cells = self._costs, self._cells
        goals = {self._cell(end): end for end in ends[self.is_free(ends)]}
        if not goals:
            return cells[:0]
        still = distances(cells, ends[:: 1 + len(ends) // 24]).min(axis=1).tolist()
        origins = {self._cell(start): start for start in starts[self.is_free(starts)]}
        queue = [(still[cell], 0.0, cell, -1) for cell in origins]
        heapq.heapify(queue)
        came_from: dict[int, int] = {}
        while queue and queue[0][0] <= most:
            _, spent, cell, before = heapq.heappop(queue)
            if cell in came_from:
                continue
            came_from[cell] = before
            if cell in goals:
                return self._traced(cell, came_from, origins, goals[cell])
            for other, length in self._onward(cell):
                if other not in came_from and (cost := costs[other] or float(other in goals)):
                    total = spent + length * cost
                    heapq.heappush(queue, (total + still[other], total, other, cell))
        return cells[:0]

    def smoothed(self, way: Array) -> Array:
        """Its kinks are eased as far as the terrain allows. It stays straight over a bridge."""
        way = way.copy()
        decks = np.vstack([np.empty((0, 2)), *self.bridges])
        is_loose = distances(way, decks).min(axis=1, initial=1) > 1e-6
        for _ in range(_SMOOTHING):
            eased = (way[:-2] + way[1:-1] + way[2:]) / 3
            moves = is_loose[1:-1] & self.is_free(eased)
            way[1:-1][moves] = eased[moves]
        return way

    def _traced(
        self, cell: int, came_from: dict[int, int], origins: dict[int, Array], end: Array
    ) -> Array:
        points = [end]
        while (before := came_from[cell]) >= 0:
            points += list(self._spans.get((cell, before), ()))
            cell = before
            points.append(origins.get(cell, self._cells[cell]))
        return np.array(points[::-1])

    def _onward(self, cell: int) -> Iterator[tuple[int, float]]:
        column, count = cell % self._columns, len(self._costs)
        for across, offset, length in self._moves:
            if 0 <= column + across < self._columns and 0 <= cell + offset < count:
                yield cell + offset, length
        if cell in self._far_banks:
            yield self._far_banks[cell], len(self._spans[cell, self._far_banks[cell]])

    def _cell(self, point: Array) -> int:
        column = min(max(round(point[0] / self._step), 0), self._columns - 1)
        rows = len(self._cells) // self._columns
        return int(min(max(round(point[1] / self._step), 0), rows - 1) * self._columns + column)

    @cached_property
    def _moves(self) -> list[tuple[int, int, float]]:
        steps = [(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
        return [(x, y * self._columns + x, math.hypot(x, y) * self._step) for x, y in steps]

    @cached_property
    def _cells(self) -> Array:
        rows = round(self.table.depth / self._step) + 1
        return np.mgrid[:rows, : self._columns][::-1].reshape(2, -1).T * float(self._step)

    @cached_property
    def _costs(self) -> list[float]:
        """Of an inch in each cell; 0 where there is no way."""
        cells, size = self._cells, (self.table.width, self.table.depth)
        near = self._blocked.buffer(_ELBOW_ROOM, quad_segs=2)
        costs = np.where(shapely.contains_xy(near, *cells.T), _CRAMPED, 1.0)
        costs[np.minimum(cells, size - cells).min(axis=1) < 2 * self._half] *= 3
        costs *= self.is_free(cells)
        costs[list(self._far_banks)] = 1
        return list(costs.tolist())

    @cached_property
    def _spans(self) -> dict[tuple[int, int], Array]:
        """The points over each usable crossing, by the cells at its two ends."""
        ways = [
            way
            for each in self.bridges
            if self.is_free(each[[0, -1]]).all()
            for way in (each, each[::-1])
        ]
        return {(self._cell(way[0]), self._cell(way[-1])): way for way in ways}

    @cached_property
    def _far_banks(self) -> dict[int, int]:
        return dict(self._spans.keys())


def bends_along(way: Array, tolerance: float) -> Points:
    """Few points through which a curve keeps close to `way`."""
    line: Shape = shapely.LineString(way).simplify(tolerance)
    return as_points(shapely.get_coordinates(shapely.segmentize(line, 9)))
