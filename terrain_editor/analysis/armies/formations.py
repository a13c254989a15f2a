"""How a unit stands: its formation, its facing, and whether it holds together."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import Literal, get_args

import numpy as np
import shapely

from terrain_editor.library.deployment import side_of
from terrain_editor.library.games import game_of
from terrain_editor.model import Edge, Layout, Model, Player, Point
from terrain_editor.model.base.geometry import TOLERANCE, Array, as_points, distances, posed
from terrain_editor.model.game import ArmyRules

Formation = Literal["block", "line", "cluster"]
FORMATIONS: tuple[Formation, ...] = get_args(Formation)
_ELBOW_ROOM = 0.2
_LEAST_FILES = 5
_FACING = {Edge.SOUTH: 0, Edge.WEST: 90, Edge.NORTH: 180, Edge.EAST: 270}


def facing_the_enemy(layout: Layout, player: Player) -> float:
    return _FACING[side_of(layout, player)]


def is_ranked(layout: Layout, model: Model) -> bool:
    return game_of(layout).armies.ranked and model.has_front


def formed(
    layout: Layout, models: Sequence[Model], formation: Formation, at: Point, angle: float
) -> list[Model]:
    """About `at`. A line takes as many ranks as its coherency needs."""
    gap = 0 if is_ranked(layout, models[0]) else _ELBOW_ROOM
    across, down = np.max([each.base.sides for each in models], axis=0) + gap
    count, rules = len(models), game_of(layout).armies

    def standing(spots: list[Point]) -> list[Model]:
        places = posed(np.subtract(spots, np.mean(spots, axis=0)), at, angle)
        return [m.at(p).but(angle=angle % 360) for m, p in zip(models, places, strict=True)]

    def in_ranks(files: int) -> list[Model]:
        spots = []
        for rank, file in (divmod(index, files) for index in range(count)):
            missing = max(0, (rank + 1) * files - count)  # A short last rank stands in the middle.
            spots.append(((file + (missing / 2 if gap else missing // 2)) * across, rank * down))
        return standing(spots)

    if formation == "cluster" and gap:
        is_round = all(each.base.is_round for each in models)
        return standing(_honeycomb(count, across, down * (math.sqrt(0.75) if is_round else 1)))
    squarest = min(count, max(math.ceil(math.sqrt(count)), 0 if gap else _LEAST_FILES))
    widths = range(squarest, count + 1)
    tries = map(in_ranks, reversed(widths) if formation == "line" else widths)
    return next((each for each in tries if not strays(rules, tuple(each))), in_ranks(squarest))


def _honeycomb(count: int, across: float, down: float) -> list[Point]:
    side = range(-math.isqrt(count) - 1, math.isqrt(count) + 2)
    cells = [((column + row % 2 / 2) * across, row * down) for row, column in product(side, side)]
    return sorted(cells, key=lambda cell: math.dist(cell, (across / 4, down / 8)))[:count]


@lru_cache(maxsize=1024)
def strays(rules: ArmyRules, models: tuple[Model, ...]) -> list[Model]:
    """Those of one unit that are out of coherency."""
    if len(models) < 2:
        return []
    gaps = _gaps(models) - TOLERANCE
    is_near = gaps <= (rules.coherency or math.inf)
    needed = 2 if 0 < rules.two_neighbours_from <= len(models) else 1
    linked = is_near
    for _ in range(len(models).bit_length()):
        linked = linked @ linked
    is_stray = (is_near.sum(axis=1) <= needed) | ~linked[linked.sum(axis=1).argmax()]
    is_too_far = (gaps > (rules.spread or math.inf)) & ~is_stray
    is_stray |= is_too_far.any(axis=1)
    return [model for model, is_it in zip(models, is_stray, strict=True) if is_it]


def _gaps(models: tuple[Model, ...]) -> Array:
    if all(each.base.is_round and not each.outline for each in models):
        centres = np.array([(each.x, each.y) for each in models])
        radii = np.array([each.base.gap / 2 for each in models])
        return np.asarray(distances(centres, centres) - radii - radii[:, None])
    shapes = np.array([each.footprint for each in models], object)
    # Two views: shapely 2.1 fails when given an array beside a view of it.
    return np.asarray(shapely.distance(shapes[:, None], shapes[None, :]))


def front_corners(models: Sequence[Model]) -> tuple[Point, Point]:
    """Left and right, of a unit in ranks. It wheels about one or the other."""
    angle = models[0].angle
    own = posed(shapely.get_coordinates([each.footprint for each in models]), (0, 0), -angle)
    (left, front), right = own.min(axis=0), own[:, 0].max()
    first, second = as_points(posed([(left, front), (right, front)], (0, 0), angle))
    return first, second
