"""Sends each key of a game to where it belongs, on the table or in the placement page."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QListView,
    QWidget,
)

from terrain_editor.gui.base.held_keys import RepeatWatch
from terrain_editor.gui.base.widgets.length_field import LengthField
from terrain_editor.gui.canvas.tools.tool import ARROWS, ENTER
from terrain_editor.gui.features.placement.turns.buttons import ButtonRows
from terrain_editor.gui.features.placement.turns.referee import Referee

_PRESSING = (*ENTER, Qt.Key.Key_Space)
_DOUBLED_WITHIN = 250  # Milliseconds. Nobody hands a keyboard over so fast.


class TurnKeys(QObject):
    """Filters the keys of the canvas and of the page's controls, while the page is on show.

    A key that is held answers one prompt only, and so does one that is doubled as the turn passes.
    The arrows move what is in hand or step among one set of answers, and never to other buttons.
    """

    digit_typed = Signal(str)
    answer_wanted = Signal()
    """The keyboard should go to the main answer, since a field is done with."""

    def __init__(self, referee: Referee, list_stops: Callable[[], list[QWidget]]) -> None:
        """`list_stops` returns the page's controls in their order, or none while it is hidden."""
        super().__init__(referee)
        self._referee, self._canvas, self._list_stops = referee, referee.canvas, list_stops
        self._last_press = (0, 0, 0)
        """The last key, its time, and the player whose turn it was then."""
        self._repeats = RepeatWatch()
        self._canvas.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Handles a key press, and returns whether it is used up."""
        if not isinstance(event, QKeyEvent) or not isinstance(watched, QWidget):
            return False
        if event.type() == QEvent.Type.ShortcutOverride and _is_typed_into_list(watched, event):
            event.accept()  # Or the letter would pick a tool.
            return True
        is_held = self._repeats.is_repeat(event)
        if event.type() != QEvent.Type.KeyPress or not (stops := self._list_stops()):
            return False
        key = Qt.Key(event.key())
        if self._is_unmeant(event, is_held):
            return True
        if key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            is_forward = key == Qt.Key.Key_Tab and not event.modifiers()
            return self._go_round(watched, stops, is_forward)
        if watched is self._canvas:
            return self._handle_on_table(event)
        if isinstance(watched, QAbstractButton):
            return self._handle_on_button(watched, event)
        if key in ENTER and not isinstance(watched, QListView):
            self._finish_field(watched, event)
            return True
        return False

    def _is_unmeant(self, event: QKeyEvent, is_held: bool) -> bool:
        """Returns whether a key that presses things is only held, or was doubled as the turn passed."""
        prompt = self._referee.prompt
        player = prompt.player if prompt else 0
        key, time, last_player = self._last_press
        is_doubled = event.key() == key and 0 < event.timestamp() - time < _DOUBLED_WITHIN
        has_turn_passed = last_player and player != last_player
        if event.key() in _PRESSING and (is_held or (is_doubled and has_turn_passed)):
            return True
        self._last_press = (event.key(), event.timestamp(), player)
        return False

    def _go_round(self, start: QWidget, stops: list[QWidget], is_forward: bool) -> bool:
        """Moves the keyboard for Tab, between the table and the page and within it.

        The set-up form is a ring, as a dialog is. In a game, Tab goes on from the page's end into the window.
        """
        is_playing = bool(self._referee.prompt)
        ring = [self._canvas, *stops] if is_playing or start is self._canvas else stops
        if start not in ring:
            return False
        place = ring.index(start) + (1 if is_forward else -1)
        if is_playing and not 0 <= place < len(ring):
            return False
        ring[place % len(ring)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def _handle_on_table(self, event: QKeyEvent) -> bool:
        """Leads back to the page on an Enter that the table has no use for. Returns whether the key is used."""
        referee = self._referee
        if event.key() not in ENTER or referee.is_answered_on_table or referee.document.selection:
            return False
        if not self._canvas.tool.key(Qt.Key(event.key()), event.modifiers()):
            self.answer_wanted.emit()
        self._canvas.update()
        return True

    def _handle_on_button(self, button: QAbstractButton, event: QKeyEvent) -> bool:
        """Presses a button for Enter, and passes on digits and arrows. Returns whether the key is used."""
        key, rows = Qt.Key(event.key()), button.parentWidget()
        if key in ENTER and isinstance(button, QCheckBox):
            self.answer_wanted.emit()
        elif key in ENTER:
            button.click()
        elif event.text().isdigit():
            self.digit_typed.emit(event.text())
        elif key not in ARROWS or isinstance(button, QCheckBox):
            return False
        elif self._referee.is_answered_on_table:
            self._canvas.setFocus()
            QApplication.sendEvent(self._canvas, event)
        elif isinstance(rows, ButtonRows):
            rows.step_focus(button, *ARROWS[key])
        return True

    def _finish_field(self, field: QWidget, event: QKeyEvent) -> None:
        """Has a field take what was typed, and then leaves it unless that is refused."""
        if not isinstance(field, QComboBox):
            field.event(event)
        if not (isinstance(field, LengthField) and field.problem):
            self.answer_wanted.emit()


def _is_typed_into_list(control: QWidget, event: QKeyEvent) -> bool:
    """Returns whether a key is a plain letter in a chooser, which finds the entry that begins so."""
    is_plain = not event.modifiers() & ~Qt.KeyboardModifier.ShiftModifier
    return isinstance(control, QComboBox) and is_plain and event.text().isalpha()
