"""Paints what a sheet adds to a board: dimension lines, their points, and labels."""

import math
from collections.abc import Sequence

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import path_of, pen, polylines, saved_painter_state, with_opacity
from terrain_editor.drawing.sketch import disc
from terrain_editor.model import Corner, Table
from terrain_editor.sheets.content.captions import LabelKind
from terrain_editor.sheets.content.labels import ARROW, MapLabel
from terrain_editor.sheets.map.dimensions import Dimension
from terrain_editor.sheets.measurements import Placement

_TAPE = "#b0122b"  # Dark enough for a printer with no colour.
_INK = "#1d1b16"
_DOT = 2.2
_BEND_DOT = 1.6
_MEASURING_EDGE = 2.4  # Thick enough to tell from the border without colour.
_TRIANGLE = ((0, -3.3), (3, 2.2), (-3, 2.2))
_ARROWHEAD = ((-_DOT, 0), (-ARROW, -1.7), (-ARROW, 1.7))
_PAPER_AND_INK = {
    LabelKind.READING: (QColor("white"), _TAPE),
    LabelKind.PIECE: (with_opacity("white", 0.92), _INK),
    LabelKind.FEATURE: (with_opacity("white", 0.85), "#24405c"),
    LabelKind.OBJECTIVE: (QColor("#ffd84a"), _INK),
    LabelKind.MARKER: (QColor("#fff3b0"), _INK),
    LabelKind.NOTE: (with_opacity("white", 0.8), "#444444"),
}


def paint_dot(painter: QPainter, at: QPointF, size: float = _DOT) -> None:
    """Paints the red dot that marks the first point to be measured to."""
    painter.fillPath(disc((at.x(), at.y()), size + 0.7), QColor("white"))
    painter.fillPath(disc((at.x(), at.y()), size), QColor(_TAPE))


def paint_triangle(painter: QPainter, at: QPointF, scale: float = 1) -> None:
    """Paints the hollow triangle that marks a second point, to which a piece is swung."""
    corners = [(at.x() + x * scale, at.y() + y * scale) for x, y in _TRIANGLE]
    triangle = polylines([corners], closed=True)
    painter.fillPath(triangle, QColor("white"))
    painter.strokePath(triangle, pen(_TAPE, 0.9))


def paint_dimensions(painter: QPainter, lines: Sequence[Dimension]) -> None:
    """Paints each reading's line, with an arrowhead at its point, and a bar if it reaches the edge."""
    shafts = polylines((line.start, line.end) for line in lines)
    painter.strokePath(shafts, pen(with_opacity(_TAPE, 0.62), 0.5))
    for line in (line for line in lines if line.length > ARROW):
        (x, y), (from_x, from_y) = line.end, line.start
        with saved_painter_state(painter):
            painter.translate(x, y)
            painter.rotate(math.degrees(math.atan2(y - from_y, x - from_x)))
            painter.fillPath(polylines([_ARROWHEAD], closed=True), QColor(_TAPE))
            painter.setPen(pen(_TAPE, 0.9))  # Bolder at the end, where its number is.
            bold = min(line.length, 2 * ARROW) if line.is_whole else line.length
            painter.drawLine(QLineF(-bold, 0, -ARROW, 0))
            if line.is_whole:
                painter.drawLine(QLineF(-line.length, -2.4, -line.length, 2.4))


def paint_measuring_edges(painter: QPainter, table: Table, corner: Corner, scale: float) -> None:
    """Paints in red the two edges that meet at `corner`, at `scale` points to the inch."""
    edges = (shapely.get_coordinates(table.line_of(edge)) * scale for edge in corner.edges)
    painter.strokePath(polylines(ends.tolist() for ends in edges), pen(_TAPE, _MEASURING_EDGE))


def paint_spots(painter: QPainter, measured: Sequence[Placement], scale: float) -> None:
    """Paints the dots and triangles of the measured things, at `scale` points to the inch.

    Where two pieces meet at a corner, one's triangle is drawn round the other's dot.
    """
    spots = [spot for placement in measured for spot in placement.spots]
    dots = shapely.STRtree([shapely.Point(spot.point) for spot in spots])
    for second in filter(None, (placement.second for placement in measured)):
        is_shared = len(dots.query(shapely.Point(second.point), "dwithin", 2.5 / scale))
        paint_triangle(painter, QPointF(*second.point) * scale, 2 if is_shared else 1)
    for spot in spots:
        paint_dot(painter, QPointF(*spot.point) * scale, _BEND_DOT if spot.what == "bend" else _DOT)


def paint_label(painter: QPainter, label: MapLabel) -> None:
    """Paints a label on its patch, with its number if it has one, and a line to a distant subject."""
    box = QRectF(QPointF(*label.box[:2]), QPointF(*label.box[2:]))
    paper, ink = _PAPER_AND_INK[label.kind]
    if label.subject:
        leader = shapely.shortest_line(shapely.box(*label.box), label.subject)
        if leader.length > 1.5:
            painter.strokePath(path_of(leader), pen(ink, 0.5))
    patch = _rounded_patch(box)
    painter.fillPath(patch, paper)
    if label.kind is LabelKind.READING:
        painter.strokePath(patch, pen(ink, 0.5))
    if label.number:
        number = Lettering(label.size, bold=True, colour="#ffffff")
        width = max(box.height(), number.width(label.number) + 0.5 * label.size)
        left = box.right() - width if label.is_number_last else box.left()
        badge = QRectF(left, box.top(), width, box.height())
        painter.fillPath(_rounded_patch(badge), QColor(ink))
        number.draw_centred(painter, badge.center(), label.number)
        box.translate(-width / 2 if label.is_number_last else width / 2, 0)
    if label.text:
        is_bold = label.kind is not LabelKind.NOTE
        Lettering(label.size, is_bold, ink).draw_centred(painter, box.center(), label.text)


def _rounded_patch(box: QRectF) -> QPainterPath:
    """Returns a rectangle with round corners that lies just inside `box`."""
    path = QPainterPath()
    path.addRoundedRect(box.adjusted(0.25, 0.25, -0.25, -0.25), box.height() / 4, box.height() / 4)
    return path
