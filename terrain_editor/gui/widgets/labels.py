"""Users' text stays text: Qt would read anything that looks like HTML as HTML."""

import html

from PySide6.QtCore import Qt
from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QLabel

from terrain_editor.gui.appearance import readable


class PlainLabel(QLabel):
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

    def set_colour(self, colour: str) -> None:
        palette = self.palette()
        if palette.windowText().color() != readable(colour):
            palette.setColor(QPalette.ColorRole.WindowText, readable(colour))
            self.setPalette(palette)


def tooltip(text: str) -> str:
    return f"<qt>{html.escape(text)}</qt>" if text else ""


def button_text(text: str) -> str:
    return text.replace("&", "&&")
