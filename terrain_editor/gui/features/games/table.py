"""The commands for the table's size, its deployment map, and the names on the sheet."""

from functools import partial

from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QLineEdit, QMenu

from terrain_editor.gui.base.dialogs.form import FormDialog
from terrain_editor.gui.base.widgets.labels import PlainLabel, button_text
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.games.controls import TableChooser
from terrain_editor.library.deployment import deploy
from terrain_editor.library.missions import (
    known_missions,
    usual_missions,
)
from terrain_editor.model import Layout
from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten
from terrain_editor.model.table import parse_table


def ask_for_table_size(editor: Editor) -> None:
    """Asks the user to type a size, and gives the table that size."""
    layout = editor.document.committed
    dialog = FormDialog(editor.window, "Table size")
    size = QLineEdit(layout.table.label.replace("×", " x "))
    size.selectAll()
    dialog.add("Size", size)
    dialog.form.addRow(PlainLabel("For example 5 x 3 ft, 72 x 44 in or 200 x 150 cm."))
    if table := dialog.run_until_valid(lambda: parse_table(size.text(), layout.units)):
        editor.instance(TableChooser).set_table(table)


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


def list_deployment_maps(editor: Editor, menu: QMenu) -> None:
    """Adds an item to `menu` for each of the game's deployment maps, and for the board's own."""
    layout = editor.document.committed
    maps = known_missions(layout)
    group = menu.findChild(QActionGroup) or QActionGroup(menu)
    for name in dict.fromkeys((*usual_missions(layout), *maps.keys() & {layout.deployment})):
        action = menu.addAction(button_text(shorten(maps[name].name)))
        action.setCheckable(True)
        action.setChecked(name == layout.deployment)
        action.triggered.connect(partial(_set_deployment_map, editor, name))
        group.addAction(action)


def _set_deployment_map(editor: Editor, name: str, _checked: bool = False) -> None:
    """Gives the board the zones of the deployment map with this name, as one undo step."""
    document = editor.document
    document.try_edit("change the deployment map", partial(deploy, document.committed, name))
    document.mark_chosen_by_user("map")
