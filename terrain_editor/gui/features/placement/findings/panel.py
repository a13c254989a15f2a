"""A line that says how the board stands, and opens into the list of what the rules find."""

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QListWidget,
    QListWidgetItem,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.placement.findings import remedies
from terrain_editor.gui.features.placement.findings.rows import FindingRow, list_rows, summarise
from terrain_editor.model.base.english import with_runs_isolated
from terrain_editor.rules.checks.findings import Finding

_SHARE_OF_THE_WINDOW = 0.3  # The most that it takes, which is about a third of the side panel.
_NO_ROW = FindingRow("")


class _SummaryLine(QToolButton):
    """The one line that is always on show. It has an arrow if it can be opened."""

    def __init__(self) -> None:
        super().__init__()
        set_look(self, "fold")
        self.setAutoRaise(True)
        self.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setIconSize(QSize(1, 1) * self.fontMetrics().height())
        self._arrow = QToolButton()
        self._arrow.setAutoRaise(True)
        self._arrow.setIconSize(self.iconSize())
        self._arrow.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._arrow.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self._arrow, alignment=Qt.AlignmentFlag.AlignRight)

    def show_state(self, can_open: bool, is_open: bool) -> None:
        """Points the arrow the way that a click would move the line; with nothing to open, it is mere words."""
        self._arrow.setVisible(can_open)
        self._arrow.setIcon(icon("chevron-down" if is_open else "chevron-up"))
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not can_open)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if can_open else Qt.FocusPolicy.NoFocus)
        self.setAccessibleDescription("Open" if is_open else "Folded away" if can_open else "")


class _FindingList(QListWidget):
    """The list of findings, whose rows wrap."""

    def __init__(self) -> None:
        """Sets the list to wrap long findings, and never to cut them short or scroll sideways."""
        super().__init__()
        self.setWordWrap(True)
        self.setSpacing(1)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setIconSize(QSize(1, 1) * self.fontMetrics().height())
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setAccessibleName("Findings")
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_rows(self, rows: list[FindingRow], chosen: int) -> None:
        """Replaces the rows, and chooses one without signalling that."""
        with QSignalBlocker(self):
            self.clear()
            for row in rows:
                self.addItem(_make_item(row))
            self.setCurrentRow(chosen)

    def fit_height(self, most: int) -> None:
        """Makes the list as tall as its rows are at its present width, up to `most` pixels."""
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.doItemsLayout()
        needed = self.contentsSize().height() + 2 * self.frameWidth()
        if needed > most:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFixedHeight(min(needed, most))


