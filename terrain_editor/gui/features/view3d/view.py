"""The widget that shows the board in 3D, and moves the camera by the mouse and the keys."""

import numpy as np
from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QMouseEvent,
    QResizeEvent,
    QSurfaceFormat,
    QVector3D,
    QWheelEvent,
)
from PySide6.QtOpenGL import QOpenGLFramebufferObject, QOpenGLFramebufferObjectFormat
from PySide6.QtOpenGLWidgets import QOpenGLWidget
from PySide6.QtWidgets import QApplication

from terrain_editor.drawing.solids.props import Prop, find_first_hit
from terrain_editor.gui.features.view3d.camera import Camera
from terrain_editor.gui.features.view3d.renderer import BoardRenderer, SceneContents
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import Array

_SAMPLES = 4
_KEY_STEP = 20  # An arrow key turns the camera as far as a drag of so many pixels.


class View3d(QOpenGLWidget):
    """Draws the board in 3D, and turns, pans and zooms its camera."""

    clicked = Signal(object)
    """Carries the prop that was clicked, or `None`."""
    double_clicked = Signal(object, object)
    """Carries the prop that was double-clicked, or `None`, and the place on the table."""

    def __init__(self, showing: SceneContents) -> None:
        """Asks for an antialiased surface, and makes the renderer and the camera."""
        super().__init__()
        self.setAccessibleName("The table in 3D")
        self.setMinimumSize(240, 180)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        smooth = QSurfaceFormat(self.format())
        smooth.setSamples(_SAMPLES)
        self.setFormat(smooth)
        self.board = BoardRenderer(showing)
        self._camera = Camera()
        self._is_fitted = True
        self._pressed_at = self._dragged_to = QPointF()

    def orbit(self, azimuth: float, elevation: float) -> None:
        """Shows the whole table from these angles. An azimuth of -90 looks from the south."""
        self._camera.orbit(azimuth, elevation)
        self._camera.fit(self.board.showing.layout.table, self.size())
        self._is_fitted = True
        self.update()

    def stand_at(self, eye: tuple[float, float, float], towards: Point | None) -> None:
        """Shows what is seen from `eye`, looking towards a point or else the same way as before."""
        self._camera.stand_at(eye, towards)
        self._show_moved_camera()

    def render_picture(self, most: QSize) -> QImage:
        """Returns a picture of what the view shows, as large as fits within `most`."""
        size = self.size().scaled(most, Qt.AspectRatioMode.KeepAspectRatio)
        form = QOpenGLFramebufferObjectFormat()
        form.setAttachment(QOpenGLFramebufferObject.Attachment.Depth)
        form.setSamples(_SAMPLES)
        self.makeCurrent()
        buffer = QOpenGLFramebufferObject(size, form)
        self.board.paint(self._camera, buffer.handle(), size)
        return buffer.toImage().convertToFormat(QImage.Format.Format_RGB32)

    def free_graphics(self) -> None:
        """Frees all that the view holds on the graphics card."""
        self.makeCurrent()
        self.board.free()
        self.doneCurrent()

    def _find_under(self, position: QPointF) -> tuple[Prop | None, Array | None]:
        """Returns the prop that is seen at a pixel, if any, and the point in space that is seen."""
        x, y = 2 * position.x() / self.width() - 1, 1 - 2 * position.y() / self.height()
        to_table = self._camera.matrix_for(self.size()).inverted()[0]
        near, far = (np.array(to_table.map(QVector3D(x, y, z)).toTuple()) for z in (-1, 0.9))
        return find_first_hit(
            self.board.showing.props, near, (far - near) / np.linalg.norm(far - near)
        )

    def _show_moved_camera(self) -> None:
        """Repaints, and from now on leaves the camera where it is when the view is resized."""
        self._is_fitted = False
        self.update()

    def initializeGL(self) -> None:
        self.context().aboutToBeDestroyed.connect(self.free_graphics)

    def paintGL(self) -> None:
        pixels = self.size() * self.devicePixelRatioF()
        self.board.paint(self._camera, self.defaultFramebufferObject(), pixels)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._is_fitted:
            self._camera.fit(self.board.showing.layout.table, self.size())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_at = self._dragged_to = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Turns the camera for a plain left drag or while it stands on the table, and otherwise pans it."""
        moved = event.position() - self._dragged_to
        self._dragged_to = event.position()
        is_plain = event.buttons() == Qt.MouseButton.LeftButton and not event.modifiers()
        if is_plain or self._camera.is_standing:
            self._camera.turn(-moved.x(), moved.y(), self.size())
        else:
            self._camera.pan(moved.x(), moved.y(), self.size())
        self._show_moved_camera()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        moved = (event.position() - self._pressed_at).manhattanLength()
        if event.button() == Qt.MouseButton.LeftButton and moved < QApplication.startDragDistance():
            self.clicked.emit(self._find_under(event.position())[0])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Emits `double_clicked` with the prop and the place on the table under the pointer, if any."""
        self._pressed_at = QPointF(-1000, -1000)  # The release that follows is no click.
        prop, place = self._find_under(event.position())
        if place is not None:
            self.double_clicked.emit(prop, (float(place[0]), float(place[1])))

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._camera.zoom(1.15 ** (event.angleDelta().y() / 120))
        self._show_moved_camera()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Turns the camera a little in the direction of an arrow key."""
        key = Qt.Key
        across = (event.key() == key.Key_Right) - (event.key() == key.Key_Left)
        up = (event.key() == key.Key_Up) - (event.key() == key.Key_Down)
        self._camera.turn(_KEY_STEP * across, _KEY_STEP * up, self.size())
        self._show_moved_camera()
