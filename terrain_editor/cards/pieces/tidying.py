"""Takes the small errors of reading out of where a card's pieces lie."""

import itertools
from collections.abc import Sequence

import numpy as np
import shapely

from terrain_editor.cards.pieces.found import Found
from terrain_editor.model import Table
from terrain_editor.model.base.geometry import Array

_QUARTER = 0.25
_ROUND_ANGLE = 15
_MOST_PUSH = 0.75  # Inches. Pieces that overlap by more are drawn so.
_ROUNDS = 40
_HAIR = 1e-4


def round_pose(found: Found, accuracy: float) -> Found:
    """Rounds a piece's angle, and its corners to the quarter inch, if they move no more than `accuracy`.

    Of a piece that lies aslant only one corner can be on the tape's marks. It is the one nearest to
    whole inches, as that is the one that a card measures to.
    """
    if not found.template.is_exact:
        return found
    radius = np.hypot(*found.template.corners.T).max()
    for degrees in (_ROUND_ANGLE, 1):
        angle = degrees * round(found.angle / degrees)
        if np.radians(abs(angle - found.angle)) * radius <= accuracy:
            found = found.but(angle=float(angle % 360))
            break
    corners = found.to_table(found.template.corners)
    if found.angle % 90 == 0:
        corner = corners.min(axis=0)
    else:
        corner = min(corners, key=lambda point: np.abs(point - point.round()).max())
    shift = np.zeros(2)
    for step, reach in ((_QUARTER, accuracy), (1, accuracy * 4 / 3)):  # A whole inch is likelier.
        to_mark = step * np.round(corner / step) - corner
        shift = np.where(np.abs(to_mark) <= reach, to_mark, shift)
    return found.moved(shift)


def move_apart(pieces: Sequence[Found], table: Table) -> list[Found]:
    """Moves pieces off one another and onto the table, each by as little as will do.

    All move at once, so a symmetric board stays so.
    """
    moved = list(pieces)
    for _ in range(_ROUNDS):
        shifts = np.array([_find_way_onto(table, piece) for piece in moved]).reshape(-1, 2)
        shapes = [piece.shape for piece in moved]
        for first, second in (
            shapely.STRtree(shapes).query(np.array(shapes, object), "intersects").T
        ):
            if first < second:
                way = _find_way_apart(moved[first], moved[second])
                # A piece that is square to the table has been rounded, so the other gives way.
                is_free = np.array([bool(moved[at].angle % 90) for at in (first, second)], float)
                shares = is_free / is_free.sum() if is_free.any() else (0.5, 0.5)
                shifts[first] += way * shares[0]
                shifts[second] -= way * shares[1]
        if not shifts.any():
            break
        moved = list(itertools.starmap(Found.moved, zip(moved, shifts, strict=True)))
    return moved


def _find_way_onto(table: Table, piece: Found) -> Array:
    """Returns the shift that brings a piece wholly onto the table."""
    low, high = np.reshape(piece.shape.bounds, (2, 2))
    way: Array = np.maximum(0, -low) + np.minimum(0, (table.width, table.depth) - high)
    return np.where(np.abs(way) > _HAIR, way, 0)


def _find_way_apart(first: Found, second: Found) -> Array:
    """Returns the least shift of the first piece that takes it off the second, or none if that is far."""
    overlap = first.shape.intersection(second.shape)
    if overlap.area < _HAIR**2:
        return np.zeros(2)
    # Only their parts near the overlap count, since a piece may curl round another.
    near = overlap.buffer(_MOST_PUSH, quad_segs=2)
    own, other = (
        shapely.get_coordinates((piece.shape & near).convex_hull) for piece in (first, second)
    )
    sides = np.concatenate([np.diff(own, axis=0), np.diff(other, axis=0)])
    ways = sides[:, ::-1] * (1, -1) / np.linalg.norm(sides, axis=1, keepdims=True)
    ways = np.concatenate([ways, -ways])
    depths = (other @ ways.T).max(axis=0) - (own @ ways.T).min(axis=0)
    depth = depths.min()
    way: Array = ways[depths.argmin()] * (depth + 10 * _HAIR)
    return way if _HAIR < depth < _MOST_PUSH else np.zeros(2)
