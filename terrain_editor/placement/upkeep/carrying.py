"""Takes scenery along with a piece that is moved, turned or flipped, quickly enough for a drag."""

import math
from collections.abc import Sequence

from terrain_editor.library.scenery import sort_of
from terrain_editor.model import Layout, Piece
from terrain_editor.placement.upkeep.belonging import find_owners, lines_a_street
from terrain_editor.placement.upkeep.changes import Edit, find_motion

_TOGETHER = 0.01


class Carrier:
    """Carries the scenery of one board through each frame of a drag."""

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        owners = find_owners(layout)
        self._loads = [
            (piece, owners[piece.id])
            for piece in layout.pieces
            if piece.id in owners
            and Edit(layout, {}).may_lay_anew(piece)
            and not (sort_of(piece.parts[0]) == "paving" and lines_a_street(layout, piece))
        ]

    def carry(self, edited: Layout) -> Layout:
        """Returns an edit of the board, with the scenery of each moved piece taken along as it is."""
        pieces = {piece.id: piece for piece in edited.pieces}
        carried = [
            moved
            for load, owners in self._loads
            if pieces.get(load.id) is load
            and (moved := _carry(load, owners, [pieces.get(owner.id) for owner in owners]))
        ]
        return edited.with_pieces(carried) if carried else edited


def _carry(load: Piece, olds: Sequence[Piece], news: Sequence[Piece | None]) -> Piece | None:
    """Returns the scenery where its owners have taken it, or `None` unless they all moved as one."""
    places = []
    for old, new in zip(olds, news, strict=True):
        if not new or new is old or not (motion := find_motion(old, new)):
            return None
        places.append(motion.carry(load))
    first, *others = places
    if any(math.dist((other.x, other.y), (first.x, first.y)) > _TOGETHER for other in others):
        return None
    return first
