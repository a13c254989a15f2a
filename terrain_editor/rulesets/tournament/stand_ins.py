"""Lets two owned pieces that are nearly alike be laid out as twins.

A copy of the larger stands in for the smaller, which takes its place afterwards.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from terrain_editor.editing.symmetry import find_near_pairs
from terrain_editor.model import Layout, Piece
from terrain_editor.placement.orientation import wall_offset_of
from terrain_editor.placement.places import find_nearest_place
from terrain_editor.placement.space.room import Room
from terrain_editor.placement.tape_marks import snap_to_quarter_inch
from terrain_editor.rulesets.tournament.checks import RULEBOOK


def find_stand_ins(layout: Layout, pieces: Sequence[Piece]) -> dict[Piece, Piece]:
    """Returns, for each odd piece that has a larger near twin, that twin."""
    if layout.stock is None or layout.symmetry == "none":
        return {}
    odd = [piece for piece, count in Counter(pieces).items() if count % 2]
    return {odd[smaller]: odd[larger] for larger, smaller in find_near_pairs(odd)}


def with_stand_ins(pieces: Sequence[Piece], stand_ins: Mapping[Piece, Piece]) -> list[Piece]:
    """Returns the pieces with each odd one replaced by a copy of its stand-in."""
    return [*(Counter(pieces) - Counter(stand_ins.keys()) + Counter(stand_ins.values())).elements()]


def without_stand_ins(board: Layout, stand_ins: Mapping[Piece, Piece]) -> Layout:
    """Returns the board with each odd piece put in the place of the copy that stood in for it."""
    for piece, stand_in in stand_ins.items():
        place = next(
            other
            for other in reversed(board.pieces)
            if _item_of(other) == _item_of(stand_in) and not other.locked
        )
        posed = _in_place_of(place, piece)
        room = Room.under_rules(RULEBOOK, board, posed)
        # Where it touches a neighbour, or has no other room, it stays just as it is put.
        marked = snap_to_quarter_inch(board, posed)
        found = marked if room.fits(marked) else find_nearest_place(room, posed)
        is_within = place.footprint.buffer(0.01).covers(posed.footprint)
        board = board.with_pieces(
            [posed if not found or (is_within and found != marked) else found]
        )
    return board


def _item_of(piece: Piece) -> object:
    """Returns what tells one owned item from another: its name, its box and its area."""
    base = piece.parts[0]
    return base.item, base.box, round(base.shape.area, 1)


def _in_place_of(place: Piece, piece: Piece) -> Piece:
    """Returns the piece lying as `place` does, with its walls as nearly as may be where those were."""
    held = place.parts[0]
    parts = (piece.parts[0].but(area=held.area, objective=held.objective), *piece.parts[1:])
    posed = place.but(name=piece.name, parts=parts)

    def mismatch(way: Piece) -> tuple[int, float]:
        uncovered = way.footprint.difference(place.footprint).area
        return round(uncovered), -float(wall_offset_of(way) @ wall_offset_of(place))

    return min((posed.turned(turn) for turn in (0, 90, 180, 270)), key=mismatch)
