"""Here are the built-in games, and what a board's game makes of its terrain."""

from collections.abc import Iterable
from functools import cache
from operator import itemgetter
from typing import Any

from terrain_editor.forms.conversion import from_stored
from terrain_editor.library.choices import own_choices
from terrain_editor.library.pieces.kinds.obstacles import is_fence
from terrain_editor.library.pieces.varieties import plain_varieties
from terrain_editor.library.resources import (
    read_first_key,
    read_plain_resource,
    read_resource,
    resource,
)
from terrain_editor.model import Category, Game, Ground, Kind, Layout, Part, Piece, Sight, Variety
from terrain_editor.model.base.english import shorten, slug
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.model.pieces.effects import NOTHING_STATED, Cover
from terrain_editor.model.pieces.terrain import LANDSCAPE

NO_GAME = read_resource("no-game.toml", Game)
"""What a board is played by when it names no game."""
_RULED = LANDSCAPE | {Kind.CROSSING, Kind.CRATE}
_SOME_COVER: Cover = 5  # The measures ask only whether a part has a save.
_HINDRANCE = {ground: rank for rank, ground in enumerate(Ground)}


@cache
def game_names() -> tuple[str, ...]:
    """Returns the names by which commands and layouts know the built-in games."""
    return tuple(sorted(path.stem for path in resource("games").glob("*.toml")))


@cache
def game_titles() -> dict[str, str]:
    """Returns the full name of each built-in game, without the cost of reading all their facts."""
    return {name: read_first_key(f"games/{name}.toml")["name"] for name in game_names()}


@cache
def builtin_game(name: str) -> Game:
    """Returns the built-in game of this name, or raises an error that suggests another."""
    return from_stored(_read_builtin(name), Game)


def _read_builtin(name: str) -> dict[str, Any]:
    """Returns all that a built-in game's file says, as plain data."""
    if name not in game_names():
        raise unknown_name_error("game", name, game_names())
    return with_base_game(read_plain_resource(f"games/{name}.toml"))


def with_base_game(stored: dict[str, Any]) -> dict[str, Any]:
    """Returns a game's file as plain data, laid over any built-in game that it is `based_on`."""
    own = {key: value for key, value in stored.items() if key != "based_on"}
    return _lay_over(_read_builtin(str(stored["based_on"])), own) if "based_on" in stored else own


def _lay_over(base: dict[str, Any], own: dict[str, Any]) -> dict[str, Any]:
    """Returns `base` with the values of `own`. Tables that both have are merged key by key."""
    merged = dict(base)
    for key, value in own.items():
        is_shared = isinstance(value, dict) and isinstance(base.get(key), dict)
        merged[key] = _lay_over(base[key], value) if is_shared else value
    return merged


def game_of(layout: Layout) -> Game:
    """Returns the game that a board is played by. Every board has one, if only `NO_GAME`."""
    game = _named_game(layout)
    lender = _lender_to(layout)
    return game.but(roads_cross=lender.roads_cross) if lender else game


def _named_game(layout: Layout) -> Game:
    """Returns the game that a board names or holds, before it borrows anything."""
    if isinstance(layout.game, Game):
        return layout.game
    return builtin_game(layout.game) if layout.game else NO_GAME


def _lender_to(layout: Layout) -> Game | None:
    """Returns the game from which a board's own game borrows under the board's rule set, if any."""
    name = _named_game(layout).borrows_from.get(layout.rules)
    return builtin_game(name) if name else None


def game_title(layout: Layout) -> str:
    """Returns the name of a board's game for a heading, which is empty if it names none."""
    return game_of(layout).name if layout.game else ""


def game_choices(layout: Layout, users: Iterable[Game] = ()) -> list[tuple[str | Game, str]]:
    """Returns the games that a board can be given, each as a layout holds it and with its label."""
    return [
        *sorted(game_titles().items(), key=itemgetter(1)),
        *own_choices(users, layout.game, 40),
        ("", NO_GAME.name),
    ]


def has_saves(layout: Layout) -> bool:
    """Tells whether terrain has plain ground, saves and armour, as in a game with no classes of its own."""
    return not game_of(layout).terrain


def class_name(layout: Layout, part: Part) -> str:
    """Returns what the board's game calls a part, or nothing if it has no word for it."""
    category = category_of(game_of(layout), part)
    return shorten(category.name) if category else ""


def category_of(game: Game, part: Part) -> Category | None:
    """Returns the game's class that a part names, or else the one that it plays most like."""
    key = category_key_of(game, part)
    return game.terrain[key] if key else None


def effect_text(layout: Layout, part: Part) -> str:
    """Returns what a part does, in its game's words."""
    category = category_of(_lender_to(layout) or game_of(layout), part)
    return category.ruling if category else ""


