"""What the user can do about findings, from the card on the table or from the list."""

from collections.abc import Sequence
from functools import partial

from terrain_editor.gui.base.documents.document import Document
from terrain_editor.rules.checks.blame import Breach
from terrain_editor.rules.checks.findings import Finding, withdraw
from terrain_editor.rules.rulebook import Waiver
from terrain_editor.rulesets import registry

FIX_HELP = "Move it to the nearest spot that the rules allow."


def can_be_fixed(breaches: Sequence[Breach]) -> bool:
    """Tells whether moving any of the pieces could cure anything."""
    return any(_is_movable(breach) for breach in breaches)


def _is_movable(breach: Breach) -> bool:
    return not breach.piece.locked and any(finding.cures for finding in breach.findings)


def fix_breaches(document: Document, breaches: Sequence[Breach]) -> None:
    """Moves each of the pieces to the nearest legal spot, as one undo step."""
    from terrain_editor.rulesets.repair import cure_breaches

    movable = list(filter(_is_movable, breaches))
    document.try_edit(
        "fix it", partial(cure_breaches, document.committed, movable, document.move_order)
    )


def list_agreeable(document: Document, findings: Sequence[Finding]) -> list[Finding]:
    """Returns the findings that one click of Agree accepts.

    Where a waiver is offered, it alone is given, so that no overlap is accepted along with it.
    """
    layout = document.committed
    rulebook = registry.rulebook(layout)
    waived = [finding for finding in findings if rulebook.find_waiver(layout, finding)]
    return waived or [finding for finding in findings if finding.can_be_agreed]


def find_waiver(document: Document, findings: Sequence[Finding]) -> Waiver | None:
    """Returns the waiver that agreeing to these findings would give, if any."""
    layout = document.committed
    waivers = map(partial(registry.rulebook(layout).find_waiver, layout), findings)
    return next(filter(None, waivers), None)


def describe_agreeing(document: Document, findings: Sequence[Finding]) -> str:
    """Returns what Agree would do about these findings."""
    if waiver := find_waiver(document, findings):
        return f"Agree, and from now on {waiver.terms}."
    return "Both players accept it as it is."


def agree_to(document: Document, findings: Sequence[Finding], verb: str = "agree") -> None:
    """Records that both players accept the findings, as one undo step, and tells of any waiver."""
    layout, waiver = document.committed, find_waiver(document, findings)
    document.edit(verb, registry.rulebook(layout).agree(layout, findings))
    if waiver:
        document.remarked.emit(
            f"Agreed: {waiver.terms}. Overlaps are still checked. "
            "To take it back, open the agreements at the foot of the panel."
        )


def can_be_taken_back(document: Document, findings: Sequence[Finding]) -> bool:
    """Tells whether the players made an agreement to these findings. An owned piece's size needs none."""
    layout = document.committed
    is_agreed = any(finding.agreed for finding in findings)
    return is_agreed and withdraw(layout, findings).agreements != layout.agreements


def take_back(document: Document, findings: Sequence[Finding]) -> None:
    """Withdraws the agreement to these findings, as one undo step."""
    document.edit("take back an agreement", withdraw(document.committed, findings))
