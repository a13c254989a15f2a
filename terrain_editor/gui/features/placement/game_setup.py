"""What the placement panel shows between games: who plays, and by which options."""

from collections.abc import Sequence
from functools import partial

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.documents.saving import may_start_game
from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.gui.base.widgets.settings_rows import describe_settings
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.library.deployment import home_edge
from terrain_editor.library.themes import theme_choices
from terrain_editor.model import Layout, Player, Theme
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rules.settings import AnySetting
from terrain_editor.rulesets import offers, playing, registry

_SCENERY = "Roads, fields, lone trees and rocks, which have no effect on the game."


class GameSetup:
    """The placement panel's rows while no game is under way. `is_open` shows the form that starts one."""

    def __init__(self, panel: LivePanel, editor: Editor) -> None:
        self._panel = panel
        self._editor = editor
        self._document = editor.document
        self._take_seed = editor.hook(hooks.TAKE_SEED)
        self._people = set(PLAYERS)
        self.is_open = False

    def describe(self) -> None:
        """Adds the rules' summary, and then their settings, the form that starts a game, or a
        button for that form.
        """
        panel, layout = self._panel, self._document.committed
        rules = registry.usual_rules(layout)
        if layout.rules or self.is_open:
            panel.heading(rules.title)
            panel.note(rules.summary)
        else:
            panel.heading("Ground rules only")
            panel.note("Pieces need only stay on the table and off each other.")
        if rules.is_designed:
            panel.note("Choose here, then press Generate.")
            self._describe_settings(
                [setting for setting in rules.settings if setting.applies(layout)]
            )
        elif self.is_open:
            panel.button(Button("Start the game", self._start_game, icon=icon("play")))
            self._describe_players()
            panel.choice("Game theme", theme_choices(layout), layout.theme, self._set_theme)
            switches = (registry.WITH[name] for name in offers.add_ons_for(layout))
            self._describe_settings([*rules.settings, *switches])
        else:
            panel.note(
                "Generate rolls a whole board at once. "
                "Or take turns here, with a friend or the computer."
            )
            people = icon("account-multiple-outline")
            panel.button(Button("Set up a game…", self._open_form, icon=people))

    def _describe_players(self) -> None:
        """Adds each player's name, and whether the computer plays for them."""
        panel, layout = self._panel, self._document.committed
        for player in PLAYERS:
            edge = home_edge(layout, player)
            name = layout.players[player - 1]
            rename = partial(self._rename_player, player)
            panel.text(f"{edge.title()} player", name, rename, hint=f"Player {player}")
            is_computer = player not in self._people
            panel.tick(
                f"The computer plays {edge}", is_computer, partial(self._set_computer_plays, player)
            )

    def _describe_settings(self, settings: Sequence[AnySetting]) -> None:
        """Adds rows for these settings. Each change is one undo step."""
        apply = partial(self._document.try_edit, "change a setting")
        describe_settings(self._panel, settings, self._document.committed, apply)

    def _set_theme(self, theme: str | Theme) -> None:
        self._document.edit("change the theme", self._document.committed.but(theme=theme))

    def _open_form(self) -> None:
        """Shows the form that starts a game."""
        self.is_open = True
        self._panel.refresh()

    def _rename_player(self, player: Player, name: str) -> None:
        layout = self._document.committed
        names = (name, layout.players[1]) if player == 1 else (layout.players[0], name)
        self._document.edit("name a player", layout.but(players=names))

    def _set_computer_plays(self, player: Player, to_computer: bool) -> None:
        """Records whether the computer or a person takes this player's turns."""
        self._people = self._people - {player} if to_computer else self._people | {player}

    def _start_game(self) -> None:
        """Starts a game on a new board, if the user lets go of this one."""
        document = self._document
        if not may_start_game(self._panel, document):
            return
        seed = self._take_seed()

        def start() -> Layout:
            layout = playing.start(document.layout_for_new_board, seed, sorted(self._people))
            return layout if self._people else playing.with_wanted_scenery(layout)

        if document.start_new_board("start a game", start):
            self.is_open = False
            self._panel.refresh()
