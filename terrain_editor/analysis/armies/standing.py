"""The ground that models stand on and may not stand on, and who stands near whom."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import compress

import shapely

from terrain_editor.analysis.movement.fitting import SLACK
from terrain_editor.analysis.movement.walking import barrier_pieces, impassable_ground
from terrain_editor.library.games import game_of
from terrain_editor.model import Game, Kind, Layout, Model, Piece, Player, Sight
from terrain_editor.model.base.geometry import NOTHING, Shape

_IN_CONTACT = 0.15


def union_of_bases(models: Iterable[Model]) -> Shape:
    """Returns the models' bases as one shape."""
    return shapely.GeometryCollection([model.footprint for model in models])


def list_enemies(layout: Layout, player: Player) -> list[Model]:
    """Returns the models of the other side that are on the table."""
    return [model for model in layout.models if model.player != player]


def find_units_near(
    layout: Layout, models: Sequence[Model], others: Sequence[Model], distance: float
) -> set[str]:
    """Returns the ids of the units that have one of the `others` within a distance of the models.

    A leader counts as the unit that it has joined.
    """
    return {layout.host_of(other.unit) for other in list_models_near(models, others, distance)}


def list_models_near(
    models: Sequence[Model], others: Sequence[Model], distance: float
) -> list[Model]:
    """Returns those of the `others` that are within a distance of any of the models."""
    if distance < 0 or not others:
        return []
    bases = shapely.multipolygons([model.footprint for model in models])
    shapely.prepare(bases)
    return list(
        compress(others, shapely.dwithin(bases, [other.footprint for other in others], distance))
    )


def contact_distance(game: Game) -> float:
    """Returns how near bases are dragged that are meant to touch. It is more where none may stop so near."""
    return (
        _IN_CONTACT if game.movement.engagement else max(_IN_CONTACT, game.movement.keeps_away / 2)
    )


def find_foes(layout: Layout, models: Sequence[Model]) -> set[str]:
    """Returns the ids of the enemy units that these models are fighting."""
    enemies = list_enemies(layout, models[0].player)
    distance = game_of(layout).movement.engagement - SLACK / 2
    return find_units_near(
        layout, models, enemies, max(distance, contact_distance(game_of(layout)))
    )


def forbidden_ground(layout: Layout) -> Shape:
    """Returns the ground on which no base may stop: impassable ground, and walls."""
    return _join(impassable_ground(barrier_pieces(layout)), walls_in_the_way(layout))


def walls_in_the_way(layout: Layout) -> Shape:
    """Returns the walls on which no base may stop, which is none in a game that lets units straddle them."""
    return NOTHING if game_of(layout).movement.straddles else wall_ground(layout.pieces)


_join = lru_cache(maxsize=4)(shapely.union)


@lru_cache(maxsize=4)
def wall_ground(pieces: tuple[Piece, ...]) -> Shape:
    """Returns the ground under the pieces' walls."""
    return shapely.union_all(
        [
            part.shape
            for piece in pieces
            for part in piece.table_parts
            if piece.is_terrain and part.sight is Sight.SOLID
            if part.is_feature or part.kind is Kind.OBSTACLE
        ]
    )
