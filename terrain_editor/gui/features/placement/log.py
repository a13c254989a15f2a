"""The Log panel lists every roll, choice, consent, removal and edit by hand, in order."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import LogEntry


class LogPanel(QListWidget):
    """The Log panel. A click on an entry selects its piece."""

    def __init__(self, editor: Editor) -> None:
        """Shows the board's log and keeps it current; a click on an entry selects its piece."""
        super().__init__()
        self.setAccessibleName("Log")
        self.setWordWrap(True)
        self.setAlternatingRowColors(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._document = document = editor.document
        self._entries: tuple[LogEntry, ...] = ()
        self.clicked.connect(self._select_piece)
        self.activated.connect(self._select_piece)
        document.settled.connect(self._show_log)
        self._show_log()

    def _show_log(self) -> None:
        """Brings the list up to date with the board's log, and scrolls to its end if it has changed."""
        entries = self._document.committed.progress.log
        if entries != self._entries:
            kept = len(self._entries) if entries[: len(self._entries)] == self._entries else 0
            if not kept:
                self.clear()
            self.addItems([entry.text_with_dice for entry in entries[kept:]])
            self._entries = entries
            self.scrollToBottom()

    def _select_piece(self) -> None:
        """Selects the current entry's piece. For a roll or a choice, that is the piece that came of it."""
        row = max(0, self.currentRow())
        played = (entry for entry in self._entries[row:] if not entry.by_hand)
        later = (*self._entries[row : row + 1], *played)
        self._document.select(next(([entry.piece] for entry in later if entry.piece), []))