def cover_text(layout: Layout, part: Part) -> str:
    """Returns what the board's game calls the cover that a part gives, such as `4+ cover`."""
    game = game_of(layout)
    if category := category_of(game, part):
        return shorten(category.cover_name) or "cover"
    return "cover" if game.terrain else f"{part.cover}+ cover"


def with_game_effects(layout: Layout, piece: Piece) -> Piece:
    """Returns a new piece with the effects that the board's game gives to terrain like it."""
    game = game_of(layout)
    if not game.terrain:
        return piece
    # Armour, doors and fire points belong with cover saves. A crate is nothing without its armour.
    parts = (part if part.kind is Kind.CRATE else part.but(profile=None) for part in piece.parts)
    first, *rest = parts
    first = _classify_part(game, first)
    category = game.terrain.get(first.category)
    if category and category.sight_limit is not None:  # Such an area's walls are only its look.
        rest = [
            part.but(category=part.category or first.category) if part.attached else part
            for part in rest
        ]
    return piece.but(parts=(first, *(_classify_part(game, part) for part in rest)))


def as_category(part: Part, game: Game, key: str) -> Part:
    """Returns a part with all the effects of one of the game's classes, whatever its owner lists."""
    category = game.terrain[key]
    return part.but(
        category=key,
        stated=NOTHING_STATED,
        height=part.height if category.height is None else category.height,
        cover=part.cover or _SOME_COVER,
    ).with_effects(category.effects)


def convert_to_game(part: Part, old: Game, new: Game) -> Part:
    """Returns a part with the effects that the `new` game gives it. A height of its own stays."""
    if part.kind not in _RULED:
        return part
    was = old.terrain.get(part.category)
    usual = plain_varieties()[part.kind]
    now = new.terrain.get(part.category)
    if was and now and _how_it_plays(was) == _how_it_plays(now):
        return part
    has_usual_height = part.height == (
        was.height if was and was.height is not None else usual.height
    )
    # Two games may mean different things by one word.
    is_same_thing = was and now and was.kinds == now.kinds
    ruled = _classify_part(new, part if is_same_thing else part.but(category=""))
    return ruled if has_usual_height else ruled.but(height=part.height)


def variety_for(key: str, category: Category) -> Variety:
    """Returns a variety from which the palette can build a piece of one of a game's classes."""
    return Variety(
        name=category.name,
        kind=category.kinds[0],
        category=key,
        look=category.look,
        colour=category.colour,
        shape=category.shape,
        size=category.size,
        height=category.height,
    ).with_stated_effects(category.effects)


def category_key_from_word(game: Game, word: str) -> str:
    """Returns the key of the game's class that people mean by a word, or nothing if it has none."""
    if word in game.terrain:  # Another class may have been given its old name.
        return word
    wanted = slug(word)
    for key, category in game.terrain.items():
        names = {key, slug(category.name), *map(slug, category.words)}
        if wanted in names or wanted.removesuffix("s") in names:
            return key
    return ""


def _how_it_plays(category: Category) -> object:
    """Returns all that decides how a class plays, so that two games' classes can be compared."""
    return category.effects, category.height, category.feature


def _classify_part(game: Game, part: Part) -> Part:
    """Puts a part into the game's class that suits it. What its owner lists outranks that class."""
    if not (key := category_key_of(game, part, as_it_plays=False)):
        return part
    ruled = as_category(part, game, key)
    if is_fence(part) and not game.height_levels:  # Height levels take no account of gaps.
        ruled = ruled.but(sight=Sight.CLEAR)
    ruled = ruled.with_effects(part.stated).but(stated=part.stated)
    # An owned piece is as high as it is, but `levels` are the game's own measure.
    return ruled.but(height=part.height) if part.item and game.sight != "levels" else ruled


def category_key_of(game: Game, part: Part, as_it_plays: bool = True) -> str:
    """Returns the key of the game's class that a part is in, or nothing if the game has none for
    it.

    A part that names no class gets the likest. With `as_it_plays` its ground counts most in that,
    as suits a part on the table; without, its kind does, as suits a new one.
    """
    if part.kind not in _RULED or not game.terrain:
        return ""
    if key := part.category and category_key_from_word(game, part.category):
        return key
    is_feature = part.attached and part.sight is Sight.SOLID

    def likeness(key: str) -> float:
        category = game.terrain[key]
        apart = abs(_HINDRANCE[category.ground] - _HINDRANCE[part.ground])
        is_of_kind = part.kind in category.kinds
        by_ground = -min(3 * bool(apart) + apart / 10, 4) if as_it_plays else -apart / 4
        alike = (category.sight is part.sight) + (category.kinds[0] is part.kind)
        return 8 * (category.feature == is_feature) + 2 * is_of_kind + by_ground + 0.2 * alike

    return max(game.terrain, key=likeness)
