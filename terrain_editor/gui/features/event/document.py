"""The open event."""

from functools import partial
from itertools import count, islice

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
        self.round_ids: tuple[int, ...] = ()
        """A number for each round, which stays with it as others come and go. It is undone, but not saved."""
        self._new_ids = count()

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
        self._restore(event, tuple(islice(self._new_ids, len(event.rounds) if event else 0)))
        self.mark_saved(file)

    def edit(self, text: str, event: Event) -> None:
        """Makes `event` the document's, as one undo step named `text`, unless nothing has changed."""
        if event != self.current:
            self._push_event(text, event, self.round_ids)

    def add_round(self, event: Event) -> None:
        """Takes `event`, which has one more round at its end, as one undo step."""
        self._push_event("add a round", event, (*self.round_ids, next(self._new_ids)))

    def remove_round(self, index: int, event: Event) -> None:
        """Takes `event`, which lacks the round at `index`, as one undo step."""
        ids = self.round_ids[:index] + self.round_ids[index + 1 :]
        self._push_event("remove a round", event, ids)

    def show(self, event: Event | None) -> None:
        """Makes `event` the document's without an undo step, as for scores that are only worked out
        from it.
        """
        self.planned = event
        self.changed.emit()

    def _push_event(self, text: str, event: Event, round_ids: tuple[int, ...]) -> None:
        """Adds an undo step that leads to `event`, whose rounds have these ids."""
        undo = partial(self._restore, self.current, self.round_ids)
        self._push_undo_step(text, undo, partial(self._restore, event, round_ids))

    def _restore(self, event: Event | None, round_ids: tuple[int, ...]) -> None:
        self.round_ids = round_ids
        self.show(event)
