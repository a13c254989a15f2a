"""The actions for editing terrain by hand."""

from functools import partial

from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.specs import (
    ActionSpec,
    LazyCall,
    is_editing_terrain,
    lazy_calls_into,
    terrain_action,
)
from terrain_editor.gui.features.terrain import conditions
from terrain_editor.model import Kind, Symmetry

_command = lazy_calls_into("terrain_editor.gui.features.terrain.commands")
_selection = lazy_calls_into("terrain_editor.gui.features.terrain.selection")
_tool = lazy_calls_into("terrain_editor.gui.features.terrain.tools")


def _has_picture(document: Document) -> bool:
    """Returns whether a picture to trace lies under the table."""
    return document.committed.underlay is not None


def _drawing_tool_spec(
    text: str, help_text: str, icon: str, key: str, tool: LazyCall
) -> ActionSpec:
    """Returns the spec of a tool that adds terrain, and so is hidden while a game is planned."""
    return ActionSpec(text, help_text, icon, key, tool=tool, is_visible=is_editing_terrain)


def _symmetry_switch(symmetry: Symmetry, text: str, help_text: str) -> ActionSpec:
    """Returns the spec of the menu item that gives the board this symmetry."""
    return ActionSpec(
        text,
        help_text,
        run=_command("symmetry:set_symmetry", symmetry),
        is_checked=lambda document: document.committed.symmetry == symmetry,
        group="symmetry",
    )


# Each of these makes an action that is greyed out while it has nothing to work on.
_on_selection = partial(ActionSpec, is_enabled=conditions.has_selection)
_on_pieces = partial(ActionSpec, is_enabled=conditions.has_selected_pieces)
_on_picture = partial(ActionSpec, is_visible=_has_picture)

