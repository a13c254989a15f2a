"""The event window's commands: their words, icons and keys, and the toolbar that holds some of them."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.dialogs.progress import warn_of_failure
from terrain_editor.gui.base.widgets.menu_button import MenuButton
from terrain_editor.gui.base.widgets.tool_bar import ShrinkingToolBar


class _Entry(NamedTuple):
    """How one command appears."""

    text: str
    icon: str
    help: str
    keys: str = ""


_COMMANDS = {
    "save": _Entry("Save", "content-save-outline", "Save the event", "Ctrl+S"),
    "save-as": _Entry("Save As…", "content-save-edit-outline", "Save a copy", "Ctrl+Shift+S"),
    "undo": _Entry("Undo", "undo", "Undo", "Ctrl+Z"),
    "redo": _Entry("Redo", "redo", "Redo", "Ctrl+Shift+Z"),
    "details": _Entry("Details…", "card-text-outline", "Its name, date, place, logo and words"),
    "collection": _Entry("Collection…", "package-variant", "Its own terrain, and what is spare"),
    "add-tables": _Entry("Add tables…", "table-plus", "Fill more tables from the spare terrain"),
    "remove-table": _Entry("Remove a table…", "table-remove", "Take a table out of the event"),
    "piece-missing": _Entry(
        "Piece missing…", "puzzle-remove-outline", "Use a spare, or do without"
    ),
    "print": _Entry("Print the pack", "printer-outline", "Sheets, booklet and cards", "Ctrl+P"),
    "phones": _Entry("Page for phones", "cellphone", "Save one web page with every map"),
    "pictures": _Entry("Pictures for a chat", "image-multiple-outline", "Save each round's map"),
    "add-round": _Entry("Add a round", "plus", "Add a round after the last"),
    "remove-round": _Entry("Remove the round", "trash-can-outline", "Remove the chosen round"),
    "mission": _Entry("Mission and time", "flag-outline", "Change them for this round", "F2"),
    "map": _Entry("Change the map", "map-outline", "A new one, a published one or your own"),
    "edit": _Entry("Edit map", "pencil-outline", "Open this map in the editor", "Return"),
    "light": _Entry("Build by light", "projector", "Show this map on a real table, at true size"),
    "lock": _Entry("Lock", "lock-outline", "A locked map is never laid out again", "Ctrl+L"),
    "roll": _Entry("Roll again", "dice-5-outline", "Lay the same pieces out anew", "Ctrl+R"),
    "fair": _Entry("Make fair", "scale-balance", "Move pieces until it is fair on all its tables"),
}
_MENUS = (
    ("Event", "trophy-outline", ("details", "collection", "save-as")),
    ("Tables", "table-furniture", ("add-tables", "remove-table", "piece-missing")),
)
_HANDED_OUT = ("print", "phones", "pictures")


def make_action(window: QWidget, name: str, handler: Callable[[], object]) -> QAction:
    """Gives the window an action for the command of this name. It shows the user any refusal."""

    def run() -> None:
        with warn_of_failure(window):
            handler()

    command = _COMMANDS[name]
    action, keys = QAction(icon(command.icon), command.text, window), QKeySequence(command.keys)
    action.setShortcut(keys)
    shown = keys.toString(QKeySequence.SequenceFormat.NativeText)
    action.setToolTip(f"{command.help} ({shown})" if shown else command.help)
    action.triggered.connect(run)
    window.addAction(action)
    return action


def make_toolbar(actions: Mapping[str, QAction]) -> ShrinkingToolBar:
    """Returns the toolbar: the event and its tables on the left, and what is handed out on the right."""
    bar = ShrinkingToolBar("Event toolbar")
    for title, picture, names in _MENUS:
        menu = QMenu(title, toolTipsVisible=True)
        menu.addActions([actions[name] for name in names])
        bar.show_words(bar.addWidget(MenuButton(menu, icon(picture))))
    bar.addSeparator()
    bar.addActions([actions[name] for name in ("save", "undo", "redo")])
    bar.show_words(actions["save"])
    gap = QWidget()
    gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
    bar.addWidget(gap)
    for name in _HANDED_OUT:
        bar.addAction(actions[name])
        bar.show_words(actions[name])
    return bar
