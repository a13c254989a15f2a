"""How the event's boards compare: a dot for each."""

from terrain_editor.gui.base.appearance import ERROR, GOOD, SELECTION
from terrain_editor.gui.base.widgets.charts import Chart, pyqtgraph
from terrain_editor.model import Score


class SpreadChart(Chart):
    def __init__(self) -> None:
        super().__init__("Spread of the boards")
        self.scores: list[Score] = []
        self._chosen: Score | None = None

    def show_scores(self, scores: list[Score], chosen: Score | None) -> None:
        self.scores, self._chosen = scores, chosen
        self.redraw()

    def redraw(self) -> None:
        super().redraw()
        self.plot.setLabel("bottom", "Covered (%)")
        self.plot.setLabel("left", "Visible (%). A cross is not fair")
        spots: list[dict[str, object]] = [
            {
                "pos": (each.coverage, each.visible),
                "symbol": "o" if each.fair else "x",
                "brush": GOOD if each.fair else ERROR,
                "size": 9,
            }
            for each in self.scores
        ]
        if self._chosen:
            spots.append(
                {
                    "pos": (self._chosen.coverage, self._chosen.visible),
                    "brush": None,
                    "pen": pyqtgraph.mkPen(SELECTION, width=2),
                    "size": 18,
                }
            )
        self.plot.addItem(pyqtgraph.ScatterPlotItem(spots))
        covered = [each.coverage for each in self.scores] or [25]
        self.plot.setRange(
            xRange=(min(covered) - 1.5, max(covered) + 1.5),
            yRange=(0, max([30, *(each.visible for each in self.scores)])),
        )
