"""Terrain of about a square foot: a building with its yard, a walled field, a defence line.

Each lies about the origin with its front to the north, and fills a plot of the given sides.
"""

import numpy as np

from terrain_editor.editing.courses import course_through, wall_along
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import Design
from terrain_editor.library.pieces.varieties import part_of, with_kind_defaults
from terrain_editor.model import Kind, Part, Point, Variety
from terrain_editor.model.base.geometry import oval, rectangle

_GATE = 2.5
_WALK = 1.25  # Between a wall and what it encloses.


def build_with_yard(design: Design, wall: Variety, width: float, depth: float) -> list[Part]:
    """Returns a building and its yard's walls. It is one side of the yard, or within it if not a box."""
    house = _limit_size(design, width * 0.85)
    left, top, right, _ = np.round(np.array(build(house).bounds) * 4).tolist()
    left, top, right = left / 4, top / 4, right / 4
    x, y = width / 2, depth / 2
    if len(build(house).parts[0].outline) > 4 or right - left < 0.55 * width:
        return [*build(house).parts, *_build_walls(wall, _enclosure(x, y))]
    shift = np.array([-x - left, -y - top])
    parts = [part.map_points(lambda points: points + shift) for part in build(house).parts]
    _, _, east, south = parts[0].shape.bounds
    inset = (with_kind_defaults(wall).width or 1) / 2
    west_run = [(inset - x, south), (inset - x, y), (-_GATE / 2, y)]
    east_run = [(_GATE / 2, y), (x, y), (x, inset - y), (east, inset - y)]
    return [*parts, *_build_walls(wall, [west_run, east_run])]


def build_emplacement(design: Design, wall: Variety, width: float, depth: float) -> list[Part]:
    """Returns a strongpoint behind a horseshoe of defences, open to the rear."""
    x, y = width * 0.54, depth * 0.54
    wing = [(x, y), (x, -y * 0.25), (x * 0.55, -y), (_GATE / 2, -y)]
    runs = [wing, [(-across, down) for across, down in wing]]
    return [*build(_limit_size(design, depth * 0.8)).parts, *_build_walls(wall, runs)]


def build_walled_field(wall: Variety, width: float, depth: float) -> list[Part]:
    """Returns a wall all round a plot, with a gate in its south side."""
    return _build_walls(wall, _enclosure(width / 2, depth / 2))


def build_pen(wall: Variety, length: float, count: int) -> list[Part]:
    """Returns two to four owned sections as a field's corner, or its front and both its sides."""
    blank, front = part_of(wall), max(1, count - 2)
    inset = blank.width / 2
    runs = [[(index * length, 0.0), ((index + 1) * length, 0.0)] for index in range(front)]
    runs += [[(x, inset), (x, inset + length)] for x in (inset, front * length - inset)]
    return [wall_along(blank, run) for run in runs[:count]]


def build_enclosure(wall: Variety, within: Design, width: float, depth: float) -> list[Part]:
    """Returns a wall with a gate, round a garden, a heap or a store."""
    wide, deep = (_round_to_half(side - 2 * _WALK - 0.5) for side in (width, depth))
    if within.variety.shape == "rectangle":
        inner = [part_of(within.variety, rectangle(wide, deep))]
    elif within.variety.kind is Kind.BUILDING:
        inner = [part_of(within.variety, rectangle(min(wide, 6), min(deep, 3), (0, -0.5)))]
    else:
        heap = within.variety.but(proportion=deep / wide)
        inner = list(build(within.but(variety=heap, size=wide)).parts)
    return [*build_walled_field(wall, width, depth), *inner]


def build_defence_line(wall: Variety, pit: Variety, width: float, depth: float) -> list[Part]:
    """Returns a long wall with its flanks drawn back, and a gun pit in the salient at its middle."""
    x, y = width * 0.72, depth * 0.48
    wing = [(x * 0.2, -y), (x * 0.45, -y * 0.2), (x * 0.85, -y * 0.2), (x, y * 0.35), (x * 0.8, y)]
    size = _round_to_half(depth * 0.5)
    line = [*((-across, down) for across, down in reversed(wing)), *wing]
    return [*_build_walls(wall, [line]), part_of(pit, oval(size, size, (0, 0), 16))]


def build_river_bend(river: Variety, width: float, depth: float) -> list[Part]:
    """Returns a short, curved stretch of river."""
    x, y = width * 0.82, depth * 0.26
    bends = [(-x, y), (-x * 0.5, -y * 0.5), (0, -y), (x * 0.5, -y * 0.3), (x, y)]
    return [course_through(part_of(river), bends, None)]


def _limit_size(design: Design, most: float) -> Design:
    """Returns the design, made no larger than `most` across."""
    return design.but(size=max(2, min(design.size, _round_to_half(most))))


def _enclosure(x: float, y: float) -> list[list[Point]]:
    """Returns the one run of wall round a plot that reaches `x` and `y` from the origin, with a gate."""
    return [[(_GATE / 2, y), (x, y), (x, -y), (-x, -y), (-x, y), (-_GATE / 2, y)]]


def _build_walls(wall: Variety, runs: list[list[Point]]) -> list[Part]:
    """Returns a part for each run of points, so that a sheet gives its corners and not each stretch."""
    tidy = ([(round(x * 4) / 4, round(y * 4) / 4) for x, y in run] for run in runs)
    return [wall_along(part_of(wall), run) for run in tidy]


def _round_to_half(length: float) -> float:
    """Returns a length rounded to half an inch, and no less than that."""
    return max(0.5, round(length * 2) / 2)
