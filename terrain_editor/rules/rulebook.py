"""All that judges a board: the ground rules, its game's own, and whatever its rule sets add."""

from collections.abc import Callable, Iterable

from terrain_editor.model import Layout, Piece, Value
from terrain_editor.rules.checks.constraints import Constraint, Limits, ObjectivesClear
from terrain_editor.rules.checks.findings import Finding, Rule, with_agreements
from terrain_editor.rules.checks.ground import GROUND_RULES
from terrain_editor.rules.checks.guidelines import find_unmet_guidelines
from terrain_editor.rules.checks.spacing import (
    list_gap_constraints,
    list_objective_constraints,
    list_terrain_constraints,
)


class Rulebook(Value, frozen=True):
    """A rule set's own checks. The ground rules and the game's spacing apply beside them."""

    rules: tuple[Rule, ...] = ()
    constraints: tuple[Callable[[Layout], Iterable[Constraint]], ...] = ()
    has_own_gap: bool = False
    """Whether its constraints keep pieces apart, in place of the game's least gap."""

    def __add__(self, other: "Rulebook") -> "Rulebook":
        """Returns a rulebook with the rules and constraints of both, and its own gap if either has one."""
        return Rulebook(
            self.rules + other.rules,
            self.constraints + other.constraints,
            self.has_own_gap or other.has_own_gap,
        )

    def check(self, layout: Layout) -> list[Finding]:
        """Returns all that is wrong with the board: open errors first, and agreed findings last."""
        rules = (*GROUND_RULES, *self.rules, find_unmet_guidelines)
        found = [finding for rule in rules for finding in rule(layout)]
        found += [
            finding
            for constraint in self._list_constraints(layout)
            for finding in constraint.findings()
        ]
        return with_agreements(layout, found)

    def list_limits(self, layout: Layout, piece: Piece) -> list[Limits]:
        """Returns what each constraint asks of `piece`, if the rest of the board stays as it is."""
        board = layout.with_pieces([piece])
        constraints = (*self._list_constraints(board), ObjectivesClear(board))
        return [constraint.limits(piece) for constraint in constraints]

    def _list_constraints(self, layout: Layout) -> list[Constraint]:
        """Returns the game's constraints on this board, and then this rulebook's own."""
        gap = () if self.has_own_gap else (list_gap_constraints,)
        declared = (*gap, list_terrain_constraints, list_objective_constraints, *self.constraints)
        return [constraint for declare in declared for constraint in declare(layout)]
