"""Fills in from a board's game whatever another program's GeoJSON leaves out."""

from collections.abc import Iterable, Iterator

from terrain_editor.files.exchange.geojson.schema import EFFECT_KEYS, Properties
from terrain_editor.forms.conversion import field_of
from terrain_editor.library.games import (
    as_category,
    category_key_from_word,
    game_of,
    with_game_effects,
)
from terrain_editor.library.pieces.varieties import guess_kind, part_of, plain_varieties
from terrain_editor.model import Category, Game, Kind, Layout, Part, Sight
from terrain_editor.model.base.english import join_words, slug
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.model.pieces.terrain import BUILT, NATURAL

_STANDING = NATURAL | BUILT | {Kind.OBSTACLE}  # A bare outline can be any of these.
_MOST_NAMED = 5


def fill_in_effects(part: Part, given: Properties, bare: Layout) -> Part:
    """Returns a part with the game's ground, sight, height and cover where `given` leaves them out.

    Only a part that is known to be of a class or a kind gets the game's rules for that.
    """
    game = game_of(bare)
    has_kind = part.kind in (slug(str(given.get(field))) for field in ("kind", "role"))
    words = _classes_in(given) + ([] if has_kind else [part.name, str(given.get("kind", ""))])
    stated = _effect_fields(part, given.keys() & EFFECT_KEYS)
    if key := _find_class(game, words):
        ruled = as_category(_with_class_defaults(game.terrain[key], part, has_kind), game, key)
        filled = ruled.but(**stated)
    elif game.terrain and has_kind:
        ruled = with_game_effects(bare, assemble_piece("", [part])).parts[0]
        filled = part.but(**_effect_fields(ruled, EFFECT_KEYS) | stated)
        follows_game = (filled.ground, filled.sight) == (ruled.ground, ruled.sight)
        filled = filled.but(category=ruled.category if follows_game else "")
    else:
        filled = part
    # Everyone would see over a part that is said to block sight, and is taken for flat ground.
    is_too_low = filled.sight is not Sight.CLEAR and filled.height <= _usual_part(Kind.ROUGH).height
    has_height = "height" in given or (key and game.terrain[key].height is not None)
    if is_too_low and not has_height:
        return filled.but(height=_usual_part(Kind.BUILDING).height)
    return filled


def _effect_fields(part: Part, keys: Iterable[str]) -> dict[str, object]:
    """Returns the fields of a part that are stored under these keys, for `but`."""
    fields = (field_of(Part, key) for key in keys)
    return {field: getattr(part, field) for field in fields}


def _with_class_defaults(category: Category, part: Part, has_kind: bool) -> Part:
    """Returns a part with the height, kind and look usual in a class, unless it states a kind."""
    if has_kind:
        return part
    guess = guess_kind(part.name)
    usual = _usual_part(guess if guess and guess in category.kinds else category.kinds[0])
    if usual.kind not in _STANDING:
        return part.but(height=usual.height)
    return part.but(kind=usual.kind, look=category.look or usual.look, height=usual.height)


def _usual_part(kind: Kind) -> Part:
    """Returns a part with all the defaults of a kind."""
    return part_of(plain_varieties()[kind])


def with_radius(given: Properties, kind: Kind, bare: Layout) -> Properties:
    """Returns an objective's properties with a "radius": its own, its "range", or else its game's."""
    if kind is not Kind.OBJECTIVE:
        return given
    return {"radius": given.get("range", game_of(bare).objectives.range)} | given


def remarks_on_classes(features: Iterable[Properties], game: Game) -> Iterator[str]:
    """Yields a note that names the classes that the game lacks, whose parts get none of its rules."""
    stated = (words for words in map(_classes_in, features) if words and game.terrain)
    if strange := sorted({words[0] for words in stated if not _find_class(game, words)}):
        names = join_words(map(quote_input, strange[:_MOST_NAMED]), "or")
        yield f"The game has no class called {names}. It has {join_words(game.terrain)}."


def _classes_in(given: Properties) -> list[str]:
    """Returns the classes of terrain that a feature's "category" and "class" name."""
    return [str(given[field]) for field in ("category", "class") if given.get(field)]


def _find_class(game: Game, words: Iterable[str]) -> str:
    """Returns the key of the first class of the game's that one of the words names, or ""."""
    return next(filter(None, (category_key_from_word(game, word) for word in words if word)), "")
