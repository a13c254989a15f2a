"""The list of a collection that is in use, such as an event's, with a column for what is spare."""

from contextlib import suppress

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QTableWidgetItem, QWidget

from terrain_editor.files.collections.collection_file import FIELDS, rows_of
from terrain_editor.gui.base.dialogs.progress import show_busy
from terrain_editor.gui.base.hooks import ItemsInUse
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.shelf.list_dialog import ListDialog
from terrain_editor.model import Game, Item, TerrainError
from terrain_editor.model.collection import tally

_QUANTITY, _SPARE = FIELDS.index("quantity"), len(FIELDS)
_USED = Qt.ItemDataRole.UserRole


def edit_items_in_use(_editor: Editor, parent: QWidget, game: Game, listed: ItemsInUse) -> None:
    """Lets the user edit the list, until its owner takes the result or the user cancels."""
    SparesDialog(parent, game, listed).ask()


class SparesDialog(ListDialog):
    """Edits a list of items, and shows beside each quantity how many of it are spare."""

    def __init__(self, parent: QWidget, game: Game, listed: ItemsInUse) -> None:
        """Builds the list, with one more column that the user cannot edit."""
        super().__init__(parent, listed.items, game, listed.name)
        self._listed = listed
        self._originals: dict[Item, Item] = {}
        """The items by what their untouched rows are read as, since a cell rounds its number."""
        with suppress(TerrainError):
            if len(read := self._items()) == len(listed.items):
                pairs = zip(read, listed.items, strict=True)
                self._originals = {new.but(quantity=1): old for new, old in pairs}
        self.notes.setText(f"Only this event's own copy changes. {self.notes.text()}")
        self._add_spare_column()
        self.table.itemChanged.connect(self._follow_quantity)

    def ask(self) -> tuple[Item, ...] | None:
        """Shows the dialog until the list's owner takes the edited items, and returns them, or `None`."""

        def hand_over() -> tuple[Item, ...]:
            items = tuple(
                self._originals.get(item.but(quantity=1), item).but(quantity=item.quantity)
                for item in self._items()
            )
            with show_busy(self, "Checking the tables…"):
                self._listed.keep(items)
            return items

        return self.run_until_valid(hand_over)

    def _add_spare_column(self) -> None:
        """Adds the column after the quantities. Each item's cell keeps how many of it are used."""
        table, used, row = self.table, tally(self._listed.used), 0
        table.setColumnCount(_SPARE + 1)
        table.setHorizontalHeaderItem(_SPARE, QTableWidgetItem("Spare"))
        table.setColumnWidth(_SPARE, table.columnWidth(_QUANTITY))
        header = table.horizontalHeader()
        header.moveSection(_SPARE, header.visualIndex(_QUANTITY) + 1)
        for item in self._listed.items:
            taken = min(item.quantity, used[item.but(quantity=1)])
            used[item.but(quantity=1)] -= taken
            self._show_spare(row, taken)
            row += len(list(rows_of([item])))

    def _follow_quantity(self, cell: QTableWidgetItem) -> None:
        """Counts a row's spare pieces again when it is edited. A row that stands on another has none."""
        if not self._text(cell.row(), FIELDS.index("on")):
            spare = self.table.item(cell.row(), _SPARE)
            self._show_spare(cell.row(), (spare.data(_USED) or 0) if spare else 0)

    def _show_spare(self, row: int, used: int) -> None:
        """Shows how many of a row's pieces are left when so many are used, or how many too few there are."""
        quantity = self._text(row, _QUANTITY)
        left = int(quantity) - used if quantity.isdecimal() and len(quantity) < 9 else 0
        cell = QTableWidgetItem(f"{-left} short" if left < 0 else str(left or ""))
        cell.setData(_USED, used)
        cell.setFlags(Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable)
        with QSignalBlocker(self.table):
            self.table.setItem(row, _SPARE, cell)
