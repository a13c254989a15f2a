"""Gives a user a game to edit: a blank one, or a copy of another."""

from collections.abc import Mapping
from functools import cache

from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.varieties import plain_varieties
from terrain_editor.library.resources import read_resource
from terrain_editor.model import Category, Game, Layout
from terrain_editor.model.base import limits


@cache
def _read_new_game() -> Game:
    return read_resource("new-game.toml", Game)


@cache
def stock_classes() -> Mapping[str, Category]:
    """Returns a class of terrain for each picture that a user can choose, by its key."""
    return {
        key: category.but(look=category.look or plain_varieties()[category.kinds[0]].look)
        for key, category in _read_new_game().terrain.items()
    }


def blank_game() -> Game:
    """Returns a plain game, in which players take turns with a set that looks as the theme does."""
    game = _read_new_game()
    return game.but(terrain={item.category: game.terrain[item.category] for item in game.pieces})


def copy_game(source: str | Game) -> Game:
    """Returns a built-in game or a user's own, under a name of its own."""
    game = game_of(Layout(game=source))
    suffix = " (copy)" if isinstance(source, Game) else " (house rules)"
    return game.but(name=game.name[: limits.NAME - len(suffix)] + suffix)


def start_house_rules(layout: Layout) -> Game:
    """Returns a game of the user's own to edit, which starts as the one that the board is played by."""
    if isinstance(layout.game, Game):
        return layout.game
    if layout.game:
        return copy_game(layout.game)
    game = game_of(layout)
    rules = layout.rules or game.rules
    return Game(
        name="Our house rules",
        tables=(layout.table.label,),
        rules=rules,
        other_rules=tuple(name for name in (game.rules, *game.other_rules) if name != rules),
        add_ons=game.add_ons,
        sight=game.sight,
        roads_cross=game.roads_cross,
    )
