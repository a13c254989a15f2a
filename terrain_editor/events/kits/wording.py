"""Names classes and kinds of terrain as a player counts them."""

from collections.abc import Mapping, Sequence

from terrain_editor.model import Game, Kind
from terrain_editor.model.base.english import join_words, shorten

_UNCOUNTED = ("terrain", "ground", "water", "rubble", "fog", "cover", "s")
_KIND_NAMES: dict[str, str] = {Kind.ROUGH: "Rough area"}


def name_class(game: Game, of: str) -> str:
    """Returns the name of the game's class that has this key, or else of this kind."""
    if of in game.terrain:
        return shorten(game.terrain[of].name)
    return _KIND_NAMES.get(of, of.capitalize())


def count_pieces(game: Game, of: str, count: int, is_more: bool = False) -> str:
    """Returns a phrase such as "2 hills" or "1 more piece of blocking terrain"."""
    return f"{count}{' more' if is_more else ''} {_name_pieces(game, of, count)}"


def count_alike(game: Game, keys: Sequence[str], count: int) -> str:
    """Returns a phrase such as "2 woods or ruins", for pieces that may be of any of these classes."""
    return f"{count} {join_words((_name_pieces(game, of, count) for of in keys), 'or')}"


def list_pieces(game: Game, counts: Mapping[str, int], is_more: bool = False) -> str:
    """Returns a phrase such as "2 hills and 1 forest", from counts by class or kind."""
    return join_words(count_pieces(game, of, n, is_more) for of, n in counts.items() if n)


def make_plural(noun: str) -> str:
    """Returns the plural of a regular English noun, or of a name such as "place of power"."""
    head, of, rest = noun.partition(" of ")
    if of:
        return make_plural(head) + of + rest
    if " or " in noun:
        return " or ".join(map(make_plural, noun.split(" or ")))
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("x", "sh", "ch")) else "s")


def _name_pieces(game: Game, of: str, count: int) -> str:
    """Returns what so many pieces of a class or kind are called, within a sentence."""
    name = name_class(game, of)
    name = name.lower() if name[1:].islower() else name
    if name.lower().endswith(_UNCOUNTED):
        return f"{'piece' if count == 1 else 'pieces'} of {name}"
    return name if count == 1 else make_plural(name)
