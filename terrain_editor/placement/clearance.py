"""A map of how far each point of the table is from the nearest obstacle.

It answers for thousands of points at once, to about a fifth of an inch. Each obstacle's own patch
of the map is remembered, so a board with one more piece costs only that piece's patch.
"""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.model import Table
from terrain_editor.model.base.geometry import Array, Shape

Bounds = tuple[float, float, float, float]
_Grid = NDArray[np.float32]

REACH = 5.0
"""The distance in inches up to which a map is accurate, unless it is asked for more."""
_FAR = 99.0  # What the map says where no obstacle is within reach.
_CELL = 0.5
_SIMPLIFIED_BY = 0.1
_LEAST_REACH_BEYOND_MARGIN = 2.0
_EDGES_AT_ONCE = 24  # A long river is measured a stretch at a time, each only near itself.


class Obstacle(NamedTuple):
    """An area or a line to keep off, with a margin round it that counts as part of it."""

    shape: Shape
    margin: float = 0


class ClearanceMap:
    """The distance to the nearest obstacle, on a half-inch grid. It is negative inside one."""

    def __init__(
        self,
        obstacles: Iterable[Obstacle],
        table: Table,
        window: Bounds | None = None,
        reach: float = REACH,
    ) -> None:
        """Maps the whole table, or only the part of it within `window`."""
        self._cells = _find_cells(window or (0, 0, table.width, table.depth), 0, table)
        self._values = np.full(self._cells.shape, _FAR, np.float32)
        for shape, margin in obstacles:
            patch_reach = max(reach, math.ceil(margin + _LEAST_REACH_BEYOND_MARGIN))
            cells, patch = _measure_patch(shape, patch_reach, table)
            if shared := self._cells.overlap(cells):
                ours, theirs = self._values[self._cells.slices(shared)], patch[cells.slices(shared)]
                np.minimum(ours, theirs - margin if margin else theirs, out=ours)

    def measure(self, x: Array, y: Array) -> Array:
        """Returns the clearance at each point, given as two arrays of the same shape."""
        rows, columns = self._values.shape
        across = np.minimum(np.maximum(x / _CELL - self._cells.left, 0), columns - 1.001)
        down = np.minimum(np.maximum(y / _CELL - self._cells.top, 0), rows - 1.001)
        column, row = across.astype(np.intp), down.astype(np.intp)
        cell, values = row * columns + column, self._values.ravel()
        across -= column
        north_west, south_west = values.take(cell), values[columns:].take(cell)
        north = north_west + (values[1:].take(cell) - north_west) * across
        south = south_west + (values[columns + 1 :].take(cell) - south_west) * across
        clearance: Array = north + (south - north) * (down - row)
        return clearance


class _Cells(NamedTuple):
    """A rectangle of the grid: its first column and row, and those just past its last."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    @property
    def axes(self) -> tuple[_Grid, _Grid]:
        """Returns the x of each column and the y of each row, in inches."""
        x = np.arange(self.left, self.right, dtype=np.float32)
        y = np.arange(self.top, self.bottom, dtype=np.float32)
        return x * np.float32(_CELL), y * np.float32(_CELL)

    def overlap(self, other: "_Cells") -> "_Cells | None":
        """Returns the cells that the two rectangles share, if any."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return _Cells(left, top, right, bottom) if left < right and top < bottom else None

    def slices(self, inner: "_Cells") -> tuple[slice, slice]:
        """Returns the index that picks `inner` out of an array of this rectangle's values."""
        rows = slice(inner.top - self.top, inner.bottom - self.top)
        return rows, slice(inner.left - self.left, inner.right - self.left)


