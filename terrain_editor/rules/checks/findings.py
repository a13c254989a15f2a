"""What a rule finds wrong with a layout, and the players' agreement to live with it."""

from collections.abc import Callable, Iterable
from enum import StrEnum

from terrain_editor.model import Agreement, Layout, Piece, Value
from terrain_editor.model.base.geometry import NOTHING, Shape

_TRUE_SIZES = ("size", "obstacles", "oval")  # An owned piece is as it is, so these count as agreed.
_GROWTH = 0.01  # Less is rounding.


class Severity(StrEnum):
    ERROR = "error"
    ADVICE = "advice"


class Finding(Value, frozen=True):
    """One breach of a rule, or one piece of advice, with what to do about it."""

    rule: str
    fact: str
    """What is wrong, in plain words."""
    remedy: str
    """What to do about it."""
    pieces: tuple[str, ...] = ()
    shape: Shape = NOTHING
    """What to mark on the table."""
    severity: Severity = Severity.ERROR
    amount: float = 0
    """How bad it is. An agreement lapses when this grows."""
    agreed: bool = False
    can_be_agreed: bool = True
    partners: tuple[str, ...] = ()
    """Pieces that are not at fault, but that would cure it by moving."""

    @property
    def key(self) -> str:
        """Returns what identifies the finding from one check to the next: its rule and its pieces."""
        return f"{self.rule}:{'+'.join(sorted(self.pieces))}"

    @property
    def message(self) -> str:
        return f"{self.fact} {self.remedy}"

    @property
    def is_open_error(self) -> bool:
        """Tells whether it is an error that the players have not agreed to."""
        return self.severity is Severity.ERROR and not self.agreed


Rule = Callable[[Layout], Iterable[Finding]]


def finding_for_piece(
    piece: Piece,
    rule: str,
    fact: str,
    remedy: str,
    severity: Severity = Severity.ERROR,
    amount: float = 0,
) -> Finding:
    """Returns a finding that marks one whole piece."""
    return Finding(rule, fact, remedy, (piece.id,), piece.footprint, severity, amount)


def with_agreements(layout: Layout, found: Iterable[Finding]) -> list[Finding]:
    """Returns the findings with those that the players agreed to marked so, open errors first."""
    allowed = {
        (agreement.rule, frozenset(agreement.pieces)): agreement.amount
        for agreement in layout.agreements
    }
    findings = []
    for finding in found:
        amount = allowed.get((finding.rule, frozenset(finding.pieces)))
        agreed = finding.can_be_agreed and amount is not None and finding.amount <= amount + _GROWTH
        if finding.rule in _TRUE_SIZES and (piece := layout.piece(finding.pieces[0])):
            agreed |= piece.is_owned
        findings.append(finding.but(agreed=True) if agreed else finding)
    return sorted(findings, key=lambda finding: (finding.agreed, not finding.is_open_error))


def agree(layout: Layout, findings: Iterable[Finding]) -> Layout:
    """Returns the layout with the players' agreement to these findings, where they may give it."""
    accepted = [finding for finding in findings if finding.can_be_agreed]
    made = (
        Agreement(finding.rule, tuple(sorted(finding.pieces)), round(finding.amount, 4))
        for finding in accepted
    )
    return layout.but(agreements=(*withdraw(layout, accepted).agreements, *made))


def withdraw(layout: Layout, findings: Iterable[Finding]) -> Layout:
    """Returns the layout without any agreement to these findings."""
    gone = {(finding.rule, frozenset(finding.pieces)) for finding in findings}
    kept = (
        agreement
        for agreement in layout.agreements
        if (agreement.rule, frozenset(agreement.pieces)) not in gone
    )
    return layout.but(agreements=tuple(kept))
