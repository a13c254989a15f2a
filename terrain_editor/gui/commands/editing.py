"""Undo, and the commands that work on the selection."""

from PySide6.QtCore import QObject

from terrain_editor.gui.actions import Actions
from terrain_editor.gui.tools.toolbox import Toolbox

_TURN = 15


class EditCommands(QObject):
    def __init__(self, toolbox: Toolbox, actions: Actions) -> None:
        canvas = toolbox.canvas
        super().__init__(canvas)
        self._document = document = canvas.document
        self._actions = actions
        actions.on("undo", document.history.undo)
        actions.on("redo", document.history.redo)
        actions.on(
            "select-all", lambda: document.select(piece.id for piece in document.layout.pieces)
        )
        # The tool may have something in hand that these should go to.
        actions.on("cancel", lambda: canvas.tool.cancel())
        actions.on("delete", lambda: canvas.tool.delete())
        actions.on("turn-right", lambda: canvas.tool.turn(_TURN))
        actions.on("turn-left", lambda: canvas.tool.turn(-_TURN))
        document.history_changed.connect(self._show_history)
        self._show_history()

    def _show_history(self) -> None:
        history = self._document.history
        self._actions["undo"].setEnabled(history.canUndo())
        self._actions["undo"].setText(f"&Undo {history.undoText()}".strip())
        self._actions["redo"].setEnabled(history.canRedo())
        self._actions["redo"].setText(f"&Redo {history.redoText()}".strip())
