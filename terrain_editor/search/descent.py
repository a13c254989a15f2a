"""Improves a board by legal moves. Budgets are in steps, so a seed gives one answer.

In a step, the adviser estimates many moves of one piece. Only a move that promises well is measured.
A board that needs many moves has them measured on a coarse grid first.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from terrain_editor.analysis.measures.fairness import Measures, measure
from terrain_editor.analysis.sight.survey import Survey, shared_survey
from terrain_editor.editing.symmetry import sync_twins
from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.placement.tape_marks import snap_to_quarter_inch
from terrain_editor.rulesets import registry
from terrain_editor.rulesets.repair import find_open_finding_keys
from terrain_editor.search import moves, tidiness
from terrain_editor.search.adviser import Adviser, Manner
from terrain_editor.search.forecast.figures import list_figures
from terrain_editor.search.goals import Goal, goal_for

Report = Callable[[float], None]
_BASE_ADVICE = "base:"  # The goal weighs this finding; it does not forbid it.
_COARSE_MARGIN = 0.5
_ONLY_JUST = -0.95  # The margin that gives back what a goal keeps in hand.
_FEW = 4
_BUILDS = 2  # Twins are exactly fair on paper, so the board is also judged as it might be built.
_FRAGILE = 5  # The most that a bad build costs, so that another draft is still worth trying.
_FAR = 12  # A shortfall that takes many moves to make up.
_MANY_PIECES = 30
_MOST_STRETCH = 4
_HEADWAY = 0.03  # The share of its shortfall that a move must make up to count as headway.
# Changes that keep to a design soon run out, and then a fresh draft does better.
_REDESIGNING_STEPS = 130


def report_attempt(progress: Report, number: int, share: float) -> None:
    """Reports that the attempt with this number, from 0, is `share` done. The first mostly succeeds."""
    progress(1 - (1 - 0.7 * share) * 0.3**number)


@dataclass(frozen=True)
class SearchResult:
    """A board that a search has come to, with its measures."""

    layout: Layout
    measures: Measures
    shortfall: float
    """0 if the goal is met."""


@dataclass(frozen=True)
class Effort:
    """How hard a search tries, and how freely it moves pieces."""

    steps: int = 80
    """The most steps that it takes on each grid."""
    patience: int = 16
    """After so many steps without headway, it leaves a grid."""
    move_cost: float = 0
    """What moving a piece from where it started costs, so that few pieces move, and not far."""
    before: Layout | None = None
    """A board from which each piece that moves must plainly differ."""

    def stretched_for(self, pieces: int) -> "Effort":
        """Returns the effort with more steps for a board of many pieces, where each move does less."""
        stretch = min(_MOST_STRETCH, max(1, pieces / _MANY_PIECES))
        return replace(self, steps=round(self.steps * stretch))


class Search:
    """One search from a board toward a goal, by default that of the board's own rule set."""

    def __init__(
        self,
        layout: Layout,
        chance: Random,
        effort: Effort,
        progress: Report,
        goal: Goal | None = None,
    ) -> None:
        if not layout.has_both_zones:
            raise TerrainError(
                "Fairness is judged between two deployment zones. Choose a deployment map first."
            )
        self._start = layout
        self._chance = chance
        self._progress = progress
        target = registry.search_target_for(layout)
        self._goal = goal or goal_for(layout, target, only_fair=bool(effort.move_cost))
        self._rework = target.rework if target and not effort.move_cost else None
        self._effort = effort.stretched_for(len(layout.terrain))
        self._tolerated = find_open_finding_keys(layout) | {_BASE_ADVICE}
        self._fine, self._coarse = shared_survey(layout.table), shared_survey(layout.table, True)
        self._done = 0.0

    def run(self) -> SearchResult:
        """Returns the best board that the search finds within its steps."""
        return self._rework_design(self._rework) if self._rework else self._rearrange_pieces()

    def _rework_design(self, rework: Callable[[Layout, Random], Layout | None]) -> SearchResult:
        """Searches by changes that keep to a design, and checks that the result is fair as built.

        Its sight targets are the published layouts', whose figures are from the coarse grid.
        """
        rough = self._judge(self._start, self._coarse)
        for step in range(_REDESIGNING_STEPS):
            if not rough.shortfall:
                break
            self._progress(step / _REDESIGNING_STEPS)
            if changed := rework(rough.layout, self._chance):
                tried = self._judge(changed, self._coarse)
                if tried.shortfall <= rough.shortfall and self._is_legal(changed):
                    rough = tried
        layout, measures = rough.layout, measure(rough.layout, self._fine)
        shortfall = rough.shortfall + Goal().cost(layout, measures)
        for _ in range(_BUILDS):
            built = moves.with_build_error(layout, self._chance)
            shortfall = shortfall or min(_FRAGILE, Goal().cost(built, measure(built, self._fine)))
        return SearchResult(layout, measures, shortfall)

    def _rearrange_pieces(self) -> SearchResult:
        """Searches by moving pieces: on the coarse grid if the goal is far, and then on the fine."""
        best = self._judge(self._start, self._fine)
        if not best.shortfall or not moves.list_movable_pieces(self._start):
            return best
        manner = self._choose_manner()
        is_far = self._goal.is_for_sight and best.shortfall > _FAR
        if is_far or len(self._start.terrain) > _MANY_PIECES:
            rough = self._judge(self._start, self._coarse, _COARSE_MARGIN)
            rough = self._descend(rough, self._coarse, _COARSE_MARGIN, manner)
            checked = self._judge(rough.layout, self._fine)
            if checked.shortfall < best.shortfall:
                best = checked
        best = self._descend(best, self._fine, 0, manner)
        if not best.measures.fair and any(piece.player for piece in best.layout.terrain):
            # Large pieces can be boxed in by the planned roads, and a fair board matters more.
            best = self._descend(best, self._fine, 0, replace(manner, spares_roads=False))
        return self._undo_needless_moves(best) if self._effort.move_cost else best

    def _choose_manner(self) -> Manner:
        """Returns how the effort asks for pieces to be moved."""
        effort = self._effort
        scorers = [tidiness.forbid_nudges(effort.before)] if effort.before else []
        if effort.move_cost:
            scorers.append(tidiness.prefer_little_upheaval(self._start, effort.move_cost))
        return Manner(scorers, is_thrifty=bool(effort.move_cost))

    def _judge(self, layout: Layout, survey: Survey, margin: float = 0) -> SearchResult:
        """Measures a layout on a survey's grid, and works out how far it falls short of the goal."""
        measures = measure(layout, survey)
        return SearchResult(layout, measures, self._goal.cost(layout, measures, margin))

    def _is_legal(self, layout: Layout) -> bool:
        """Tells whether the layout has no finding that the starting board did not have."""
        return find_open_finding_keys(layout) <= self._tolerated

    def _descend(
        self, best: SearchResult, survey: Survey, margin: float, manner: Manner
    ) -> SearchResult:
        """Keeps each suggested move that turns out no worse, until the goal is met or out of reach."""
        pricing = self._goal.make_pricing(best.measures.limits, margin)
        adviser = Adviser(survey, pricing, self._chance, manner)
        last_step = patience = self._effort.patience
        for step in range(self._effort.steps):
            if not best.shortfall or step >= last_step:
                break
            self._done += (1 - self._done) / patience  # How many steps it will take is not known.
            self._progress(self._done)
            # The adviser knows nothing of a base that is stuck, and never swaps two pieces.
            is_at_a_loss = not best.measures.fair and step > last_step - patience / 2
            if step % 2 and (is_at_a_loss or self._goal.is_base_stuck(best.layout)):
                layout = self._move_at_random(best.layout, manner)
            else:
                layout = self._ask(adviser, best, manner)
            if layout and self._is_no_worse(tried := self._judge(layout, survey, margin), best):
                if tried.shortfall < best.shortfall * (1 - _HEADWAY):
                    last_step = step + patience
                best = tried
        return best

    def _ask(self, adviser: Adviser, best: SearchResult, manner: Manner) -> Layout | None:
        """Returns the best board with the adviser's next suggestion made, if it has one."""
        pieces = moves.list_movable_pieces(best.layout)
        pieces = moves.spare_walls(pieces) if manner.spares_roads else pieces
        figures = list_figures(best.measures)[np.newaxis]
        return adviser.suggest([best.layout], figures, pieces, self._is_legal)

    def _move_at_random(self, layout: Layout, manner: Manner) -> Layout | None:
        """Returns the layout with one random move made, if that is legal."""
        pieces = moves.list_movable_pieces(layout)
        moved = moves.propose_move(layout, pieces, self._chance, 1, manner.spares_roads)
        return moved if moved and self._is_legal(moved) else None

    def _is_no_worse(self, tried: SearchResult, best: SearchResult) -> bool:
        """Tells whether a board meets the goal, or comes near enough to be worth its moves."""
        new, old = (
            found.shortfall
            + self._effort.move_cost * tidiness.measure_upheaval(self._start, found.layout)
            for found in (tried, best)
        )
        return not tried.shortfall or new <= old

    def _undo_needless_moves(self, best: SearchResult) -> SearchResult:
        """Undoes each move, or half of it, that turns out not to be needed."""
        for share in (1, 0.5, 1):
            for old in self._start.pieces:
                best = self._try_moving_back(best, old, share, margin=0)
        # Rather than move most of the table, it settles for a board that is only just fair.
        for old in self._start.pieces * 2:
            moved = sum(piece not in self._start.pieces for piece in best.layout.terrain)
            if moved > max(_FEW, len(best.layout.terrain) / 2):
                best = self._try_moving_back(best, old, 1, _ONLY_JUST)
        return best

    def _try_moving_back(
        self, best: SearchResult, old: Piece, share: float, margin: float
    ) -> SearchResult:
        """Moves a piece `share` of the way back to `old`, if that is legal and makes the board no
        worse.
        """
        new = best.layout.piece(old.id)
        if not new or new == old:
            return best
        layout = _move_back(best.layout, old, new, share)
        if not self._is_legal(layout):
            return best
        tried = self._judge(layout, self._fine, margin)
        return tried if tried.shortfall <= best.shortfall else best


def _move_back(layout: Layout, old: Piece, new: Piece, share: float) -> Layout:
    """Returns the layout with a piece, and any twin, moved `share` of the way from `new` back to
    `old`.
    """
    back = old
    if share < 1:
        back = snap_to_quarter_inch(
            layout, new.moved((old.x - new.x) * share, (old.y - new.y) * share)
        )
    return sync_twins(layout, layout.with_pieces([back]))
