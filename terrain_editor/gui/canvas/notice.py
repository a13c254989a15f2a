"""A line of text that shows over the table for a few seconds, and never has to be dismissed."""

from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.scheme import Look, set_look
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.rulers import THICKNESS

_LONGEST_LINE = 100  # Letters.
_GAP = 8  # Pixels from the edge of the canvas.
_PADDING = 44  # Pixels, with some to spare.


class Notice(PlainLabel):
    """A message over the canvas, which hides itself when there has been time to read it."""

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
        """Wraps the text to the canvas's width, and puts it at the foot if a card is at the top."""
        metrics, room = self.fontMetrics(), self._canvas.width() - THICKNESS
        wanted = min(
            metrics.horizontalAdvance(self.text()), _LONGEST_LINE * metrics.averageCharWidth()
        )
        width = min(wanted + _PADDING, room - _PADDING)
        left, height = THICKNESS + (room - width) // 2, self.heightForWidth(width)
        cards = [
            child.geometry()
            for child in self._canvas.children()
            if isinstance(child, QWidget) and child is not self and not child.isHidden()
        ]
        tops = (THICKNESS + _GAP, self._canvas.height() - _GAP - height)
        spots = [QRect(left, top, width, height) for top in tops]
        self.setGeometry(min(spots, key=lambda spot: sum(map(spot.intersects, cards))))

    def _show(self, text: str, look: Look) -> None:
        """Shows `text` with this look, for a time that grows with its length."""
        set_look(self, look)
        self.setText(text)
        self.show()
        self.raise_()
        self.fit_to_canvas()
        self._timer.start(2500 + 55 * len(text))
