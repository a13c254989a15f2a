"""Searches for one map that is legal and fair on every table of a room, whose pieces differ.

First it moves the places whose pieces differ to where that matters least, such as midway between
the sides. Then it evens cover and room, which are quick to measure, and last of all sight.
"""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from random import Random

import numpy as np

from terrain_editor.analysis.measures.fairness import (
    mean_objective_walks,
    measure,
    terrain_difference,
    terrain_lead,
)
from terrain_editor.analysis.measures.ground import cover_shares, room_shares
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout
from terrain_editor.model.base.geometry import Array
from terrain_editor.placement.scenery.scenery import without_scenery
from terrain_editor.search.descent import Report, SearchResult
from terrain_editor.search.fair import with_moves_of
from terrain_editor.search.goals import Goal, gap_cost, walking_cost
from terrain_editor.search.room_moves import RoomBoard, RoomMover

_PASSES = 6
_PASSES_FOR_SAFETY = 2  # After those, a board that is only just fair will do.
_PASSES_WITH_FEW = 1  # Until then, a piece that has stayed since the round before is left alone.
_SPREAD_STEPS, _GROUND_STEPS, _COARSE_STEPS, _FINE_STEPS = 120, 160, 130, 60
_MARGIN = 0.3
_SPREAD = 0.6  # Of the game's limit: by so much the kits may differ in which side they favour.
_NEARLY_THERE = 2.5  # A shortfall that the fine grid can deal with alone.
_FAULT = 40  # What an error or a nudge costs, in points of imbalance.

_Cost = Callable[[Sequence[Layout], float], float]
"""Returns what is wrong with some boards. It may stop adding once that is over the given bar."""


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
        table = self._now.layouts[0].table
        self._fine = Survey(Grid.for_table(table))
        self._coarse = Survey(Grid(table, self._fine.grid.step * 2))
        self._watched: list[int] = []
        """The boards that have been the worst, on which alone a move is measured."""
        self._pass = 0
        self._results = self._best = self._judge_all()

    def run(self, progress: Report) -> list[SearchResult]:
        """Returns the boards of the best map that it finds, in the order in which they were given."""
        stages = (self._even_the_ground, self._even_roughly, self._even_finely)
        for step, stage in enumerate(stages * _PASSES):
            if not (worst := self._list_worst(self._results)):
                break
            progress(step / len(stages) / _PASSES)
            self._pass = step // len(stages)
            self._watched = list(dict.fromkeys([*worst[:2], *self._watched, 0]))
            start = self._now
            stage()
            if self._now is not start:
                self._results = self._judge_all()
                self._best = min(self._best, self._results, key=self._rank)
        return self._best

    def _even_the_ground(self) -> None:
        """Cures faults, and evens cover and room to deploy."""
        if not self._seeks_fairness:
            self._descend(lambda *_: 0, _GROUND_STEPS)
            return
        # It pays no heed to sight, so it would spoil a map that is nearly there.
        if self._now.count_faults() or _lead_cost(self._now.layouts, math.inf) > _NEARLY_THERE:
            self._descend(_spread_cost, _SPREAD_STEPS, self._mover.varied_ids, boldness=2)
            self._descend(_lead_cost, _GROUND_STEPS)

    def _even_roughly(self) -> None:
        """Evens all the measures on the coarse grid, if they are far from even."""
        if self._seeks_fairness and max(each.shortfall for each in self._results) > _NEARLY_THERE:
            self._descend(partial(_fairness_cost, self._coarse, _MARGIN), _COARSE_STEPS)

    def _even_finely(self) -> None:
        """Evens all the measures on the grid by which a board is judged."""
        if self._seeks_fairness:
            self._descend(partial(_fairness_cost, self._fine, 0), _FINE_STEPS)

    def _descend(
        self, cost_of: _Cost, steps: int, among: Collection[str] = (), boldness: float = 0
    ) -> None:
        """Tries up to `steps` moves, `among` some places or all. It keeps each that costs no more."""
        mover, watched = self._mover, self._watched
        faults = _FAULT * self._now.count_faults()
        unfairness = cost_of([self._now.layouts[index] for index in watched], math.inf)
        for _ in range(steps):
            if not faults + unfairness:
                break
            daring = boldness or min(1.5, 0.3 + unfairness / len(watched) / 6 + self._pass / 8)
            keeps_few = self._pass < _PASSES_WITH_FEW
            if not (tried := mover.propose(self._now, watched, among, daring, keeps_few)):
                continue
            new_faults = _FAULT * tried.count_faults() if faults else 0
            upheaval = mover.measure_untidiness(tried) - mover.measure_untidiness(self._now)
            bar = faults + unfairness - new_faults - upheaval
            if new_faults > faults:
                continue
            cost = cost_of([tried.layouts[index] for index in watched], max(0, bar))
            if cost <= max(0, bar) and tried.is_no_worse_than(self._now):
                self._now, faults, unfairness = tried, new_faults, cost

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


def _measure_leads(layouts: Sequence[Layout]) -> Array:
    """Returns how much more cover and room the first side has: a row for each board."""
    measures = (cover_shares, room_shares)
    return np.array(
        [[terrain_lead(layout, shares) or 0 for shares in measures] for layout in layouts]
    )


def _cost_of_spread(layout: Layout, leads: Array) -> float:
    """Returns by how much the boards, a row each, differ too far in which side they favour."""
    most = _SPREAD * game_of(layout).fair.imbalance
    return float(np.maximum(0, np.ptp(leads, axis=0) - most).sum())


def _cost_of_leads(layout: Layout, leads: Array, margin: float) -> float:
    """Returns the cost of these leads. Evening one kit's board at another's expense does not pay."""
    gaps = np.abs(leads).ravel().tolist()
    return sum(gap_cost(layout, gap, margin) for gap in gaps) + _cost_of_spread(layout, leads)


def _spread_cost(layouts: Sequence[Layout], _bar: float) -> float:
    """Returns the cost of the kits' differing in the cover and room that they give a side."""
    return _cost_of_spread(layouts[0], _measure_leads(layouts))


def _lead_cost(layouts: Sequence[Layout], _bar: float, margin: float = _MARGIN) -> float:
    """Returns the cost of unequal cover and room."""
    return _cost_of_leads(layouts[0], _measure_leads(layouts), margin)


def _fairness_cost(survey: Survey, margin: float, layouts: Sequence[Layout], bar: float) -> float:
    """Returns how far the boards are from fair. Sight costs most to work out, so it comes last."""
    cost = _lead_cost(layouts, bar, margin)
    for layout in layouts:
        if cost > bar:
            return cost
        cost += walking_cost(layout, terrain_difference(layout, mean_objective_walks), margin)
    leads, sight_cost = np.empty((0, 2)), 0.0
    for layout in layouts:
        if cost + sight_cost > bar:
            break
        measures = measure(layout, survey)
        leads = np.vstack([leads, [measures.lead(name) or 0 for name in ("hidden", "view")]])
        sight_cost = _cost_of_leads(layout, leads, margin)
    return cost + sight_cost
