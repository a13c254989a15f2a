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
_SWAP_TRIES = 6
_SWAP_CHANCE = 0.15
_LEAP_CHANCE = 0.25


def movable(layout: Layout) -> list[Piece]:
    """Rivers, roads, groups, crates, devices and objectives stay where they are."""
    held = {piece.twin for piece in layout.pieces if piece.locked}
    pieces = layout.of_kind(*LANDSCAPE - COURSES)
    return [piece for piece in pieces if not (piece.locked or piece.group or piece.id in held)]


def propose(layout: Layout, pieces: list[Piece], chance: Random, boldness: float) -> Layout | None:
    """`boldness`, from 0 to 1, is how far things go."""
    piece = chance.choice(pieces)
    if chance.random() < _SWAP_CHANCE * boldness and len(pieces) > 1:
        other = chance.choice(pieces)
        if other.parts != piece.parts and other.id != piece.twin:
            return _swapped(layout, piece, other, chance)
    room = _room(layout, piece)
    for _ in range(_TRIES):
        if chance.random() < _LEAP_CHANCE * boldness:
            moved = _anywhere(piece, room, chance)
        else:
            moved = _nudged(piece, chance, boldness)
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


def _anywhere(piece: Piece, room: Room, chance: Random) -> Piece:
    area = room.within if room.within.area else room.table.shape
    left, top, right, bottom = area.bounds
    at = chance.uniform(left, right), chance.uniform(top, bottom)
    return piece.at(at).turned(chance.randrange(0, 360, 90))


def _nudged(piece: Piece, chance: Random, boldness: float) -> Piece:
    reach = chance.choice((0.6, 1.2, 2.5)) * (1 + boldness)
    turn = chance.choice((0, 0, 0, 0, 0, 15, -15, 90, -90, 180))
    return piece.moved(chance.gauss(0, reach), chance.gauss(0, reach)).turned(turn)


def _swapped(layout: Layout, first: Piece, second: Piece, chance: Random) -> Layout | None:
    # The second is taken far off the table, so that the first can have its place.
    aside = symmetry.followed(layout, layout.with_pieces([second.moved(0, 1000)]))
    halfway = _moved_near(aside, first, second, chance)
    return _moved_near(halfway, second, first, chance) if halfway else None


def _moved_near(layout: Layout, piece: Piece, target: Piece, chance: Random) -> Layout | None:
    room = _room(layout, piece)
    for attempt in range(_SWAP_TRIES):
        at = target.x + chance.gauss(0, attempt / 2), target.y + chance.gauss(0, attempt / 2)
        moved = piece.at(at).but(angle=target.angle // 15 * 15)
        if placed := with_piece_moved(layout, room, tidied(layout, moved)):
            return placed
    return None
