"""Outlines a part in a line whose form tells its class of ground, even without colour."""

import shapely
from PySide6.QtGui import QBrush, QColor

from terrain_editor.drawing.paths import path_of, pen, polylines, with_opacity
from terrain_editor.drawing.sketch import Stroke, join_paths, space_along, stamp
from terrain_editor.model import Ground
from terrain_editor.model.base.geometry import lines_in

_INK = "#1d1b16"
_LINES = {  # Width and dashes, in inches.
    Ground.OPEN: (0.055, ()),
    Ground.BROKEN: (0.14, (0.14, 0.26)),
    Ground.DIFFICULT: (0.13, (0.6, 0.36)),
    Ground.VERY_DIFFICULT: (0.1, ()),
    Ground.DANGEROUS: (0.07, ()),
    Ground.IMPASSABLE: (0.2, ()),
}
_TEETH = {  # Spacing and corners. They point into the part.
    Ground.VERY_DIFFICULT: (0.55, [(-0.06, 0), (0.06, 0), (0.06, 0.36), (-0.06, 0.36)]),
    Ground.DANGEROUS: (0.75, [(-0.26, 0), (0.26, 0), (0, 0.4)]),
}


def border_strokes(shape: shapely.Polygon, ground: Ground, weight: float = 1) -> list[Stroke]:
    """Returns the strokes that outline a shape in the line style of its class of ground.

    `weight` scales the line, for parts so thin that it would hide them.
    """
    path = path_of(shape)
    width, dashes = _LINES[ground]
    strokes = []
    if dashes:  # A hairline carries the outline across the gaps.
        strokes.append(Stroke(path, pen(with_opacity(_INK, 0.55), 0.04 * weight), QBrush()))
    line = pen(_INK, width * weight, [dash * weight for dash in dashes])
    strokes.append(Stroke(path, line, QBrush()))
    if ground in _TEETH:
        spacing, corners = _TEETH[ground]
        tooth = polylines([corners], closed=True)
        rings = lines_in(shapely.orient_polygons(shape).boundary)
        teeth = [
            stamp(tooth, at, weight, angle)
            for ring in rings
            for at, angle in space_along(ring, spacing * weight)
        ]
        strokes.append(Stroke(join_paths(teeth), pen(_INK, 0.01), QBrush(QColor(_INK))))
    return strokes
