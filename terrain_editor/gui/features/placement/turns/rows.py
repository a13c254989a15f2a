"""What the placement page shows of a turn: the question, its answers, and the lesser options."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QLineEdit, QWidget

from terrain_editor.drawing.images.pictures import piece_image
from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.widgets.dice import parse_roll
from terrain_editor.gui.base.widgets.field import TextField
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.base.widgets.live_form import Button, Handler
from terrain_editor.gui.features.placement.turns.banner import TurnBanner
from terrain_editor.gui.features.placement.turns.buttons import ButtonRows
from terrain_editor.gui.features.placement.turns.form import PlacementForm
from terrain_editor.gui.features.placement.turns.referee import Referee
from terrain_editor.rules.play.procedure import Status
from terrain_editor.rules.play.prompts import (
    Adjustment,
    Choose,
    Deploy,
    Draw,
    DrawStretch,
    Option,
    Pick,
    Place,
    Prompt,
    Put,
    Roll,
)
from terrain_editor.rulesets import playing

_PICTURE = QSize(96, 58)
_EXAMPLE_DICE = "352614"
_QUESTION_LINES = 3
_FEW_CHOICES = 2


class TurnRows:
    """Adds the rows of a prompt to the form, and knows which of them the next key belongs to."""

    def __init__(self, form: PlacementForm, referee: Referee) -> None:
        self._form, self._referee = form, referee
        self._uses_real_dice = False
        self.dice_field: QLineEdit | None = None
        self.answers: ButtonRows | None = None
        """The buttons that answer the prompt, if it has any."""
        self._resume: QWidget | None = None

    def find_main_answer(self) -> QWidget:
        """Returns the control with which the prompt is most likely to be answered."""
        referee, course = self._referee, self._referee.course_tool
        if self._resume:
            return self._resume
        if self.dice_field and self._uses_real_dice:
            return self.dice_field
        if not self.answers or (referee.is_answered_on_table and (not course or course.points)):
            return referee.canvas
        return next(filter(QWidget.isEnabled, self.answers.buttons), referee.canvas)

    def describe(self, prompt: Prompt) -> None:
        """Adds all the rows for a prompt, and the buttons at the form's foot."""
        form, referee = self._form, self._referee
        self.dice_field = self.answers = self._resume = None
        self._describe_question(prompt)
        if referee.is_tool_set_aside and not referee.is_answered_on_table:
            [self._resume] = form.answers(
                [Button("Back to placing", referee.resume)], "main"
            ).buttons
        self._describe_answers(prompt)
        for adjustment in prompt.adjustments:
            self._describe_adjustment(adjustment)
        if prompt.options:
            form.answers([self._option_button(option) for option in prompt.options], "plain")
        reasons = [option.blocked for option in prompt.options if option.blocked]
        form.remark("blocked", " ".join(dict.fromkeys(reasons)))
        self._describe_status(prompt)
        form.show_foot(() if prompt.is_closing else self._list_ways_out(prompt))

    def _describe_question(self, prompt: Prompt) -> None:
        """Adds whose turn it is and the question, at a steady height so that the answers keep still."""
        form, referee = self._form, self._referee
        banner = form.row("banner", lambda _: TurnBanner())
        banner.show_turn(referee.document.committed, prompt, referee.status.text, form.room)
        question = form.row("question", lambda _: PlainLabel(bold=True))
        is_long_list = isinstance(prompt, Choose) and len(prompt.choices) > _FEW_CHOICES
        lines = 1.5 if is_long_list else _QUESTION_LINES
        question.setMinimumHeight(round(lines * question.fontMetrics().lineSpacing()) + 2)
        question.setText(prompt.text)

    def _describe_answers(self, prompt: Prompt) -> None:
        """Adds the controls that answer this sort of prompt, or says how it is answered on the table."""
        form, referee = self._form, self._referee
        if not self._resume:
            form.remark("keys", _tell_keys(prompt))
        match prompt:
            case Roll():
                self._describe_roll(prompt)
            case Choose():
                choices = [self._option_button(choice) for choice in prompt.choices]
                self.answers = form.answers(
                    choices, "main" if len(choices) == 1 and not choices[0].icon else "plain"
                )
            case Draw():
                draft = referee.course_tool
                use = Button("Use this course", lambda: draft and draft.end())
                self.answers = form.answers(
                    [Button("Suggest a course", self._suggest), use], "plain"
                )
            case Put(done=Option() as done):
                self.answers = form.answers([self._option_button(done)], "plain")

    def _suggest(self) -> None:
        """Shows a course, and gives the table the keyboard so that Enter takes it."""
        self._referee.suggest_course()
        self.find_main_answer().setFocus()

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
            else:
                self._form.document.remarked.emit("Type the dice that you threw, or press Roll.")

        def make(call: Handler) -> QLineEdit:
            made = TextField("Or real dice")
            made.returnPressed.connect(call)
            return made

        dice = icon("dice-multiple-outline", "white")
        self.answers = self._form.answers([Button("Roll", roll, icon=dice)], "main")
        field = self.dice_field = self._form.row("real dice", make, "Or real dice", enter)
        example = _EXAMPLE_DICE[: prompt.count]
        total = f" or {sum(map(int, example))}" if prompt.by_total else ""
        field.setPlaceholderText(f"{' '.join(example)}{total}, then Enter")

    def _describe_adjustment(self, adjustment: Adjustment) -> None:
        """Adds a chooser, a length or a number for something that the prompt lets the player adjust."""
        form, label, value = self._form, adjustment.label, adjustment.value

        def turn(value: float) -> None:
            self._referee.answer(partial(adjustment.turn, value))

        if adjustment.names:
            form.choice(label, enumerate(adjustment.names), int(value), turn)
        elif adjustment.is_length:
            units = form.document.committed.units
            form.length(label, value, units, turn, adjustment.low, adjustment.high)
        else:
            form.number(label, int(value), int(adjustment.low), int(adjustment.high), turn)

    def _describe_status(self, prompt: Prompt) -> None:
        """Shows at the form's foot how far the placement has come."""
        status = Status() if prompt.is_closing else self._referee.status
        self._form.show_status(status.but(text="") if status.text == prompt.text else status)

    def _list_ways_out(self, prompt: Prompt) -> Sequence[Button]:
        """Returns the buttons that let the computer answer this prompt or all the rest, or stop the game."""
        answer, document = self._referee.answer, self._referee.document
        layout = document.committed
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
            partial(document.edit, "stop the game", playing.stop_placement(kept)),
            help="Keeps what is on the board, and drops what is in hand.",
        )
        return [decide, finish, stop]

    def _option_button(self, option: Option) -> Button:
        """Returns a button that answers the prompt with this option, and shows any picture of its piece."""
        picture = None
        if option.picture:
            picture = QIcon(QPixmap.fromImage(piece_image(option.picture(), _PICTURE)))
        take = partial(self._referee.answer, option.take)
        return Button(option.label, take, option.blocked, picture)


def _tell_keys(prompt: Prompt) -> str:
    """Returns how a prompt is answered on the table, or "" if it is not."""
    match prompt:
        case Place() | Deploy():
            return "Click, or use the arrows and Enter."
        case Draw() | DrawStretch():
            return "Click each point, or use arrows and Enter."
        case Pick():
            return "Click it, or use the arrows and Enter."
    return ""
