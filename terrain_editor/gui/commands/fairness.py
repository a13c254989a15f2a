"""The searches: for a new fair board, and for the nearest fair one."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from terrain_editor.api.boards import checked_seed
from terrain_editor.gui.actions import Actions
from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.dialogs.messages import may_replace
from terrain_editor.gui.dialogs.progress import wait_for
from terrain_editor.gui.document import Document
from terrain_editor.gui.widgets.gallery import Gallery
from terrain_editor.model.wording import counted
from terrain_editor.planning.fair import fair_board, made_fair, moved_pieces
from terrain_editor.planning.search import Found
from terrain_editor.planning.verdict import outcome

_CANDIDATES = 4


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
        layout = self._document.committed
        if not may_replace(self._window, layout, self._document.is_modified):
            return
        first = checked_seed(self._typed_seed())
        jobs = [partial(fair_board, layout, first + step) for step in range(_CANDIDATES)]
        results = wait_for(self._window, f"Searching for {_CANDIDATES} fair boards…", jobs)
        if not results:
            return
        dialog = FormDialog(self._window, "Choose a board", "Use this board")
        gallery = Gallery("Boards", 300, lines=3)
        gallery.show_boards(
            [(_caption(found), partial(getattr, found, "layout")) for found in results]
        )
        gallery.itemDoubleClicked.connect(dialog.buttons.accepted)
        gallery.setMinimumSize(gallery.gridSize() * 2.06)
        dialog.form.addRow(gallery)
        if chosen := dialog.answer(lambda: results[gallery.currentRow()]):
            self._document.roll_anew("generate a fair board", lambda: chosen.layout)
            self._document.remarked.emit(outcome(chosen))


def _caption(found: Found) -> str:
    measures = found.measures
    verdict = "fair" if measures.fair else "not fair"
    hidden = " and ".join(f"{side.hidden or 0:.0f}%" for side in measures.sides)
    return (
        f"Seed {found.layout.game.seed}: {verdict}, imbalance {measures.imbalance or 0:.1f}\n"
        f"{measures.coverage:.0f}% covered, {measures.visible or 0:.0f}% visible\nThe zones can hide {hidden}"
    )
