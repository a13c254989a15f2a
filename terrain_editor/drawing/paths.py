"""From shapes to Qt's paths and pens."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import shapely
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from terrain_editor.model.base.geometry import Shape, lines_in, polygons_in


def polylines(lines: Iterable[ArrayLike], closed: bool = False) -> QPainterPath:
    path = QPainterPath()
    for line in lines:
        path.addPolygon(QPolygonF([QPointF(x, y) for x, y in np.asarray(line, float).tolist()]))
        if closed:
            path.closeSubpath()
    return path


def path_of(shape: Shape) -> QPainterPath:
    rings = (ring for area in polygons_in(shape) for ring in (area.exterior, *area.interiors))
    path = polylines(map(shapely.get_coordinates, rings), closed=True)
    path.addPath(polylines(map(shapely.get_coordinates, lines_in(shape))))
    return path


def pen(colour: QColor | str, width: float, dashes: Sequence[float] = ()) -> QPen:
    """A round-jointed pen. `dashes` are in the painter's units, not in Qt's pen widths."""
    made = QPen(QColor(colour), width)
    made.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    made.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    if dashes:
        made.setDashPattern([dash / width for dash in dashes])
    return made


def faded(colour: QColor | str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


def mixed(first: QColor | str, second: QColor | str, share: float) -> QColor:
    """`first`, taken `share` of the way to `second`."""
    a, b = QColor(first), QColor(second)
    return QColor.fromRgbF(
        a.redF() + (b.redF() - a.redF()) * share,
        a.greenF() + (b.greenF() - a.greenF()) * share,
        a.blueF() + (b.blueF() - a.blueF()) * share,
    )


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()
