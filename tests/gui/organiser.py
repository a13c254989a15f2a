"""Works the event window as an organiser does."""

from contextlib import contextmanager

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QToolButton

from terrain_editor.files.reading import read_event
from terrain_editor.files.stored.event_file import event_to_bytes
from tests.gui.mouse import Mouse
from tests.gui.user import LEFT


class Organiser:
    def __init__(self, user, path, event=None):
        """Opens `event` from a file at `path`, or with none takes the event that is open."""
        if event:
            path.write_bytes(event_to_bytes(event))
            user.window.open_source(str(path))
        self.user, self.path, self.window = user, path, user.event_window
        self.come_back()

    @property
    def event(self):
        QApplication.processEvents()
        document = self.window.document
        if self.window.isActiveWindow():  # It scores edited boards in idle moments.
            self.user.qtbot.waitUntil(lambda: all(b.score for *_, b in document.planned.boards()))
        return document.planned

    def come_back(self):
        """Brings the event's window to the front."""
        self.user.keys("F7")
        assert QTest.qWaitForWindowActive(self.window)
        QApplication.processEvents()

    def push(self, name, *answers):
        with self.user.answering(*answers):
            self.user.push(name, self.window)

    def pick(self, title, entry, *answers):
        """Clicks a button of the toolbar, and then an entry of its menu."""
        button = self.user.find(title, self.window, QToolButton)
        with self.user.answering(*answers):
            QTimer.singleShot(0, lambda: self.user.pick(button.menu(), entry))
            QTest.mouseClick(button, LEFT)

    def show_round(self, number):
        self.user.click_row(self.window.pane.rounds, number - 1)

    def read(self):
        """All the sentences that the window shows, beside its lists."""
        QApplication.processEvents()
        labels = self.window.findChildren(QLabel)
        return "\n".join(label.text() for label in labels if label.isVisible())

    def read_rounds(self):
        rounds = self.window.pane.rounds
        self.user.qtbot.waitUntil(
            lambda: all("Checking" not in rounds.item(row).text() for row in range(rounds.count()))
        )
        return [rounds.item(row).text().split("\n") for row in range(rounds.count())]

    @contextmanager
    def one_step(self):
        """What is done in the block is one undo step, and the saved file holds it."""
        history, before = self.window.document.history, self.event
        steps = history.index()
        yield
        self.come_back()
        after = self.event
        assert (history.index(), after != before) == (steps + 1, True)
        self.push("Undo")
        assert self.event == before
        self.push("Redo")
        assert self.event == after
        self.push("Save")
        assert read_event(self.path) == after


def boards_of(event, index):
    return [table.boards[index] for table in event.tables]


def without(event, index):
    """All of an event but one of its rounds."""
    others = [other for other in range(len(event.rounds)) if other != index]
    return event.but(
        rounds=tuple(event.rounds[other] for other in others),
        tables=tuple(t.but(boards=tuple(t.boards[i] for i in others)) for t in event.tables),
    )


def choosing(user, name, label, button):
    def answer(dialog):
        Mouse(user).choose(name, label)
        user.push(button, dialog)

    return answer
