"""Lends one of an event's boards to the editor, and takes each edit back into the event."""

from PySide6.QtCore import QObject, Qt

from terrain_editor.gui.commands.filing import FileCommands
from terrain_editor.gui.document import Document
from terrain_editor.gui.event.document import EventDocument
from terrain_editor.model.event import Board, EventTable
from terrain_editor.model.layout import Layout


class Loan(QObject):
    def __init__(self, event: EventDocument, editor: Document, filing: FileCommands) -> None:
        super().__init__(event)
        self._event, self._editor, self._filing = event, editor, filing
        self._lent: tuple[int, int, Layout] | None = None
        """The table's number, the round's index, and the board as the event last had it."""
        editor.renewed.connect(self.end)
        editor.settled.connect(self._take_edit, Qt.ConnectionType.QueuedConnection)
        event.changed.connect(self._end_if_outdated)

    def begin(self, table: EventTable, index: int) -> bool:
        layout = table.boards[index].layout
        if taken := self._filing.take(layout):
            self._lent = table.number, index, layout
            self._editor.remarked.emit(
                "Changes go into this round of the event. Club › Show the Event goes back."
            )
        return taken

    def end(self) -> None:
        self._lent = None

    def _table(self) -> EventTable | None:
        """The lent board's table, unless the event has since changed or lost that board."""
        if not self._lent or not self._event.planned:
            return None
        number, index, layout = self._lent
        return next(
            (
                table
                for table, round_, board in self._event.planned.boards()
                if (table.number, round_) == (number, index) and board.layout is layout
            ),
            None,
        )

    def _end_if_outdated(self) -> None:
        if self._lent and not self._table():
            self.end()
            self._editor.remarked.emit("This board is no longer part of the event.")

    def _take_edit(self) -> None:
        table, edited = self._table(), self._editor.committed
        if not table or not self._lent or self._lent[2] == edited:
            return
        index = self._lent[1]
        self._lent = table.number, index, edited
        changed = table.with_board(index, Board(edited, locked=table.boards[index].locked))
        self._event.edit("edit a board", self._event.current.with_table(changed))
        self._editor.history.setClean()  # The event now holds the change, and asks to be saved.
