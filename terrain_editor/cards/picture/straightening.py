"""Turns the part of a picture that shows the table into a view from straight above."""

import math
from collections.abc import Sequence
from typing import NamedTuple, Self

import numpy as np
import shapely
from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from terrain_editor.cards.seeing.filters import Pixels
from terrain_editor.drawing.images.photos import on_white
from terrain_editor.drawing.images.pictures import blank_image
from terrain_editor.drawing.paths import polygon_of
from terrain_editor.model import Point, Points, Table, TerrainError
from terrain_editor.model.base.geometry import Array

_LEAST_SIDE = 60  # Pixels. Less shows no piece's shape.
_PROPORTIONS = 0.04  # The share by which a flat card's proportions may be off.


class Frame(NamedTuple):
    """Where a table lies in a picture."""

    corners: Points
    """The pixels at its corners, clockwise from the top left of the picture."""
    table: Table

    @classmethod
    def from_corners(cls, corners: Points, tables: Sequence[Table]) -> Self:
        """Returns the frame with two opposite corners, or four in any order, for the first of these
        tables that has its proportions. If none has, it is for the first of all.
        """
        if len(corners) == 2:
            (left, top), (right, bottom) = corners
            corners = (*corners, (left, bottom), (right, top))
        if len(corners) != 4:
            raise TerrainError("Give two opposite corners of the table, or all four.")
        x, y = np.mean(corners, axis=0)
        clockwise = tuple(sorted(corners, key=lambda at: math.atan2(at[1] - y, at[0] - x)))
        frames = [cls(clockwise, table) for table in tables]
        frames[0].check()
        return next(filter(cls.has_proportions, frames), frames[0])

    def has_proportions(self) -> bool:
        """Tells whether its corners, placed by hand, could be those of its table."""
        return bool(measure_misfit(np.array([self.corners]), self.table)[0] < 1.5)

    @property
    def pixels_per_inch(self) -> float:
        return math.sqrt(shapely.Polygon(self.corners).area / self.table.area)

    def check(self) -> None:
        """Raises a `TerrainError` unless the corners could be a table's."""
        if min(self._measure_sides()) < _LEAST_SIDE:
            raise TerrainError("The table is too small in this picture to be read.")
        outline = shapely.Polygon(self.corners)
        is_convex = outline.is_valid and outline.area > 0.999 * outline.convex_hull.area
        if not (is_convex and outline.exterior.is_ccw):
            raise TerrainError("The corners cross. Put one on each corner of the table.")

    def to_picture(self) -> QTransform:
        """Returns the transform from the table's inches to the picture's pixels.

        A card that stands upright is turned clockwise, so that its long edges are the table's.
        """
        top, right, bottom, left = self._measure_sides()
        width, depth = self.table.width, self.table.depth
        is_upright = (top + bottom - left - right) * (width - depth) < 0
        corners = (self.corners[3], *self.corners[:3]) if is_upright else self.corners
        table = ((0, 0), (width, 0), (width, depth), (0, depth))
        transform = QTransform()
        QTransform.quadToQuad(polygon_of(table), polygon_of(corners), transform)
        return transform

    def to_table(self, pixel: Point) -> Point:
        """Returns the spot on the table that a pixel of the picture shows."""
        spot = self.to_picture().inverted()[0].map(QPointF(*pixel))
        return spot.x(), spot.y()

    def _measure_sides(self) -> list[float]:
        return [math.dist(self.corners[i], self.corners[(i + 1) % 4]) for i in range(4)]


def measure_misfit(boxes: Array, table: Table) -> Array:
    """Returns how far each box is from a table's proportions. Over 1 is too far, even for a photo."""
    sides = np.log(np.linalg.norm(boxes - np.roll(boxes, -1, axis=1), axis=2))
    top, right, bottom, left = sides.T
    error = np.abs(np.abs(top + bottom - left - right) / 2 - abs(np.log(table.width / table.depth)))
    misfit: Array = error / (_PROPORTIONS + 0.7 * (np.abs(top - bottom) + np.abs(left - right)))
    return misfit


def straighten(image: QImage, frame: Frame, length: int) -> QImage:
    """Returns the table alone, with `length` pixels along its longer side."""
    table = frame.table
    scale = length / table.length
    size = QSize(round(table.width * scale), round(table.depth * scale))
    # It is warped at about its own sharpness first, since a painter shrinks roughly.
    straight = blank_image(size * min(4, math.ceil(frame.pixels_per_inch / scale)))
    to_pixels = QTransform.fromScale(
        straight.width() / table.width, straight.height() / table.depth
    )
    with QPainter(straight) as painter:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setTransform(frame.to_picture().inverted()[0] * to_pixels)
        painter.drawImage(image.rect(), image)
    return straight.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)


def read_pixels(image: QImage, size: QSize | None = None) -> Pixels:
    """Returns a picture's red, green and blue, at another size if asked. What is clear is white."""
    if size:
        image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    flat = on_white(image).convertToFormat(QImage.Format.Format_RGBX8888)
    rows = np.frombuffer(flat.constBits(), np.uint8).reshape(flat.height(), flat.width(), 4)
    return rows[..., :3].copy()
