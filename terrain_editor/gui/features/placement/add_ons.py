"""The Add menu, which adds scenery, crates and devices to a board as it stands."""

from functools import partial

from PySide6.QtWidgets import QMenu

from terrain_editor.gui.base.widgets.labels import tooltip
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rulesets import offers, playing


def list_additions(editor: Editor, menu: QMenu) -> None:
    """Fills the Add menu: scenery, and the add-ons that this board's game can have."""
    actions, document = editor.actions, editor.document
    menu.setToolTipsVisible(True)
    editor.menus.fill(menu, "add-scenery")
    add_ons = {} if document.is_planning else offers.add_ons_for(document.committed)
    if not add_ons:
        return
    menu.addSeparator()
    for name, add_on in add_ons.items():
        item = menu.addAction(add_on.title, partial(_run_add_on, editor, name))
        item.setToolTip(tooltip(add_on.summary))
    menu.addSeparator()
    editor.menus.fill(menu, "add-options")
    menu.addAction("How Many, and How Far Apart…", actions["settings"].trigger)


def _run_add_on(editor: Editor, name: str) -> None:
    """Has the computer place the named add-on's pieces, unless the user has asked to."""
    document = editor.document
    people = PLAYERS[:1] if editor.actions["add-by-hand"].isChecked() else ()
    start = partial(playing.start_add_on, document.committed, name, people)
    if document.try_edit(f"add {name}", start) and (
        shortfall := playing.describe_shortfalls(document.committed, [name])
    ):
        document.remarked.emit(shortfall)
