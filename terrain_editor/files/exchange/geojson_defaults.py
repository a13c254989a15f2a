"""What a board's game supplies where another program's GeoJSON is silent."""

from collections.abc import Iterable, Iterator

from terrain_editor.files.exchange.geojson_parts import EFFECTS, Properties
from terrain_editor.library.games import as_category, game_of, in_game, key_called
from terrain_editor.library.pieces.varieties import guess_kind, kinds, part_of
from terrain_editor.model import Category, Game, Kind, Layout, Part, Sight
from terrain_editor.model.base.english import listed, slug
from terrain_editor.model.base.errors import quoted
from terrain_editor.model.piece import assemble
from terrain_editor.model.terrain import BUILT, NATURAL

_STANDING = NATURAL | BUILT | {Kind.OBSTACLE}  # A bare outline can be any of these.
_MOST_NAMED = 5


def filled_in(part: Part, given: Properties, bare: Layout) -> Part:
    """Only what is known to be of a class or a kind gets the game's rules for that."""
    game = game_of(bare)
    has_kind = part.kind in (slug(str(given.get(field))) for field in ("kind", "role"))
    words = _classes_in(given) + ([] if has_kind else [part.name, str(given.get("kind", ""))])
    stated = {field: getattr(part, field) for field in EFFECTS & given.keys()}
    if key := _first_key(game, words):
        ruled = as_category(_as_one_of(game.terrain[key], part, has_kind), game, key)
        filled = ruled.but(**stated)
    elif game.terrain and has_kind:
        ruled = in_game(bare, assemble("", [part])).parts[0]
        filled = part.but(**{field: getattr(ruled, field) for field in EFFECTS} | stated)
        plays_so = (filled.ground, filled.sight) == (ruled.ground, ruled.sight)
        filled = filled.but(category=ruled.category if plays_so else "")
    else:
        filled = part
    # Everyone would see over a part that is said to block sight, and is taken for flat ground.
    is_too_low = filled.sight is not Sight.CLEAR and filled.height <= _usual(Kind.ROUGH).height
    has_height = "height" in given or (key and game.terrain[key].height is not None)
    if is_too_low and not has_height:
        return filled.but(height=_usual(Kind.BUILDING).height)
    return filled


def _as_one_of(category: Category, part: Part, has_kind: bool) -> Part:
    """Gives `part` the height of such terrain, and its kind and look where a bare outline can."""
    if has_kind:
        return part
    guess = guess_kind(part.name)
    usual = _usual(guess if guess and guess in category.kinds else category.kinds[0])
    if usual.kind not in _STANDING:
        return part.but(height=usual.height)
    return part.but(kind=usual.kind, look=category.look or usual.look, height=usual.height)


def _usual(kind: Kind) -> Part:
    return part_of(kinds()[kind])


def with_radius(given: Properties, kind: Kind, bare: Layout) -> Properties:
    """An objective that states no range has its game's."""
    if kind is not Kind.OBJECTIVE:
        return given
    return {"radius": given.get("range", game_of(bare).objectives.range)} | given


def remarks_on_classes(features: Iterable[Properties], game: Game) -> Iterator[str]:
    """Names the classes that the game lacks, since their parts get none of its rules."""
    stated = (words for words in map(_classes_in, features) if words and game.terrain)
    if strange := sorted({words[0] for words in stated if not _first_key(game, words)}):
        names = listed(map(quoted, strange[:_MOST_NAMED]), "or")
        yield f"The game has no class called {names}. It has {listed(game.terrain)}."


def _classes_in(given: Properties) -> list[str]:
    return [str(given[field]) for field in ("category", "class") if given.get(field)]


def _first_key(game: Game, words: Iterable[str]) -> str:
    return next(filter(None, (key_called(game, word) for word in words if word)), "")
