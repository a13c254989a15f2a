"""Evens the sides of one map's boards together, with the moves that an adviser suggests."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np

from terrain_editor.analysis.measures.fairness import measure
from terrain_editor.analysis.sight.survey import Survey
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Piece
from terrain_editor.model.base.geometry import Array
from terrain_editor.rulesets.repair import find_open_finding_keys
from terrain_editor.search import moves
from terrain_editor.search.adviser import Adviser, Manner
from terrain_editor.search.forecast.figures import list_figures, list_ground_figures
from terrain_editor.search.goals import Goal, price_unfairness
from terrain_editor.search.room.mover import Arrangement
from terrain_editor.search.tidiness import forbid_nudges

_STEPS = 70
_PATIENCE = 18  # So many steps without headway end it.
_DRAFT_PATIENCE = 7  # A draft is soon given up, since another is quick to make.
_LOOKS_EACH = 4  # With few pieces, it gives up sooner.
_HEADWAY = 0.1  # The share of the cost that a move must save to count as headway.


def even_out(
    now: Arrangement,
    watched: Sequence[int],
    survey: Survey | None,
    chance: Random,
    spares_roads: bool,
    list_pieces: Callable[[Layout], list[Piece]],
    patience: int = _PATIENCE,
) -> Arrangement:
    """Keeps each suggested move that leaves the `watched` boards fairer. The first board is one of them.

    With no survey, it evens only cover, room and walks, which is much quicker. `list_pieces` gives
    those of the first board that may move.
    """
    limits, before = game_of(now.layouts[0]).fair, now.befores[0]
    manner = Manner([forbid_nudges(before)] if before else [], spares_roads)
    adviser = Adviser(survey, Goal().make_pricing(limits, margin=0), chance, manner)

    def take_figures(arrangement: Arrangement) -> tuple[Array, float]:
        """Returns a row of figures for each watched board, and what they cost together."""
        boards = (arrangement.layouts[index] for index in watched)
        figures = np.array(
            [
                list_figures(measure(board, survey)) if survey else list_ground_figures(board)
                for board in boards
            ]
        )
        return figures, float(price_unfairness(figures, limits, margin=0))

    def is_allowed(moved: Layout) -> bool:
        return now.following(moved).is_no_worse_than(now)

    figures, cost = take_figures(now)
    looks = _LOOKS_EACH * len(list_pieces(now.layouts[0]))
    last_step = patience = min(looks, patience)
    for step in range(_STEPS):
        boards = [now.layouts[index] for index in watched]
        if not cost or step >= last_step or not (pieces := list_pieces(boards[0])):
            break
        if moved := adviser.suggest(boards, figures, pieces, is_allowed):
            new_figures, new_cost = take_figures(tried := now.following(moved))
            if new_cost < cost * (1 - _HEADWAY):
                last_step = step + 1 + patience
            if new_cost <= cost:
                now, figures, cost = tried, new_figures, new_cost
    return now


def with_even_ground(layout: Layout, chance: Random, before: Layout | None = None) -> Layout:
    """Returns the board with its cover, room and walks as even as a few moves can make them.

    Those are the hardest measures to even and the quickest to take, so a search sees to them first.
    """

    def list_pieces(board: Layout) -> list[Piece]:
        return moves.spare_walls(moves.list_movable_pieces(board))

    if not layout.has_both_zones:
        return layout
    start = Arrangement([layout], [before], find_open_finding_keys(layout))
    return even_out(start, [0], None, chance, True, list_pieces, _DRAFT_PATIENCE).layouts[0]
