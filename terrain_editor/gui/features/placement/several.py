"""A handful of new boards at once, since choosing is quicker than rolling again and again."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialogButtonBox

from terrain_editor.api.boards import roll_board
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.progress import (
    CancelledError,
    run_with_progress,
    show_progress,
)
from terrain_editor.gui.base.documents.saving import may_generate
from terrain_editor.gui.base.widgets.gallery import Gallery
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.work import stage
from terrain_editor.rules.play.dice import new_seed
from terrain_editor.rules.wishes import NOUNS, count_kinds
from terrain_editor.rulesets import playing
from terrain_editor.search.descent import Report

_COLUMNS, _ROWS = 3, 2
_PICTURE_WIDTH = 330

Rolled = tuple[Layout, str]
"""A board, and a sentence on how a search for it fell short, if one did."""


def offer_several_boards(editor: Editor) -> None:
    """Rolls a handful of boards by the user's wishes, and lets them choose one in place of this."""
    window, document = editor.window, editor.document
    if not may_generate(window, document):
        return
    bare = document.layout_for_new_board
    if not (boards := _roll_several(editor, bare, editor.hook(hooks.TAKE_SEED)())):
        return
    dialog = FormDialog(window, "Choose a board", "Use this board")
    gallery = Gallery("Boards", _PICTURE_WIDTH)
    gallery.itemDoubleClicked.connect(dialog.buttons.accepted)
    cell = gallery.gridSize()
    gallery.setMinimumSize(QSize(cell.width() * _COLUMNS + 24, cell.height() * _ROWS + 8))
    dialog.form.addRow(gallery)
    dialog.resize(dialog.sizeHint())  # Left alone, Qt gives it two thirds of the screen.

    def show() -> None:
        gallery.show_boards([(_caption(*rolled), partial(_board_of, rolled)) for rolled in boards])

    def show_others() -> None:
        boards[:] = _roll_several(editor, bare, new_seed()) or boards
        show()

    others = dialog.buttons.addButton("Show others", QDialogButtonBox.ButtonRole.ResetRole)
    others.clicked.connect(show_others)
    show()
    if chosen := dialog.run_until_valid(lambda: boards[gallery.currentRow()]):
        document.start_new_board("generate", partial(_board_of, chosen), chosen[1])


def _roll_several(editor: Editor, bare: Layout, first_seed: int) -> list[Rolled]:
    """Returns boards for a few seeds in a row. If the user cancels, or is told why there are none, it is empty."""
    seeds = [(first_seed + step) % limits.SEED for step in range(_COLUMNS * _ROWS)]
    jobs = [partial(_roll_or_explain, bare, seed) for seed in seeds]
    if playing.takes_long(bare):
        outcomes = run_with_progress(editor.window, f"Laying out {len(jobs)} boards…", jobs) or []
    else:
        outcomes = _roll_here(editor, jobs)
    boards = [outcome for outcome in outcomes if not isinstance(outcome, str)]
    if outcomes and not boards:
        editor.document.refused.emit(str(outcomes[0]))
    return boards


def _roll_here(editor: Editor, jobs: Sequence[Callable[[], Rolled | str]]) -> list[Rolled | str]:
    """Returns the outcomes of jobs that are usually too quick to be worth a worker, or none on Cancel."""
    outcomes = []
    try:
        with show_progress(editor.window, f"Rolling {len(jobs)} boards…"):
            for done, job in enumerate(jobs):
                with stage(done / len(jobs), (done + 1) / len(jobs)):
                    outcomes.append(job())
    except CancelledError:
        return []
    return outcomes


def _roll_or_explain(bare: Layout, seed: int, progress: Report = lambda _: None) -> Rolled | str:
    """Returns the board for a seed, or why there is none. One such seed does not spoil the rest."""
    try:
        return roll_board(bare, seed, False, progress)
    except TerrainError as error:
        return str(error)


def _board_of(rolled: Rolled) -> Layout:
    return rolled[0]


def _caption(board: Layout, shortfall: str) -> str:
    """Returns the words under a board: how full it is, and what it is chiefly made of."""
    counts = count_kinds(board.terrain).most_common()
    chief = [count_text(count, *NOUNS[kind]) for kind, count in counts if kind in NOUNS][:3]
    return f"{', '.join(chief)}\n{board.coverage:.0f}% covered{' · not quite as asked' * bool(shortfall)}"
