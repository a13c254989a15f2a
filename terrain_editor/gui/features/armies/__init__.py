"""Planning a game: the armies' tray, the plan's panel, and the tools for models and notes."""

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.specs import (
    ActionSpec,
    FeatureSpec,
    PanelSpec,
    is_planning,
    lazy_calls_into,
)

_lazy = lazy_calls_into(__name__)

_NOTE_TOOLS = "tool-text tool-arrow tool-ruler"

FEATURE = FeatureSpec(
    actions={
        "plan": ActionSpec(
            "&Plan the Game",
            "Lock the terrain and put armies on it; or go back to the terrain",
            "chess-knight",
            "F8",
            _lazy("planning:toggle_planning"),
            button_text="Armies",
            is_checked=is_planning,
        ),
        "back-to-terrain": ActionSpec(
            "Back to the Terrain",
            "Stop planning, and edit the board",
            "arrow-left",
            run=_lazy("planning:toggle_planning"),
            button_text="Back to the terrain",
            is_visible=is_planning,
        ),
        "unit-add": ActionSpec(
            "Add a &Unit…",
            "Add a unit to the army by hand",
            run=_lazy("tray:add_unit"),
            button_text="Add a unit…",
            is_enabled=is_planning,
        ),
        "tool-text": ActionSpec(
            "&Note",
            "Write a note on the table",
            "note-text-outline",
            "N",
            tool=_lazy("note_tool:make_note_tool", "text"),
        ),
        "tool-arrow": ActionSpec(
            "&Arrow",
            "Draw an arrow",
            "arrow-top-right",
            "A",
            tool=_lazy("note_tool:make_note_tool", "arrow"),
        ),
        "tool-ruler": ActionSpec(
            "&Measuring Line",
            "Draw a line that keeps its length on show",
            "ruler",
            "L",
            tool=_lazy("note_tool:make_note_tool", "ruler"),
        ),
    },
    places={
        "toolbar": {12: "back-to-terrain"},
        "toolbar-end": {22: "plan"},
        "army-buttons": {10: "unit-add"},  # Under the tray's list of units.
        "draw-menu": {30: _NOTE_TOOLS},
        "planning-tools": {20: _NOTE_TOOLS},
    },
    panels={
        "Armies": PanelSpec(_lazy("tray:ArmyTray"), "drawer", 10, is_planning, is_planning),
        "Plan": PanelSpec(_lazy("panel:PlanPanel"), "side", 10, is_planning, is_planning),
    },
    hooks={hooks.TAKE_ARMY: _lazy("tray:import_army")},
    watchers={_lazy("planning:PlanningMode"): is_planning},
)
