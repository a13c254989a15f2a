"""What a rule finds wrong with a layout, and the players' agreement to live with it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from terrain_editor.model import Agreement, Layout, Piece
from terrain_editor.model.base.geometry import NOTHING, Shape

_TRUE_SIZES = ("size", "obstacles", "oval")  # An owned piece is as it is, so these count as agreed.
_GROWTH = 0.01  # Less is rounding.


class Severity(StrEnum):
    ERROR = "error"
    ADVICE = "advice"


@dataclass(frozen=True)
class Finding:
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
        return f"{self.rule}:{'+'.join(sorted(self.pieces))}"

    @property
    def message(self) -> str:
        return f"{self.fact} {self.remedy}"

    @property
    def is_open_error(self) -> bool:
        return self.severity is Severity.ERROR and not self.agreed


Rule = Callable[[Layout], Iterable[Finding]]


def about(
    piece: Piece,
    rule: str,
    fact: str,
    remedy: str,
    severity: Severity = Severity.ERROR,
    amount: float = 0,
) -> Finding:
    """A finding that marks one whole piece."""
    return Finding(rule, fact, remedy, (piece.id,), piece.footprint, severity, amount)


def with_agreements(layout: Layout, found: Iterable[Finding]) -> list[Finding]:
    """Open errors first and agreed findings last."""
    allowed = {(each.rule, frozenset(each.pieces)): each.amount for each in layout.agreements}
    findings = []
    for finding in found:
        amount = allowed.get((finding.rule, frozenset(finding.pieces)))
        agreed = finding.can_be_agreed and amount is not None and finding.amount <= amount + _GROWTH
        if finding.rule in _TRUE_SIZES and (piece := layout.piece(finding.pieces[0])):
            agreed |= piece.is_owned
        findings.append(replace(finding, agreed=True) if agreed else finding)
    return sorted(findings, key=lambda finding: (finding.agreed, not finding.is_open_error))


def agree(layout: Layout, findings: Iterable[Finding]) -> Layout:
    accepted = [finding for finding in findings if finding.can_be_agreed]
    made = (Agreement(f.rule, tuple(sorted(f.pieces)), round(f.amount, 4)) for f in accepted)
    return layout.but(agreements=(*withdraw(layout, accepted).agreements, *made))


def withdraw(layout: Layout, findings: Iterable[Finding]) -> Layout:
    gone = {(finding.rule, frozenset(finding.pieces)) for finding in findings}
    kept = (each for each in layout.agreements if (each.rule, frozenset(each.pieces)) not in gone)
    return layout.but(agreements=tuple(kept))
