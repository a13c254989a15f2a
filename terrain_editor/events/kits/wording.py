"""Names classes and kinds of terrain as a player counts them, and reads the names that one types."""

from collections.abc import Mapping

from terrain_editor.model import Game, Kind
from terrain_editor.model.base.english import join_words, shorten

_UNCOUNTED = ("terrain", "ground", "water", "rubble", "debris", "fog", "cover", "woods")


def count_pieces(game: Game, of: str, count: int, is_more: bool = False) -> str:
    """Returns a phrase such as "2 hills" or "1 more piece of blocking terrain"."""
    name = "rough area" if of == Kind.ROUGH else of
    if of in game.terrain:
        name = shorten(game.terrain[of].name)
        name = name.lower() if name[1:].islower() else name
    number = f"{count} more" if is_more else str(count)
    if name.lower().endswith((*_UNCOUNTED, "s")) or " or " in name or " of " in name:
        return f"{number} {'piece' if count == 1 else 'pieces'} of {name}"
    return f"{number} {name if count == 1 else _make_plural(name)}"


def list_pieces(game: Game, counts: Mapping[str, int], is_more: bool = False) -> str:
    """Returns a phrase such as "2 hills and 1 forest", from counts by class or kind."""
    return join_words(count_pieces(game, of, n, is_more) for of, n in counts.items() if n)


def _make_plural(noun: str) -> str:
    """Returns the plural of a regular English noun."""
    if noun.endswith("y") and noun[-2:-1] not in "aeiou":
        return f"{noun[:-1]}ies"
    return noun + ("es" if noun.endswith(("x", "sh", "ch")) else "s")
