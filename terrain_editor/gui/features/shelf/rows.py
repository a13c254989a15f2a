"""This table model shows each row of an imported file beside its interpretation."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, Qt, Signal
from PySide6.QtGui import QColor

from terrain_editor.files.collections.interpretation import Interpretation
from terrain_editor.files.collections.lines import ListLine
from terrain_editor.files.collections.terrain_lists import TerrainList
from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.gui.base.widgets.palette_cells import Index
from terrain_editor.model.base.english import shorten

Role = Qt.ItemDataRole
USE, UNDERSTOOD, FIRST_CELL = range(3)  # Columns.
# Translucent, to suit a light or a dark window.
_UNCLEAR, _GUESSED, _GREY = QColor(220, 50, 40, 80), QColor(240, 180, 0, 70), QColor(128, 128, 128)
_TOP = QModelIndex()


class ImportRows(QAbstractTableModel):
    """The import dialog's table model. It only signals the user's changes, which come back through `show`."""

    cell_edited = Signal(object, int, str)
    """The user has retyped a cell. It carries the line, the cell's index and the new text."""
    line_ticked = Signal(object, bool)
    """The user has ticked or unticked a line. It carries the line, and whether it is now ticked."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.rows: list[TerrainList | ListLine] = []
        self._widest = 0

    def show(self, read: Interpretation) -> None:
        """Shows each block's row of headings and its lines, in place of the last."""
        lines: dict[int, list[ListLine]] = {id(block): [] for block in read.blocks}
        for line in read.lines:
            lines[id(line.block)].append(line)
        rows: list[TerrainList | ListLine] = []
        for block in read.blocks:
            rows += [block, *lines[id(block)]]
        widest = max((len(_cells(row)) for row in rows), default=0)
        if (len(rows), widest) == (len(self.rows), self._widest):  # The view keeps its place.
            self.rows = rows
            self.dataChanged.emit(
                self.index(0, 0), self.index(len(rows) - 1, FIRST_CELL + widest - 1)
            )
            return
        self.beginResetModel()
        self.rows, self._widest = rows, widest
        self.endResetModel()

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else FIRST_CELL + self._widest

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        """Returns a line's row number in the spreadsheet, or a column's heading."""
        if role != Role.DisplayRole:
            return None
        if orientation is Qt.Orientation.Vertical:
            row = self.rows[section]
            return str(row.index + 1) if isinstance(row, ListLine) else ""
        if section < FIRST_CELL:
            return ("Use", "Understood as")[section]
        headings = _cells(self.rows[0])[section - FIRST_CELL :]
        return shorten(headings[0], 20) if headings else ""

    def flags(self, index: Index) -> Qt.ItemFlag:
        """Lets the user tick a line's Use box and edit its spreadsheet cells, and only select the rest."""
        flags = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
        if not index.isValid() or not isinstance(row := self.rows[index.row()], ListLine):
            return flags
        if index.column() == USE:
            return flags | Qt.ItemFlag.ItemIsUserCheckable
        is_cell = 0 <= index.column() - FIRST_CELL < len(row.cells)
        return flags | Qt.ItemFlag.ItemIsEditable if is_cell else flags

    def data(self, index: Index, role: int = 0) -> Any:
        """Returns a cell's text, tick, tooltip or colour, which marks it as unclear, guessed or unused."""
        row, column, at = self.rows[index.row()], index.column(), index.column() - FIRST_CELL
        if isinstance(row, TerrainList):
            title = f"{shorten(row.sheet.name)}: the" if row.sheet.name else "The"
            is_shown = role == Role.DisplayRole and column == UNDERSTOOD
            return f"{title} columns mean →" if is_shown else None
        problem = row.problems.get(at) if at >= 0 else " ".join(row.problems.values())
        note = row.notes.get(at) if at >= 0 else " ".join(row.notes.values())
        match role:
            case Role.CheckStateRole if column == USE:
                return Qt.CheckState.Unchecked if row.is_skipped else Qt.CheckState.Checked
            case Role.DisplayRole | Role.EditRole if column != USE:
                return _interpretation_text(row) if at < 0 else "".join(row.cells[at : at + 1])
            case Role.BackgroundRole if column != USE and (problem or (note and row.item)):
                return _UNCLEAR if problem else _GUESSED
            case Role.ForegroundRole if not row.item and not row.problems:
                return _GREY
            case Role.ToolTipRole if problem or note:
                return tooltip(problem or note or "")
        return None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        """Signals that a line was ticked or a cell edited, and changes nothing itself."""
        line = self.rows[index.row()]
        if role == Role.CheckStateRole:
            self.line_ticked.emit(line, Qt.CheckState(value) is Qt.CheckState.Checked)
        else:
            self.cell_edited.emit(line, index.column() - FIRST_CELL, value.strip())
        return True


def _cells(row: TerrainList | ListLine) -> list[str]:
    """Returns the texts in a row: a block's headings, or a line's cells."""
    return row.headings if isinstance(row, TerrainList) else row.cells


def _interpretation_text(line: ListLine) -> str:
    """Returns a few words on what a line was taken to be: an item with its size, or why it is not one."""
    if not (item := line.item):
        if line.is_skipped or line.block.problem:
            return "Skipped" if line.is_skipped else ""
        return "Unclear" if line.problems else "Not a piece"
    sides = " × ".join(
        f"{round(side, 1):g}" for side in (item.width, item.depth, item.height) if side
    )
    kind = f"on {shorten(line.on)}" if line.on else item.kind
    return f"{item.quantity} × {shorten(item.name, 28)}: {kind}, {sides} in"
