"""The commands that plan, open and show an event."""

from typing import TYPE_CHECKING

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.documents.file import FileRecord
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Event

if TYPE_CHECKING:
    from terrain_editor.gui.features.event.window import EventWindow


class EventCommands:
    """Owns the one event window that goes with an editor."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.window: EventWindow | None = None

    def plan_event(self) -> None:
        """Asks what the event is, lays out its tables, and shows them."""
        self._ensure_window().plan()

    def open_event(self, event: Event, file: FileRecord | None) -> None:
        """Shows an event from a file, if the user lets go of the one that is open."""
        self._ensure_window().open(event, file)

    def recover_event(self, event: Event, origin: FileRecord | None) -> bool:
        """Shows an event that was rescued from a crash. Returns whether it has a new recovery copy."""
        window = self._ensure_window()
        window.open_unsaved(event, origin)
        return window.recovery.write()

    def show_event(self) -> None:
        """Brings the open event's window to the front, or says that there is none."""
        if self.window and self.window.document.planned:
            self.window.showNormal()
            self.window.raise_()
            self.window.activateWindow()
        else:
            refusal = "No event is open. Choose Club > Plan an Event, or File > Open."
            self._editor.document.refused.emit(refusal)

    def find_lent_board(self) -> hooks.LentBoard | None:
        """Returns where in the open event the editor's board belongs, if it does."""
        return self.window.link.locate_board() if self.window else None

    def _ensure_window(self) -> "EventWindow":
        """Returns the event window, which is made on the first call."""
        if not self.window:
            from terrain_editor.gui.features.event.window import EventWindow

            self.window = EventWindow(self._editor)
            self._editor.close_checks.append(self.window.close)
        return self.window
