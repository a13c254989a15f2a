"""Jumping through teleport gates."""

from dataclasses import dataclass
from fractions import Fraction

from terrain_editor.editing import battle
from terrain_editor.model import Kind, Layout, Piece, TerrainError
from terrain_editor.model.base.english import shortened
from terrain_editor.rules.play.dice import Cup, Dice
from terrain_editor.rulesets.devices.installing import Traveller
from terrain_editor.rulesets.devices.pieces import is_working, numbered_devices
from terrain_editor.rulesets.devices.procedures import Gates


@dataclass(frozen=True)
class JumpOdds:
    """A skilled character is taken to pick the die that suits the question."""

    one_gate: Fraction
    """Of arriving at a particular other working gate."""
    arrives: Fraction
    stays: Fraction
    leaves: Fraction
    lost: Fraction


def faces(layout: Layout) -> int:
    """Of the gates' die: one more than there are gates, and dice have even numbers."""
    return min(100, max(numbered_devices(layout, Kind.GATE), default=1) // 2 * 2 + 2)


def working_gates(layout: Layout) -> dict[int, Piece]:
    return {
        number: gate
        for number, gate in numbered_devices(layout, Kind.GATE).items()
        if is_working(gate)
    }


def odds(layout: Layout, skilled: bool) -> JumpOdds:
    """For a jump from a working gate."""
    sides, working = faces(layout), len(working_gates(layout))
    dice = 2 if skilled else 1
    leaves = Fraction(sides - working, sides) ** dice
    arrives = 1 - Fraction(sides - working + 1, sides) ** dice
    one_gate = 1 - Fraction(sides - 1, sides) ** dice if working > 1 else Fraction(0)
    return JumpOdds(one_gate, arrives, 1 - arrives - leaves, leaves, leaves * leaves)


def travellers(layout: Layout) -> tuple[Traveller, ...]:
    """Those who wait off the table, or have a die to pick."""
    return Gates(layout).state.travellers


def jump(layout: Layout, gate: Piece, name: str, skilled: bool, real: Dice = ()) -> Layout:
    if not is_working(gate):
        raise TerrainError(f"{gate.label} is broken.")
    unit = Traveller(shortened(name) or "The unit", skilled, gate.id)
    return battle.fought(layout, _roll(layout, unit, real))


def come_back(layout: Layout, index: int, real: Dice = ()) -> Layout:
    """The roll at the end of the player's next turn."""
    return battle.fought(layout, _roll(_without(layout, index), travellers(layout)[index], real))


def pick_die(layout: Layout, index: int, die: int) -> Layout:
    unit = travellers(layout)[index].but(dice=())
    return battle.fought(layout, _land(_without(layout, index), unit, die, ()))


def outcome(layout: Layout, unit: Traveller, die: int) -> str:
    gate = working_gates(layout).get(die)
    if gate and gate.id == unit.gate:
        return "stays: the move ends, but it may still shoot or act"
    if gate:
        return f"arrives touching {gate.label}"
    return "leaves the table until the end of its next turn" if unit.gate else "is lost"


def _roll(layout: Layout, unit: Traveller, real: Dice) -> Layout:
    cup = Cup(layout, real)
    dice = cup.roll(2 if unit.skilled else 1, "the jump", faces(layout))
    if len(set(dice)) == 1:
        return _land(cup.emptied(), unit, dice[0], dice)
    cup.log(f"{unit.name} rolls two dice, and picks one.", unit.gate, dice)
    return _with(cup.emptied(), unit.but(dice=dice))


def _land(layout: Layout, unit: Traveller, die: int, dice: Dice) -> Layout:
    gate = working_gates(layout).get(die)
    text = f"On a {die}, {unit.name} {outcome(layout, unit, die)}."
    layout = layout.logged(text, piece=gate.id if gate else "", dice=dice)
    return _with(layout, unit.but(gate="")) if unit.gate and not gate else layout


def _with(layout: Layout, unit: Traveller) -> Layout:
    return Gates(layout).save(travellers=(*travellers(layout), unit))


def _without(layout: Layout, index: int) -> Layout:
    waiting = travellers(layout)
    return Gates(layout).save(travellers=waiting[:index] + waiting[index + 1 :])
