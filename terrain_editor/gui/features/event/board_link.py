"""Opens one of an event's boards in the editor, and copies each edit back into the event."""

from PySide6.QtCore import QObject, Qt

from terrain_editor.editing.privacy import with_plans_of, without_plans
from terrain_editor.events.changes.boards import with_edited_board
from terrain_editor.events.room_maps import RoomMap, find_room_map
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.documents.saving import DocumentSaver
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.model import EventTable, Layout
from terrain_editor.model.base.english import shorten
from terrain_editor.sheets.content.titles import own_title


class BoardLink(QObject):
    """While it lasts, the editor and the event show the same board, whichever changes it.

    Armies, plans and a picture to trace stay in the editor, since an event is handed out. So does
    the title that names the board's table and round, which is worked out and so is always true.
    """

    def __init__(self, event: EventDocument, editor: Document, saving: DocumentSaver) -> None:
        """Starts watching the editor and the event for changes, with no board lent yet."""
        super().__init__(event)
        self._event, self._editor, self._saving = event, editor, saving
        self._lent: tuple[int, int] | None = None
        """The table's number and the round's id of the board that is lent."""
        self._heading = ""
        """The title that the editor has been given for a board that has none."""
        self._agreed: Layout | None = None
        """The board as both last had it."""
        self._is_copying = False
        """Whether the event is changing because the editor has."""
        editor.replaced.connect(self._forget_link)
        editor.settled.connect(self._follow_editor, Qt.ConnectionType.QueuedConnection)
        event.changed.connect(self._follow_event)

    def open_in_editor(self, room_map: RoomMap) -> bool:
        """Opens a map in the editor, as most of its tables have it. Returns False if the user keeps
        their own board.
        """
        if taken := self._saving.may_drop_changes():
            table, index = room_map.builds[0].tables[0], room_map.round
            self._agreed = _read_board(table, index)
            heading = self._make_heading(table, index)
            self._editor.replace(self._agreed.but(title=self._agreed.title or heading), None)
            self._lent, self._heading = (table.number, self._event.round_ids[index]), heading
            whose = f"{shorten(room_map.where).lower()} in round {index + 1}"
            self._editor.remarked.emit(f"Changes go to {whose}. Club › Show the Event goes back.")
        return taken

    def read_open_board(self) -> Layout:
        """Returns the editor's board, without any title that the link has given it."""
        board = self._editor.committed
        return board.but(title="") if self._lent and board.title == self._heading else board

    def unlink_board(self) -> None:
        """Ends the link. The editor keeps the board, but without the event's title."""
        if self._lent:
            self._show_in_editor(self.read_open_board())
            self._editor.remarked.emit("This board is no longer part of the event.")

    def _forget_link(self) -> None:
        """Forgets the link, since the editor has opened something else."""
        self._lent = None

    def _make_heading(self, table: EventTable, index: int) -> str:
        """Returns the title that says whose board this is in the round at `index`."""
        event = self._event.current
        where = find_room_map(event, index, table.number).where
        return event.heading(shorten(where, 28), index + 1)

    def _find_linked_board(self) -> tuple[EventTable, int] | None:
        """Returns the table and the round's index of the linked board, if it can still be edited."""
        event, ids = self._event.planned, self._event.round_ids
        if not event or not self._lent or self._lent[1] not in ids:
            return None
        number, index = self._lent[0], ids.index(self._lent[1])
        table = next((table for table in event.tables if table.number == number), None)
        return (table, index) if table and not event.rounds[index].letters else None

    def _follow_event(self) -> None:
        """Shows the event's change to the linked board in the editor, or unlinks it if it is gone."""
        if not (place := self._find_linked_board()):
            self.unlink_board()
            return
        if self._is_copying:
            return
        table, index = place
        layout, heading = _read_board(table, index), self._make_heading(table, index)
        if layout != self._agreed or heading != self._heading:
            self._agreed, self._heading = layout, heading
            lent = self._lent  # Opening a board in the editor ends the loan.
            self._show_in_editor(layout.but(title=layout.title or heading))
            self._lent = lent

    def _show_in_editor(self, layout: Layout) -> None:
        """Opens `layout` in the editor, with the plans that the editor has. Unsaved ones stay unsaved."""
        before = self._editor.committed
        has_unsaved_plans = self._editor.is_modified and before != without_plans(before)
        self._editor.replace(with_plans_of(layout, before), None)
        if has_unsaved_plans:
            self._editor.mark_unsaved()

    def _follow_editor(self) -> None:
        """Copies the editor's change to the linked board into the event, as one undo step there."""
        place, edited = self._find_linked_board(), without_plans(self.read_open_board())
        if not place or not self._agreed or edited == without_plans(self._agreed):
            return
        table, index = place
        self._agreed = edited
        changed = with_edited_board(self._event.current, table, index, edited)
        self._is_copying = True
        self._event.edit("edit a map", changed)
        self._is_copying = False
        if edited == self.read_open_board():
            self._editor.history.setClean()  # The event now holds it all, and asks to be saved.


def _read_board(table: EventTable, index: int) -> Layout:
    """Returns a table's board in a round, without the heading that an old event stored as its title."""
    layout = table.boards[index].layout
    return layout.but(title=own_title(layout))
