"""The rulers along the top and the left of the canvas."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPalette

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import pen, saved_painter_state, with_opacity
from terrain_editor.gui.base.scheme import desk_colour
from terrain_editor.gui.canvas.viewport import Viewport
from terrain_editor.model import Layout
from terrain_editor.model.base.units import Units

THICKNESS = 22
_NUMBER_ROOM = 44  # Pixels.
_STEPS = {  # The units between numbers, and the ticks between those.
    "in": ((1, 4), (3, 3), (6, 6), (12, 4), (24, 2), (48, 4), (96, 2)),
    "cm": ((1, 2), (5, 5), (10, 5), (20, 4), (50, 5), (100, 2), (300, 3)),
    "H": ((1, 4), (2, 2), (4, 4), (8, 2), (16, 4), (64, 2), (256, 2)),
}


def paint_rulers(
    painter: QPainter, area: QRectF, view: Viewport, layout: Layout, palette: QPalette
) -> None:
    """Paints both rulers along the edges of `area`, in the layout's unit."""
    ink, units, table = palette.placeholderText().color(), layout.units, layout.table
    lettering = Lettering(10, colour=ink.name())
    painter.fillRect(QRectF(0, 0, area.width(), THICKNESS), desk_colour())
    painter.fillRect(QRectF(0, 0, THICKNESS, area.height()), desk_colour())

    def paint_number(text: str, at: QPointF, turn: float) -> None:
        with saved_painter_state(painter):
            painter.translate(at)
            painter.rotate(turn)
            lettering.draw_centred(painter, QPointF(), text)

    with saved_painter_state(painter):
        painter.setPen(pen(with_opacity(ink, 0.6), 1))
        east = min(area.width(), view.left + table.width * view.scale)
        for x, text in _ticks(view.left, east, units, view.scale):
            painter.drawLine(QLineF(x, THICKNESS - (7 if text else 4), x, THICKNESS))
            if text:
                paint_number(text, QPointF(x, 8), 0)
        south = min(area.height(), view.top + table.depth * view.scale)
        for y, text in _ticks(view.top, south, units, view.scale):
            painter.drawLine(QLineF(THICKNESS - (7 if text else 4), y, THICKNESS, y))
            if text:
                paint_number(text, QPointF(8, y), -90)
    corner = QRectF(0, 0, THICKNESS, THICKNESS)
    painter.fillRect(corner, desk_colour())
    lettering.draw_centred(painter, corner.center(), units.name)


def _ticks(zero: float, end: float, units: Units, scale: float) -> Iterator[tuple[float, str]]:
    """Yields the pixel of each tick in view, and its number or "". The table runs from pixel `zero`
    to `end`.
    """
    size, steps = units.inches * scale, _STEPS[units.name]
    step, ticks = next(
        (spacing for spacing in steps if spacing[0] * size >= _NUMBER_ROOM), steps[-1]
    )
    gap = step * size / ticks
    first = max(0, math.ceil((THICKNESS - zero) / gap))
    for tick in range(first, math.floor((end - zero + 0.01) / gap) + 1):
        yield round(zero + tick * gap) + 0.5, "" if tick % ticks else str(tick // ticks * step)
