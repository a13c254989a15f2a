"""The open event."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.gui.base.documents.base import BaseDocument
from terrain_editor.gui.base.documents.file import FileRecord
from terrain_editor.model import Event
from terrain_editor.model.base.english import slug


class EventDocument(BaseDocument):
    """The event that is open, if any, with its undo history and its file."""

    changed = Signal()
    noun = "event"

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.planned: Event | None = None

    @property
    def current(self) -> Event:
        """Returns the open event. There must be one."""
        assert self.planned, "Its window shows only while there is an event."
        return self.planned

    @property
    def file_stem(self) -> str:
        return self.path.stem if self.path else slug(self.current.name)[:60] or "event"

    def to_bytes(self) -> bytes:
        return event_to_bytes(self.current)

    def replace(self, event: Event | None, file: FileRecord | None = None) -> None:
        """Opens another event, which `file` holds, or with `None` none, and clears the undo history."""
        self.history.clear()
        self.show(event)
        self.mark_saved(file)

    def edit(self, text: str, event: Event) -> None:
        """Makes `event` the document's, as one undo step named `text`."""
        self._push_undo_step(text, partial(self.show, self.current), partial(self.show, event))

    def show(self, event: Event | None) -> None:
        """Makes `event` the document's without an undo step, as for scores that are only worked out
        from it.
        """
        self.planned = event
        self.changed.emit()
