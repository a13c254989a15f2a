"""The side panel from which any rule set's placement is played."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QProgressBar

from terrain_editor.drawing.board import PLAYER_COLOURS
from terrain_editor.drawing.pictures import piece_image
from terrain_editor.gui.appearance import icon
from terrain_editor.gui.panels.game_setup import GameSetup
from terrain_editor.gui.panels.live_panel import LivePanel
from terrain_editor.gui.referee import Referee
from terrain_editor.gui.widgets.dice import DiceView, typed_dice
from terrain_editor.gui.widgets.live_form import Button
from terrain_editor.model.game import Game
from terrain_editor.rules import play
from terrain_editor.rules.deployment import home_edge
from terrain_editor.rules.prompts import Choose, Dial, Draw, Option, Prompt, Put, Roll

_PICTURE = QSize(64, 44)
_EXAMPLE_DICE = "352614"


class PlacementPanel(LivePanel):
    def __init__(self, referee: Referee, typed_seed: Callable[[], int | None]) -> None:
        super().__init__(referee.document, referee.changed)
        self._referee = referee
        self._typed_at: Game | None = None
        """While the players type their dice, where the game stood when they were last asked."""
        self._setup = GameSetup(self, referee.document, typed_seed)

    def set_up(self) -> None:
        self._setup.is_open = not self._referee.prompt
        self.refresh()

    def describe(self) -> None:
        prompt = self._referee.prompt
        if not prompt:
            self._setup.describe()
            return
        if prompt.is_closing:
            self.heading("The terrain is down")
        else:
            self._describe_turn(prompt)
        self.note(prompt.text, bold=True)
        if self._referee.is_set_aside:
            self.button(Button("Back to placing", self._referee.resume))
        self._describe_answers(prompt)
        for dial in prompt.dials:
            self._describe_dial(dial)
        self.buttons([self._button(option) for option in prompt.options])
        reasons = [option.blocked for option in prompt.options if option.blocked]
        self.note(" ".join(dict.fromkeys(reasons)))
        if not prompt.is_closing:
            self._describe_ways_out(prompt)

    def _describe_ways_out(self, prompt: Prompt) -> None:
        answer = self._referee.answer
        layout = self.document.committed
        decide = Button(
            "Place it for me" if isinstance(prompt, Put) else "Decide for me",
            partial(answer, prompt.auto),
        )
        finish = Button(
            "Finish for us",
            partial(answer, lambda: layout, True),
            help="The computer plays the rest.",
        )
        stop = Button(
            "Stop here",
            partial(self.document.edit, "stop the game", play.stopped(layout)),
            help="Keeps what is on the board, and drops what is in hand.",
        )
        self.buttons([decide, finish, stop])

    def _describe_turn(self, prompt: Prompt) -> None:
        layout, status = self.document.committed, self._referee.status
        turn = f"{layout.player_name(prompt.player)}'s turn ({home_edge(layout, prompt.player)})"
        self.note(turn, bold=True, colour=PLAYER_COLOURS[prompt.player])
        if rolled := next((entry for entry in reversed(layout.game.log) if entry.dice), None):
            self.row("dice", lambda _: DiceView()).show_dice(rolled.dice, rolled.text)
            if layout.game.log[-1] is not rolled:
                self.note(layout.game.log[-1].text)
        if status.needed:
            bar = self.row("progress", lambda _: QProgressBar(textVisible=False))
            bar.setFixedHeight(8)
            bar.setAccessibleName("Progress")
            bar.setUpdatesEnabled(False)  # A new value would repaint the window there and then.
            bar.setRange(0, status.needed)
            bar.setValue(min(status.done, status.needed))
            bar.setUpdatesEnabled(True)
        self.note(status.text)

    def _describe_answers(self, prompt: Prompt) -> None:
        match prompt:
            case Roll():
                self._describe_roll(prompt)
            case Choose():
                columns = 1 if any(map(_needs_a_whole_row, prompt.choices)) else 2
                self.buttons([self._button(choice) for choice in prompt.choices], columns)
            case Draw():
                draft = self._referee.draft
                use = Button("Use this course", lambda: draft and draft.end())
                self.buttons([Button("Suggest a course", self._referee.suggest_course), use])

    def _describe_roll(self, prompt: Roll) -> None:
        def roll() -> None:
            self._typed_at = None
            self._referee.answer(lambda: prompt.throw(()))

        def enter(text: str) -> None:
            self._typed_at = self.document.committed.game
            self._referee.answer(lambda: prompt.throw(typed_dice(text, prompt.sides)))

        self.button(Button("Roll", roll, icon=icon("dice-multiple-outline")))
        example = " ".join(_EXAMPLE_DICE[: prompt.count])
        field = self.text("Or real dice", "", enter, hint=f"{example}, then Enter")
        game = self.document.committed.game
        if self._typed_at and self._typed_at != game:  # Who typed the last roll will type this one.
            self._typed_at = game
            field.setFocus()

    def _describe_dial(self, dial: Dial) -> None:
        def turn(value: float) -> None:
            self._referee.answer(partial(dial.turn, value))

        if dial.names:
            self.choice(dial.label, enumerate(dial.names), int(dial.value), turn)
        elif dial.is_length:
            units = self.document.committed.units
            self.length(dial.label, dial.value, units, turn, dial.low, dial.high)
        else:
            self.number(dial.label, int(dial.value), int(dial.low), int(dial.high), turn)

    def _button(self, option: Option) -> Button:
        picture = None
        if option.picture:
            picture = QIcon(QPixmap.fromImage(piece_image(option.picture(), _PICTURE)))
        take = partial(self._referee.answer, option.take)
        return Button(option.label, take, option.blocked, picture)


def _needs_a_whole_row(option: Option) -> bool:
    return len(option.label) > (10 if option.picture else 18)
