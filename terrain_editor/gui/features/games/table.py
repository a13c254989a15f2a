"""The dialogs that ask for the table's size, and for the names on the sheet."""

from PySide6.QtWidgets import QLineEdit

from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model import Layout, Table
from terrain_editor.model.base import limits
from terrain_editor.model.table import parse_table


def ask_for_table_size(editor: Editor) -> Table | None:
    """Asks the user to type a size. Returns a table of that size, unless they cancel."""
    layout = editor.document.committed
    dialog = FormDialog(editor.window, "Table size")
    size = QLineEdit(layout.table.label.replace("×", " x "))
    size.selectAll()
    dialog.add("Size", size)
    dialog.form.addRow(PlainLabel("For example 5 x 3 ft, 72 x 44 in or 200 x 150 cm."))
    return dialog.run_until_valid(lambda: parse_table(size.text(), layout.units))


def ask_for_names(editor: Editor) -> None:
    """Asks for the board's title and the players' names, and puts them on the board."""
    layout = editor.document.committed
    dialog = FormDialog(editor.window, "Title and players")
    texts = (layout.title, *layout.players)
    title, first, second = (QLineEdit(text, maxLength=limits.NAME) for text in texts)
    for label, field in (("Title", title), ("Player 1", first), ("Player 2", second)):
        dialog.add(label, field)

    def with_typed_names() -> Layout:
        return layout.but(title=title.text(), players=(first.text(), second.text()))

    if named := dialog.run_until_valid(with_typed_names):
        editor.document.edit("change the names", named)
