"""The searches: for a new fair board, for the nearest fair one, and for others like it."""

from functools import partial

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.progress import run_with_progress
from terrain_editor.gui.base.documents.saving import may_generate
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.balance.candidates import (
    CANDIDATES,
    choose_board,
    search_for_variations,
)
from terrain_editor.model.base.english import count_text
from terrain_editor.search.fair import find_moved_ids, generate_fair_board, make_fair
from terrain_editor.search.verdict import describe_search_result


def make_board_fair(editor: Editor) -> None:
    """Moves unlocked pieces as little as makes the board fair, and selects those that moved."""
    document, before = editor.document, editor.document.committed
    waiting = "Looking for the smallest change that makes it fair…"
    if results := run_with_progress(editor.window, waiting, [partial(make_fair, before)]):
        [found] = results
        moved = find_moved_ids(before, found.layout)
        document.edit("make it fair", found.layout)
        document.select(moved)
        document.remarked.emit(
            f"{count_text(len(moved), 'piece')} moved. {describe_search_result(found)}"
        )


def offer_fair_boards(editor: Editor) -> None:
    """Searches for a few new fair boards, and lets the user choose one in place of this."""
    window, document = editor.window, editor.document
    if not may_generate(window, document):
        return
    first_seed = editor.hook(hooks.TAKE_SEED)()
    layout = document.layout_for_new_board
    jobs = [partial(generate_fair_board, layout, first_seed + step) for step in range(CANDIDATES)]
    results = run_with_progress(window, f"Searching for {CANDIDATES} fair boards…", jobs)
    if results and (chosen := choose_board(window, results)):
        document.start_new_board(
            "generate a fair board", lambda: chosen.layout, describe_search_result(chosen)
        )


def offer_variations(editor: Editor) -> None:
    """Searches for a few fair boards like this one, and lets the user choose one in its place."""
    results = search_for_variations(editor.window, editor.document.committed)
    if results and (chosen := choose_board(editor.window, results, are_new=False)):
        editor.document.edit("vary the board", chosen.layout)
        editor.document.remarked.emit(describe_search_result(chosen))
