"""The searches: for a new fair board, for the nearest fair one, and for others like it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from terrain_editor.api.boards import checked_seed
from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.dialogs.progress import wait_for
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.documents.saving import may_generate
from terrain_editor.gui.features.balance.candidates import CANDIDATES, boards_like, choose_board
from terrain_editor.model.base.english import counted
from terrain_editor.search.fair import fair_board, made_fair, moved_pieces
from terrain_editor.search.verdict import outcome


class FairnessCommands(QObject):
    def __init__(
        self,
        window: QWidget,
        document: Document,
        actions: Actions,
        typed_seed: Callable[[], int | None],
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._typed_seed = window, document, typed_seed
        actions.on("make-fair", self._make_fair)
        actions.on("generate-fair", self._offer_candidates)
        actions.on("vary", self._offer_variations)

    def _make_fair(self) -> None:
        document, before = self._document, self._document.committed
        waiting = "Looking for the smallest change that makes it fair…"
        if results := wait_for(self._window, waiting, [partial(made_fair, before)]):
            [found] = results
            moved = moved_pieces(before, found.layout)
            document.edit("make it fair", found.layout)
            document.select(moved)
            document.remarked.emit(f"{counted(len(moved), 'piece')} moved. {outcome(found)}")

    def _offer_candidates(self) -> None:
        layout = self._document.for_new_board
        if not may_generate(self._window, self._document):
            return
        first = checked_seed(self._typed_seed())
        jobs = [partial(fair_board, layout, first + step) for step in range(CANDIDATES)]
        results = wait_for(self._window, f"Searching for {CANDIDATES} fair boards…", jobs)
        if results and (chosen := choose_board(self._window, results)):
            self._document.roll_anew(
                "generate a fair board", lambda: chosen.layout, outcome(chosen)
            )

    def _offer_variations(self) -> None:
        results = boards_like(self._window, self._document.committed)
        if results and (chosen := choose_board(self._window, results, are_new=False)):
            self._document.edit("vary the board", chosen.layout)
            self._document.remarked.emit(outcome(chosen))
