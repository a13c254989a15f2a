"""The strip over the editor's table that says which of an event's maps it is."""

from PySide6.QtWidgets import QFrame, QHBoxLayout, QPushButton, QSizePolicy

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.labels import PlainLabel


class LinkBar(QFrame):
    """Says where changes go, and offers the ways out. It is hidden while no map is lent."""

    def __init__(self) -> None:
        super().__init__()
        set_look(self, "head")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._words = PlainLabel()
        self.back = QPushButton(icon("arrow-left"), "Back to the event")
        self.unlock = QPushButton(icon("lock-outline"), "Unlock")
        self.copy = QPushButton("Work on a copy")
        self.back.setToolTip("Show the event's window (F7)")
        self.copy.setToolTip("Keep this board in the editor, where it no longer changes the event")
        row = QHBoxLayout(self)
        padding = self.fontMetrics().height() // 4
        row.setContentsMargins(2 * padding, padding, 2 * padding, padding)
        row.addWidget(self.back)
        row.addWidget(self._words, 1)
        row.addWidget(self.unlock)
        row.addWidget(self.copy)
        self.hide()

    def show_map(self, whose: str, is_locked: bool) -> None:
        """Shows the bar for the map of `whose`, such as `round 2, tables 1–6`."""
        self._words.setText(
            f"The map of {whose} is locked." if is_locked else f"Editing the map of {whose}."
        )
        self.unlock.setVisible(is_locked)
        self.show()
