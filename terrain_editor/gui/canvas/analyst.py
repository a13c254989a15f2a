"""Keeps the overlay and the measures up to date without holding up the window.

A worker handles one request at a time, for the latest layout, so a drag never queues up.
"""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QRectF, QTimer, Signal

from terrain_editor.analysis.overlays import FROM_THE_POINTER, Overlay, OverlayRequest
from terrain_editor.analysis.sight.scene import SightOptions
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.gui.canvas.marks import MarkPainter
from terrain_editor.gui.canvas.overlay_cache import LEGEND, OverlayCache
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, TerrainError

if TYPE_CHECKING:
    from terrain_editor.analysis.measures.appraisal import Appraisal
    from terrain_editor.search.workers import Worker

_LIT = "#ffd400"


class Analyst(QObject):
    """Has a worker process analyse the board, and paints the overlay that comes back."""

    answered = Signal()
    """The overlay and the measures have been renewed, or could not be."""
    question_changed = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas, self.document = canvas, canvas.document
        self.question = OverlayRequest()
        self.overlay: Overlay | None = None
        self.measures: Appraisal | None = None
        self.report: Mapping[str, list[str]] = {}
        """The lines of text that explain a plan's overlay, under their headings."""
        self.about: Layout | None = None
        """The layout that `measures` and `overlay` are of."""
        self.problem = ""
        """Why there are no figures, if none are coming."""
        self._game = game_of(self.document.layout)
        self._cache = OverlayCache()
        self._lit: int | None = None
        self._has_failed = False
        self._wants_measures = False
        self._worker: Worker | None = None
        self._asked: tuple[Layout, OverlayRequest, bool, bool] | None = None
        self._timer = QTimer(self, interval=4)
        self._timer.timeout.connect(self._poll_worker)
        self.document.changed.connect(self._follow_document)
        canvas.pointed.connect(self._look_from)
        canvas.overlays.append(self._paint_overlay)
        canvas.overlays.append(self._paint_highlighted_objective)

    @property
    def is_up_to_date(self) -> bool:
        """Returns whether no answer is awaited from the worker."""
        return not self._timer.isActive()

    def request_overlay(self, **changes: object) -> None:
        """Changes these fields of the overlay's request, and has the overlay worked out again."""
        was, self.question = self.question, self.question.but(**changes)
        if self.question != was:  # The worker is not asked the same thing twice.
            self.overlay, self.report = None, {}
        self._ask_worker()
        self._canvas.reserve_footer(2 * LEGEND.height if self.question.name else 0)
        self._canvas.update()
        self.question_changed.emit()

    def set_measures_wanted(self, wanted: bool) -> None:
        """Says whether anything shows the board's measures. They are worked out only while it does."""
        self._wants_measures = wanted
        self._ask_worker()

    def highlight_objective(self, objective: int | None) -> None:
        """Highlights the objective with this index in `measures` on the table, or with `None` none."""
        self._lit = objective
        self._canvas.update()

    def close(self) -> None:
        """Stops the worker. The next question starts another."""
        self._timer.stop()
        if self._worker:
            self._worker.close()
        self._worker = self._asked = None

    def _look_from(self, x: float, y: float) -> None:
        """Moves the question's eye to the pointer, if the overlay is one that is seen from there."""
        is_on_table = self.document.layout.table.clamp((x, y)) == (x, y)
        if self.question.name in FROM_THE_POINTER and is_on_table:
            self.question = self.question.but(eye=(x, y))
            self._ask_worker()

    def _follow_document(self) -> None:
        """Analyses the changed board. A change of game also resets the question's models."""
        was, self._game = self._game, game_of(self.document.layout)
        if was == self._game:
            self._ask_worker()
        else:
            self.request_overlay(models=SightOptions(), base="", through_walls=False)

    def _ask_worker(self) -> None:
        """Gives the worker the latest board and question, unless it is busy or there is nothing new
        to ask.
        """
        layout, question = self.document.layout, self.question
        if question.name == "view":  # Quick enough to work out when it is painted.
            self.overlay, question = None, question.but(name="", eye=None)
        is_dragging = layout is not self.document.committed
        wanted = (layout, question, self._wants_measures, is_dragging)
        is_needed = question.name or self._wants_measures
        if not is_needed or self._timer.isActive() or wanted == self._asked:
            return
        from terrain_editor.search.live_analysis import run_live_analysis
        from terrain_editor.search.workers import Worker

        self.problem = ""
        self._worker, self._asked = self._worker or Worker(), wanted
        self._worker.give(partial(run_live_analysis, layout.for_a_worker, *wanted[1:]))
        self._timer.start()

    def _poll_worker(self) -> None:
        """Takes the worker's answer if it is ready, shows it, and asks the next question."""
        try:
            answers = list(self._worker.results()) if self._worker else []
        except TerrainError as error:
            self._fail(str(error), try_again=not self._has_failed)
            return
        except RuntimeError:
            self._fail("It ran into an error.", try_again=False)
            raise
        if answers and self._asked:
            self._timer.stop()
            self._has_failed = False
            self.about, self.measures = self._asked[0], answers[0].measures
            asked = self._asked[1]
            if asked.name == self.question.name and asked.chosen == self.question.chosen:
                self.overlay, self.report = answers[0].overlay, answers[0].report
            self._ask_worker()
            self._canvas.update()
            self.answered.emit()

    def _fail(self, reason: str, try_again: bool) -> None:
        """Drops the worker and its figures, and either asks a new one or tells the user the `reason`."""
        asked = self._asked
        self.close()
        self._has_failed = True
        self.about = self.measures = self.overlay = None
        if not try_again:
            self._asked, self.problem = asked, f"This board could not be measured. {reason}"
            self.document.refused.emit(self.problem)
        self._ask_worker()
        self._canvas.update()
        self.answered.emit()

    def _paint_highlighted_objective(self, marker: MarkPainter) -> None:
        """Paints the highlighted objective's ground, if there is one."""
        objectives = self.measures.objectives if self.measures and self._wants_measures else ()
        if self._lit is not None and self._lit < len(objectives):
            marker.paint_translucent_fill(objectives[self._lit].ground, _LIT, 0.45)
            marker.paint_outline(objectives[self._lit].ground, _LIT, width=3)

    def current_overlay(self) -> Overlay | None:
        """Returns the overlay to show. A view from one point is quick, and is worked out on the spot."""
        if self.question.name == "view" and not self.overlay:
            from terrain_editor.analysis.board_overlays import view_overlay

            self.overlay = view_overlay(self.document.layout, self.question)
        return self.overlay

    def _paint_overlay(self, marker: MarkPainter) -> None:
        """Paints the overlay and its legend, if there is one."""
        if overlay := self.current_overlay():
            whole = QRectF(self._canvas.rect())
            self._cache.paint_overlay(marker.painter, whole, marker.view, overlay)
            self._cache.paint_legend(marker.painter, marker.area, overlay)
