"""Force fields: saves, overloads and shutting down. And what a control panel can work."""

import shapely

from terrain_editor.editing import battle
from terrain_editor.model import DeviceState, Kind, Layout, Piece, TerrainError
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.geometry import Shape
from terrain_editor.rules.play.dice import Dice, RollSequence
from terrain_editor.rulesets.devices import settings
from terrain_editor.rulesets.devices.pieces import is_working, numbered_devices, with_device_state
from terrain_editor.rulesets.devices.procedures import Generators

_SAVE = 4
_ARC_REACH = 1.0


def field_of(layout: Layout, generator: Piece) -> Shape:
    """Returns the circle that a generator's field covers."""
    return shapely.Point(generator.centre).buffer(generator.radius or settings.FIELD.of(layout))


def overload_area(layout: Layout, first: Piece, second: Piece) -> Shape:
    """Returns what an arc between two generators hits; or the field, if both are the same."""
    if first.id == second.id:
        return field_of(layout, first)
    return shapely.LineString([first.centre, second.centre]).buffer(_ARC_REACH)


def list_strained_generators(layout: Layout) -> list[Piece]:
    """Returns the working generators that have stopped a shot this turn."""
    ids = Generators(layout).state.strained
    return [
        piece for piece in layout.of_kind(Kind.GENERATOR) if piece.id in ids and is_working(piece)
    ]


def save_shots(layout: Layout, generator: Piece, shots: int, real: Dice = ()) -> Layout:
    """Rolls a save for each shot at a target in a generator's field, and logs how many it stops."""
    if not is_working(generator):
        raise TerrainError(f"{generator.label} is shut down, and stops nothing.")
    cup = RollSequence(layout, real)
    dice = cup.roll(shots, "the field's saves")
    stopped = sum(die >= _SAVE for die in dice)
    cup.log(
        f"{generator.label} stops {stopped} of {count_text(shots, 'shot')}.", generator.id, dice
    )
    after = Generators(cup.finish())
    ids = after.state.strained
    if stopped and generator.id not in ids:
        ids += (generator.id,)
    return battle.record_battle(layout, after.save(strained=ids, overloads=()))


def end_turn(layout: Layout, real: Dice = ()) -> Layout:
    """Rolls a D6 for each generator that stopped a shot, to see whether it overloads."""
    cup = RollSequence(layout, real)
    numbered = numbered_devices(layout, Kind.GENERATOR)
    working = {number: piece for number, piece in numbered.items() if is_working(piece)}
    overloads = []
    for generator in list_strained_generators(layout):
        dice = cup.roll(1, generator.label)
        if not (other := working.get(dice[0])):
            outcome = "nothing happens"
        else:
            overloads.append((generator.id, other.id))
            if other.id == generator.id:
                outcome = "everything in its field is hit"
            else:
                reach = layout.units.text(_ARC_REACH)
                outcome = f"an arc to {other.label} hits everything within {reach} of that line"
        cup.log(f"{generator.label} rolls {dice[0]}: {outcome}.", generator.id, dice)
    return battle.record_battle(
        layout, Generators(cup.finish()).save(strained=(), overloads=tuple(overloads))
    )


def shut_down(layout: Layout, generator: Piece, real: Dice = ()) -> Layout:
    """Rolls for a technician's try at shutting a generator down."""
    cup = RollSequence(layout, real)
    dice = cup.roll(1, "the technician")
    succeeds = dice[0] >= settings.SHUT_DOWN.of(layout)
    outcome = "shuts down" if succeeds else "keeps running"
    cup.log(f"The technician rolls {dice[0]}: {generator.label} {outcome}.", generator.id, dice)
    after = cup.finish()
    if succeeds:
        after = after.with_pieces([with_device_state(generator, "shut-down")])
    return battle.record_battle(layout, after)


def set_device_state(layout: Layout, piece: Piece, state: DeviceState) -> Layout:
    """Puts a device in a state that needs no die, such as open, broken or working, and logs it."""
    text = f"{piece.label} is now {state.replace('-', ' ')}."
    if state == "broken" and piece.device and piece.device.when_broken:
        text += f" {piece.device.when_broken[:1000]}"
    after = layout.with_pieces([with_device_state(piece, state)]).with_log_line(
        text, piece=piece.id
    )
    return battle.record_battle(layout, after)
