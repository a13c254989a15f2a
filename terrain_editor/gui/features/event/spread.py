"""This chart compares an event's boards. pyqtgraph is slow to load, so import it only when needed."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

# isort: split
import pyqtgraph  # After PySide6, so that it picks the same Qt.

from terrain_editor.drawing.paths import with_opacity
from terrain_editor.gui.base.appearance import ERROR, GOOD, SELECTION
from terrain_editor.model import Score

_DOT = 9  # Pixels across.


class SpreadChart(QWidget):
    """Plots how much of each board is covered against how much of it is visible."""

    def __init__(self) -> None:
        """Builds an empty scatter plot of how covered each board is against how visible it is."""
        super().__init__()
        self.setAccessibleName("Spread of the boards")
        self.setMinimumSize(160, 160)
        self.scores: list[Score] = []
        self._plot = plot = pyqtgraph.PlotWidget(background=None, enableMenu=False)
        plot.hideButtons()
        plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        plot.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        plot.setLabel("bottom", "Covered (%)")
        plot.setLabel("left", "Visible (%). A cross is not fair")
        self._dots = pyqtgraph.ScatterPlotItem(size=_DOT, pen=None)
        ring = pyqtgraph.mkPen(SELECTION, width=2)
        self._ring = pyqtgraph.ScatterPlotItem(size=2 * _DOT, pen=ring, brush=None)
        plot.addItem(self._dots)
        plot.addItem(self._ring)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(plot)
        self._follow_palette()

    def show_scores(self, scores: list[Score], chosen: Score | None) -> None:
        """Shows a dot for each score, and a ring round the chosen one."""
        self.scores = scores
        covered = [score.coverage for score in scores]
        visible = [score.visible for score in scores]
        self._dots.setData(
            covered,
            visible,
            symbol=["o" if score.fair else "x" for score in scores],
            brush=[GOOD if score.fair else ERROR for score in scores],
        )
        self._ring.setData([{"pos": (chosen.coverage, chosen.visible)}] if chosen else [])
        self._plot.setRange(
            xRange=(min(covered, default=25) - 1.5, max(covered, default=25) + 1.5),
            yRange=(0, max([30, *visible])),
        )

    def sizeHint(self) -> QSize:
        return QSize(260, 160)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._follow_palette()

    def _follow_palette(self) -> None:
        """Gives the plot the window's colours, whether they are light or dark."""
        self._plot.setBackground(self.palette().window().color())
        ink = self.palette().windowText().color()
        for side in ("left", "bottom"):
            self._plot.getAxis(side).setTextPen(ink)
            self._plot.getAxis(side).setPen(with_opacity(ink, 0.4))
