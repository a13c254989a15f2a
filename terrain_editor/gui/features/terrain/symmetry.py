"""Turning symmetry on and off."""

from functools import partial
from typing import get_args

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from terrain_editor.editing import symmetry
from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.dialogs.messages import ask
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.model import Symmetry
from terrain_editor.model.base.english import counted


class SymmetryCommands(QObject):
    def __init__(self, window: QWidget, document: Document, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._document, self._actions = window, document, actions
        for name in get_args(Symmetry):
            actions.on(f"symmetry-{name}", partial(self._set, name))
        document.settled.connect(self._show)
        self._show()

    def _set(self, name: Symmetry) -> None:
        layout = symmetry.paired(self._document.committed, name)
        singles = symmetry.singles(layout) if name != "none" else []
        answer = "Leave single"
        if singles:
            question = f"{counted(len(singles), 'piece has', 'pieces have')} no twin yet."
            answer = ask(self._window, question, ("Add twins", "Leave single", "Cancel"))
        if answer != "Cancel":
            twin = partial(
                symmetry.with_twins_for, layout, singles if answer == "Add twins" else []
            )
            self._document.attempt("change the symmetry", twin)
        self._show()

    def _show(self) -> None:
        self._actions[f"symmetry-{self._document.committed.symmetry}"].setChecked(True)
