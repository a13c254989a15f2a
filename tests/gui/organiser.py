"""Works the event window as an organiser does, and plans a small event to work on."""

from contextlib import contextmanager
from functools import cache

from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QToolButton

from terrain_editor.files.reading import read_event
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.model import Item, Kind
from terrain_editor.model.table import parse_table
from terrain_editor.rulesets.new_board import bare_board
from tests.events import asked, planned
from tests.gui.user import LEFT


def item(name, kind, width, depth, quantity):
    return Item(name=name, kind=kind, width=float(width), depth=float(depth), quantity=quantity)


# Three tables' worth, with one odd wood, so that the third kit differs from the others.
CLUB = (
    item("Wood", Kind.WOOD, 8, 6, 5),
    item("Copse", Kind.WOOD, 7, 6, 1),
    item("Hill", Kind.HILL, 10, 7, 6),
    item("House", Kind.BUILDING, 5, 4, 6),
    item("Wall", Kind.OBSTACLE, 6, 1, 6),
    item("Bog", Kind.ROUGH, 7, 5, 6),
)


@cache
def club_day():
    rules, sizes = bare_board("kings-of-war", None), [parse_table("6x4")] * 3
    return planned(asked(rules, sizes, ("pillage", "loot"), CLUB, is_shared=True))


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
        return self.window.document.planned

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
