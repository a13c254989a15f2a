"""The legal changes that a search tries: a piece shifted, turned, moved elsewhere or swapped."""

import math
from functools import partial
from random import Random

import shapely

from terrain_editor.editing import symmetry
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Piece
from terrain_editor.model.terrain import COURSES, LANDSCAPE
from terrain_editor.placement.objective_areas import objective_places
from terrain_editor.placement.room import Room
from terrain_editor.placement.scenery.plan import plan_of
from terrain_editor.placement.tape_marks import tidied
from terrain_editor.placement.taste import EASE, faces_well, tasteful
from terrain_editor.rulesets import registry
from terrain_editor.rulesets.repair import room_for

_ROOM_TO_MOVE = 1.0
_CROWDED = 30  # A coverage that leaves no room for taste.
_LEASH = 4.0  # How far an area that is an objective may stray from the map's place for it.
_SLOP = 1 / 8
_TRIES = 14
_SWAP_TRIES = 6
_SWAP_CHANCE = 0.15
_LEAP_CHANCE = 0.25


def movable(layout: Layout) -> list[Piece]:
    """Rivers, roads, groups, joined areas, crates, devices and markers stay where they are."""
    held = {piece.twin for piece in layout.pieces if piece.locked}
    pieces = layout.of_kind(*LANDSCAPE - COURSES)
    held |= {piece.id for piece in pieces if piece.locked or piece.group or piece.parts[0].area}
    return [piece for piece in pieces if piece.id not in held]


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


def slipped(layout: Layout, chance: Random) -> Layout:
    """As a person with a tape measure might build it."""
    ways = ((piece, chance.uniform(0, math.tau)) for piece in layout.terrain)
    return layout.with_pieces(
        piece.moved(_SLOP * math.cos(way), _SLOP * math.sin(way)) for piece, way in ways
    )


def with_piece_moved(layout: Layout, room: Room, piece: Piece) -> Layout | None:
    """`None` unless the piece, and any twin, has room there."""
    is_designed = _is_designed(layout)
    gap = EASE - 0.05 if is_designed else _ROOM_TO_MOVE
    if not room.fits(piece, gap) or (is_designed and not faces_well(layout, piece)):
        return None
    after = symmetry.followed(layout, layout.with_pieces([piece]))
    twin = after.piece(piece.twin)
    return after if not twin or room_for(after, twin).fits(twin, gap) else None


def _is_designed(layout: Layout) -> bool:
    is_laid_out = not game_of(layout).plain_sets and registry.usual_rules(layout).is_designed
    return is_laid_out and layout.coverage < _CROWDED


def _room(layout: Layout, piece: Piece) -> Room:
    room = room_for(layout.without([piece.twin]), piece)
    if role := piece.parts[0].objective:
        places = (at for own, at in objective_places(layout) if own == role)
        at = min(places, key=partial(math.dist, piece.centre), default=piece.centre)
        room = room.narrowed(
            shapely.Point(at).buffer(max(_LEASH, math.dist(at, piece.centre) + 0.1))
        )
    if _is_designed(layout):
        room = tasteful(layout.without([piece.twin]), piece, room)
    # A board that was composed round its planned roads keeps them open.
    return room.barring(plan_of(layout).corridor) if piece.player else room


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
