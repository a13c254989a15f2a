"""The commands that generate a board, and add or clear its scenery."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.progress import run_with_progress, show_progress
from terrain_editor.gui.base.documents.saving import may_generate
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Layout, TerrainError
from terrain_editor.placement.scenery.scenery import add_scenery_on_request, without_scenery
from terrain_editor.rules.play.dice import new_seed
from terrain_editor.rules.wishes import without_wishes
from terrain_editor.rulesets import playing
from terrain_editor.rulesets.new_board import clear_for_rolling
from terrain_editor.rulesets.wishing import explain_impossible_wishes


def generate_board(editor: Editor) -> None:
    """Rolls a new board round any locked pieces, once the user has let go of work by hand."""
    seed = editor.hook(hooks.TAKE_SEED)()
    document = editor.document
    if may_generate(editor.window, document) and (
        board := _roll(editor, document.layout_for_new_board, seed)
    ):
        document.start_new_board("generate", lambda: board.layout, board.remark)


def change_setup(editor: Editor, text: str, change: Callable[[], Layout], effect: str) -> None:
    """Makes a change that calls for another board, and rolls one if nobody has touched this.

    Either way it is one undo step, named `text`. If the pieces stay, the user is told the `effect`.
    """
    document = editor.document
    if not document.is_untouched:
        document.change_setup(text, change, effect)
        return
    try:
        changed = change()
    except TerrainError as error:
        document.refused.emit(str(error))
        return
    fitted = document.fit_to_game(changed)
    reason = explain_impossible_wishes(clear_for_rolling(fitted))
    board = _roll(editor, without_wishes(fitted) if reason else fitted, new_seed())
    if not board:
        document.edit(text, changed)
        return
    document.start_new_board(text, lambda: board.layout.but(settings=fitted.settings), board.remark)
    if reason:
        document.refused.emit(f"{reason} This board is rolled without your wishes.")


class _NewBoard(NamedTuple):
    """A board that has just been generated, and what to tell the user of it."""

    layout: Layout
    remark: str = ""


def _roll(editor: Editor, layout: Layout, seed: int) -> _NewBoard | None:
    """Returns the board for a seed, or `None` if the user cancels or is told why there is none."""
    if playing.is_searched_for(layout):
        return _search_in_worker(editor, layout, seed)
    try:
        with show_progress(editor.window, "Rolling a board…"):
            return _NewBoard(playing.generate_from_seed(layout, seed))
    except TerrainError as error:
        editor.document.refused.emit(str(error))
        return None


def _search_in_worker(editor: Editor, layout: Layout, seed: int) -> _NewBoard | None:
    """Searches for a board in another process, while the user sees its progress and may cancel."""
    from terrain_editor.search.fair import generate_fair_board
    from terrain_editor.search.verdict import describe_search_result

    search = partial(generate_fair_board, layout, seed)
    found = run_with_progress(editor.window, "Laying out a fair board…", [search])
    return _NewBoard(found[0].layout, describe_search_result(found[0])) if found else None


def add_scenery(editor: Editor) -> None:
    """Adds roads, fields and trees to the board, unless terrain is still being placed."""
    document = editor.document
    if document.committed.progress.pending:
        document.refused.emit("Scenery comes last. Finish or stop the placement first.")
    else:
        document.try_edit("add scenery", partial(add_scenery_on_request, document.committed))


def clear_scenery(editor: Editor) -> None:
    """Takes away all scenery that is not locked."""
    document = editor.document
    cleared = without_scenery(document.committed)
    if cleared == document.committed:
        document.refused.emit("This board has no unlocked scenery to clear.")
    else:
        document.edit("clear the scenery", cleared)
