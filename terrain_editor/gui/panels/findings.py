"""Lists what the rules find, and lets the players agree to it."""

from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.gui.appearance import ADVICE, ERROR, GOOD, icon
from terrain_editor.gui.document import Document
from terrain_editor.gui.widgets.labels import PlainLabel
from terrain_editor.model.wording import counted
from terrain_editor.rules.findings import Finding, agree, withdraw
from terrain_editor.rules.mending import fixed

_MOST_ROWS = 100


class FindingsPanel(QWidget):
    def __init__(self, document: Document) -> None:
        super().__init__()
        self._document = document
        self._shown: list[tuple[str, str, bool]] | None = None
        self.summary = PlainLabel(bold=True)
        self.list = QListWidget()
        self.list.setWordWrap(True)
        self.list.setSpacing(2)
        self.list.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.list.setAccessibleName("Findings")
        self.list.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setMinimumHeight(50)
        self.agree = QPushButton("Both players agree")
        self.agree_all = QPushButton("Agree to all")
        self.fix = QPushButton("Fix it")
        self.fix.setToolTip("Move a piece to the nearest legal spot.")
        self._lay_out()
        self.fix.clicked.connect(self._fix)
        self.list.currentRowChanged.connect(self._choose)
        self.list.clicked.connect(self._choose)
        self.agree.clicked.connect(self._toggle_agreement)
        self.agree_all.clicked.connect(self._agree_to_all)
        document.changed.connect(self._show)
        self._show()

    def _lay_out(self) -> None:
        top = QHBoxLayout()
        top.addWidget(self.summary, 1)
        top.addWidget(self.fix)
        bottom = QHBoxLayout()
        bottom.addWidget(self.agree)
        bottom.addWidget(self.agree_all)
        column = QVBoxLayout(self)
        column.setContentsMargins(6, 4, 6, 4)
        column.addLayout(top)
        column.addWidget(self.list, 1)
        column.addLayout(bottom)

    @property
    def _current(self) -> Finding | None:
        row, findings = self.list.currentRow(), self._document.findings
        return findings[row] if 0 <= row < len(findings) else None

    def _show(self) -> None:
        findings = self._document.findings
        shown = [(each.key, each.message, each.agreed) for each in findings]
        if shown == self._shown:
            return
        old = [key for key, _, _ in self._shown or ()]
        was = old[self.list.currentRow()] if old and self.list.currentRow() >= 0 else ""
        self._shown = shown
        keys = [key for key, _, _ in shown[:_MOST_ROWS]]
        with QSignalBlocker(self.list):
            self.list.clear()
            for finding in findings[:_MOST_ROWS]:
                self.list.addItem(_item(finding))
            # A new finding comes first; otherwise the choice stays where it was.
            wanted = [key for key in keys if key not in old] or [key for key in keys if key == was]
            self.list.setCurrentRow(keys.index(wanted[0]) if wanted else 0)
        self._show_summary()
        self._show_buttons()

    def _show_summary(self) -> None:
        findings = self._document.findings
        errors = sum(each.is_open_error for each in findings)
        advice = sum(not each.agreed for each in findings) - errors
        verdict = f"{counted(errors, 'error')} to put right." if errors else "The board is legal."
        if advice:
            verdict += f" {counted(advice, 'piece')} of advice."
        if len(findings) > _MOST_ROWS:
            verdict += f" The first {_MOST_ROWS} are listed."
        self.summary.setText(verdict)
        self.summary.set_colour(ERROR if errors else GOOD)

    def _show_buttons(self) -> None:
        current = self._current
        self.agree.setText("Take it back" if current and current.agreed else "Both players agree")
        self.agree.setEnabled(bool(current and current.can_be_agreed))
        self.fix.setEnabled(bool(current and current.pieces and not current.agreed))
        if current and not current.can_be_agreed:
            self.agree.setToolTip("Nobody can agree to a piece off the table.")
        else:
            self.agree.setToolTip("Accept the chosen finding.")
        findings = self._document.findings
        self.agree_all.setEnabled(any(each.can_be_agreed and not each.agreed for each in findings))

    def _choose(self) -> None:
        if self._current:
            self._document.select(self._current.pieces)
        self._show_buttons()

    def _toggle_agreement(self) -> None:
        document = self._document
        if not (finding := self._current):
            return
        if finding.agreed:
            document.edit("take back an agreement", withdraw(document.committed, [finding]))
        else:
            document.edit("agree", agree(document.committed, [finding]))

    def _fix(self) -> None:
        document = self._document
        if finding := self._current:
            selected = tuple(document.selection)
            document.attempt("fix it", partial(fixed, document.committed, finding, selected))

    def _agree_to_all(self) -> None:
        still_open = [each for each in self._document.findings if not each.agreed]
        self._document.edit("agree to all", agree(self._document.committed, still_open))


def _item(finding: Finding) -> QListWidgetItem:
    if finding.agreed:
        return QListWidgetItem(icon("handshake-outline", GOOD), f"Agreed: {finding.fact}")
    if finding.is_open_error:
        return QListWidgetItem(icon("alert-octagon", ERROR), finding.message)
    return QListWidgetItem(icon("information-outline", ADVICE), finding.message)
