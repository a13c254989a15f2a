"""A few searched boards to choose from, and more like whichever is best."""

from functools import partial

from PySide6.QtWidgets import QDialogButtonBox, QWidget

from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.dialogs.progress import run_with_progress
from terrain_editor.gui.base.widgets.gallery import Gallery
from terrain_editor.model import Layout
from terrain_editor.rules.play.dice import new_seed
from terrain_editor.search.descent import SearchResult
from terrain_editor.search.variations import make_variation

CANDIDATES = 4


def search_for_variations(
    parent: QWidget, layout: Layout, count: int = CANDIDATES
) -> list[SearchResult] | None:
    """Searches for `count` fair variations of a layout, behind a progress dialog. Returns `None` on
    Cancel.
    """
    jobs = [partial(make_variation, layout, new_seed()) for _ in range(count)]
    return run_with_progress(parent, "Searching for boards like it…", jobs)


def choose_board(
    parent: QWidget, boards: list[SearchResult], are_new: bool = True
) -> SearchResult | None:
    """Shows the boards, and returns the one that the user picks, or `None` if they cancel.

    Boards that `are_new` are named by their seeds, and others as variations. The best is chosen at first.
    """
    dialog = FormDialog(parent, "Choose a board", "Use this board")
    gallery = Gallery("Boards", 300, lines=3)
    gallery.itemDoubleClicked.connect(dialog.buttons.accepted)
    gallery.setMinimumSize(gallery.gridSize() * 2.06)
    dialog.form.addRow(gallery)

    def show(names: list[str]) -> None:
        """Fills the gallery with the candidate boards under these names, and chooses the first."""
        named = zip(names, boards, strict=True)
        gallery.show_boards(
            [(_caption(name, found), partial(getattr, found, "layout")) for name, found in named]
        )
        gallery.setCurrentRow(0)

    def show_more() -> None:
        """Searches for variations on the chosen board, and shows it and them in place of the others."""
        liked = boards[gallery.currentRow()]
        if more := search_for_variations(dialog, liked.layout, CANDIDATES - 1):
            boards[:] = [liked, *more]
            show(["Your choice", *_variation_names(len(more))])

    more = dialog.buttons.addButton("More like this one", QDialogButtonBox.ButtonRole.ResetRole)
    more.clicked.connect(show_more)
    seeds = [f"Seed {found.layout.progress.seed}" for found in boards]
    show(seeds if are_new else _variation_names(len(boards)))
    gallery.setCurrentRow(boards.index(min(boards, key=_rank)))
    return dialog.run_until_valid(lambda: boards[gallery.currentRow()])


def _rank(found: SearchResult) -> tuple[bool, float]:
    """Returns a key that is least for the most even of the fair boards."""
    return not found.measures.fair, found.measures.imbalance or 0


def _variation_names(count: int) -> list[str]:
    """Returns the names "Variation 1" and so on, for so many boards."""
    return [f"Variation {number}" for number in range(1, count + 1)]


def _caption(name: str, found: SearchResult) -> str:
    """Returns the text under a board's thumbnail: its name, whether it is fair, and its chief measures."""
    measures = found.measures
    verdict = "fair" if measures.fair else "not fair"
    verdict += " but borderline" if measures.borderline else ""
    hidden = " and ".join(f"{side.hidden or 0:.0f}%" for side in measures.sides)
    return (
        f"{name}: {verdict}, imbalance {measures.imbalance or 0:.1f}\n"
        f"{measures.coverage:.0f}% covered, {measures.visible or 0:.0f}% visible\n"
        f"The zones can hide {hidden}"
    )
