"""A line of text that shows over the table for a few seconds, and never has to be dismissed."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.widgets.labels import PlainLabel

_STYLE = "QLabel {{ background: {}; color: white; border-radius: 6px; padding: 7px 12px; }}"


class Notice(PlainLabel):
    """A message at the top of the canvas, which hides itself when there has been time to read it."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__()
        self.setParent(canvas)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._canvas = canvas
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def show_remark(self, text: str) -> None:
        """Shows a piece of news, on grey."""
        self._show(text, "#30363d")

    def show_refusal(self, text: str) -> None:
        """Shows why something cannot be done, on red."""
        self._show(text, "#b3261e")

    def _show(self, text: str, colour: str) -> None:
        """Shows `text` on a background of `colour`, for a time that grows with its length."""
        self.setStyleSheet(_STYLE.format(colour))
        self.setText(text)
        width = min(self.fontMetrics().horizontalAdvance(text) + 44, self._canvas.width() - 70, 640)
        self.setGeometry(
            (self._canvas.width() - width) // 2 + 11, 30, width, self.heightForWidth(width)
        )
        self.show()
        self._timer.start(2500 + 55 * len(text))
