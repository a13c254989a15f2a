"""The catalogue of actions. Where they appear is in `menus`; what they do is in `commands`."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.appearance import icon


class Spec(NamedTuple):
    text: str
    help: str
    icon: str = ""
    keys: str = ""
    """Shortcuts, with spaces between."""
    checked: bool | None = None
    group: str = ""
    """Of the actions in one group, one is checked."""


CATALOGUE = {
    "new": Spec("&New", "Start an empty table", "file-outline", "Ctrl+N"),
    "open": Spec(
        "&Open…",
        "Open a layout, a GeoJSON file or an exported PNG",
        "folder-open-outline",
        "Ctrl+O",
    ),
    "save": Spec("&Save", "Save the layout", "content-save-outline", "Ctrl+S"),
    "save-as": Spec("Save &As…", "Save the layout under another name", "", "Ctrl+Shift+S"),
    "export": Spec(
        "&Export…", "Write the setup sheet or the shapes to a file", "export-variant", "Ctrl+E"
    ),
    "print": Spec("&Print…", "Preview and print the setup sheet", "printer-outline", "Ctrl+P"),
    "quit": Spec("&Quit", "Close the editor", "", "Ctrl+Q"),
    "undo": Spec("&Undo", "Take back the last change", "undo", "Ctrl+Z"),
    "redo": Spec("&Redo", "Make the change again", "redo", "Ctrl+Shift+Z Ctrl+Y"),
    "delete": Spec(
        "&Delete", "Take the selected pieces off the table", "delete-outline", "Del Backspace"
    ),
    "select-all": Spec("Select &All", "Select every piece", "", "Ctrl+A"),
    "cancel": Spec("Select &None", "Drop what you are doing, or the selection", "", "Esc"),
    "turn-right": Spec("Turn Ri&ght", "Turn 15° clockwise", "rotate-right", "R"),
    "turn-left": Spec("Turn Le&ft", "Turn 15° anticlockwise", "rotate-left", "Shift+R"),
    "zoom-in": Spec("Zoom &In", "Look closer", "magnify-plus-outline", "Ctrl++ Ctrl+="),
    "zoom-out": Spec("Zoom &Out", "See more", "magnify-minus-outline", "Ctrl+-"),
    "zoom-fit": Spec("&Fit the Table", "Show the whole table", "fit-to-screen-outline", "Ctrl+0"),
    "show-grid": Spec("&Grid", "Show a line every 12 in", checked=True),
    "show-halves": Spec("&Halves", "Show the centre line", checked=True),
    "show-guides": Spec(
        "&Battle Zone and Guides", "Show the areas that the rules name", checked=True
    ),
    "show-zones": Spec("&Deployment Zones", "Show where the armies set up", checked=True),
    "unit-in": Spec("Inc&hes", "Show lengths in inches", checked=True, group="unit"),
    "unit-cm": Spec("&Centimetres", "Show lengths in centimetres", checked=False, group="unit"),
    "unit-H": Spec("H (Half a Base)", "Show lengths in Impetus's H", checked=False, group="unit"),
    "table-size": Spec("Table &Size…", "Give the table any size", "resize"),
    "names": Spec(
        "&Title and Players…", "Name the board and the players, for the sheet", "rename-outline"
    ),
    "generate": Spec("&Generate", "Roll a new board", "dice-multiple-outline", "Ctrl+G F5"),
    "settings": Spec(
        "&Settings…", "Change the rules' options, and say what terrain you have", "tune"
    ),
    "play": Spec(
        "&Play It Out", "Take turns placing the terrain", "account-multiple-outline", "Ctrl+Shift+G"
    ),
    "edit-theme": Spec(
        "&Edit a Copy of the Theme…",
        "Change the dice table, and save it to share",
        "palette-outline",
    ),
    "open-theme": Spec("&Open a Theme…", "Use a theme from a TOML file"),
    "about": Spec("&About", "The version, licence and credits"),
}


class Actions:
    """A window's actions, by their names in the catalogue."""

    def __init__(self, window: QWidget) -> None:
        self._actions: dict[str, QAction] = {}
        groups: dict[str, QActionGroup] = {}
        for name, spec in CATALOGUE.items():
            action = self._actions[name] = QAction(spec.text, window)
            action.setObjectName(name)
            action.setShortcuts([QKeySequence(keys) for keys in spec.keys.split()])
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{spec.help} ({keys})" if keys else spec.help)
            action.setStatusTip(spec.help)
            action.setCheckable(spec.checked is not None)
            action.setChecked(bool(spec.checked))
            if spec.group:
                groups.setdefault(spec.group, QActionGroup(window)).addAction(action)
            window.addAction(action)
        self.load_icons()

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def on(self, name: str, handler: Callable[[], object]) -> None:
        self[name].triggered.connect(lambda: handler())

    def enable(self, enabled: bool, *names: str) -> None:
        for name in names:
            self[name].setEnabled(enabled)

    def load_icons(self) -> None:
        """In the colours of the present palette."""
        for name, spec in CATALOGUE.items():
            if spec.icon:
                self[name].setIcon(icon(spec.icon))
