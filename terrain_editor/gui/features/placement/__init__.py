"""Getting terrain onto the table by a rule set: generating it, playing it out, and the findings."""

from functools import partial

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.specs import (
    ActionSpec,
    ControlSpec,
    FeatureSpec,
    MenuSpec,
    PanelSpec,
    always,
    is_editing_terrain,
    lazy_calls_into,
    terrain_action,
)

_lazy = lazy_calls_into(__name__)

_only_on_terrain = partial(terrain_action, is_visible=is_editing_terrain)


def _is_game_under_way(document: Document) -> bool:
    """Returns whether players are taking turns to place terrain, and have not yet finished."""
    return bool(document.committed.progress.pending)


def _has_errors(document: Document) -> bool:
    return any(finding.is_open_error for finding in document.findings)


FEATURE = FeatureSpec(
    actions={
        "generate": _only_on_terrain(
            "&Generate",
            "Roll a new board around any locked pieces",
            "dice-multiple-outline",
            "F5",
            _lazy("commands:generate_board"),
            button_text="Generate",
            is_primary=True,
        ),
        "generate-several": _only_on_terrain(
            "Show Se&veral…",
            "Roll six boards at once, and choose one",
            "view-grid-outline",
            "Ctrl+F5",
            _lazy("several:offer_several_boards"),
            button_text="Show Several",
        ),
        "play": _only_on_terrain(
            "&Play It Out",
            "Take turns placing the terrain",
            "account-multiple-outline",
            "F6",
            _lazy("panel:PlacementPanel.play"),
            button_text="Play It Out",
        ),
        "settings": terrain_action(
            "&Settings…",
            "Change the rules' options",
            "tune",
            run=_lazy("settings:edit_settings"),
        ),
        "scenery-add": terrain_action(
            "&Scenery",
            "Add roads, fields and trees that have no effect on the game",
            "tree-outline",
            run=_lazy("commands:add_scenery"),
        ),
        "scenery-clear": terrain_action(
            "&Clear Scenery",
            "Take away all scenery that is not locked",
            run=_lazy("commands:clear_scenery"),
        ),
        "add-by-hand": ActionSpec(
            "I Will Place Them &Myself",
            "Put down crates and devices one by one, and not have the computer do it",
            starts_checked=False,
        ),
    },
    controls={"rules-chooser": ControlSpec(_lazy("controls:RulesChooser"), label="Rules")},
    menus={"add-menu": MenuSpec("&Add", _lazy("add_ons:list_additions"), "plus")},
    places={
        "generate-menu": {10: "generate generate-several play", 30: "add-menu settings"},
        "toolbar": {11: "generate generate-several play"},
        "add-scenery": {10: "scenery-add scenery-clear"},
        "add-options": {10: "add-by-hand"},
        "board-choices": {11: "rules-chooser"},
        "terrain-tools": {21: "add-menu"},
    },
    panels={
        "Placement": PanelSpec(_lazy("panel:PlacementPanel"), "side", 10, _is_game_under_way),
        "Board": PanelSpec(_lazy("board_page:BoardPage"), "side", 90, always, heading="Your board"),
        "Findings": PanelSpec(_lazy("findings.panel:FindingsPanel"), "foot", 10, always),
    },
    hooks={
        hooks.TAKE_SEED: _lazy("controls:SeedField.take_seed"),
        hooks.CHANGE_SETUP: _lazy("commands:change_setup"),
    },
    watchers={
        _lazy("turns.referee:Referee"): _is_game_under_way,
        _lazy("findings.card:BreachCard"): _has_errors,
    },
)