_CLIPBOARD = {
    "cut": _on_selection(
        "Cu&t",
        "Move the selected pieces to the clipboard",
        "content-cut",
        "Ctrl+X",
        _command("clipboard:Clipboard.cut"),
    ),
    "copy": _on_selection(
        "&Copy",
        "Copy the selected pieces, also for another window",
        "content-copy",
        "Ctrl+C",
        _command("clipboard:Clipboard.copy"),
    ),
    "paste": ActionSpec(
        "&Paste",
        "Add the pieces from the clipboard",
        "content-paste",
        "Ctrl+V",
        _command("clipboard:Clipboard.paste"),
    ),
    "duplicate": _on_selection(
        "Dup&licate",
        "Add copies of the selected pieces",
        "content-duplicate",
        "Ctrl+D",
        _command("clipboard:Clipboard.duplicate"),
    ),
}
_SELECTING = {
    "select-all": ActionSpec(
        "Select &All", "Select every piece", "", "Ctrl+A", _command("selection:select_all")
    ),
    "cancel": ActionSpec(
        "Select &None",
        "Drop what you are doing, or the selection",
        "",
        "Esc",
        _command("selection:cancel"),
    ),
    "select-next": ActionSpec(
        "Select N&ext", "Select the next piece", "", "]", _command("selection:step_selection", 1)
    ),
    "select-previous": ActionSpec(
        "Select Pre&vious",
        "Select the piece before",
        "",
        "[",
        _command("selection:step_selection", -1),
    ),
}
_CHANGING = {
    "change-into": ActionSpec(
        "C&hange into…",
        "Change it into another sort of piece",
        "swap-horizontal",
        "C",
        _selection("change_into:offer_changes"),
        is_enabled=conditions.can_change,
    ),
    "open-piece": ActionSpec(
        "R&eshape",
        "Change its outline, or work on one of its parts, as a double click does",
        "vector-curve",
        run=_command("selection:open_selection"),
        is_enabled=conditions.can_open,
        text_for=conditions.open_text,
    ),
    "delete": ActionSpec(
        "&Delete",
        "Take the selected pieces off the table",
        "delete-outline",
        "Del Backspace",
        _command("selection:delete"),
    ),
    "turn-right": ActionSpec(
        "Turn &Right", "Turn 15° clockwise", "rotate-right", "R", _command("selection:turn", 15)
    ),
    "turn-left": ActionSpec(
        "Turn &Left",
        "Turn 15° anticlockwise",
        "rotate-left",
        "Shift+R",
        _command("selection:turn", -15),
    ),
    "flip-west-east": _on_pieces(
        "Flip &West to East",
        "Mirror left and right",
        "flip-horizontal",
        "H",
        _command("selection:flip", False),
    ),
    "flip-north-south": _on_pieces(
        "Flip North to &South",
        "Mirror top and bottom",
        "flip-vertical",
        "V",
        _command("selection:flip", True),
    ),
    "forward": _on_selection(
        "Bring Forwar&d",
        "Lay it over what it overlaps",
        "arrange-bring-forward",
        "Ctrl+]",
        _command("selection:restack", True),
    ),
    "back": _on_selection(
        "Send &Back",
        "Lay it under what it overlaps",
        "arrange-send-backward",
        "Ctrl+[",
        _command("selection:restack", False),
    ),
    "lock": _on_selection(
        "Loc&k",
        "Lock pieces in place, also through Generate, or unlock them",
        "lock-outline",
        "Ctrl+L",
        _command("selection:toggle_lock"),
        text_for=conditions.lock_text,
        icon_for=conditions.lock_icon,
    ),
    "group": ActionSpec(
        "&Group",
        "Select and move these pieces together",
        "group",
        "Ctrl+G",
        _command("selection:group"),
        is_enabled=conditions.can_group,
    ),
    "ungroup": ActionSpec(
        "Ungr&oup",
        "Undo a group, or take a piece apart",
        "ungroup",
        "Ctrl+Shift+G",
        _command("selection:ungroup"),
        is_enabled=conditions.can_ungroup,
    ),
    "roll-again": ActionSpec(
        "R&oll This Piece Again",
        "Roll another piece for this place",
        "dice-5-outline",
        "Ctrl+R",
        _command("selection:roll_again"),
        is_enabled=conditions.can_roll_again,
    ),
}
_ALIGNING = {
    name: _on_selection(text, help_text, icon, run=_command("selection:align", axis, share))
    for name, text, help_text, icon, axis, share in (
        ("align-west", "&West Sides", "Line up their west sides", "align-horizontal-left", 0, 0),
        (
            "align-across",
            "In a &Column",
            "Line up their middles, from north to south",
            "align-horizontal-center",
            0,
            0.5,
        ),
        ("align-east", "&East Sides", "Line up their east sides", "align-horizontal-right", 0, 1),
        ("align-north", "&North Sides", "Line up their north sides", "align-vertical-top", 1, 0),
        (
            "align-down",
            "In a &Row",
            "Line up their middles, from west to east",
            "align-vertical-center",
            1,
            0.5,
        ),
        ("align-south", "&South Sides", "Line up their south sides", "align-vertical-bottom", 1, 1),
    )
} | {
    "spread-across": _on_selection(
        "Distribute West &to East",
        "Make the gaps equal",
        "distribute-horizontal-center",
        run=_command("selection:distribute", 0),
    ),
    "spread-down": _on_selection(
        "&Distribute North to South",
        "Make the gaps equal",
        "distribute-vertical-center",
        run=_command("selection:distribute", 1),
    ),
}
_TOOLS = {
    "tool-select": ActionSpec(
        "&Select",
        "Select, move, turn and resize",
        "cursor-default-outline",
        "S",
        tool=_tool("select:make_select_tool"),
    ),
    "tool-tape": ActionSpec(
        "&Tape Measure",
        "Measure between two points",
        "tape-measure",
        "M",
        tool=_tool("tape:make_tape_tool"),
    ),
    "tool-rectangle": _drawing_tool_spec(
        "&Rectangle",
        "Draw a rectangle",
        "rectangle-outline",
        "B",
        _tool("drawing:make_rectangle_tool"),
    ),
    "tool-oval": _drawing_tool_spec(
        "&Oval", "Draw an oval", "ellipse-outline", "E", _tool("drawing:make_oval_tool")
    ),
    "tool-outline": _drawing_tool_spec(
        "O&utline",
        "Draw any outline, corner by corner",
        "vector-polygon",
        "P",
        _tool("drawing:make_outline_tool"),
    ),
    "tool-wall": _drawing_tool_spec(
        "&Wall", "Draw a wall", "wall", "W", _tool("drawing:make_wall_tool")
    ),
    "tool-road": _drawing_tool_spec(
        "Roa&d", "Draw a road", "road-variant", "D", _tool("stamp:make_course_tool", Kind.ROAD)
    ),
    "tool-river": _drawing_tool_spec(
        "R&iver", "Draw a river", "waves", "I", _tool("stamp:make_course_tool", Kind.RIVER)
    ),
    "tool-objective": _drawing_tool_spec(
        "Ob&jective",
        "Place a numbered objective",
        "flag-outline",
        "O",
        _tool("stamp:make_objective_tool"),
    ),
}
_ZONES = {
    f"{name}-{player}": terrain_action(
        text.format(player),
        help_text,
        run=_tool("shape_chooser:ShapeChooser.draw_zone", player, way),
    )
    for name, text, help_text, way in (
        ("draw-zone", "Draw Player &{}'s Zone", "Draw a deployment zone of your own", "replace"),
        ("add-to-zone", "Add to Player {}'s Zone", "Draw another patch of the zone", "add"),
        ("cut-from-zone", "Cut from Player {}'s Zone", "Draw a hole in the zone", "cut"),
    )
    for player in (1, 2)
}
_SYMMETRIES = {
    "symmetry-none": _symmetry_switch("none", "&Off", "Pieces move on their own"),
    "symmetry-turn": _symmetry_switch("turn", "&180°", "Each piece has a twin, half a turn round"),
    "symmetry-north-south": _symmetry_switch(
        "north-south", "Mirrored &North and South", "Twins face each other"
    ),
    "symmetry-west-east": _symmetry_switch(
        "west-east", "Mirrored &West and East", "Twins lie side by side"
    ),
}
_PICTURES = {
    "mat-open": ActionSpec(
        "Use a Photo of &My Mat…",
        "Show your own mat as the table",
        run=_command("pictures:choose_mat_photo"),
    ),
    "mat-remove": ActionSpec(
        "Use the T&heme's Mat",
        "Take the photo of your mat away",
        run=_command("pictures:set_mat_photo", ""),
        is_visible=lambda document: document.committed.mat,
    ),
    "picture-scale": _on_picture(
        "S&cale or Move the Picture",
        "Click two points of known distance",
        run=_command("pictures:start_scaling_picture"),
    ),
    "picture-turn": _on_picture(
        "T&urn the Picture",
        "Turn it a quarter turn clockwise",
        run=_command("pictures:turn_picture"),
    ),
    "picture-remove": _on_picture(
        "&Remove the Picture", "Take the picture away", run=_command("pictures:remove_picture")
    ),
}

ACTIONS = (
    _CLIPBOARD | _SELECTING | _CHANGING | _ALIGNING | _TOOLS | _ZONES | _SYMMETRIES | _PICTURES
)
