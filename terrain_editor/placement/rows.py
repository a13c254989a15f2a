"""Packs very many pieces in rows, from both ends of the table toward its middle.

Pieces that are spread out at random jam when they cover about half of the room. Rows hold more, and
a piece costs little more to place among hundreds than among a few.
"""

import math
from collections.abc import Hashable, Sequence
from functools import lru_cache
from random import Random

import numpy as np

from terrain_editor.model import Piece, Table
from terrain_editor.model.base.geometry import Array
from terrain_editor.placement.placer import Placer
from terrain_editor.placement.poses import Poses
from terrain_editor.placement.space.clearance import Bounds
from terrain_editor.placement.space.room import LEAST_GAP, Room
from terrain_editor.placement.tape_marks import QUARTER, list_tape_points, snap_poses

MANY_PIECES = 40
"""More than any usual board has. So many take too long to lay out again and again."""
CRAMPED_GAP = 0.95
"""The least that players leave round a piece while they have any choice: 1 in, less rounding."""
_HELD_AT_RANDOM, _HELD_IN_ROWS = 0.5, 0.8  # Shares of the room, for pieces with their gaps.
_GAPS = (3, 2.5, 2, 1.5, 1.25, 1, 0.75, 0.5, 0.25)
_TO_ONE_GAP = 8  # Pieces that go down before the gap is chosen again.
_BETWEEN_ROWS = 2  # Ground that is no further than this from terrain is used up.
_HALF_INCHES = np.array([(0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5)])
_FIRST_BATCH = 200  # Whole inches. Each further batch is twice the last.


def is_crowded(room: Room, pieces: Sequence[Piece], least_gap: float) -> bool:
    """Tells whether these pieces, at least `least_gap` apart, are too many to be spread at random."""
    needed = _measure_ground(_list_sizes(pieces), max(least_gap, CRAMPED_GAP))
    return needed > _HELD_AT_RANDOM * _measure_open_ground(room)


class Rows:
    """One packing of some pieces, which are given to `find_place` in their order.

    It keeps them as far apart as should leave room for the last; if it `is_tight`, not at all.
    """

    def __init__(self, pieces: Sequence[Piece], chance: Random, is_tight: bool) -> None:
        self._sizes, self._chance, self._is_tight = _list_sizes(pieces), chance, is_tight
        self._asked, self._gap = 0, LEAST_GAP
        self._reached: dict[Hashable, int] = {}
        """For each sort of piece and gap, how many of the room's whole inches are known to be full."""
        self.has_left_gaps = False
        """Whether a tight packing could hold more."""

    def find_place(self, placer: Placer, piece: Piece, copies: int = 1) -> Piece | None:
        """Returns the next piece in its row, or `None`. It stands for so many `copies`, such as twins."""
        if not self._is_tight and self._asked % _TO_ONE_GAP < copies:
            self._gap = _choose_gap(placer.room, self._sizes[self._asked :])
            self.has_left_gaps |= self._gap > LEAST_GAP
        self._asked += copies
        for gap in dict.fromkeys((self._gap, LEAST_GAP)):
            if found := self._find_first_place(placer.but(gap=gap), piece):
                return found
        return None

    def _find_first_place(self, placer: Placer, piece: Piece) -> Piece | None:
        """Returns the piece square to the table, in about the first free place from an end."""
        table, about = placer.room.table, self._chance.choice((0, 180))
        spots, size = _list_whole_inches(table, placer.room.bounds), _FIRST_BATCH
        sort = piece.name, piece.player, round(piece.size, 1), placer.gap
        while len(batch := spots[self._reached.setdefault(sort, 0) :][:size]):
            batch = batch[placer.sift_centres(piece, Poses.at(batch))]
            centres = (batch[:, None] + _HALF_INCHES).reshape(-1, 2)
            bonus = -_measure_from_ends(table, centres)
            poses = Poses.join(Poses.at(centres, about + angle, bonus) for angle in (0, 90))
            poses = snap_poses(table, list_tape_points(piece), poses, QUARTER)
            if found := placer.find_place(piece, poses):
                return found
            self._reached[sort] += size
            size *= 2
        return None


def _choose_gap(room: Room, sizes: Array) -> float:
    """Returns the widest gap at which rows of pieces of these sizes should still fit in the room."""
    held = _HELD_IN_ROWS * _measure_open_ground(room)
    return next((gap for gap in _GAPS if _measure_ground(sizes, gap) <= held), LEAST_GAP)


def _list_sizes(pieces: Sequence[Piece]) -> Array:
    """Returns a row for each piece, with its area and the length of its border."""
    sizes = {piece: (piece.own_footprint.area, piece.own_footprint.length) for piece in set(pieces)}
    return np.reshape([sizes[piece] for piece in pieces], (-1, 2))


def _measure_ground(sizes: Array, gap: float) -> float:
    """Returns the square inches that pieces of these sizes take, each with half of `gap` round it."""
    area, border = sizes.sum(axis=0)
    return float(area + border * gap / 2 + len(sizes) * math.pi * gap**2 / 4)


def _measure_open_ground(room: Room) -> int:
    """Returns about how many square inches of the room are free, but for scraps between pieces."""
    x, y = (_list_whole_inches(room.table, room.bounds) + 0.5).T
    is_open = (room.measure_clearance(x, y) > _BETWEEN_ROWS) & (room.measure_spare(x, y, 0) > 0)
    return int(np.count_nonzero(is_open))


@lru_cache(maxsize=4)
def _list_whole_inches(table: Table, bounds: Bounds) -> Array:
    """Returns the whole inches in these bounds as rows of x and y, from the table's ends inward."""
    left, top, right, bottom = map(round, bounds)
    spots = np.asarray(np.mgrid[left:right, top:bottom].reshape(2, -1).T, float)
    return np.asarray(spots[_measure_from_ends(table, spots).argsort(kind="stable")])


def _measure_from_ends(table: Table, points: Array) -> Array:
    """Returns how far each point is from the nearer end of the table, and a little from its side."""
    across, down = np.minimum(points, (table.width, table.depth) - points).T
    return np.asarray(across + down / 20 if table.width >= table.depth else down + across / 20)
