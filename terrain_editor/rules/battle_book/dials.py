"""What a player may change about a rolled piece: its size, its buildings and its obstacles."""

from functools import partial

from terrain_editor.model.layout import Layout
from terrain_editor.model.terrain import Kind
from terrain_editor.model.theme import Result, Variety
from terrain_editor.model.units import Units
from terrain_editor.rules.pieces.design import LARGEST, STRETCHES, Design
from terrain_editor.rules.placing import Redesign, size_dials
from terrain_editor.rules.prompts import Dial
from terrain_editor.rules.shelf import Shelf

_SHORTEST = 0.5


def dials_for(
    design: Design, result: Result, shelf: Shelf, units: Units, redesign: Redesign
) -> list[Dial]:
    if design.variety.item:
        least, most = result.group[0], min(result.group[1], shelf.spare(design.variety))
        return (
            _group_dials(design, result.but(group=(least, most)), redesign) if most > least else []
        )
    if design.variety.kind is Kind.OBSTACLE:
        return _stretch_dials(design, result.obstacles or LARGEST, units, redesign)
    dials = size_dials(design, redesign, 2 * design.buildings, 2 * LARGEST)
    if result.group[1] > 1:
        dials += _group_dials(design, result, redesign)
    fences = shelf.of_kind(Kind.OBSTACLE)
    if design.obstacle in fences:
        dials.append(_fence_dial(design, fences, fences.index(design.obstacle), redesign))
        dials += _stretch_dials(design, result.obstacles, units, redesign)
    return dials


def _fence_dial(design: Design, fences: list[Variety], chosen: int, redesign: Redesign) -> Dial:
    def choose(index: float) -> Layout:
        return redesign(design.but(obstacle=fences[int(index)]))

    names = tuple(fence.name for fence in fences)
    return Dial("Obstacles", chosen, 0, len(fences) - 1, choose, names=names)


def _group_dials(design: Design, result: Result, redesign: Redesign) -> list[Dial]:
    def resize(count: float) -> Layout:
        return redesign(design.but(buildings=int(count), others=min(design.others, int(count))))

    def mix(count: float) -> Layout:
        return redesign(design.but(others=int(count)))

    dials = [Dial("Buildings", design.buildings, *result.group, resize)]
    if design.other:
        label = f"{design.other.name}s among them"
        dials.append(Dial(label, design.others, 0, design.buildings, mix))
    return dials


def _stretch_dials(
    design: Design, allowance: float, units: Units, redesign: Redesign
) -> list[Dial]:
    """A length for each stretch, and one more to add while inches are left."""
    stretches = [each for each in design.stretches if each]
    left = max(0, allowance - sum(stretches))
    alone = design.variety.kind is Kind.OBSTACLE and len(stretches) == 1

    def change(index: int, length: float) -> Layout:
        changed = [*stretches[:index], length, *stretches[index + 1 :]]
        return redesign(design.but(stretches=tuple(each for each in changed if each >= _SHORTEST)))

    def dial(label: str, index: int, length: float, low: float) -> Dial:
        return Dial(label, length, low, length + left, partial(change, index), is_length=True)

    dials = [
        dial(f"Stretch {index + 1}", index, length, min(_SHORTEST, length) if alone else 0)
        for index, length in enumerate(stretches)
    ]
    if len(stretches) < STRETCHES:
        dials.append(dial(f"Another: {units.text(left)} left", len(stretches), 0, 0))
    return dials
