"""Plays with the keyboard alone, and after every key checks the focus and that the page is whole."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

PAGE_SIZE = (290, 560)
DRASTIC = {"Finish for us", "Stop here"}


def name_of(widget):
    text = widget.text() if isinstance(widget, QAbstractButton) else ""
    return widget.accessibleName() or text


def assert_whole(page):
    """Nothing scrolls, and every word of every label and button has room."""
    QApplication.processEvents()
    widgets = [each for each in page.widget().findChildren(QWidget) if each.isVisible()]
    words = [each.text() for each in widgets if isinstance(each, QLabel | QAbstractButton)]
    assert page.verticalScrollBar().maximum() == 0, words
    for widget in widgets:
        if not isinstance(widget, QLabel | QAbstractButton):
            continue
        box = QRect(widget.mapTo(page, QPoint()), widget.size())
        assert page.rect().contains(box), widget.text()
        if isinstance(widget, QLabel) and widget.wordWrap():
            assert widget.heightForWidth(box.width()) <= box.height(), widget.text()
        else:
            needed = widget.sizeHint()
            assert needed.boundedTo(box.size()) == needed, widget.text()


class Typist:
    """Sends each key to whatever has the focus, as a keyboard does."""

    def __init__(self, user):
        self.user = user
        self.page = user.panel("Placement")
        self.page.setFixedSize(*PAGE_SIZE)

    @property
    def focus(self):
        return name_of(QApplication.focusWidget())

    @property
    def prompt(self):
        return self.user.referee.prompt

    @property
    def said(self):
        labels = self.page.findChildren(QLabel)
        return " ".join(each.text() for each in labels if each.isVisible())

    def keys(self, *sequences):
        for sequence in sequences:
            key = QKeySequence(sequence)[0]
            QTest.keyClick(QApplication.focusWidget(), key.key(), key.keyboardModifiers())
            QApplication.processEvents()
            focus = QApplication.focusWidget()
            assert focus.isVisible()
            assert focus is self.user.canvas or self.page.isAncestorOf(focus), name_of(focus)
            assert "Tab" in sequence or self.focus not in DRASTIC
            if self.page.isVisible() and "Tab" not in sequence:
                assert_whole(self.page)

    def write(self, text):
        for letter in text:
            QTest.keyClick(QApplication.focusWidget(), letter)

    def enter(self, *texts):
        for text in texts:
            self.write(text)
            self.keys("Return")

    def tab_to(self, name):
        for _ in range(30):
            if self.focus == name:
                return
            self.keys("Tab")
        raise AssertionError(f"Tab never reaches {name!r}")

    def push(self, name):
        self.tab_to(name)
        self.keys("Space")

    def fill(self, name, text):
        self.tab_to(name)
        self.enter(text)

    def play_on(self, most=200):
        """Presses Enter until the game is over, but ends the turns as soon as the rules allow."""
        for _ in range(most):
            if not self.prompt:
                return
            if self.focus in ("Play on", "Suggest a course"):
                self.keys("Down" if self.focus == "Play on" else "Return")
            before = self.user.layout
            self.keys("Return")
            assert self.user.layout != before, (self.said, self.user.notice)
        raise AssertionError("The game goes on for ever.")

    def send_enter(self, time, is_held=False, kind=QEvent.Type.KeyPress):
        """An Enter with a time in milliseconds, such as QTest's keys lack."""
        event = QKeyEvent(kind, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "\r", is_held)
        event.setTimestamp(time)
        QApplication.sendEvent(QApplication.focusWidget(), event)
        QApplication.processEvents()
