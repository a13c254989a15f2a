"""Says what class of terrain a piece is in, and which classes play alike."""

from typing import NamedTuple

from terrain_editor.library.games import category_key_of, with_game_effects
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.library.pieces.varieties import plain_varieties
from terrain_editor.model import Game, Ground, Item, Kind, Layout, Part, Sight

_PLAYS_LIKE = {
    Kind.RUIN: Kind.WOOD,
    Kind.CRATER: Kind.ROUGH,
    Kind.LAKE: Kind.ROUGH,
    Kind.BUNKER: Kind.BUILDING,
}


class TerrainClass(NamedTuple):
    """What a piece is to the players: one of their game's classes, or its kind if there are none."""

    key: str
    name: str
    family: Kind
    """Classes of one family play alike, as a wood and a ruin do, or a bog and a pond."""


def class_of_part(game: Game, part: Part) -> TerrainClass:
    """Returns the class that a part on the table is in."""
    if not (key := category_key_of(game, part)):
        name = plain_varieties()[part.kind].name
        return TerrainClass(str(part.kind), name, _find_family(part.kind, part))
    category = game.terrain[key]
    # A wall or a crate is no stand-in for a building, even where one class has them both.
    kind = part.kind if part.kind in (Kind.OBSTACLE, Kind.CRATE) else category.kinds[0]
    return TerrainClass(key, category.name, _find_family(kind, part))


def class_of_item(game: Game, item: Item) -> TerrainClass:
    """Returns the class that an item of a collection or of a set is in, in this game."""
    piece = with_game_effects(Layout(game=game), piece_of(item.but(quantity=1)))
    return class_of_part(game, piece.parts[0])


def _find_family(kind: Kind, part: Part) -> Kind:
    """Returns the kind of terrain that a part of this kind plays most like."""
    family = _PLAYS_LIKE.get(kind, kind)
    if family is Kind.HILL and part.ground is Ground.IMPASSABLE:
        return Kind.BUILDING
    if family is Kind.ROUGH and part.sight is not Sight.CLEAR:
        return Kind.WOOD
    return family
