"""Boards like the one in hand: some of its pieces are laid anew, and the rest stay."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from terrain_editor.analysis.measures.fairness import measure
from terrain_editor.analysis.sight.survey import shared_survey
from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.placement.scenery.scenery import clear_scenery_under, without_scenery
from terrain_editor.rulesets import registry
from terrain_editor.rulesets.repair import find_open_finding_keys
from terrain_editor.search import moves
from terrain_editor.search.adviser import Adviser, Manner
from terrain_editor.search.descent import Effort, Report, Search, SearchResult, report_attempt
from terrain_editor.search.forecast.figures import list_figures
from terrain_editor.search.goals import Goal, goal_for
from terrain_editor.search.room.evening import with_even_ground
from terrain_editor.search.room.nudges import find_nudges
from terrain_editor.search.tidiness import forbid_nudges, measure_bareness

_LEAST, _MOST = 1 / 3, 1 / 2  # Of the pieces.
_TOUCHING = 0.3
_SHUFFLES = 8  # For each piece.
_PLAINLY_MOVED = 3.0
_EFFORT = Effort(steps=40, patience=8)
_LOOKS, _MOST_CHOSEN = 10, 3  # The adviser looks at so many pieces, and moves so many.
_ATTEMPTS = 2  # To meet every target for sight; more only for want of a fair board.
_FAIR_ATTEMPTS = 4  # More only for want of a board that plainly differs.
_MOST_ATTEMPTS = 8


def make_variation(
    layout: Layout,
    seed: int,
    progress: Report = lambda _: None,
    first: Collection[str] = (),
    *,
    is_rough: bool = False,
) -> SearchResult:
    """Returns a fair board on which a quarter to a half of the pieces have plainly moved, if it
    can.

    The pieces whose ids are in `first` are among them. If it `is_rough`, it need not be fair.
    """
    bare, chance = without_scenery(layout), Random(f"{seed}/vary")
    if not moves.list_movable_pieces(bare):
        raise TerrainError("There is no piece that may be moved. Unlock some, or generate a board.")
    target, survey = registry.search_target_for(bare), shared_survey(bare.table, True)
    is_designed, goal = bool(target and target.rework), goal_for(bare, target, only_fair=False)
    if not is_designed and bare.has_both_zones:
        goal = goal.relax_sight_targets(measure(bare, survey))
    results: list[tuple[bool, bool, float, SearchResult]] = []
    for attempt in range(_MOST_ATTEMPTS):
        report = partial(report_attempt, progress, attempt)
        if is_designed:
            loose = _choose_loose_pieces(bare, chance, first)
            start = shuffle_pieces(_lock_all_but(bare, loose), chance)
        else:
            start, loose = _lay_some_anew(bare, first, chance, goal)
        found = Search(start, chance, replace(_EFFORT, before=bare), report, goal).run()
        held = (piece for piece in bare.terrain if piece.id not in loose)
        found = replace(found, layout=found.layout.with_pieces(held))
        is_alike = _count_plainly_moved(bare, found.layout) < len(bare.terrain) / 4
        results.append((not found.measures.fair, is_alike, found.shortfall, found))
        is_unfair, is_alike, shortfall, best = min(results, key=lambda result: result[:3])
        is_good = not is_unfair and (not shortfall or attempt + 1 >= _ATTEMPTS)
        if not is_alike and (is_good or is_rough or attempt + 1 >= _FAIR_ATTEMPTS):
            break
    moved = [piece for piece in best.layout.pieces if piece not in bare.pieces]
    gone = [piece.id for piece in bare.pieces if not best.layout.piece(piece.id)]
    board = clear_scenery_under(
        layout.without_pieces(gone).with_pieces(moved), {piece.id for piece in moved}
    )
    return replace(best, layout=board)


def shuffle_pieces(layout: Layout, chance: Random, before: Layout | None = None) -> Layout:
    """Returns the layout with its unlocked pieces in other legal places, with no thought for fairness.

    The later moves only spread them out, so that no part of the table is left bare. No piece ends
    close to where its like lay `before`.
    """
    target, tolerated = registry.search_target_for(layout), find_open_finding_keys(layout)
    steps = _SHUFFLES * len(moves.list_movable_pieces(layout))
    for step in range(steps):
        if target and target.rework:
            moved = target.rework(layout, chance)
        else:
            moved = moves.propose_move(
                layout, moves.list_movable_pieces(layout), chance, boldness=2
            )
            if moved and step >= steps / 2 and measure_bareness(moved) > measure_bareness(layout):
                continue
        if moved and not find_nudges(before, moved) and find_open_finding_keys(moved) <= tolerated:
            layout = moved
    return layout


def _lock_all_but(layout: Layout, loose: set[str]) -> Layout:
    """Returns the layout with all its terrain locked, but for the pieces with these ids."""
    return layout.with_pieces(
        piece.but(locked=True) for piece in layout.terrain if piece.id not in loose
    )


def _lay_some_anew(
    layout: Layout, first: Collection[str], chance: Random, goal: Goal
) -> tuple[Layout, set[str]]:
    """Moves the pieces that do most for the goal, and others by chance, and then evens the ground.

    Returns the board, on which all the rest are locked, and the ids of those that are loose.
    """
    start = _make_best_long_moves(layout, first, chance, goal)
    chosen = [piece for piece in start.terrain if piece not in layout.pieces]
    ids = {piece.id for piece in chosen}
    loose = _choose_loose_pieces(layout, chance, {*first, *ids})
    shuffled = shuffle_pieces(_lock_all_but(start, loose - ids), chance, layout).with_pieces(chosen)
    return with_even_ground(shuffled, chance, before=layout), loose


def _make_best_long_moves(
    layout: Layout, first: Collection[str], chance: Random, goal: Goal
) -> Layout:
    """Makes the few long moves that promise most for the goal, if the board falls short of it."""
    pieces = moves.list_movable_pieces(layout)
    spare = int(_MOST * len(layout.terrain)) - len(first)
    most = min(_MOST_CHOSEN, spare // 2 if any(piece.twin for piece in pieces) else spare)
    survey, tolerated = shared_survey(layout.table), find_open_finding_keys(layout)
    if most < 1 or not layout.has_both_zones:
        return layout
    measures = measure(layout, survey)
    if not goal.cost(layout, measures):
        return layout
    manner = Manner([forbid_nudges(layout)], is_thrifty=True, most_combined=most)
    adviser = Adviser(survey, goal.make_pricing(measures.limits, margin=0), chance, manner)
    figures, pieces = list_figures(measures)[np.newaxis], moves.spare_walls(pieces)
    for _ in range(_LOOKS):
        moved = adviser.suggest(
            [layout], figures, pieces, lambda board: find_open_finding_keys(board) <= tolerated
        )
        if moved:
            return moved
    return layout


def _choose_loose_pieces(layout: Layout, chance: Random, first: Collection[str]) -> set[str]:
    """Returns the ids of a third to a half of the pieces. Twins, and pieces that touch, go together."""
    pieces, chosen = moves.list_movable_pieces(layout), set(first)
    for piece in chance.sample(pieces, len(pieces)):
        if len(chosen) >= _LEAST * len(layout.terrain):
            break
        near = (other for other in pieces if other.footprint.dwithin(piece.footprint, _TOUCHING))
        more = chosen.union(*(filter(None, (other.id, other.twin)) for other in near))
        if not chosen or len(more) <= _MOST * len(layout.terrain):
            chosen = more
    return chosen


def _count_plainly_moved(before: Layout, after: Layout) -> int:
    """Returns how many pieces lie more than a few inches from where any of the same name lay before."""

    def stays(new: Piece, old: Piece) -> bool:
        return (
            new.name == old.name
            and new.footprint.hausdorff_distance(old.footprint) < _PLAINLY_MOVED
        )

    return sum(not any(stays(new, old) for old in before.terrain) for new in after.terrain)
