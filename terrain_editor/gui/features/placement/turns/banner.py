"""The head of the placement page: whose turn it is, their dice, and what has just happened."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from terrain_editor.gui.base.appearance import GOOD, readable_colour
from terrain_editor.gui.base.scheme import set_look
from terrain_editor.gui.base.widgets.dice import DiceView
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.library.missions.deployment import home_edge
from terrain_editor.model import Layout
from terrain_editor.model.base.value import PLAYER_COLOURS
from terrain_editor.rules.play.dice import Dice
from terrain_editor.rules.play.hand_edits import without_hand_edits
from terrain_editor.rules.play.prompts import Prompt, Roll
from terrain_editor.rulesets.registry import ADD_ONS, usual_rules

_TITLE_SCALE = 1.3
_TINT = 0.13


class TurnBanner(QWidget):
    """A card in the colour of the player whose turn it is."""

    def __init__(self) -> None:
        """Builds the card, with room for dice and two lines, so that what is under it keeps still."""
        super().__init__()
        self._colour = GOOD
        self._title = PlainLabel(wrap=False, bold=True)
        font = self._title.font()
        font.setPointSizeF(font.pointSizeF() * _TITLE_SCALE)
        self._title.setFont(font)
        self._edge = PlainLabel(wrap=False)
        set_look(self._edge, "quiet")
        self._dice, self._news = DiceView(), PlainLabel()
        top, bottom, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(self._title, 1)
        top.addWidget(self._edge)
        bottom.addWidget(self._dice)
        bottom.addWidget(self._news, 1)
        bottom.addStrut(self._dice.height())
        self._padding = padding = self.fontMetrics().height() * 2 // 3
        column.setContentsMargins(padding, padding * 2 // 3, padding, padding * 2 // 3)
        column.setSpacing(padding // 3)
        bottom.setSpacing(padding)
        column.addLayout(top)
        column.addLayout(bottom)

    def show_turn(self, layout: Layout, prompt: Prompt, closing_word: str, width: int) -> None:
        """Shows whose turn the prompt is, within `width` pixels; or that it is nobody's."""
        if add_on := ADD_ONS.get(layout.progress.pending[0]):
            self._show(add_on.title, add_on.summary)
        elif prompt.is_closing:
            self._show("The terrain is down", closing_word)
        else:
            edge, metrics = home_edge(layout, prompt.player), self._title.fontMetrics()
            room = width - 3 * self._padding - metrics.horizontalAdvance("'s turn")
            room -= self._edge.fontMetrics().horizontalAdvance(edge)
            name = layout.player_name(prompt.player)
            name = metrics.elidedText(name, Qt.TextElideMode.ElideRight, room)
            news, dice = _tell_news(layout, prompt)
            self._show(f"{name}'s turn", news, dice, edge, PLAYER_COLOURS[prompt.player])

    def _show(
        self, title: str, news: str, dice: Dice = (), edge: str = "", colour: str = GOOD
    ) -> None:
        """Shows these words and dice, in a player's colour or else in green."""
        self._colour = colour
        self._title.setText(title)
        self._title.set_colour(colour)
        self._edge.setText(edge)
        self._dice.show_dice(dice)
        self._dice.setVisible(bool(dice))
        self._news.setText(news)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        tint = readable_colour(self._colour)
        tint.setAlphaF(_TINT)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(tint)
            painter.drawRoundedRect(QRectF(self.rect()), self._padding, self._padding)


def _tell_news(layout: Layout, prompt: Prompt) -> tuple[str, Dice]:
    """Returns a line on what has just happened, and this turn's dice. Another turn's roll is left out."""
    log = without_hand_edits(layout.progress).log
    if not log:
        return usual_rules(layout).summary, ()
    last = log[-1]
    # A roll may settle something at once, and its player should still see it while they roll again.
    recent = log[-2:] if isinstance(prompt, Roll) else log[-1:]
    roll = next((entry for entry in reversed(recent) if entry.is_roll), None)
    if roll and roll.player in (None, prompt.player):
        return last.text, roll.dice
    return "Over to you." if last.is_roll else last.text, ()
