"""Finds each label a place where it hides little and covers no other label. It needs no Qt.

Whoever has a label proposes places for it, as an array of boxes with a cost for each. A `Clutter`
adds the cost of what each box would hide, and sorts them. A `LabelPlacer` then takes the first that
is still free. Any unit will do, so the screen, paper and the phone all use this. By convention, a
label pays 1 for standing its own height further from what it names.
"""

from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.model import Point
from terrain_editor.model.base.geometry import Array, Shape

_GOLDEN_ANGLE = 2.39996
_STEPS = np.arange(900)
_TURNS = _STEPS * _GOLDEN_ANGLE
_RADII = np.sqrt(_STEPS / len(_STEPS))
_SPIRAL = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) * _RADII[:, None]


class Bounds(NamedTuple):
    """A box that is square to the page. An array of boxes has a row like this for each."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, centre: Point, width: float, height: float) -> "Bounds":
        """Returns the box of this size that has its middle at `centre`."""
        x, y = centre
        return cls(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


def boxes_around(centres: Array, size: tuple[float, float]) -> Array:
    """Returns an array of boxes, all of one width and height, with their middles at `centres`."""
    half = np.divide(size, 2)
    return np.hstack([centres - half, centres + half])


def points_near(centre: Point, reach: float) -> tuple[Array, Array]:
    """Returns points spread evenly within `reach` of `centre`, and the distance of each from it."""
    return centre + _SPIRAL * reach, _RADII * reach


class Clutter:
    """What labels had better not hide: a grid in which each cell holds the cost of covering it."""

    def __init__(self, bounds: Bounds, cell: float = 1) -> None:
        self._cell = cell
        self._origin = np.floor(np.divide(bounds[:2], cell))
        self._size = np.ceil(np.divide(bounds[2:], cell) - self._origin).astype(int)
        self._costs = np.zeros(tuple(self._size))

    def add_box(self, box: Bounds, cost: float) -> None:
        """Adds `cost` to each cell that the box touches. A negative cost takes it away again."""
        [left], [top], [right], [bottom] = self._cells_under(np.array([box]))
        self._costs[left:right, top:bottom] += cost

    def add_shape(self, shape: Shape, cost: float) -> None:
        """Adds `cost` to each cell whose middle is in the shape."""
        [left], [top], [right], [bottom] = self._cells_under(np.array([shape.bounds]))
        x = (np.arange(left, right) + self._origin[0] + 0.5) * self._cell
        y = (np.arange(top, bottom) + self._origin[1] + 0.5) * self._cell
        self._costs[left:right, top:bottom] += cost * shapely.contains_xy(shape, x[:, None], y)

    def rank(self, boxes: Array, own_costs: Array) -> Array:
        """Returns the boxes, cheapest first, by their own costs plus the mean cost of their cells."""
        low, high = self._cells_under(boxes).reshape(2, 2, -1)
        start, stop = low.min(axis=1), high.max(axis=1)
        # In a table of running sums, the sum over any box is four look-ups.
        sums = np.zeros(tuple(stop - start + 1))
        sums[1:, 1:] = self._costs[start[0] : stop[0], start[1] : stop[1]].cumsum(0).cumsum(1)
        (left, top), (right, bottom) = low - start[:, None], high - start[:, None]
        covered = sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top]
        cell_counts = np.maximum((right - left) * (bottom - top), 1)
        # Rounded, so that the noise in the sums does not choose between equal places.
        totals = np.round(own_costs + covered / cell_counts, 6)
        ranked: Array = boxes[totals.argsort(kind="stable")]
        return ranked

    def _cells_under(self, boxes: Array) -> NDArray[np.intp]:
        """Returns four rows: the boxes' first columns and rows, and those beyond their last."""
        sides = np.ascontiguousarray(boxes.T).reshape(2, 2, -1) / self._cell
        cells = np.array([np.floor(sides[0]), np.ceil(sides[1])]) - self._origin[:, None]
        inside = np.minimum(np.maximum(cells, 0), self._size[:, None])
        return np.asarray(inside, np.intp).reshape(4, -1)


class LabelPlacer:
    """Gives labels their places one at a time, so the most needed should be asked for first."""

    def __init__(self, bounds: Bounds | None = None, gap: float = 0) -> None:
        """Labels will keep within `bounds`, if there are any, and `gap` away from each other."""
        self._bounds = bounds
        self._margin = np.array([-gap, -gap, gap, gap])
        self._taken: Array = np.empty((0, 4))

    def reserve(self, box: Bounds) -> None:
        """Keeps all later labels off this box."""
        self._taken = np.concatenate([self._taken, [self._margin + box]])

    def place(self, boxes: Array) -> Bounds | None:
        """Reserves and returns the first of `boxes` that is free, or returns None if none is."""
        for tried in (boxes[:1], boxes[:64], boxes):  # One of the best is usually free.
            clashes = self._count_clashes(tried)
            if not clashes[best := clashes.argmin()]:
                return self._take(tried[best])
        return None

    def place_anyway(self, boxes: Array) -> Bounds:
        """Reserves and returns the first of `boxes` that is free, or else the least crowded."""
        return self.place(boxes) or self._take(boxes[self._count_clashes(boxes).argmin()])

    def _take(self, box: Array) -> Bounds:
        """Reserves one row of an array of boxes, and returns it."""
        taken = Bounds(*box.tolist())
        self.reserve(taken)
        return taken

    def _count_clashes(self, boxes: Array) -> Array:
        """Counts the reserved boxes that each box overlaps. One out of bounds counts infinity."""
        low, high, taken = boxes[:, :2], boxes[:, 2:], self._taken
        if len(boxes) > 1:  # So that the work does not grow with the labels elsewhere on the map.
            (x, y), (far_x, far_y) = low.min(axis=0), high.max(axis=0)
            left, top, right, bottom = taken.T
            taken = taken[(left < far_x) & (right > x) & (top < far_y) & (bottom > y)]
        left, top, right, bottom = taken.T
        meets_across = (low[:, :1] < right) & (high[:, :1] > left)
        meets_down = (low[:, 1:] < bottom) & (high[:, 1:] > top)
        clashes: Array = (meets_across & meets_down).sum(axis=1, dtype=float)
        if self._bounds:
            clashes[((low < self._bounds[:2]) | (high > self._bounds[2:])).any(axis=1)] = np.inf
        return clashes
