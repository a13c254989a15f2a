"""All that judges a board: the ground rules, its game's own, and whatever its rule sets add."""

from collections.abc import Callable, Iterable, Sequence

from terrain_editor.model import Layout, Piece, Value
from terrain_editor.model.base.english import capitalise
from terrain_editor.rules.checks.constraints import Company, Constraint, Limits, ObjectivesClear
from terrain_editor.rules.checks.findings import Finding, Rule, Severity, agree, with_agreements
from terrain_editor.rules.checks.ground import GROUND_RULES
from terrain_editor.rules.checks.guidelines import find_unmet_guidelines
from terrain_editor.rules.checks.missions import (
    find_missing_feature,
    find_missing_markers,
    list_objective_constraints,
)
from terrain_editor.rules.checks.spacing import (
    list_gap_constraints,
    list_terrain_constraints,
)


class Waiver(Value, frozen=True):
    """One agreement that lifts some constraints from every piece of a board."""

    rule: str
    """The name under which it is saved and listed."""
    covers: tuple[str, ...]
    """The rules of the constraints that it lifts."""
    terms: str
    """What the players agree to, as a clause that can stand in a sentence."""
    is_offered: Callable[[Layout], bool]

    @property
    def finding(self) -> Finding:
        """Returns the finding that stands for it, by which it is agreed, printed and taken back."""
        fact = f"{capitalise(self.terms)}."
        return Finding(self.rule, fact, "Overlaps are still checked.", severity=Severity.ADVICE)


class Rulebook(Value, frozen=True):
    """A rule set's own checks. The ground rules and the game's spacing apply beside them."""

    rules: tuple[Rule, ...] = ()
    constraints: tuple[Callable[[Layout], Iterable[Constraint]], ...] = ()
    has_own_gap: bool = False
    """Whether its constraints keep pieces apart, in place of the game's least gap."""
    waivers: tuple[Waiver, ...] = ()

    def __add__(self, other: "Rulebook") -> "Rulebook":
        """Returns a rulebook with the rules and constraints of both, and its own gap if either has one."""
        return Rulebook(
            self.rules + other.rules,
            self.constraints + other.constraints,
            self.has_own_gap or other.has_own_gap,
            self.waivers + other.waivers,
        )

    def check(self, layout: Layout) -> list[Finding]:
        """Returns all that is wrong with the board: open errors first, and agreed findings last."""
        rules = (
            *GROUND_RULES,
            *self.rules,
            find_unmet_guidelines,
            find_missing_feature,
            find_missing_markers,
        )
        found = [finding for rule in rules for finding in rule(layout)]
        found += [
            finding
            for constraint in self._list_constraints(layout)
            for finding in constraint.findings()
        ]
        found += [waiver.finding for waiver in self._list_agreed_waivers(layout)]
        return with_agreements(layout, found)

    def find_waiver(self, layout: Layout, finding: Finding) -> Waiver | None:
        """Returns the waiver that agreeing to this finding would now give, if any."""
        offered = (waiver for waiver in self.waivers if waiver.is_offered(layout))
        return next((waiver for waiver in offered if finding.rule in waiver.covers), None)

    def agree(self, layout: Layout, findings: Iterable[Finding]) -> Layout:
        """Returns the layout with these findings agreed, by a waiver wherever one is offered."""
        accepted = {}
        for finding in findings:
            waiver = self.find_waiver(layout, finding)
            agreed = waiver.finding if waiver else finding
            accepted[agreed.key] = agreed
        return agree(layout, accepted.values())

    def list_limits(self, layout: Layout, piece: Piece) -> list[Limits]:
        """Returns what each constraint asks of `piece`, if the rest of the board stays as it is."""
        board = layout.with_pieces([piece])
        constraints = (*self._list_constraints(board), ObjectivesClear(board))
        return [constraint.limits(piece) for constraint in constraints]

    def list_limits_by_hand(
        self, layout: Layout, pieces: Sequence[Piece], company: Company
    ) -> list[list[Limits]] | None:
        """Returns, for each of these pieces of the board, what the constraints ask of it when it is
        moved in `company`. It is `None` if some constraint cannot tell.
        """
        found: list[list[Limits]] = [[] for _ in pieces]
        for constraint in self._list_constraints(layout):
            agreed = {
                frozenset(agreement.pieces)
                for agreement in layout.agreements
                if agreement.rule == constraint.rule
            }
            for piece, known in zip(pieces, found, strict=True):
                if (limits := constraint.limits_by_hand(piece, company, agreed)) is None:
                    return None
                known.append(limits)
        return found

    def _list_agreed_waivers(self, layout: Layout) -> list[Waiver]:
        agreed = {agreement.rule for agreement in layout.agreements if not agreement.pieces}
        return [waiver for waiver in self.waivers if waiver.rule in agreed]

    def _list_constraints(self, layout: Layout) -> list[Constraint]:
        """Returns the game's constraints on this board and then this rulebook's own, unless waived."""
        waived = {rule for waiver in self._list_agreed_waivers(layout) for rule in waiver.covers}
        gap = () if self.has_own_gap else (list_gap_constraints,)
        declared = (*gap, list_terrain_constraints, list_objective_constraints, *self.constraints)
        constraints = (constraint for declare in declared for constraint in declare(layout))
        return [constraint for constraint in constraints if constraint.rule not in waived]
