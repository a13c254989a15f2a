"""Puts pieces where a tape measure can find them."""

import math
from collections.abc import Sequence

import numpy as np

from terrain_editor.model import Layout, Piece, Table
from terrain_editor.model.base.geometry import Array, bearing
from terrain_editor.placement.orientation import is_rounded
from terrain_editor.placement.poses import Poses

QUARTER = 0.25


def list_tape_points(piece: Piece) -> Array:
    """Returns the points that a sheet may measure to, in the piece's own frame.

    They are its corners, or the centre of a rounded piece.
    """
    return piece.from_table(piece.centre) if is_rounded(piece) else np.array(piece.parts[0].outline)


def snap_poses(table: Table, points: Array, poses: Poses, mark: float) -> Poses:
    """Returns the poses, each shifted so that the handiest of the piece's `points` is on a mark.

    The handiest needs the least tape from the edges, and the marks are `mark` inches apart.
    """
    return poses.shift(*_shift_to_marks(table, *poses.transform_points(points), mark))


def snap_to_quarter_inch(layout: Layout, piece: Piece) -> Piece:
    """Returns the piece, shifted so that the point that a sheet measures to is on a quarter inch."""
    return piece.moved(*_find_shared_shift(layout.table, [piece], QUARTER))


def snap_centre_to_quarter_inch(layout: Layout, piece: Piece) -> Piece:
    """Returns the piece, shifted so that its centre is on a quarter inch."""
    x, y = np.reshape(piece.centre, (2, 1, 1))
    across, down = _shift_to_marks(layout.table, x, y, QUARTER)
    return piece.moved(across.item(), down.item())


def snap_to_inches(layout: Layout, pieces: Sequence[Piece]) -> list[Piece]:
    """Returns the pieces, moved together onto whole inches. Each angled one reads round too."""
    shift = _find_shared_shift(layout.table, pieces, 1)
    return [
        swing_to_mark(layout.table, snap_to_quarter_inch(layout, piece.moved(*shift)))
        for piece in pieces
    ]


def _find_table_points(piece: Piece) -> Array:
    """Returns where on the table the points are that a sheet may measure to."""
    return np.array([piece.centre]) if is_rounded(piece) else piece.to_table(piece.parts[0].outline)


def _find_shared_shift(table: Table, pieces: Sequence[Piece], mark: float) -> tuple[float, float]:
    """Returns the shift that puts the handiest point of all the pieces on a mark."""
    points = np.concatenate([_find_table_points(piece) for piece in pieces])
    across, down = _shift_to_marks(table, points[:, :1], points[:, 1:], mark)
    return across.item(), down.item()


def _shift_to_marks(table: Table, x: Array, y: Array, mark: float) -> tuple[Array, Array]:
    """Returns, for each column of points, the shift that puts the handiest of them on a mark."""
    tape = np.minimum(x, table.width - x) + np.minimum(y, table.depth - y)
    handiest = tape.round(3).argmin(axis=0), np.arange(x.shape[1])
    return (
        _measure_to_mark(x[handiest], table.width, mark),
        _measure_to_mark(y[handiest], table.depth, mark),
    )


def _measure_to_mark(coordinates: Array, side: float | Array, mark: float) -> Array:
    """Returns how far each coordinate is short of a mark, on a tape from the nearer end of `side`."""
    from_edge = coordinates - side * (coordinates * 2 > side)
    return np.asarray(np.rint(from_edge / mark) * mark - from_edge)


def swing_to_mark(table: Table, piece: Piece) -> Piece:
    """Turns an angled piece about its corner on the marks, until its far corner reads round too."""
    if not round(piece.angle, 3) % 90 or is_rounded(piece):
        return piece
    points, size = _find_table_points(piece), np.array([table.width, table.depth])
    pivot = points[np.abs(_measure_to_mark(points, size, QUARTER)).sum(axis=1).argmin()]
    far = points[np.hypot(*(points - pivot).T).round(3).argmax()]
    arm = far - pivot
    across = int(np.abs(arm).argmin())
    wanted = arm.copy()
    wanted[across] += _measure_to_mark(far, size, QUARTER)[across]
    wanted[1 - across] = math.copysign(math.sqrt(arm @ arm - wanted[across] ** 2), arm[1 - across])
    origin, at = (0.0, 0.0), (float(pivot[0]), float(pivot[1]))
    return piece.turned(bearing(origin, tuple(wanted)) - bearing(origin, tuple(arm)), at)
