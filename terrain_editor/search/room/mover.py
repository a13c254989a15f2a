"""Moves a place of a map on all of a room's boards at once, and finds the faults that they have.

The boards have the same ids at the same centres, but each has its own kit's pieces.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import NamedTuple, Self

from terrain_editor.editing.symmetry import sync_twins
from terrain_editor.model import Layout, Piece
from terrain_editor.placement.tape_marks import snap_centre_to_quarter_inch
from terrain_editor.rules.checks.findings import Finding
from terrain_editor.rulesets import registry
from terrain_editor.search import moves
from terrain_editor.search.room.nudges import find_nudges

_PUT_BACK_CHANCE = 0.4


Move = tuple[tuple[Piece, Piece], ...]
"""The pieces that move together on one of the boards, each as it was and as it is to be."""


class RoomBoard(NamedTuple):
    """The board that one kit makes of a map, and what that kit's tables had in the round before."""

    layout: Layout
    before: Layout | None = None


@dataclass(frozen=True)
class Arrangement:
    """One arrangement of a map's places, on all the boards."""

    layouts: Sequence[Layout]
    befores: Sequence[Layout | None]
    tolerated: Collection[str]

    @cached_property
    def findings(self) -> list[list[Finding]]:
        """Gives each board's findings that are neither agreed nor tolerated."""
        return [
            [
                each
                for each in registry.check(layout)
                if not (each.agreed or each.key in self.tolerated)
            ]
            for layout in self.layouts
        ]

    @cached_property
    def nudges(self) -> list[dict[str, Piece]]:
        """Gives, for each board, where the pieces were that have moved too little."""
        return list(map(find_nudges, self.befores, self.layouts))

    def list_faults(self, index: int) -> list[Collection[str]]:
        """Returns, for each error and each nudge on one board, the ids of the pieces that could cure it."""
        errors = [finding.suspects for finding in self.findings[index] if finding.is_open_error]
        return [*errors, *([piece_id] for piece_id in self.nudges[index])]

    def count_faults(self) -> int:
        """Counts the errors and the nudges on all the boards."""
        return sum(len(self.list_faults(index)) for index in range(len(self.layouts)))

    def after(self, move: Move) -> Self:
        """Returns the arrangement in which every board has made the move with its own pieces."""
        return replace(self, layouts=[_repeat_move(layout, move) for layout in self.layouts])

    def following(self, moved: Layout) -> Self:
        """Returns the arrangement in which every board has done as the first did to become `moved`."""
        return self.after(self.find_move(self.layouts[0], moved))

    def find_move(self, guide: Layout, moved: Layout) -> Move:
        """Returns what has moved on one of the boards. A place whose pieces differ is measured to its
        centre, so that goes onto a tape's marks.
        """
        varied = find_varied_ids(self.layouts)
        return tuple(
            (old, snap_centre_to_quarter_inch(guide, new) if new.id in varied else new)
            for old, new in zip(guide.pieces, moved.pieces, strict=True)
            if old != new
        )

    def is_no_worse_than(self, other: Self) -> bool:
        """Tells whether no board has a nudge, an error or advice that it has not in `other`."""
        nudges = zip(self.nudges, other.nudges, strict=True)
        return all(new.keys() <= old.keys() for new, old in nudges) and all(
            {finding.key for finding in new} <= {finding.key for finding in old}
            for new, old in zip(self.findings, other.findings, strict=True)
        )


class RoomMover:
    """Proposes moves for a room's boards. Each is found on one board, and repeated on the others."""

    def __init__(
        self, boards: Sequence[RoomBoard], chance: Random, tolerated: Collection[str]
    ) -> None:
        layouts, befores = zip(*boards, strict=True)
        self.start = Arrangement(layouts, befores, tolerated)
        self._chance = chance

    def propose_cure(self, now: Arrangement, is_desperate: bool) -> Move:
        """Returns a move of a piece that is at fault, or one that puts nudged pieces back.

        If it `is_desperate`, the piece may go anywhere that is legal, against the game's habits.
        """
        faulty = [index for index in range(len(now.layouts)) if now.list_faults(index)]
        index = self._chance.choice(faulty)
        guide, nudges = now.layouts[index], now.nudges[index]
        if nudges and self._chance.random() < _PUT_BACK_CHANCE:
            ids = self._chance.sample(list(nudges), self._chance.choice((1, len(nudges))))
            pairs = ((piece, nudges[piece.id]) for piece in guide.terrain if piece.id in ids)
            back = (piece.at((was.x, was.y)).but(angle=was.angle) for piece, was in pairs)
            return now.find_move(guide, sync_twins(guide, guide.with_pieces(back)))
        at_fault = {piece_id for ids in now.list_faults(index) for piece_id in ids}
        pieces = [piece for piece in moves.list_movable_pieces(guide) if piece.id in at_fault]
        if not pieces:
            return ()
        if is_desperate:
            moved = moves.propose_any_place(guide, self._chance.choice(pieces), self._chance)
        else:
            boldness = self._chance.uniform(0, 1)
            moved = moves.propose_move(guide, pieces, self._chance, boldness, spares_roads=False)
        return now.find_move(guide, moved) if moved else ()


def find_varied_ids(layouts: Sequence[Layout]) -> set[str]:
    """Returns the ids of the places whose pieces do not have one outline on all the boards."""
    outlines = {piece.id: piece.parts[0].outline for piece in layouts[0].terrain}
    pieces = (piece for layout in layouts[1:] for piece in layout.terrain)
    return {piece.id for piece in pieces if piece.parts[0].outline != outlines.get(piece.id)}


def _repeat_move(layout: Layout, move: Move) -> Layout:
    """Moves and turns the board's own piece in each place, as another board's was from old to new."""
    return layout.with_pieces(
        own.turned(new.angle - old.angle).moved(new.x - old.x, new.y - old.y)
        for old, new in move
        if (own := layout.piece(new.id))
    )
