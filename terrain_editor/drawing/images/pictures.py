"""Makes pictures of a board or a piece, away from any window."""

import sys

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication, QImage, QPainter

from terrain_editor.drawing.board import BoardPainter, Layer
from terrain_editor.drawing.pieces import paint_piece_in
from terrain_editor.drawing.sketch import Style
from terrain_editor.model import Layout, Piece, TerrainError

_SCREEN_WIDTH = 1400  # In a wider picture, lines and labels grow with the table.


def ensure_qt() -> None:
    """Starts Qt if it is not running, since text cannot be drawn without an application object.

    Only Linux finds its fonts on the offscreen platform, so other systems use their own.
    """
    if QGuiApplication.instance() is None:
        platform = {"win32": "windows", "darwin": "cocoa"}.get(sys.platform, "offscreen")
        QGuiApplication(["terrain-editor", "-platform", platform])
        if not QFontDatabase.families():
            raise TerrainError("This computer has no fonts to draw with. Install one.")


def blank_image(size: QSize) -> QImage:
    """Returns a transparent picture of this size."""
    image = QImage(size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


def board_image(
    layout: Layout,
    size: QSize,
    layers: Layer = Layer.ALL,
    tags: bool = True,
    style: Style = Style.SCREEN,
) -> QImage:
    """Returns a picture of the table alone, filling `size`. It has labels if `tags` is true."""
    image = blank_image(size)
    pixel = layout.table.width / min(size.width(), _SCREEN_WIDTH)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(size.width() / layout.table.width, size.height() / layout.table.depth)
        BoardPainter(painter, layout, style, pixel, layers, tags).paint()
    return image


def piece_image(piece: Piece, size: QSize) -> QImage:
    """Returns a picture of one piece, as large as fits, on a transparent ground."""
    image = blank_image(size)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        paint_piece_in(painter, piece, QRectF(image.rect()), Style.SCREEN)
    return image
