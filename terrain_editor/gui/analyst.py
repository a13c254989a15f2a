"""Keeps the overlay and the measures up to date without holding up the window.

A worker answers one question at a time, always about the latest layout, so a drag never queues up.
"""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QRectF, QTimer, Signal

from terrain_editor.analysis.measures import Measures
from terrain_editor.analysis.overlays import Overlay, Question, view_from
from terrain_editor.drawing.lettering import Lettering
from terrain_editor.drawing.overlays import legend_lines, paint_legend, paint_overlay
from terrain_editor.drawing.paths import faded, saved
from terrain_editor.gui.appearance import INK
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.gui.canvas.marks import Marker
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.game import Game
from terrain_editor.model.layout import Layout
from terrain_editor.planning.consulting import consult
from terrain_editor.planning.workers import Worker

_LEGEND = Lettering(12, colour="#ffffff")


class Analyst(QObject):
    answered = Signal()
    question_changed = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self.document = canvas, canvas.document
        self.question = Question()
        self.overlay: Overlay | None = None
        self.measures: Measures | None = None
        self.about: Layout | None = None
        """The layout that `measures` and `overlay` are of."""
        self._wants_measures = False
        self._worker: Worker | None = None
        self._asked: tuple[Layout, Question, bool, bool] | None = None
        self._timer = QTimer(self, interval=4)
        self._timer.timeout.connect(self._listen)
        self.document.changed.connect(self._follow)
        canvas.pointed.connect(self._look_from)
        canvas.overlays.append(self._paint)

    @property
    def is_up_to_date(self) -> bool:
        return not self._timer.isActive()

    def ask(self, **changes: object) -> None:
        self.question = replace(self.question, **changes)  # type: ignore[arg-type]
        self.overlay = None
        self._follow()
        self._canvas.keep_clear(2 * _LEGEND.height if self.question.name else 0)
        self._canvas.update()
        self.question_changed.emit()

    def want_measures(self, wanted: bool) -> None:
        self._wants_measures = wanted
        self._follow()

    def close(self) -> None:
        self._timer.stop()
        if self._worker:
            self._worker.close()
        self._worker = self._asked = None

    def _look_from(self, x: float, y: float) -> None:
        if self.question.name == "view" and self.document.layout.table.clamp((x, y)) == (x, y):
            self.question, self.overlay = replace(self.question, eye=(x, y)), None

    def _follow(self) -> None:
        layout, question = self.document.layout, self.question
        if question.name == "view":  # Quick enough to work out when it is painted.
            self.overlay, question = None, replace(question, name="", eye=None)
        is_dragging = layout is not self.document.committed
        wanted = (layout, question, self._wants_measures, is_dragging)
        is_needed = question.name or self._wants_measures
        if not is_needed or self._timer.isActive() or wanted == self._asked:
            return
        self._worker, self._asked = self._worker or Worker(), wanted
        self._worker.give(partial(consult, layout.but(game=Game(), underlay=None), *wanted[1:]))
        self._timer.start()

    def _listen(self) -> None:
        try:
            answers = list(self._worker.results()) if self._worker else []
        except (TerrainError, RuntimeError):
            self.close()
            raise
        if answers and self._asked:
            self._timer.stop()
            self.about, self.measures = self._asked[0], answers[0].measures
            if self._asked[1].name == self.question.name:
                self.overlay = answers[0].overlay
            self._follow()
            self._canvas.update()
            self.answered.emit()

    def _paint(self, marker: Marker) -> None:
        if self.question.name == "view" and not self.overlay:
            self.overlay = view_from(self.document.layout, self.question)
        if not self.overlay:
            return
        painter, area = marker.painter, marker.area
        with saved(painter):
            painter.setTransform(marker.view.transform, True)
            paint_overlay(painter, self.overlay, marker.view.pixel)
        height = len(legend_lines(self.overlay, area.width() - 16, _LEGEND)) * _LEGEND.height + 10
        with saved(painter):
            painter.fillRect(
                QRectF(area.left(), area.bottom() - height, area.width(), height),
                faded(INK, 0.88),
            )
            painter.translate(area.left() + 8, area.bottom() - height + 5)
            paint_legend(painter, self.overlay, area.width() - 16, _LEGEND)
