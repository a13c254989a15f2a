"""Plain text at any size. Qt's fonts come in whole pixels, so the painter is scaled instead."""

import re
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption

from terrain_editor.drawing.paths import saved_painter_state
from terrain_editor.model import Value
from terrain_editor.model.base.english import END_ISOLATE, ISOLATE, with_runs_isolated

TAG_PIXELS = 11.5
"""The size of a label on the table."""
_MASTER = 64  # The one pixel size at which fonts are made.
_FAMILIES = [
    "Segoe UI",
    "Helvetica Neue",
    "Noto Sans",
    "Liberation Sans",
    "Nimbus Sans",
    "Arial",
    "DejaVu Sans",
]
_BREAKS = re.compile("[\t-\r\x1c-\x1f\x85]")
_UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def printable_text(text: str) -> str:
    """Returns `text` on one line, without the control characters that XML forbids and fonts lack."""
    return _UNPRINTABLE.sub("", _BREAKS.sub(" ", text))


@cache
def _font(bold: bool) -> QFont:
    """Returns the one font in which all text is drawn, at the master size."""
    font = QFont()
    font.setFamilies(_FAMILIES)
    font.setPixelSize(_MASTER)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.setFeature(QFont.Tag("liga"), 0)  # So that a search of the PDF finds "difficult".
    return font


@cache
def _metrics(bold: bool) -> QFontMetricsF:
    """Returns the measurements of that font at the master size."""
    return QFontMetricsF(_font(bold))


class Lettering(Value, frozen=True):
    """A size, weight and colour of text, with the ways to measure and draw text in it."""

    size: float
    """In the painter's units."""
    bold: bool = False
    colour: str = "#000000"

    @property
    def height(self) -> float:
        """The height of one line, with its spacing."""
        return self.size * 1.28

    def width(self, text: str) -> float:
        """Returns how wide `text` is on one line."""
        return _metrics(self.bold).horizontalAdvance(printable_text(text)) * self.size / _MASTER

    def shorten_to_width(self, text: str, width: float) -> str:
        """Returns `text` on one line, cut short with an ellipsis if it is wider than `width`."""
        line = " ".join(printable_text(text).split())
        room = width * _MASTER / self.size
        return _metrics(self.bold).elidedText(line, Qt.TextElideMode.ElideRight, room)

    def wrap(self, text: str, width: float) -> list[str]:
        """Returns `text` broken into lines that are no wider than `width`."""
        text = " ".join(word for word in printable_text(text).split(" ") if word)
        text = with_runs_isolated(text)
        if self.width(text) <= width:
            return [text]
        layout = QTextLayout(text, _font(self.bold))
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        units = text.encode("utf-16-le")  # Qt counts in UTF-16.
        lines, carried = [], ""
        layout.beginLayout()
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width * _MASTER / self.size)
            start = line.textStart()
            end = start + line.textLength()
            words = carried + units[2 * start : 2 * end].decode("utf-16-le", "replace").rstrip()
            lines.append(words)
            # Each line is drawn alone, so a name that runs over must be isolated again.
            carried = ISOLATE if words.rfind(ISOLATE) > words.rfind(END_ISOLATE) else ""
        layout.endLayout()
        return lines

    def box(self, text: str, centre: QPointF) -> QRectF:
        """Returns the patch that `draw_tag` would paint under `text` at `centre`."""
        box = QRectF(0, 0, self.width(text) + self.size * 0.6, self.height)
        box.moveCenter(centre)
        return box

    def draw(self, painter: QPainter, x: float, top: float, text: str, align: float = 0) -> None:
        """Draws one line. `align` is the share of it that lies left of `x`, so 0.5 centres it."""
        with saved_painter_state(painter):
            painter.translate(x - align * self.width(text), top + self.size)
            painter.scale(self.size / _MASTER, self.size / _MASTER)
            painter.setFont(_font(self.bold))
            painter.setPen(QColor(self.colour))
            painter.drawText(QPointF(), with_runs_isolated(printable_text(text)))

    def draw_centred(self, painter: QPainter, centre: QPointF, text: str) -> None:
        """Draws one line with its middle at `centre`."""
        self.draw(painter, centre.x(), centre.y() - self.height / 2, text, 0.5)

    def draw_tag(self, painter: QPainter, centre: QPointF, text: str, paper: QColor) -> None:
        """Draws text on a rounded patch of the colour `paper`, so that it reads over anything."""
        with saved_painter_state(painter):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(paper)
            painter.drawRoundedRect(self.box(text, centre), self.size * 0.3, self.size * 0.3)
        self.draw_centred(painter, centre, text)
