"""Lines of equal value through the points of a grid."""

import numpy as np
import shapely

from terrain_editor.model.base.geometry import Array


def find_contours(points: Array, values: Array, level: float) -> list[shapely.LineString]:
    """Returns the lines along which the values equal `level`, the longest first.

    `points` has the shape (rows, columns, 2). A line ends where a value is NaN.
    """
    samples = np.dstack([points, values.reshape(points.shape[:2]) - level])
    # The four sides of each cell. Neighbours take a side the same way round, so their lines meet.
    north_west, north_east = samples[:-1, :-1], samples[:-1, 1:]
    south_west, south_east = samples[1:, :-1], samples[1:, 1:]
    starts = np.stack([north_west, north_west, north_east, south_west], axis=2)
    ends = np.stack([north_east, south_west, south_east, south_east], axis=2)
    is_crossed = ((starts[..., 2] < 0) != (ends[..., 2] < 0)) & ~np.isnan(starts + ends)[..., 2]
    is_crossed &= is_crossed.sum(axis=2, keepdims=True) % 2 == 0
    start, end = starts[is_crossed], ends[is_crossed]
    crossings = start + (end - start) * start[:, 2:] / (start[:, 2:] - end[:, 2:])
    stretches = shapely.MultiLineString(crossings[:, :2].reshape(-1, 2, 2).tolist())
    lines = shapely.get_parts(shapely.line_merge(stretches))
    return sorted(lines, key=lambda line: -line.length)
