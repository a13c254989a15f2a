"""The words of the Findings list: its rows, and the one line that sums them up."""

from collections.abc import Sequence

from terrain_editor.gui.base.appearance import ADVICE, ERROR, GOOD
from terrain_editor.model import Layout, Value
from terrain_editor.model.base.english import count_text
from terrain_editor.rules.checks.blame import Breach
from terrain_editor.rules.checks.findings import Finding
from terrain_editor.rules.checks.guidelines import ChecklistLine, make_checklist

_MOST_ROWS = 100
_ERROR_SIGN, _ADVICE_SIGN = ("alert-octagon", ERROR), ("information-outline", ADVICE)
_AGREED_SIGN, _LEGAL_SIGN = ("handshake-outline", GOOD), ("check-circle-outline", GOOD)


class FindingRow(Value, frozen=True):
    """One line of words, with the findings that it stands for."""

    text: str
    sign: tuple[str, str] | None = None
    """The name and the colour of its icon. A heading has none."""
    findings: tuple[Finding, ...] = ()
    breach: Breach | None = None
    state: str = ""
    """What a screen reader says in place of the icon."""

    @property
    def keys(self) -> set[str]:
        return {finding.key for finding in self.findings}

    @property
    def is_agreed(self) -> bool:
        return any(finding.agreed for finding in self.findings)


def list_rows(
    layout: Layout, findings: Sequence[Finding], breaches: Sequence[Breach]
) -> list[FindingRow]:
    """Returns a row for each piece at fault, each other finding, and each of the game's guidelines."""
    ticks = {f"guideline-{number}": tick for number, tick in enumerate(make_checklist(layout), 1)}
    others = [
        finding
        for finding in findings
        if finding.rule not in ticks and (finding.agreed or not finding.pieces)
    ]
    rows = [*map(_describe_breach, breaches), *map(_describe_finding, others)]
    if len(rows) > _MOST_ROWS:
        rows[_MOST_ROWS:] = [FindingRow(f"And {len(rows) - _MOST_ROWS} more")]
    if ticks:
        unmet = {finding.rule: finding for finding in findings}
        rows.append(FindingRow("This game's guidelines"))
        rows += [_describe_guideline(tick, unmet.get(rule)) for rule, tick in ticks.items()]
    return rows


def summarise(findings: Sequence[Finding], breaches: Sequence[Breach]) -> FindingRow:
    """Returns the one thing most worth saying of the board."""
    if errors := sum(breach.is_error for breach in breaches):
        return FindingRow(f"{count_text(errors, 'piece')} to put right", _ERROR_SIGN)
    general = [finding for finding in findings if not (finding.agreed or finding.pieces)]
    guidelines = sum(finding.rule.startswith("guideline-") for finding in general)
    advice = len(breaches) + len(general)
    if advice > guidelines:
        return FindingRow(count_text(advice, "suggestion"), _ADVICE_SIGN)
    if guidelines:
        return FindingRow(f"{count_text(guidelines, 'guideline')} not met", _ADVICE_SIGN)
    if findings:
        return FindingRow(count_text(len(findings), "agreement"), _AGREED_SIGN)
    return FindingRow("The board is legal", _LEGAL_SIGN)


def _describe_breach(breach: Breach) -> FindingRow:
    text = f"{breach.piece.label}: {' '.join(breach.lines)}"
    sign = _ERROR_SIGN if breach.is_error else _ADVICE_SIGN
    return FindingRow(text, sign, breach.all_findings, breach)


def _describe_finding(finding: Finding) -> FindingRow:
    """Returns the row for an agreed finding, or for advice about the whole board."""
    if finding.agreed:
        return FindingRow(f"Agreed: {finding.fact}", _AGREED_SIGN, (finding,))
    return FindingRow(finding.message, _ADVICE_SIGN, (finding,))


def _describe_guideline(tick: ChecklistLine, finding: Finding | None) -> FindingRow:
    """Returns the checklist's row for a guideline. `finding` is the one that it raises if it is not met."""
    if finding and finding.agreed:
        return _describe_finding(finding)
    sign = ("checkbox-marked", GOOD) if tick.is_met else ("checkbox-blank-outline", ADVICE)
    text, state = f"{tick.text} (it has {tick.found})", "Met" if tick.is_met else "Not met"
    return FindingRow(text, sign, (finding,) if finding else (), state=state)
