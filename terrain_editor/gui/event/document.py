"""The open event, with its file and its undo history."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoStack
from PySide6.QtWidgets import QWidget

from terrain_editor.files.event_file import event_to_bytes, write_event
from terrain_editor.gui.dialogs.files import digest, file_to_save, safe_to_overwrite
from terrain_editor.gui.dialogs.messages import ask, tell
from terrain_editor.gui.document import Step
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.event import Event
from terrain_editor.model.wording import slug


class EventDocument(QObject):
    changed = Signal()
    history_changed = Signal()
    refused = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.history = QUndoStack(self)
        self.history.indexChanged.connect(self.history_changed)
        self.history.cleanChanged.connect(self.history_changed)
        self.planned: Event | None = None
        self.path: Path | None = None
        self._on_disk: bytes | None = None

    @property
    def current(self) -> Event:
        assert self.planned, "Its window shows only while there is an event."
        return self.planned

    @property
    def is_modified(self) -> bool:
        return self.planned is not None and not self.history.isClean()

    def to_bytes(self) -> bytes:
        return event_to_bytes(self.current)

    def replace(self, event: Event | None, path: Path | None = None, is_saved: bool = True) -> None:
        self.history.clear()
        self.path, self._on_disk = path, digest(path) if path and is_saved else None
        self.show(event)
        if not is_saved:
            self.history.resetClean()
        self.history_changed.emit()

    def edit(self, text: str, event: Event) -> None:
        self.history.push(Step(text, partial(self.show, self.current), partial(self.show, event)))

    def show(self, event: Event | None) -> None:
        """Without an undo step, for what is only worked out from the event."""
        self.planned = event
        self.changed.emit()

    def save(self) -> bool:
        overwrite = safe_to_overwrite(self._window, self.path, self._on_disk)
        if overwrite is None:
            return False
        name = slug(self.current.name)[:60]
        path = (
            self.path
            if overwrite
            else file_to_save(self._window, "Save the event", name, {"json": "Event"})
        )
        if not path:
            return False
        try:
            write_event(self.current, path)
        except TerrainError as error:
            tell(self._window, str(error))
            return False
        self.path, self._on_disk = path, digest(path)
        self.history.setClean()
        return True

    def may_drop_changes(self) -> bool:
        if not self.is_modified:
            return True
        text = "This event has changes that are not saved."
        answer = ask(self._window, text, ("Save", "Discard", "Cancel"))
        return self.save() if answer == "Save" else answer == "Discard"
