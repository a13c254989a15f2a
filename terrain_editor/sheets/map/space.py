"""Finds each label a place where it covers no other, at a cost that does not grow with them."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.model import Point
from terrain_editor.model.base.geometry import Array, Shape

_TAKEN = 1e6
_GOLDEN_ANGLE = 2.39996
_STEPS = np.arange(900)
_TURNS = _STEPS * _GOLDEN_ANGLE
_SPIRAL = np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) * np.sqrt(_STEPS / len(_STEPS))[:, None]
"""Evenly spread over a disc of radius 1, the nearest to its centre first."""


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2


def box_round(centre: Point, width: float, height: float) -> Box:
    x, y = centre
    return Box(x - width / 2, y - height / 2, x + width / 2, y + height / 2)


def around(centre: Point, reach: float) -> tuple[Array, Array]:
    """Places within `reach`, and how far off each is."""
    return centre + _SPIRAL * reach, np.hypot(*_SPIRAL.T) * reach


class LabelSpace:
    """A grid with a cell to the point, each holding what a label loses by covering it."""

    def __init__(self, bounds: Box) -> None:
        self._origin = np.floor(bounds[:2])
        self._size = np.ceil(bounds[2:] - self._origin).astype(int)
        self._losses = np.zeros(tuple(self._size))

    def reserve(self, box: Box) -> None:
        self.discourage(box, _TAKEN)

    def discourage(self, box: Box, loss: float) -> None:
        self._losses[self._cells(box)] += loss

    def discourage_shape(self, shape: Shape, loss: float) -> None:
        across, down = self._cells(Box(*shape.bounds))
        x, y = np.ogrid[across, down]
        left, top = self._origin + 0.5
        self._losses[across, down] += loss * shapely.contains_xy(shape, x + left, y + top)

    def place(self, width: float, height: float, centres: Array, losses: Array) -> Box | None:
        """Takes the free place that loses least, by its own loss and the mean of what it covers."""
        half = np.array([width, height]) / 2
        low = np.floor(centres - half - self._origin).astype(int)
        high = np.ceil(centres + half - self._origin).astype(int)
        inside = np.flatnonzero(((low >= 0) & (high <= self._size)).all(axis=1))
        if not len(inside):
            return None
        start, stop = low[inside].min(axis=0), high[inside].max(axis=0)
        sums = np.zeros(tuple(stop - start + 1))
        sums[1:, 1:] = self._losses[start[0] : stop[0], start[1] : stop[1]].cumsum(0).cumsum(1)
        (left, top), (right, bottom) = (low[inside] - start).T, (high[inside] - start).T
        covered = sums[right, bottom] - sums[left, bottom] - sums[right, top] + sums[left, top]
        totals = np.where(covered < _TAKEN / 2, covered / (width * height) + losses[inside], np.inf)
        if math.isinf(totals.min()):
            return None
        x, y = centres[inside[totals.argmin()]].tolist()
        self.reserve(box := box_round((x, y), width, height))
        return box

    def place_near(self, width: float, height: float, point: Point) -> Box:
        """However far off that has to be. Only on a full map does it cover another."""
        for reach in (3 * height, 9 * height, 27 * height):
            centres, distances = around(point, reach)
            if box := self.place(width, height, centres, distances / height):
                return box
        return box_round(point, width, height)

    def _cells(self, box: Box) -> tuple[slice, slice]:
        left, top = np.clip(np.floor(box[:2] - self._origin), 0, self._size).astype(int).tolist()
        right, bottom = np.clip(np.ceil(box[2:] - self._origin), 0, self._size).astype(int).tolist()
        return slice(left, right), slice(top, bottom)
