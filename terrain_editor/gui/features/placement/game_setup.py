"""The form that starts a game: who plays, and by which options."""

from functools import partial

from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.documents.saving import may_start_game
from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.base.widgets.live_form import Button
from terrain_editor.gui.base.widgets.settings_rows import describe_settings
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.placement.turns.form import PlacementForm
from terrain_editor.library.missions.deployment import home_edge
from terrain_editor.library.themes import theme_choices
from terrain_editor.model import Layout, Player, Theme
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.rulesets import offers, playing, registry

PAGE = "Placement"


class GameSetup:
    """The placement page's rows before a game."""

    def __init__(self, form: PlacementForm, editor: Editor) -> None:
        """Has the window's Esc close the form."""
        self._form, self._editor, self._document = form, editor, editor.document
        self._people = set(PLAYERS)
        self._switched: Layout | None = None
        """The board as `open` left it, if that had to change its rules."""
        self.start: QWidget | None = None
        """The button that starts the game, once the form has been shown."""
        editor.actions["cancel"].triggered.connect(self._cancel)

    def open(self) -> bool:
        """Shows the form, under rules in which players take turns. Returns False if the game has none."""
        layout = self._document.committed
        if registry.usual_rules(layout).is_designed:
            if not (name := offers.find_turn_based_rules(layout)):
                self._document.refused.emit("This game has no rules in which players take turns.")
                return False
            self._set_rules(name)
            self._switched = self._document.committed
        self._editor.panels.open(PAGE)
        return True

    def describe(self) -> None:
        """Adds the rules, the players, the options that they agree on, and Start and Cancel."""
        form, layout = self._form, self._document.committed
        rules = registry.usual_rules(layout)
        form.foot.hide()
        played = [
            (name, offered.title)
            for name, offered in offers.rule_sets_for(layout).items()
            if not offered.rule_set.is_designed
        ]
        form.choice("Rules", played, rules.name, self._set_rules)
        form.remark("summary", rules.summary)
        form.heading("Players")
        self._describe_players()
        form.heading("Options")
        form.choice("Theme", theme_choices(layout), layout.theme, self._set_theme)
        apply = partial(self._document.try_edit, "change a setting")
        describe_settings(form, rules.options, layout, apply)
        more = Button(
            "More settings…",
            self._editor.actions["settings"].trigger,
            help="The rules' other settings, the terrain to leave out, crates and devices.",
        )
        form.answers([more], "lesser")
        blocked = "Choose rules in which players take turns." if rules.is_designed else ""
        ends = [Button("Start the game", self._start_game, blocked), Button("Cancel", self._cancel)]
        self.start = form.answers(ends, "main").buttons[bool(blocked)]

    def _describe_players(self) -> None:
        """Adds each player's name, and whether the computer plays for them."""
        form, layout = self._form, self._document.committed
        for player in PLAYERS:
            edge = home_edge(layout, player)
            name = layout.players[player - 1]
            rename = partial(self._rename_player, player)
            form.text(f"{edge.title()} player", name, rename, hint=f"Player {player}")
            is_computer = player not in self._people
            form.tick(
                f"The computer plays {edge}", is_computer, partial(self._set_computer_plays, player)
            )

    def _set_rules(self, name: str) -> None:
        layout = self._document.committed
        if name != layout.rules:
            self._document.try_edit("change the rules", partial(playing.switch_rules, layout, name))

    def _set_theme(self, theme: str | Theme) -> None:
        self._document.edit("change the theme", self._document.committed.but(theme=theme))

    def _rename_player(self, player: Player, name: str) -> None:
        layout = self._document.committed
        names = (name, layout.players[1]) if player == 1 else (layout.players[0], name)
        self._document.edit("name a player", layout.but(players=names))

    def _set_computer_plays(self, player: Player, to_computer: bool) -> None:
        """Records whether the computer or a person takes this player's turns."""
        self._people = self._people - {player} if to_computer else self._people | {player}

    def _cancel(self) -> None:
        """Closes the form if it is on show, and gives the board back rules that only `open` changed."""
        if self._editor.panels.is_shown(PAGE) and not self._document.committed.progress.pending:
            self._editor.panels.close(PAGE)
            if self._document.committed is self._switched:
                self._document.history.undo()

    def _start_game(self) -> None:
        """Starts a game on a new board, if the user lets go of this one."""
        document = self._document
        if not may_start_game(self._form, document):
            return
        seed = self._editor.hook(hooks.TAKE_SEED)()

        def start() -> Layout:
            layout = playing.start(document.layout_for_new_board, seed, sorted(self._people))
            return layout if self._people else playing.with_wanted_scenery(layout)

        if document.start_new_board("start a game", start):
            last_choices.remember_rules(document.committed.rules)
            self._editor.panels.close(PAGE)  # The game keeps it on show, until it ends.
