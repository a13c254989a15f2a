"""What every sort of mover can be asked, whether it keeps ranks or not."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

import shapely

from terrain_editor.analysis.armies.standing import union_of_bases
from terrain_editor.analysis.movement.costs import Pace, Way, list_ways
from terrain_editor.analysis.movement.fitting import SLACK
from terrain_editor.library.games import game_of
from terrain_editor.model import Game, Layout, Model, Unit
from terrain_editor.model.base.geometry import NOTHING, Array, Shape
from terrain_editor.model.base.units import Units


class Leg(NamedTuple):
    """How one model got from where it stood a step before."""

    route: Array
    cost: float
    """The inches that it has spent, which is infinite if no one move gets it there."""
    allowance: float
    """The inches that it had, by the way that it went."""
    fault: str = ""
    """What else the rules have against the move."""
    has_turned: bool = False

    @property
    def excess(self) -> float:
        """Returns by how much it went too far, or if under 0 how much it has left."""
        return self.cost - self.allowance

    @property
    def is_legal(self) -> bool:
        return self.excess <= 2 * SLACK and not self.fault

    def describe(self, units: Units) -> str:
        """Returns its length against its allowance, such as `7.5 in of 6`."""
        if math.isinf(self.cost):
            return "No way there in one move"
        return f"{units.text(self.cost)} of {units.number_text(self.allowance)}"


class Bystanders(NamedTuple):
    """The models that may be in a unit's way."""

    friends: tuple[Model, ...]
    """Those of its own side, if the game has it go round them."""
    enemies: tuple[Model, ...]
    shunned: tuple[Model, ...]
    """The enemies that it keeps away from, which are those that it does not start near."""


@dataclass(frozen=True)
class Mover(ABC):
    """Some models of one unit that move alike."""

    layout: Layout
    unit: Unit
    models: tuple[Model, ...]
    bystanders: Bystanders
    legs: Mapping[str, Leg] = field(default_factory=dict)
    """What they have already moved this turn, by their ids."""
    _ways: dict[Pace, tuple[Way, ...]] = field(default_factory=dict, init=False)

    @abstractmethod
    def ground_within(self, pace: Pace) -> Shape:
        """Returns all the ground that the bases can be on after what is left of a move."""

    @abstractmethod
    def trace(self, ends: Sequence[Model], pace: Pace) -> list[Leg]:
        """Returns the cheapest move of each model to its place among `ends`, in the same order."""

    @abstractmethod
    def measure_charge(self, target: tuple[Model, ...], way: Way, most: float) -> float:
        """Returns how long a charge at the target must be, by one way. Over `most` may be infinite."""

    @abstractmethod
    def list_charge_grounds(self, way: Way, lengths: Sequence[float]) -> list[Shape]:
        """Returns the ground on which a charge of each length, by one way, gets at an enemy."""

    @property
    def charge_pace(self) -> Pace:
        """Returns the length of the charge itself, without its dice."""
        charge = self.game.armies.charge
        return Pace(charge.moves, charge.extra, is_charge=True)

    @cached_property
    def game(self) -> Game:
        return game_of(self.layout)

    @cached_property
    def bases(self) -> Shape:
        """Returns the ground that the models stand on."""
        return union_of_bases(self.models)

    def list_ways(self, pace: Pace) -> tuple[Way, ...]:
        """Returns the ways in which the models may make a move."""
        if pace not in self._ways:
            self._ways[pace] = list_ways(
                self.layout, pace, self.unit.passes_walls, self.unit.flies, self.bases
            )
        return self._ways[pace]

    def list_spent(self, way: Way, pace: Pace) -> Iterator[float]:
        """Yields what each model has spent so far, or infinity if it cannot go on by this way."""
        allowance = way.allowance(self.unit.move, pace)
        for model in self.models:
            leg = self.legs.get(model.id)
            if starts_in(model.footprint, way.avoided) or (leg and leg.allowance < allowance):
                yield math.inf
            else:
                yield leg.cost if leg else 0

    def ground_of_bystanders(self, way: Way, pace: Pace, but: tuple[Model, ...] = ()) -> Shape:
        """Returns what other models put in the way of a move, leaving out some enemies."""
        rules, (friends, enemies, shunned) = self.game.movement, self.bystanders
        if way.is_flown:
            return NOTHING
        is_shy = not (pace.is_charge or rules.passes_near)
        others = tuple(model for model in (*friends, *enemies) if model not in but)
        return ground_round(others, 0, shunned if is_shy else (), rules.keeps_away - SLACK)


def starts_in(base: Shape, ground: Shape) -> bool:
    """Returns whether a base is in some ground, and does not merely touch it."""
    return ground.intersects(base) and ground.intersects(base.buffer(-SLACK))


@lru_cache(maxsize=64)
def ground_round(
    models: tuple[Model, ...], margin: float, shunned: tuple[Model, ...] = (), wider: float = 0
) -> Shape:
    """Returns the ground within `margin` of the models' bases, and within `wider` of those shunned."""
    near = (model.footprint for model in models)
    kept_from = union_of_bases(shunned if wider > 0 else ()).buffer(wider, 6)
    ground = shapely.union_all([*shapely.simplify(list(near), SLACK / 2), kept_from])
    return ground.buffer(margin, 8) if margin else ground
