"""The 3D view's camera, which circles the table or stands on it and turns its head."""

import math

import numpy as np
from PySide6.QtCore import QSize
from PySide6.QtGui import QMatrix4x4, QVector3D

from terrain_editor.model import Point, Table
from terrain_editor.model.base.geometry import bearing

_CIRCLING_FIELD, _STANDING_FIELD = 42, 75  # Degrees of view, across.
_LOWEST_CIRCLING, _LOWEST_STANDING = 1, -80  # Degrees of elevation.
_DEGREES_A_PIXEL = 0.4
_NECK = 0.001  # Circling at this distance is turning on the spot.
_FILLED = 0.94  # The share of the picture's width or height that a fitted table takes.


class Camera:
    """Looks at a target from a distance. It takes the table's coordinates, with z upwards."""

    def __init__(self) -> None:
        self.is_standing = False
        self._target = QVector3D()
        self._distance = 10.0
        self._azimuth = self._elevation = 0.0
        self._field: float = _CIRCLING_FIELD

    @property
    def eye(self) -> QVector3D:
        """Returns where the camera is."""
        return self._view().inverted()[0].map(QVector3D())

    def matrix_for(self, picture: QSize) -> QMatrix4x4:
        """Returns the matrix from the table's coordinates to a picture's, which run from -1 to 1."""
        aspect = picture.width() / max(1, picture.height())
        upright_field = 2 * math.atan(math.tan(math.radians(self._field) / 2) / aspect)
        nearest = max(0.15, self._distance / 12)  # If it were nearer, doors would flicker on walls.
        lens = QMatrix4x4()
        lens.perspective(math.degrees(upright_field), aspect, nearest, 9000)
        return lens * self._view()

    def orbit(self, azimuth: float, elevation: float) -> None:
        """Looks down from these angles, in degrees. An azimuth of -90 looks from the south."""
        self.is_standing = False
        self._azimuth, self._elevation, self._field = azimuth, elevation, _CIRCLING_FIELD

    def stand_at(self, eye: tuple[float, float, float], towards: Point | None) -> None:
        """Goes to `eye`, and looks level towards a point or, without one, the same way as before."""
        self.is_standing = True
        self._target, self._distance = QVector3D(*eye), _NECK
        if towards:
            self._azimuth = 180 - bearing(eye[:2], towards)
            self._elevation, self._field = 0, _STANDING_FIELD

    def fit(self, table: Table, picture: QSize) -> None:
        """Keeps its angles, and moves until the whole table just fills a picture of this size."""
        corners = [QVector3D(x, y, z) for x, y in table.shape.exterior.coords for z in (-2, 4)]
        self._target = QVector3D(*table.centre, 0)
        self._distance = 3 * max(table.width, table.depth)
        for _ in range(12):  # Nearer corners grow faster, so it closes in by steps.
            matrix = self.matrix_for(picture)
            seen = np.array([matrix.map(corner).toPointF().toTuple() for corner in corners])
            right, up = (seen.max(axis=0) + seen.min(axis=0)) / 4 * picture.toTuple()
            shift = self._view().inverted()[0].mapVector(QVector3D(right, up, 0))
            self._target += shift * self._pixel_size(picture)
            self._distance *= math.sqrt(np.ptp(seen, axis=0).max() / 2 / _FILLED)

    def turn(self, across: float, up: float, picture: QSize) -> None:
        """Circles the target, or turns its head, as far as a drag of so many pixels should."""
        speed = -self._field / picture.width() if self.is_standing else _DEGREES_A_PIXEL
        lowest = _LOWEST_STANDING if self.is_standing else _LOWEST_CIRCLING
        self._azimuth += across * speed
        self._elevation = min(90, max(lowest, self._elevation + up * speed))

    def pan(self, across: float, down: float, picture: QSize) -> None:
        """Moves level with the table, so that the table follows a drag of so many pixels."""
        angle = math.radians(self._azimuth)
        forward = QVector3D(-math.cos(angle), math.sin(angle), 0)
        left = QVector3D(math.sin(angle), math.cos(angle), 0)
        self._target += (left * across + forward * down) * self._pixel_size(picture)

    def zoom(self, factor: float) -> None:
        """Makes things look `factor` times as large: by its lens if standing, else by coming nearer."""
        if self.is_standing:
            self._field = min(110, max(10, self._field / factor))
        else:
            self._distance = min(2000, max(4, self._distance / factor))

    def _pixel_size(self, picture: QSize) -> float:
        """Returns how many inches one pixel of a picture covers, at the target's distance."""
        return 2 * self._distance * math.tan(math.radians(self._field) / 2) / picture.width()

    def _view(self) -> QMatrix4x4:
        """Returns the matrix from the table's coordinates to the camera's own."""
        view = QMatrix4x4()
        view.translate(0, 0, -self._distance)
        view.rotate(self._elevation - 90, 1, 0, 0)
        view.rotate(-self._azimuth - 90, 0, 0, 1)
        view.scale(1, -1, 1)  # The table's y runs south.
        view.translate(-self._target)
        return view
