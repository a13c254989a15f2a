"""Counts terrain in English, such as `2 marshes`. Only the editor's own names are ever changed."""

import re
from collections.abc import Iterator
from functools import cache

import tomli

from terrain_editor.editing.courses import CROSSINGS
from terrain_editor.library.resources import resource
from terrain_editor.model import Kind
from terrain_editor.model.base.english import count_text
from terrain_editor.model.pieces.terrain import BUILT

_KEYS_OF_A_PIECE = {"kind", "look"}
_UNCOUNTED = re.compile(r"\b(scrub|wreckage|rubble|traffic|ground|grass|ice|water)$|sand$|[^i]s$")
_PLURAL_ENDINGS = (
    ("is$", "es"),
    ("(?:(?<=[cs]h)|(?<=x))$", "es"),
    ("(?<![aeiou])y$", "ies"),
    ("$", "s"),
)


@cache
def list_built_in_names() -> frozenset[str]:
    """Returns the names that the built-in themes, games and rule sets give to pieces."""
    files = (tomli.loads(path.read_text("utf-8")) for path in resource("").rglob("*.toml"))
    return frozenset((*CROSSINGS, *(name for data in files for name in _find_names(data))))


def count_terrain(count: int, noun: str, kind: Kind) -> str:
    """Returns a count of a built-in name in lower case, such as `2 oases` or `1 patch of scrub`."""
    if not _UNCOUNTED.search(noun):
        ending, plural = next(pair for pair in _PLURAL_ENDINGS if re.search(pair[0], noun))
        return count_text(count, noun, re.sub(ending, plural, noun, count=1))
    if kind in BUILT or kind is Kind.HILL:
        return f"{count_text(count, 'set')} of {noun}"
    return f"{count_text(count, 'patch', 'patches')} of {noun}"


def _find_names(data: object) -> Iterator[str]:
    """Yields the name of each piece in the data of a resource, but not of a game's class."""
    if isinstance(data, dict):
        if "name" in data and "kinds" not in data and data.keys() & _KEYS_OF_A_PIECE:
            yield data["name"]
        data = list(data.values())
    if isinstance(data, list):
        for entry in data:
            yield from _find_names(entry)
