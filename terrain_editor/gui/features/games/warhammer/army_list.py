"""Takes a pasted army list."""

from PySide6.QtWidgets import QPlainTextEdit, QPushButton, QWidget

from terrain_editor.files.exchange.warhammer_40k.army_list import army_from_text
from terrain_editor.files.exchange.warhammer_40k.published import CREDIT
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Army

_HOW = "Copy your Warhammer 40,000 list from the Warhammer app, New Recruit or ListForge, and paste it here."


def paste_army_list(editor: Editor) -> None:
    """Starts planning, asks for an army list, and gives its army to the side that is shown."""
    editor.document.set_planning(True)
    if army := _ask_for_list(editor.window):
        editor.hook(hooks.TAKE_ARMY)(army)


def _ask_for_list(parent: QWidget) -> Army | None:
    """Returns the army in a list that the user pastes, or `None` if they cancel."""
    dialog, text = FormDialog(parent, "Paste a list", "Use this list"), QPlainTextEdit()
    text.setAccessibleName("The list")
    text.setTabChangesFocus(True)
    paste = QPushButton("Paste", autoDefault=False)
    paste.clicked.connect(text.paste)
    dialog.form.addRow(PlainLabel(_HOW))
    dialog.form.addRow(text)
    dialog.form.addRow(paste, PlainLabel(CREDIT))
    dialog.resize(560, 520)
    return dialog.run_until_valid(lambda: army_from_text(text.toPlainText()))
