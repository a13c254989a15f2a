"""An enclosure is a floor, the walls round it, and whatever stands inside.

It moves as one and a sheet measures it as one, though each thing in it is a piece of its own.
"""

from collections.abc import Sequence

import shapely

from terrain_editor.model.pieces.piece import Piece
from terrain_editor.model.pieces.terrain import DEVICES, Kind

_TOUCHING = 0.01


def is_floor(piece: Piece) -> bool:
    """Tells whether a piece is an enclosure's floor, which is a paved road that leads nowhere."""
    part = piece.parts[0]
    return part.kind is Kind.ROAD and part.look == "paving" and not part.path


def find_floors(pieces: Sequence[Piece]) -> dict[str, Piece]:
    """Returns, by the id of each piece that belongs to an enclosure, that enclosure's floor."""
    return {
        piece.id: floor
        for floor in filter(is_floor, pieces)
        for piece in pieces
        if not is_floor(piece) and _belongs_to(piece, floor)
    }


def _belongs_to(piece: Piece, floor: Piece) -> bool:
    """Tells whether a piece is one of the walls round a floor, or a crate or device that is on it."""
    if piece.group and piece.group == floor.group:
        return piece.kind is Kind.OBSTACLE and floor.footprint.dwithin(piece.footprint, _TOUCHING)
    is_fitting = piece.kind is Kind.CRATE or piece.kind in DEVICES
    return is_fitting and bool(shapely.contains_xy(floor.footprint, *piece.centre))
