"""Undo and Redo."""

from terrain_editor.gui.canvas.editor import Editor


def undo(editor: Editor) -> None:
    editor.document.history.undo()


def redo(editor: Editor) -> None:
    editor.document.history.redo()
