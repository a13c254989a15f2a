"""What a player may change about a rolled piece: its size, its buildings and its obstacles."""

import math

from terrain_editor.library.pieces.design import LARGEST, LONGEST_STRETCH, STRETCHES, Design
from terrain_editor.model import Kind, Layout, RollResult, Variety
from terrain_editor.model.base.units import Units
from terrain_editor.rules.play.hand import Redesign, size_adjustments
from terrain_editor.rules.play.prompts import Adjustment
from terrain_editor.rules.play.shelf import Shelf

SHORTEST = 0.5
USUAL_STRETCH = 6


def adjustments_for(
    design: Design, result: RollResult, shelf: Shelf, units: Units, redesign: Redesign
) -> list[Adjustment]:
    """Returns the controls that a player has over the piece in hand for this result."""
    if design.variety.item:
        least, most = result.group[0], min(result.group[1], shelf.count_spare(design.variety))
        return (
            _group_adjustments(design, result.but(group=(least, most)), redesign)
            if most > least
            else []
        )
    if design.variety.kind is Kind.OBSTACLE:
        return [_length_adjustment(design, result.obstacles or LARGEST, units, redesign)]
    adjustments = size_adjustments(design, redesign, 2 * design.buildings, 2 * LARGEST)
    if result.group[1] > 1:
        adjustments += _group_adjustments(design, result, redesign)
    fences = shelf.of_kind(Kind.OBSTACLE)
    if design.obstacle in fences:
        adjustments.append(
            _fence_adjustment(design, fences, fences.index(design.obstacle), redesign)
        )
        adjustments.append(_length_adjustment(design, result.obstacles, units, redesign))
    return adjustments


def _fence_adjustment(
    design: Design, fences: list[Variety], chosen: int, redesign: Redesign
) -> Adjustment:
    """Returns the control that chooses which of the `fences` a building's obstacles are."""

    def choose(index: float) -> Layout:
        return redesign(design.but(obstacle=fences[int(index)]))

    names = tuple(fence.name for fence in fences)
    return Adjustment("Obstacles", chosen, 0, len(fences) - 1, choose, names=names)


def _group_adjustments(design: Design, result: RollResult, redesign: Redesign) -> list[Adjustment]:
    """Returns the controls for how many buildings a group has, and how many are of another sort."""

    def resize(count: float) -> Layout:
        return redesign(design.but(buildings=int(count), others=min(design.others, int(count))))

    def mix(count: float) -> Layout:
        return redesign(design.but(others=int(count)))

    adjustments = [Adjustment("Buildings", design.buildings, *result.group, resize)]
    if design.other:
        label = f"{design.other.name}s among them"
        adjustments.append(Adjustment(label, design.others, 0, design.buildings, mix))
    return adjustments


def _length_adjustment(
    design: Design, allowance: float, units: Units, redesign: Redesign
) -> Adjustment:
    """Returns the control for the length of all the obstacles, which are cut into stretches to suit."""

    def change(length: float) -> Layout:
        count = min(math.ceil(length / USUAL_STRETCH), STRETCHES) if length >= SHORTEST else 0
        stretch = length / max(count, 1)
        return redesign(design.but(stretches=(min(stretch, LONGEST_STRETCH),) * count))

    least = SHORTEST if design.variety.kind is Kind.OBSTACLE else 0
    label = f"Length, up to {units.text(allowance)}"
    return Adjustment(label, sum(design.stretches), least, allowance, change, is_length=True)
