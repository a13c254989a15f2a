"""The tape measurements that put a unit back where its plan has it."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from terrain_editor.analysis.armies.formations import front_corners, is_ranked
from terrain_editor.model import Layout, Model, Player
from terrain_editor.model.base.english import isolated
from terrain_editor.sheets.tape.spots import Spot, spot_at


class UnitPlace(NamedTuple):
    player: Player
    number: int
    name: str
    models: tuple[Model, ...]
    spots: tuple[Spot, ...]


def unit_places(layout: Layout) -> Iterator[UnitPlace]:
    """Ranks go by their front corners; others by the two models that are furthest apart."""
    for key, (unit, player, number) in layout.roster.items():
        if not (models := layout.models_by_unit.get(key)):
            continue
        if is_ranked(layout, models[0]):
            points = dict(zip(("front left", "front right"), front_corners(models), strict=True))
        elif models[1:]:
            centres = [(each.x, each.y) for each in models]
            ends = max(combinations(sorted(centres), 2), key=lambda pair: math.dist(*pair))
            points = dict(zip(("first model", "last model"), ends, strict=True))
        else:
            points = {"centre": (models[0].x, models[0].y)}
        spots = tuple(spot_at(layout, what, at) for what, at in points.items())
        yield UnitPlace(player, number, isolated(unit.label), models, spots)
