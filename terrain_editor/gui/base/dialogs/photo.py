"""Fits a photo to an outline."""

import math

from PySide6.QtCore import QPointF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QTransform, QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from terrain_editor.drawing.images.photos import as_photo, read_image
from terrain_editor.drawing.images.pictures import blank_image
from terrain_editor.drawing.paths import path_of, pen, saved_painter_state, with_opacity
from terrain_editor.gui.base.dialogs.files import PICTURES, ask_for_file_to_open
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.model import TerrainError
from terrain_editor.model.base.geometry import Shape

_STEPS_TO_DOUBLE = 100
_STEPS_TO_A_DEGREE = 4


def ask_for_photo(parent: QWidget, title: str, outline: Shape, pixels: int) -> str:
    """Asks for a photo, and has the user fit it to `outline`. Returns "" if they cancel.

    The result is the encoded photo of the rectangle round `outline`, with `pixels` to its longer
    side.
    """
    if not (path := ask_for_file_to_open(parent, title, PICTURES)):
        return ""
    try:
        frame = _PhotoFitter(read_image(path), outline)
    except TerrainError as error:
        show_warning(parent, str(error))
        return ""
    dialog = FormDialog(parent, title, "Use this photo")
    dialog.form.addRow(PlainLabel("Drag the photo until what it shows fills the outline."))
    dialog.form.addRow(frame)
    dialog.add("Size", frame.zoom)
    dialog.add("Turn", frame.turn)
    return dialog.run_until_valid(lambda: as_photo(frame.crop_to_outline(pixels))) or ""


class _PhotoFitter(QWidget):
    """Shows a photo behind an outline, for the user to drag, zoom and turn. It starts by just covering it."""

    def __init__(self, image: QImage, outline: Shape) -> None:
        super().__init__()
        self.setAccessibleName("The photo")
        self.setMinimumSize(560, 380)
        self.setCursor(Qt.CursorShape.OpenHandCursor)
        left, top, right, bottom = outline.bounds
        self._box = box = QRectF(left, top, right - left, bottom - top)
        self._image, self._outline = image, outline
        lies_across = (image.width() - image.height()) * (box.width() - box.height()) < 0
        size = image.size().transposed() if lies_across else image.size()
        self._scale = max(box.width() / size.width(), box.height() / size.height())
        self._middle = QPointF(image.width(), image.height()) / 2
        """The photo's point that is at the outline's centre."""
        self._held = QPointF()
        level, half_turn = Qt.Orientation.Horizontal, 180 * _STEPS_TO_A_DEGREE
        self.zoom, self.turn = QSlider(level), QSlider(level)
        self.zoom.setRange(-_STEPS_TO_DOUBLE // 2, 3 * _STEPS_TO_DOUBLE)
        self.turn.setRange(-half_turn, half_turn)
        self.turn.setPageStep(half_turn // 2)
        self.turn.setValue(half_turn // 2 * lies_across)
        for slider in (self.zoom, self.turn):
            slider.valueChanged.connect(lambda: self.update())

    def crop_to_outline(self, pixels: int) -> QImage:
        """Returns the part of the photo in the outline's rectangle, with `pixels` to its longer side."""
        size = self._box.size().scaled(pixels, pixels, Qt.AspectRatioMode.KeepAspectRatio)
        whole = size.toSize().expandedTo(QSize(1, 1))
        # At about the photo's own sharpness first, since a painter shrinks roughly.
        finer = min(4, math.ceil(self._box.width() / self._inches_per_pixel / whole.width()))
        image = blank_image(whole * finer)
        with QPainter(image) as painter:
            painter.setTransform(self._outline_to_picture(QSizeF(image.size()), 1))
            self._paint_photo(painter)
        return image.scaled(whole, mode=Qt.TransformationMode.SmoothTransformation)

    @property
    def _inches_per_pixel(self) -> float:
        """Returns how many inches one of the photo's pixels covers, at the present zoom."""
        return self._scale * math.exp2(self.zoom.value() / _STEPS_TO_DOUBLE)

    def _photo_to_outline(self) -> QTransform:
        """Returns the transform from the photo's pixels to the outline's inches."""
        centre, scale = self._box.center(), self._inches_per_pixel
        turned = QTransform.fromTranslate(centre.x(), centre.y())
        turned.rotate(self.turn.value() / _STEPS_TO_A_DEGREE).scale(scale, scale)
        return turned.translate(-self._middle.x(), -self._middle.y())

    def _outline_to_picture(self, size: QSizeF, share: float = 0.8) -> QTransform:
        """Returns the transform that centres the outline in a picture of `size`, filling `share` of it."""
        box = self._box
        scale = share * min(size.width() / box.width(), size.height() / box.height())
        fitted = QTransform.fromTranslate(size.width() / 2, size.height() / 2).scale(scale, scale)
        return fitted.translate(-box.center().x(), -box.center().y())

    def _paint_photo(self, painter: QPainter) -> None:
        with saved_painter_state(painter):
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setTransform(self._photo_to_outline(), True)
            painter.drawImage(0, 0, self._image)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            painter.setTransform(fitted := self._outline_to_picture(QSizeF(self.size())))
            self._paint_photo(painter)
            around = self._outline.buffer(10 * self._outline.length).difference(self._outline)
            painter.fillPath(path_of(around), with_opacity("black", 0.55))
            painter.strokePath(path_of(self._outline), pen("#ffd400", 2 / fitted.m11()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._held = self._to_photo_pixel(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._middle += self._held - self._to_photo_pixel(event.position())
        self.update()

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.zoom.setValue(self.zoom.value() + event.angleDelta().y() // 20)

    def _to_photo_pixel(self, position: QPointF) -> QPointF:
        """Returns the photo's pixel that is shown at a position in this widget."""
        whole = self._photo_to_outline() * self._outline_to_picture(QSizeF(self.size()))
        point: QPointF = whole.inverted()[0].map(position)
        return point
