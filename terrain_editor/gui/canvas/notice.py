"""A line of text that shows over the table for a few seconds, and never has to be dismissed."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.scheme import Look, set_look
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.rulers import THICKNESS

_LONGEST_LINE = 100  # Letters.
_PADDING = 44  # Pixels, with some to spare.


class Notice(PlainLabel):
    """A message at the top of the canvas, which hides itself when there has been time to read it."""

    def __init__(self, canvas: QWidget) -> None:
        super().__init__()
        self.setParent(canvas)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setContentsMargins(12, 7, 12, 7)
        self._canvas = canvas
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def show_remark(self, text: str) -> None:
        """Shows a piece of news, on grey."""
        self._show(text, "remark")

    def show_refusal(self, text: str) -> None:
        """Shows why something cannot be done, on red."""
        self._show(text, "refusal")

    def fit_to_canvas(self) -> None:
        """Centres the notice, and wraps its text to the canvas's present width."""
        metrics, room = self.fontMetrics(), self._canvas.width() - THICKNESS
        wanted = min(
            metrics.horizontalAdvance(self.text()), _LONGEST_LINE * metrics.averageCharWidth()
        )
        width = min(wanted + _PADDING, room - _PADDING)
        self.setGeometry(
            THICKNESS + (room - width) // 2, THICKNESS + 8, width, self.heightForWidth(width)
        )

    def _show(self, text: str, look: Look) -> None:
        """Shows `text` with this look, for a time that grows with its length."""
        set_look(self, look)
        self.setText(text)
        self.show()
        self.raise_()
        self.fit_to_canvas()
        self._timer.start(2500 + 55 * len(text))
