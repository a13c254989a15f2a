"""This chart compares an event's boards, with a dot for each."""

import math

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from terrain_editor.drawing.paths import pen, saved_painter_state, with_opacity
from terrain_editor.gui.base.appearance import ERROR, GOOD, SELECTION
from terrain_editor.model import Score

_DOT = 4.5  # Its radius, in pixels.
_MOST_TICKS = 6
_CENTRED = Qt.AlignmentFlag.AlignCenter


class SpreadChart(QWidget):
    """Plots how much of each board is covered against how much of it is visible."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Spread of the boards")
        self.setMinimumSize(160, 160)
        self.scores: list[Score] = []
        self._chosen: Score | None = None

    def show_scores(self, scores: list[Score], chosen: Score | None) -> None:
        """Shows a dot for each score, and a ring round the chosen one."""
        self.scores, self._chosen = scores, chosen
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        covered = [score.coverage for score in self.scores] or [25]
        least, most = min(covered) - 1.5, max(covered) + 1.5
        most_visible = 1.05 * max([30, *(score.visible for score in self.scores)])
        line = self.fontMetrics().height()
        plot = QRectF(self.rect()).adjusted(3 * line, line, -line, -3 * line)

        def pixel_of(coverage: float, visible: float) -> QPointF:
            across = (coverage - least) / (most - least) * plot.width()
            return plot.bottomLeft() + QPointF(across, -visible / most_visible * plot.height())

        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for coverage in _ticks_between(least, most):
                _paint_text(painter, pixel_of(coverage, 0) + QPointF(0, 0.8 * line), str(coverage))
            for visible in _ticks_between(0, most_visible):
                _paint_text(
                    painter, pixel_of(least, visible) - QPointF(0.9 * line, 0), str(visible)
                )
            _paint_text(
                painter, QPointF(plot.center().x(), plot.bottom() + 2.1 * line), "Covered (%)"
            )
            beside = QPointF(0.6 * line, plot.center().y())
            _paint_text(painter, beside, "Visible (%). A cross is not fair", degrees=-90)
            painter.setPen(pen(with_opacity(self.palette().windowText().color(), 0.4), 1))
            painter.drawPolyline([plot.topLeft(), plot.bottomLeft(), plot.bottomRight()])
            for score in self.scores:
                _paint_dot(painter, pixel_of(score.coverage, score.visible), score.fair)
            if chosen := self._chosen:
                painter.setPen(pen(SELECTION, 2))
                painter.drawEllipse(pixel_of(chosen.coverage, chosen.visible), 2 * _DOT, 2 * _DOT)


def _ticks_between(low: float, high: float) -> range:
    """Returns a few round numbers from `low` to `high`, to write along an axis."""
    step = next((step for step in (1, 2, 5, 10) if (high - low) / step <= _MOST_TICKS), 20)
    return range(math.ceil(low / step) * step, math.floor(high) + 1, step)


def _paint_text(painter: QPainter, centre: QPointF, text: str, degrees: float = 0) -> None:
    """Draws `text` centred on a pixel, turned clockwise by `degrees`."""
    with saved_painter_state(painter):
        painter.translate(centre)
        painter.rotate(degrees)
        painter.drawText(QRectF(-200, -20, 400, 40), _CENTRED, text)


def _paint_dot(painter: QPainter, centre: QPointF, is_fair: bool) -> None:
    """Paints a green disc for a fair board, or a red cross for one that is not."""
    with saved_painter_state(painter):
        painter.translate(centre)
        if is_fair:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(GOOD))
            painter.drawEllipse(QPointF(), _DOT, _DOT)
        else:
            painter.setPen(pen(ERROR, 2.5))
            painter.drawLines([QLineF(-_DOT, -_DOT, _DOT, _DOT), QLineF(-_DOT, _DOT, _DOT, -_DOT)])
