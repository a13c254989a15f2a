"""The legal changes that a search tries: a piece shifted, turned, moved elsewhere or swapped."""

from random import Random

from terrain_editor.model import symmetry
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.terrain import COURSES, LANDSCAPE
from terrain_editor.rules.mending import room_for
from terrain_editor.rules.room import Room
from terrain_editor.rules.tournament.packing import tidied

_ROOM_TO_MOVE = 1.0
_TRIES = 14


def movable(layout: Layout) -> list[Piece]:
    """Rivers, roads, groups, crates, devices and objectives stay where they are."""
    held = {piece.twin for piece in layout.pieces if piece.locked}
    pieces = layout.of_kind(*LANDSCAPE - COURSES)
    return [piece for piece in pieces if not (piece.locked or piece.group or piece.id in held)]


def propose(layout: Layout, pieces: list[Piece], chance: Random, boldness: float) -> Layout | None:
    """`boldness`, from 0 to 1, is how far things go."""
    piece = chance.choice(pieces)
    if chance.random() < 0.15 * boldness and len(pieces) > 1:
        other = chance.choice(pieces)
        if other.parts != piece.parts and other.id != piece.twin:
            return _swapped(layout, piece, other, chance)
    room = _room(layout, piece)
    for _ in range(_TRIES):
        if chance.random() < 0.25 * boldness:
            left, top, right, bottom = (
                room.within.bounds if room.within.area else layout.table.shape.bounds
            )
            moved = piece.at((chance.uniform(left, right), chance.uniform(top, bottom))).turned(
                chance.randrange(0, 360, 90)
            )
        else:
            reach = chance.choice((0.6, 1.2, 2.5)) * (1 + boldness)
            turn = chance.choice((0, 0, 0, 0, 0, 15, -15, 90, -90, 180))
            moved = piece.moved(chance.gauss(0, reach), chance.gauss(0, reach)).turned(turn)
        if placed := with_piece_moved(layout, room, tidied(layout, moved)):
            return placed
    return None


def with_piece_moved(layout: Layout, room: Room, piece: Piece) -> Layout | None:
    """`None` unless the piece, and any twin, has room there."""
    gap = max(room.gap, _ROOM_TO_MOVE)
    if not room.fits(piece, gap):
        return None
    after = symmetry.followed(layout, layout.with_pieces([piece]))
    twin = after.piece(piece.twin)
    if twin and (twin.footprint.dwithin(piece.footprint, gap) or not room.is_clear(twin, gap)):
        return None
    return after


def _room(layout: Layout, piece: Piece) -> Room:
    return room_for(layout.without([piece.twin]), piece)


def _swapped(layout: Layout, first: Piece, second: Piece, chance: Random) -> Layout | None:
    # Each is first taken far off the table, so that the other can have its place.
    aside: Layout | None = symmetry.followed(layout, layout.with_pieces([second.moved(0, 1000)]))
    for piece, target in ((first, second), (second, first)):
        if not aside:
            return None
        room = _room(aside, piece)
        spots = (
            piece.at((target.x + chance.gauss(0, n / 2), target.y + chance.gauss(0, n / 2))).but(
                angle=target.angle // 15 * 15
            )
            for n in range(6)
        )
        board = aside
        aside = next(
            filter(None, (with_piece_moved(board, room, tidied(layout, spot)) for spot in spots)),
            None,
        )
    return aside
