"""Bar charts. pyqtgraph is slow to load, so import this module only when a chart is needed."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

# isort: split
import pyqtgraph  # After PySide6, so that it picks the same Qt.

from terrain_editor.drawing.paths import faded

__all__ = ["Bar", "BarChart", "BarRow", "Chart", "pyqtgraph"]

# In pixels.
_BAR_HEIGHT = 15
_ROW_GAP = 8
_TEXT_MARGIN = 14

# As shares of a row's height.
_BARS_SHARE = 0.76
_BAND_SHARE = 0.96


@dataclass(frozen=True)
class Bar:
    value: float
    text: str
    colour: str = "#4f8fc2"


@dataclass(frozen=True)
class BarRow:
    label: str
    bars: Sequence[Bar]
    band: tuple[float, float] | None = None
    """A range to compare with, shaded behind the bars."""


class Chart(QWidget):
    """A plot in the window's colours that the mouse cannot pan or zoom."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.plot = pyqtgraph.PlotWidget(background=None, enableMenu=False)
        self.plot.setMouseEnabled(False, False)
        self.plot.hideButtons()
        self.plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.plot.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.plot)

    def sizeHint(self) -> QSize:
        return QSize(260, self.minimumHeight())

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.redraw()

    def redraw(self) -> None:
        self.plot.clear()
        self.plot.setBackground(self.palette().window().color())
        ink = self.palette().windowText().color()
        for side in ("left", "bottom"):
            self.plot.getAxis(side).setTextPen(ink)
            self.plot.getAxis(side).setPen(faded(ink, 0.4))


class BarChart(Chart):
    """Horizontal bars with their figures written beside them."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.rows: Sequence[BarRow] = ()
        self.plot.hideAxis("bottom")
        self.plot.invertY()
        self.plot.getAxis("left").setStyle(tickLength=0)

    def show_rows(self, rows: Sequence[BarRow]) -> None:
        old, self.rows = self.rows, rows
        self.setAccessibleDescription(
            "; ".join(f"{row.label}: {', '.join(bar.text for bar in row.bars)}" for row in rows)
        )
        if _framework(rows) != _framework(old):
            self.redraw()
        elif rows != old:
            self._show_values()

    def redraw(self) -> None:
        super().redraw()
        most_bars = max((len(row.bars) for row in self.rows), default=0)
        self.setFixedHeight(_ROW_GAP + len(self.rows) * (_ROW_GAP + _BAR_HEIGHT * most_bars))
        self._add_bands()
        self._add_bars()
        axis = self.plot.getAxis("left")
        axis.setTicks([[(index, row.label) for index, row in enumerate(self.rows)], []])
        axis.setWidth(12 + self._label_width())

    def _add_bands(self) -> None:
        shade = faded(self.palette().windowText().color(), 0.18)
        no_pen = pyqtgraph.mkPen(None)
        for index, row in enumerate(self.rows):
            if row.band:
                low, high = row.band
                band = pyqtgraph.BarGraphItem(
                    x0=[low], x1=[high], y=[index], height=_BAND_SHARE, brush=shade, pen=no_pen
                )
                self.plot.addItem(band)

    def _add_bars(self) -> None:
        ink = self.palette().windowText().color()
        bars = [bar for row in self.rows for bar in row.bars]
        self._places = [
            index - _BARS_SHARE / 2 + (place + 0.5) * _BARS_SHARE / len(row.bars)
            for index, row in enumerate(self.rows)
            for place in range(len(row.bars))
        ]
        self._figures = [pyqtgraph.TextItem("", ink, anchor=(0, 0.5)) for _ in bars]
        if not bars:
            return
        self._bars = pyqtgraph.BarGraphItem(
            x0=0,
            x1=[0] * len(bars),
            y=self._places,
            height=[_BARS_SHARE / len(row.bars) for row in self.rows for _ in row.bars],
            brushes=[bar.colour for bar in bars],
            pen=pyqtgraph.mkPen(None),
        )
        for item in (self._bars, *self._figures):
            self.plot.addItem(item)
        self._show_values()

    def _label_width(self) -> int:
        metrics = self.fontMetrics()
        return max((metrics.horizontalAdvance(row.label) for row in self.rows), default=0)

    def _show_values(self) -> None:
        bars = [bar for row in self.rows for bar in row.bars]
        self._bars.setOpts(x1=[bar.value for bar in bars])
        for bar, figure, place in zip(bars, self._figures, self._places, strict=True):
            figure.setText(bar.text)
            figure.setPos(bar.value, place)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Leaves room for the figure beside each bar."""
        metrics = self.fontMetrics()
        room = max(1, self.width() - _TEXT_MARGIN - self._label_width())

        def range_needed(bar: Bar) -> float:
            longest = max(room - _TEXT_MARGIN - metrics.horizontalAdvance(bar.text), room / 4)
            return bar.value * room / longest

        needs = [range_needed(bar) for row in self.rows for bar in row.bars]
        most = max([1e-9, *needs, *(row.band[1] for row in self.rows if row.band)])
        self.plot.setRange(xRange=(0, most), yRange=(-0.5, len(self.rows) - 0.5), padding=0)


def _framework(rows: Sequence[BarRow]) -> list[object]:
    """All that cannot change without a redraw."""
    return [(row.label, len(row.bars), row.band) for row in rows]
