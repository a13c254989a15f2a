"""Which enemy units some models see, and are seen by."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely

from terrain_editor.analysis.armies.clear_line import Line
from terrain_editor.analysis.armies.sightlines import Looks, Sightlines
from terrain_editor.model import Layout, Model
from terrain_editor.model.base.geometry import Shape


class Contact(NamedTuple):
    unit: str
    """The enemy's id."""
    seen: tuple[Model, ...]
    seeing: tuple[Model, ...]
    """Its models that ours see, and that see ours."""
    line: Line
    """One that proves that it sees us; or else that we see it."""
    distance: float
    """Between the nearest bases."""


def contacts(layout: Layout, sight: Sightlines, ours: Sequence[Model]) -> list[Contact]:
    """The nearest first."""
    enemies = [each for each in layout.models if each.player != ours[0].player]
    own, theirs = (list(map(sight.figure, side)) for side in (ours, enemies))
    outward = Looks(sight, own, theirs)
    game = sight.scene.game
    is_mutual = game.sees_out == "partly-in" and not game.armies.ranked
    inward = outward if is_mutual else Looks(sight, theirs, own)
    rows, columns = range(len(ours)), range(len(enemies))
    seen = [outward.first_that_sees((row, column) for row in rows) for column in columns]
    seeing = seen
    if not is_mutual:
        seeing = [inward.first_that_sees((column, row) for row in rows) for column in columns]
    bases, found = together(ours), []
    for unit in dict.fromkeys(each.unit for each in enemies):
        members = [column for column in columns if enemies[column].unit == unit]
        proofs = [(inward, seeing[each]) for each in members] + [
            (outward, seen[each]) for each in members
        ]
        if line := next((looks.line(*pair) for looks, pair in proofs if pair), None):
            first, second = (tuple(enemies[i] for i in members if way[i]) for way in (seen, seeing))
            gap = bases.distance(together(layout.models_by_unit[unit]))
            found.append(Contact(unit, first, second, line, gap))
    return sorted(found, key=lambda each: each.distance)


def together(models: Sequence[Model]) -> Shape:
    return shapely.GeometryCollection([each.footprint for each in models])
