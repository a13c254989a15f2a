"""Turns a piece that has its place, so that its walls suit its role."""

from collections.abc import Iterator
from itertools import product
from random import Random

import numpy as np

from terrain_editor.model import Layout, Piece, Sight
from terrain_editor.model.base.geometry import Array, centre_of
from terrain_editor.model.pieces.piece import Role
from terrain_editor.placement.orientation import wall_offset_of
from terrain_editor.rulesets.tournament.design.front import front_of

_CHANCE_OF_LONG_WALL_FORWARD = 0.9


def mirror_by_chance(piece: Piece, chance: Random) -> Piece:
    """Returns the piece or its mirror image. An owned piece has no mirror image."""
    return piece if piece.is_owned or chance.random() < 0.5 else _mirror(piece)


def face_walls(layout: Layout, piece: Piece, role: Role, chance: Random) -> Piece:
    """Returns the piece on the same ground, with the corner of a ruin where its role needs one.

    A home's ruin shields it from the middle of the table. An expansion's looks toward the enemy:
    inward, or on a wide front along the flank. Small areas lie any way round.
    """
    if not role or role == "centre":
        return next(_list_orientations(piece, chance))
    ways, front = list(_list_orientations(piece, chance)), front_of(layout)
    inward = np.subtract(layout.table.centre, piece.centre)
    inward /= max(np.hypot(*inward), 1e-6)
    if role == "home":
        threat = inward + front.way / 2
    else:
        aside = inward - front.way * (inward @ front.way)
        threat = front.way + (-aside if front.is_wide else aside)
    if role == "expansion" and chance.random() < _CHANCE_OF_LONG_WALL_FORWARD:
        ways.sort(key=lambda way: -wall_offset_of(way) @ front.way)
    return max(ways, key=lambda way: _measure_shelter(way, threat))


def _measure_shelter(piece: Piece, threat: Array) -> float:
    """Returns how far toward a threat the foremost solid wall is, or the corner of that ruin."""
    walls = [part for part in piece.parts[1:] if part.sight is Sight.SOLID]
    points = [wall.path[1] if len(wall.path) == 3 else centre_of(wall.shape) for wall in walls]
    return round(float((piece.to_table(points) @ threat).max()), 2) if points else 0


def _list_orientations(piece: Piece, chance: Random) -> Iterator[Piece]:
    """Yields, in random order, each half turn and mirror image that leaves the footprint as it is."""
    changes = list(product((False, not piece.is_owned), (0, 180)))
    for is_mirrored, turn in chance.sample(changes, len(changes)):
        way = (_mirror(piece) if is_mirrored else piece).turned(turn, piece.centre)
        if way.footprint.hausdorff_distance(piece.footprint) < 1e-3:
            yield way


def _mirror(piece: Piece) -> Piece:
    """Returns the piece mirrored in its own frame."""
    return piece.flipped((piece.x, piece.y), True).but(angle=piece.angle)
