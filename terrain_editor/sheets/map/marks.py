"""Paints what a sheet adds to a board: dimension lines, their points, and labels."""

import math
from collections.abc import Sequence

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from terrain_editor.drawing.lettering import Lettering
from terrain_editor.drawing.paths import faded, path_of, pen, polylines, saved
from terrain_editor.drawing.sketch import disc
from terrain_editor.sheets.map.labels import ARROW, Dimension, Label, Says
from terrain_editor.sheets.measurements import Placement

_TAPE = "#b0122b"  # Dark enough for a printer with no colour.
_INK = "#1d1b16"
_DOT = 2.2
_BEND_DOT = 1.6
_TRIANGLE = ((0, -3.3), (3, 2.2), (-3, 2.2))
_ARROWHEAD = ((-_DOT, 0), (-ARROW, -1.7), (-ARROW, 1.7))
_PAPER_AND_INK = {
    Says.READING: (QColor("white"), _TAPE),
    Says.PIECE: (faded("white", 0.92), _INK),
    Says.FEATURE: (faded("white", 0.85), "#24405c"),
    Says.ROLE: (QColor("#ffd84a"), _INK),
    Says.NOTE: (faded("white", 0.8), "#444444"),
}


def first_mark(painter: QPainter, at: QPointF, size: float = _DOT) -> None:
    painter.fillPath(disc((at.x(), at.y()), size + 0.7), QColor("white"))
    painter.fillPath(disc((at.x(), at.y()), size), QColor(_TAPE))


def second_mark(painter: QPainter, at: QPointF, scale: float = 1) -> None:
    corners = [(at.x() + x * scale, at.y() + y * scale) for x, y in _TRIANGLE]
    triangle = polylines([corners], closed=True)
    painter.fillPath(triangle, QColor("white"))
    painter.strokePath(triangle, pen(_TAPE, 0.9))


def paint_dimensions(painter: QPainter, lines: Sequence[Dimension]) -> None:
    shafts = polylines((line.start, line.end) for line in lines)
    painter.strokePath(shafts, pen(faded(_TAPE, 0.62), 0.5))
    for line in (line for line in lines if line.length > ARROW):
        (x, y), (from_x, from_y) = line.end, line.start
        with saved(painter):
            painter.translate(x, y)
            painter.rotate(math.degrees(math.atan2(y - from_y, x - from_x)))
            painter.fillPath(polylines([_ARROWHEAD], closed=True), QColor(_TAPE))
            painter.setPen(pen(_TAPE, 0.9))  # Bolder at the end, where its number is.
            painter.drawLine(QLineF(-min(line.length, 2 * ARROW), 0, -ARROW, 0))
            painter.drawLine(QLineF(-line.length, -2.4, -line.length, 2.4))


def paint_spots(painter: QPainter, found: Sequence[Placement], scale: float) -> None:
    """Where two pieces meet at a corner, one's triangle is drawn round the other's dot."""
    spots = [spot for each in found for spot in each.spots]
    dots = shapely.STRtree([shapely.Point(spot.point) for spot in spots])
    for second in filter(None, (each.second for each in found)):
        is_shared = len(dots.query(shapely.Point(second.point), "dwithin", 2.5 / scale))
        second_mark(painter, QPointF(*second.point) * scale, 2 if is_shared else 1)
    for spot in spots:
        first_mark(
            painter, QPointF(*spot.point) * scale, _BEND_DOT if spot.what == "bend" else _DOT
        )


def paint_label(painter: QPainter, label: Label) -> None:
    box = QRectF(QPointF(*label.box[:2]), QPointF(*label.box[2:]))
    paper, ink = _PAPER_AND_INK[label.says]
    if label.owner:
        leader = shapely.shortest_line(shapely.box(*label.box), label.owner)
        if leader.length > 1.5:
            painter.strokePath(path_of(leader), pen(ink, 0.5))
    patch = _rounded(box)
    painter.fillPath(patch, paper)
    if label.says is Says.READING:
        painter.strokePath(patch, pen(ink, 0.5))
    if label.number:
        number = Lettering(label.size, bold=True, colour="#ffffff")
        width = max(box.height(), number.width(label.number) + 0.5 * label.size)
        left = box.right() - width if label.is_number_last else box.left()
        badge = QRectF(left, box.top(), width, box.height())
        painter.fillPath(_rounded(badge), QColor(ink))
        number.draw_centred(painter, badge.center(), label.number)
        box.translate(-width / 2 if label.is_number_last else width / 2, 0)
    if label.text:
        is_bold = label.says is not Says.NOTE
        Lettering(label.size, is_bold, ink).draw_centred(painter, box.center(), label.text)


def _rounded(box: QRectF) -> QPainterPath:
    path = QPainterPath()
    path.addRoundedRect(box.adjusted(0.25, 0.25, -0.25, -0.25), box.height() / 4, box.height() / 4)
    return path
