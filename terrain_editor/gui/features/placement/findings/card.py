"""The card beside a selected piece that breaks a rule."""

import shapely
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QVBoxLayout

from terrain_editor.gui.base.appearance import ERROR
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.canvas.floating import FloatingCard
from terrain_editor.gui.canvas.tools.toolbox import RESTING_TOOL
from terrain_editor.gui.features.placement.findings import remedies
from terrain_editor.model.base.english import count_text
from terrain_editor.rules.checks.blame import Breach
from terrain_editor.rules.checks.findings import Finding

_DIGITS_WIDE = 46
_MOST_LINES = 3
_CLEAR_OF_HANDLES = 30  # Pixels.


class BreachCard(FloatingCard):
    """Says what is wrong with the selected pieces, and offers Fix it and Agree."""

    def __init__(self, editor: Editor) -> None:
        """Builds the card, and has it follow the board, the selection and the tool."""
        super().__init__(editor.canvas, prefers_above=False)
        self.setAccessibleName("What is wrong with it")
        self._document = document = editor.document
        self._resting_tool = editor.actions[RESTING_TOOL]
        self._breaches: list[Breach] = []
        self.title = PlainLabel(bold=True)
        self.title.set_colour(ERROR)
        self.words, self.terms = PlainLabel(), PlainLabel()
        set_look(self.terms, "quiet")
        self.fix, self.agree = QPushButton("Fix it"), QPushButton("Agree")
        set_look(self.fix, "primary")
        self.fix.setToolTip(remedies.FIX_HELP)
        self._lay_out()
        self.fix.clicked.connect(lambda: remedies.fix_breaches(document, self._breaches))
        self.agree.clicked.connect(lambda: remedies.agree_to(document, self._agreeable))
        for signal in (document.settled, document.selection_changed, editor.toolbox.changed):
            signal.connect(self._follow_document)
        self._follow_document()

    def sizeHint(self) -> QSize:
        """Returns a width from the font, and the height that the words then need."""
        width = self.fontMetrics().horizontalAdvance("0" * _DIGITS_WIDE)
        return QSize(width, self.heightForWidth(width))

    def _lay_out(self) -> None:
        """Puts the words above the buttons, and what Agree would mean below them."""
        gap = self.fontMetrics().height() // 4
        buttons = QHBoxLayout()
        for button in (self.fix, self.agree):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # The arrow keys stay with the table.
            buttons.addWidget(button)
        column = QVBoxLayout(self)
        column.setContentsMargins(3 * gap, 2 * gap, 3 * gap, 2 * gap)
        column.setSpacing(gap)
        column.addWidget(self.title)
        column.addWidget(self.words)
        column.addLayout(buttons)
        column.addWidget(self.terms)

    @property
    def _agreeable(self) -> list[Finding]:
        findings = [finding for breach in self._breaches for finding in breach.all_findings]
        return remedies.list_agreeable(self._document, findings)

    def _follow_document(self) -> None:
        """Shows the card beside the selected pieces that are in error, or hides it."""
        self._breaches = self._find_breaches()
        if not self._breaches:
            self.dismiss()
            return
        self._describe()
        shapes = [breach.piece.footprint for breach in self._breaches]
        self.float_beside(shapely.GeometryCollection(shapes), _CLEAR_OF_HANDLES)

    def _find_breaches(self) -> list[Breach]:
        """Returns the errors of the selected pieces, and of the twins and loads that go with them."""
        document = self._document
        if not document.selection or document.is_planning or not self._resting_tool.isChecked():
            return []
        selected = document.selected
        return [
            breach
            for breach in document.breaches
            if breach.is_error
            and (
                not document.selection.isdisjoint((breach.piece.id, breach.piece.twin))
                or any(map(breach.piece.stands_on, selected))
            )
        ]

    def _describe(self) -> None:
        """Fills in the words, and shows only the buttons that could help."""
        breaches, agreeable = self._breaches, self._agreeable
        if len(breaches) == 1:
            title, lines = breaches[0].piece.label, breaches[0].lines
        else:
            title = f"{count_text(len(breaches), 'piece')} to put right"
            lines = [f"{breach.piece.label}: {breach.lines[0]}" for breach in breaches]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [f"And {len(lines) - _MOST_LINES + 1} more."]
        self.title.setText(title)
        self.words.setText("\n".join(lines))
        self.fix.setVisible(remedies.can_be_fixed(breaches))
        self.agree.setVisible(bool(agreeable))
        meaning = remedies.describe_agreeing(self._document, agreeable)
        self.agree.setToolTip(meaning)
        self.terms.setText(meaning)
        self.terms.setVisible(bool(remedies.find_waiver(self._document, agreeable)))
