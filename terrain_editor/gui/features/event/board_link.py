"""Lends one of an event's boards to the editor, and takes each edit back into the event."""

from PySide6.QtCore import QObject, Qt

from terrain_editor.editing.privacy import with_plans_of, without_plans
from terrain_editor.events import late_changes
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.documents.saving import Saving
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.model import EventTable, Layout


class BoardLink(QObject):
    """While it lasts, the editor and the event show the same board, whichever changes it.

    Armies, plans and a picture to trace stay in the editor, since an event is handed out.
    """

    def __init__(self, event: EventDocument, editor: Document, saving: Saving) -> None:
        super().__init__(event)
        self._event, self._editor, self._saving = event, editor, saving
        self._lent: tuple[int, int] | None = None
        """The table's number and the round's index."""
        self._agreed: Layout | None = None
        """The board as both last had it."""
        editor.replaced.connect(self._end)
        editor.settled.connect(self._follow_editor, Qt.ConnectionType.QueuedConnection)
        event.changed.connect(self._follow_event)

    def begin(self, table: EventTable, index: int) -> bool:
        if taken := self._saving.may_drop_changes():
            self._agreed = table.boards[index].layout
            self._editor.replace(self._agreed, None)
            self._lent = table.number, index
            is_shared = self._event.current.rounds[index].is_shared
            whose = "every table in this round" if is_shared else "this round of the event"
            self._editor.remarked.emit(f"Changes go into {whose}. Club › Show the Event goes back.")
        return taken

    def call_in(self) -> None:
        """The editor keeps the board, but no longer under the event's heading."""
        if self._lent:
            self._renew(self._editor.committed.but(title=""))

    def _end(self) -> None:
        self._lent = None

    def _place(self) -> tuple[EventTable, int] | None:
        for table, index, _ in self._event.planned.boards() if self._event.planned else ():
            if (table.number, index) == self._lent:
                return table, index
        return None

    def _follow_event(self) -> None:
        if not (place := self._place()):
            self.call_in()
        elif place[0].boards[place[1]].layout is not self._agreed:
            self._agreed, lent = place[0].boards[place[1]].layout, self._lent
            self._renew(self._agreed)
            self._lent = lent

    def _renew(self, layout: Layout) -> None:
        """Shows `layout` with the plans that the editor has. Unsaved ones stay unsaved."""
        before = self._editor.committed
        has_unsaved_plans = self._editor.is_modified and before != without_plans(before)
        self._editor.replace(with_plans_of(layout, before), None)
        if has_unsaved_plans:
            self._editor.mark_unsaved()

    def _follow_editor(self) -> None:
        place, edited = self._place(), without_plans(self._editor.committed)
        if not place or not self._agreed or edited == without_plans(self._agreed):
            return
        table, index = place
        self._agreed = edited
        changed = late_changes.edited(self._event.current, table, index, edited)
        self._event.edit("edit a board", changed)
        if edited == self._editor.committed:
            self._editor.history.setClean()  # The event now holds it all, and asks to be saved.
