"""Works the light as a user does, and measures its pictures with no help from the program."""

import numpy as np
import shapely
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from terrain_editor.gui.features.projector.commands import ProjectorCommands
from tests.gui.user import LEFT

EIGHTH = 1 / 8


def rectangle(left, top, right, bottom):
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def homography(sources, targets):
    """The function that takes four points to four others, by the eight linear equations."""
    rows, values = [], []
    for (x, y), (u, v) in zip(sources, targets, strict=True):
        rows += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        values += [u, v]
    matrix = np.append(np.linalg.solve(rows, values), 1).reshape(3, 3)

    def warp(points):
        warped = np.column_stack([points, np.ones(len(points))]) @ matrix.T
        return warped[:, :2] / warped[:, 2:]

    return warp


class Photo:
    """What falls on the table, if the pixels `corners` of a picture light the corners of `patch`."""

    def __init__(self, pixmap, corners, patch):
        image = pixmap.toImage().convertToFormat(QImage.Format.Format_RGBX8888)
        rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
        self.pixels = rows[..., :3].astype(np.int16)
        self._unwarp = homography(corners, rectangle(*patch))

    def find(self, colour):
        """The points of the table on which a pixel of about this colour is centred."""
        wanted = np.frombuffer(bytes.fromhex(colour), np.uint8)
        rows, columns = np.nonzero((abs(self.pixels - wanted) < 60).all(axis=2))
        return self._unwarp(np.column_stack([columns, rows]) + 0.5)

    def measure_misfit(self, colour, shapes):
        """How far, at worst, such light is from the shapes' outlines, or a point of those from it."""
        lit = shapely.points(self.find(colour))
        if not len(lit):
            return np.inf
        outlines = shapely.GeometryCollection([shape.boundary for shape in shapes])
        along = shapely.points(shapely.get_coordinates(outlines.segmentize(0.25)))
        _, gaps = shapely.STRtree(lit).query_nearest(along, return_distance=True)
        return max(shapely.distance(lit, outlines).max(), gaps.max())


class Builder:
    """Works the controls and the lit display of a user's editor."""

    def __init__(self, user):
        self.user = user

    @property
    def controls(self):
        return self.user.window.editor.instance(ProjectorCommands).controls

    @property
    def light(self):
        return self.controls.light

    def open(self):
        self.user.menu("File", "Build by Light")
        return self

    def push(self, name):
        self.user.push(name, self.controls)

    def choose(self, name, label):
        self.user.choose(name, label, self.controls)

    def read(self):
        QApplication.processEvents()
        labels = self.controls.findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())

    def keys(self, *sequences):
        for sequence in sequences:
            combination = QKeySequence(sequence)[0]
            target = self.light or self.controls.copy
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def list_rings(self, view=None):
        """The pixels at which the four rings are."""
        size = (view or self.light).size().toTuple()
        return np.multiply(self.controls.projection.line_up.alignment.corners, size)

    def drag_rings(self, targets, view=None):
        """Takes each ring to a pixel. They keep any part of a pixel, so it returns where they are."""
        view, reached = view or self.light, []
        for ring, target in zip(self.list_rings(view), targets, strict=True):
            QTest.mousePress(view, LEFT, pos=QPoint(*map(round, ring)))
            QTest.mouseMove(view, QPoint(*target))
            QTest.mouseRelease(view, LEFT, pos=QPoint(*target))
            reached.append(target + ring - ring.round())
        return reached

    def photograph(self, corners, patch):
        return Photo(self.light.grab(), corners, patch)
