"""This dialog shows how a spreadsheet is interpreted, and lets the user correct that."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPushButton, QTableView, QWidget

from terrain_editor.files.collections.cells.values import KINDS
from terrain_editor.files.collections.interpretation import (
    ImportChoices,
    choose_default_sheet,
    interpret_sheets,
    problems_of,
)
from terrain_editor.files.collections.lines import ListLine
from terrain_editor.files.collections.spreadsheet import is_workbook, read_sheets
from terrain_editor.files.collections.terrain_lists import TerrainList, score_as_list
from terrain_editor.files.disk import failing_to, read_bytes
from terrain_editor.files.text import CODE_PAGES
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import PlainLabel, button_text
from terrain_editor.gui.features.shelf.rows import FIRST_CELL, UNDERSTOOD, USE, ImportRows
from terrain_editor.model import Game, Item, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text, shorten
from terrain_editor.model.base.errors import quote_input

_UNITS = {"": "As the file says", "in": "Inches", "cm": "Centimetres", "mm": "Millimetres"}
_ENCODINGS = {"utf-8": "Unicode (UTF-8)", "utf-16": "Unicode (UTF-16)", **CODE_PAGES}
_OWN_WORDS = {"": "Not used", "size": "Size (6x4)", "on": "Stands on", "category": "Counts as"}
_MEANINGS = {
    field: _OWN_WORDS.get(field, field.title())
    for field in (
        *("", "name", "kind", "size", "length", "width", "depth", "height", "quantity", "unit"),
        *("diameter", "shape", "box", "table", "on", "category", "ground", "sight", "cover"),
        *("armour", "capacity", "outline"),
    )
}
_MOST_BLOCKS = 30  # That have choosers for their columns.
_HOW = "Red is unclear, and amber is a guess. Double-click a cell to mend it, or untick its row."


class ImportDialog(FormDialog):
    """Shows how each row of a spreadsheet is understood. Making it raises `TerrainError` if the
    file is unreadable.
    """

    def __init__(self, parent: QWidget, path: Path, game: Game) -> None:
        """Reads the spreadsheet at `path`, and shows how each row was understood, ready for correction."""
        with failing_to("read", path):
            data = read_bytes(path, limits.COLLECTION_BYTES)
            sheets = read_sheets(data, score_as_list)
            choices = ImportChoices(sheets=tuple(filter(None, [choose_default_sheet(sheets).name])))
            read = interpret_sheets(sheets, choices, game)
        super().__init__(parent, f"Import {shorten(path.name)}", "Import")
        self._data, self._sheets, self._choices, self._understanding = data, sheets, choices, read
        self._game = game
        self._rows = ImportRows(self)
        # Queued, because the cell's editor is still closing.
        self._rows.cell_edited.connect(self._correct_cell, Qt.ConnectionType.QueuedConnection)
        self._rows.line_ticked.connect(lambda line, is_used: self._skip([line], not is_used))
        self.table = QTableView(wordWrap=False)
        self.table.setAccessibleName("Rows")
        self.table.setTabKeyNavigation(False)
        self.table.setModel(self._rows)
        self.table.selectionModel().currentChanged.connect(self._explain_row)
        self.remark, self.summary = PlainLabel(), PlainLabel(bold=True)
        self.remark.setMinimumHeight(3 * self.fontMetrics().height())
        self.notes = PlainLabel()
        self._word = PlainLabel(wrap=False)
        self._kind = Chooser[str]("Kind", self._map_word)
        self._skip_all = QPushButton("Skip the unclear rows", autoDefault=False)
        self._skip_all.clicked.connect(lambda: self._skip(self._understanding.unclear_lines, True))
        self._add_reading_options()
        self.form.addRow(self.notes)
        self.form.addRow(PlainLabel(_HOW))
        self.form.addRow(self.table)
        self.form.addRow(_side_by_side(self.remark, self._word, self._kind))
        self.form.addRow(_side_by_side(self.summary, self._skip_all))
        self._show_interpretation(columns=True)
        self._go_to_unclear_cell()
        self.resize(1100, 600)

    def ask(self) -> tuple[Item, ...] | None:
        """Shows the dialog, and returns the items to import, or `None` if the user cancels."""
        return self.run_until_valid(self._items)

    def _add_reading_options(self) -> None:
        """Adds the controls for the unit of bare numbers, a text file's encoding, and a workbook's sheets."""
        unit = Chooser[str]("Bare numbers", lambda unit: self._change(unit=unit))
        fields = [PlainLabel("Bare numbers are", wrap=False), unit.offer(_UNITS.items(), "")]
        if not is_workbook(self._data):
            guess = {"": f"As they seem: {self._sheets[0].code_page or 'Unicode'}"}
            encoding = Chooser[str]("Letters", self._decode).offer((guess | _ENCODINGS).items(), "")
            fields += [PlainLabel("Letters are", wrap=False), encoding]
        self.form.addRow(_side_by_side(*fields, PlainLabel(), wide=-1))
        self._boxes = {
            sheet.name: QCheckBox(
                button_text(shorten(sheet.name, 20) + " (hidden)" * sheet.is_hidden)
            )
            for sheet in self._sheets
            if sheet.rows
        }
        for name, box in self._boxes.items():
            box.setChecked(name in self._choices.sheets)
            box.clicked.connect(self._choose_sheets)
        if len(self._boxes) > 1:
            boxes = self._boxes.values()
            self.form.addRow(_side_by_side(PlainLabel("Sheets"), *boxes, PlainLabel(), wide=-1))

    def _items(self) -> tuple[Item, ...]:
        """Returns the items that were understood, or raises `TerrainError` if rows are unclear or
        there are none.
        """
        if unclear := self._understanding.unclear_lines:
            self._go_to_unclear_cell()
            raise TerrainError(f"Mend or skip {count_text(len(unclear), 'unclear row')} first.")
        if self._understanding.problem or not self._understanding.items:
            raise TerrainError(self._heading_problem() or "There are no pieces to import.")
        return self._understanding.items

    def _heading_problem(self) -> str:
        """Returns what is wrong with the columns' headings and how to mend it, or ""."""
        return (
            self._understanding.problem
            and f"{self._understanding.problem} Say above each column what it means."
        )

    def _change(self, **changes: Any) -> None:
        """Sets these fields of the user's choices, reads the sheets again by them, and shows the result."""
        choices = replace(self._choices, **changes)
        try:
            self._understanding = interpret_sheets(self._sheets, choices, self._game)
        except TerrainError as error:
            self.show_problem(str(error))
            return
        self._choices = choices
        self._show_interpretation(columns="sheets" in changes)

    def _choose_sheets(self) -> None:
        """Reads the sheets that are ticked. The last one cannot be unticked."""
        if names := tuple(name for name, box in self._boxes.items() if box.isChecked()):
            self._change(sheets=names)
        for name, box in self._boxes.items():
            box.setChecked(name in self._choices.sheets)

    def _decode(self, encoding: str) -> None:
        """Reads the file again in this encoding, or with "" in the one that it seems to have."""
        try:
            self._sheets = read_sheets(self._data, score_as_list, encoding)
        except TerrainError as error:
            self.show_problem(str(error))
        else:
            self._change(sheets=())

    def _correct_cell(self, line: ListLine, index: int, text: str) -> None:
        """Reads `text` in place of a line's cell at `index`."""
        self._change(
            mended={**self._choices.mended, (line.block.sheet.name, line.index, index): text}
        )

    def _skip(self, lines: list[ListLine], is_skipped: bool) -> None:
        """Leaves these lines out of the import, or takes them back in."""
        places, before = (
            {(line.block.sheet.name, line.index) for line in lines},
            self._choices.skipped,
        )
        self._change(skipped=before | places if is_skipped else before - places)

    def _map_word(self, kind: str) -> None:
        """Makes the current row's word for a kind mean `kind` in every row, and goes to the next
        unclear cell.
        """
        if line := self._current_line():
            self._change(words={**self._choices.words, line.word.lower(): kind})
            self._go_to_unclear_cell()

    def _choose_column(self, block: TerrainList, index: int, field: str) -> None:
        """Makes a block's column at `index` mean this field of an item."""
        self._change(
            columns={**self._choices.columns, (block.sheet.name, block.start, index): field}
        )

    def _current_line(self) -> ListLine | None:
        """Returns the file's line in the current row, or `None` if that is a row of headings or
        there is none.
        """
        index = self.table.currentIndex()
        row = self._rows.rows[index.row()] if index.isValid() else None
        return row if isinstance(row, ListLine) else None

    def _go_to_unclear_cell(self) -> None:
        """Makes the first unclear cell the current one, if there is any."""
        for at, row in enumerate(self._rows.rows):
            if isinstance(row, ListLine) and row.problems:
                self.table.setCurrentIndex(self._rows.index(at, FIRST_CELL + min(row.problems)))
                return

    def _show_interpretation(self, columns: bool) -> None:
        """Shows the rows, the notes and the summary as now understood. With `columns`, it renews
        their choosers.
        """
        read = self._understanding
        self._rows.show(read)
        if columns or not self.table.indexWidget(self._rows.index(0, FIRST_CELL)):
            self._add_column_choosers()
        pieces = count_text(sum(item.quantity for item in read.items), "piece")
        unclear = f", and {count_text(len(read.unclear_lines), 'unclear row')}" * bool(
            read.unclear_lines
        )
        self.summary.setText(f"{pieces}{unclear}.")
        self.notes.setText(shorten(" ".join(read.notes), 500))
        self.notes.setVisible(bool(read.notes))
        self._skip_all.setVisible(bool(read.unclear_lines))
        self.show_problem(self._heading_problem())
        self._explain_row()

    def _add_column_choosers(self) -> None:
        """Puts a chooser of its meaning above each column of each block, and sizes the columns."""
        table, rows = self.table, self._rows
        for at in range(rows.rowCount()):
            for column in range(FIRST_CELL, rows.columnCount()):
                if table.indexWidget(index := rows.index(at, column)):
                    table.setIndexWidget(index, None)  # type: ignore[arg-type]
        blocks = [(at, row) for at, row in enumerate(rows.rows) if isinstance(row, TerrainList)]
        for at, block in blocks[:_MOST_BLOCKS]:
            for column, heading in enumerate(block.headings):
                name = f"Meaning of {shorten(heading) or f'column {column + 1}'}"
                chooser = Chooser[str](name, partial(self._choose_column, block, column))
                field = block.columns[column].field if column in block.columns else ""
                chooser.allow_shrinking().offer(_MEANINGS.items(), field)
                table.setIndexWidget(rows.index(at, FIRST_CELL + column), chooser)
        for column in range(FIRST_CELL, rows.columnCount()):
            table.setColumnWidth(column, min(max(table.sizeHintForColumn(column) + 8, 96), 190))
        table.setColumnWidth(USE, 36)
        table.setColumnWidth(UNDERSTOOD, 330)

    def _explain_row(self) -> None:
        """Shows the current row's problems and guesses, and a chooser of what its word for a kind means."""
        line = self._current_line()
        said = [*problems_of(line), *line.notes.values()] if line else []
        self.remark.setText(shorten(" ".join(said), 300))
        word = line.word if line else ""
        self._word.setText(f"In every row, {quote_input(word)} is")
        classes = [
            category.name for category in self._game.terrain.values() if not category.feature
        ]
        kinds = dict.fromkeys([*(kind.title() for kind in KINDS), *classes])
        taken = line.item.kind.title() if line and line.item else ""
        self._kind.offer(
            ((kind, kind) for kind in kinds), self._choices.words.get(word.lower(), taken)
        )
        for widget in (self._word, self._kind):
            widget.setVisible(bool(word))


def _side_by_side(*widgets: QWidget, wide: int = 0) -> QHBoxLayout:
    """Returns a row of these widgets, in which the one at the index `wide` takes the spare room."""
    row = QHBoxLayout()
    for widget in widgets:
        row.addWidget(widget, stretch=int(widget is widgets[wide]))
    return row
