"""Improves a board one legal move at a time. Budgets are in steps, so a seed gives one answer.

A search overfits its grid. So it starts on a coarse one, asking for more than it needs, and goes
on at the fine one until the goal holds there.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from terrain_editor.analysis.measures import Measures, apart, measure, reaches
from terrain_editor.analysis.survey import Grid, Survey
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.symmetry import followed
from terrain_editor.planning import moves
from terrain_editor.planning.goals import Goal, walking_cost
from terrain_editor.rules.mending import faults
from terrain_editor.rules.tournament.packing import tidied

Progress = Callable[[float], None]
_BASE_ADVICE = "base:"  # The goal weighs this finding; it does not forbid it.
_COARSE_MARGIN = 0.5
_NEARLY_THERE = 3  # A shortfall that the fine grid can deal with alone.


@dataclass(frozen=True)
class Found:
    layout: Layout
    measures: Measures
    shortfall: float
    """0 if the goal is met."""


@dataclass(frozen=True)
class Effort:
    coarse_steps: int = 350
    fine_steps: int = 220
    thrift: float = 0
    """What moving a piece from where it started costs, so that few pieces move, and not far."""


class Search:
    def __init__(
        self,
        layout: Layout,
        chance: Random,
        effort: Effort,
        progress: Progress,
        goal: Goal | None = None,
    ) -> None:
        if not layout.has_both_zones:
            raise TerrainError(
                "Fairness is judged between two deployment zones. Choose a deployment map first."
            )
        self._start = layout
        self._chance = chance
        self._effort = effort
        self._progress = progress
        self._goal = goal or Goal.of(layout)
        self._tolerated = faults(layout) | {_BASE_ADVICE}
        self._fine = Survey(Grid.fitting(layout.table))
        self._coarse = Survey(Grid(layout.table, self._fine.grid.step * 2))
        self._steps = 0

    def run(self) -> Found:
        effort = self._effort
        best = self._judged(self._start, self._fine)
        if not best.shortfall or not moves.movable(self._start):
            return best
        if effort.coarse_steps and best.shortfall > _NEARLY_THERE:
            rough = self._judged(self._start, self._coarse, _COARSE_MARGIN)
            rough = self._descend(rough, self._coarse, effort.coarse_steps, _COARSE_MARGIN, 1)
            checked = self._judged(rough.layout, self._fine)
            if checked.shortfall < best.shortfall:
                best = checked
        self._steps = effort.coarse_steps
        best = self._descend(best, self._fine, effort.fine_steps, margin=0, boldness=0.4)
        return self._pulled_back(best) if effort.thrift else best

    def _judged(self, layout: Layout, survey: Survey, margin: float = 0) -> Found:
        measures = measure(layout, survey)
        return Found(layout, measures, self._goal.cost(layout, measures, margin))

    def _is_legal(self, layout: Layout) -> bool:
        return faults(layout) <= self._tolerated

    def _upheaval(self, layout: Layout) -> float:
        if not self._effort.thrift:
            return 0
        pairs = zip(self._start.pieces, layout.pieces, strict=True)
        shifts = (math.dist(old.centre, new.centre) for old, new in pairs if old != new)
        return self._effort.thrift * sum(1 + shift / 12 for shift in shifts)

    def _descend(
        self, best: Found, survey: Survey, steps: int, margin: float, boldness: float
    ) -> Found:
        for _ in range(steps):
            if not best.shortfall:
                break
            self._steps += 1
            self._progress(self._steps / (self._effort.coarse_steps + self._effort.fine_steps))
            daring = min(1, boldness * (1 + best.shortfall / 10))
            layout = moves.propose(best.layout, moves.movable(best.layout), self._chance, daring)
            if not layout:
                continue
            bar = best.shortfall + self._upheaval(best.layout)
            upheaval = self._upheaval(layout)
            # Sight costs most to work out, so look at the rest first.
            if walking_cost(apart(reaches(layout)), margin) + upheaval > bar:
                continue
            tried = self._judged(layout, survey, margin)
            is_no_worse = not tried.shortfall or tried.shortfall + upheaval <= bar
            if is_no_worse and self._is_legal(layout):
                best = tried
        return best

    def _pulled_back(self, best: Found) -> Found:
        """Undoes each move, or half of it, that turns out not to be needed."""
        for share in (1, 0.5, 1):
            for old in self._start.pieces:
                new = best.layout.piece(old.id)
                if not new or new == old:
                    continue
                layout = _moved_back(best.layout, old, new, share)
                if self._is_legal(layout):
                    tried = self._judged(layout, self._fine)
                    if tried.shortfall <= best.shortfall:
                        best = tried
        return best


def _moved_back(layout: Layout, old: Piece, new: Piece, share: float) -> Layout:
    back = old
    if share < 1:
        back = tidied(layout, new.moved((old.x - new.x) * share, (old.y - new.y) * share))
    return followed(layout, layout.with_pieces([back]))
