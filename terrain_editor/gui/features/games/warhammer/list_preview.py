"""Shows what was read from an army list, with its doubts in amber."""

from PySide6.QtGui import QFont, QTextBlockFormat, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QTextEdit

from terrain_editor.files.exchange.warhammer_40k.army_list.facts import list_facts, name_units
from terrain_editor.files.exchange.warhammer_40k.army_list.reading import ListReading
from terrain_editor.gui.base.appearance import ADVICE, readable_colour
from terrain_editor.model import Unit
from terrain_editor.model.base.english import count_text, shorten, with_runs_isolated

_MOST_NOTES = 20


class ListPreview(QTextEdit):
    """The units of a list as they were read. All of its text is put in as plain text."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName("What was read")
        self.setPlaceholderText("Each unit shows here, as it is read.")

    def show_problem(self, problem: str) -> None:
        """Shows why nothing was read."""
        self.clear()
        self._add(problem, is_doubt=True)

    def show_reading(self, reading: ListReading) -> None:
        """Shows an army, and stays scrolled to where it was."""
        army, scrolled = reading.army, self.verticalScrollBar().value()
        self.clear()
        size = f"{count_text(len(army.units), 'unit')}, {count_text(army.model_count, 'model')}"
        self._add(f"{shorten(army.name)}: {size}", is_bold=True)
        if doubted := sum(bool(_list_doubts(unit)) for unit in army.units):
            self._add(f"{count_text(doubted, 'unit')} to check.", is_doubt=True)
        for note in reading.notes[:_MOST_NOTES]:
            self._add(note, is_doubt=True)
        if more := reading.notes[_MOST_NOTES:]:
            self._add(f"The same goes for {count_text(len(more), 'more line')}.", is_doubt=True)
        names = name_units(army.units)
        for unit in army.units:
            self._add(f"{unit.models} × {names[unit.id]}", is_bold=True)
            self._add(", ".join(list_facts(unit, names)))
            for doubt in _list_doubts(unit):
                self._add(doubt, is_doubt=True)
        self.moveCursor(QTextCursor.MoveOperation.Start)
        self.verticalScrollBar().setValue(scrolled)

    def _add(self, text: str, *, is_bold: bool = False, is_doubt: bool = False) -> None:
        """Adds a paragraph. A bold one has a gap above it."""
        paragraph, letters = QTextBlockFormat(), QTextCharFormat()
        if is_bold:
            paragraph.setTopMargin(self.fontMetrics().height() / 2)
            letters.setFontWeight(QFont.Weight.Bold)
        if is_doubt:
            letters.setForeground(readable_colour(ADVICE))
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        if not self.document().isEmpty():
            cursor.insertBlock(paragraph)
        cursor.insertText(with_runs_isolated(text), letters)


def _list_doubts(unit: Unit) -> tuple[str, ...]:
    """Returns a unit's doubts, and what the user will be asked for."""
    if not unit.is_known:
        return ("Correct its name, or give its base and move later.", *unit.doubts)
    if not unit.base:
        return (f"Give the size of its {'hull' if unit.has_hull else 'base'} later.", *unit.doubts)
    return unit.doubts
