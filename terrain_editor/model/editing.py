"""Hand edits of some of a layout's pieces. Locked pieces stay as they are."""

import math
from collections.abc import Collection, Sequence

from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.value import Point

LOCKED = "That is locked. Ctrl+L unlocks it."


def movable(layout: Layout, ids: Collection[str]) -> list[Piece]:
    pieces = [piece for piece in layout.pieces if piece.id in ids]
    if free := [piece for piece in pieces if not piece.locked]:
        return free
    raise TerrainError(LOCKED if pieces else "Select a piece first.")


def pivot_of(pieces: Sequence[Piece]) -> Point:
    """What they turn about together."""
    if len(pieces) == 1:
        return pieces[0].x, pieces[0].y
    x, y = (
        sum(values) / len(pieces)
        for values in zip(*((piece.x, piece.y) for piece in pieces), strict=True)
    )
    return x, y


def moved(layout: Layout, ids: Collection[str], across: float, down: float) -> Layout:
    return layout.with_pieces(piece.moved(across, down) for piece in movable(layout, ids))


def turned(layout: Layout, ids: Collection[str], degrees: float) -> Layout:
    pieces = movable(layout, ids)
    pivot = pivot_of(pieces)
    return layout.with_pieces(piece.turned(degrees, pivot) for piece in pieces)


def deleted(layout: Layout, ids: Collection[str]) -> Layout:
    return layout.without([piece.id for piece in movable(layout, ids)])


def numbered(layout: Layout, piece: Piece) -> Piece:
    """An objective or a device with the lowest number that its kind has free."""
    if piece.number is None:
        return piece
    taken = {other.number for other in layout.of_kind(piece.kind)}
    return piece.but(number=next(n for n in range(1, len(taken) + 2) if n not in taken))


def stretched(piece: Piece, along: float, across: float) -> Piece:
    """`piece` scaled in its own frame, about its centre. A negative share mirrors it."""
    widen = math.sqrt(abs(along * across))
    parts = (
        part.mapped(lambda points: points * (along, across)).but(width=round(part.width * widen, 4))
        for part in piece.parts
    )
    return piece.but(parts=tuple(parts))
