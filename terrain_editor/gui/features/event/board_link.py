"""Opens one of an event's boards in the editor, and copies each edit back into the event."""

from PySide6.QtCore import QObject, Qt

from terrain_editor.editing.privacy import with_plans_of, without_plans
from terrain_editor.events.changes.boards import with_edited_board
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.documents.saving import DocumentSaver
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.model import EventTable, Layout


class BoardLink(QObject):
    """While it lasts, the editor and the event show the same board, whichever changes it.

    Armies, plans and a picture to trace stay in the editor, since an event is handed out.
    """

    def __init__(self, event: EventDocument, editor: Document, saving: DocumentSaver) -> None:
        """Starts watching the editor and the event for changes, with no board lent yet."""
        super().__init__(event)
        self._event, self._editor, self._saving = event, editor, saving
        self._lent: tuple[int, int] | None = None
        """The table's number and the round's index of the board that is lent."""
        self._agreed: Layout | None = None
        """The board as both last had it."""
        editor.replaced.connect(self._forget_link)
        editor.settled.connect(self._follow_editor, Qt.ConnectionType.QueuedConnection)
        event.changed.connect(self._follow_event)

    def open_in_editor(self, table: EventTable, index: int) -> bool:
        """Opens a table's board for the round at `index` in the editor. Returns False if the user
        keeps their own.
        """
        if taken := self._saving.may_drop_changes():
            self._agreed = table.boards[index].layout
            self._editor.replace(self._agreed, None)
            self._lent = table.number, index
            is_shared = self._event.current.rounds[index].is_shared
            whose = "every table in this round" if is_shared else "this round of the event"
            self._editor.remarked.emit(f"Changes go into {whose}. Club › Show the Event goes back.")
        return taken

    def unlink_board(self) -> None:
        """Ends the link. The editor keeps the board, but without the event's title."""
        if self._lent:
            self._show_in_editor(self._editor.committed.but(title=""))

    def _forget_link(self) -> None:
        """Forgets the link, since the editor has opened something else."""
        self._lent = None

    def _find_linked_board(self) -> tuple[EventTable, int] | None:
        """Returns the table and the round's index of the linked board, if the event still has it."""
        for table, index, _ in self._event.planned.boards() if self._event.planned else ():
            if (table.number, index) == self._lent:
                return table, index
        return None

    def _follow_event(self) -> None:
        """Shows the event's change to the linked board in the editor, or unlinks it if it is gone."""
        if not (place := self._find_linked_board()):
            self.unlink_board()
            return
        table, index = place
        layout = table.boards[index].layout
        if layout is not self._agreed:
            self._agreed = layout
            lent = self._lent  # Opening a board in the editor ends the loan.
            self._show_in_editor(layout)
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
        place, edited = self._find_linked_board(), without_plans(self._editor.committed)
        if not place or not self._agreed or edited == without_plans(self._agreed):
            return
        table, index = place
        self._agreed = edited
        changed = with_edited_board(self._event.current, table, index, edited)
        self._event.edit("edit a board", changed)
        if edited == self._editor.committed:
            self._editor.history.setClean()  # The event now holds it all, and asks to be saved.
