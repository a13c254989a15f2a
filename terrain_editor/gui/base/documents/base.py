"""What an open board and an open event have in common: a file and an undo history."""

from collections.abc import Callable
from pathlib import Path
from typing import cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from terrain_editor.gui.base.documents.file import FileRecord


class _UndoStep(QUndoCommand):
    """One step of the undo history, as the functions that undo it and those that redo it."""

    def __init__(self, text: str, undo: Callable[[], None], redo: Callable[[], None]) -> None:
        super().__init__(text)
        self.undoing, self.redoing = [undo], [redo]

    def redo(self) -> None:
        for action in self.redoing:
            action()

    def undo(self) -> None:
        for action in self.undoing:
            action()


class BaseDocument(QObject):
    """Open work with an undo history and a file, and signals that carry messages for the user."""

    history_changed = Signal()
    """An undo step has been made, undone or redone, or the work is saved or has another file."""
    refused = Signal(str)
    """Something the user tried cannot be done, for this reason."""
    remarked = Signal(str)
    """Carries a piece of news for the user."""

    noun: str
    """What messages call this sort of work, such as "board"."""

    def __init__(self, parent: QObject | None = None) -> None:
        """Starts with no file and an empty undo history, whose changes it relays as `history_changed`."""
        super().__init__(parent)
        self.history = QUndoStack(self)
        # Relayed, since the stack still signals while it is being destroyed.
        self.history.indexChanged.connect(self.history_changed)
        self.history.cleanChanged.connect(self.history_changed)
        self.file: FileRecord | None = None
        """Only opening and saving change it, never an undo step."""

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def own_file(self) -> FileRecord | None:
        """Returns `file`, or `None` if other work has since taken the place of what it holds."""
        return self.file

    @property
    def is_modified(self) -> bool:
        return not self.history.isClean()

    @property
    def file_stem(self) -> str:
        """Returns a name, without an extension, to suggest for a file about this work."""
        raise NotImplementedError

    def to_bytes(self) -> bytes:
        """Returns the work as its file would hold it."""
        raise NotImplementedError

    def mark_saved(self, file: FileRecord | None) -> None:
        """Records that `file` now holds the work as it stands, so that it counts as unmodified."""
        self.file = file
        self.history.setClean()
        self.history_changed.emit()

    def mark_unsaved(self) -> None:
        """Makes the work count as modified, because no file holds it, as with a rescued copy."""
        self.history.resetClean()

    def extend_last_step(self, undo: Callable[[], None], redo: Callable[[], None]) -> None:
        """Makes something that has just been done beside the last undo step a part of that step."""
        step = cast(_UndoStep, self.history.command(self.history.index() - 1))
        step.undoing.insert(0, undo)
        step.redoing.insert(0, redo)

    def _push_undo_step(
        self, text: str, undo: Callable[[], None], redo: Callable[[], None]
    ) -> None:
        """Adds a step named `text` to the undo history, which calls `redo` at once."""
        self.history.push(_UndoStep(text, undo, redo))
