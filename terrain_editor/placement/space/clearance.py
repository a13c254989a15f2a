"""A map of how far each point of the table is from the nearest obstacle.

It answers for thousands of points at once, mostly to a quarter of an inch. Each obstacle's own patch
of the map is remembered, so a board with one more piece costs only that piece's patch.
"""

import math
from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.model import Table
from terrain_editor.model.base.geometry import Array, Shape

Bounds = tuple[float, float, float, float]
_Grid = NDArray[np.floating]

REACH = 4.0
"""The distance in inches up to which a map is accurate, unless it is asked for more."""
_FAR = 99.0  # What the map says where no obstacle is within reach.
_BEYOND_TABLE = 3  # How far past its edges a table is mapped.
_SIMPLIFIED_BY = 0.12
_SMALL_PATCH = 1600  # Cells. One that is no larger is measured whole, wherever it is wanted.
_EDGES_AT_ONCE = 48  # A long river is measured a stretch at a time, each only near itself.


class Obstacle(NamedTuple):
    """An area or a line to keep off, with a margin round it that counts as part of it."""

    shape: Shape
    margin: float = 0


class Cells(NamedTuple):
    """A rectangle of whole inches: its first column and row, and those just past its last."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def around(cls, bounds: Bounds, reach: float) -> "Cells":
        """Returns the cells that lie within `reach` of `bounds`."""
        left, top, right, bottom = bounds
        first = math.floor(left - reach), math.floor(top - reach)
        return cls(*first, math.ceil(right + reach) + 1, math.ceil(bottom + reach) + 1)

    @classmethod
    def of_table(cls, table: Table) -> "Cells":
        """Returns the cells of a table, with a border beyond its edges."""
        return cls.around((0, 0, table.width, table.depth), _BEYOND_TABLE)

    @property
    def shape(self) -> tuple[int, int]:
        return self.bottom - self.top, self.right - self.left

    def overlap(self, other: "Cells") -> "Cells | None":
        """Returns the cells that the two rectangles share, if any."""
        left, top = max(self.left, other.left), max(self.top, other.top)
        right, bottom = min(self.right, other.right), min(self.bottom, other.bottom)
        return Cells(left, top, right, bottom) if left < right and top < bottom else None

    def slices(self, inner: "Cells") -> tuple[slice, slice]:
        """Returns the index that picks `inner` out of an array of this rectangle's values."""
        rows = slice(inner.top - self.top, inner.bottom - self.top)
        return rows, slice(inner.left - self.left, inner.right - self.left)


class ClearanceMap(NamedTuple):
    """The distance to the nearest obstacle at every whole inch. It is negative inside one."""

    cells: Cells
    values: _Grid
    """By row and column. Several maps of the same cells may be stacked in front of those."""

    @classmethod
    def blank(cls, cells: Cells) -> "ClearanceMap":
        """Returns a map of these cells with no obstacle on it."""
        return cls(cells, np.full(cells.shape, _FAR, np.float32))

    def with_obstacles(self, obstacles: Iterable[Obstacle], reach: float = REACH) -> "ClearanceMap":
        """Returns the map with more obstacles, each measured up to `reach` from its margin."""
        values = self.values.copy()
        for obstacle in obstacles:
            around, whole = _measure_whole_patch(obstacle, reach)
            if not (near := self.cells.overlap(around)):
                continue
            patch = (
                _measure_part_of_patch(obstacle, reach, near)
                if whole is None
                else whole[around.slices(near)]
            )
            ours = values[self.cells.slices(near)]
            np.minimum(ours, patch, out=ours)
        return ClearanceMap(self.cells, values)

    def with_edges(self, table: Table) -> "ClearanceMap":
        """Returns the map with all that lies off the table as one more obstacle."""
        left, top, right, bottom = self.cells
        y, x = np.ogrid[top:bottom, left:right]
        inside = np.minimum(np.minimum(x, table.width - x), np.minimum(y, table.depth - y))
        return ClearanceMap(self.cells, np.minimum(self.values, inside, dtype=np.float32))

    def stack(self, other: "ClearanceMap") -> "ClearanceMap":
        """Returns a map that measures this one and another of the same cells at once."""
        return ClearanceMap(self.cells, np.array([self.values, other.values]))

    def measure(self, x: Array, y: Array) -> Array:
        """Returns the clearance at each point, given as two arrays of the same shape."""
        *layers, rows, columns = self.values.shape
        across = np.subtract(x, self.cells.left, dtype=np.float32)
        down = np.subtract(y, self.cells.top, dtype=np.float32)
        across = np.minimum(np.maximum(across, 0), columns - 1.001)
        down = np.minimum(np.maximum(down, 0), rows - 1.001)
        column, row = np.floor(across), np.floor(down)
        cell, values = (row * columns + column).astype(np.intp), self.values.reshape(*layers, -1)
        across -= column
        north_west, south_west = values.take(cell, -1), values.take(cell + columns, -1)
        north = north_west + (values.take(cell + 1, -1) - north_west) * across
        south = south_west + (values.take(cell + (columns + 1), -1) - south_west) * across
        clearance: Array = north + (south - north) * (down - row)
        return clearance

    def measure_roughly(self, x: Array, y: Array) -> _Grid:
        """Returns how far each given point is from an obstacle, as at the whole inch nearest to it."""
        column = (x + (0.5 - self.cells.left)).astype(np.intp)
        row = (y + (0.5 - self.cells.top)).astype(np.intp)
        *layers, _, columns = self.values.shape
        values = self.values.reshape(*layers, -1)
        return np.asarray(values.take(row * columns + column, -1, mode="clip"))


class _MappedShapes(NamedTuple):
    """A map that `map_shapes` has made, with what it was made of."""

    shapes: dict[int, Shape]
    """By their identities, since shapes are slow to hash."""
    reach: float
    clearance: ClearanceMap


