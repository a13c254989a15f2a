"""The window's own menus and commands: files, undo, the view and help.

They are declared as a feature's are. Besides the menus here, a feature can put its actions in these
places: "menu-bar", the ends of the main bar ("toolbar" and "toolbar-end"), the bars under the table
("terrain-tools", "planning-tools" and "overlay-controls"), the top of the side panel
("board-choices"), and the context menus ("on-pieces", "on-others" and "on-table"). An action that has
keys needs no place, since Help lists those.
"""

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.specs import ActionSpec, FeatureSpec, MenuSpec, lazy_calls_into
from terrain_editor.model.base.units import UnitName
from terrain_editor.rulesets import offers

_lazy = lazy_calls_into(__name__)


def _layer_switch(text: str, help_text: str) -> ActionSpec:
    """Returns the spec of a menu item that shows or hides one layer of the table."""
    return ActionSpec(text, help_text, run=_lazy("view_menu:show_layers"), starts_checked=True)


def _unit_switch(unit: UnitName, text: str, help_text: str) -> ActionSpec:
    """Returns the spec of the menu item that shows lengths in `unit`."""
    return ActionSpec(
        text,
        help_text,
        run=_lazy("view_menu:set_unit", unit),
        is_checked=lambda document: document.committed.unit == unit,
        is_visible=lambda document: unit != "H" or offers.offers_h_unit(document.committed),
        group="unit",
    )


def _scheme_switch(scheme: str, text: str, help_text: str) -> ActionSpec:
    """Returns the spec of the menu item that makes the window light, dark or as the system."""
    run = _lazy("view_menu:set_scheme", scheme)
    return ActionSpec(text, help_text, run=run, starts_checked=scheme == "system", group="scheme")


_FILE_ACTIONS = {
    "new": ActionSpec(
        "&New",
        "Start an empty table",
        "file-outline",
        "Ctrl+N",
        _lazy("file_menu:start_empty_table"),
    ),
    "new-window": ActionSpec("New &Window", "Open another editor", keys="Ctrl+Shift+N"),
    "open": ActionSpec(
        "&Open…",
        "Open a board, an event, a GeoJSON file or an exported PNG",
        "folder-open-outline",
        "Ctrl+O",
        _lazy("file_menu:browse_for_file"),
    ),
    "save": ActionSpec(
        "&Save", "Save the layout", "content-save-outline", "Ctrl+S", _lazy("file_menu:save")
    ),
    "save-as": ActionSpec(
        "Save &As…",
        "Save the layout under another name",
        keys="Ctrl+Shift+S",
        run=_lazy("file_menu:save_as"),
    ),
    "quit": ActionSpec(
        "&Quit", "Close the editor", keys="Ctrl+Q", run=_lazy("file_menu:close_window")
    ),
}
_HISTORY_ACTIONS = {
    "undo": ActionSpec(
        "&Undo",
        "Take back the last change",
        "undo",
        "Ctrl+Z",
        _lazy("history:undo"),
        is_enabled=lambda document: document.history.canUndo(),
        text_for=lambda document: f"&Undo {document.history.undoText()}".strip(),
    ),
    "redo": ActionSpec(
        "&Redo",
        "Make the change again",
        "redo",
        "Ctrl+Shift+Z Ctrl+Y",
        _lazy("history:redo"),
        is_enabled=lambda document: document.history.canRedo(),
        text_for=lambda document: f"&Redo {document.history.redoText()}".strip(),
    ),
}
_VIEW_ACTIONS = {
    "zoom-in": ActionSpec(
        "Zoom &In",
        "Look closer",
        "magnify-plus-outline",
        "Ctrl++ Ctrl+=",
        _lazy("view_menu:zoom", 1),
    ),
    "zoom-out": ActionSpec(
        "Zoom &Out", "See more", "magnify-minus-outline", "Ctrl+-", _lazy("view_menu:zoom", -1)
    ),
    "zoom-fit": ActionSpec(
        "&Fit the Table",
        "Show the whole table",
        "fit-to-screen-outline",
        "Ctrl+0",
        _lazy("view_menu:fit_table"),
    ),
    "show-grid": _layer_switch("&Grid", "Show a line every 12 in, or 30 cm"),
    "show-halves": _layer_switch("&Halves", "Show the centre line"),
    "show-guides": _layer_switch("&Battle Zone and Guides", "Show the areas that the rules name"),
    "show-zones": _layer_switch("&Deployment Zones", "Show where the armies set up"),
    "unit-in": _unit_switch("in", "Inc&hes", "Show lengths in inches"),
    "unit-cm": _unit_switch("cm", "&Centimetres", "Show lengths in centimetres"),
    "unit-H": _unit_switch("H", "H (Half a Base)", "Show lengths in H, half the width of a base"),
    "scheme-system": _scheme_switch("system", "As the &System", "Follow the desktop"),
    "scheme-light": _scheme_switch("light", "&Light", "A light window"),
    "scheme-dark": _scheme_switch("dark", "&Dark", "A dark window"),
}
_HELP_ACTIONS = {
    "guide": ActionSpec(
        "&User Guide", "How to do each task", "help-circle-outline", "F1", _lazy("help:show_guide")
    ),
    "shortcuts": ActionSpec(
        "&Shortcuts",
        "List the keys and gestures",
        "keyboard-outline",
        "Ctrl+/",
        _lazy("help:show_shortcuts"),
    ),
    "about": ActionSpec("&About", "The version, licence and credits", run=_lazy("help:show_about")),
}

FEATURE = FeatureSpec(
    actions=_FILE_ACTIONS | _HISTORY_ACTIONS | _VIEW_ACTIONS | _HELP_ACTIONS,
    menus={
        "file-menu": MenuSpec("&File"),
        "edit-menu": MenuSpec("&Edit"),
        "view-menu": MenuSpec("&View"),
        "table-menu": MenuSpec("&Table"),
        "generate-menu": MenuSpec("&Generate"),
        "club-menu": MenuSpec("&Club"),
        "help-menu": MenuSpec("&Help"),
        "recent-menu": MenuSpec("Open &Recent", fill=_lazy("file_menu:list_recent_files")),
        "layers-menu": MenuSpec("&Show"),
        "units-menu": MenuSpec("&Units"),
        "scheme-menu": MenuSpec("&Light or Dark"),
    },
    places={
        "menu-bar": {
            10: "file-menu edit-menu view-menu table-menu generate-menu club-menu",
            90: "help-menu",
        },
        "file-menu": {10: "new new-window open recent-menu", 20: "save save-as", 90: "quit"},
        "edit-menu": {10: "undo redo"},
        "view-menu": {20: "zoom-in zoom-out zoom-fit", 30: "layers-menu units-menu scheme-menu"},
        "layers-menu": {10: "show-grid show-halves show-guides show-zones"},
        "units-menu": {10: "unit-in unit-cm unit-H"},
        "scheme-menu": {10: "scheme-system scheme-light scheme-dark"},
        "help-menu": {10: "guide shortcuts", 20: "about"},
        "toolbar-end": {10: "undo redo", 32: "save"},
        "on-table": {21: "zoom-fit"},
    },
    hooks={hooks.OPEN_DROPPED: _lazy("file_menu:open_dropped")},
)
