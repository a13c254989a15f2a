"""Rows of buttons whose words are never cut off."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFontMetrics
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.labels import button_text, tooltip
from terrain_editor.gui.base.widgets.live_form import Button

Weight = Literal["main", "plain", "lesser"]
"""How much a row stands out: its first button is the main one, or all are alike, or all are flat."""
_GAP = 4
_FEWEST_ROWS = 3
_LONG_LIST = 8


class ButtonRows(QWidget):
    """Lays out buttons in as few rows as their words allow. If room is short, it shows some at a time."""

    def __init__(
        self, specs: Sequence[Button], width: int, weight: Weight, press: Callable[[int], object]
    ) -> None:
        """Makes rows that fit within `width` pixels. `press` gets the index of a pressed button."""
        super().__init__()
        self.buttons = [self._make_button(spec, width, weight) for spec in specs]
        for index, button in enumerate(self.buttons):
            button.clicked.connect(partial(_press, press, index))
        if weight == "main":
            set_look(self.buttons[0], "primary")
        self._rows = (self._flow if weight == "lesser" else self._make_grid)(width)
        self._shown = range(len(self._rows))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(_GAP)
        for row in self._rows:
            line = QHBoxLayout()
            column.addLayout(line)
            for button in row:
                line.addWidget(button, button.sizeHint().width() if weight == "lesser" else 1)
        self._more = QPushButton("More…", self, flat=True, autoDefault=False)
        self._more.clicked.connect(lambda: self._show_rows(self._shown.stop % len(self._rows)))
        self._more.hide()
        self._rows_at_once = len(self._rows)
        column.addWidget(self._more)

    def update_buttons(self, specs: Sequence[Button]) -> None:
        """Enables and explains the buttons, and shows their pictures, as their specs now say."""
        for spec, button in zip(specs, self.buttons, strict=True):
            button.setEnabled(not spec.blocked)
            button.setToolTip(tooltip(spec.blocked or spec.help))
            if spec.icon:
                button.setIcon(spec.icon)

    def give_way(self, excess: int) -> None:
        """Shows as many rows at a time as make it `excess` pixels lower; more, if that is negative."""
        heights = [max(button.sizeHint().height() for button in row) + _GAP for row in self._rows]
        room = self.sizeHint().height() + _GAP - excess
        at_once = len(self._rows)
        if sum(heights) > room:
            room -= self._more.sizeHint().height() + _GAP
            at_once = min(at_once, max(_FEWEST_ROWS, room // max(heights)))
        if at_once != self._rows_at_once:
            self._rows_at_once = at_once
            self._show_rows(0)

    def step_focus(self, start: QWidget, across: int, down: int) -> None:
        """Moves the keyboard from one of the buttons to the next that can be pressed, if there is one."""
        places = {
            button: (number, column)
            for number, row in enumerate(self._rows)
            for column, button in enumerate(row)
        }
        here = next((place for button, place in places.items() if button is start), None)
        here = here or (self._shown.stop, 0)
        sign = across + down
        ahead = [
            button
            for button in self.buttons[::sign]
            if button.isEnabled()
            and (
                (places[button][0] - here[0]) * sign > 0
                if down
                else _is_past(places[button], here, sign)
            )
        ]
        if down:
            ahead.sort(
                key=lambda button: (places[button][0] * sign, abs(places[button][1] - here[1]))
            )
        if ahead:
            row = places[ahead[0]][0]
            if row not in self._shown:
                self._show_rows(row - row % self._rows_at_once)
            ahead[0].setFocus(Qt.FocusReason.TabFocusReason)

    def _show_rows(self, first: int) -> None:
        """Shows the rows from this one on, as many as there is room for."""
        self._shown = range(first, min(first + self._rows_at_once, len(self._rows)))
        self._more.setVisible(len(self._shown) < len(self._rows))
        for number, row in enumerate(self._rows):
            for button in row:
                if button.hasFocus() and number not in self._shown:
                    self._more.setFocus()  # Or Qt would hand it to whatever comes next.
                button.setVisible(number in self._shown)

    def _make_button(self, spec: Button, width: int, weight: Weight) -> QPushButton:
        """Returns a button for the spec, with its text on as many lines as `width` needs."""
        button = QPushButton(button_text(spec.text), self, flat=weight == "lesser")
        button.setAutoDefault(False)
        set_look(button, "quiet" if weight == "lesser" else None)
        button.setAccessibleName(spec.text)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        metrics = button.fontMetrics()
        if spec.icon:
            button.setIcon(spec.icon)
            box = QSize(2, 2) if weight == "main" else QSize(5, 3)  # A glyph, or a piece's picture.
            button.setIconSize(spec.icon.actualSize(box * metrics.height() / 2))
        if (excess := button.sizeHint().width() - width) > 0:
            room = metrics.horizontalAdvance(spec.text) - excess - 1
            button.setText(button_text(_wrap(spec.text, metrics, room)))
        return button

    def _make_grid(self, width: int) -> list[list[QPushButton]]:
        """Returns rows of two buttons if all fit half the width. In a long list, any two that do pair up."""
        narrow = [
            button for button in self.buttons if 2 * button.sizeHint().width() + _GAP <= width
        ]
        if len(narrow) < len(self.buttons) < _LONG_LIST:
            narrow = []
        rows: list[list[QPushButton]] = []
        for button in self.buttons:
            if rows and len(rows[-1]) == 1 and button in narrow and rows[-1][0] in narrow:
                rows[-1].append(button)
            else:
                rows.append([button])
        return rows

    def _flow(self, width: int) -> list[list[QPushButton]]:
        """Returns rows that each take as many buttons as fit."""
        rows: list[list[QPushButton]] = [[]]
        for button in self.buttons:
            taken = sum(other.sizeHint().width() + _GAP for other in rows[-1])
            if rows[-1] and taken + button.sizeHint().width() > width:
                rows.append([])
            rows[-1].append(button)
        return rows


def _press(press: Callable[[int], object], index: int, _checked: bool = False) -> None:
    press(index)


def _is_past(place: tuple[int, int], here: tuple[int, int], sign: int) -> bool:
    """Returns whether a place is read after another, or with a negative `sign` before it."""
    return place > here if sign > 0 else place < here


def _wrap(text: str, metrics: QFontMetrics, width: int) -> str:
    """Returns text with line breaks that keep it within `width` pixels."""
    lines: list[str] = []
    for word in text.split():
        if lines and metrics.horizontalAdvance(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(metrics.elidedText(word, Qt.TextElideMode.ElideRight, width))
    return "\n".join(lines)
