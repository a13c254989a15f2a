"""Finds a winding course from edge to edge, between the terrain that is already down."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
import shapely

from terrain_editor.model import Point, Points, Table
from terrain_editor.model.base.geometry import Array, Shape, as_points
from terrain_editor.placement.space.clearance import REACH
from terrain_editor.placement.space.room import Room

ROAD_WINDING = 0.4
"""How much a road winds, as a share of how much a river does."""
_STEP = 3.0
_OFFSETS = np.arange(-14.0, 15.0)
_SWERVE = 2  # The most that the course shifts sideways in one step.
_BANK = 2  # The least room beside it that a course would like.
_WINDING_LENGTH = 1.15  # A course is about this many times as long as the way between its ends.
_BLOCKED = 1e6
_EVERY_OFFSET = np.arange(len(_OFFSETS))
_SHIFTS = _OFFSETS[:, None] - _OFFSETS
_SWERVE_COSTS = np.where(np.abs(_SHIFTS) <= _SWERVE, 0.3 * _SHIFTS**2, _BLOCKED)

_Mouth = tuple[Point, Point]
"""A point on an edge, and the direction in which it may slide along that."""


def propose_courses(
    room: Room,
    width: float,
    chance: Random,
    *,
    across: bool,
    winding: float = 1,
    tries: int = 8,
    longest: float = math.inf,
    corners_in: Shape | None = None,
) -> Iterator[Points]:
    """Yields the bends of courses that look clear: `across` the table, or else cutting off a corner.

    One that cuts a corner aims at no more than `longest`, and at a corner that `corners_in` has.
    """
    table = room.table
    corners = [(x, y) for x in (0.0, table.width) for y in (0.0, table.depth)]
    if corners_in:
        corners = [at for at in corners if shapely.intersects_xy(corners_in, *at)] or corners
    for _ in range(tries):
        if across:
            mouths = _pick_opposite_ends(table, chance)
        else:
            mouths = _pick_corner_ends(table, chance.choice(corners), longest, chance)
        if bends := _find_best_course(room, width, mouths, chance, winding):
            yield bends


def _pick_opposite_ends(table: Table, chance: Random) -> tuple[_Mouth, _Mouth]:
    """Returns two random ends for a course, on opposite edges and mostly the long ones."""
    first = chance.uniform(0.15, 0.85)
    second = min(0.85, max(0.15, first + chance.uniform(-0.25, 0.25)))
    if chance.random() < 0.75:
        return ((first * table.width, 0), (1, 0)), ((second * table.width, table.depth), (1, 0))
    return ((0, first * table.depth), (0, 1)), ((table.width, second * table.depth), (0, 1))


def _pick_corner_ends(
    table: Table, corner: Point, longest: float, chance: Random
) -> tuple[_Mouth, _Mouth]:
    """Returns two random ends for a course, on the two edges that meet at a corner."""
    x, y = corner
    east, south = -1 if x else 1, -1 if y else 1
    along = min(table.length * chance.uniform(0.22, 0.32), table.width * 0.7)
    down = min(table.length * chance.uniform(0.22, 0.32), table.depth * 0.7)
    share = min(1, longest / _WINDING_LENGTH / math.hypot(along, down))
    along, down = along * share, down * share
    return ((x + east * along, y), (east, 0)), ((x, y + south * down), (0, south))


def _find_best_course(
    room: Room, width: float, mouths: tuple[_Mouth, _Mouth], chance: Random, winding: float
) -> Points:
    """Returns the bends of the clear course nearest to a random wave; none if all are blocked.

    It picks one point from each row of a lattice between the mouths, like a seam through a picture.
    """
    (start, start_slide), (end, end_slide) = mouths
    length = math.dist(start, end)
    steps = 2 * min(40, max(2, round(length / _STEP / 2)))
    share = np.linspace(0, 1, steps + 1)[:, None, None]
    first, last = start + np.outer(_OFFSETS, start_slide), end + np.outer(_OFFSETS, end_slide)
    lattice = first * (1 - share) + last * share

    wave = math.tau * length / chance.uniform(22, 34) * share[:, 0] + chance.uniform(0, math.tau)
    wanted = winding * min(chance.uniform(2.5, 4.5), length / 10) * np.sin(wave)
    cost = 0.25 * (_OFFSETS - wanted) ** 2 + _measure_hindrance(room, lattice, width)

    if cost.min(axis=1).max() >= _BLOCKED:
        return ()
    total, came_from = cost[0], []
    for row in cost[1:]:
        ways = _SWERVE_COSTS + total
        came_from.append(ways.argmin(axis=1))
        total = ways[_EVERY_OFFSET, came_from[-1]] + row
    if total.min() >= _BLOCKED:
        return ()
    path = [int(total.argmin())]
    for previous in reversed(came_from):
        path.append(int(previous[path[-1]]))
    bends = lattice[np.arange(steps + 1), path[::-1]][::2]
    bends[1:-1] = np.round(bends[1:-1] * 4) / 4
    return as_points(bends)


def _measure_hindrance(room: Room, lattice: Array, width: float) -> Array:
    """Returns what each point of the lattice costs a course, for being near terrain or an edge."""
    x, y, table = lattice[..., 0], lattice[..., 1], room.table
    reach = max(REACH, _BANK + width / 2)
    gap = room.measure_clearance(x, y, reach) - width / 2
    # Only the mouths may come near an edge, and each only near its own.
    across, down = np.minimum(x, table.width - x), np.minimum(y, table.depth - y)
    rows = np.arange(len(lattice))[:, None]
    least_from_edge = np.minimum(np.minimum(rows, rows[::-1]) * 1.2, width) - 1e-6
    is_blocked = (np.minimum(across, down) < least_from_edge) | (np.maximum(across, down) < width)
    return np.where(is_blocked | (gap < 0.75), _BLOCKED, 8 * (reach - width / 2 - gap) ** 2)
