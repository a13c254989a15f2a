"""Which enemy units some models see, and are seen by."""

from collections.abc import Sequence
from typing import NamedTuple

import shapely

from terrain_editor.analysis.armies.clear_line import Segment
from terrain_editor.analysis.armies.sightings import SightMatrix
from terrain_editor.analysis.armies.sightlines import Sightlines
from terrain_editor.model import Layout, Model
from terrain_editor.model.base.geometry import Shape


class Contact(NamedTuple):
    """An enemy unit that some models see, or are seen by."""

    unit: str
    """The enemy unit's id."""
    seen: tuple[Model, ...]
    """Its models that ours see."""
    seeing: tuple[Model, ...]
    """Its models that see ours."""
    line: Segment
    """A line that proves that it sees ours, or else that ours see it."""
    distance: float
    """The gap between the nearest bases."""


def find_contacts(layout: Layout, sight: Sightlines, ours: Sequence[Model]) -> list[Contact]:
    """Returns the enemy units that these models see or are seen by, the nearest first."""
    enemies = [model for model in layout.models if model.player != ours[0].player]
    our_figures, enemy_figures = (list(map(sight.figure, side)) for side in (ours, enemies))
    rows, columns = range(len(ours)), range(len(enemies))
    # For each enemy model, a viewer and a target that prove sight in each direction, or None.
    outward = inward = SightMatrix(sight, our_figures, enemy_figures)
    seen = seeing = [outward.find_seeing_pair((row, column) for row in rows) for column in columns]
    game = sight.scene.game
    if game.sees_out != "partly-in" or game.armies.ranked:  # Sight may be one way only.
        inward = SightMatrix(sight, enemy_figures, our_figures)
        seeing = [inward.find_seeing_pair((column, row) for row in rows) for column in columns]
    our_bases, found = union_of_bases(ours), []
    for unit in dict.fromkeys(model.unit for model in enemies):
        members = [column for column in columns if enemies[column].unit == unit]
        proofs = [(inward, seeing[column]) for column in members]
        proofs += [(outward, seen[column]) for column in members]
        if line := next((matrix.find_line(*pair) for matrix, pair in proofs if pair), None):
            seen_models = tuple(enemies[column] for column in members if seen[column])
            seeing_models = tuple(enemies[column] for column in members if seeing[column])
            gap = our_bases.distance(union_of_bases(layout.models_by_unit[unit]))
            found.append(Contact(unit, seen_models, seeing_models, line, gap))
    return sorted(found, key=lambda contact: contact.distance)


def union_of_bases(models: Sequence[Model]) -> Shape:
    """Returns the models' bases as one shape."""
    return shapely.GeometryCollection([model.footprint for model in models])
