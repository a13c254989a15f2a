"""A bar chart. It paints itself, since loading a plotting library would hold up the window."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from terrain_editor.drawing.paths import pen, with_opacity

# In pixels.
_BAR_HEIGHT = 15
_ROW_GAP = 8
_TEXT_GAP = 5

# As shares of a row's height.
_BARS_SHARE = 0.76
_BAND_SHARE = 0.96

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class Bar(NamedTuple):
    """One bar of a chart, with the text that is written beside it."""

    value: float
    text: str
    colour: str = "#4f8fc2"


class BarRow(NamedTuple):
    """One labelled row of a chart, with one or more bars."""

    label: str
    bars: Sequence[Bar]
    band: tuple[float, float] | None = None
    """A range to compare with, shaded behind the bars."""


class BarChart(QWidget):
    """Horizontal bars in labelled rows, each with its figure written beside it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.rows: Sequence[BarRow] = ()

    def show_rows(self, rows: Sequence[BarRow]) -> None:
        """Shows these rows in place of the last, and makes the chart just tall enough for them."""
        self.rows = rows
        self.setAccessibleDescription(
            "; ".join(f"{row.label}: {', '.join(bar.text for bar in row.bars)}" for row in rows)
        )
        most_bars = max((len(row.bars) for row in rows), default=0)
        self.setFixedHeight(_ROW_GAP + len(rows) * (_ROW_GAP + _BAR_HEIGHT * most_bars))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(260, self.minimumHeight())

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.rows:
            return
        label_width = max(self.fontMetrics().horizontalAdvance(row.label) for row in self.rows)
        axis = label_width + 2 * _TEXT_GAP
        scale = self._find_scale(max(1, self.width() - axis))
        height = self.height() / len(self.rows)
        with QPainter(self) as painter:
            for index, row in enumerate(self.rows):
                self._paint_row(painter, row, QRectF(axis, index * height, 0, height), scale)
            painter.setPen(pen(with_opacity(self.palette().windowText().color(), 0.4), 1))
            painter.drawLine(QLineF(axis, 0, axis, self.height()))

    def _find_scale(self, room: float) -> float:
        """Returns the most pixels to a unit of value at which all bars, figures and bands fit `room`."""
        scales = [room / row.band[1] for row in self.rows if row.band and row.band[1] > 0]
        for bar in (bar for row in self.rows for bar in row.bars if bar.value > 0):
            figure = self.fontMetrics().horizontalAdvance(bar.text) + 2 * _TEXT_GAP
            scales.append(max(room - figure, room / 4) / bar.value)
        return min(scales, default=0)

    def _paint_row(self, painter: QPainter, row: BarRow, foot: QRectF, scale: float) -> None:
        """Paints a row's label left of `foot`, its stretch of the axis, and its bars to the right."""
        ink = self.palette().windowText().color()
        axis, middle, height = foot.left(), foot.center().y(), foot.height()
        painter.setPen(ink)
        painter.drawText(QRectF(0, foot.top(), axis - _TEXT_GAP, height), _RIGHT, row.label)
        if row.band:
            low, high = (value * scale for value in row.band)
            band_height = height * _BAND_SHARE
            band = QRectF(axis + low, middle - band_height / 2, high - low, band_height)
            painter.fillRect(band, with_opacity(ink, 0.18))
        top = middle - height * _BARS_SHARE / 2
        for place, bar in enumerate(row.bars):
            thickness = height * _BARS_SHARE / len(row.bars)
            box = QRectF(axis, top + place * thickness, bar.value * scale, thickness)
            painter.fillRect(box, QColor(bar.colour))
            beside = QRectF(box.right() + _TEXT_GAP, box.top(), self.width(), thickness)
            painter.drawText(beside.adjusted(0, -thickness, 0, thickness), _LEFT, bar.text)
