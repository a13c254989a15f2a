"""The rulers along the top and the left of the canvas."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QPainter, QPalette

from terrain_editor.drawing.lettering import Lettering
from terrain_editor.drawing.paths import faded, pen, saved
from terrain_editor.gui.canvas.viewport import Viewport
from terrain_editor.model.layout import Layout

THICKNESS = 22
_STEPS = {  # The units between numbers, and the ticks between those.
    "in": ((1, 4), (3, 3), (6, 6), (12, 4), (24, 2), (48, 4), (96, 2)),
    "cm": ((1, 2), (5, 5), (10, 5), (20, 4), (50, 5), (100, 2), (300, 3)),
    "H": ((1, 4), (2, 2), (4, 4), (8, 2), (16, 4), (64, 2), (256, 2)),
}


def paint_rulers(
    painter: QPainter, area: QRectF, view: Viewport, layout: Layout, palette: QPalette
) -> None:
    ink = palette.windowText().color()
    lettering = Lettering(10, colour=ink.name())
    units = layout.units
    size = units.inches * view.scale
    step, ticks = next(
        (each for each in _STEPS[units.name] if each[0] * size >= 44), _STEPS[units.name][-1]
    )
    for upright in (False, True):
        origin, side = (
            (view.top, layout.table.depth) if upright else (view.left, layout.table.width)
        )
        end = area.height() if upright else area.width()
        with saved(painter):
            painter.fillRect(
                QRectF(0, 0, *((THICKNESS, end) if upright else (end, THICKNESS))), palette.window()
            )
            painter.setPen(pen(faded(ink, 0.6), 1))
            gap = step * size / ticks
            last = min(end - origin, side * view.scale + 0.01) / gap
            for tick in range(max(0, math.ceil((THICKNESS - origin) / gap)), math.floor(last) + 1):
                at = round(origin + tick * gap) + 0.5
                start = THICKNESS - (4 if tick % ticks else 7)
                painter.drawLine(
                    QLineF(start, at, THICKNESS, at)
                    if upright
                    else QLineF(at, start, at, THICKNESS)
                )
                if not tick % ticks:
                    with saved(painter):
                        painter.translate(*((8, at) if upright else (at, 8)))
                        painter.rotate(-90 * upright)
                        lettering.draw_centred(painter, QPointF(), str(tick // ticks * step))
    corner = QRectF(0, 0, THICKNESS, THICKNESS)
    painter.fillRect(corner, palette.window())
    lettering.draw_centred(painter, corner.center(), units.name)
