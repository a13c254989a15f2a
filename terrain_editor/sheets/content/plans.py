"""What a plan says of each unit: the tape readings that put it in its place, and any faults."""

import math
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from terrain_editor.analysis.armies.advice import find_advice
from terrain_editor.analysis.armies.formations import is_ranked
from terrain_editor.analysis.movement.blocks import block_of
from terrain_editor.model import Layout, Model, Player, Point
from terrain_editor.model.base.english import isolate_right_to_left
from terrain_editor.sheets.tape.spots import Spot, spot_at


class UnitPlace(NamedTuple):
    """Where one unit stands in one step of a plan."""

    player: Player
    number: int
    name: str
    models: tuple[Model, ...]
    spots: tuple[Spot, ...]
    faults: tuple[str, ...]
    """What is amiss in the way that it stands, such as `2 models outside the zone`."""


def locate_units(layout: Layout) -> list[UnitPlace]:
    """Returns the place of each unit that is on the table in the step that is showing."""
    faults = find_advice(layout)
    places = []
    for unit_id, (unit, player, number) in layout.roster.items():
        if models := layout.models_by_unit.get(unit_id):
            points = _points_to_measure(layout, models)
            spots = tuple(spot_at(layout, name, point) for name, point in points.items())
            own_faults = tuple(fault.text for fault in faults if fault.models[0] in models)
            places.append(
                UnitPlace(
                    player, number, isolate_right_to_left(unit.label), models, spots, own_faults
                )
            )
    return places


def locate_moved_units(layout: Layout) -> list[UnitPlace]:
    """Returns where each unit now stands that has moved since the battle plan's step before.

    In a plan's first step, that is every unit.
    """
    _, step = layout.showing
    before = set(layout.plan.steps[step - 1].models if step else ())
    return [place for place in locate_units(layout) if not before.issuperset(place.models)]


def _points_to_measure(layout: Layout, models: Sequence[Model]) -> dict[str, Point]:
    """Returns, by name, a ranked unit's front corners, or else its two models furthest apart."""
    if is_ranked(layout, models[0]):
        return dict(zip(("front left", "front right"), block_of(models).front_corners, strict=True))
    centres = sorted((model.x, model.y) for model in models)
    if len(centres) == 1:
        return {"centre": centres[0]}
    first, last = max(combinations(centres, 2), key=lambda pair: math.dist(*pair))
    return {"first model": first, "last model": last}
