"""What is being played: the game and its house rules, the table, the mission and the theme.

`form/` has the dialog that edits a game, `missions/` the choice of a mission, `drawn/` the drawing of
one, and `warhammer/` the few dialogs that belong to one game.
"""

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.specs import (
    ActionSpec,
    ControlSpec,
    FeatureSpec,
    MenuSpec,
    PanelSpec,
    is_editing_terrain,
    lazy_calls_into,
    terrain_action,
)
from terrain_editor.gui.features.games import warhammer
from terrain_editor.library.missions.known import mission_noun
from terrain_editor.model import Game

_lazy = lazy_calls_into(__name__)


def _has_own_game(document: Document) -> bool:
    """Returns whether the board is played by a game that is not built in."""
    return isinstance(document.committed.game, Game)


FEATURE = FeatureSpec(
    actions={
        "new-game": terrain_action(
            "&My Own Game…",
            "Describe another game, from a blank one or from any other",
            "book-plus-outline",
            run=_lazy("own_games:make_game"),
        ),
        "edit-game": ActionSpec(
            "&House Rules…",
            "Change a copy of the game, and save it to share",
            "book-edit-outline",
            run=_lazy("own_games:edit_game"),
            text_for=lambda document: (
                "C&hange This Game…" if _has_own_game(document) else "&House Rules…"
            ),
        ),
        "delete-game": terrain_action(
            "&Delete This Game…",
            "Forget this game of your own",
            run=_lazy("own_games:delete_game"),
            is_visible=_has_own_game,
        ),
        "draw-mission": terrain_action(
            "Draw &a Mission…",
            "Draw zones and objectives of your own, to keep in your game",
            "flag-plus-outline",
            run=_lazy("drawn.panel:MissionDrawingPanel.start"),
        ),
        "keep-mission": terrain_action(
            "&Keep as a Mission…",
            "Add this board's zones and objectives to your game, under a name",
            run=_lazy("own_games:keep_mission"),
        ),
        "open-game": ActionSpec(
            "Open a &Game File…",
            "Use a game or house rules from a TOML file",
            run=_lazy("own_games:open_game_file"),
        ),
        "edit-theme": terrain_action(
            "&Edit a Copy of the Theme…",
            "Change the dice table, and save it to share",
            "palette-outline",
            run=_lazy("own_themes:edit_theme"),
        ),
        "open-theme": terrain_action(
            "&Open a Theme…",
            "Use a theme from a TOML file",
            run=_lazy("own_themes:open_theme_file"),
        ),
        "mission": terrain_action(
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
    menus={"games-menu": MenuSpec("&Games and Themes")},
    places={
        "file-menu": {11: "published"},
        "table-menu": {10: "names", 20: "mission draw-mission"},
        "zones-menu": {30: "keep-mission"},
        "army-buttons": {11: "army-paste"},
        "club-menu": {40: "games-menu"},
        "games-menu": {10: "new-game edit-game open-game delete-game", 20: "edit-theme open-theme"},
        "toolbar": {10: "game-chooser"},
        "board-choices": {9: "mission-control", 10: "table-chooser", 12: "theme-chooser"},
    },
    panels={
        "Draw a mission": PanelSpec(_lazy("drawn.panel:MissionDrawingPanel"), "side", 25),
        "Welcome": PanelSpec(
            _lazy("welcome:Welcome"), "side", 50, heading="Which game do you play?"
        ),
    },
    hooks={
        hooks.CHOOSE_MISSION: _lazy("missions.gallery:ask_for_mission"),
        hooks.CHOOSE_PUBLISHED_LAYOUT: _lazy("warhammer.published:ask_for_layout_id"),
    },
)
