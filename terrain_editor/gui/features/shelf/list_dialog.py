"""A collection as a list: names, exact sizes, boxes, photos, import and export."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QPushButton,
    QTableWidget,
    QTableWidgetItem,
    QWidget,
)

from terrain_editor.drawing.images.photos import image_of
from terrain_editor.files.collections import collection_file
from terrain_editor.files.collections.collection_file import FIELDS
from terrain_editor.gui.base.dialogs.files import ask_for_file_to_open, ask_for_file_to_save
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.messages import ask, confirm_discard, show_warning
from terrain_editor.gui.base.dialogs.photo import ask_for_photo
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.features.shelf.delegates import KindDelegate, TerrainClassDelegate
from terrain_editor.gui.features.shelf.importing import ImportDialog
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.library.pieces.plain_sizes import plain_sides
from terrain_editor.library.pieces.varieties import guess_kind, kind_from_word
from terrain_editor.model import Game, Item, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text, shorten
from terrain_editor.model.base.errors import quote_input

_WIDE_COLUMNS = {"name": 170, "box": 100, "shape": 80, "kind": 74, "class": 160, "on": 120}
_WITH_SAVES = ("ground", "sight", "cover", "armour", "capacity")
_NARROW_COLUMN = 60
_NAME, _PHOTO = FIELDS.index("name"), Qt.ItemDataRole.UserRole
_KIND, _SUGGESTED = FIELDS.index("kind"), Qt.ItemDataRole.UserRole + 1
_PHOTO_PIXELS = 400
_SPREADSHEETS = "Spreadsheets (*.csv *.tsv *.txt *.xlsx *.xls *.ods)"


class ListDialog(FormDialog):
    """Edits the collection as a table, whose cells are read by the same rules as a file's."""

    def __init__(self, parent: QWidget, items: Sequence[Item], game: Game, name: str) -> None:
        """Builds an editable table of the items, with buttons for rows, photos, import and export."""
        super().__init__(parent, f"{shorten(name)}, as a list", "Keep")
        self._game = game
        self.table = QTableWidget(0, len(FIELDS))
        self.table.setAccessibleName("Pieces")
        self.table.setHorizontalHeaderLabels([field.title() for field in FIELDS])
        self.table.setHorizontalHeaderItem(FIELDS.index("on"), QTableWidgetItem("Stands on"))
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Interactive)
        self.table.setTabKeyNavigation(False)
        self.table.setWordWrap(False)
        self.notes = PlainLabel(
            "Add a row and type its name. Lengths are inches, unless you type 15cm or 150mm."
        )
        self._show_columns_for_game()
        buttons = QHBoxLayout()
        for text, action in (
            ("Add a row", self._add_row),
            ("Remove rows", self._remove_rows),
            ("Photo…", self._choose_photo),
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
        self.table.setItemDelegateForColumn(_KIND, KindDelegate(self.table))
        self.table.itemChanged.connect(self._fill_in_row)
        self._original = self._rows(), self._photos()
        self.resize(1040, 560)

    def ask(self) -> tuple[Item, ...] | None:
        """Shows the dialog, and returns the edited items, or `None` if the user cancels."""
        return self.run_until_valid(self._items)

    def reject(self) -> None:
        """Closes the dialog, but asks first if that would lose changes."""
        if (self._rows(), self._photos()) == self._original or confirm_discard(
            self, "the collection"
        ):
            super().reject()

    def _show_columns_for_game(self) -> None:
        """Shows the columns that the game has a use for. Hidden ones keep what they hold, for other games."""
        table, game, column = self.table, self._game, FIELDS.index("class")
        for field in ("outline", *(_WITH_SAVES if game.terrain else ["class"])):
            table.setColumnHidden(FIELDS.index(field), True)
        if game.terrain:
            table.setHorizontalHeaderItem(column, QTableWidgetItem("Counts as"))
            table.setItemDelegateForColumn(column, TerrainClassDelegate(game, table))
            table.horizontalHeader().moveSection(column, FIELDS.index("kind") + 1)
            self.notes.setText(
                f"{self.notes.text()} Double-click under Counts as to say what a piece is in "
                f"{shorten(game.name, 60)}; left blank, it counts as whatever is nearest."
            )

    def _rows(self) -> list[list[str]]:
        """Returns the text of every cell, row by row."""
        columns = range(len(FIELDS))
        return [
            [self._text(row, column) for column in columns] for row in range(self.table.rowCount())
        ]

    def _text(self, row: int, column: int) -> str:
        cell = self.table.item(row, column)
        return cell.text().strip() if cell else ""

    def _items(self) -> tuple[Item, ...]:
        """Returns the items in the table, with their photos, or raises `TerrainError` for a bad cell."""
        rows = self._rows()
        if not any(map(any, rows)):
            return ()
        for cells in rows:
            if cells[_NAME] and not (
                cells[_KIND] or cells[FIELDS.index("on")] or cells[FIELDS.index("class")]
            ):
                raise TerrainError(_ask_for_kind(cells[_NAME]))
        items, photos = collection_file.collection_from_rows(rows, self._game).items, self._photos()
        return tuple(item.but(photo=photos.get(item.name, "")) for item in items)

    def _photos(self) -> dict[str, str]:
        """Returns the photos by their items' names. Each is kept in the name's cell, and so
        outlives a renaming.
        """
        cells = filter(None, (self.table.item(row, _NAME) for row in range(self.table.rowCount())))
        return {_name_in(cell): cell.data(_PHOTO) for cell in cells if cell.data(_PHOTO)}

    def _set_photo(self, name: str, photo: str) -> None:
        """Gives every row of this name an encoded photo, or with "" none."""
        image = image_of(photo)
        for row in range(self.table.rowCount()):
            if (cell := self.table.item(row, _NAME)) and _name_in(cell) == name:
                cell.setData(_PHOTO, photo)
                cell.setIcon(QIcon(QPixmap.fromImage(image)) if image else QIcon())

    def _choose_photo(self) -> None:
        """Asks for a photo of the piece in the current row, or removes the one that it has."""
        cell = self.table.item(self.table.currentRow(), _NAME)
        try:
            item = next(
                (listed for listed in self._items() if cell and listed.name == _name_in(cell)), None
            )
        except TerrainError as error:
            self.show_problem(str(error))
            return
        self.show_problem("" if item else "Click the row of a piece first.")
        if not item:
            return
        title = f"A photo of {shorten(item.name)}, from above"
        choices = ("Choose another", "Remove it", "Cancel")
        answer = ask(self, "This piece has a photo.", choices) if item.photo else choices[0]
        if answer == "Remove it":
            self._set_photo(item.name, "")
        elif answer != "Cancel":
            photo = ask_for_photo(self, title, piece_of(item).parts[0].shape, _PHOTO_PIXELS)
            if sum(map(len, (self._photos() | {item.name: photo}).values())) > limits.PHOTO_TEXT:
                self.show_problem("There is no room for more photos. Remove one first.")
            elif photo:
                self._set_photo(item.name, photo)

    def _append(self, items: Sequence[Item]) -> None:
        """Adds rows for these items at the end of the table."""
        start = self.table.rowCount()
        rows = list(collection_file.rows_of(items))
        self.table.setRowCount(start + len(rows))
        with QSignalBlocker(self.table):
            for row, cells in enumerate(rows, start):
                for column, cell in enumerate(cells):
                    self.table.setItem(row, column, QTableWidgetItem(_cell_text(cell)))
        for item in items:
            if item.photo:
                self._set_photo(item.name, item.photo)
        for column, field in enumerate(FIELDS):
            self.table.setColumnWidth(column, _WIDE_COLUMNS.get(field, _NARROW_COLUMN))

    def _add_row(self) -> None:
        """Adds an empty row, ready for its name to be typed."""
        self.table.insertRow(row := self.table.rowCount())
        self.table.setCurrentCell(row, _NAME)
        self.table.setFocus()

    def _fill_in_row(self, cell: QTableWidgetItem) -> None:
        """Gives a typed row the kind that its name suggests, or asks for one, and that kind's usual size.

        What was suggested for an earlier name is replaced, but never what the user gave.
        """
        row, column = cell.row(), cell.column()
        if column not in (_NAME, _KIND):
            return
        with QSignalBlocker(self.table):
            if column == _NAME:
                self._suggest(row, "kind", guess_kind(cell.text()) or "")
            kind = kind_from_word(self._text(row, _KIND))
            sizes = plain_sides().get(kind, ()) if kind else ()
            width, depth = sizes[len(sizes) // 2] if sizes else (None, None)
            self._suggest(row, "width", _cell_text(width))
            self._suggest(row, "depth", _cell_text(depth))
            self._suggest(row, "quantity", "1")
        is_unknown = self._text(row, _NAME) and not self._text(row, _KIND)
        self.show_problem(_ask_for_kind(self._text(row, _NAME)) if is_unknown else "")

    def _suggest(self, row: int, field: str, text: str) -> None:
        """Puts text in a cell that is empty, or that still holds an earlier suggestion."""
        column = FIELDS.index(field)
        cell = self.table.item(row, column) or QTableWidgetItem()
        if not cell.text() or cell.text() == cell.data(_SUGGESTED):
            cell = QTableWidgetItem(text)
            cell.setData(_SUGGESTED, str(text))
            self.table.setItem(row, column, cell)

    def _remove_rows(self) -> None:
        """Removes every row that has a selected cell."""
        for row in sorted({index.row() for index in self.table.selectedIndexes()}, reverse=True):
            self.table.removeRow(row)

    def _import(self) -> None:
        """Asks for a spreadsheet, and adds its pieces to the table or puts them in place of what is there."""
        path = ask_for_file_to_open(self, "Import a collection", _SPREADSHEETS)
        if not path:
            return
        try:
            items = ImportDialog(self, path, self._game).ask()
        except TerrainError as error:
            show_warning(self, str(error))
            return
        if not items:
            return
        if self.table.rowCount():
            answer = ask(
                self, "Add these to the list, or replace it?", ("Add", "Replace", "Cancel")
            )
            if answer == "Cancel":
                return
            if answer == "Replace":
                photos = self._photos()
                items = tuple(item.but(photo=photos.get(item.name, "")) for item in items)
                self.table.setRowCount(0)
        self._append(items)
        self.notes.setText(f"Imported {count_text(sum(item.quantity for item in items), 'piece')}.")

    def _export(self) -> None:
        """Asks for a file, and writes the table's items to it."""
        try:
            items = self._items()
            path = ask_for_file_to_save(
                self, "Export the collection", "collection", collection_file.FORMATS
            )
            if path:
                collection_file.write_collection(items, path)
        except TerrainError as error:
            self.show_problem(str(error))


def _ask_for_kind(name: str) -> str:
    """Returns the question about a row whose name does not say what it is."""
    return f"What kind of terrain is {quote_input(name)}? Double-click under Kind to choose."


def _name_in(cell: QTableWidgetItem) -> str:
    """Returns a cell's text as an item's name, with single spaces between its words."""
    return " ".join(cell.text().split())


def _cell_text(cell: str | float | None) -> str:
    """Returns a value as a cell shows it: a number in its shortest form, and `None` as a blank."""
    if cell is None:
        return ""
    return cell if isinstance(cell, str) else f"{cell:g}"
