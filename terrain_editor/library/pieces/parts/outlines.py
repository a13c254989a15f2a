"""These are outlines for single parts. Each lies about the origin, with its length along x."""

import math
from random import Random

import numpy as np
import shapely

from terrain_editor.model import Outline, Points
from terrain_editor.model.base.geometry import Array, as_points, distances, oval, rectangle

_TURN = np.linspace(0, math.tau, 36, endpoint=False)
_CIRCLE = np.array([np.cos(_TURN), np.sin(_TURN)])
_LOBES = {2: 0.07, 3: 0.12, 4: 0.05, 5: 0.035}  # How far each harmonic may push the border.


def make_part_outline(form: Outline, length: float, breadth: float, chance: Random) -> Points:
    """Returns an outline of this form that fills `length` by `breadth`."""
    x, y = length / 2, breadth / 2
    match form:
        case "natural":
            return as_points(_natural_outline(length, breadth, chance))
        case "oval" | "round":
            return oval(length, breadth)
        case "rectangle":
            return rectangle(length, breadth)
        case "wedge":
            return as_points([(-x, -y), (x, y), (-x, y)])
        case "L":
            arm = min(length, breadth) / 2
            inner = [(arm - x, -y), (arm - x, y - arm), (x, y - arm)]
            return as_points([(-x, -y), *inner, (x, y), (-x, y)])


def outline_of_size(form: Outline, size: float, proportion: float, chance: Random) -> Points:
    """Returns an outline whose two farthest points are `size` apart, or up to a quarter inch less."""
    if form == "round":
        return oval(size, size)
    if form in ("natural", "oval"):
        sides = size, size * proportion
        points = _natural_outline(*sides, chance) if form == "natural" else np.array(oval(*sides))
        return as_points(points * ((size - 0.001) / distances(points, points).max()))
    length = size / math.hypot(1, proportion)
    if proportion == 1:
        return make_part_outline(
            form, _round_down(length, 0.125), _round_down(length, 0.125), chance
        )
    breadth = _round_down(length * proportion, 0.5)
    return make_part_outline(
        form, _round_down(math.sqrt(size**2 - breadth**2), 0.25), breadth, chance
    )


def _round_down(side: float, step: float) -> float:
    """Rounds a side down to a multiple of `step`, as people build things, unless that would make it 0."""
    return math.floor(side / step + 1e-6) * step or side


def _natural_outline(length: float, breadth: float, chance: Random) -> Array:
    """Returns a random rounded outline, as of a hill or a wood, that fills `length` by `breadth`."""
    waves = [
        (lobes, chance.uniform(0.3, 1) * sway, chance.uniform(0, math.tau))
        for lobes, sway in _LOBES.items()
    ]
    lobes, sways, phases = np.array(waves).T
    points = (1 + sways @ np.cos(lobes[:, None] * _TURN + phases[:, None])) * _CIRCLE
    points[1] += chance.uniform(-0.3, 0.3) * points[0] ** 2  # Bent, like a bean.
    low, high = points.min(axis=1), points.max(axis=1)
    return np.asarray((points.T - (low + high) / 2) * ((length, breadth) / (high - low)))


def sector(first: float, last: float, reach: float) -> shapely.Polygon:
    """Returns the fan of radius `reach` from the origin between two directions, which are in degrees."""
    turn = np.radians(np.linspace(first, last, 6))
    return shapely.Polygon([(0, 0), *np.column_stack([np.cos(turn), np.sin(turn)]) * reach])
