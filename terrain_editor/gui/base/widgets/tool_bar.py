"""A toolbar that is never cut off."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QToolBar, QToolButton

_Style = Qt.ToolButtonStyle
_HAS_WORDS = "has-words"


def show_words(button: QToolButton) -> None:
    """Has a button show its text beside its icon, for as long as its bar has the room."""
    button.setProperty(_HAS_WORDS, True)
    button.setToolButtonStyle(_Style.ToolButtonTextBesideIcon)


class ShrinkingToolBar(QToolBar):
    """Where its room runs short, its buttons give up their words, the last first, and keep their icons."""

    def __init__(self, title: str) -> None:
        """Builds an empty bar that the user can neither move nor hide."""
        super().__init__(title)
        self.setObjectName(title)
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)
        side = max(20, self.fontMetrics().height())
        self.setIconSize(QSize(side, side))

    def event(self, event: QEvent) -> bool:
        """Fits the buttons whenever the bar's room or its contents change."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.fit_buttons()
        return super().event(event)

    def fit_buttons(self) -> None:
        """Shows the words of as many buttons as there is room for, across the bar's parent."""
        parent = self.parentWidget()
        shown = (self.widgetForAction(action) for action in self.actions() if action.isVisible())
        worded = [
            button
            for button in shown
            if isinstance(button, QToolButton) and button.property(_HAS_WORDS)
        ]
        if not parent or not worded:
            return
        words = [
            self.fontMetrics().horizontalAdvance(f" {button.text()} ") + 4 for button in worded
        ]
        taken = sum(
            width
            for button, width in zip(worded, words, strict=True)
            if button.toolButtonStyle() != _Style.ToolButtonIconOnly
        )
        spare = parent.width() - (self.sizeHint().width() - taken) - 2 * self.iconSize().width()
        for button, width in zip(worded, words, strict=True):
            spare -= width
            button.setToolButtonStyle(
                _Style.ToolButtonTextBesideIcon if spare >= 0 else _Style.ToolButtonIconOnly
            )
