"""The side panel's page from which any rule set's placement is set up and played."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.placement.game_setup import PAGE, GameSetup
from terrain_editor.gui.features.placement.turns.form import PlacementForm
from terrain_editor.gui.features.placement.turns.keyboard import TurnKeys
from terrain_editor.gui.features.placement.turns.referee import Referee
from terrain_editor.gui.features.placement.turns.rows import TurnRows
from terrain_editor.rules.play.hand_edits import without_hand_edits


class PlacementPanel(PlacementForm):
    """Shows the present prompt during a game, or else the form that starts one.

    Whenever the game moves on, it gives the keyboard to whatever answers next.
    """

    def __init__(self, editor: Editor) -> None:
        """Refreshes the page when the referee changes, and follows the keys on it and on the canvas."""
        referee = editor.instance(Referee)
        super().__init__(editor, referee.changed)
        self._panels, self._referee = editor.panels, referee
        self._setup, self._turn = GameSetup(self, editor), TurnRows(self, referee)
        self._move: object = None
        self._question: object = None
        """Where the game stood and what it asked, when the page was last filled."""
        self._keys = TurnKeys(referee, self.list_stops)
        self._keys.answer_wanted.connect(self._leave_field)
        self._keys.digit_typed.connect(self._type_die)
        referee.canvas.digit_typed.connect(self._type_die)
        referee.set_aside.connect(self._focus_answer)

    def play(self) -> None:
        """Shows the form that starts a game; or in mid-game, goes back to the turn."""
        if self._referee.prompt:
            self._panels.open(PAGE)
            self._panels.close(PAGE)  # The game keeps it on show, and only until it ends.
            self._referee.resume()
        elif not self._setup.open():
            return
        self._focus_answer()

    def describe(self) -> None:
        """Adds rows for the referee's question and its answers, or for setting up if nothing is asked."""
        if prompt := self._referee.prompt:
            self._turn.describe(prompt)
        else:
            self._turn.dice_field = self._turn.answers = None
            self._setup.describe()

    def set_seen(self, seen: bool) -> None:
        self._move = None  # So that it takes the keyboard when it comes back.
        super().set_seen(seen)

    def refresh(self) -> None:
        """Fills the page again, and moves the keyboard on if the game has moved on."""
        if not self.is_seen or self._is_out_of_step:
            return
        focus = QApplication.focusWidget()
        had_focus = focus is not None and self.isAncestorOf(focus)
        super().refresh()
        self.show_new_rows()
        if self._turn.answers:
            self._turn.answers.give_way(self.measure_excess())
        controls = self.list_controls()
        for control in controls:
            control.installEventFilter(self._keys)
        for first, second in pairwise(controls):
            QWidget.setTabOrder(first, second)
        self._follow_game(
            focus, has_lost_focus=had_focus and focus is not QApplication.focusWidget()
        )

    @property
    def _is_out_of_step(self) -> bool:
        """Returns whether the referee has yet to hear that a game has begun or ended."""
        return bool(self._referee.prompt) != bool(self.document.committed.progress.pending)

    def _follow_game(self, focus: QWidget | None, has_lost_focus: bool) -> None:
        """Focuses the main answer after a move, and after a new question unless a field brought it."""
        prompt, progress = (
            self._referee.prompt,
            without_hand_edits(self.document.committed.progress),
        )
        move = prompt and (progress.pending, progress.log, prompt.player)
        question = prompt and (type(prompt), prompt.text)
        has_moved, is_new = move != self._move, question != self._question
        self._move, self._question = move, question
        is_in_field = focus in self.list_stops() and not isinstance(focus, QAbstractButton)
        if (has_moved or is_new) and self._turn.dice_field:
            self._turn.dice_field.setText("")  # `clear` would count as typing, and catch Undo.
        if has_moved or has_lost_focus or (is_new and not is_in_field):
            self._focus_answer()

    def _focus_answer(self) -> None:
        """Gives the keyboard to the prompt's main answer, or to the button that starts a game."""
        if self.is_seen:
            answer = self._turn.find_main_answer() if self._referee.prompt else self._setup.start
            if answer:
                answer.setFocus(Qt.FocusReason.TabFocusReason)

    def _leave_field(self) -> None:
        """Goes on from a field to the main answer, unless it is that for dice and they were refused."""
        field = self._turn.dice_field
        if not (field and field.hasFocus()):
            self._focus_answer()

    def _type_die(self, digit: str) -> None:
        """Passes a digit that was typed elsewhere to the field for real dice, if that is on show."""
        if self.is_seen and (field := self._turn.dice_field):
            field.setFocus()
            field.insert(digit)
