"""Finds what one side has more of, among the things that the measures of fairness leave out."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from terrain_editor.analysis.measures.ground import territories
from terrain_editor.analysis.sight.blocking import points_within
from terrain_editor.analysis.sight.scene import is_hill
from terrain_editor.analysis.sight.survey import Grid
from terrain_editor.library.games import category_of, game_of
from terrain_editor.model import Ground, Layout, Part
from terrain_editor.model.base.english import join_words

_WORTH_SAYING = 3.0  # A lead, as a percentage of a side's ground.
_SLOW = (Ground.BROKEN, Ground.DIFFICULT, Ground.VERY_DIFFICULT)
_GOOD_SAVE = 4


def find_advantages(layout: Layout) -> tuple[list[str], list[str]]:
    """Returns, for each side, phrases for what its territory has more of, like `more high ground`."""
    game, grid = game_of(layout), Grid.for_table(layout.table)
    tests_by_phrase: dict[str, Callable[[Part], bool]] = {
        "more high ground": lambda part: is_hill(part) and part.height > 0,
        "more difficult ground": lambda part: part.ground in _SLOW,
    }
    if not game.terrain:  # A game with its own terrain has cover or none, and no saves.
        tests_by_phrase["better cover"] = lambda part: bool(part.cover and part.cover <= _GOOD_SAVE)
    sides = (points_within(side, grid.points) for side in territories(layout.zones, layout.table))
    first, second = (100 * side / max(side.sum(), 1) for side in sides)
    point_values = first - second  # What each point adds to the first side's lead.
    parts = [part for piece in layout.terrain for part in piece.table_parts]
    found: tuple[list[str], list[str]] = [], []
    for phrase, is_of_sort in tests_by_phrase.items():
        counted, leads = np.zeros(len(point_values), bool), Counter[str]()
        for part in filter(is_of_sort, parts):
            new_points = points_within(part.shape, grid.points) & ~counted
            counted |= new_points
            category = category_of(game, part)
            leads[category.name if category else ""] += point_values[new_points].sum()
        if abs(lead := leads.total()) >= _WORTH_SAYING:
            names = [name for name, share in leads.items() if name and share * np.sign(lead) > 1]
            found[int(lead < 0)].append(f"{phrase} ({join_words(names)})" if names else phrase)
    return found
