"""Adds, changes and removes a game's classes of terrain. Whatever names a class follows it."""

import re
from collections.abc import Callable
from random import Random

from terrain_editor.library.authoring.naming import find_free_key, find_free_name, is_taken
from terrain_editor.library.authoring.standard_set import usual_shape, with_distinct_names
from terrain_editor.library.games import as_category, variety_for, with_game_effects
from terrain_editor.library.pieces.builder import build_part_with_details
from terrain_editor.library.pieces.items import can_be_laid_out
from terrain_editor.model import Category, Game, Ground, Item, Kind, Layout, Piece, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.pieces.terrain import COURSES

MOST_CLASSES = 60
_GUIDELINE_WORDS = (*Ground, "blocks-sight", "cover", "climbable")
"""A class with such a key would change what a guideline counts."""


def add_class(game: Game, model: Category) -> tuple[Game, str]:
    """Returns the game with one more class, which is like `model`, and that class's key."""
    name = find_free_name(model.name, [other.name for other in game.terrain.values()])
    key = find_free_key(name, (*game.terrain, *_GUIDELINE_WORDS))
    return game.but(terrain={**game.terrain, key: model.but(name=name)}), key


def change_class(game: Game, key: str, **fields: object) -> Game:
    """Returns the game with these fields of one class changed."""
    return game.but(terrain={**game.terrain, key: game.terrain[key].but(**fields)})


def rename_class(game: Game, key: str, name: str) -> Game:
    """Renames a class, and the pieces that are named after it. Its key stays, since boards hold that."""
    others = (other.name for other_key, other in game.terrain.items() if other_key != key)
    if not name:
        raise TerrainError("A class of terrain needs a name.")
    if is_taken(name, others):
        raise TerrainError(f"The game already has a class called {quote_input(name)}.")
    old = re.compile(rf"(?<!\w){re.escape(game.terrain[key].name)}(?!\w)", re.IGNORECASE)

    def rename(item: Item) -> Item:
        renamed = old.sub(lambda found: name.lower() if found.start() else name, item.name)
        return item.but(name=renamed[: limits.NAME])

    return with_distinct_names(_change_items(change_class(game, key, name=name), key, rename))


def set_class_height(game: Game, key: str, height: float | None) -> Game:
    """Gives a class one height, and its pieces too; or with `None` lets each piece have its own."""
    changed = change_class(game, key, height=height)
    if height is None:
        return changed
    return _change_items(changed, key, lambda item: item.but(height=height))


def set_class_look(game: Game, key: str, model: Category) -> Game:
    """Makes a class and its pieces look like `model`. How they play stays as it was."""
    old, kind = game.terrain[key], model.kinds[0]
    kinds = (kind, *(other for other in old.kinds if other is not kind))
    changed = change_class(
        game,
        key,
        kinds=kinds if kind in old.kinds else model.kinds,
        look=model.look,
        colour=model.colour,
        shape=model.shape,
        size=old.size if kind is old.kinds[0] else model.size,
    )

    def restyle(item: Item) -> Item | None:
        if item.features or item.outline:  # Its footprint and its walls are exact.
            return item
        styled = item.but(kind=kind, shape=usual_shape(model))
        if kind is Kind.OBSTACLE and item.kind is not kind:
            styled = styled.but(depth=1)
        return styled if can_be_laid_out(styled) else None

    return _change_items(changed, key, restyle)


def remove_class(game: Game, key: str) -> Game:
    """Returns the game without a class, without its pieces, and without advice that is only about it."""

    def without_features(item: Item) -> Item:
        return item.but(features=tuple(part for part in item.features if part.category != key))

    game = _map_items(_change_items(game, key, lambda _: None), without_features)
    guidelines = (
        guideline.but(of=tuple(word for word in guideline.of if word != key))
        for guideline in game.guidelines
        if set(guideline.of) != {key}
    )
    return game.but(
        terrain={other: category for other, category in game.terrain.items() if other != key},
        guidelines=tuple(guidelines),
    )


def _change_items(game: Game, key: str, change: Callable[[Item], Item | None]) -> Game:
    """Changes each of the game's pieces that is in one class."""
    return _map_items(game, lambda item: change(item) if item.category == key else item)


def _map_items(game: Game, change: Callable[[Item], Item | None]) -> Game:
    """Changes the set's pieces and the missions' special features. One that becomes `None` goes."""
    missions = {
        key: mission.but(feature=change(mission.feature)) if mission.feature else mission
        for key, mission in game.missions.items()
    }
    return game.but(pieces=tuple(filter(None, map(change, game.pieces))), missions=missions)


def follow_classes(before: Layout, old: Game, after: Layout, new: Game) -> Layout:
    """Gives the pieces on a board the new names and looks of their classes.

    `after` is the board `before`, once its game has been edited from `old` into `new`.
    """
    followed = []
    for piece in after.terrain:
        was = before.piece(piece.id)
        key = was.parts[0].category if was else ""
        if key in old.terrain and key in new.terrain:
            piece = _restyle_piece(after, piece, key, old.terrain[key], new)
            followed.append(_rename_piece(piece, old.terrain[key].name, new.terrain[key].name))
    return after.with_pieces(followed)


def _rename_piece(piece: Piece, old: str, new: str) -> Piece:
    """Returns the piece and its parts under the `new` name, where they had the `old`."""
    parts = tuple(part.but(name=new) if part.name == old else part for part in piece.parts)
    return piece.but(name=new if piece.name == old else piece.name, parts=parts)


def _restyle_piece(layout: Layout, piece: Piece, key: str, old: Category, game: Game) -> Piece:
    """Returns a piece of a class on the same ground, with the look that the class has now."""
    new, (first, *others) = game.terrain[key], piece.parts
    if (old.kinds[0], old.look) == (new.kinds[0], new.look):
        return piece
    first = as_category(first, game, key)
    if first.kind is new.kinds[0]:
        first = first.but(look=new.look, colour=new.colour)
    # An owned piece is what it is, and a hamlet, a wall or a river has no one outline to fill.
    is_one_area = not (first.path or first.bends) and all(part.attached for part in others)
    if first.kind is new.kinds[0] or first.item or new.kinds[0] in COURSES or not is_one_area:
        return piece.but(parts=(first, *others))
    parts = build_part_with_details(variety_for(key, new), first.outline, Random(0))
    return with_game_effects(layout, piece.but(parts=tuple(parts)))
