"""Where a base can get to, round impassable ground, walls and enemies."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product

import shapely

from terrain_editor.analysis.movement.walking import (
    FreeGround,
    barrier_pieces,
    high_walls,
    obstacle_shape,
)
from terrain_editor.model import Layout, Model, Part, Piece, Table
from terrain_editor.model.army_rules import Charge
from terrain_editor.model.base.geometry import TOLERANCE, Array, Shape, polygons_in

_LONGEST_STRIDE = 0.5
_SMOOTHING = 0.002
_SLACK = 2 * TOLERANCE  # A base that touches a wall is not in it.


def find_model_route(layout: Layout, before: Model, after: Model) -> Array | None:
    """Returns the points of a model's shortest path from `before` to `after`, if it can get there."""
    return _ground_for(layout, before).find_route((before.x, before.y), (after.x, after.y))


def _ground_for(layout: Layout, model: Model) -> FreeGround:
    """Returns the ground on which the model's centre may move, given what its unit can cross."""
    unit, radius = layout.roster[model.unit].unit, model.base.gap / 2 - _SLACK
    if unit.flies:
        return _free_ground(layout.table, (), (), (), radius)
    enemies = tuple(other for other in layout.models if other.player != model.player)
    parts = () if unit.passes_walls else high_walls(layout)
    return _free_ground(layout.table, barrier_pieces(layout), parts, enemies, radius)


@lru_cache(maxsize=8)
def _free_ground(
    table: Table,
    pieces: tuple[Piece, ...],
    wall_parts: tuple[Part, ...],
    enemies: tuple[Model, ...],
    radius: float,
) -> FreeGround:
    """Returns where the centre of a base of that radius is clear of obstacles, enemies and edges."""
    shapes = [obstacle_shape(pieces, wall_parts), *(enemy.footprint for enemy in enemies)]
    barred = shapely.union_all(shapely.buffer(shapes, radius, quad_segs=4)).simplify(_SLACK)
    return FreeGround(table.shape.buffer(-radius, join_style="mitre").difference(barred))


class MoveReach:
    """The ground that some models can reach. It grows by strides too short to step over anything."""

    def __init__(self, layout: Layout, models: Sequence[Model]) -> None:
        smallest = min(models, key=lambda model: model.base.gap)
        self._radius, self._table = smallest.base.gap / 2, layout.table.shape
        self._free = _ground_for(layout, smallest).free
        self._stride = min(_LONGEST_STRIDE, self._radius)
        self._bases = shapely.union_all([model.footprint for model in models])
        self._longest = layout.table.width + layout.table.depth
        centres = (model.footprint.buffer(_SLACK - self._radius) for model in models)
        points = shapely.MultiPoint([(model.x, model.y) for model in models])
        self._reach_by_stride = [shapely.union_all([*centres, points.buffer(_SLACK, 2)])]

    def ground_within(self, distance: float) -> Shape:
        """Returns all the ground that the bases can be on, after a move of up to `distance`."""
        strides, rest = divmod(max(0, min(distance, self._longest) - _SLACK), self._stride)
        centres = self._grow(self._reach_after(int(strides)), rest)
        return (centres.buffer(self._radius) | self._bases) & self._table

    def distance_to(self, shape: Shape, most: float) -> float:
        """Returns how far the models move before one touches `shape`; infinite if over `most`."""
        straight = self._bases.distance(shape)
        last = int(min(most, self._longest) / self._stride)
        for strides in range(int(straight / self._stride), last + 1):
            gap = self._reach_after(strides).distance(shape) - self._radius + _SLACK
            if gap <= self._stride and (total := strides * self._stride + gap) <= most:
                return max(straight, total)
        return math.inf

    def _reach_after(self, strides: int) -> Shape:
        """Returns the ground that the models' centres can reach in so many strides."""
        while len(self._reach_by_stride) <= strides:
            self._reach_by_stride.append(self._grow(self._reach_by_stride[-1], self._stride))
        return self._reach_by_stride[strides]

    def _grow(self, ground: Shape, by: float) -> Shape:
        """Returns `ground` widened by a distance, over the free ground that is connected to it."""
        reached = polygons_in(ground.buffer(by).simplify(_SMOOTHING) & self._free)
        return (
            shapely.MultiPolygon([stretch for stretch in reached if stretch.intersects(ground)])
            or ground
        )


def charge_rolls(charge: Charge) -> list[int]:
    """Returns the equally likely numbers of inches that the dice add to a charge, the least first."""
    throws = list(product(range(1, 7), repeat=2))
    results = {"none": [0], "2d6": list(map(sum, throws)), "higher-of-2d6": list(map(max, throws))}
    return sorted(results[charge.dice])


def charge_chance(charge: Charge, move: float, distance: float) -> float:
    """Returns the chance, from 0 to 1, that a unit with that `move` charges as far as `distance`."""
    rolls, needed = charge_rolls(charge), distance - charge.moves * move - charge.extra
    return sum(roll >= needed - TOLERANCE for roll in rolls) / len(rolls)
