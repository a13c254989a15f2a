"""Editing terrain by hand: the palette, the inspector, and the tools and commands."""

from terrain_editor.gui.base.specs import (
    ActionSpec,
    ControlSpec,
    FeatureSpec,
    MenuSpec,
    PanelSpec,
    is_editing_terrain,
    lazy_calls_into,
)
from terrain_editor.gui.features.terrain.actions import ACTIONS
from terrain_editor.gui.features.terrain.conditions import has_selected_pieces

_lazy = lazy_calls_into(__name__)

_TURNS = "turn-right turn-left"

FEATURE = FeatureSpec(
    actions={
        **ACTIONS,
        "palette": ActionSpec(
            "&Palette of Pieces",
            "Choose a piece to put on the table",
            "pine-tree",
            "T",
            panel="Palette",
            button_text="Pieces",
            is_enabled=is_editing_terrain,
        ),
    },
    controls={"shape-chooser": ControlSpec(_lazy("tools.shape_chooser:ShapeChooser"))},
    menus={
        "align-menu": MenuSpec("Al&ign"),
        "arrange-menu": MenuSpec("Arra&nge"),
        "draw-menu": MenuSpec("&Draw", icon="pencil-outline"),
        "symmetry-menu": MenuSpec("S&ymmetry"),
        "zones-menu": MenuSpec("&Zones"),
    },
    places={
        "edit-menu": {
            20: "cut copy paste duplicate delete select-all",
            30: "change-into roll-again open-piece lock",
            40: "arrange-menu align-menu",
        },
        "arrange-menu": {
            10: f"{_TURNS} flip-west-east flip-north-south",
            20: "forward back",
            30: "group ungroup",
        },
        "align-menu": {
            10: "align-west align-across align-east",
            20: "align-north align-down align-south",
            30: "spread-across spread-down",
        },
        "draw-menu": {
            10: "tool-wall tool-road tool-river tool-objective",
            20: "tool-rectangle tool-oval tool-outline",
        },
        "table-menu": {
            22: "zones-menu",
            30: "symmetry-menu",
            40: "mat-open mat-remove",
            50: "picture-scale picture-turn picture-remove",
        },
        "zones-menu": {
            10: "draw-zone-1 add-to-zone-1 cut-from-zone-1",
            20: "draw-zone-2 add-to-zone-2 cut-from-zone-2",
        },
        "symmetry-menu": {
            10: "symmetry-none symmetry-turn symmetry-north-south symmetry-west-east"
        },
        "terrain-tools": {
            10: "tool-select tool-tape",
            20: "palette",
            22: "draw-menu shape-chooser",
        },
        "planning-tools": {10: "tool-select tool-tape"},
        "on-pieces": {
            10: "change-into open-piece",
            20: "copy duplicate delete",
            50: "lock group ungroup",
        },
        "selection-bar": {
            10: "turn-left turn-right flip-west-east change-into roll-again lock delete"
        },
        "on-others": {20: "copy duplicate delete", 30: f"{_TURNS} align-menu"},
        "on-table": {10: "paste select-all"},
    },
    watchers={
        _lazy("selection.bar:SelectionBar"): has_selected_pieces,
        _lazy("selection.inside:dim_surroundings"): has_selected_pieces,
    },
    panels={
        "Palette": PanelSpec(_lazy("palette:Palette"), "drawer", 20, heading="Pieces"),
        "Piece": PanelSpec(
            _lazy("inspector.panel:Inspector"), "side", 30, lambda document: document.selected
        ),
    },
)
