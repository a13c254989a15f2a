"""Searches for one map that is legal and fair on every table of a room, whose pieces differ.

It cures faults first, and then evens the boards that are the worst, with the moves that an adviser suggests.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

from terrain_editor.analysis.measures.fairness import measure
from terrain_editor.analysis.sight.survey import Survey, shared_survey
from terrain_editor.model import Layout, Piece
from terrain_editor.placement.scenery.scenery import without_scenery
from terrain_editor.search import moves
from terrain_editor.search.descent import Report, SearchResult
from terrain_editor.search.fair import with_moves_of
from terrain_editor.search.goals import Goal, ground_cost
from terrain_editor.search.room.evening import even_out
from terrain_editor.search.room.mover import RoomBoard, RoomMover

_PASSES = 4
_PASSES_WITH_FEW = 1  # Until then, a piece that has stayed since the round before is left alone.
_PASSES_FOR_SAFETY = 2  # After those, a board that is only just fair will do.
_CURE_STEPS = 80
_FAULT = 40  # What an error or a nudge costs, in points of imbalance.
_WORTH_POLISHING = 3  # A board whose ground costs more is not fair.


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
        self._watched: list[int] = []
        """The boards that have been the worst, on which alone a move is measured."""
        self._pass = 0
        self._results = self._best = self._judge_all()

    def run(self, progress: Report) -> list[SearchResult]:
        """Returns the boards of the best map that it finds, in the order in which they were given."""
        evening = (self._even_the_ground, self._even_sight)
        stages = (self._cure_faults, *evening) if self._seeks_fairness else (self._cure_faults,)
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

    def _even_the_ground(self) -> None:
        """Evens cover, room and walks on the watched boards."""
        self._even(None)

    def _even_sight(self) -> None:
        """Evens all the measures on the watched boards, unless their ground alone keeps one unfair."""
        grounds = (ground_cost(self._now.layouts[index]) for index in self._watched)
        if self._pass == _PASSES - 1 or max(grounds) <= _WORTH_POLISHING:
            self._even(self._fine)

    def _even(self, survey: Survey | None) -> None:
        """Evens the watched boards. At first it moves only pieces that move between the rounds anyway."""
        now, keeps_few = self._now, self._pass < _PASSES_WITH_FEW
        staying = now.befores[0].pieces if keeps_few and now.befores[0] else ()

        def list_pieces(board: Layout) -> list[Piece]:
            pieces = moves.list_movable_pieces(board)
            return [piece for piece in pieces if piece not in staying] or pieces

        spares_roads = keeps_few and now.layouts[0].stock is None
        self._now = even_out(now, self._watched, survey, self._chance, spares_roads, list_pieces)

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
