"""Adds and removes tables, and changes the terrain that they have."""

from collections import Counter
from functools import partial

from PySide6.QtWidgets import QLineEdit, QSpinBox, QWidget

from terrain_editor.events.changes.borrowing import use_spares_for_loans
from terrain_editor.events.changes.collection import (
    CollectionChange,
    change_collection,
)
from terrain_editor.events.changes.missing_piece import piece_removal_job, spare_for, with_spare
from terrain_editor.events.changes.schedule import check_room_to_grow
from terrain_editor.events.changes.tables import (
    TO_BORROW,
    NewTables,
    draft_new_tables,
    without_table,
)
from terrain_editor.events.replanning import lay_out_tables
from terrain_editor.events.room_maps import RoomMap
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.messages import ask, show_warning
from terrain_editor.gui.base.dialogs.progress import show_busy
from terrain_editor.gui.base.widgets.chooser import Chooser
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.event.changes.maps import lay_out
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.library.games import game_of
from terrain_editor.model import Event, EventTable, Item, Items, Layout, Piece, Table, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten
from terrain_editor.model.collection import items_of
from terrain_editor.model.event import tables_text
from terrain_editor.model.table import parse_table
from terrain_editor.sheets.measurements import number_pieces

_BORROW, _EDIT_FIRST = "Add, and borrow these", "Edit the collection…"
_MOST_LINES = 16  # Of a list in a message, which must fit a small screen.


