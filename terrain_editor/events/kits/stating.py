"""Helps an organiser to state a kit: reads one that is typed, and offers the classes to count."""

from collections import Counter
from collections.abc import Iterable
from statistics import mode

from terrain_editor.events.kits.hall import Hall
from terrain_editor.events.kits.sharing import deal_usual_kits
from terrain_editor.events.kits.wording import make_plural
from terrain_editor.library.games import category_key_from_word
from terrain_editor.library.pieces.varieties import kind_from_word, plain_varieties
from terrain_editor.model import Game, Kind, KitLine, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import FULL_WIDTH, slug
from terrain_editor.model.base.errors import quote_input, unknown_name_error
from terrain_editor.model.pieces.terrain import COURSES, LANDSCAPE

_KINDS = [kind for kind in Kind if kind in LANDSCAPE - COURSES or kind is Kind.CRATE]


def read_kit_line(game: Game, typed: str) -> KitLine:
    """Reads text such as `forests=2`, or raises a `TerrainError` that suggests a correction."""
    name, _, number = (part.strip() for part in typed.translate(FULL_WIDTH).rpartition("="))
    if not (name and number.isdecimal()):
        raise TerrainError(
            f"Give a class of terrain and a whole number, such as hill=2, not {quote_input(typed)}."
        )
    if len(number) > len(str(limits.PIECES)) or int(number) > limits.PIECES:
        raise TerrainError(
            f"A table has {limits.PIECES} pieces at most, not {quote_input(number)}."
        )
    return KitLine(_find_class_or_kind(game, name[: limits.NAME]), int(number))


def _find_class_or_kind(game: Game, name: str) -> str:
    """Returns the key of the game's class that a player means by a name, or else the kind."""
    key, word = _find_class(game, name), slug(name)
    named = (
        kind for kind in _KINDS if word in _spell(plain_varieties()[kind].name, f"{kind} area")
    )
    kind = kind_from_word(word) or next(named, None)
    if key in _list_class_keys(game) and kind is not Kind.CRATE:
        return key
    if kind in _KINDS:
        # A kind is stored as its name, which a class may have taken for its key.
        if kind in game.terrain and kind not in _list_class_keys(game):
            raise TerrainError(f"{quote_input(name)} is not laid out by itself in this game.")
        return str(kind)
    if key or kind:
        raise TerrainError(
            f"{quote_input(name)} cannot be in a kit, which has only pieces that are laid out by "
            "themselves: no rivers, roads, markers or features of an area."
        )
    words = [slug(word) for key in _list_class_keys(game) for word in game.terrain[key].words]
    known = dict.fromkeys([*_list_class_keys(game), *map(str, _KINDS), *words])
    raise unknown_name_error("class or kind of terrain", name, known)


def _find_class(game: Game, name: str) -> str:
    """Returns the key of the class that has this key, name or word, or its plural; or else ""."""
    plurals = (
        key
        for key, category in game.terrain.items()
        if slug(name) in _spell(key, category.name, *category.words)
    )
    return category_key_from_word(game, name) or next(plurals, "")


def _spell(*names: str) -> set[str]:
    """Returns the names as commands spell them, in the singular and the plural."""
    return {slug(form) for name in names for form in (name, make_plural(name), f"{name}s")}


def _list_class_keys(game: Game) -> list[str]:
    """Returns the keys of the game's classes whose pieces can be in a kit."""
    return [
        key
        for key, category in game.terrain.items()
        if not category.feature and any(kind in _KINDS for kind in category.kinds)
    ]


def list_kit_choices(hall: Hall) -> list[KitLine]:
    """Returns a line for each class that the club or the game's set has, with the number of it that
    is stated, or else that most tables get.
    """
    classes, stated = hall.classes, {line.of: line.count for line in hall.kit}
    offered = [classes.key_of(item) for item in (*hall.game.pieces, *hall.owned, *hall.crates)]
    counts = stated if stated.keys() - {Kind.CRATE} else _count_usual_kit(hall) | stated
    return [KitLine(of, counts.get(of, 0)) for of in dict.fromkeys([*offered, *stated])]


def _count_usual_kit(hall: Hall) -> dict[str, int]:
    """Counts, by class, the terrain that most tables get when no kit is stated."""
    dealt = deal_usual_kits(hall)
    counts = (
        Counter(map(hall.classes.key_of, (kit + residents).elements()))
        for kit, residents in zip(dealt, hall.residents, strict=True)
    )
    return dict(mode(frozenset(count.items()) for count in counts))


def without_empty_lines(kit: Iterable[KitLine]) -> tuple[KitLine, ...]:
    """Returns the lines that ask for something, unless that would bring back the usual kit."""
    lines = tuple(kit)
    asking = tuple(line for line in lines if line.count)
    return asking if any(line.of != Kind.CRATE for line in asking) else lines
