"""Scores an event's edited boards in idle moments."""

from math import inf
from time import perf_counter

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from terrain_editor.events.boards.new_map import score_board
from terrain_editor.events.changes.boards import score_edited_boards
from terrain_editor.gui.base.dialogs.progress import show_progress
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.model import Board, Layout
from terrain_editor.model.base.work import counted

_SLICE = 0.04  # Seconds of scoring, after which the window may answer the user.


class Scorer(QObject):
    """Scores a few boards at a time, and gives the event all their scores at once.

    It works only while the window is in front, so that it never slows a drag in the editor.
    """

    def __init__(self, window: QWidget, document: EventDocument) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self._scored: dict[int, Board] = {}
        """The boards that are done, by the `id` of the layout that each holds."""
        self._idle = QTimer(self, singleShot=True, interval=0)
        self._idle.timeout.connect(self._go_on)
        document.changed.connect(self.start)

    def start(self) -> None:
        """Looks for boards to score, as soon as the window is idle."""
        self._idle.start()

    def finish(self) -> None:
        """Scores all that are left, now. Raises `CancelledError` if the user will not wait."""
        with show_progress(self._window, "Measuring the boards…"):
            for key, layout in counted(self._list_unscored().items(), "Board"):
                if key not in self._scored:
                    self._scored[key] = score_board(layout)
        self._score_for(inf)

    def _go_on(self) -> None:
        if self._window.isActiveWindow():
            self._score_for(_SLICE)

    def _list_unscored(self) -> dict[int, Layout]:
        """Returns the layouts of the event's boards that have no score, by their `id`."""
        boards = event.boards() if (event := self._document.planned) else ()
        return {id(board.layout): board.layout for _, _, board in boards if not board.score}

    def _score_for(self, seconds: float) -> None:
        """Scores boards for about so long. Then it shows the scores, or comes back for the rest."""
        end, unscored = perf_counter() + seconds, self._list_unscored()
        self._scored = {key: board for key, board in self._scored.items() if key in unscored}
        for key, layout in unscored.items():
            if key not in self._scored:
                if perf_counter() > end:
                    self.start()
                    return
                self._scored[key] = score_board(layout)
        if unscored:
            event = self._document.current
            self._document.show(score_edited_boards(event, lambda of: self._scored[id(of)]))
