"""What is being played: the game and its house rules, the table, the mission and the theme.

`missions/` has the choice of a mission, and `warhammer/` the few dialogs that belong to one game.
"""

from functools import partial

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.specs import (
    ActionSpec,
    ControlSpec,
    FeatureSpec,
    PanelSpec,
    is_editing_terrain,
    lazy_calls_into,
)
from terrain_editor.gui.features.games import warhammer
from terrain_editor.library.missions import mission_noun

_lazy = lazy_calls_into(__name__)

_on_terrain = partial(ActionSpec, is_enabled=is_editing_terrain)

FEATURE = FeatureSpec(
    actions={
        "edit-game": ActionSpec(
            "&House Rules…",
            "Change a copy of the game, and save it to share",
            "book-edit-outline",
            run=_lazy("own_games:edit_house_rules"),
        ),
        "open-game": ActionSpec(
            "Open a &Game File…",
            "Use a game or house rules from a TOML file",
            run=_lazy("own_games:open_game_file"),
        ),
        "edit-theme": _on_terrain(
            "&Edit a Copy of the Theme…",
            "Change the dice table, and save it to share",
            "palette-outline",
            run=_lazy("own_themes:edit_theme"),
        ),
        "open-theme": _on_terrain(
            "&Open a Theme…",
            "Use a theme from a TOML file",
            run=_lazy("own_themes:open_theme_file"),
        ),
        "table-size": _on_terrain(
            "Table &Size…",
            "Give the table any size",
            "resize",
            run=_lazy("table:ask_for_table_size"),
        ),
        "mission": _on_terrain(
            "&Mission…",
            "Pick the mission or the deployment map by its picture, or roll for it",
            "flag-outline",
            run=_lazy("missions.control:choose_mission"),
            text_for=lambda document: f"&{mission_noun(document.committed)}…",
        ),
        "names": ActionSpec(
            "&Title and Players…",
            "Name the board and the players, for the sheet",
            "form-textbox",
            run=_lazy("table:ask_for_names"),
        ),
        **warhammer.ACTIONS,
    },
    controls={
        "game-chooser": ControlSpec(_lazy("controls:GameChooser"), is_editing_terrain),
        "mission-control": ControlSpec(_lazy("missions.control:MissionControl")),
        "table-chooser": ControlSpec(_lazy("controls:TableChooser"), label="Table size"),
        "theme-chooser": ControlSpec(_lazy("controls:ThemeChooser"), label="Theme"),
    },
    places={
        "file-menu": {11: "published"},
        "table-menu": {10: "table-size names", 20: "mission"},
        "generate-menu": {41: "edit-theme open-theme"},
        "armies-menu": {21: "army-paste"},
        "army-buttons": {11: "army-paste"},
        "club-menu": {10: "edit-game open-game"},
        "toolbar": {10: "game-chooser"},
        "board-choices": {9: "mission-control", 10: "table-chooser", 12: "theme-chooser"},
    },
    panels={
        "Welcome": PanelSpec(
            _lazy("welcome:Welcome"), "side", 50, heading="Which game do you play?"
        )
    },
    hooks={
        hooks.CHOOSE_MISSION: _lazy("missions.gallery:ask_for_mission"),
        hooks.CHOOSE_PUBLISHED_LAYOUT: _lazy("warhammer.published:ask_for_layout_id"),
    },
)