_latest: deque[_MappedShapes] = deque(maxlen=6)


def map_shapes(shapes: Sequence[Shape], cells: Cells, reach: float = REACH) -> ClearanceMap:
    """Returns the map of these shapes. A board grows a piece at a time, so it builds on a recent map."""
    wanted = {id(shape): shape for shape in shapes}
    usable = [
        made
        for made in _latest
        if (made.reach, made.clearance.cells) == (reach, cells)
        and made.shapes.keys() <= wanted.keys()
    ]
    known, _, start = max(usable, key=lambda made: len(made.shapes), default=({}, reach, None))
    if start and len(known) == len(wanted):
        return start
    added = (Obstacle(shape) for key, shape in wanted.items() if key not in known)
    mapped = (start or ClearanceMap.blank(cells)).with_obstacles(added, reach)
    _latest.append(_MappedShapes(wanted, reach, mapped))
    return mapped


@lru_cache(maxsize=4096)
def _measure_whole_patch(obstacle: Obstacle, reach: float) -> tuple[Cells, _Grid | None]:
    """Returns the cells within reach of an obstacle, and the clearance there unless they are many.

    The tiles of a huge table share it.
    """
    if obstacle.shape.is_empty:
        return Cells(0, 0, 0, 0), None
    around = Cells.around(obstacle.shape.bounds, reach + obstacle.margin)
    is_small = math.prod(around.shape) <= _SMALL_PATCH
    return around, _measure_patch(obstacle, reach, around) if is_small else None


@lru_cache(maxsize=256)
def _measure_part_of_patch(obstacle: Obstacle, reach: float, near: Cells) -> _Grid:
    """Returns the clearance in some of the cells round a large obstacle, such as a river."""
    return _measure_patch(obstacle, reach, near)


def _measure_patch(obstacle: Obstacle, reach: float, near: Cells) -> _Grid:
    """Returns the clearance in the cells `near` an obstacle."""
    shape, margin = obstacle
    is_area = isinstance(shape, shapely.Polygon | shapely.MultiPolygon)
    starts, ends = _list_edges(
        shapely.boundary(shapely.orient_polygons(shape)) if is_area else shape
    )
    if len(starts) <= _EDGES_AT_ONCE:
        patch = _measure_to_edges(near, starts, ends, is_area)
    else:
        patch = _measure_by_stretches(near, starts, ends, is_area, reach + margin + 1)
    return patch - np.float32(margin)


def _measure_by_stretches(
    cells: Cells, starts: Array, ends: Array, is_area: bool, reach: float
) -> _Grid:
    """Returns what `_measure_to_edges` would for many edges, but only within `reach` of them."""
    patch = np.full(cells.shape, _FAR, np.float32)
    for first in range(0, len(starts), _EDGES_AT_ONCE):
        stretch = starts[first : first + _EDGES_AT_ONCE], ends[first : first + _EDGES_AT_ONCE]
        x, y = np.concatenate(stretch).T
        if near := cells.overlap(Cells.around((x.min(), y.min(), x.max(), y.max()), reach)):
            ours, theirs = patch[cells.slices(near)], _measure_to_edges(near, *stretch, is_area)
            np.copyto(ours, theirs, where=np.abs(theirs) < np.minimum(np.abs(ours), reach))
    return patch


def _list_edges(lines: Shape) -> tuple[Array, Array]:
    """Returns the starts and the ends of the straight edges of some lines, a little simplified."""
    rough = shapely.simplify(lines, _SIMPLIFIED_BY, preserve_topology=False)
    if isinstance(rough, shapely.LineString):
        points = shapely.get_coordinates(rough)
        return points[:-1], points[1:]
    points, line = shapely.get_coordinates(shapely.get_parts(rough), return_index=True)
    is_edge = line[:-1] == line[1:]
    return points[:-1][is_edge], points[1:][is_edge]


def _measure_to_edges(cells: Cells, starts: Array, ends: Array, is_area: bool) -> _Grid:
    """Returns the distance from each cell to the nearest edge; negative inside, if they bound an area."""
    lines, half_lengths = [], []
    for (x, y), (end_x, end_y) in zip(starts.tolist(), ends.tolist(), strict=True):
        if length := math.hypot(end_x - x, end_y - y):
            cos, sin = (end_x - x) / length, (end_y - y) / length
            across, down = cells.left - (x + end_x) / 2, cells.top - (y + end_y) / 2
            lines += [cos, sin, across * cos + down * sin, sin, -cos, across * sin - down * cos]
            half_lengths.append([length / 2])
    # For each edge and cell: how far along from the edge's middle, and how far out to its side.
    beyond, aside = np.array(lines, np.float32).reshape(-1, 2, 3).swapaxes(0, 1) @ _list_cells(
        *cells.shape
    )
    np.abs(beyond, out=beyond)
    beyond -= np.array(half_lengths, np.float32).reshape(-1, 1)
    squares = np.square(np.maximum(beyond, 0, out=beyond), out=beyond)
    squares += aside * aside
    least = squares.min(axis=0, initial=_FAR**2)
    distances = np.sqrt(least)
    if is_area:
        # By a corner two edges are as near, and the sum of their sides says which is right.
        distances = np.copysign(distances, (aside * (squares < least + 0.002)).sum(axis=0))
    return np.asarray(distances.reshape(cells.shape))


@lru_cache(maxsize=128)
def _list_cells(rows: int, columns: int) -> _Grid:
    """Returns a column for each cell of a grid, row by row, which holds its column, its row and 1."""
    row, column = np.indices((rows, columns), np.float32).reshape(2, -1)
    return np.array([column, row, np.ones_like(row)])
