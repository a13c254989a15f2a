"""Chooses the few thousand lines of sight that stand for all those of a grid."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from terrain_editor.analysis.measures.fairness import zone_points
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.analysis.sight.shadows import Bits, unpack_bits
from terrain_editor.analysis.sight.survey import Grid
from terrain_editor.model import Zone
from terrain_editor.model.base.geometry import Array
from terrain_editor.search.forecast.ground import EVEN_STEPS
from terrain_editor.search.forecast.silhouette import Lines

Indices = NDArray[np.intp]
LINES_IN_A_SET = 1200
_MOST_POINTS = 1500
_FRONT_DEPTH = 2  # In cells.
_BEARINGS = 2**16
_GOLDEN_STEP = 0.6180339887  # Its multiples, less their whole parts, spread evenly from 0 to 1.


class Standoff(NamedTuple):
    """One zone's points, and the front of the enemy's zone: whatever sees them looks past that.

    Both are indices of the sample's points.
    """

    own: Indices
    front: Indices
    bearings: NDArray[np.uint16]
    """A row for each own point: the direction to each point of the front, which is never 0."""


class Sample:
    """Some of a grid's points, and three sets of lines among them.

    The sets stand for the first side's view, the second side's, and all the table's sight.
    """

    def __init__(self, zones: tuple[Zone, ...], grid: Grid) -> None:
        count, in_zones = len(grid.points), zone_points(zones, grid)
        fronts = [_find_front(in_zone, grid) for in_zone in in_zones]
        dither = np.column_stack(np.divmod(np.arange(count), grid.shape[1])) @ EVEN_STEPS % 1
        is_chosen = dither < _MOST_POINTS / count
        [self.indices] = (is_chosen | fronts[0] | fronts[1]).nonzero()
        self.points, anywhere = grid.points[self.indices], is_chosen[self.indices]
        first, second = (anywhere & in_zone[self.indices] for in_zone in in_zones)
        between = anywhere & ~first & ~second
        sets = (first, between), (second, between), (anywhere, anywhere)
        self.starts, self.ends = np.hstack([_pair_up(self.points, *ends) for ends in sets])
        self.lines = Lines.between(self.points[self.starts], self.points[self.ends])
        self.standoffs = self._face(first, fronts[1]), self._face(second, fronts[0])

    def pick_from(self, hidden: Bits) -> tuple[Mask, ...]:
        """Returns which of its lines are marked in these rows of bits, and which of each standoff's."""
        starts, ends = self.indices[self.starts], self.indices[self.ends]
        lines = hidden.view(np.uint8)[starts, ends >> 3] >> (ends & 7) & 1
        across = (
            unpack_bits(hidden[self.indices[front]], len(hidden)).T[self.indices[own]]
            for own, front, _ in self.standoffs
        )
        return lines.astype(bool), *map(np.ascontiguousarray, across)

    def _face(self, own: Mask, enemy_front: Mask) -> Standoff:
        """Returns the standoff between some of the sample's points and some of the grid's."""
        [front], spots = enemy_front[self.indices].nonzero(), self.points @ (1, 1j)
        towards = spots[front] - spots[own, None]
        angles = np.angle(towards * towards.sum(axis=1, keepdims=True).conjugate())
        bearings = (angles / (2 * np.pi) + 0.5) * _BEARINGS
        return Standoff(own.nonzero()[0], front, bearings.clip(1, _BEARINGS - 1).astype(np.uint16))


sample_for = lru_cache(maxsize=4)(Sample)


def _find_front(in_zone: Mask, grid: Grid) -> Mask:
    """Returns the points of a zone that are near its border, where that is not the table's edge."""
    inner = in_zone.reshape(grid.shape)
    for _ in range(_FRONT_DEPTH):
        padded = np.pad(inner, 1, constant_values=True)
        inner = inner & padded[2:, 1:-1] & padded[:-2, 1:-1] & padded[1:-1, 2:] & padded[1:-1, :-2]
    return in_zone & ~inner.ravel()


def _pair_up(points: Array, starts: Mask, ends: Mask) -> Indices:
    """Returns two rows of indices of points, which pair each patch of starts with each patch of ends."""
    if not (starts.any() and ends.any()):
        return np.zeros((2, LINES_IN_A_SET), np.intp)
    turns = np.arange(LINES_IN_A_SET)
    shares = (turns + 0.5) / LINES_IN_A_SET, turns * _GOLDEN_STEP % 1
    orders = (_order_by_patch(points, among) for among in (starts, ends))
    pairs = zip(orders, shares, strict=True)
    return np.array([order[(share * len(order)).astype(int)] for order, share in pairs])


def _order_by_patch(points: Array, among: Mask) -> Indices:
    """Returns the indices of some points, up and down narrow strips, so that a run of them is a patch."""
    x, y = points[among].T
    width = np.sqrt((np.ptp(x) + 1) * (np.ptp(y) + 1) / np.sqrt(LINES_IN_A_SET))
    strips = x // width
    return np.flatnonzero(among)[np.lexsort((np.where(strips % 2, y, -y), strips))]