def _find_cells(bounds: Bounds, reach: float, table: Table) -> _Cells:
    """Returns the cells of the table that lie within `reach` of `bounds`: at least two by two."""
    last_column, last_row = math.ceil(table.width / _CELL), math.ceil(table.depth / _CELL)
    left = min(max(math.floor((bounds[0] - reach) / _CELL), 0), last_column - 1)
    top = min(max(math.floor((bounds[1] - reach) / _CELL), 0), last_row - 1)
    right = min(max(math.ceil((bounds[2] + reach) / _CELL), left + 1), last_column)
    bottom = min(max(math.ceil((bounds[3] + reach) / _CELL), top + 1), last_row)
    return _Cells(left, top, right + 1, bottom + 1)


@lru_cache(maxsize=2048)
def _measure_patch(shape: Shape, reach: float, table: Table) -> tuple[_Cells, _Grid]:
    """Returns the cells within `reach` of a shape, and the signed distance from each to it."""
    is_area = isinstance(shape, shapely.Polygon | shapely.MultiPolygon)
    starts, ends = list_edges(shape.boundary if is_area else shape)
    if not len(starts):
        return _Cells(0, 0, 0, 0), np.empty((0, 0), np.float32)
    cells = _find_cells(shape.bounds, reach, table)
    if len(starts) <= _EDGES_AT_ONCE:
        patch = _measure_to_edges(cells, starts, ends)
    else:
        patch = np.full(cells.shape, _FAR, np.float32)
        for first in range(0, len(starts), _EDGES_AT_ONCE):
            stretch = starts[first : first + _EDGES_AT_ONCE], ends[first : first + _EDGES_AT_ONCE]
            x, y = np.concatenate(stretch).T
            if near := cells.overlap(
                _find_cells((x.min(), y.min(), x.max(), y.max()), reach, table)
            ):
                ours = patch[cells.slices(near)]
                np.minimum(ours, _measure_to_edges(near, *stretch), out=ours)
    if is_area:
        np.negative(patch, out=patch, where=_is_inside(cells, starts, ends))
    return cells, patch


def list_edges(lines: Shape) -> tuple[Array, Array]:
    """Returns the starts and the ends of the straight edges of some lines, a little simplified."""
    rough = shapely.simplify(lines, _SIMPLIFIED_BY, preserve_topology=False)
    parts = [rough] if isinstance(rough, shapely.LineString) else shapely.get_parts(rough)
    points, line = shapely.get_coordinates(parts, return_index=True)
    is_edge = (line[:-1] == line[1:]) & (points[:-1] != points[1:]).any(axis=1)
    return points[:-1][is_edge], points[1:][is_edge]


def _measure_to_edges(cells: _Cells, starts: Array, ends: Array) -> _Grid:
    """Returns the distance from each cell to the nearest of the edges."""
    halves = (ends - starts) / 2
    lengths = np.hypot(halves[:, :1], halves[:, 1:])
    edges = np.hstack([starts + halves, halves / lengths, lengths], dtype=np.float32)
    middle_x, middle_y, cos, sin, half_length = edges.T[:, :, None, None]
    x, y = cells.axes
    across, down = x - middle_x, y[:, None] - middle_y
    # These have a value for every edge, row and column, so they are worked on in place.
    beyond, aside = across * cos + down * sin, down * cos - across * sin
    np.abs(beyond, out=beyond)
    beyond -= half_length
    beyond *= np.maximum(beyond, np.float32(0))
    aside *= aside
    aside += beyond
    return np.asarray(np.sqrt(aside.min(axis=0)))


def _is_inside(cells: _Cells, starts: Array, ends: Array) -> NDArray[np.bool_]:
    """Tells which cells the edges enclose: those with an odd number of edges to their west."""
    x, y = cells.axes
    edge, row = np.nonzero((starts[:, 1:] <= y) != (ends[:, 1:] <= y))
    (start_x, start_y), (across, down) = starts[edge].T, (ends - starts)[edge].T
    column = x.searchsorted(start_x + (y[row] - start_y) * across / down)
    crossings = np.zeros((len(y), len(x) + 1), bool)
    np.logical_xor.at(crossings, (row, column), True)
    return np.logical_xor.accumulate(crossings[:, :-1], axis=1)
