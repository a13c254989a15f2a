"""Jumping through teleport gates."""

from dataclasses import dataclass
from fractions import Fraction

from terrain_editor.editing import battle
from terrain_editor.model import Kind, Layout, Piece, TerrainError
from terrain_editor.model.base.english import shorten
from terrain_editor.rules.play.dice import Dice, RollSequence
from terrain_editor.rulesets.devices.installing import Traveller
from terrain_editor.rulesets.devices.pieces import is_working, numbered_devices
from terrain_editor.rulesets.devices.procedures import Gates


@dataclass(frozen=True)
class JumpOdds:
    """The chances of each end to a jump. A skilled character picks the die that suits the question."""

    one_gate: Fraction
    """Of arriving at a particular other working gate."""
    arrives: Fraction
    stays: Fraction
    leaves: Fraction
    lost: Fraction


def count_die_faces(layout: Layout) -> int:
    """Returns how many faces the gates' die has: the next even number above the highest gate's."""
    return min(100, max(numbered_devices(layout, Kind.GATE), default=1) // 2 * 2 + 2)


def working_gates(layout: Layout) -> dict[int, Piece]:
    """Returns the gates that work, by their numbers."""
    return {
        number: gate
        for number, gate in numbered_devices(layout, Kind.GATE).items()
        if is_working(gate)
    }


def compute_jump_odds(layout: Layout, skilled: bool) -> JumpOdds:
    """Returns the chances of a jump from a working gate."""
    sides, working = count_die_faces(layout), len(working_gates(layout))
    dice = 2 if skilled else 1
    leaves = Fraction(sides - working, sides) ** dice
    arrives = 1 - Fraction(sides - working + 1, sides) ** dice
    one_gate = 1 - Fraction(sides - 1, sides) ** dice if working > 1 else Fraction(0)
    return JumpOdds(one_gate, arrives, 1 - arrives - leaves, leaves, leaves * leaves)


def travellers(layout: Layout) -> tuple[Traveller, ...]:
    """Returns the units that wait off the table, or have a die to pick."""
    return Gates(layout).state.travellers


def jump(layout: Layout, gate: Piece, name: str, skilled: bool, real: Dice = ()) -> Layout:
    """Rolls for a unit with this name that jumps from a gate. Raises if the gate is broken."""
    if not is_working(gate):
        raise TerrainError(f"{gate.label} is broken.")
    unit = Traveller(shorten(name) or "Unnamed unit", skilled, gate.id)
    return battle.record_battle(layout, _roll_jump(layout, unit, real))


def roll_to_return(layout: Layout, index: int, real: Dice = ()) -> Layout:
    """Rolls for the traveller with this index, at the end of its player's next turn."""
    return battle.record_battle(
        layout, _roll_jump(_remove_traveller(layout, index), travellers(layout)[index], real)
    )


def pick_die(layout: Layout, index: int, die: int) -> Layout:
    """Lands the skilled traveller with this index by the die that its player picked."""
    unit = travellers(layout)[index].but(dice=())
    return battle.record_battle(layout, _land(_remove_traveller(layout, index), unit, die, ()))


def describe_jump_outcome(layout: Layout, unit: Traveller, die: int) -> str:
    """Returns what a die does to a traveller, as words that follow its name."""
    gate = working_gates(layout).get(die)
    if gate and gate.id == unit.gate:
        return "stays: the move ends, but it may still shoot or act"
    if gate:
        return f"arrives touching {gate.label}"
    return "leaves the table until the end of its next turn" if unit.gate else "is lost"


def _roll_jump(layout: Layout, unit: Traveller, real: Dice) -> Layout:
    """Rolls the gates' die for a traveller, or two if it is skilled, and lands it unless it must pick."""
    cup = RollSequence(layout, real)
    dice = cup.roll(2 if unit.skilled else 1, "the jump", count_die_faces(layout))
    if len(set(dice)) == 1:
        return _land(cup.finish(), unit, dice[0], dice)
    cup.log(f"{unit.name} rolls two dice, and picks one.", unit.gate, dice)
    return _add_traveller(cup.finish(), unit.but(dice=dice))


def _land(layout: Layout, unit: Traveller, die: int, dice: Dice) -> Layout:
    """Logs where a die takes a traveller, and has it wait if that is off the table."""
    gate = working_gates(layout).get(die)
    text = f"On a {die}, {unit.name} {describe_jump_outcome(layout, unit, die)}."
    layout = layout.with_log_line(text, piece=gate.id if gate else "", dice=dice)
    return _add_traveller(layout, unit.but(gate="")) if unit.gate and not gate else layout


def _add_traveller(layout: Layout, unit: Traveller) -> Layout:
    return Gates(layout).save(travellers=(*travellers(layout), unit))


def _remove_traveller(layout: Layout, index: int) -> Layout:
    waiting = travellers(layout)
    return Gates(layout).save(travellers=waiting[:index] + waiting[index + 1 :])
