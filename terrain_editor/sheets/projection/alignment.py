"""Where a patch of the table is on a display. Four corners fix that, however the projector hangs."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QSize
from PySide6.QtGui import QTransform

from terrain_editor.drawing.labels.label_placer import Bounds
from terrain_editor.drawing.paths import polygon_of
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import cross
from terrain_editor.sheets.projection.patches import corners_of, size_of

_FIRST_SHARE = 0.8  # Of the display, which leaves room to drag the corners outwards.
_LEAST_BEND = 0.005  # The share of the display that two sides must span at each corner.
_SLACK = 1e-6


@dataclass(frozen=True)
class Alignment:
    """A patch of the table, and the points of a display whose light falls on its corners."""

    patch: Bounds
    corners: tuple[Point, ...]
    """Clockwise on the table from the north-west, as shares of the display's width and height."""

    @classmethod
    def guess(cls, patch: Bounds, display: QSize) -> Self:
        """Returns the patch in the middle of the display, turned if its long side then fits better."""
        width, depth = size_of(patch)
        is_turned = (width - depth) * (display.width() - display.height()) < 0
        across, down = (depth, width) if is_turned else (width, depth)
        across, down = across / display.width(), down / display.height()
        scale = _FIRST_SHARE / max(across, down)
        upright = cls(
            patch, tuple(corners_of(Bounds.around((0.5, 0.5), across * scale, down * scale)))
        )
        return upright.turned() if is_turned else upright

    @cached_property
    def is_sound(self) -> bool:
        """Tells whether a flat table could look like this: the sides neither cross nor bend inwards."""
        sides = np.roll(self.corners, -1, axis=0) - self.corners
        bends = cross(sides, np.roll(sides, -1, axis=0))
        return bool((bends > _LEAST_BEND).all() or (bends < -_LEAST_BEND).all())

    @property
    def is_on_the_display(self) -> bool:
        return all(-_SLACK <= share <= 1 + _SLACK for corner in self.corners for share in corner)

    def transform_to(self, display: QSize) -> QTransform:
        """Returns the warp from inches of table to pixels of a display. The alignment must be sound."""
        return self._warp * QTransform.fromScale(display.width(), display.height())

    def measure_pixel(self, display: QSize) -> float:
        """Returns roughly how many inches of table one pixel of a display covers."""
        pixels = shapely.Polygon(self.corners).area * display.width() * display.height()
        return math.sqrt(math.prod(size_of(self.patch)) / pixels)

    def with_corner(self, index: int, at: Point) -> Self:
        """Returns the alignment with one corner at `at`, or as near to that as the display reaches."""
        kept = min(max(at[0], 0), 1), min(max(at[1], 0), 1)
        return replace(self, corners=(*self.corners[:index], kept, *self.corners[index + 1 :]))

    def nudged(self, index: int, east: float, south: float) -> Self:
        """Returns the alignment with one corner's light moved by so many inches on the table.

        While the corners cross, the table has no directions, so the display's are taken.
        """
        if not self.is_sound:
            (x, y), (width, depth) = self.corners[index], size_of(self.patch)
            return self.with_corner(index, (x + east / width, y + south / depth))
        x, y = corners_of(self.patch)[index]
        return self.with_corner(index, self._map((x + east, y + south)))

    def turned(self) -> Self:
        """Returns the alignment with each corner in the place of the next, which is a quarter turn."""
        return replace(self, corners=(*self.corners[1:], self.corners[0]))

    def mirrored(self) -> Self:
        """Returns the alignment with west and east swapped."""
        return replace(self, corners=tuple(self.corners[index] for index in (1, 0, 3, 2)))

    def carried_to(self, patch: Bounds) -> Self | None:
        """Returns a sound alignment for a patch of another size, with the same scale and north-west corner.

        There is none if the display does not reach that far.
        """
        (width, depth), (left, top) = size_of(patch), self.patch[:2]
        corners = corners_of(Bounds(left, top, left + width, top + depth))
        carried = type(self)(patch, tuple(map(self._map, corners)))
        return carried if carried.is_on_the_display and carried.is_sound else None

    @cached_property
    def _warp(self) -> QTransform:
        """Gives the warp from inches of table to shares of the display."""
        on_table, on_display = (
            polygon_of(corners) for corners in (corners_of(self.patch), self.corners)
        )
        warp = QTransform()
        QTransform.quadToQuad(on_table, on_display, warp)
        return warp

    def _map(self, point: Point) -> Point:
        """Returns the point of the display whose light falls on a point of the table."""
        lit = self._warp.map(QPointF(*point))
        return lit.x(), lit.y()
