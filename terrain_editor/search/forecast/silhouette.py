"""A shape's convex hull in many poses, tested against many points and lines at once.

Directions are whole degrees, and lengths are small whole numbers, which are quick to compare.
"""

from typing import NamedTuple, Self

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import Array, Shape, centre_of
from terrain_editor.placement.poses import Poses

_TICKS = 32  # To the inch. The largest table's diagonal then fits in 16 bits.
_DEGREES = np.arange(360)
_HEADINGS = np.column_stack([np.cos(np.radians(_DEGREES)), np.sin(np.radians(_DEGREES))])
_HALF_TURN, _QUARTER_TURN = 180, 90
_SIDES_TRIED = slice(0, _HALF_TURN, 30)  # A point is tested against the hull from these directions.

Ticks = NDArray[np.int16]


def _in_ticks(inches: Array) -> Ticks:
    """Returns lengths as whole numbers of ticks."""
    return (inches * _TICKS).astype(np.int16)


class Lines(NamedTuple):
    """Straight lines. Each field but `normals` is a column, ready to compare with a row of poses."""

    normals: NDArray[np.intp]
    """The direction at right angles to each line, under half a turn."""
    offsets: Ticks
    """How far each line lies from the table's corner, along its normal."""
    nearer_ends: Ticks
    further_ends: Ticks
    """How far each end lies from that corner, along the line."""

    @classmethod
    def between(cls, starts: Array, ends: Array) -> Self:
        """Returns the line from each start to its end. Rounding its direction turns it about its start."""
        across, down = (ends - starts).T
        normals = np.rint(np.degrees(np.arctan2(-across, down))).astype(np.intp) % _HALF_TURN
        cos, sin = _HEADINGS.take(normals, axis=0).T
        first, second = (y * cos - x * sin for x, y in (starts.T, ends.T))
        offsets = starts[:, 0] * cos + starts[:, 1] * sin
        columns = offsets, np.minimum(first, second), np.maximum(first, second)
        return cls(normals, *(_in_ticks(column)[:, None] for column in columns))

    def select(self, rows: NDArray[np.intp]) -> Self:
        """Returns the lines with these indices."""
        columns = self.offsets, self.nearer_ends, self.further_ends
        return type(self)(self.normals[rows], *(column.take(rows, axis=0) for column in columns))


class Silhouette:
    """The hull of a shape, turned about `origin` by each pose's angle and moved from there to its centre.

    Each answer has a column for each pose.
    """

    def __init__(self, shape: Shape, origin: Point, poses: Poses) -> None:
        corners = shapely.get_coordinates(shape.convex_hull) - origin
        reaches = (corners @ _HEADINGS.T).max(axis=0)
        turned = reaches.take(_DEGREES[:, None] - np.rint(poses.angles).astype(int), mode="wrap")
        extents = _in_ticks(_HEADINGS @ poses.centres.T + turned)
        self._most, self._least = extents[:_HALF_TURN], -extents[_HALF_TURN:]
        middles = np.vstack(poses.transform_points(np.array([centre_of(shape)]) - origin))
        self._along = _in_ticks(_HEADINGS[_QUARTER_TURN:-_QUARTER_TURN] @ middles)

    def holds(self, points: Array) -> Mask:
        """Returns a row for each point: whether it is inside."""
        offsets = _in_ticks(_HEADINGS[_SIDES_TRIED] @ points.T)[:, None]
        least, most = self._least[_SIDES_TRIED, :, None], self._most[_SIDES_TRIED, :, None]
        return np.ascontiguousarray(((least <= offsets) & (offsets <= most)).all(axis=0).T)

    def cuts(self, lines: Lines) -> Mask:
        """Returns a row for each line: whether it meets the hull, with the middle between its ends."""
        along = self._along.take(lines.normals, axis=0)
        is_cut: Mask = self._least.take(lines.normals, axis=0) <= lines.offsets
        is_cut &= self._most.take(lines.normals, axis=0) >= lines.offsets
        is_cut &= along > lines.nearer_ends
        is_cut &= along < lines.further_ends
        return is_cut

    def measure_overlap(self, lines: Lines) -> Array:
        """Returns a row for each line: how far it must shift sideways to pass the hull, if it is cut."""
        sides = (
            lines.offsets - self._least[lines.normals],
            self._most[lines.normals] - lines.offsets,
        )
        return np.asarray(np.minimum(*sides) * self.cuts(lines) / _TICKS)
