"""The searches: for a new fair board, for the nearest fair one, and for others like it."""

from functools import partial

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.progress import wait_for
from terrain_editor.gui.base.documents.saving import may_generate
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.balance.candidates import (
    CANDIDATES,
    choose_board,
    search_for_variations,
)
from terrain_editor.model.base.english import counted
from terrain_editor.search.fair import fair_board, made_fair, moved_pieces
from terrain_editor.search.verdict import outcome


def make_board_fair(editor: Editor) -> None:
    """Moves unlocked pieces as little as makes the board fair, and selects those that moved."""
    document, before = editor.document, editor.document.committed
    waiting = "Looking for the smallest change that makes it fair…"
    if results := wait_for(editor.window, waiting, [partial(made_fair, before)]):
        [found] = results
        moved = moved_pieces(before, found.layout)
        document.edit("make it fair", found.layout)
        document.select(moved)
        document.remarked.emit(f"{counted(len(moved), 'piece')} moved. {outcome(found)}")


def offer_fair_boards(editor: Editor) -> None:
    """Searches for a few new fair boards, and lets the user choose one in place of this."""
    window, document = editor.window, editor.document
    if not may_generate(window, document):
        return
    first_seed = editor.hook(hooks.TAKE_SEED)()
    layout = document.for_new_board
    jobs = [partial(fair_board, layout, first_seed + step) for step in range(CANDIDATES)]
    results = wait_for(window, f"Searching for {CANDIDATES} fair boards…", jobs)
    if results and (chosen := choose_board(window, results)):
        document.start_new_board("generate a fair board", lambda: chosen.layout, outcome(chosen))


def offer_variations(editor: Editor) -> None:
    """Searches for a few fair boards like this one, and lets the user choose one in its place."""
    results = search_for_variations(editor.window, editor.document.committed)
    if results and (chosen := choose_board(editor.window, results, are_new=False)):
        editor.document.edit("vary the board", chosen.layout)
        editor.document.remarked.emit(outcome(chosen))
