"""Getting terrain onto the table by a rule set: generating it, playing it out, and the findings."""

from functools import partial

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.specs import (
    ActionSpec,
    ControlSpec,
    FeatureSpec,
    PanelSpec,
    is_editing_terrain,
    lazy_calls_into,
)

_lazy = lazy_calls_into(__name__)

_on_terrain = partial(ActionSpec, is_enabled=is_editing_terrain)


def _is_game_under_way(document: Document) -> bool:
    """Returns whether players are taking turns to place terrain, and have not yet finished."""
    return bool(document.committed.progress.pending)


FEATURE = FeatureSpec(
    actions={
        "generate": _on_terrain(
            "&Generate",
            "Roll a new board around any locked pieces",
            "dice-multiple-outline",
            "F5",
            _lazy("commands:generate_board"),
            button_text="Generate",
        ),
        "generate-several": _on_terrain(
            "&Choose from Several…",
            "Roll six boards at once, and choose one",
            "view-grid-outline",
            "Ctrl+F5",
            _lazy("several:offer_several_boards"),
        ),
        "wishes": _on_terrain(
            "&Wishes…",
            "Say what you want of the next board",
            "star-outline",
            run=_lazy("controls:WishesButton.open_form"),
        ),
        "play": _on_terrain(
            "&Play It Out",
            "Take turns placing the terrain",
            "account-multiple-outline",
            "F6",
            _lazy("panel:set_up_game"),
            button_text="Play It Out",
        ),
        "settings": _on_terrain(
            "&Settings…",
            "Change the rules' options",
            "tune",
            run=_lazy("settings:edit_settings"),
        ),
        "scenery-add": _on_terrain(
            "&Add Scenery",
            "Add roads, fields and trees that have no effect on the game",
            "tree-outline",
            run=_lazy("commands:add_scenery"),
        ),
        "scenery-clear": _on_terrain(
            "&Clear Scenery",
            "Take away all scenery that is not locked",
            run=_lazy("commands:clear_scenery"),
        ),
    },
    controls={
        "rules-chooser": ControlSpec(_lazy("controls:RulesChooser"), is_editing_terrain),
        "wishes-button": ControlSpec(_lazy("controls:WishesButton"), is_editing_terrain),
        "seed-field": ControlSpec(_lazy("controls:SeedField"), is_editing_terrain),
    },
    places={
        "generate-menu": {
            10: "generate generate-several",
            12: "play",
            30: "scenery-add scenery-clear",
            40: "wishes settings",
        },
        "toolbar": {
            11: "rules-chooser",
            14: "seed-field wishes-button generate generate-several",
            15: "play",
        },
        "on-table": {20: "generate"},
    },
    panels={
        "Placement": PanelSpec(
            _lazy("panel:PlacementPanel"),
            "upper",
            10,
            gives_way=lambda document: not _is_game_under_way(document),
        ),
        "Findings": PanelSpec(_lazy("findings:FindingsPanel"), "lower", 10),
        "Log": PanelSpec(_lazy("log:LogPanel"), "lower", 20),
    },
    hooks={
        hooks.TAKE_SEED: _lazy("controls:SeedField.take_seed"),
        hooks.CHANGE_SETUP: _lazy("commands:change_setup"),
    },
    watchers={_lazy("turns.referee:Referee"): _is_game_under_way},
)
