"""Finds names and keys that nothing else in a game has."""

from collections.abc import Collection, Iterable
from itertools import count

from terrain_editor.model.base import limits
from terrain_editor.model.base.english import slug

_LONGEST_KEY = 40


def is_taken(name: str, others: Iterable[str]) -> bool:
    """Tells whether a name is one of the `others`, whatever its capitals."""
    return name.casefold() in {other.casefold() for other in others}


def find_free_name(name: str, others: Collection[str]) -> str:
    """Returns `name`, with a number after it if it is one of the `others`."""
    numbered = (f"{name[: limits.NAME - 5]} {number}" for number in count(2))
    if not is_taken(name, others):
        return name
    return next(free for free in numbered if not is_taken(free, others))


def find_free_key(name: str, others: Collection[str]) -> str:
    """Returns a key that is made from a name, and is none of the `others`."""
    stem = slug(slug(name)[:_LONGEST_KEY]) or "unnamed"
    keys = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(key for key in keys if key not in others)
