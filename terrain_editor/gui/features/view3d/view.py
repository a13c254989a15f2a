"""The camera: circling the table, or standing on it and turning its head."""

import math

import numpy as np
from pyqtgraph import Vector
from pyqtgraph.opengl import GLViewWidget
from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMatrix4x4,
    QMouseEvent,
    QResizeEvent,
    QSurfaceFormat,
    QVector3D,
    QWheelEvent,
)
from PySide6.QtOpenGL import QOpenGLFramebufferObject, QOpenGLFramebufferObjectFormat
from PySide6.QtWidgets import QApplication

from terrain_editor.drawing.solids.props import Prop, first_met
from terrain_editor.gui.features.view3d.board_item import BoardItem, Showing
from terrain_editor.model import Point, Table
from terrain_editor.model.base.geometry import Array, bearing

_SKY = "#dde5ec"
_FIELD_OF_VIEW, _EYE_FIELD_OF_VIEW = 42, 75  # Degrees, across.
_SAMPLES = 4
_LOWEST = 1  # Degrees above the table, when circling it.
_NECK = 0.001  # Orbiting at this distance is turning on the spot.
_Place = tuple[float, float, float]


class View(GLViewWidget):  # type: ignore[misc]
    clicked = Signal(object)
    """With the prop under the pointer, if any."""
    double_clicked = Signal(object, object)
    """With the prop, and the place on the table."""

    def __init__(self, showing: Showing) -> None:
        super().__init__()
        self.setAccessibleName("The table in 3D")
        self.setMinimumSize(240, 180)
        self.setBackgroundColor(_SKY)
        smooth = QSurfaceFormat(self.format())
        smooth.setSamples(_SAMPLES)
        self.setFormat(smooth)
        self.board = BoardItem(showing)
        self.addItem(self.board)
        self.is_standing = False
        self._is_fitted = True
        self._pressed_at = QPointF()

    def circle(self, azimuth: float, elevation: float) -> None:
        """With the whole table in view. An azimuth of -90 looks from the south."""
        self.is_standing, self._is_fitted = False, True
        self.setCameraParams(azimuth=azimuth, elevation=elevation, fov=_FIELD_OF_VIEW)
        self._fit(self.board.showing.layout.table)

    def stand(self, eye: _Place, towards: Point | None) -> None:
        self.is_standing, self._is_fitted = True, False
        self.setCameraPosition(Vector(eye[0], -eye[1], eye[2]), _NECK)
        if towards:
            azimuth = 180 - bearing(eye[:2], towards)
            self.setCameraParams(azimuth=azimuth, elevation=0, fov=_EYE_FIELD_OF_VIEW)

    def met_at(self, position: QPointF) -> tuple[Prop | None, Array | None]:
        x, y = 2 * position.x() / self.width() - 1, 1 - 2 * position.y() / self.height()
        back = self._camera().inverted()[0]
        near, far = (np.array(back.map(QVector3D(x, y, z)).toTuple()) for z in (-1, 0.9))
        return first_met(self.board.showing.props, near, (far - near) / np.linalg.norm(far - near))

    def picture(self, most: QSize) -> QImage:
        size = self.size().scaled(most, Qt.AspectRatioMode.KeepAspectRatio)
        whole, form = (0, 0, size.width(), size.height()), QOpenGLFramebufferObjectFormat()
        form.setAttachment(QOpenGLFramebufferObject.Attachment.Depth)
        form.setSamples(_SAMPLES)
        self.makeCurrent()
        buffer = QOpenGLFramebufferObject(size, form)
        buffer.bind()
        self.context().functions().glViewport(*whole)
        self.paint(region=whole, viewport=whole)
        return buffer.toImage().convertToFormat(QImage.Format.Format_RGB32)

    def _camera(self) -> QMatrix4x4:
        """From the table's coordinates to the screen's, which run from -1 to 1."""
        whole = self.getViewport()
        camera: QMatrix4x4 = self.projectionMatrix(whole, whole) * self.viewMatrix()
        camera.scale(1, -1, 1)
        return camera

    def _fit(self, table: Table) -> None:
        corners = [QVector3D(x, y, z) for x, y in table.shape.exterior.coords for z in (-2, 4)]
        x, y = table.centre
        self.setCameraPosition(Vector(x, -y, 0), 3 * max(table.width, table.depth))
        for _ in range(12):  # Nearer corners grow faster, so it closes in by steps.
            seen = np.array([self._camera().map(each).toPointF().toTuple() for each in corners])
            across, up = (seen.max(axis=0) + seen.min(axis=0)) / 4 * (self.width(), self.height())
            self.pan(-across, up, 0, relative="view")
            self.opts["distance"] *= (np.ptp(seen, axis=0).max() / 1.88) ** 0.5

    def projectionMatrix(self, region: object, viewport: tuple[int, ...]) -> QMatrix4x4:
        """With a near plane as far off as it can be, so that a door does not flicker on its wall."""
        aspect, lens = viewport[2] / max(1, viewport[3]), QMatrix4x4()
        upright = 2 * math.atan(math.tan(math.radians(self.opts["fov"]) / 2) / aspect)
        lens.perspective(math.degrees(upright), aspect, max(0.15, self.opts["distance"] / 12), 9000)
        return lens

    def orbit(self, azim: float, elev: float) -> None:
        self._is_fitted = False
        speed = -self.opts["fov"] / self.width() if self.is_standing else 0.4
        super().orbit(azim * speed, elev * speed)
        self.opts["elevation"] = max(self.opts["elevation"], -80 if self.is_standing else _LOWEST)

    def initializeGL(self) -> None:
        super().initializeGL()
        self.context().aboutToBeDestroyed.connect(self.let_go)

    def let_go(self) -> None:
        self.makeCurrent()
        self.board.free()
        self.doneCurrent()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_fitted:
            self._fit(self.board.showing.layout.table)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self.mousePos = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        moved, self.mousePos = event.position() - self.mousePos, event.position()
        is_plain = event.buttons() == Qt.MouseButton.LeftButton and not event.modifiers()
        if is_plain or self.is_standing:
            self.orbit(-moved.x(), moved.y())
        else:
            self._is_fitted = False
            self.pan(moved.x(), moved.y(), 0, relative="view-upright")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        moved = (event.position() - self._pressed_at).manhattanLength()
        if event.button() == Qt.MouseButton.LeftButton and moved < QApplication.startDragDistance():
            self.clicked.emit(self.met_at(event.position())[0])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = QPointF(-1000, -1000)  # The release that follows is no click.
        prop, place = self.met_at(event.position())
        if place is not None:
            self.double_clicked.emit(prop, (float(place[0]), float(place[1])))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom(1.15 ** (event.angleDelta().y() / 120))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key
        across = (event.key() == key.Key_Right) - (event.key() == key.Key_Left)
        up = (event.key() == key.Key_Up) - (event.key() == key.Key_Down)
        self.orbit(20 * across, 20 * up)

    def zoom(self, factor: float) -> None:
        self._is_fitted = False
        if self.is_standing:
            self.setCameraParams(fov=min(110, max(10, self.opts["fov"] / factor)))
        else:
            self.setCameraParams(distance=min(2000, max(4, self.opts["distance"] / factor)))
