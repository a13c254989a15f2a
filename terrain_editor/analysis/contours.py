"""Lines of equal value through the points of a grid."""

import numpy as np
import shapely

from terrain_editor.model.base.geometry import Array


def find_contours(points: Array, values: Array, level: float) -> list[shapely.LineString]:
    """Returns the lines along which the values equal `level`, the longest first.

    `points` has the shape (rows, columns, 2). A line ends where a value is NaN.
    """
    import contourpy

    if min(points.shape[:2]) < 2:
        return []
    heights = values.reshape(points.shape[:2])
    generator = contourpy.contour_generator(
        points[..., 0], points[..., 1], heights, corner_mask=False
    )
    lines = (shapely.LineString(np.asarray(line)) for line in generator.lines(level))
    return sorted(lines, key=lambda line: -line.length)
