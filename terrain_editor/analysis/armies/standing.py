"""The ground that models stand on and may not stand on, and who stands near whom."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress

import shapely

from terrain_editor.analysis.movement.fitting import SLACK
from terrain_editor.analysis.movement.walking import barrier_pieces, impassable_ground
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Model, Piece, Sight
from terrain_editor.model.base.geometry import Shape

IN_CONTACT = 0.15
"""Bases that are dragged so near each other are meant to touch."""


def union_of_bases(models: Iterable[Model]) -> Shape:
    """Returns the models' bases as one shape."""
    return shapely.GeometryCollection([model.footprint for model in models])


def find_units_near(
    layout: Layout, models: Sequence[Model], others: Sequence[Model], distance: float
) -> set[str]:
    """Returns the ids of the units that have one of the `others` within a distance of the models.

    A leader counts as the unit that it has joined.
    """
    if distance < 0 or not others:
        return set()
    bases = shapely.multipolygons([model.footprint for model in models])
    shapely.prepare(bases)
    is_near = shapely.dwithin(bases, [other.footprint for other in others], distance)
    return {layout.host_of(other.unit) for other in compress(others, is_near)}


def find_foes(layout: Layout, models: Sequence[Model]) -> set[str]:
    """Returns the ids of the enemy units that these models are fighting."""
    enemies = [model for model in layout.models if model.player != models[0].player]
    distance = game_of(layout).movement.engagement - SLACK / 2
    return find_units_near(layout, models, enemies, max(distance, IN_CONTACT))


def forbidden_ground(layout: Layout) -> Shape:
    """Returns the ground on which no base may stop: impassable ground, and walls."""
    return _join(impassable_ground(barrier_pieces(layout)), wall_ground(layout.pieces))


_join = lru_cache(maxsize=4)(shapely.union)


@lru_cache(maxsize=4)
def wall_ground(pieces: tuple[Piece, ...]) -> Shape:
    """Returns the ground under the pieces' walls.

    A model may step over a low one, but not stop on it.
    """
    return shapely.union_all(
        [
            part.shape
            for piece in pieces
            for part in piece.table_parts
            if piece.is_terrain and part.sight is Sight.SOLID
            if part.is_feature or part.kind is Kind.OBSTACLE
        ]
    )
