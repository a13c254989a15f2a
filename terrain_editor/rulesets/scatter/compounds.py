"""Terrain of about a square foot: a building with its yard, a walled field, a ruined block.

Each lies about the origin with its front to the north, and fills a plot of the given sides.
"""

from random import Random

import numpy as np

from terrain_editor.editing.courses import course_through, wall_along
from terrain_editor.library.pieces.builder import build, furnished
from terrain_editor.library.pieces.design import Design
from terrain_editor.library.pieces.varieties import complete, part_of
from terrain_editor.model import Part, Point, Variety
from terrain_editor.model.base.geometry import rectangle

_GATE = 2.5
_ALLEY = 1.5


def with_yard(design: Design, wall: Variety, width: float, depth: float) -> list[Part]:
    """The building is one side of the yard, or stands within it if it is not a box."""
    house = _fitted(design, width * 0.85)
    left, top, right, _ = np.round(np.array(build(house).bounds) * 4).tolist()
    left, top, right = left / 4, top / 4, right / 4
    x, y = width / 2, depth / 2
    if len(build(house).parts[0].outline) > 4 or right - left < 0.55 * width:
        return [*build(house).parts, *_walls(wall, _enclosure(x, y))]
    shift = np.array([-x - left, -y - top])
    parts = [part.mapped(lambda points: points + shift) for part in build(house).parts]
    _, _, east, south = parts[0].shape.bounds
    inset = (complete(wall).width or 1) / 2
    west_run = [(inset - x, south), (inset - x, y), (-_GATE / 2, y)]
    east_run = [(_GATE / 2, y), (x, y), (x, inset - y), (east, inset - y)]
    return [*parts, *_walls(wall, [west_run, east_run])]


def emplacement(design: Design, wall: Variety, width: float, depth: float) -> list[Part]:
    """A strongpoint behind a horseshoe of defences, open to the rear."""
    x, y = width * 0.54, depth * 0.54
    wing = [(x, y), (x, -y * 0.25), (x * 0.55, -y), (_GATE / 2, -y)]
    runs = [wing, [(-across, down) for across, down in wing]]
    return [*build(_fitted(design, depth * 0.8)).parts, *_walls(wall, runs)]


def walled_field(wall: Variety, width: float, depth: float) -> list[Part]:
    return _walls(wall, _enclosure(width / 2, depth / 2))


def defence_line(wall: Variety, width: float, depth: float) -> list[Part]:
    """Long, with a sally port in the middle and its flanks drawn back."""
    x, y = width * 0.85, depth * 0.42
    wing = [(_GATE / 2, -y), (x * 0.55, -y), (x, y * 0.1), (x * 0.85, y)]
    return _walls(wall, [wing, [(-across, down) for across, down in wing]])


def river_bend(river: Variety, width: float, depth: float) -> list[Part]:
    x, y = width * 0.82, depth * 0.26
    bends = [(-x, y), (-x * 0.5, -y * 0.5), (0, -y), (x * 0.5, -y * 0.3), (x, y)]
    return [course_through(part_of(river), bends, None)]


def ruined_block(ruin: Variety, width: float, depth: float, chance: Random) -> list[Part]:
    """One long ruin and two short ones, with alleys between."""
    width, depth = _half(width), _half(depth)
    long = _half((width - _ALLEY) * chance.uniform(0.4, 0.55))
    short, front = width - _ALLEY - long, _half((depth - _ALLEY) * chance.uniform(0.4, 0.6))
    back, side = depth - _ALLEY - front, chance.choice((1, -1))
    plots = [
        rectangle(long, depth, (side * (long - width) / 2, 0)),
        rectangle(short, front, (side * (width - short) / 2, (front - depth) / 2)),
        rectangle(short, back, (side * (width - short) / 2, (depth - back) / 2)),
    ]
    return [part for plot in plots for part in furnished(complete(ruin), plot, chance)]


def _fitted(design: Design, most: float) -> Design:
    return design.but(size=max(2, min(design.size, _half(most))))


def _enclosure(x: float, y: float) -> list[list[Point]]:
    return [[(_GATE / 2, y), (x, y), (x, -y), (-x, -y), (-x, y), (-_GATE / 2, y)]]


def _walls(wall: Variety, runs: list[list[Point]]) -> list[Part]:
    """A run is one part, so that a sheet gives its corners and not each stretch."""
    tidy = ([(round(x * 4) / 4, round(y * 4) / 4) for x, y in run] for run in runs)
    return [wall_along(part_of(wall), run) for run in tidy]


def _half(length: float) -> float:
    return max(0.5, round(length * 2) / 2)
