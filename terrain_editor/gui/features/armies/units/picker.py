"""This dialog adds a game's usual units by their names, several at a time."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFrame,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from terrain_editor.editing.armies import with_new_units
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.features.armies.units.form import UnitDialog, default_unit
from terrain_editor.gui.features.armies.units.picker_row import PickerRow
from terrain_editor.library.games import game_of
from terrain_editor.library.usual_units import usual_units
from terrain_editor.model import Layout, Player, TerrainError, Unit
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text, shorten

_WIDTH, _LIST_HEIGHT = 28, 24  # In heights of the font.
_HINT = "Click a name to add one, or type it and press Enter."


class UnitPicker(FormDialog):
    """Lists the usual units with a count for each, and leads to the plain form for any other."""

    def __init__(self, parent: QWidget, layout: Layout, player: Player) -> None:
        super().__init__(parent, "Add units", "Add")
        self._layout, self._player = layout, player
        self._other: Unit | None = None
        usual = usual_units(game_of(layout), layout.h_mm)
        has_models = any(unit.models > 1 for unit in usual)
        self._rows = [PickerRow(unit, layout.units, has_models, self._sum_up) for unit in usual]
        self._search = QLineEdit(maxLength=limits.NAME, clearButtonEnabled=True)
        self._search.setAccessibleName("Search units")
        self._search.setPlaceholderText(f"Search, such as {usual[0].label.lower()}")
        self._search.textChanged.connect(self._filter)
        self._summary = PlainLabel()
        guess = PlainLabel("The moves are our guesses. Change any that differ in your army list.")
        set_look(guess, "quiet")
        self._list = self._make_list()
        for widget in (self._search, self._list, guess, self._summary):
            self.form.addRow(widget)
        other = self.buttons.addButton("Another unit…", QDialogButtonBox.ButtonRole.ResetRole)
        other.setAutoDefault(False)
        other.clicked.connect(self._ask_for_other)
        self._sum_up()

    def ask(self) -> list[Unit]:
        """Shows the dialog, and returns the units that were picked, or none if the user cancels."""
        return self.run_until_valid(self._read_units) or []

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Makes Enter after a search take the first unit found, ready for the next search."""
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if not (is_enter and self.focusWidget() is self._search and self._search.text().strip()):
            super().keyPressEvent(event)
        elif found := self._found_rows:
            found[0].add_one()
            self._search.clear()

    @property
    def _found_rows(self) -> list[PickerRow]:
        return [row for row in self._rows if row.matches(self._search.text())]

    def _make_list(self) -> QScrollArea:
        """Returns the rows under their headings, in an area that scrolls if they are many."""
        grid = QGridLayout(page := QWidget())
        grid.setContentsMargins(0, 0, 6, 0)
        grid.setVerticalSpacing(2)
        grid.setHorizontalSpacing(12)
        headings = [PlainLabel(text, wrap=False, bold=True) for text in self._rows[0].cells]
        for line, cells in enumerate([headings, *(row.cells.values() for row in self._rows)]):
            for column, cell in enumerate(cells):
                grid.addWidget(cell, line, column)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(grid.rowCount(), 1)
        area = QScrollArea(widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setWidget(page)
        room = QSize(_WIDTH, _LIST_HEIGHT) * self.fontMetrics().height()
        area.setMinimumWidth(max(room.width(), page.sizeHint().width() + 24))
        area.setMinimumHeight(min(room.height(), page.sizeHint().height()))
        return area

    def _filter(self) -> None:
        """Shows only the rows that the search finds. The others keep their counts."""
        found = self._found_rows
        for row in self._rows:
            for cell in row.cells.values():
                cell.setVisible(row in found)
        self._sum_up()

    def _sum_up(self) -> None:
        """Says what will be added, since a search or the scrolling may hide it."""
        counts = [(row.count.value(), row.unit.label) for row in self._rows if row.count.value()]
        names = ", ".join(f"{count} × {name}" for count, name in counts)
        total = count_text(sum(count for count, _ in counts), "unit")
        if not self._found_rows:
            self._summary.setText(
                "No usual unit has that name. Press Another unit… to describe it."
            )
        else:
            self._summary.setText(shorten(f"{total}: {names}", 200) if counts else _HINT)
        self.show_problem("")

    def _ask_for_other(self) -> None:
        """Opens the plain form. Unless that is cancelled, its unit is added with those picked."""
        name = "" if self._found_rows else self._search.text().strip()
        self._other = UnitDialog(
            self, self._layout, default_unit(self._layout).but(name=name)
        ).ask()
        if self._other:
            self.buttons.accepted.emit()
        self._other = None  # If the army was full, it must not come unseen with the next try.

    def _read_units(self) -> list[Unit]:
        """Returns the units to add, or raises `TerrainError` if there are none or too many."""
        units = [unit for row in self._rows for unit in row.read()]
        units += [self._other] if self._other else []
        if not units:
            raise TerrainError("Pick a unit first.")
        with_new_units(self._layout, self._player, units)  # It raises if the army would overflow.
        return units
