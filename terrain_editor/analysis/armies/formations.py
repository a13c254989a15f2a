"""How a unit stands: its formation, its facing, and whether it holds together."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations, product
from typing import Literal, get_args

import numpy as np
import shapely

from terrain_editor.library.games import game_of
from terrain_editor.library.missions.deployment import side_of
from terrain_editor.model import Edge, Layout, Model, Player, Point
from terrain_editor.model.army_rules import ArmyRules
from terrain_editor.model.base.geometry import (
    TOLERANCE,
    Array,
    distances,
    rotate_and_move,
)

Formation = Literal["block", "line", "cluster"]
FORMATIONS: tuple[Formation, ...] = get_args(Formation)
_ELBOW_ROOM = 0.2  # The gap between the bases of a unit that is not in ranks.
_LEAST_FILES = 5  # A unit in ranks is at least so many models wide.
_FACING = {Edge.SOUTH: 0, Edge.WEST: 90, Edge.NORTH: 180, Edge.EAST: 270}


def angle_toward_enemy(layout: Layout, player: Player) -> float:
    """Returns the angle at which a player's models face away from their own table edge."""
    return _FACING[side_of(layout, player)]


def is_ranked(layout: Layout, model: Model) -> bool:
    """Returns whether the model stands in ranks: its game has them, and its base has a front."""
    return game_of(layout).armies.ranked and model.has_front


def arrange_in_formation(
    layout: Layout, models: Sequence[Model], formation: Formation, at: Point, angle: float
) -> list[Model]:
    """Returns the models in that formation, centred on `at` and facing `angle`.

    A line takes as many ranks as it needs to keep its coherency.
    """
    gap = 0 if is_ranked(layout, models[0]) else _ELBOW_ROOM
    sides = np.array([model.base.sides for model in models]) + gap
    count, rules = len(models), game_of(layout).armies

    def stand_at(spots: list[Point]) -> list[Model]:
        """Returns the models at these points, which are first centred on `at` and turned."""
        places = rotate_and_move(np.subtract(spots, np.mean(spots, axis=0)), at, angle)
        return [
            model.at(place).but(angle=angle % 360)
            for model, place in zip(models, places, strict=True)
        ]

    def stand_in_ranks(files: int) -> list[Model]:
        """Returns the models in ranks that are so many wide, each with room for its own base."""
        spots, front = [], 0.0
        for first in range(0, count, files):
            widths, depths = sides[first : first + files].T
            lefts = widths.cumsum() - widths - widths.sum() / 2
            if not gap and (files - len(widths)) % 2:  # A short last rank keeps to the files.
                lefts -= widths[0] / 2
            spots += np.column_stack([lefts + widths / 2, front + depths / 2]).tolist()
            front += depths.max()
        return stand_at(spots)

    if formation == "cluster" and gap and len({model.base for model in models}) == 1:
        across, down = sides[0]
        return stand_at(
            _honeycomb(count, across, down * (math.sqrt(0.75) if models[0].base.is_round else 1))
        )
    squarest = min(count, max(math.ceil(math.sqrt(count)), 0 if gap else _LEAST_FILES))
    widths = range(squarest, count + 1)
    tries = map(stand_in_ranks, reversed(widths) if formation == "line" else widths)
    return next(
        (placed for placed in tries if not models_out_of_coherency(rules, tuple(placed))),
        stand_in_ranks(squarest),
    )


def trade_places(models: Sequence[Model], earlier: Sequence[Model]) -> list[Model]:
    """Returns the models with alike ones changing places, so each is near where it stood `earlier`."""
    came_from = {model.id: (model.x, model.y) for model in earlier}
    placed, has_swapped = list(models), True

    def strain(model: Model, place: Model) -> float:
        return math.dist(came_from.get(model.id, (place.x, place.y)), (place.x, place.y)) ** 4

    while has_swapped:
        has_swapped = False
        for index, other in combinations(range(len(placed)), 2):
            first, second = placed[index], placed[other]
            gain = (
                strain(first, first)
                + strain(second, second)
                - strain(first, second)
                - strain(second, first)
            )
            if gain > TOLERANCE and (first.unit, first.base) == (second.unit, second.base):
                placed[index], placed[other] = second.but(id=first.id), first.but(id=second.id)
                has_swapped = True
    return placed


def _honeycomb(count: int, across: float, down: float) -> list[Point]:
    """Returns `count` points packed round the origin, in staggered rows with that spacing."""
    side = range(-math.isqrt(count) - 1, math.isqrt(count) + 2)
    cells = [((column + row % 2 / 2) * across, row * down) for row, column in product(side, side)]
    return sorted(cells, key=lambda cell: math.dist(cell, (across / 4, down / 8)))[:count]


@lru_cache(maxsize=1024)
def models_out_of_coherency(rules: ArmyRules, models: tuple[Model, ...]) -> list[Model]:
    """Returns those of one unit's models that break the game's rules of coherency."""
    if len(models) < 2:
        return []
    gaps = _gaps_between(models) - TOLERANCE
    is_near = gaps <= (rules.coherency or math.inf)
    needed = 2 if 0 < rules.two_neighbours_from <= len(models) else 1
    linked = is_near  # Squared until it says which models any chain of neighbours joins.
    for _ in range(len(models).bit_length()):
        linked = linked @ linked
    is_stray = (is_near.sum(axis=1) <= needed) | ~linked[linked.sum(axis=1).argmax()]
    is_too_far = (gaps > (rules.spread or math.inf)) & ~is_stray
    is_stray |= is_too_far.any(axis=1)
    return [model for model, strays in zip(models, is_stray, strict=True) if strays]


def _gaps_between(models: tuple[Model, ...]) -> Array:
    """Returns the distance between the bases of each two of the models, as a square array."""
    if all(model.base.is_round and not model.outline for model in models):
        centres = np.array([(model.x, model.y) for model in models])
        radii = np.array([model.base.gap / 2 for model in models])
        return np.asarray(distances(centres, centres) - radii - radii[:, None])
    shapes = np.array([model.footprint for model in models], object)
    # Two views: shapely 2.1 fails when given an array beside a view of it.
    return np.asarray(shapely.distance(shapes[:, None], shapes[None, :]))
