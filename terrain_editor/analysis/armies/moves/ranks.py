"""Moves and charges of a unit in ranks, which goes straight ahead but for its wheel or pivot."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.armies.moves.mover import Leg, Mover, starts_in
from terrain_editor.analysis.armies.standing import forbidden_ground, union_of_bases
from terrain_editor.analysis.movement.block_routes import (
    SHUFFLING,
    Manoeuvre,
    list_manoeuvres,
    price_manoeuvre,
)
from terrain_editor.analysis.movement.blocks import (
    Block,
    Manoeuvres,
    Obstacles,
    block_of,
    heading_of,
)
from terrain_editor.analysis.movement.costs import Pace, PricedGround, Way
from terrain_editor.analysis.movement.fitting import SLACK, beyond_the_table
from terrain_editor.model import Model, Table
from terrain_editor.model.base.geometry import Array, Shape, polygons_in

_FINE, _COARSE = (1.0, 3.0), (1.5, 5.0)  # The steps between first runs, and between turns.
# Lengths are rounded up to this, so that the frames of a drag share their obstacles.
_WINDOW_STEP = 6
_REFINEMENT = 10
_DETOUR = 1.5  # A charge that is not measured is looked for up to so many times its range.


@dataclass(frozen=True)
class RankedMover(Mover):
    """A unit in ranks, with any leaders in it."""

    @cached_property
    def block(self) -> Block:
        return block_of(self.models)

    def ground_within(self, pace: Pace) -> Shape:
        found = [moves.ground_within(budget) for moves, budget, _ in self._list_moves(pace)]
        reached = shapely.union_all(found).difference(forbidden_ground(self.layout))
        return (reached | self.bases) & self.layout.table.shape

    def list_end_poses(self, pace: Pace, spacing: float) -> Array:
        """Returns the x, y and angle of many places in which a move can end."""
        poses = [np.empty((0, 3))]
        for moves, budget, quarter in self._list_moves(pace):
            runs = np.arange(0, budget + spacing, spacing)
            pose, run = (runs <= moves.list_runs(budget)[:, None]).nonzero()
            centres = moves.centres[pose] + heading_of(moves.angles[pose]) * runs[run, None]
            poses.append(np.column_stack([centres, moves.angles[pose] - 90 * quarter]))
        return np.concatenate(poses)

    def _list_moves(self, pace: Pace) -> Iterator[tuple[Manoeuvres, float, int]]:
        """Yields each family of moves with its budget, and by how many quarter turns it goes aside."""
        has_turned = any(leg.has_turned for leg in self.legs.values())
        may_turn = self._is_wheel or not (pace.is_fast or has_turned)
        for way in self.list_ways(pace):
            budget = way.allowance(self.unit.move, pace) - max(self.list_spent(way, pace))
            if budget >= 0:
                obstacles = self._obstacles(way, pace, budget)
                most_turn = (
                    min(180, math.degrees(budget / self.block.width)) if self._is_wheel else 90
                )
                yield (
                    self._try_turns(obstacles, budget, most_turn * may_turn, _COARSE)[0],
                    budget,
                    0,
                )
                for quarter in () if pace.goes_ahead or self.legs else (1, 2, 3):
                    aside = Manoeuvres(
                        self.block.faced(quarter), obstacles, False, *np.zeros((2, 1))
                    )
                    yield aside, budget / SHUFFLING, quarter

    def trace(self, ends: Sequence[Model], pace: Pace) -> list[Leg]:
        end = block_of(ends)
        best = Leg(np.array([self.block.centre, end.centre]), math.inf, self.unit.move)
        distance = math.dist(self.block.centre, end.centre)
        for way in self.list_ways(pace):
            if starts_in(self.block.shape, way.avoided):
                continue
            allowance, obstacles = (
                way.allowance(self.unit.move, pace),
                self._obstacles(way, pace, distance + self.block.width),
            )
            for manoeuvre in list_manoeuvres(self.block, end, self._is_wheel):
                cost, route = price_manoeuvre(self.block, manoeuvre, obstacles, self._is_wheel)
                cost += allowance * manoeuvre.is_reform
                fault = self._find_fault(manoeuvre, pace)
                leg = Leg(route, cost, allowance, fault, bool(manoeuvre.turns))
                best = min(best, leg, key=lambda leg: (not leg.is_legal, leg.excess))
                if leg.is_legal and cost <= distance + SLACK:  # None is shorter.
                    return [best] * len(ends)
        return [best] * len(ends)

    def _find_fault(self, manoeuvre: Manoeuvre, pace: Pace) -> str:
        """Returns what the rules have against a manoeuvre, whatever its length."""
        if pace.goes_ahead and (manoeuvre.sidestep or manoeuvre.is_reform):
            return "must go ahead in a fast move"
        if self._is_wheel or manoeuvre.is_reform or manoeuvre.pivots <= (not pace.is_fast):
            return ""
        return "may not pivot in a fast move" if pace.is_fast else "needs more than one pivot"

    def measure_charge(self, target: tuple[Model, ...], way: Way, most: float) -> float:
        charge, bases = self.game.armies.charge, union_of_bases(target)
        gap = self.bases.distance(bases)
        if gap - charge.reach > most + SLACK or starts_in(self.block.shape, way.avoided):
            return math.inf
        is_measured = charge.path != "unmeasured"
        length = most if is_measured else _DETOUR * most
        obstacles = self._obstacles(way, self.charge_pace, length, but=target)
        goal = shapely.union_all([model.footprint for model in target]).buffer(
            charge.reach + 1e-3, 4
        )
        if not is_measured:  # Any way will do, and mostly there is one that turns at once.
            tries = (
                self._try_turns(obstacles, run, self._most_charge_turn, _FINE)[0]
                for run in (0, length)
            )
            is_reached = any(np.isfinite(moves.price_contact(goal)).any() for moves in tries)
            return gap if is_reached else math.inf
        moves, firsts, turns = self._try_turns(obstacles, length, self._most_charge_turn, _FINE)
        costs = moves.price_contact(goal)
        if math.isinf(costs.min()):
            return math.inf

        # The best lies within a step of the best so far, and is mostly where a corner just clips.
        first, turn = np.unravel_index(costs.argmin(), costs.shape)
        shares = np.linspace(-1, 1, 2 * _REFINEMENT + 1)
        firsts = np.unique(np.maximum(firsts[first] + shares[::2] * _FINE[0], 0))
        near = np.clip(turns[turn] + shares * _FINE[1], turns[0], turns[-1])
        turns = np.union1d(
            near, turns[(turns * turns[turn] >= 0) & (abs(turns) <= abs(turns[turn]))]
        )
        finer = Manoeuvres(self.block, obstacles, self._is_wheel, firsts, turns)
        return float(min(costs.min(), finer.price_contact(goal).min()))

    def list_charge_grounds(self, way: Way, lengths: Sequence[float]) -> list[Shape]:
        return [self._find_charge_ground(way, length) for length in lengths]

    def _find_charge_ground(self, way: Way, length: float) -> Shape:
        """Returns the ground on which a charge of that length, by one way, gets at an enemy."""
        charge = self.game.armies.charge
        if starts_in(self.block.shape, way.avoided):
            return shapely.Polygon()
        run = length if charge.path != "unmeasured" else _DETOUR * length
        obstacles = self._obstacles(way, self.charge_pace, run)
        moves, *_ = self._try_turns(obstacles, length, self._most_charge_turn, _COARSE)
        reached = moves.ground_within(run).buffer(charge.reach + 4 * SLACK, 2)
        return reached & self.block.shape.buffer(length + charge.reach) & self.layout.table.shape

    @property
    def _is_wheel(self) -> bool:
        return self.game.movement.turning == "wheel"

    @property
    def _most_charge_turn(self) -> float:
        return 0 if self.game.armies.charge.path == "straight" else 90

    def _try_turns(
        self, obstacles: Obstacles, length: float, most_turn: float, steps: tuple[float, float]
    ) -> tuple[Manoeuvres, Array, Array]:
        """Returns the manoeuvres with a turn at every step along a run, and those runs and turns."""
        firsts = np.linspace(0, length, math.ceil(length / steps[0]) + 1 if most_turn else 1)
        half = np.linspace(0, most_turn, math.ceil(most_turn / steps[1]) + 1)
        turns = np.union1d(-half, half)
        return Manoeuvres(self.block, obstacles, self._is_wheel, firsts, turns), firsts, turns

    def _obstacles(
        self, way: Way, pace: Pace, length: float, but: tuple[Model, ...] = ()
    ) -> Obstacles:
        """Returns what is in the block's way, within a move of that length."""
        others = self.ground_of_bystanders(way, pace, but)
        return _gather_obstacles(
            self.layout.table,
            way,
            others,
            self.block,
            _WINDOW_STEP * math.ceil(length / _WINDOW_STEP),
        )


@lru_cache(maxsize=32)
def _gather_obstacles(
    table: Table, way: Way, others: Shape, block: Block, length: float
) -> Obstacles:
    """Returns the terrain and the units that are within a length of a block.

    Ranks do not climb. A neighbour that it already overlaps a little is not in its way.
    """
    own = block.shape
    window = own.buffer(length + math.hypot(block.width, block.depth), 2)

    def nearby(shape: Shape) -> Shape:
        return shapely.MultiPolygon(polygons_in(shape.simplify(SLACK / 2) & window))

    terrain = shapely.union_all([way.barriers, *(shape for shape, _ in way.climbs)])
    units: list[Shape] = [shape for shape in polygons_in(others) if not starts_in(own, shape)]
    units.append(beyond_the_table(table).difference(own))
    slow = [PricedGround(nearby(shape), price) for shape, price in way.slow]
    return Obstacles(nearby(terrain.difference(own)), nearby(shapely.union_all(units)), slow)
