"""Says which of a map's tables have a fair board, and checks the rules on them in idle moments."""

from collections.abc import Iterable
from time import perf_counter
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from terrain_editor.events.room_maps import RoomMap
from terrain_editor.model import Board, Layout
from terrain_editor.model.event import tables_text
from terrain_editor.sheets.event.contents import count_open_errors

_SLICE = 0.04  # Seconds of checking, after which the window may answer the user.


class FairTables(NamedTuple):
    """The numbers of some tables, by what is known of their boards in one round."""

    fair: list[int]
    unfair: list[int]
    illegal: list[int]
    unknown: list[int]
    """Those whose boards have yet to be checked or measured."""

    @property
    def summary(self) -> str:
        """Gives the count, such as `7 of 8 fair`."""
        total = len(self.fair) + len(self.unfair) + len(self.illegal)
        if self.unknown:
            return "Checking…"
        if total == 1:
            return "Fair" if self.fair else "Not fair"
        return f"{len(self.fair)} of {total} fair"

    @property
    def faults(self) -> list[str]:
        """Gives a sentence for each fault, which names the tables that have it."""
        found = {"Not fair": self.unfair, "Against the rules": self.illegal}
        return [f"{fault}: {tables_text(numbers)}." for fault, numbers in found.items() if numbers]


class RuleChecker(QObject):
    """Checks each different board once, a few at a time, so that hundreds do not stall the window."""

    finished = Signal()
    """The boards that had to wait have all been checked."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._checked: dict[int, tuple[Layout, bool]] = {}
        """Whether each layout is legal, by its `id`. Holding the layout keeps that id its own."""
        self._waiting: list[Board] = []
        self._idle = QTimer(self, interval=1)
        self._idle.timeout.connect(self._go_on)

    def watch(self, maps: Iterable[RoomMap]) -> None:
        """Forgets all but the boards of these maps, and starts on those that are new."""
        boards = {id(build.board.layout): build.board for found in maps for build in found.builds}
        self._checked = {key: known for key, known in self._checked.items() if key in boards}
        self._waiting = [board for key, board in boards.items() if key not in self._checked][::-1]
        self._check_some()
        if self._waiting:
            self._idle.start()

    def sort_tables(self, maps: Iterable[RoomMap]) -> FairTables:
        """Returns the tables of these maps, by how fair and legal their boards are."""
        tables = FairTables([], [], [], [])
        for build in (build for found in maps for build in found.builds):
            checked, score = self._checked.get(id(build.board.layout)), build.board.score
            if checked and not checked[1]:
                numbers = tables.illegal
            elif checked and score:
                numbers = tables.fair if score.fair else tables.unfair
            else:
                numbers = tables.unknown
            numbers.extend(table.number for table in build.tables)
        return tables

    def _go_on(self) -> None:
        """Checks a few more boards, and says so once none is left."""
        self._check_some()
        if not self._waiting:
            self._idle.stop()
            self.finished.emit()

    def _check_some(self) -> None:
        """Checks waiting boards for a moment."""
        end = perf_counter() + _SLICE
        while self._waiting and perf_counter() < end:
            board = self._waiting.pop()
            self._checked[id(board.layout)] = board.layout, not count_open_errors(board)
