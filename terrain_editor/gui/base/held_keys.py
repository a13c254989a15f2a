"""Tells a key that is held down from one that is pressed anew."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget


class RepeatWatch:
    """Follows a series of key events, and recognises the presses that only repeat a held key.

    On a busy X11, Qt misses many of them. Such a press has the time of the release before it.
    """

    _released = (0, 0)

    def is_repeat(self, event: QKeyEvent) -> bool:
        """Returns whether the event is such a press. It must be given the releases too."""
        stroke = event.key(), event.timestamp()
        if event.type() == QEvent.Type.KeyRelease and event.timestamp():
            self._released = stroke
        is_press = event.type() == QEvent.Type.KeyPress
        return is_press and (event.isAutoRepeat() or stroke == self._released)


class IgnoresHeldKeys(QObject):
    """Keeps a key that is still held from before from answering a dialog, unread."""

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        self._watch = RepeatWatch()
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return isinstance(event, QKeyEvent) and self._watch.is_repeat(event)
