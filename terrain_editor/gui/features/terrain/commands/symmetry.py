"""Turning symmetry on and off."""

from functools import partial

from terrain_editor.editing import symmetry
from terrain_editor.gui.base.dialogs.messages import ask
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Symmetry
from terrain_editor.model.base.english import count_text


def set_symmetry(editor: Editor, name: Symmetry) -> None:
    """Gives the board a symmetry, and asks whether to add twins for pieces that have none."""
    layout = symmetry.pair_twins(editor.document.committed, name)
    singles = symmetry.pieces_without_twins(layout) if name != "none" else []
    answer = "Leave single"
    if singles:
        question = f"{count_text(len(singles), 'piece has', 'pieces have')} no twin yet."
        answer = ask(editor.window, question, ("Add twins", "Leave single", "Cancel"))
    if answer != "Cancel":
        to_twin = singles if answer == "Add twins" else []
        editor.document.try_edit(
            "change the symmetry", partial(symmetry.with_twins_for, layout, to_twin)
        )
