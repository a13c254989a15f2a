"""Turns ground that a base may touch into ground that its centre may be on, and back."""

import math
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.model import Base, Table
from terrain_editor.model.base.geometry import (
    NOTHING,
    TOLERANCE,
    Shape,
    close_gaps,
    edges_of,
    polygons_in,
    rectangle,
    rotate_and_move,
    rotation_matrix,
)

SLACK = 2 * TOLERANCE
"""A base that touches something, within so many inches, is not in it."""
ARC_STEPS = 3
"""So many straight stretches stand for a right angle of the arc round a corner."""
_FRAME = 100
_TURN_STEP = 12
_MOST_WALL_ANGLES = 12
_LEAST_POCKET = 0.05  # In square inches.


def beyond_the_table(table: Table) -> Shape:
    """Returns a wide frame round the table."""
    return table.shape.buffer(_FRAME, join_style="mitre").difference(table.shape)


def outer_radius(base: Base) -> float:
    """Returns the radius of the circle in which a base can turn all the way round."""
    return (math.hypot(*base.sides) if base.is_square else max(base.sides)) / 2


def sweep(shape: Shape, base: Base, angle: float, inset: float = 0) -> Shape:
    """Returns the ground that a base, facing `angle`, covers while its centre is on `shape`.

    That is also where its centre is when it touches `shape`. It is first made smaller by `inset`.
    """
    half = np.array(base.sides) / 2 - inset
    if shape.is_empty or base.is_round:
        return shape.buffer(half[0], 12)
    if not base.is_square:  # An oval is a circle in a stretched frame.
        stretch = np.diag(half) @ rotation_matrix(angle)
        squeezed = shapely.transform(shape, lambda points: points @ np.linalg.inv(stretch))
        return shapely.transform(squeezed.buffer(1, 12), lambda points: points @ stretch)
    corners = rotate_and_move(rectangle(2 * half[0], 2 * half[1]), (0, 0), angle)
    areas = shapely.MultiPolygon(polygons_in(shape)).simplify(TOLERANCE / 2)
    ends = (edges_of(areas)[:, :, None] + corners).reshape(-1, 8, 2)
    return shapely.union_all([areas, *np.asarray(shapely.convex_hull(shapely.linestrings(ends)))])


@lru_cache(maxsize=256)
def centres_touching(shape: Shape, base: Base | None) -> Shape:
    """Returns where a base's centre is when the base overlaps `shape`, however it is turned.

    A long base goes narrow side first, but a bend or a nook in which it fits at no angle is closed.
    With no base, the result is for a point.
    """
    if base is None:  # Even a point does not pass between pieces that touch.
        return shape.buffer(0.006, join_style="mitre", mitre_limit=2).simplify(0.004)
    inner = min(base.sides) / 2 - SLACK
    narrow: Shape = shape.buffer(inner, ARC_STEPS)
    if not base.is_round:
        narrow |= _find_tight_spots(shape, base, narrow)
    return narrow.simplify(TOLERANCE / 2)


def _find_tight_spots(shape: Shape, base: Base, narrow: Shape) -> Shape:
    """Returns the ground, besides `narrow`, on which a long base overlaps `shape` at every angle."""
    outer, inner = outer_radius(base), min(base.sides) / 2
    cramped = close_gaps(narrow, outer - inner, ARC_STEPS).difference(narrow.buffer(3 * SLACK))
    spots: Shape = shapely.MultiPolygon(
        [spot for spot in polygons_in(cramped) if spot.area > _LEAST_POCKET]
    ).buffer(4 * SLACK)
    if spots.is_empty:
        return NOTHING
    near = shape.simplify(3 * SLACK)
    for angle in _list_angles(near & spots.buffer(outer, 2), base):
        near = shapely.MultiPolygon(
            [area for area in polygons_in(near) if area.dwithin(spots, outer)]
        )
        spots = shapely.MultiPolygon(polygons_in(spots & sweep(near, base, angle, 2 * SLACK)))
    return spots


def _list_angles(walls: Shape, base: Base) -> list[float]:
    """Returns the angles at which to try a base: all the way round, and along the longest walls."""
    steps = np.diff(edges_of(walls), axis=1)[:, 0]
    longest_first = steps[np.argsort(-np.hypot(*steps.T))]
    across, down = base.sides
    along = np.degrees(np.arctan2(*longest_first.T[::-1])) + (90 if down > across else 0)
    distinct = list(dict.fromkeys((along.round(1) % 180).tolist()))
    return list({*distinct[:_MOST_WALL_ANGLES], *range(0, 180, _TURN_STEP)})
