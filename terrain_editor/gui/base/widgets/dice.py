"""Draws dice, and reads the real ones that a user types in."""

import math
import re

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import pen
from terrain_editor.drawing.sketch import disc
from terrain_editor.model import TerrainError
from terrain_editor.model.base.errors import quote_input
from terrain_editor.rules.play.dice import Dice, Total
from terrain_editor.rules.play.prompts import Roll

_LINES_HIGH = 2.1
_PITCH = 1.15  # Sides from one die to the next.
_PIP_PAIRS = [(-1, -1), (1, 1), (1, -1), (-1, 1), (-1, 0), (1, 0)]


class DiceView(QWidget):
    """Shows a row of dice."""

    def __init__(self) -> None:
        super().__init__()
        self._side = round(_LINES_HIGH * self.fontMetrics().height())
        self.setFixedHeight(self._side + 2)
        self.dice: Dice = ()

    def show_dice(self, dice: Dice) -> None:
        self.dice = dice
        self.setAccessibleName(f"Dice: {', '.join(map(str, dice))}")
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        last = _PITCH * (len(self.dice) - 1)
        return QSize(math.ceil((last + 1) * self._side) + 2, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index, die in enumerate(self.dice):
                left = 1 + round(index * _PITCH * self._side)
                _paint_die(painter, QRectF(left, 1, self._side, self._side), die)


def _paint_die(painter: QPainter, face: QRectF, die: int) -> None:
    """Paints a die in the square `face`, with pips up to six and a number above that."""
    painter.setPen(pen("#3a3a3a", 1.3))
    painter.setBrush(QColor("#fffdf5"))
    painter.drawRoundedRect(face, 6, 6)
    if die > 6:
        Lettering(18, bold=True).draw_centred(painter, face.center(), str(die))
        return
    pairs, has_centre = divmod(die, 2)
    pips = _PIP_PAIRS[: 2 * pairs]
    if has_centre:
        pips.append((0, 0))
    for x, y in pips:
        pip = face.center() + QPointF(x, y) * face.width() * 0.26
        painter.fillPath(disc((pip.x(), pip.y()), face.width() * 0.095), QColor("#202020"))


def parse_roll(text: str, roll: Roll) -> Dice:
    """Returns the dice that `text` gives for `roll`. Where only their sum matters, it may give just
    the sum.
    """
    number = text.strip()
    if roll.by_total and re.fullmatch(r"[0-9]{1,2}", number):
        is_a_digit_each = all(1 <= int(digit) <= roll.sides for digit in number)
        if int(number) <= roll.count * roll.sides or not is_a_digit_each:
            return Total((int(number),))
    if roll.count == 1 and re.fullmatch(r"[0-9]{1,2}", number):
        return (int(number),)
    return parse_typed_dice(text, roll.sides)


def parse_typed_dice(text: str, sides: int = 6) -> Dice:
    """Returns the dice in text such as `3 4`, `3,4`, `3+4` or `34`. Raises `TerrainError` for
    anything else.
    """
    if not re.fullmatch(r"[0-9\s,+;/-]{1,200}", text) or not text.strip(" ,+;/-"):
        raise TerrainError(f"{quote_input(text)} is not dice. Type what each shows, such as 3 4.")
    numbers = re.findall(r"[0-9]+", text)
    least = 11 if numbers[1:] else 7  # 11 could be 1 1, or a total.
    if totals := [number for number in numbers if sides == 6 and least <= int(number) <= 12]:
        raise TerrainError(f"Type each die, such as 5 6, and not a total such as {totals[0]}.")
    return tuple(map(int, re.findall(r"[0-9]" if sides < 10 else r"[0-9]+", text)))
