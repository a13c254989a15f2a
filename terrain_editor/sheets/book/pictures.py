"""Pictures of a board with no readings on them, for a cover, a list of contents or a card."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from terrain_editor.drawing.board import BoardPainter, Layer
from terrain_editor.drawing.paths import saved_painter_state
from terrain_editor.drawing.sketch import Style
from terrain_editor.editing import battle
from terrain_editor.model import Layout
from terrain_editor.sheets.paper.flow import PageBlock

_LINE = 0.5  # Points, on a picture as wide as a page. A small one has finer lines.


def fit_picture(layout: Layout, width: float, height: float) -> QSizeF:
    """Returns the size of the largest picture of a board that fits this room."""
    size = QSizeF(layout.table.width, layout.table.depth)
    return size.scaled(width, height, Qt.AspectRatioMode.KeepAspectRatio)


def board_picture(
    layout: Layout, width: float, height: float, align: float = 0, is_labelled: bool = False
) -> PageBlock:
    """Returns the largest picture of a board that fits this room. An `align` of 0.5 centres it.

    One that `is_labelled` has the grid, the zones' names and the objectives' numbers.
    """
    size = fit_picture(layout, width, height)
    scale = size.width() / layout.table.width
    shown = battle.before_battle(layout.without_armies)
    layers = Layer.ZONES | Layer.GRID if is_labelled else Layer.ZONES
    pixel = _LINE * min(1, 0.4 + size.width() / 500) / scale

    def paint(painter: QPainter) -> None:
        with saved_painter_state(painter):
            painter.translate(align * (width - size.width()), 0)
            painter.setClipRect(QRectF(-1, -1, size.width() + 2, size.height() + 2))
            painter.scale(scale, scale)
            BoardPainter(painter, shown, Style.PAPER, pixel, layers, is_labelled).paint()

    return PageBlock(size.height(), paint)
