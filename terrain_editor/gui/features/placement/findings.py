"""Lists what the rules find, and the game's guidelines, and lets the players agree."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.gui.base.appearance import ADVICE, ERROR, GOOD, icon
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model.base.english import count_text, with_runs_isolated
from terrain_editor.rules.checks.findings import Finding, agree, withdraw
from terrain_editor.rules.checks.guidelines import ChecklistLine, make_checklist
from terrain_editor.rulesets.repair import fix_finding

_MOST_ROWS = 100
_ROWS_IN_VIEW = 4
_ROW_PADDING = 6  # The most that the style adds to the height of a row's text.


class _FindingList(QListWidget):
    """The list of findings, whose rows wrap."""

    def __init__(self) -> None:
        """Sets the list to wrap long findings, and never to cut them short or scroll sideways."""
        super().__init__()
        self.setWordWrap(True)
        self.setSpacing(1)
        self.setIconSize(QSize(16, 16))
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setAccessibleName("Findings")
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def minimumSizeHint(self) -> QSize:
        """Returns room for a few findings of two lines each, whatever the font."""
        row = 2 * self.fontMetrics().lineSpacing() + _ROW_PADDING + 2 * self.spacing()
        height = _ROWS_IN_VIEW * row + 2 * self.frameWidth()
        return QSize(super().minimumSizeHint().width(), height)


class FindingsPanel(QWidget):
    """The Findings panel, with the buttons that fix a finding or agree to it."""

    def __init__(self, editor: Editor) -> None:
        """Builds the list of findings and the buttons to fix or agree to them, and follows the board."""
        super().__init__()
        self._document = document = editor.document
        self._shown: object = None
        self._keys: list[str] = []
        """The key of each row's finding; empty for a heading, or a guideline that is met."""
        self.summary = PlainLabel(bold=True)
        self.list = _FindingList()
        self.agree = QPushButton("Both players agree")
        self.agree_all = QPushButton("Agree to all")
        self.fix = QPushButton("Fix it")
        self.fix.setToolTip("Move a piece to the nearest legal spot.")
        self._lay_out()
        self.fix.clicked.connect(self._fix)
        self.list.currentRowChanged.connect(self._select_pieces)
        self.list.clicked.connect(self._select_pieces)
        self.agree.clicked.connect(self._toggle_agreement)
        self.agree_all.clicked.connect(self._agree_to_all)
        document.changed.connect(self._show_findings)
        self._show_findings()

    def _lay_out(self) -> None:
        """Puts the summary and the fix button above the list, and the agreement buttons below it."""
        top = QHBoxLayout()
        top.addWidget(self.summary, 1)
        top.addWidget(self.fix)
        bottom = QHBoxLayout()
        bottom.addWidget(self.agree)
        bottom.addWidget(self.agree_all)
        column = QVBoxLayout(self)
        column.setContentsMargins(4, 2, 4, 2)
        column.setSpacing(2)
        column.addLayout(top)
        column.addWidget(self.list, 1)
        column.addLayout(bottom)

    @property
    def _current(self) -> Finding | None:
        """Returns the finding in the chosen row, if it has one."""
        key = self._current_key
        return next((finding for finding in self._document.findings if finding.key == key), None)

    @property
    def _current_key(self) -> str:
        """Returns the key of the chosen row's finding, or ""."""
        row = self.list.currentRow()
        return self._keys[row] if 0 <= row < len(self._keys) else ""

    def _show_findings(self) -> None:
        """Lists the findings and guidelines again if they have changed, and chooses any new finding."""
        findings = self._document.findings
        ticks = make_checklist(self._document.layout)
        shown = [(finding.key, finding.message, finding.agreed) for finding in findings], ticks
        if shown == self._shown:
            return
        old, was = self._keys, self._current_key
        rows = _make_rows(findings, ticks)
        self._shown, self._keys = shown, [key for key, _ in rows]
        keys = list(filter(None, self._keys))
        with QSignalBlocker(self.list):
            self.list.clear()
            for _, item in rows:
                self.list.addItem(item)
            # A new finding comes first; otherwise the choice stays where it was.
            wanted = [key for key in keys if key not in old] or [key for key in keys if key == was]
            self.list.setCurrentRow(self._keys.index((wanted or keys)[0]) if keys else -1)
        self._show_summary()
        self._show_buttons()

    def _show_summary(self) -> None:
        """Says how many errors and pieces of advice are open, or that the board is legal."""
        findings = self._document.findings
        errors = sum(finding.is_open_error for finding in findings)
        advice = sum(not finding.agreed for finding in findings) - errors
        verdict = (
            f"{count_text(errors, 'error')} to put right." if errors else "The board is legal."
        )
        if advice:
            verdict += f" {count_text(advice, 'piece')} of advice."
        if len(findings) > _MOST_ROWS:
            verdict += f" The first {_MOST_ROWS} are listed."
        self.summary.setText(verdict)
        self.summary.set_colour(ERROR if errors else GOOD)

    def _show_buttons(self) -> None:
        """Enables and labels the buttons to suit the chosen finding."""
        current = self._current
        self.agree.setText("Take it back" if current and current.agreed else "Both players agree")
        self.agree.setEnabled(bool(current and current.can_be_agreed))
        self.fix.setEnabled(bool(current and current.pieces and not current.agreed))
        if current and not current.can_be_agreed:
            self.agree.setToolTip("Nobody can agree to a piece with its centre off the table.")
        else:
            self.agree.setToolTip("Accept the chosen finding.")
        findings = self._document.findings
        self.agree_all.setEnabled(
            any(finding.can_be_agreed and not finding.agreed for finding in findings)
        )

    def _select_pieces(self) -> None:
        """Selects the pieces that the chosen finding is about."""
        if self._current:
            self._document.select(self._current.suspects)
        self._show_buttons()

    def _toggle_agreement(self) -> None:
        """Records that both players accept the chosen finding, or takes that back."""
        document = self._document
        if not (finding := self._current):
            return
        if finding.agreed:
            document.edit("take back an agreement", withdraw(document.committed, [finding]))
        else:
            document.edit("agree", agree(document.committed, [finding]))

    def _fix(self) -> None:
        """Moves a piece of the chosen finding to the nearest legal spot, as one undo step."""
        document = self._document
        if finding := self._current:
            selected = tuple(document.selection)
            document.try_edit("fix it", partial(fix_finding, document.committed, finding, selected))

    def _agree_to_all(self) -> None:
        """Records that both players accept every open finding, as one undo step."""
        still_open = [finding for finding in self._document.findings if not finding.agreed]
        self._document.edit("agree to all", agree(self._document.committed, still_open))


