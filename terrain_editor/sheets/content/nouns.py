"""Counts terrain in English, such as `2 marshes`. Only the editor's own names are ever changed."""

import re

from terrain_editor.editing.courses import CROSSINGS
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.varieties import plain_varieties
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout
from terrain_editor.model.base.english import count_text
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.rulesets import registry

_UNCOUNTED = re.compile(
    r"\b(scrub|wreckage|rubble|debris|traffic|ground|terrain|grass|ice|water)$|sand$|[^i]s$"
)
_PLURAL_ENDINGS = (("is$", "es"), ("(?<=[cs]h)$", "es"), ("(?<![aeiou])y$", "ies"), ("$", "s"))


def list_built_in_names(layout: Layout) -> set[str]:
    """Returns the names that the board's theme, game and rules give to pieces, but none of a user's."""
    names = {*CROSSINGS, *(variety.name for variety in plain_varieties().values())}
    if isinstance(layout.theme, str):
        names |= {variety.name for variety in theme_of(layout).pieces.values()}
    if isinstance(layout.game, str):
        bare = layout.but(stock=None)
        rule_sets = registry.list_rule_sets_in_force(layout)
        offered = {piece.name for rules in rule_sets for piece in rules.pieces(bare)}
        classes = (category.name for category in game_of(layout).terrain.values())
        names |= offered - {name for name in classes if re.search(" (of|or) ", name)}
    return names


def count_terrain(count: int, noun: str, kind: Kind) -> str:
    """Returns a count of a built-in name in lower case, such as `2 oases` or `1 patch of scrub`."""
    if not _UNCOUNTED.search(noun):
        ending, plural = next(pair for pair in _PLURAL_ENDINGS if re.search(pair[0], noun))
        return count_text(count, noun, re.sub(ending, plural, noun, count=1))
    if kind in BUILT or kind is Kind.HILL:
        return f"{count_text(count, 'set')} of {noun}"
    return f"{count_text(count, 'patch', 'patches')} of {noun}"
