"""Whether a unit may charge an enemy, its chance of arriving, and the ground that it threatens."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from operator import gt

import shapely

from terrain_editor.analysis.armies.moves.mover import Mover
from terrain_editor.analysis.armies.moves.movers import list_movers
from terrain_editor.analysis.armies.sightings import SightMatrix
from terrain_editor.analysis.armies.sightlines import Sightlines
from terrain_editor.analysis.armies.standing import find_foes, union_of_bases
from terrain_editor.analysis.armies.views import ground_seen_by_any
from terrain_editor.analysis.movement.costs import ORDINARY, Way
from terrain_editor.analysis.movement.fitting import SLACK, outer_radius
from terrain_editor.analysis.sight.scene import usual_height
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model, Value
from terrain_editor.model.army_rules import ArmyRules, Charge
from terrain_editor.model.base.geometry import Shape

_FACES = range(1, 7)


@cache
def list_rolls(charge: Charge, is_lower_die: bool, is_swift: bool) -> tuple[int, ...]:
    """Returns the equally likely numbers of inches that the dice add to a charge, the least first."""
    throws = list(product(_FACES, _FACES))
    keep = min if is_lower_die else sum if charge.dice == "2d6" else max
    rolls = [0] if charge.dice == "none" else list(map(keep, throws))
    if is_swift and charge.swift:
        most = int(charge.swift_most) or math.inf
        rolls = [int(min(roll + face, most)) for roll, face in product(rolls, _FACES)]
    return tuple(sorted(rolls))


class Attempt(Value, frozen=True):
    """A charge at one enemy unit, by the best way that there is."""

    chance: float = 0
    """From 0 to 1."""
    why: str = ""
    """What bars it, if its chance is 0."""
    roll: int = 0
    """The least roll that gets there, or 0 if none is made."""
    remark: str = ""
    """A few words on how it is made, such as `Hindered`."""
    is_far: bool = False
    """Whether the enemy is out of its range, whatever lies between them."""


def chance_text(chance: float) -> str:
    """Returns a chance from 0 to 1 as a percentage, which is 100% only if it is sure."""
    return f"{chance if chance == 1 else min(chance, 0.99):.0%}"


def best_odds_on_arriving(rules: ArmyRules) -> Attempt | None:
    """Returns how a charge fares from as near as reserves may arrive, in a game where dice decide that."""
    charge, (_, apart) = rules.charge, rules.reserves
    rolls, needed = list_rolls(charge, False, False), apart - charge.reach * (not charge.covers_gap)
    enough = [roll for roll in rolls if roll + charge.extra > needed]
    return Attempt(len(enough) / len(rolls), "", enough[0], "at best") if apart and enough else None


@dataclass(frozen=True)
class Charger:
    """The charges that some models of one unit can make."""

    layout: Layout
    movers: Sequence[Mover]
    barred: str = ""
    """Why it may not charge at all, apart from being in a fight."""

    @cached_property
    def why_not(self) -> str:
        """Returns why the unit may not charge anyone, or nothing if it may."""
        whole = self.layout.models_by_host[self.layout.host_of(self._models[0].unit)]
        return self.barred or ("it is already fighting" if find_foes(self.layout, whole) else "")

    def try_charge(self, target: tuple[Model, ...]) -> Attempt:
        """Returns how a charge at an enemy unit fares."""
        if self.why_not:
            return Attempt(why=self.why_not)
        gap = union_of_bases(self._models).distance(union_of_bases(target))
        units = self.layout.units
        if gap > self.longest_gap + SLACK:
            why = f"too far: {units.text(gap)} away, and it reaches {units.text(self.longest_gap)}"
            return Attempt(why=why, is_far=True)
        if self._rules.needs_sight and (why := self._find_fault_of_sight(target)):
            return Attempt(why=why)
        best = Attempt(why=self._explain_shortfall())
        for mover, way, rolls in self._list_options():
            lengths = [way.allowance(mover.unit.move, mover.charge_pace, roll) for roll in rolls]
            needed = mover.measure_charge(target, way, lengths[-1]) - SLACK
            enough = [roll for roll, length in zip(rolls, lengths, strict=True) if length >= needed]
            if len(enough) / len(rolls) > best.chance:
                best = Attempt(len(enough) / len(rolls), "", enough[0], _name_hindrance(way))
            if best.chance == 1:
                break
        return best

    def list_threatened(self, least_chances: Sequence[float], lookouts: int) -> list[Shape]:
        """Returns, for each chance, the ground on which any part of an enemy is charged with more.

        Any sight that the charge needs is taken from so many `lookouts`.
        """
        by_option = []
        for mover in self.movers:
            lengths = {
                way: self._list_lengths(mover, way, least_chances)
                for way in mover.list_ways(mover.charge_pace)
            }
            *_, freest = (
                lengths  # The last goes round least, so another counts only if it is longer.
            )
            by_option += [
                mover.list_charge_grounds(way, own)
                for way, own in lengths.items()
                if way is freest or any(map(gt, own, lengths[freest]))
            ]
        grounds = [shapely.union_all(shapes) for shapes in zip(*by_option, strict=True)]
        if not self._rules.needs_sight:
            return grounds
        figures, height = (
            list(map(self._sight.figure, self._models)),
            usual_height(game_of(self.layout)),
        )
        view = ground_seen_by_any(self._sight, figures, height, lookouts).buffer(4 * SLACK, 1)
        return [ground & view for ground in grounds]

    @property
    def has_dice(self) -> bool:
        return any(rolls[0] != rolls[-1] for *_, rolls in self._list_options())

    def _list_options(self) -> Iterator[tuple[Mover, Way, tuple[int, ...]]]:
        """Yields each mover with each of its ways, and the rolls that it has by that way."""
        for mover in self.movers:
            for way in mover.list_ways(mover.charge_pace):
                yield mover, way, self._list_rolls(mover, way)

    def _list_rolls(self, mover: Mover, way: Way) -> tuple[int, ...]:
        """Returns the rolls that a mover has by one way."""
        return list_rolls(self._rules, way.penalty.charge == "lower-die", mover.unit.is_swift)

    def _list_lengths(self, mover: Mover, way: Way, least_chances: Sequence[float]) -> list[float]:
        """Returns, for each chance, the longest charge by one way that is more likely than that."""
        rolls = self._list_rolls(mover, way)
        needed = (rolls[math.ceil(len(rolls) * (1 - least)) - 1] for least in least_chances)
        return [way.allowance(mover.unit.move, mover.charge_pace, roll) for roll in needed]

    @cached_property
    def longest_gap(self) -> float:
        """Returns the widest gap that a charge could close, over open ground and with the best roll."""
        rules, found = self._rules, []
        for mover, way, rolls in self._list_options():
            length = way.allowance(mover.unit.move, mover.charge_pace, rolls[-1])
            length = min(length + rules.reach * (not rules.covers_gap), rules.limit or math.inf)
            if mover.charge_pace.moves < rules.moves:
                first = mover.list_ways(ORDINARY)
                spent = (min(mover.list_spent(own, ORDINARY)) for own in first)
                length += max(0, mover.unit.move - min(spent))
            base = mover.models[0].base
            turning = outer_radius(base) - min(base.sides) / 2
            found.append(length + turning * mover.game.movement.turns_freely)
        return max(found)

    def _explain_shortfall(self) -> str:
        """Returns why a charge fails although its target is in range and in sight."""
        if self._rules.path == "unmeasured":
            return "no clear way there with one turn"
        return (
            "no straight way there"
            if self._rules.path == "straight"
            else "too far by the way that it must go"
        )

    def _find_fault_of_sight(self, target: tuple[Model, ...]) -> str:
        """Returns why the unit does not see the target, or nothing if it does."""
        ours, theirs = (list(map(self._sight.figure, side)) for side in (self._models, target))
        if not any(
            not own.arc or own.arc.intersects(other.shape) for own in ours for other in theirs
        ):
            return "outside its front arc, so out of sight"
        pairs = product(range(len(ours)), range(len(theirs)))
        return (
            ""
            if SightMatrix(self._sight, ours, theirs).find_seeing_pair(pairs)
            else "no line of sight"
        )

    @cached_property
    def _sight(self) -> Sightlines:
        return Sightlines(self.layout)

    @property
    def _rules(self) -> Charge:
        return game_of(self.layout).armies.charge

    @cached_property
    def _models(self) -> list[Model]:
        return [model for mover in self.movers for model in mover.models]


def _name_hindrance(way: Way) -> str:
    """Returns a few words on what a way does to a charge, if it does anything."""
    if way.is_flown and way.flying:
        return "flying"
    return {"hindered": "Hindered", "lower-die": "on the lower die"}.get(way.penalty.charge, "")


@dataclass(frozen=True)
class Threat:
    """The chance, from 0 to 100, that one unit's charge at another arrives. Both are given by id."""

    charger: str
    target: str
    chance: float
    why: str
    """What bars it. It is empty if there is any chance."""


def find_threats(layout: Layout) -> list[Threat]:
    """Returns each unit's threat to each enemy unit in its next turn, with its whole move.

    A leader has the threat of the unit that it has joined, and is under the same threats.
    """
    hosts = layout.models_by_host if game_of(layout).armies.charge.is_known else {}
    attempts = {}
    for host, models in hosts.items():
        charger = Charger(layout, list_movers(layout, models))
        for enemy, target in hosts.items():
            if target[0].player != models[0].player:
                attempts[host, enemy] = charger.try_charge(target)
    return [
        Threat(unit, enemy, 100 * attempt.chance, attempt.why)
        for unit, enemy in product(layout.models_by_unit, repeat=2)
        if (attempt := attempts.get((layout.host_of(unit), layout.host_of(enemy))))
    ]
