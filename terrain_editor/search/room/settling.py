"""Searches for one map that is legal and fair on every table of a room, whose pieces differ.

It cures faults first, and then evens the boards that are the worst, with the moves that an adviser suggests.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from terrain_editor.analysis.measures.fairness import measure
from terrain_editor.analysis.sight.survey import shared_survey
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout
from terrain_editor.model.base.geometry import Array
from terrain_editor.placement.scenery.scenery import without_scenery
from terrain_editor.search import moves
from terrain_editor.search.adviser import Adviser, Manner
from terrain_editor.search.descent import Report, SearchResult
from terrain_editor.search.fair import with_moves_of
from terrain_editor.search.forecast.figures import list_figures
from terrain_editor.search.goals import Goal, price_unfairness
from terrain_editor.search.room.mover import Arrangement, RoomBoard, RoomMover
from terrain_editor.search.tidiness import forbid_nudges

_PASSES = 4
_PASSES_WITH_FEW = 1  # Until then, a piece that has stayed since the round before is left alone.
_PASSES_FOR_SAFETY = 2  # After those, a board that is only just fair will do.
_CURE_STEPS, _EVENING_STEPS, _PATIENCE = 80, 50, 14
_FAULT = 40  # What an error or a nudge costs, in points of imbalance.
_HEADWAY = 0.05  # The share of the cost that a move must save to count as headway.


def is_settled(result: SearchResult) -> bool:
    """Tells whether a room's search has left a board fair, with no new error and no nudge."""
    return result.measures.fair and result.shortfall < _FAULT


def settle_boards(
    boards: Sequence[RoomBoard],
    chance: Random,
    progress: Report,
    tolerated: Collection[str] = (),
    seeks_fairness: bool = True,
) -> list[SearchResult]:
    """Moves a map's places until all its boards are legal and fair, and returns the best that it finds.

    Findings whose keys are `tolerated` are not its to cure. Unless it `seeks_fairness`, it only cures
    errors and nudges. Scenery follows afterwards.
    """
    bare = [RoomBoard(without_scenery(board.layout), board.before) for board in boards]
    results = _RoomSearch(RoomMover(bare, chance, tolerated), chance, seeks_fairness).run(progress)
    return [
        replace(found, layout=with_moves_of(board.layout, found.layout))
        for board, found in zip(boards, results, strict=True)
    ]


class _RoomSearch:
    """One search from a room's boards. It moves nothing if they are all legal and fair already."""

    def __init__(self, mover: RoomMover, chance: Random, seeks_fairness: bool) -> None:
        self._mover, self._chance, self._seeks_fairness = mover, chance, seeks_fairness
        self._now = mover.start
        first = self._now.layouts[0]
        self._fine = shared_survey(first.table)
        self._limits = game_of(first).fair
        self._watched: list[int] = []
        """The boards that have been the worst, on which alone a move is measured."""
        self._pass = 0
        self._results = self._best = self._judge_all()

    def run(self, progress: Report) -> list[SearchResult]:
        """Returns the boards of the best map that it finds, in the order in which they were given."""
        stages = (self._cure_faults, self._even)[: 1 + self._seeks_fairness]
        for step, stage in enumerate(stages * _PASSES):
            self._pass = step // len(stages)
            if not (worst := self._list_worst(self._results)):
                break
            progress(step / len(stages) / _PASSES)
            self._watched = list(dict.fromkeys([0, *self._watched, *worst[:2]]))
            start = self._now
            stage()
            if self._now is not start:
                self._results = self._judge_all()
                self._best = min(self._best, self._results, key=self._rank)
        return self._best

    def _cure_faults(self) -> None:
        """Moves the pieces that break a rule or have only been nudged, until none does."""
        for step in range(_CURE_STEPS):
            if not (faults := self._now.count_faults()):
                break
            if move := self._mover.propose_cure(self._now, step > _CURE_STEPS * 2 / 3):
                tried = self._now.after(move)
                if tried.is_no_worse_than(self._now) and tried.count_faults() < faults:
                    self._now = tried

    def _even(self) -> None:
        """Keeps each suggested move that leaves the watched boards fairer, until they are fair enough."""
        before, keeps_few = self._now.befores[0], self._pass < _PASSES_WITH_FEW
        scorers = [forbid_nudges(before)] if before else []
        manner = Manner(scorers, spares_roads=keeps_few and self._now.layouts[0].stock is None)
        adviser = Adviser(self._fine, Goal().make_pricing(self._limits, 0), self._chance, manner)
        figures = np.array([list_figures(self._results[index].measures) for index in self._watched])
        last_step = _PATIENCE
        for step in range(_EVENING_STEPS):
            boards = [self._now.layouts[index] for index in self._watched]
            pieces = moves.list_movable_pieces(boards[0])
            if keeps_few and before:
                pieces = [piece for piece in pieces if piece not in before.pieces] or pieces
            if not (cost := self._price(figures)) or not pieces or step >= last_step:
                break
            if not (moved := adviser.suggest(boards, figures, pieces, self._is_allowed)):
                continue
            tried = self._follow(moved)
            found = [measure(tried.layouts[index], self._fine) for index in self._watched]
            new_figures = np.array(list(map(list_figures, found)))
            if (new_cost := self._price(new_figures)) <= cost:
                self._now, figures = tried, new_figures
                last_step = step + _PATIENCE if new_cost < cost * (1 - _HEADWAY) else last_step

    def _price(self, figures: Array) -> float:
        """Returns the unfairness of all the watched boards together."""
        return float(price_unfairness(figures, self._limits, margin=0).sum())

    def _follow(self, moved: Layout) -> Arrangement:
        """Returns the arrangement in which every board has done as the first did to become `moved`."""
        return self._now.after(self._mover.find_move(self._now.layouts[0], moved))

    def _is_allowed(self, moved: Layout) -> bool:
        """Tells whether every board can do as the first did, with no new fault."""
        return self._follow(moved).is_no_worse_than(self._now)

    def _judge_all(self) -> list[SearchResult]:
        """Measures every board on the fine grid."""
        results = []
        for index, layout in enumerate(self._now.layouts):
            measures = measure(layout, self._fine)
            unfairness = min(_FAULT - 1, Goal().cost(layout, measures)) * self._seeks_fairness
            faults = len(self._now.list_faults(index))
            results.append(SearchResult(layout, measures, unfairness + _FAULT * faults))
        return results

    def _rank(self, results: Sequence[SearchResult]) -> tuple[int, int, float]:
        """Returns a key that is least for the best map."""
        unsettled = sum(not is_settled(result) for result in results) * self._seeks_fairness
        return unsettled, len(self._list_worst(results)), sum(each.shortfall for each in results)

    def _list_worst(self, results: Sequence[SearchResult]) -> list[int]:
        """Returns the indices of the boards that are not yet good enough, the worst first."""

        def is_good(result: SearchResult) -> bool:
            is_safe = not result.measures.borderline or self._pass >= _PASSES_FOR_SAFETY
            return not result.shortfall or (is_settled(result) and is_safe)

        indices = (index for index, result in enumerate(results) if not is_good(result))
        return sorted(indices, key=lambda index: -results[index].shortfall)
