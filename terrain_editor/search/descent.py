"""Improves a board one legal move at a time. Budgets are in steps, so a seed gives one answer.

A search overfits its grid. So it starts on a coarse one, asking for more than it needs, and goes
on at the fine one until the goal holds there.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from terrain_editor.analysis.measures.fairness import (
    Measures,
    mean_objective_walks,
    measure,
    terrain_difference,
)
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.editing.symmetry import sync_twins
from terrain_editor.model import Layout, Piece, TerrainError
from terrain_editor.placement.tape_marks import snap_to_quarter_inch
from terrain_editor.rulesets import registry
from terrain_editor.rulesets.repair import find_open_finding_keys
from terrain_editor.search import moves
from terrain_editor.search.goals import Goal, goal_for, walking_cost

Report = Callable[[float], None]
_BASE_ADVICE = "base:"  # The goal weighs this finding; it does not forbid it.
_COARSE_MARGIN = 0.5
_ONLY_JUST = -0.95  # The margin that gives back what a goal keeps in hand.
_FEW = 4
_BUILDS = 2  # Twins are exactly fair on paper, so the board is also judged as it might be built.
_FRAGILE = 5  # The most that a bad build costs, so that another draft is still worth trying.
_NEARLY_THERE = 3  # A shortfall that the fine grid can deal with alone.
_MANY_PIECES = 60
_MOST_STRETCH = 3


@dataclass(frozen=True)
class SearchResult:
    """A board that a search has come to, with its measures."""

    layout: Layout
    measures: Measures
    shortfall: float
    """0 if the goal is met."""


@dataclass(frozen=True)
class Effort:
    """How many steps a search may take on each grid."""

    coarse_steps: int = 350
    fine_steps: int = 220
    move_cost: float = 0
    """What moving a piece from where it started costs, so that few pieces move, and not far."""

    def stretched_for(self, pieces: int) -> "Effort":
        """Returns the effort with more coarse steps for a board of many pieces.

        Each move does less there, and the fine grid is far too slow to make up for it.
        """
        stretch = min(_MOST_STRETCH, max(1, pieces / _MANY_PIECES))
        return replace(self, coarse_steps=round(self.coarse_steps * stretch))


# Changes that keep to a design soon run out, and then a fresh draft does better.
_REDESIGNING = Effort(coarse_steps=130, fine_steps=0)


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
        self._effort = _REDESIGNING if self._rework else effort.stretched_for(len(layout.terrain))
        self._tolerated = find_open_finding_keys(layout) | {_BASE_ADVICE}
        self._fine = Survey(Grid.for_table(layout.table))
        self._coarse = Survey(Grid(layout.table, self._fine.grid.step * 2))
        self._steps = 0
        self._spares_roads = True

    def run(self) -> SearchResult:
        """Returns the best board that the search finds within its steps."""
        return self._rework_design() if self._rework else self._rearrange_pieces()

    def _rework_design(self) -> SearchResult:
        """Searches by changes that keep to a design, and checks that the result is fair as built.

        Its sight targets are the published layouts', whose figures are from the coarse grid.
        """
        rough = self._judge(self._start, self._coarse)
        rough = self._descend(rough, self._coarse, self._effort.coarse_steps, 0, 1)
        layout, measures = rough.layout, measure(rough.layout, self._fine)
        shortfall = rough.shortfall + Goal().cost(layout, measures)
        for _ in range(_BUILDS):
            built = moves.with_build_error(layout, self._chance)
            shortfall = shortfall or min(_FRAGILE, Goal().cost(built, measure(built, self._fine)))
        return SearchResult(layout, measures, shortfall)

    def _rearrange_pieces(self) -> SearchResult:
        """Searches by moving single pieces: on the coarse grid if the goal is far, and then on the
        fine.
        """
        effort = self._effort
        best = self._judge(self._start, self._fine)
        if not best.shortfall or not moves.list_movable_pieces(self._start):
            return best
        if effort.coarse_steps and best.shortfall > _NEARLY_THERE:
            rough = self._judge(self._start, self._coarse, _COARSE_MARGIN)
            rough = self._descend(rough, self._coarse, effort.coarse_steps, _COARSE_MARGIN, 1)
            checked = self._judge(rough.layout, self._fine)
            if checked.shortfall < best.shortfall:
                best = checked
        self._steps = effort.coarse_steps
        best = self._descend(best, self._fine, effort.fine_steps, margin=0, boldness=0.4)
        if not best.measures.fair and any(piece.player for piece in best.layout.terrain):
            # Large pieces can be boxed in by the planned roads, and a fair board matters more.
            self._spares_roads = False
            best = self._descend(best, self._fine, effort.fine_steps, margin=0, boldness=1)
        return self._undo_needless_moves(best) if effort.move_cost else best

    def _judge(self, layout: Layout, survey: Survey, margin: float = 0) -> SearchResult:
        """Measures a layout on a survey's grid, and works out how far it falls short of the goal."""
        measures = measure(layout, survey)
        return SearchResult(layout, measures, self._goal.cost(layout, measures, margin))

    def _is_legal(self, layout: Layout) -> bool:
        """Tells whether the layout has no finding that the starting board did not have."""
        return find_open_finding_keys(layout) <= self._tolerated

    def _measure_move_cost(self, layout: Layout) -> float:
        """Returns the cost of having moved pieces from where they started, if moves have a cost."""
        if not self._effort.move_cost:
            return 0
        pairs = zip(self._start.pieces, layout.pieces, strict=True)
        shifts = (math.dist(old.centre, new.centre) for old, new in pairs if old != new)
        return self._effort.move_cost * sum(1 + shift / 12 for shift in shifts)

    def _descend(
        self, best: SearchResult, survey: Survey, steps: int, margin: float, boldness: float
    ) -> SearchResult:
        """Tries up to `steps` changes, keeps each that is legal and no worse, and returns the best
        board.
        """
        for _ in range(steps):
            if not best.shortfall:
                break
            self._steps += 1
            self._progress(
                min(1, self._steps / (self._effort.coarse_steps + self._effort.fine_steps))
            )
            if not (layout := self._propose_change(best, boldness)):
                continue
            bar = best.shortfall + self._measure_move_cost(best.layout)
            upheaval = self._measure_move_cost(layout)
            # Sight costs most to work out, so look at the rest first.
            walks = walking_cost(layout, terrain_difference(layout, mean_objective_walks), margin)
            if walks and walks + upheaval > bar:  # With even walks, it may yet meet the goal.
                continue
            tried = self._judge(layout, survey, margin)
            is_no_worse = not tried.shortfall or tried.shortfall + upheaval <= bar
            if is_no_worse and self._is_legal(layout):
                best = tried
        return best

    def _propose_change(self, best: SearchResult, boldness: float) -> Layout | None:
        """Returns the best board with one random change, or `None` if the change found no room."""
        if self._rework:
            return self._rework(best.layout, self._chance)
        daring = min(1, boldness * (1 + best.shortfall / 10))
        return moves.propose_move(
            best.layout,
            moves.list_movable_pieces(best.layout),
            self._chance,
            daring,
            self._spares_roads,
        )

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
