"""The open event."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from terrain_editor.files.event_file import event_to_bytes
from terrain_editor.gui.work import Work
from terrain_editor.model.event import Event
from terrain_editor.model.wording import slug


class EventDocument(Work):
    changed = Signal()
    noun = "event"

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.planned: Event | None = None

    @property
    def current(self) -> Event:
        assert self.planned, "Its window shows only while there is an event."
        return self.planned

    @property
    def file_stem(self) -> str:
        return self.path.stem if self.path else slug(self.current.name)[:60] or "event"

    def to_bytes(self) -> bytes:
        return event_to_bytes(self.current)

    def replace(self, event: Event | None, path: Path | None = None) -> None:
        self.history.clear()
        self.show(event)
        self.saved_as(path)

    def edit(self, text: str, event: Event) -> None:
        self._step(text, partial(self.show, self.current), partial(self.show, event))

    def show(self, event: Event | None) -> None:
        """Without an undo step, for what is only worked out from the event."""
        self.planned = event
        self.changed.emit()
