"""Makes Qt's paths, pens and colours."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF
from shiboken6 import VoidPtr

from terrain_editor.model.base.geometry import Shape, lines_in, polygons_in

_POINT_BYTES = 16  # Two doubles.


def polylines(lines: Iterable[ArrayLike], closed: bool = False) -> QPainterPath:
    """Returns one path that runs through each list of points, and back to its start if `closed`."""
    path = QPainterPath()
    for line in lines:
        path.addPolygon(polygon_of(line))
        if closed:
            path.closeSubpath()
    return path


def polygon_of(line: ArrayLike) -> QPolygonF:
    """Copies points straight into a Qt polygon's memory, which is far quicker than one by one."""
    data = np.asarray(line, float).tobytes()
    polygon = QPolygonF()
    if data:
        polygon.resize(len(data) // _POINT_BYTES)
        memory: Any = VoidPtr(polygon.data(), len(data), True)  # type: ignore[call-arg,arg-type]
        memoryview(memory)[:] = data
    return polygon


def path_of(shape: Shape) -> QPainterPath:
    """Returns a path of all the polygons, holes and lines in a shapely shape."""
    if isinstance(shape, shapely.Polygon) and not shapely.get_num_interior_rings(shape):
        return polylines([shapely.get_coordinates(shape)], closed=True)
    rings = (ring for area in polygons_in(shape) for ring in (area.exterior, *area.interiors))
    path = polylines(map(shapely.get_coordinates, rings), closed=True)
    path.addPath(polylines(map(shapely.get_coordinates, lines_in(shape))))
    return path


def pen(colour: QColor | str, width: float, dashes: Sequence[float] = ()) -> QPen:
    """Returns a pen with round joints. `dashes` are in the painter's units, not in pen widths."""
    result = QPen(QColor(colour), width)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    result.setCapStyle(Qt.PenCapStyle.FlatCap if dashes else Qt.PenCapStyle.RoundCap)
    if dashes:
        result.setDashPattern([dash / width for dash in dashes])
    return result


def with_opacity(colour: QColor | str, opacity: float) -> QColor:
    """Returns a copy of a colour with this opacity, from 0 to 1."""
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def mix_colours(first: QColor | str, second: QColor | str, share: float) -> QColor:
    """Returns the colour that lies `share` of the way from `first` to `second`."""
    start, end = QColor(first), QColor(second)
    return QColor.fromRgbF(
        start.redF() + (end.redF() - start.redF()) * share,
        start.greenF() + (end.greenF() - start.greenF()) * share,
        start.blueF() + (end.blueF() - start.blueF()) * share,
    )


@contextmanager
def saved_painter_state(painter: QPainter) -> Iterator[None]:
    """Restores the painter's pen, transform and other state when the `with` block ends."""
    painter.save()
    try:
        yield
    finally:
        painter.restore()
