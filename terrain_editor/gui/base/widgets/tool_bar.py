"""A toolbar that is never cut off."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QToolBar, QToolButton

_Style = Qt.ToolButtonStyle


class ShrinkingToolBar(QToolBar):
    """Where its room runs short, its buttons give up their words, the last first, and keep their icons."""

    def __init__(self, title: str) -> None:
        """Builds an empty bar that the user can neither move nor hide."""
        self._worded: dict[QAction, QToolButton] = {}
        super().__init__(title)
        self.setObjectName(title)
        self.setMovable(False)
        self.toggleViewAction().setVisible(False)
        side = max(20, self.fontMetrics().height())
        self.setIconSize(QSize(side, side))

    def show_words(self, action: QAction) -> QToolButton:
        """Has an action's button show its text for as long as there is room, and returns the button."""
        button = self.widgetForAction(action)
        assert isinstance(button, QToolButton)
        button.setToolButtonStyle(_Style.ToolButtonTextBesideIcon)
        self._worded[action] = button
        return button

    def event(self, event: QEvent) -> bool:
        """Fits the buttons whenever the bar's room or its contents change."""
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self.fit_buttons()
        return super().event(event)

    def fit_buttons(self) -> None:
        """Shows the words of as many buttons as there is room for, across the bar's parent."""
        parent = self.parentWidget()
        worded = [button for action, button in self._worded.items() if action.isVisible()]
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
