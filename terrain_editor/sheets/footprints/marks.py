"""Draws the outlines, joins and ruler on a page of footprints.

The painter's unit is the point, and shapes are in inches.
"""

import shapely
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import path_of, pen, saved_painter_state
from terrain_editor.model.base.geometry import Shape, polygons_in
from terrain_editor.model.base.units import MM
from terrain_editor.sheets.footprints.patterns import Footprint

INCH = 72
RULER_WIDTH = 26.0
_RULER_INCHES, _RULER_CM = 6, 15
_FIGURE = Lettering(6)
_NOTE = Lettering(7.8)
_NAME = Lettering(11, bold=True)
_FEATURE, _FEATURE_EDGE = "#e2e2e2", "#8a8a8a"
_JOIN = "#555555"
_CROSS = 7.0


def draw_footprint(painter: QPainter, footprint: Footprint, name: str, window: Shape) -> None:
    """Draws the line to cut along, with the features in grey.

    Names go in the part that `window` shows, so that each page of a large footprint has them.
    """
    to_points = QTransform.fromScale(INCH, INCH)
    painter.setPen(pen(_FEATURE_EDGE, 0.5, (2, 2)))
    painter.setBrush(QColor(_FEATURE))
    for part in footprint.features:
        painter.drawPath(to_points.map(path_of(part.shape)))
    painter.strokePath(to_points.map(path_of(footprint.base.shape)), pen("black", 1))
    bare = footprint.base.shape.intersection(window)
    for part in footprint.features:
        _write_in(painter, part.shape.intersection(window), part.name, _NOTE)
        bare = bare.difference(part.shape)
    _write_in(painter, bare, name, _NAME)


def _write_in(painter: QPainter, shape: Shape, text: str, lettering: Lettering) -> None:
    """Writes text inside a shape, across or else upwards. If it fits neither way, it is left out."""
    for area in polygons_in(shape)[:1]:
        widest = shapely.get_coordinates(shapely.maximum_inscribed_circle(area, 0.02))[0]
        long, short = lettering.width(text) / INCH / 2, lettering.height / INCH / 2
        for x, y in (area.centroid.coords[0], widest):
            for turn, across, down in ((0, long, short), (-90, short, long)):
                if area.covers(shapely.box(x - across, y - down, x + across, y + down)):
                    with saved_painter_state(painter):
                        painter.translate(x * INCH, y * INCH)
                        painter.rotate(turn)
                        lettering.draw_centred(painter, QPointF(), text)
                    return


def draw_join(painter: QPainter, line: QLineF, text: str) -> None:
    """Draws a dashed line with crosses, along which two pages are joined.

    `line` runs with the page's middle on its right, and `text` goes on the waste side.
    """
    with saved_painter_state(painter):
        painter.translate(line.center())
        painter.rotate(-line.angle())
        half = line.length() / 2
        painter.setPen(pen(_JOIN, 0.6, (8, 4)))
        painter.drawLine(QLineF(-half, 0, half, 0))
        painter.setPen(pen("black", 0.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for x in (-half * 0.7, 0, half * 0.7):
            painter.drawEllipse(QPointF(x, 0), _CROSS, _CROSS)
            painter.drawLine(QLineF(x - _CROSS, -_CROSS, x + _CROSS, _CROSS))
            painter.drawLine(QLineF(x - _CROSS, _CROSS, x + _CROSS, -_CROSS))
        _NOTE.draw_tag(painter, QPointF(half * 0.35, -9), text, QColor("white"))


def draw_ruler(painter: QPainter) -> None:
    """Draws a ruler down the page from the origin, with inches on the left and centimetres on the right."""
    with saved_painter_state(painter):
        painter.translate(RULER_WIDTH / 2 + 2, 4)
        painter.rotate(90)
        painter.setPen(pen("black", 0.5))
        painter.drawLine(QLineF(0, 0, _RULER_INCHES * INCH, 0))
        for count, unit, parts, side in ((_RULER_INCHES, 1, 4, 1), (_RULER_CM, 10 * MM, 2, -1)):
            for tick in range(count * parts + 1):
                x = tick / parts * unit * INCH
                painter.drawLine(QLineF(x, 0, x, side * (2 if tick % parts else 4)))
                if not tick % parts:
                    _FIGURE.draw_centred(painter, QPointF(x, side * 8), str(tick // parts))
        end = _RULER_INCHES * INCH + 6
        _FIGURE.draw_centred(painter, QPointF(end + 4, 8), "in")
        _FIGURE.draw_centred(painter, QPointF(end + 4, -8), "cm")
        _NOTE.draw(painter, end + 20, -5, "Print at 100%, then check this ruler with your tape.")


def sides_of(box: QRectF) -> dict[tuple[int, int], QLineF]:
    """Returns the sides of a page's box, clockwise, each by the step in the grid to the page beyond it."""
    return {
        (0, -1): QLineF(box.topLeft(), box.topRight()),
        (1, 0): QLineF(box.topRight(), box.bottomRight()),
        (0, 1): QLineF(box.bottomRight(), box.bottomLeft()),
        (-1, 0): QLineF(box.bottomLeft(), box.topLeft()),
    }
