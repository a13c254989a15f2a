"""Leads a road round terrain, and over rivers only at their crossings."""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import compress, pairwise

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.analysis.movement.shortest_paths import find_shortest_paths, grid_graph
from terrain_editor.editing.courses import crossings_of
from terrain_editor.model import Layout, Part, Piece
from terrain_editor.model.base.geometry import (
    Array,
    Shape,
    centre_of,
    distances,
    extent,
    measure_along,
    rotate_and_move,
)
from terrain_editor.placement.space.clearance import REACH, Cells, ClearanceMap, map_shapes
from terrain_editor.placement.space.room import Mask
from terrain_editor.rules.checks.ground import takes_room

_FINEST_GRID = 1.25
_MOST_CELLS = 5000
_MARGIN = 0.3  # Between a road's edge and terrain.
_ELBOW_ROOM = 1.5  # Further out, within which a road would rather not run.
_CRAMPED = 1.8  # What an inch costs there.
_ALONGSIDE = 2.5  # How many times as much it costs beside another road.
_RUN_UP = 7  # Inches before an obstacle at which a road begins to swerve.
_LONGEST_STRAIGHT = 14  # A link up to this long needs no search if nothing is in its way.
_IN_LINE = 0.9  # A road this near to a bridge's centre line needs no search to get onto it.
_HASTE = 1.15  # Overrating the distance left finds a way much sooner, and one hardly longer.
_SMOOTHING = np.array([1, 3, 6, 7, 6, 3, 1]) / 27
_PASSES = (3, 3, 2, 1, 1)  # Of smoothing, between checks that the road still has room.


def trace_crossing(crossing: Part, reach: float) -> Array:
    """Returns points an inch apart along a bridge or ford, to `reach` beyond both its ends."""
    length, breadth, angle = extent(crossing.shape)
    if abs(length - crossing.width) < abs(breadth - crossing.width):
        length, angle = breadth, angle + 90
    half = length / 2 + reach
    steps = np.linspace(-half, half, math.ceil(2 * half) + 1)
    return rotate_and_move(np.outer(steps, (1, 0)), centre_of(crossing.shape), angle)


def list_crossings(pieces: Iterable[Piece]) -> list[Part]:
    """Returns the bridges and fords of these pieces, in the table's coordinates."""
    return [part.map_points(piece.to_table) for piece in pieces for part in crossings_of(piece)]


