"""Finds a roomy place for a piece, a tight one, or the nearest one in which it fits."""

from collections.abc import Callable, Sequence
from random import Random

from terrain_editor.model import Piece
from terrain_editor.model.base.geometry import polygons_in
from terrain_editor.model.pieces.terrain import NATURAL
from terrain_editor.placement.placer import Placer
from terrain_editor.placement.poses import Poses, propose_anywhere, propose_nearest
from terrain_editor.placement.scorers import spread
from terrain_editor.placement.space.room import Room

SQUARE_ANGLES = (0, 90, 180, 270)
_ANY_ANGLE = tuple(range(0, 360, 15))
_SAMPLES = 240


def list_usual_angles(piece: Piece) -> Sequence[float]:
    """Returns angles to draw from. People set buildings square to the table more often than not."""
    return _ANY_ANGLE if piece.kind in NATURAL else _ANY_ANGLE + SQUARE_ANGLES * 7


def find_roomy_place(
    room: Room, piece: Piece, chance: Random, suits: Callable[[Piece], bool] = lambda _: True
) -> Piece | None:
    """Returns the piece where a person might put it: in one of the widest gaps."""
    poses = propose_anywhere(room, _SAMPLES, list_usual_angles(piece), chance).round_to(0.25, 15)
    placer = Placer(room, [spread.in_a_wide_gap, spread.at_random(chance, 1.5)], suits=suits)
    return placer.find_place(piece, poses)


def find_tight_place(
    room: Room, piece: Piece, suits: Callable[[Piece], bool] = lambda _: True
) -> Piece | None:
    """Returns the piece in a gap that it only just fits. This is slow, but it misses little."""
    for angle in (0, 90):
        gaps = polygons_in(room.find_free_area(piece.but(angle=angle)))[:1]
        poses = Poses.at([gap.representative_point().coords[0] for gap in gaps], angle)
        if found := Placer(room, suits=suits).find_place(piece, poses):
            return found
    return None


def find_nearest_place(room: Room, piece: Piece) -> Piece | None:
    """Returns the piece moved the least distance that makes it fit, or `None` if nothing does."""
    if room.fits(piece):
        return piece
    poses = propose_nearest(room.find_free_area(piece), (piece.x, piece.y), piece.angle)
    return Placer(room).find_place(piece, poses)