class TableChanges:
    """Makes the organiser's changes to an event's tables. One that cannot be made raises `TerrainError`."""

    def __init__(self, window: QWidget, editor: Editor, document: EventDocument) -> None:
        self._window, self._editor, self._document = window, editor, document

    def add(self) -> None:
        """Asks how many tables to add and of what size, settles what they lack, and lays them out."""
        check_room_to_grow(self._document.current, tables=1)
        if not (wanted := self._ask_for_new_tables()) or not (new := self._find_kits(*wanted)):
            return
        if changed := lay_out(self._window, partial(lay_out_tables, new.event, new.tables)):
            self._document.edit("add tables", changed)
            added = tables_text(table.number for table in new.tables)
            self._document.remarked.emit(f"Added {added.lower()}.")

    def remove(self, shown: RoomMap) -> None:
        """Asks which table to take out, starting from the last that has the map on show, and does so."""
        event = self._document.current
        if len(event.tables) == 1:
            raise TerrainError("That is the only table.")
        chooser = _make_table_chooser(event, shown.tables[-1])
        dialog = FormDialog(self._window, "Remove a table", "Take it out")
        dialog.add("Table", chooser)
        dialog.form.addRow(PlainLabel("Its terrain becomes spare. The others keep their numbers."))
        if changed := dialog.run_until_valid(lambda: without_table(event, chooser.value.number)):
            self._edit_with_new_spares("remove a table", changed)

    def drop_piece(self, shown: RoomMap) -> None:
        """Asks which table's piece is missing, and uses a spare for it or lays the table out without it."""
        event = self._document.current
        if not (missing := self._ask_for_missing_piece(shown)):
            return
        table, piece = missing
        with show_busy(self._window, "Looking for a spare…"):
            spare = spare_for(event, table, piece)
        without = f"Without it, the boards of table {table.number} are evened and become its own."
        if spare:
            box = f", in the box {shorten(spare.box)}" if spare.box else ""
            found = f"There is a spare that fits: {_describe_item(shown.layout, spare)}{box}."
            answer = ask(self._window, found, ("Use the spare", "Do without", "Cancel"))
        else:
            answer = ask(self._window, f"No spare fits. {without}", ("Do without", "Cancel"))
        if spare and answer == "Use the spare":
            self._document.edit("use a spare", with_spare(event, table, piece, spare))
        elif answer == "Do without" and (
            changed := lay_out(self._window, piece_removal_job(event, table, piece))
        ):
            self._document.edit("drop a piece", changed)

    def edit_collection(self) -> None:
        """Lets the user edit the event's own collection, and says what that does to its tables."""
        event, changes = self._document.current, list[CollectionChange]()
        if not event.items:
            raise TerrainError("This event uses no collection: each table has what its maps need.")

        def keep(items: Items) -> None:
            changes.append(change_collection(event, items))

        listed = hooks.ItemsInUse(
            "The event's collection", event.items, items_of(event.count_given()), keep
        )
        game = game_of(event.tables[0].boards[0].layout)
        self._editor.hook(hooks.EDIT_ITEMS_IN_USE)(self._window, game, listed)
        for changed, news in changes:
            self._edit_with_new_spares("change the collection", changed)
            if news:
                show_warning(self._window, _join_lines(news))

    def _edit_with_new_spares(self, text: str, changed: Event) -> None:
        """Takes `changed` as one undo step, with its spare terrain in place of what was to be borrowed."""
        with show_busy(self._window, "Looking through the spare terrain…"):
            event, news = use_spares_for_loans(changed)
        self._document.edit(text, event)
        self._document.remarked.emit(news)

    def _ask_for_new_tables(self) -> tuple[int, Table] | None:
        """Asks how many tables are to be added, and their size. Returns `None` on Cancel."""
        event = self._document.current
        [(usual, _)] = Counter(table.size for table in event.tables).most_common(1)
        how_many = QSpinBox(minimum=1, maximum=limits.EVENT_TABLES)
        size = QLineEdit(usual.label.replace("×", " x "))
        dialog = FormDialog(self._window, "Add tables", "Add")
        dialog.add("How many", how_many)
        dialog.add("Size", size)

        def read() -> tuple[int, Table]:
            check_room_to_grow(event, tables=how_many.value())
            units = event.tables[0].boards[0].layout.units
            return how_many.value(), parse_table(size.text(), units) if size.isModified() else usual

        return dialog.run_until_valid(read)

    def _find_kits(self, how_many: int, size: Table) -> NewTables | None:
        """Returns new tables with their kits, once the user has agreed to borrow whatever they lack."""
        while (new := draft_new_tables(self._document.current, how_many, size)).lacking:
            layout = new.event.tables[0].boards[0].layout
            lines = [f"{item.quantity} × {_describe_item(layout, item)}" for item in new.lacking]
            where = tables_text(table.number for table in new.tables).lower()
            text = (
                f"The spare terrain cannot fill {where}. This is lacking:\n\n{_join_lines(lines)}\n\n"
                f"If you go on, the packing lists have these in a box called “{TO_BORROW}”."
            )
            answer = ask(self._window, text, (_BORROW, _EDIT_FIRST, "Cancel"))
            if answer != _EDIT_FIRST:
                return new if answer == _BORROW else None
            self.edit_collection()
        return new

    def _ask_for_missing_piece(self, shown: RoomMap) -> tuple[EventTable, Piece] | None:
        """Asks for a table, and for a piece of its board in the round on show. Returns `None` on Cancel."""
        pieces = Chooser[Piece]("Piece")

        def offer_pieces(table: EventTable) -> None:
            numbered = number_pieces(table.boards[shown.round].layout)
            options = [
                (piece, f"{number}. {shorten(piece.name)}")
                for number, piece in numbered
                if piece.is_terrain
            ]
            pieces.offer(options, options[0][0] if options else None)

        def read() -> tuple[EventTable, Piece]:
            if not pieces.count():
                raise TerrainError("That table has no terrain.")
            return tables.value, pieces.value

        tables = _make_table_chooser(self._document.current, shown.tables[0])
        tables.activated.connect(lambda: offer_pieces(tables.value))
        offer_pieces(tables.value)
        dialog = FormDialog(self._window, "Piece missing")
        dialog.add("Table", tables)
        dialog.add("Piece", pieces)
        dialog.form.addRow(
            PlainLabel(f"Pieces are numbered as on round {shown.round + 1}'s sheet.")
        )
        return dialog.run_until_valid(read)


def _make_table_chooser(event: Event, first: EventTable) -> Chooser[EventTable]:
    """Returns a chooser of any of the event's tables, which starts at `first`."""
    options = ((table, f"Table {table.number}") for table in event.tables)
    return Chooser[EventTable]("Table").offer(options, first)


def _describe_item(layout: Layout, item: Item) -> str:
    """Returns an item's name and its size in a board's unit, such as `Wood, 8 × 6 in`."""
    units = layout.units
    return f"{shorten(item.name)}, {units.number_text(item.width, 1)} × {units.text(item.depth, 1)}"


def _join_lines(lines: list[str]) -> str:
    """Returns the lines one under another, or side by side if they are too many for that."""
    return "\n".join(lines) if len(lines) <= _MOST_LINES else shorten("; ".join(lines), 1500)
