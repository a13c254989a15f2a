"""The base of panels that are forms."""

from PySide6.QtCore import SignalInstance

from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.widgets.live_form import LiveForm


class LivePanel(LiveForm):
    """Describes itself when a signal that it watches fires; if it is out of sight, when next seen."""

    def __init__(self, document: Document, *watched: SignalInstance) -> None:
        super().__init__()
        self.document = document
        self.is_seen = False
        for signal in watched:
            signal.connect(self.refresh)

    def describe(self) -> None:
        raise NotImplementedError

    def set_seen(self, seen: bool) -> None:
        """For a dock's `visibilityChanged`, which alone knows when it is behind another's tab."""
        self.is_seen = seen
        self.refresh()

    def refresh(self) -> None:
        if self.is_seen:
            with self.refilled():
                self.describe()
