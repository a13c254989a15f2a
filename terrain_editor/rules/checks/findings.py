"""What a rule finds wrong with a layout, and the players' agreement to live with it."""

from collections.abc import Callable, Iterable, Mapping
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
    """What to mark on the table. Without it, the whole of the piece at fault is marked."""
    severity: Severity = Severity.ERROR
    amount: float = 0
    """How bad it is. An agreement lapses when this grows."""
    agreed: bool = False
    can_be_agreed: bool = True
    cures: tuple[tuple[str, str], ...] = ()
    """The id of each piece that would cure it by moving, the likeliest to be at fault first, and
    what to tell somebody who has just moved that piece.
    """

    @property
    def suspects(self) -> tuple[str, ...]:
        """Returns the ids of the pieces that may be at fault, the likeliest first."""
        return tuple(piece_id for piece_id, _ in self.cures) or self.pieces[::-1]

    def cured_by_moving(self, words: Mapping[str, str]) -> "Finding":
        """Returns the finding with these `cures`, which are given by the ids of their pieces."""
        return self.but(cures=tuple(words.items()))

    def words_for(self, piece_id: str) -> str:
        """Returns what is wrong and what to do, for somebody who is looking at this piece."""
        return dict(self.cures).get(piece_id, self.message)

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
    return Finding(rule, fact, remedy, (piece.id,), severity=severity, amount=amount)


def finding_for_place(
    piece: Piece, rule: str, fact: str, remedy: str, severity: Severity = Severity.ERROR
) -> Finding:
    """Returns a finding about where one piece lies. The `fact` follows the piece's name."""
    finding = finding_for_piece(piece, rule, f"{piece.label} {fact}", remedy, severity)
    return finding.cured_by_moving({piece.id: f"It {fact} {remedy}"})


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
