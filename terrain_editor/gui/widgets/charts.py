"""Bar charts. pyqtgraph is slow to load, so import this module only when a chart is needed."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

# isort: split
import pyqtgraph  # After PySide6, so that it picks the same Qt.

from terrain_editor.drawing.paths import faded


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
        ink = self.palette().windowText().color()
        for side in ("left", "bottom"):
            self.plot.getAxis(side).setTextPen(ink)
            self.plot.getAxis(side).setPen(faded(ink, 0.4))


class BarChart(Chart):
    """Horizontal bars with their figures written beside them."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.rows: Sequence[BarRow] = ()
        self._most = 1.0
        self.plot.hideAxis("bottom")
        self.plot.invertY()
        self.plot.getAxis("left").setStyle(tickLength=0)

    def show_rows(self, rows: Sequence[BarRow]) -> None:
        if rows != self.rows:
            self.rows = rows
            self.setAccessibleDescription(
                "; ".join(f"{row.label}: {', '.join(bar.text for bar in row.bars)}" for row in rows)
            )
            self.setFixedHeight(
                8 + len(rows) * (8 + 15 * max((len(row.bars) for row in rows), default=0))
            )
            self.redraw()

    def redraw(self) -> None:
        super().redraw()
        ink, most = self.palette().windowText().color(), 1e-9
        for index, row in enumerate(self.rows):
            if row.band:
                band = pyqtgraph.BarGraphItem(
                    x0=[row.band[0]],
                    x1=[row.band[1]],
                    y=[index],
                    height=0.94,
                    brush=faded(ink, 0.16),
                    pen=pyqtgraph.mkPen(None),
                )
                self.plot.addItem(band)
            height = 0.76 / len(row.bars)
            for place, bar in enumerate(row.bars):
                y = index - 0.38 + (place + 0.5) * height
                self.plot.addItem(
                    pyqtgraph.BarGraphItem(
                        x0=[0],
                        x1=[bar.value],
                        y=[y],
                        height=height * 0.9,
                        brush=bar.colour,
                        pen=pyqtgraph.mkPen(None),
                    )
                )
                figure = pyqtgraph.TextItem(bar.text, ink, anchor=(0, 0.5))
                figure.setPos(bar.value, y)
                self.plot.addItem(figure)
                most = max(most, bar.value, *(row.band or ()))
        axis = self.plot.getAxis("left")
        axis.setTicks([[(index, row.label) for index, row in enumerate(self.rows)], []])
        axis.setWidth(
            12
            + max((self.fontMetrics().horizontalAdvance(row.label) for row in self.rows), default=0)
        )
        self._most = most
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Leaves room for the figure beside the longest bar."""
        room = max(1, self.width() - self.plot.getAxis("left").width())
        text = 14 + max(
            (
                self.fontMetrics().horizontalAdvance(bar.text)
                for row in self.rows
                for bar in row.bars
            ),
            default=0,
        )
        self.plot.setRange(
            xRange=(0, self._most * room / max(room - text, room / 4)),
            yRange=(-0.5, len(self.rows) - 0.5),
            padding=0,
        )
