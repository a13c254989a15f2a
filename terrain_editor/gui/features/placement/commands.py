"""The commands that generate a board, and add or clear its scenery."""

from functools import partial

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.documents.saving import may_generate
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Layout
from terrain_editor.placement.scenery.scenery import add_scenery_on_request, without_scenery
from terrain_editor.rulesets import playing


def generate_board(editor: Editor) -> None:
    """Rolls a new board round any locked pieces, once the user has let go of work by hand."""
    seed = editor.hook(hooks.TAKE_SEED)()
    if not may_generate(editor.window, editor.document):
        return
    layout = editor.document.layout_for_new_board
    if playing.takes_long(layout):
        _generate_in_worker(editor, layout, seed)
    else:
        editor.document.start_new_board(
            "generate", partial(playing.generate_from_seed, layout, seed)
        )


def _generate_in_worker(editor: Editor, layout: Layout, seed: int) -> None:
    """Generates a board in another process, while the user sees its progress and may cancel."""
    from terrain_editor.api.boards import roll_board
    from terrain_editor.gui.base.dialogs.progress import run_with_progress
    from terrain_editor.search.fair import generate_fair_board
    from terrain_editor.search.verdict import describe_search_result

    window, document = editor.window, editor.document
    if playing.needs_search(layout):
        search = partial(generate_fair_board, layout, seed)
        if found := run_with_progress(window, "Laying out a fair board…", [search]):
            document.start_new_board(
                "generate", lambda: found[0].layout, describe_search_result(found[0])
            )
    else:
        roll = partial(roll_board, layout, seed, False)
        if rolled := run_with_progress(window, "Rolling a board for this large table…", [roll]):
            document.start_new_board("generate", lambda: rolled[0][0])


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
