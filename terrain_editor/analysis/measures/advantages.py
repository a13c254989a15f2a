"""What the measures leave out, and one side has more of."""

from collections import Counter
from collections.abc import Callable

import numpy as np

from terrain_editor.analysis.measures.ground import territories
from terrain_editor.analysis.sight.blocking import within
from terrain_editor.analysis.sight.scene import is_hill
from terrain_editor.analysis.sight.survey import Grid
from terrain_editor.library.games import category_of, game_of
from terrain_editor.model import Ground, Layout, Part
from terrain_editor.model.base.english import listed

_WORTH_SAYING = 3.0  # A lead, as a percentage of a side's ground.
_SLOW = (Ground.BROKEN, Ground.DIFFICULT, Ground.VERY_DIFFICULT)
_GOOD_SAVE = 4


def advantages(layout: Layout) -> tuple[list[str], list[str]]:
    """For each side, such words as `more high ground`."""
    game, grid = game_of(layout), Grid.fitting(layout.table)
    sorts: dict[str, Callable[[Part], bool]] = {
        "more high ground": lambda part: is_hill(part) and part.height > 0,
        "more difficult ground": lambda part: part.ground in _SLOW,
    }
    if not game.terrain:  # A game with its own terrain has cover or none, and no saves.
        sorts["better cover"] = lambda part: bool(part.cover and part.cover <= _GOOD_SAVE)
    # What each point adds to the first side's lead.
    sides = (within(side, grid.points) for side in territories(layout.zones, layout.table))
    first, second = (100 * side / max(side.sum(), 1) for side in sides)
    worth = first - second
    parts = [part for piece in layout.terrain for part in piece.table_parts]
    found: tuple[list[str], list[str]] = [], []
    for words, is_of_sort in sorts.items():
        counted, leads = np.zeros(len(worth), bool), Counter[str]()
        for part in filter(is_of_sort, parts):
            fresh = within(part.shape, grid.points) & ~counted
            counted |= fresh
            category = category_of(game, part)
            leads[category.name if category else ""] += worth[fresh].sum()
        if abs(lead := leads.total()) >= _WORTH_SAYING:
            names = [name for name, each in leads.items() if name and each * np.sign(lead) > 1]
            found[int(lead < 0)].append(f"{words} ({listed(names)})" if names else words)
    return found
