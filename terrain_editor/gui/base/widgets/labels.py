"""These helpers show users' text literally, since Qt would read markup in it as HTML."""

import html

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel

from terrain_editor.gui.base.appearance import readable_colour
from terrain_editor.model.base.english import with_runs_isolated


class PlainLabel(QLabel):
    """A label that never reads its text as HTML, and keeps right-to-left names from reordering it."""

    _colour = ""

    def __init__(self, text: str = "", *, wrap: bool = True, bold: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setText(text)
        if wrap:
            self.setMinimumWidth(40)  # One long word must not widen its panel.
        if bold:
            font = self.font()
            font.setBold(True)
            self.setFont(font)

    def setText(self, text: str) -> None:
        super().setText(with_runs_isolated(text))

    def set_colour(self, colour: str) -> None:
        """Colours the text, and keeps it readable when the window turns light or dark."""
        self._colour = colour
        if self.palette().windowText().color() != readable_colour(colour):
            palette = QPalette()
            palette.setColor(QPalette.ColorRole.WindowText, readable_colour(colour))
            self.setPalette(palette)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._colour:
            self.set_colour(self._colour)
        super().changeEvent(event)


def tooltip(text: str) -> str:
    """Returns `text` as a tooltip that wraps, and shows any markup in it literally."""
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def button_text(text: str) -> str:
    """Returns `text` for a button or a menu item, with `&` escaped so that it makes no shortcut."""
    return text.replace("&", "&&")
