"""The side panel from which any rule set's placement is played."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QApplication, QLineEdit, QProgressBar

from terrain_editor.drawing.images.pictures import piece_image
from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.documents.live_panel import LivePanel
from terrain_editor.gui.base.widgets.dice import DiceView, parse_roll
from terrain_editor.gui.base.widgets.field import TextField
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.live_form import Button, Handler
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.placement.controls import RulesChooser
from terrain_editor.gui.features.placement.game_setup import GameSetup
from terrain_editor.gui.features.placement.turns.referee import Referee
from terrain_editor.library.deployment import home_edge
from terrain_editor.model import Progress
from terrain_editor.model.base.value import PLAYER_COLOURS
from terrain_editor.rules.play.hand_edits import without_hand_edits
from terrain_editor.rules.play.prompts import (
    Adjustment,
    Choose,
    Deploy,
    Draw,
    Option,
    Prompt,
    Put,
    Roll,
)
from terrain_editor.rulesets import offers, playing, registry

_PICTURE = QSize(64, 44)
_EXAMPLE_DICE = "352614"
_QUESTION_LINES = 3


def set_up_game(editor: Editor) -> None:
    """Shows the form that starts a game, under rules in which players take turns."""
    layout = editor.document.committed
    if registry.usual_rules(layout).is_designed and (name := offers.find_turn_based_rules(layout)):
        editor.instance(RulesChooser).set_rules(name)
    editor.instance(PlacementPanel).show_setup_form()
    editor.panels.open("Placement")


class PlacementPanel(LivePanel):
    """The Placement panel: the present prompt and its answers during a game, and the set-up between games."""

    def __init__(self, editor: Editor) -> None:
        """Refreshes the panel when the referee changes, and takes digits typed on the canvas as dice."""
        referee = editor.instance(Referee)
        super().__init__(referee.document, referee.changed)
        self._referee = referee
        self._uses_real_dice = False
        self._asked_at: Progress | None = None
        """Where the game stood when the panel was last described."""
        self._dice_field: QLineEdit | None = None
        self._setup = GameSetup(self, editor)
        referee.canvas.digit_typed.connect(self._type_die)

    def _type_die(self, digit: str) -> None:
        """Passes a digit that was typed over the table to the field for real dice, if that is on show."""
        if self._dice_field:
            self._dice_field.setFocus()
            self._dice_field.insert(digit)

    def show_setup_form(self) -> None:
        """Shows the form that starts a game, unless one is under way."""
        self._setup.is_open = not self._referee.prompt
        self.refresh()

    def refresh(self) -> None:
        """Fills the panel again and, if the game has moved on, readies the field for the next dice."""
        if not self.is_seen:
            return
        focus = QApplication.focusWidget()
        takes_keys = self._uses_real_dice or (focus is not None and self.isAncestorOf(focus))
        self._dice_field = None
        super().refresh()
        progress = without_hand_edits(self.document.committed.progress)
        if progress != self._asked_at:
            self._asked_at = progress
            self._reset_dice_field(takes_keys)

    def _reset_dice_field(self, takes_keys: bool) -> None:
        """Empties the field for real dice, if there is one, and gives it the keyboard if `takes_keys`."""
        if self._dice_field:
            self._dice_field.setText("")  # `clear` would count as typing, and catch Undo.
            if takes_keys:  # On the Roll button, the space in "4 5" would press it.
                self._dice_field.setFocus()
            self.verticalScrollBar().setValue(0)

    def describe(self) -> None:
        """Adds rows for the referee's question and its answers, or for setting up if nothing is asked."""
        prompt = self._referee.prompt
        if not prompt:
            self._setup.describe()
            return
        self._describe_question(prompt)
        self._describe_answers(prompt)
        if self._referee.is_tool_set_aside:
            self.button(Button("Back to placing", self._referee.resume))
        for adjustment in prompt.adjustments:
            self._describe_adjustment(adjustment)
        self.buttons([self._option_button(option) for option in prompt.options])
        reasons = [option.blocked for option in prompt.options if option.blocked]
        self.note(" ".join(dict.fromkeys(reasons)))
        if not prompt.is_closing:
            self._describe_status(prompt)
            self._describe_auto_and_stop_buttons(prompt)

    def _describe_auto_and_stop_buttons(self, prompt: Prompt) -> None:
        """Adds the buttons that let the computer answer this prompt or all the rest, or stop the game."""
        answer = self._referee.answer
        layout = self.document.committed
        decide = Button(
            "Place it for me" if isinstance(prompt, Put | Deploy) else "Decide for me",
            partial(answer, prompt.auto),
        )
        finish = Button(
            "Finish for us",
            partial(answer, lambda: layout, True),
            help="The computer plays the rest.",
        )
        kept = layout.with_added_pieces(prompt.hand) if prompt.hand else layout
        stop = Button(
            "Stop here",
            partial(self.document.edit, "stop the game", playing.stop_placement(kept)),
            help="Keeps what is on the board, and drops what is in hand.",
        )
        self.buttons([decide, finish, stop], columns=3)

    def _describe_question(self, prompt: Prompt) -> None:
        """Adds whose turn it is, the last dice and the question, at a steady height so that the
        answers keep still.
        """
        layout = self.document.committed
        title = self.row("title", lambda _: PlainLabel(bold=True, wrap=False))
        turn = f"{layout.player_name(prompt.player)}'s turn ({home_edge(layout, prompt.player)})"
        title.setText("The terrain is down" if prompt.is_closing else turn)
        ink = self.palette().windowText().color().name()
        title.set_colour(ink if prompt.is_closing else PLAYER_COLOURS[prompt.player])
        dice = self.row("dice", lambda _: DiceView())
        rolled = next((entry for entry in reversed(layout.progress.log) if entry.is_roll), None)
        if prompt.is_closing:
            dice.show_dice((), self._referee.status.text)
        else:
            dice.show_dice(*((rolled.dice, rolled.text) if rolled else ((), "No dice rolled yet.")))
        question = self.row("question", lambda _: PlainLabel(bold=True))
        question.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        question.setMinimumHeight(_QUESTION_LINES * question.fontMetrics().lineSpacing() + 2)
        question.setText(prompt.text)

    def _describe_status(self, prompt: Prompt) -> None:
        """Adds what last happened, and how far the placement has come."""
        status, log = self._referee.status, without_hand_edits(self.document.committed.progress).log
        if log and not log[-1].is_roll and not (isinstance(prompt, Put) or prompt.hand):
            self.note(log[-1].text)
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
        """Adds the controls that answer this sort of prompt, where it is not answered on the table alone."""
        match prompt:
            case Roll():
                self._describe_roll(prompt)
            case Choose():
                columns = 1 if any(map(_needs_a_whole_row, prompt.choices)) else 2
                self.buttons([self._option_button(choice) for choice in prompt.choices], columns)
            case Draw():
                draft = self._referee.course_tool
                use = Button("Use this course", lambda: draft and draft.end())
                self.buttons([Button("Suggest a course", self._referee.suggest_course), use])
            case Put(done=Option() as done):
                self.button(self._option_button(done))

    def _describe_roll(self, prompt: Roll) -> None:
        """Adds the Roll button, and the field for real dice."""

        def roll() -> None:
            """Answers the prompt with the dice that are typed, or else with the editor's own."""
            text = field.text().strip()
            self._uses_real_dice = bool(text)
            field.setModified(False)
            field.selectAll()  # Ready to be typed over, should they be refused.
            self._referee.answer(lambda: prompt.throw(parse_roll(text, prompt) if text else ()))

        def enter() -> None:
            """Rolls on Enter, but not with an empty field for players who throw their own dice."""
            if field.text().strip() or not self._uses_real_dice:
                roll()

        def make(call: Handler) -> QLineEdit:
            made = TextField("Or real dice")
            made.returnPressed.connect(call)
            return made

        self.button(Button("Roll", roll, icon=icon("dice-multiple-outline")))
        field = self._dice_field = self.row("real dice", make, "Or real dice", enter)
        example = _EXAMPLE_DICE[: prompt.count]
        total = f" or {sum(map(int, example))}" if prompt.by_total else ""
        field.setPlaceholderText(f"{' '.join(example)}{total}, then Enter")

    def _describe_adjustment(self, adjustment: Adjustment) -> None:
        """Adds a chooser, a length or a number for something that the prompt lets the player adjust."""

        def turn(value: float) -> None:
            self._referee.answer(partial(adjustment.turn, value))

        if adjustment.names:
            self.choice(adjustment.label, enumerate(adjustment.names), int(adjustment.value), turn)
        elif adjustment.is_length:
            units = self.document.committed.units
            self.length(
                adjustment.label, adjustment.value, units, turn, adjustment.low, adjustment.high
            )
        else:
            self.number(
                adjustment.label,
                int(adjustment.value),
                int(adjustment.low),
                int(adjustment.high),
                turn,
            )

    def _option_button(self, option: Option) -> Button:
        """Returns a button that answers the prompt with this option, and shows any picture of its piece."""
        picture = None
        if option.picture:
            picture = QIcon(QPixmap.fromImage(piece_image(option.picture(), _PICTURE)))
        take = partial(self._referee.answer, option.take)
        return Button(option.label, take, option.blocked, picture)


def _needs_a_whole_row(option: Option) -> bool:
    """Returns whether an option's label is too long for a button of half the panel's width."""
    return len(option.label) > (10 if option.picture else 18)
