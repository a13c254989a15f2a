"""Searches for one map that is legal and fair on every table of a room, whose pieces differ.

It cures faults first. Then it evens cover and room to deploy, which are quick to measure, and last
of all sight and the walks: on a coarse grid, and then on the one by which a board is judged.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from terrain_editor.analysis.measures.fairness import measure, terrain_lead
from terrain_editor.analysis.measures.ground import cover_shares, room_shares
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout
from terrain_editor.model.base.geometry import Array
from terrain_editor.placement.scenery.scenery import without_scenery
from terrain_editor.search.descent import Report, SearchResult
from terrain_editor.search.fair import with_moves_of
from terrain_editor.search.goals import CUT_OFF, Goal, aim_within
from terrain_editor.search.room.combining import MoveLedger
from terrain_editor.search.room.mover import RoomBoard, RoomMover

_PASSES = 4
_PASSES_WITH_FEW = 1  # Until then, a piece that has stayed since the round before is left alone.
_PASSES_FOR_SAFETY = 2  # After those, a board that is only just fair will do.
_CURE_STEPS, _GROUND_STEPS, _COARSE_STEPS, _FINE_STEPS = 80, 250, 160, 60
_MARGIN = 0.15  # By this share, a stage that measures roughly aims further within the limits.
_NEARLY_THERE = 2.5  # A shortfall that the fine grid can deal with alone.
_FAULT = 40  # What an error or a nudge costs, in points of imbalance.
_WORTH_POLISHING = 6  # With a greater shortfall, the fine grid is too slow to help.
# Cover and room change only when a piece crosses a line, so they are not lightly given up for sight.
_WEIGHTS = np.array([3, 3, 1, 1, 1])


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
    results = _RoomSearch(RoomMover(bare, chance, tolerated), seeks_fairness).run(progress)
    return [
        replace(found, layout=with_moves_of(board.layout, found.layout))
        for board, found in zip(boards, results, strict=True)
    ]


class _RoomSearch:
    """One search from a room's boards. It moves nothing if they are all legal and fair already."""

    def __init__(self, mover: RoomMover, seeks_fairness: bool) -> None:
        self._mover, self._seeks_fairness = mover, seeks_fairness
        self._now = mover.start
        first = self._now.layouts[0]
        self._fine = Survey(Grid.for_table(first.table))
        self._coarse = Survey(Grid(first.table, self._fine.grid.step * 2))
        fair = game_of(first).fair
        self._aims = aim_within(np.array([*[fair.imbalance] * 4, fair.reach]))
        self._watched: list[int] = []
        """The boards that have been the worst, on which alone a move is measured."""
        self._pass = 0
        self._results = self._best = self._judge_all()

    def run(self, progress: Report) -> list[SearchResult]:
        """Returns the boards of the best map that it finds, in the order in which they were given."""
        evening = (self._even_the_ground, self._even_roughly, self._even_finely)
        stages = (self._cure_faults, *evening) if self._seeks_fairness else (self._cure_faults,)
        for step, stage in enumerate(stages * _PASSES):
            self._pass = step // len(stages)
            if not (worst := self._list_worst(self._results)):
                break
            progress(step / len(stages) / _PASSES)
            self._watched = list(dict.fromkeys([*worst[:2], *self._watched, 0]))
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
        """Evens cover and room, if they are far from even. That pays no heed to sight."""
        leads = np.array([_measure_ground(layout) for layout in self._now.layouts])
        if (np.abs(leads) > self._aims[0] + _NEARLY_THERE).any():
            self._descend(None, _MARGIN, _GROUND_STEPS)

    def _even_roughly(self) -> None:
        """Evens all the measures on the coarse grid, if they are far from even."""
        if max(result.shortfall % _FAULT for result in self._results) > _NEARLY_THERE:
            self._descend(self._coarse, _MARGIN, _COARSE_STEPS)

    def _even_finely(self) -> None:
        """Evens all the measures on the grid by which a board is judged."""
        if max(result.shortfall % _FAULT for result in self._results) <= _WORTH_POLISHING:
            self._descend(self._fine, 0, _FINE_STEPS)

    def _descend(self, survey: Survey | None, margin: float, steps: int) -> None:
        """Tries up to `steps` moves to even the watched boards. With no survey, it evens only the ground."""
        mover, watched = self._mover, self._watched

        def measure_figures(layouts: Sequence[Layout], survey: Survey | None) -> Array:
            leads = (lead for index in watched for lead in _measure_leads(layouts[index], survey))
            return np.array([*leads, mover.measure_untidiness(layouts[0])])

        aims = self._aims * (1 - margin) * _WEIGHTS
        ledger = MoveLedger(measure_figures(self._now.layouts, survey), aims)
        for _ in range(steps):
            if not (unfairness := ledger.unfairness):
                break
            boldness = min(1.5, 0.3 + unfairness / len(watched) / 8) if survey else 1
            keeps_few = self._pass < _PASSES_WITH_FEW
            move = ledger.suggest() or mover.propose(self._now, watched, boldness, keeps_few)
            if not move:
                continue
            tried = self._now.after(move)
            if survey and ledger.is_hopeless(measure_figures(tried.layouts, None)):
                continue
            figures = measure_figures(tried.layouts, survey)
            if not ledger.is_better(figures):
                ledger.note_untaken(move, figures)
            elif tried.is_no_worse_than(self._now):
                ledger.take(move, figures)
                self._now = tried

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


def _measure_ground(layout: Layout) -> list[float]:
    """Returns how much more cover, and room to deploy, the first side has."""
    return [terrain_lead(layout, shares) or 0 for shares in (cover_shares, room_shares)]


def _measure_leads(layout: Layout, survey: Survey | None) -> Array:
    """Returns the first side's weighted lead in cover, room, hiding, view and the walk.

    With no survey, the last three are taken as even.
    """
    others: list[float] = [0, 0, 0]
    if survey:
        measures = measure(layout, survey)
        walk = measures.lead("reach")
        others = [
            measures.lead("hidden") or 0,
            measures.lead("view") or 0,
            CUT_OFF if walk is None else walk,
        ]
    return np.asarray(_WEIGHTS * [*_measure_ground(layout), *others])
