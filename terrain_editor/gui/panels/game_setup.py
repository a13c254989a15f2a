"""What the placement panel shows between games: who plays, and by which options."""

from collections.abc import Callable
from functools import partial

from terrain_editor.api.boards import checked_seed
from terrain_editor.gui.appearance import icon
from terrain_editor.gui.dialogs.messages import may_replace
from terrain_editor.gui.document import Document
from terrain_editor.gui.panels.live_panel import LivePanel
from terrain_editor.gui.widgets.live_form import Button
from terrain_editor.gui.widgets.settings_rows import describe_settings
from terrain_editor.model.layout import Layout
from terrain_editor.model.value import PLAYERS, Player
from terrain_editor.rules import play, registry
from terrain_editor.rules.deployment import home_edge
from terrain_editor.rules.prompts import Option
from terrain_editor.rules.themes import theme_choices


class GameSetup:
    def __init__(
        self, panel: LivePanel, document: Document, typed_seed: Callable[[], int | None]
    ) -> None:
        self._panel, self._document, self._typed_seed = panel, document, typed_seed
        self._people = set(PLAYERS)
        self._by_hand = False
        self.is_open = False

    def describe(self) -> None:
        panel, layout = self._panel, self._document.committed
        rules = registry.rule_set(layout.rules or registry.DEFAULT_RULES)
        panel.heading(rules.title)
        panel.note(
            rules.summary
            if layout.rules
            else "Only the ground rules check this board. A new one is rolled by these."
        )
        if rules.is_designed:
            panel.note("Choose here, then press Generate.")
            describe_settings(
                panel, rules.settings, layout, partial(self._document.attempt, "change a setting")
            )
            self._describe_additions()
            return
        if not self.is_open:
            panel.note(
                "Generate rolls a whole board at once. Or take turns here, with a friend or the computer."
            )
            panel.buttons(
                [Button("Set up a game…", self._open, icon=icon("account-multiple-outline"))]
            )
            self._describe_additions()
            return
        panel.buttons([Button("Start the game", self._start, icon=icon("play"))])
        for player in PLAYERS:
            label = f"{home_edge(layout, player).title()} player"
            panel.text(
                label, layout.players[player - 1], partial(self._rename, player), f"Player {player}"
            )
            panel.tick(
                f"The computer plays {home_edge(layout, player)}",
                player not in self._people,
                partial(self._hand_over, player),
            )
        panel.choice(
            "Game theme",
            theme_choices(layout),
            layout.theme,
            lambda theme: self._document.edit("change the theme", layout.but(theme=theme)),
        )
        describe_settings(
            panel,
            [*rules.settings, *registry.WITH.values()],
            layout,
            partial(self._document.attempt, "change a setting"),
        )

    def _describe_additions(self) -> None:
        panel, document, layout = self._panel, self._document, self._document.committed
        for follow_up in (
            each for rules in registry.in_force(layout) for each in rules.follow_ups(layout)
        ):
            option = follow_up.option
            panel.note(follow_up.text)
            take = partial(document.attempt, option.label.lower(), partial(self._run, option))
            panel.buttons([Button(option.label, take, option.blocked)])
        panel.heading("Add to this board")
        panel.buttons(
            [
                Button(each.title, partial(self._add, name), help=each.summary)
                for name, each in registry.ADD_ONS.items()
            ]
        )
        panel.tick("I will place them myself", self._by_hand, partial(setattr, self, "_by_hand"))
        panel.note("Their numbers and distances are in Generate › Settings.")

    @staticmethod
    def _run(option: Option) -> Layout:
        return play.advance(option.take())

    def _add(self, name: str) -> None:
        people = PLAYERS[:1] if self._by_hand else ()
        self._document.attempt(
            f"add {name}", lambda: play.add_on(self._document.committed, name, people)
        )

    def _open(self) -> None:
        self.is_open = True
        self._panel.refresh()

    def _rename(self, player: Player, name: str) -> None:
        layout = self._document.committed
        names = (name, layout.players[1]) if player == 1 else (layout.players[0], name)
        self._document.edit("name a player", layout.but(players=names))

    def _hand_over(self, player: Player, to_computer: bool) -> None:
        self._people = self._people - {player} if to_computer else self._people | {player}

    def _start(self) -> None:
        document, seed = self._document, checked_seed(self._typed_seed())
        if may_replace(
            self._panel, document.committed, document.is_modified
        ) and document.roll_anew(
            "start a game", lambda: play.start(document.committed, seed, sorted(self._people))
        ):
            self.is_open = False
            self._panel.refresh()
