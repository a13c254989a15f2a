"""Controls in panels use these event filters and this line edit to pass on Undo and the wheel."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

_HISTORY = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)


class UndoPassesThrough(QObject):
    """Leaves the Undo and Redo keys to the board, unless `text` holds typing that is not yet entered."""

    def __init__(self, widget: QWidget, text: QLineEdit) -> None:
        super().__init__(widget)
        self._text = text
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.ShortcutOverride or not isinstance(event, QKeyEvent):
            return False
        return not self._text.isModified() and any(event.matches(key) for key in _HISTORY)


class WheelPassesThrough(QObject):
    """Makes a control ignore the wheel, so that scrolling a panel changes nothing under the pointer."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if is_wheel := event.type() == QEvent.Type.Wheel:
            event.ignore()
        return is_wheel


class TextField(QLineEdit):
    """A line edit that leaves Undo to the board, and whose first Enter does not close a dialog."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        UndoPassesThrough(self, self)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        entering = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.isModified()
        super().keyPressEvent(event)
        if entering:
            event.accept()  # It enters the text; only a second Enter closes a dialog.