class Router:
    """Finds ways for roads of one width, on a grid of about an inch. A way is an array of points."""

    def __init__(
        self,
        layout: Layout,
        width: float,
        wades: bool = False,
        shunned: Sequence[shapely.LineString] = (),
    ) -> None:
        """A road that `wades` may take a ford. It would rather not run along the `shunned` lines."""
        self._shunned = shunned
        self.table, self._half = layout.table, width / 2 + _MARGIN
        pieces = [piece for piece in layout.pieces if takes_room(piece)]
        self._footprints = [piece.footprint for piece in pieces]
        self._crossings = list_crossings(pieces)
        self.bridges = [
            trace_crossing(part, self._half + 0.6)
            for part in self._crossings
            if part.width >= width and (wades or part.look != "ford")
        ]
        """The way over each crossing that is wide enough."""
        self._step = max(_FINEST_GRID, math.sqrt(self.table.area / _MOST_CELLS))
        self._columns = round(self.table.width / self._step) + 1
        self._rows = round(self.table.depth / self._step) + 1

    def measure_clearance(self, points: Array) -> Array:
        """Returns about how far each point is from terrain. The points' last axis is x and y."""
        return self._clearance.measure(points[..., 0], points[..., 1])

    def is_free(self, points: Array) -> Mask:
        """Tells at which points the road's centre line has room."""
        return self.measure_clearance(points) > self._half

    def measure_overlap(self, road: Shape) -> float:
        """Returns the exact area of a road that lies on terrain, other than on crossings."""
        touched = list(compress(self._footprints, shapely.intersects(road, self._footprints)))
        if not touched:
            return 0
        shared = shapely.intersection(road, touched)
        for crossing in self._crossings:
            shared = shapely.difference(shared, crossing.shape)
        return float(shapely.area(shared).sum())

    def follow(self, line: shapely.LineString, detour: float) -> list[Array]:
        """Returns the stretches of a road that follows `line` where it can.

        It is broken where the way round would be more than `detour` times as long.
        """
        points = space_evenly(shapely.get_coordinates(line))
        is_free = self._is_exactly_free(line, points)
        if is_free.all():
            return [points]
        for bridge in self.bridges:
            points, is_on_it = _bend_onto(bridge, points)
            is_free |= is_on_it
        if is_free.all():
            return [points]
        on_the_line = self._find_cells(points[is_free])  # A street may be too narrow for the grid.
        self._cells[on_the_line], self._costs[on_the_line] = points[is_free], 1
        is_swerving = np.convolve(~is_free, np.ones(2 * _RUN_UP + 1))[_RUN_UP:-_RUN_UP] > 0
        bounds = [0, *np.flatnonzero(np.diff(is_swerving)) + 1, len(points)]
        stretches = [points[:0]]
        for start, end in pairwise(bounds):
            ways = [points[start:end]]
            if not is_free[start:end].all():
                ways = self._go_round(ways[0], is_free[start:end], detour)
            stretches[-1:] = [np.vstack([stretches[-1], ways[0]]), *ways[1:]]
        return [self.smooth(stretch) for stretch in stretches if len(stretch) > 3]

    def find_way(self, starts: Array, ends: Array, most: float, by_land: bool = False) -> Array:
        """Returns the cheapest way from any start to any end; empty if all cost over `most`.

        A way `by_land` takes no bridge.
        """
        starts, ends = starts[self.is_free(starts)], ends[self.is_free(ends)]
        if not len(starts) or not len(ends):
            return starts[:0]
        apart = distances(starts, ends)
        start, end = np.unravel_index(apart.argmin(), apart.shape)
        if apart[start, end] > most:
            return starts[:0]
        if apart[start, end] <= _LONGEST_STRAIGHT:
            straight = space_evenly(np.array([starts[start], ends[end]]))
            if self.is_free(straight).all():
                return straight
        return self._search_grid(starts, ends, most, by_land)

    def smooth(self, way: Array) -> Array:
        """Returns the way with its kinks eased as far as terrain allows, but straight on bridges."""
        if len(way) < 4:
            return way
        decks = np.concatenate([np.empty((0, 2)), *self.bridges])
        is_loose = distances(decks, way).min(axis=0, initial=1) > 1e-6
        is_loose[[0, -1]] = False
        for passes in _PASSES:
            eased = way
            for _ in range(passes):
                eased = np.where(is_loose[:, None], _ease(eased), way)
            is_clear = self._clearance.measure(*eased.T) > self._half
            way = np.where(is_clear[:, None], eased, way)
        return way

    def _is_exactly_free(self, line: shapely.LineString, points: Array) -> Mask:
        """Tells at which points of a line a road clears the terrain, however narrowly."""
        least = self._half - _MARGIN / 2
        near = list(compress(self._footprints, shapely.dwithin(line, self._footprints, least)))
        is_free = np.ones(len(points), bool)
        if near:
            is_free[
                shapely.STRtree(np.asarray(shapely.points(points))).query(near, "dwithin", least)[1]
            ] = False
        return is_free

    def _go_round(self, way: Array, is_free: Mask, detour: float) -> list[Array]:
        """Returns one stretch in place of a blocked one; or its two free ends, if there is none."""
        starts, ends = self._list_alternative_ends(way[0]), self._list_alternative_ends(way[-1])
        if len(found := self.find_way(starts, ends, most=detour * len(way) + 6)):
            return [found]
        blocked = np.flatnonzero(~is_free)
        return [way[: blocked[0]], way[blocked[-1] + 1 :]]

    def _list_alternative_ends(self, end: Array) -> Array:
        """Returns the points that would serve as this end of a way. One at an edge may slide."""
        table, point = self.table, (float(end[0]), float(end[1]))
        edge = table.nearest_edge(point)
        if table.distance_from_edge(edge, point) > 0.01:
            return end[None]
        slides = np.outer(np.arange(-12, 13), (edge.axis, 1 - edge.axis))
        off_corners = np.abs(slides[-1]) / 4
        return np.clip(end + slides, off_corners, (table.width, table.depth) - off_corners)

    def _search_grid(self, starts: Array, ends: Array, most: float, by_land: bool) -> Array:
        """Returns the cheapest way over the grid between free points; empty if it costs over `most`."""
        cells, costs, spans = self._cells, self._costs.copy(), {} if by_land else self._spans
        origins = dict(zip(self._find_cells(starts).tolist(), starts, strict=True))
        goals = dict(zip(self._find_cells(ends).tolist(), ends, strict=True))
        costs[[cell for cell in goals if costs[cell] == math.inf]] = 1
        on_land = grid_graph(costs.reshape(self._rows, self._columns), self._step)
        bridges = {near: (far, len(way) * costs[far]) for (near, far), way in spans.items()}
        still_to_go = distances(ends[:: 1 + len(ends) // 8], cells).min(axis=0)
        path = find_shortest_paths(
            len(cells),
            lambda cell: [*on_land(cell), bridges[cell]] if cell in bridges else on_land(cell),
            starts=dict.fromkeys(origins, 0.0),
            goals=goals,
            estimates=(still_to_go * _HASTE).tolist(),
            limit=most * _HASTE,
        ).path_to_goal
        points = []
        for cell, following in pairwise(path):
            points += [origins.get(cell, cells[cell]), *spans.get((cell, following), ())]
        return np.array([*points, goals[path[-1]]]) if path else cells[:0]

    def _find_cells(self, points: Array) -> NDArray[np.intp]:
        """Returns the number of the grid's nearest cell to each point."""
        last = self._columns - 1, self._rows - 1
        column, row = np.minimum(np.maximum(np.rint(points / self._step), 0), last).T
        return np.asarray(row * self._columns + column, np.intp)

    @cached_property
    def _clearance(self) -> ClearanceMap:
        reach = max(REACH, self._half + _ELBOW_ROOM)
        return map_shapes(self._footprints, Cells.of_table(self.table), reach)

    @cached_property
    def _cells(self) -> Array:
        """The point on the table that each cell of the grid stands for, row by row."""
        cells: Array = np.indices((self._rows, self._columns), float)[::-1].reshape(2, -1).T
        return cells * self._step

    @cached_property
    def _costs(self) -> Array:
        """What an inch of road costs in each cell; infinity where there is no room."""
        (x, y), table = self._cells.T, self.table
        clearance = self._clearance.measure(x, y)
        costs = np.where(clearance < self._half + _ELBOW_ROOM, _CRAMPED, 1.0)
        from_edge = np.minimum(np.minimum(x, table.width - x), np.minimum(y, table.depth - y))
        costs[from_edge < 2 * self._half] *= 3
        if self._shunned:
            verges = shapely.MultiLineString(self._shunned).buffer(2 * self._half, quad_segs=1)
            costs[shapely.contains_xy(verges, x, y)] *= _ALONGSIDE
        costs[clearance <= self._half] = math.inf
        costs[[near for near, _ in self._spans]] = 1
        return costs

    @cached_property
    def _spans(self) -> dict[tuple[int, int], Array]:
        """The way over each usable crossing in each direction, by the cells at its two ends."""
        spans = {}
        for way in self.bridges:
            # At a bridge, a road may come as close to terrain as it likes.
            if self._clearance.measure(*way[[0, -1]].T).min() > self._half - _MARGIN:
                near, far = self._find_cells(way[[0, -1]]).tolist()
                spans[near, far], spans[far, near] = way, way[::-1]
        return spans


def _bend_onto(bridge: Array, points: Array) -> tuple[Array, Mask]:
    """Returns a way eased onto a bridge that it almost follows, and which points are then on that."""
    length = math.dist(bridge[0], bridge[-1])
    x, y = (bridge[-1] - bridge[0]) / length
    along, aside = ((points - (bridge[0] + bridge[-1]) / 2) @ [(x, -y), (y, x)]).T
    is_on_it = (np.abs(along) < length / 2 - 0.5) & (np.abs(aside) < _IN_LINE)
    [on] = is_on_it.nonzero()
    if len(on) < length - 2:
        return points, np.zeros_like(is_on_it)
    marks = [on[0] - _RUN_UP, *on, on[-1] + _RUN_UP]
    shifts = np.interp(np.arange(len(points)), marks, [0, *aside[on], 0])
    shifts[[0, -1]] = 0
    return points - np.outer(shifts, (-y, x)), is_on_it


def _ease(points: Array) -> Array:
    """Returns a weighted mean of each point and the three on either side of it."""
    # The way is carried straight on past both ends, so that they do not draw it in.
    before, after = 2 * points[0] - points[3:0:-1], 2 * points[-1] - points[-2:-5:-1]
    extended = np.concatenate([before, points, after])
    return np.column_stack([np.convolve(axis, _SMOOTHING, "valid") for axis in extended.T])


def space_evenly(path: Array) -> Array:
    """Returns points along a path from end to end, evenly spaced and at most an inch apart."""
    along = measure_along(path)
    marks = np.linspace(0, along[-1], math.ceil(along[-1]) + 1)
    return np.column_stack([np.interp(marks, along, axis) for axis in path.T])
