"""Packs very many pieces in rows, from both ends of the table toward its middle.

Pieces that are spread out at random jam when they cover about half of the room. Rows hold more, and
a piece costs little more to place among hundreds than among a few.
"""

import math
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from terrain_editor.model import Piece, Table
from terrain_editor.model.base.geometry import Array
from terrain_editor.placement.placer import Placer
from terrain_editor.placement.poses import Poses
from terrain_editor.placement.space.room import LEAST_GAP, Room
from terrain_editor.placement.tape_marks import QUARTER, list_tape_points, snap_poses

MANY_PIECES = 40
"""More than any usual board has. So many take too long to lay out again and again."""
CRAMPED_GAP = 0.95
"""The least that players leave round a piece while they have any choice: 1 in, less rounding."""
_HELD_AT_RANDOM, _HELD_IN_ROWS = 0.5, 0.72  # Shares of the room, for pieces with their gaps.
_GAPS = (3, 2.5, 2, 1.5, 1.25, 1, 0.75, 0.5, 0.25)
_HALF_INCHES = np.array([(0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5)])
_FIRST_BATCH = 100  # Whole inches. Each further batch is twice the last.


def is_crowded(room: Room, pieces: Sequence[Piece], least_gap: float) -> bool:
    """Tells whether these pieces, at least `least_gap` apart, are too many to be spread at random."""
    needed = _measure_ground(pieces, max(least_gap, CRAMPED_GAP))
    return needed > _HELD_AT_RANDOM * _measure_open_ground(room)


def list_row_gaps(room: Room, pieces: Sequence[Piece], least_gap: float) -> list[float]:
    """Returns the gaps to try in turn: one at which rows about fill the room, and then the least."""
    held = _HELD_IN_ROWS * _measure_open_ground(room)
    wide = [gap for gap in _GAPS if gap > least_gap and _measure_ground(pieces, gap) <= held]
    return [*wide[:1], LEAST_GAP]


def find_place_in_rows(placer: Placer, piece: Piece, chance: Random) -> Piece | None:
    """Returns the piece square to the table, in about the first place from an end that is free."""
    table, about = placer.room.table, chance.choice((0, 180))
    spots = _list_whole_inches(placer.room)
    spots = spots[placer.sift_centres(piece, Poses.at(spots))]
    spots = spots[_measure_from_ends(table, spots).argsort(kind="stable")]
    for batch in _split_into_batches(spots):
        centres = (batch[:, None] + _HALF_INCHES).reshape(-1, 2)
        bonus = -_measure_from_ends(table, centres)
        poses = Poses.join(Poses.at(centres, about + angle, bonus) for angle in (0, 90))
        poses = snap_poses(table, list_tape_points(piece), poses, QUARTER)
        if found := placer.find_place(piece, poses):
            return found
    return None


def _measure_ground(pieces: Sequence[Piece], gap: float) -> float:
    """Returns the square inches that the pieces take, each with half of `gap` all round it."""
    shapes = (piece.own_footprint for piece in pieces)
    return sum(shape.area + shape.length * gap / 2 + math.pi * gap**2 / 4 for shape in shapes)


def _measure_open_ground(room: Room) -> int:
    """Returns about how many square inches of the room are free."""
    middles = _list_whole_inches(room) + 0.5
    return int(np.count_nonzero(room.measure_spare(middles[:, 0], middles[:, 1], 0) > 0))


def _list_whole_inches(room: Room) -> Array:
    """Returns the whole inches in the room's bounds, as rows of x and y."""
    left, top, right, bottom = map(round, room.bounds)
    return np.asarray(np.mgrid[left:right, top:bottom].reshape(2, -1).T, float)


def _measure_from_ends(table: Table, points: Array) -> Array:
    """Returns how far each point is from the nearer end of the table, and a little from its side."""
    across, down = np.minimum(points, (table.width, table.depth) - points).T
    return np.asarray(across + down / 20 if table.width >= table.depth else down + across / 20)


def _split_into_batches(spots: Array) -> Iterator[Array]:
    """Yields the spots in order, in ever larger batches. The first mostly has a place."""
    start, size = 0, _FIRST_BATCH
    while start < len(spots):
        yield spots[start : start + size]
        start, size = start + size, 2 * size