def _make_rows(
    findings: list[Finding], ticks: list[ChecklistLine]
) -> list[tuple[str, QListWidgetItem]]:
    """Returns the list's items, each with its finding's key or "". An unmet guideline is listed
    once, in the checklist.
    """
    rules = {f"guideline-{number}": tick for number, tick in enumerate(ticks, 1)}
    unmet = {finding.rule: finding for finding in findings if finding.rule in rules}
    rows = [
        (finding.key, _make_finding_item(finding))
        for finding in findings
        if finding.rule not in rules
    ][:_MOST_ROWS]
    if ticks:
        heading = QListWidgetItem("This game's guidelines")
        font = heading.font()
        font.setBold(True)
        heading.setFont(font)
        heading.setFlags(Qt.ItemFlag.ItemIsEnabled)
        rows.append(("", heading))
    for rule, tick in rules.items():
        finding = unmet.get(rule)
        rows.append((finding.key if finding else "", _make_guideline_item(tick, finding)))
    return rows


def _make_guideline_item(tick: ChecklistLine, finding: Finding | None) -> QListWidgetItem:
    """Returns the checklist's item for a guideline. `finding` is the one that it raises if it is not met."""
    if finding and finding.agreed:
        return _make_finding_item(finding)
    sign = icon("checkbox-marked", GOOD) if tick.is_met else icon("checkbox-blank-outline", ADVICE)
    item = QListWidgetItem(sign, with_runs_isolated(f"{tick.text} (it has {tick.found})"))
    state = "Met" if tick.is_met else "Not met"
    item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{state}: {item.text()}")
    return item


def _make_finding_item(finding: Finding) -> QListWidgetItem:
    """Returns the list's item for a finding, with an icon that says if it is an error, advice or agreed."""
    if finding.agreed:
        sign, text = icon("handshake-outline", GOOD), f"Agreed: {finding.fact}"
    elif finding.is_open_error:
        sign, text = icon("alert-octagon", ERROR), finding.message
    else:
        sign, text = icon("information-outline", ADVICE), finding.message
    return QListWidgetItem(sign, with_runs_isolated(text))
