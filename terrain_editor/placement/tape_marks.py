"""Puts pieces where a tape measure can find them."""

import math
from collections.abc import Sequence

import numpy as np

from terrain_editor.model import Layout, Piece, Table
from terrain_editor.model.base.geometry import Array, bearing

_MARK = 0.25
_MOST_CORNERS = 8


def tidied(layout: Layout, piece: Piece) -> Piece:
    """With the point that a sheet measures to on the ¼ in grid: a corner, or a round piece's centre."""
    return piece.moved(*_to_marks(layout.table, [piece], _MARK))


def on_tape_marks(layout: Layout, pieces: Sequence[Piece]) -> list[Piece]:
    """Pieces that touch, moved together onto whole inches; each angled one reads round too."""
    shift = _to_marks(layout.table, pieces, 1)
    return [_swung(layout.table, tidied(layout, piece.moved(*shift))) for piece in pieces]


def _points(piece: Piece) -> Array:
    outline = piece.parts[0].outline
    return piece.to_table(outline) if len(outline) <= _MOST_CORNERS else np.array([piece.centre])


def _handiest(table: Table, points: Array) -> Array:
    tape = np.minimum(points, (table.width, table.depth) - points).sum(axis=1)
    return np.asarray(points[tape.round(3).argmin()])


def _off_marks(table: Table, point: Array, mark: float) -> Array:
    size = np.array([table.width, table.depth])
    from_edge = np.where(point * 2 > size, point - size, point)
    return np.asarray(np.round(from_edge / mark) * mark - from_edge)


def _to_marks(table: Table, pieces: Sequence[Piece], mark: float) -> Array:
    return _off_marks(table, _handiest(table, np.vstack([_points(each) for each in pieces])), mark)


def _swung(table: Table, piece: Piece) -> Piece:
    """About its corner on the marks, until the far corner reads round: that defines its angle."""
    points = _points(piece)
    if len(points) < 3 or not round(piece.angle, 3) % 90:
        return piece
    pivot = points[np.abs(_off_marks(table, points, _MARK)).sum(axis=1).argmin()]
    far = points[np.hypot(*(points - pivot).T).round(3).argmax()]
    arm = far - pivot
    across = int(np.abs(arm).argmin())
    wanted = arm.copy()
    wanted[across] += _off_marks(table, far, _MARK)[across]
    wanted[1 - across] = math.copysign(math.sqrt(arm @ arm - wanted[across] ** 2), arm[1 - across])
    origin, at = (0.0, 0.0), (float(pivot[0]), float(pivot[1]))
    return piece.turned(bearing(origin, tuple(wanted)) - bearing(origin, tuple(arm)), at)
