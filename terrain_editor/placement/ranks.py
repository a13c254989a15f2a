"""What armies in ranks need of a table: room to deploy, to wheel, and to advance in line."""

from random import Random

import numpy as np
import shapely

from terrain_editor.library.bases import parse_base
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import side_of
from terrain_editor.model import Ground, Kind, Layout, Piece
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.pieces.terrain import COURSES
from terrain_editor.placement.space.room import LEAST_GAP, Room

_ELBOW_ROOM = 0.5  # On each side of a unit.
_TO_WHEEL = 1.15  # Frontages: the diagonal of a deep unit.
_FROM_FLANKS = 0.08  # Of the table. A lane along its very edge leads nowhere.
_LANES_FROM = 5  # Frontages. A narrower table has one lane.


def frontage_of(layout: Layout) -> float:
    """Returns the width of the widest unit in a game that is played in ranks, and 0 in any other."""
    game = game_of(layout)
    bases = map(parse_base, game.bases if game.armies.ranked else ())
    return max((base.gap for base in bases if base.is_square), default=0)


def leave_room_for_ranks(room: Room, piece: Piece) -> Room:
    """Returns the room less the lanes, and less the wheeling space if nobody can cross `piece`."""
    if not _hinders(piece):
        return room
    layout, frontage = room.layout, frontage_of(room.layout)
    others = [other for other in layout.terrain if _hinders(other)]
    room = room.keep_away(LEAST_GAP, *_find_lanes(layout, others, frontage + 2 * _ELBOW_ROOM))
    if not _is_impassable(piece):
        return room
    barriers = (other.footprint for other in others if _is_impassable(other))
    room = room.keep_away(frontage * _TO_WHEEL, *barriers)
    return room.keep_away(frontage + _ELBOW_ROOM, layout.table.shape.boundary)


def _is_impassable(piece: Piece) -> bool:
    return piece.parts[0].ground is Ground.IMPASSABLE


def _hinders(piece: Piece) -> bool:
    """Tells whether a lane must avoid the piece. A gentle hill stops nobody, and rivers must cross."""
    is_gentle = piece.kind is Kind.HILL and piece.parts[0].ground is Ground.OPEN
    return not is_gentle and piece.kind not in COURSES


def _find_lanes(layout: Layout, others: list[Piece], width: float) -> list[Shape]:
    """Returns up to two strips of this width from zone to zone, which none of the `others` lies in.

    They are well apart, and as near as may be to where the seed says.
    """
    across = 1 - side_of(layout, 1).axis
    size = (layout.table.width, layout.table.depth)
    length, chance = size[across], Random(f"{layout.progress.seed}/lanes")
    margin = length * _FROM_FLANKS + width / 2
    middles = np.arange(margin, length - margin, 0.25)
    for other in others:
        low, high = other.bounds[across::2]
        middles = middles[(middles <= low - width / 2 + 0.3) | (middles >= high + width / 2 - 0.3)]
    first = chance.uniform(margin, length / 2)
    second = chance.uniform(min(first + 2.5 * width, length - margin), length - margin)
    if layout.symmetry != "none":
        second = length - first
    elif game_of(layout).spacing.from_centre > width / 2:  # The terrain needs the other wing.
        first, second = length / 2, chance.choice((first, second))
    lanes: list[Shape] = []
    for wanted in (first, second)[: 1 + (length >= _LANES_FROM * width)]:
        if len(middles):
            middle = middles[np.abs(middles - wanted).argmin()]
            middles = middles[np.abs(middles - middle) >= width]
            box = np.array([(0, 0), size], float)
            box[:, across] = middle + np.array([-1, 1]) * (width / 2 - 2 * LEAST_GAP)
            lanes.append(shapely.box(*box.ravel()))
    return lanes
