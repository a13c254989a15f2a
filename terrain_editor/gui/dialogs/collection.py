"""My collection: the terrain that the user really owns."""

from collections.abc import Sequence

from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from terrain_editor.files import collection_file
from terrain_editor.files.collection_cells import KINDS
from terrain_editor.files.collection_file import FIELDS
from terrain_editor.gui.dialogs.files import file_to_open, file_to_save
from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.dialogs.messages import ask, may_drop, tell
from terrain_editor.gui.widgets.labels import PlainLabel
from terrain_editor.model.collection import Item
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.terrain import Kind
from terrain_editor.model.wording import counted

_BLANK = Item(name="New piece", kind=Kind.RUIN, width=6, depth=4)
_WIDE_COLUMNS = {"name": 170, "box": 100, "shape": 80, "kind": 74}
_NARROW_COLUMN = 60
_SPREADSHEETS = "Spreadsheets (*.csv *.tsv *.txt *.xlsx)"
_MOST_ERROR_LINES = 9
_MOST_NOTES = 6


class CollectionDialog(FormDialog):
    """Its cells are read by the same rules as a file's."""

    def __init__(self, parent: QWidget, items: Sequence[Item]) -> None:
        super().__init__(parent, "My collection", "Keep")
        self.table = QTableWidget(0, len(FIELDS))
        self.table.setAccessibleName("Pieces")
        self.table.setHorizontalHeaderLabels([field.title() for field in FIELDS])
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.table.setColumnHidden(FIELDS.index("outline"), True)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        self.notes = PlainLabel(
            f"Lengths are inches, unless you type 15cm or 150mm. Kinds: {', '.join(KINDS)}."
        )
        buttons = QHBoxLayout()
        for text, action in (
            ("Add a row", self._add_row),
            ("Remove rows", self._remove_rows),
            ("Import…", self._import),
            ("Export…", self._export),
        ):
            button = QPushButton(text, autoDefault=False)
            button.clicked.connect(action)
            buttons.addWidget(button)
        buttons.addStretch()
        self.form.addRow(buttons)
        self.form.addRow(self.table)
        self.form.addRow(self.notes)
        self._append(items)
        self._at_first = self._rows()
        self.resize(1040, 560)

    def ask(self) -> tuple[Item, ...] | None:
        return self.answer(self._items)

    def reject(self) -> None:
        if self._rows() == self._at_first or may_drop(self, "the collection"):
            super().reject()

    def _rows(self) -> list[list[str]]:
        def text(row: int, column: int) -> str:
            cell = self.table.item(row, column)
            return cell.text().strip() if cell else ""

        columns = range(len(FIELDS))
        return [[text(row, column) for column in columns] for row in range(self.table.rowCount())]

    def _items(self) -> tuple[Item, ...]:
        rows = self._rows()
        if not any(map(any, rows)):
            return ()
        return collection_file.collection_from_rows([FIELDS, *rows], 0).items

    def _append(self, items: Sequence[Item]) -> None:
        start = self.table.rowCount()
        self.table.setRowCount(start + len(items))
        for row, item in enumerate(items, start):
            for column, cell in enumerate(collection_file.cells_of(item)):
                self.table.setItem(row, column, QTableWidgetItem(_cell_text(cell)))
        for column, field in enumerate(FIELDS):
            self.table.setColumnWidth(column, _WIDE_COLUMNS.get(field, _NARROW_COLUMN))

    def _add_row(self) -> None:
        self._append([_BLANK])
        self.table.setCurrentCell(self.table.rowCount() - 1, 0)
        self.table.setFocus()

    def _remove_rows(self) -> None:
        for row in sorted({index.row() for index in self.table.selectedIndexes()}, reverse=True):
            self.table.removeRow(row)

    def _import(self) -> None:
        path = file_to_open(self, "Import a collection", _SPREADSHEETS)
        if not path:
            return
        try:
            read = collection_file.read_collection(path)
        except TerrainError as error:
            lines = str(error).splitlines()
            details = str(error) if len(lines) > _MOST_ERROR_LINES else ""
            tell(self, "\n".join(lines[:_MOST_ERROR_LINES]), details)
            return
        if self.table.rowCount():
            answer = ask(
                self, "Add these to the list, or replace it?", ("Add", "Replace", "Cancel")
            )
            if answer == "Cancel":
                return
            if answer == "Replace":
                self.table.setRowCount(0)
        self._append(read.items)
        self.notes.setText(_import_report(read.items, read.notes))

    def _export(self) -> None:
        try:
            items = self._items()
            path = file_to_save(
                self, "Export the collection", "collection", collection_file.FORMATS
            )
            if path:
                collection_file.write_collection(items, path)
        except TerrainError as error:
            self.complain(str(error))


def _cell_text(cell: str | float | None) -> str:
    if cell is None:
        return ""
    return cell if isinstance(cell, str) else f"{cell:g}"


def _import_report(items: Sequence[Item], notes: Sequence[str]) -> str:
    total = counted(sum(item.quantity for item in items), "piece")
    sentences = [f"Read {total} in {counted(len(items), 'row')}.", *notes[:_MOST_NOTES]]
    if len(notes) > _MOST_NOTES:
        sentences.append(f"And {len(notes) - _MOST_NOTES} more like these.")
    return " ".join(sentences)
