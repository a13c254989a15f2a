"""The base of panels that are forms."""

from PySide6.QtCore import SignalInstance

from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.widgets.live_form import LiveForm


class LivePanel(LiveForm):
    """A panel that fills its form again when a watched signal fires, or if it is hidden, when it is
    next seen.
    """

    def __init__(self, document: Document, *watched: SignalInstance) -> None:
        """Refreshes the panel whenever one of the `watched` signals is emitted, or an edit is declined."""
        super().__init__()
        self.document = document
        self.is_seen = False
        for signal in (*watched, document.declined):
            signal.connect(self.refresh)

    def describe(self) -> None:
        """Adds all the rows that the panel should have now."""
        raise NotImplementedError

    def set_seen(self, seen: bool) -> None:
        """Tells the panel whether it is in view."""
        self.is_seen = seen
        self.refresh()

    def refresh(self) -> None:
        """Fills the form again, if the panel is in view."""
        if self.is_seen:
            with self.refill():
                self.describe()