class FindingsPanel(QWidget):
    """Opens by itself for a new error, or advice about the piece in hand, and closes once those are gone."""

    def __init__(self, editor: Editor) -> None:
        """Builds the line, the list and the buttons, and follows each finished edit."""
        super().__init__()
        self._document = document = editor.document
        self._window, self._canvas = editor.window, editor.canvas
        self._rows: list[FindingRow] = []
        self._pressing: set[str] = set()
        """The keys of the open errors, and of the advice about the pieces that were last edited."""
        self._progress = document.committed.progress
        self._was_asked_for = False
        self.summary = _SummaryLine()
        self.list = _FindingList()
        self.fix, self.agree = QPushButton("Fix it"), QPushButton("Agree")
        self.agree_all, self.take_back = QPushButton("Agree to all"), QPushButton("Take it back")
        self.fix.setToolTip(remedies.FIX_HELP)
        self._buttons = QWidget()
        self._lay_out()
        self.summary.clicked.connect(self.toggle)
        self.list.currentRowChanged.connect(self._select_pieces)
        self.list.clicked.connect(self._select_pieces)
        self.fix.clicked.connect(self._fix)
        self.agree.clicked.connect(lambda: remedies.agree_to(document, self._agreeable))
        self.agree_all.clicked.connect(
            lambda: remedies.agree_to(document, self._all_agreeable, "agree to all")
        )
        self.take_back.clicked.connect(lambda: remedies.take_back(document, self._current.findings))
        document.settled.connect(self._follow_document)
        document.renewed.connect(self._follow_new_board)
        document.planning_changed.connect(self._show_buttons)
        self._window.installEventFilter(self)
        self._set_open(False)
        self._follow_document()

    @property
    def is_open(self) -> bool:
        return not self.list.isHidden()

    def toggle(self) -> None:
        """Opens the list until the user closes it or it is empty; or else closes it."""
        self._was_asked_for = not self.is_open
        self._set_open(self._was_asked_for)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keeps the list within its share of the window."""
        if event.type() == QEvent.Type.Resize:
            self._fit_list()
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._fit_list()

    def _lay_out(self) -> None:
        """Puts the line above the list, and the buttons below it."""
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        row = QHBoxLayout(self._buttons)
        row.setContentsMargins(0, 2, 0, 2)
        for button in (self.fix, self.agree, self.agree_all, self.take_back):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            row.addWidget(button)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        for widget in (self.summary, self.list, self._buttons):
            column.addWidget(widget)

    @property
    def _current(self) -> FindingRow:
        index = self.list.currentRow()
        return self._rows[index] if 0 <= index < len(self._rows) else _NO_ROW

    @property
    def _agreeable(self) -> list[Finding]:
        """Returns the chosen row's findings that Agree would accept."""
        still_open = [finding for finding in self._current.findings if not finding.agreed]
        return remedies.list_agreeable(self._document, still_open)

    @property
    def _all_agreeable(self) -> list[Finding]:
        findings = self._document.findings
        return [finding for finding in findings if finding.can_be_agreed and not finding.agreed]

    def _follow_document(self) -> None:
        """Lists the findings again, choosing any that is new, and opens or closes to suit them."""
        document = self._document
        findings, breaches = document.findings, document.breaches
        summary = summarise(findings, breaches)
        self.summary.setText(summary.text)
        if summary.sign:
            self.summary.setIcon(icon(*summary.sign))
        rows = list_rows(document.committed, findings, breaches)
        chosen = self._choose_among(rows)
        self._rows = rows
        self.list.show_rows(rows, chosen)
        pressing = {finding.key for finding in findings if finding.is_open_error} | {
            finding.key
            for breach in breaches
            if breach.piece.id in document.selection
            for finding in breach.findings
        }
        self._set_open(self._should_be_open(pressing))
        self._pressing, self._progress = pressing, document.committed.progress

    def _follow_new_board(self) -> None:
        """Starts afresh, since another board's errors are new even if its pieces have the same ids."""
        self._pressing.clear()
        self._follow_document()

    def _choose_among(self, rows: list[FindingRow]) -> int:
        """Returns the index of the first row with a new finding, or else of the one chosen before."""
        known, chosen = {key for row in self._rows for key in row.keys}, self._current.keys
        ranks = [
            (row.is_agreed and row.keys != chosen, row.keys <= known, not row.keys & chosen, index)
            for index, row in enumerate(rows)
            if row.findings
        ]
        return min(ranks)[-1] if ranks else -1

    def _should_be_open(self, pressing: set[str]) -> bool:
        """Tells whether to show the list after an edit. In a game the turn needs the room, so then
        it opens only when asked, and until the next move.
        """
        progress = self._document.committed.progress
        if progress.pending:
            is_same_turn = progress.records == self._progress.records
            return self._was_asked_for and is_same_turn and bool(self._progress.pending)
        return self._was_asked_for or bool(pressing - self._pressing or (pressing and self.is_open))

    def _set_open(self, is_open: bool) -> None:
        """Shows or hides the list and its buttons. An empty list is never shown."""
        is_open = is_open and bool(self._rows)
        self._was_asked_for &= is_open
        if not is_open and self.list.hasFocus():
            self._canvas.setFocus()
        self.list.setVisible(is_open)
        self.summary.show_state(bool(self._rows), is_open)
        self._show_buttons()

    def _show_buttons(self) -> None:
        """Shows just the buttons that could do something about the chosen row."""
        row, agreeable = self._current, self._agreeable
        breaches = [row.breach] if row.breach else []
        others = {finding.key for finding in self._all_agreeable} - row.keys
        wanted = {
            self.fix: remedies.can_be_fixed(breaches) and not self._document.is_planning,
            self.agree: bool(agreeable),
            self.agree_all: bool(others),
            self.take_back: remedies.can_be_taken_back(self._document, row.findings),
        }
        for button, is_wanted in wanted.items():
            if button.hasFocus() and not (is_wanted and self.is_open):
                self._canvas.setFocus()
            button.setVisible(is_wanted)
        self.agree.setToolTip(remedies.describe_agreeing(self._document, agreeable))
        self._buttons.setVisible(self.is_open and any(wanted.values()))
        self._fit_list()

    def _fit_list(self) -> None:
        """Gives the open list the height that its rows need, within the panel's share of the window."""
        if self.is_open:
            taken = self.summary.sizeHint().height() + self._buttons.sizeHint().height()
            most = round(_SHARE_OF_THE_WINDOW * self._window.height()) - taken
            self.list.resize(self.width(), self.list.height())
            self.list.fit_height(max(most, 3 * self.fontMetrics().lineSpacing()))

    def _select_pieces(self) -> None:
        """Selects the piece at fault in the chosen row, or those that an agreement is about."""
        row = self._current
        agreed = [piece for finding in row.findings for piece in finding.pieces]
        if ids := [row.breach.piece.id] if row.breach else agreed:
            self._document.select(ids)
        self._show_buttons()

    def _fix(self) -> None:
        if breach := self._current.breach:
            remedies.fix_breaches(self._document, [breach])


def _make_item(row: FindingRow) -> QListWidgetItem:
    """Returns the list's item for a row: with its icon, or in bold if it is a heading."""
    item = QListWidgetItem(with_runs_isolated(row.text))
    if row.sign:
        item.setIcon(icon(*row.sign))
    else:
        font = item.font()
        font.setBold(True)
        item.setFont(font)
        item.setFlags(Qt.ItemFlag.ItemIsEnabled)
    if row.state:
        item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{row.state}: {item.text()}")
    return item
