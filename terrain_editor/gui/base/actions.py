"""The catalogue of actions. Where they appear is in `menus`; what they do is in `commands`."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.appearance import icon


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
    "print-footprints": Spec(
        "Print &Footprints…", "Print the pieces' outlines at full size, to cut your own"
    ),
    "quit": Spec("&Quit", "Close the editor", "", "Ctrl+Q"),
    "undo": Spec("&Undo", "Take back the last change", "undo", "Ctrl+Z"),
    "redo": Spec("&Redo", "Make the change again", "redo", "Ctrl+Shift+Z Ctrl+Y"),
    "delete": Spec(
        "&Delete", "Take the selected pieces off the table", "delete-outline", "Del Backspace"
    ),
    "cut": Spec("Cu&t", "Move the selected pieces to the clipboard", "content-cut", "Ctrl+X"),
    "copy": Spec(
        "&Copy", "Copy the selected pieces, also for another window", "content-copy", "Ctrl+C"
    ),
    "paste": Spec("&Paste", "Add the pieces from the clipboard", "content-paste", "Ctrl+V"),
    "duplicate": Spec(
        "Dup&licate", "Add copies of the selected pieces", "content-duplicate", "Ctrl+D"
    ),
    "flip-west-east": Spec("Flip &West to East", "Mirror left and right", "flip-horizontal", "H"),
    "flip-north-south": Spec("Flip North to &South", "Mirror top and bottom", "flip-vertical", "V"),
    "lock": Spec(
        "&Lock", "Keep pieces where they are, also through Generate", "lock-outline", "Ctrl+L"
    ),
    "group": Spec("&Group", "Select and move these pieces together", "group", "Ctrl+G"),
    "ungroup": Spec("Ungr&oup", "Undo a group, or take a piece apart", "ungroup", "Ctrl+Shift+G"),
    "roll-again": Spec(
        "Roll This Piece Aga&in", "Roll another piece for this place", "dice-5-outline", "Ctrl+R"
    ),
    "select-next": Spec("Select N&ext", "Select the next piece", "", "]"),
    "select-previous": Spec("Select Pre&vious", "Select the piece before", "", "["),
    "tool-select": Spec(
        "&Select", "Select, move, turn and resize", "cursor-default-outline", "S", False
    ),
    "tool-tape": Spec("&Tape Measure", "Measure between two points", "tape-measure", "M", False),
    "tool-rectangle": Spec("&Rectangle", "Draw a rectangle", "rectangle-outline", "B", False),
    "tool-oval": Spec("&Oval", "Draw an oval", "ellipse-outline", "E", False),
    "tool-outline": Spec(
        "O&utline", "Draw any outline, corner by corner", "vector-polygon", "P", False
    ),
    "tool-wall": Spec("&Wall", "Draw a wall", "wall", "W", False),
    "tool-road": Spec("Roa&d", "Draw a road", "road-variant", "D", False),
    "tool-river": Spec("R&iver", "Draw a river", "waves", "I", False),
    "tool-objective": Spec("Ob&jective", "Place a numbered objective", "flag-outline", "O", False),
    "tool-text": Spec("&Note", "Write a note on the table", "note-text-outline", "N", False),
    "tool-arrow": Spec("&Arrow", "Draw an arrow", "arrow-top-right", "A", False),
    "tool-ruler": Spec(
        "&Measuring Line", "Draw a line that keeps its length on show", "ruler", "L", False
    ),
    "align-west": Spec("&West Sides", "Line up their west sides", "align-horizontal-left"),
    "align-across": Spec(
        "In a &Column", "Line up their middles, from north to south", "align-horizontal-center"
    ),
    "align-east": Spec("&East Sides", "Line up their east sides", "align-horizontal-right"),
    "align-north": Spec("&North Sides", "Line up their north sides", "align-vertical-top"),
    "align-down": Spec(
        "In a &Row", "Line up their middles, from west to east", "align-vertical-center"
    ),
    "align-south": Spec("&South Sides", "Line up their south sides", "align-vertical-bottom"),
    "spread-across": Spec(
        "Distribute West &to East", "Make the gaps equal", "distribute-horizontal-center"
    ),
    "spread-down": Spec(
        "&Distribute North to South", "Make the gaps equal", "distribute-vertical-center"
    ),
    "forward": Spec(
        "Bring For&ward", "Lay it over what it overlaps", "arrange-bring-forward", "Ctrl+]"
    ),
    "back": Spec("Send &Back", "Lay it under what it overlaps", "arrange-send-backward", "Ctrl+["),
    "plan": Spec(
        "&Plan the Game",
        "Lock the terrain and put armies on it; or go back to the terrain",
        "chess-knight",
        "F8",
        False,
    ),
    "unit-add": Spec("Add a &Unit…", "Add a unit to the army by hand"),
    "army-paste": Spec("Paste a 40k &List…", "Read an army from its list"),
    "draw-zone-1": Spec("Draw Player &1's Zone", "Draw a deployment zone of your own"),
    "draw-zone-2": Spec("Draw Player &2's Zone", "Draw a deployment zone of your own"),
    "symmetry-none": Spec("&Off", "Pieces move on their own", checked=True, group="symmetry"),
    "symmetry-turn": Spec(
        "&180°", "Each piece has a twin, half a turn round", checked=False, group="symmetry"
    ),
    "symmetry-north-south": Spec(
        "Mirrored &North and South", "Twins face each other", checked=False, group="symmetry"
    ),
    "symmetry-west-east": Spec(
        "Mirrored &West and East", "Twins lie side by side", checked=False, group="symmetry"
    ),
    "picture-open": Spec(
        "Lay a &Picture Under It…", "Trace a board from a picture", "image-outline"
    ),
    "picture-scale": Spec("S&cale or Move the Picture", "Click two points of known distance"),
    "picture-turn": Spec("T&urn the Picture", "Turn it a quarter turn clockwise"),
    "picture-remove": Spec("&Remove the Picture", "Take the picture away"),
    "mat-open": Spec("Use a Photo of &My Mat…", "Show your own mat as the table"),
    "mat-remove": Spec("Use the T&heme's Mat", "Take the photo of your mat away"),
    "scheme-system": Spec("As the &System", "Follow the desktop", checked=True, group="scheme"),
    "scheme-light": Spec("&Light", "A light window", checked=False, group="scheme"),
    "scheme-dark": Spec("&Dark", "A dark window", checked=False, group="scheme"),
    "reset-panels": Spec("&Reset the Panels", "Put every panel back where it starts"),
    "new-window": Spec("New &Window", "Open another editor", "", "Ctrl+Shift+N"),
    "shortcuts": Spec("&Shortcuts", "List the keys and gestures", "keyboard-outline", "Ctrl+/"),
    "select-all": Spec("Select &All", "Select every piece", "", "Ctrl+A"),
    "cancel": Spec("Select &None", "Drop what you are doing, or the selection", "", "Esc"),
    "turn-right": Spec("Turn Ri&ght", "Turn 15° clockwise", "rotate-right", "R"),
    "turn-left": Spec("Turn Le&ft", "Turn 15° anticlockwise", "rotate-left", "Shift+R"),
    "zoom-in": Spec("Zoom &In", "Look closer", "magnify-plus-outline", "Ctrl++ Ctrl+="),
    "zoom-out": Spec("Zoom &Out", "See more", "magnify-minus-outline", "Ctrl+-"),
    "zoom-fit": Spec("&Fit the Table", "Show the whole table", "fit-to-screen-outline", "Ctrl+0"),
    "view-3d": Spec("&3D View", "See the board as it will stand", "cube-outline", "F9", False),
    "look-from-here": Spec(
        "Loo&k from Here",
        "Put the 3D view's eye at the selected model, or at the pointer",
        "eye-outline",
        "Shift+F9",
    ),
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
        "&Title and Players…", "Name the board and the players, for the sheet", "form-textbox"
    ),
    "generate": Spec(
        "&Generate", "Roll a new board around any locked pieces", "dice-multiple-outline", "F5"
    ),
    "settings": Spec(
        "&Settings…", "Change the rules' options, and say what terrain you have", "tune"
    ),
    "generate-fair": Spec(
        "Generate a &Fair Board…",
        "Search for fair boards, and choose one",
        "scale-balance",
        "Shift+F5",
    ),
    "vary": Spec("More &Like This One…", "Lay some unlocked pieces anew, and choose a fair board"),
    "make-fair": Spec("&Make It Fair", "Move unlocked pieces as little as makes the board fair"),
    "scenery-add": Spec(
        "&Add Scenery",
        "Add roads, fields and trees that have no effect on the game",
        "tree-outline",
    ),
    "scenery-clear": Spec("&Clear Scenery", "Take away all scenery that is not locked"),
    "play": Spec(
        "&Play It Out", "Take turns placing the terrain", "account-multiple-outline", "F6"
    ),
    "edit-game": Spec(
        "&House Rules…", "Change a copy of the game, and save it to share", "book-edit-outline"
    ),
    "open-game": Spec("Open a &Game File…", "Use a game or house rules from a TOML file"),
    "edit-theme": Spec(
        "&Edit a Copy of the Theme…",
        "Change the dice table, and save it to share",
        "palette-outline",
    ),
    "open-theme": Spec("&Open a Theme…", "Use a theme from a TOML file"),
    "collection": Spec("My &Collection…", "List the terrain that you own", "package-variant"),
    "collection-add": Spec(
        "&Add to My Collection", "Record the selected pieces as ones that you own"
    ),
    "collection-only": Spec(
        "&Use Only My Collection", "Generate from the pieces that you own", checked=False
    ),
    "published": Spec(
        "Open a Pu&blished Layout…", "Browse the current tournament layouts", "book-open-outline"
    ),
    "event-new": Spec(
        "&Plan an Event…", "Share your terrain over many tables and rounds", "trophy-outline"
    ),
    "event-show": Spec("&Show the Event", "Go back to the open event", "", "F7"),
    "event-open": Spec("&Open an Event…", "Open an event that was saved"),
    "guide": Spec("&User Guide", "How to do each task", "help-circle-outline", "F1"),
    "about": Spec("&About", "The version, licence and credits"),
}

# On macOS, Qt would move any other to the application's menu by its words, such as "Settings".
_ROLES = {"quit": QAction.MenuRole.QuitRole, "about": QAction.MenuRole.AboutRole}


class Actions:
    """A window's actions, by their names in the catalogue."""

    def __init__(self, window: QWidget) -> None:
        self._actions: dict[str, QAction] = {}
        groups: dict[str, QActionGroup] = {}
        for name, spec in CATALOGUE.items():
            action = self._actions[name] = QAction(spec.text, window)
            action.setObjectName(name)
            action.setMenuRole(_ROLES.get(name, QAction.MenuRole.NoRole))
            action.setIconText(action.iconText().removesuffix("…"))  # Older Qt leaves it on.
            action.setShortcuts([QKeySequence(keys) for keys in spec.keys.split()])
            keys = action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
            action.setToolTip(f"{spec.help} ({keys})" if keys else spec.help)
            action.setStatusTip(spec.help)
            action.setCheckable(spec.checked is not None)
            action.setChecked(bool(spec.checked))
            if spec.group:
                groups.setdefault(spec.group, QActionGroup(window)).addAction(action)
            if spec.icon:
                action.setIcon(icon(spec.icon))
            window.addAction(action)

    def __getitem__(self, name: str) -> QAction:
        return self._actions[name]

    def on(self, name: str, handler: Callable[[], object]) -> None:
        self[name].triggered.connect(lambda: handler())

    def enable(self, enabled: bool, *names: str) -> None:
        for name in names:
            self[name].setEnabled(enabled)
