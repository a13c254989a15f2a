"""Pictures of a board or a piece, away from any window."""

import os
import sys

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from terrain_editor.drawing.board import BoardPainter, Layer
from terrain_editor.drawing.pieces import paint_piece_in
from terrain_editor.drawing.sketch import Style
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece

_SCREEN_WIDTH = 1400  # In a wider picture, lines and labels grow with the table.


def ensure_qt() -> None:
    """Fonts need an application object. On Linux, one that needs no display."""
    if QGuiApplication.instance() is None:
        arguments = ["terrain-editor"]
        if sys.platform not in ("win32", "darwin") or "QT_QPA_PLATFORM" in os.environ:
            arguments += ["-platform", "offscreen"]
        QGuiApplication(arguments)


def blank_image(size: QSize) -> QImage:
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def board_image(
    layout: Layout, size: QSize, layers: Layer = Layer.ALL, tags: bool = True
) -> QImage:
    """The table alone, filling `size`."""
    image = blank_image(size)
    pixel = layout.table.width / min(size.width(), _SCREEN_WIDTH)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(size.width() / layout.table.width, size.height() / layout.table.depth)
        BoardPainter(painter, layout, Style.SCREEN, pixel, layers, tags).paint()
    return image


def piece_image(piece: Piece, size: QSize) -> QImage:
    image = blank_image(size)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_piece_in(painter, piece, QRectF(image.rect()), Style.SCREEN)
    return image


def image_bytes(image: QImage, form: str = "PNG") -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, form)  # type: ignore[call-overload]  # The stubs want bytes; Qt does not.
    return bytes(buffer.data().data())
