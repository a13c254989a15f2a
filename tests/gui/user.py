"""Works a window as a person does: with the mouse and the keyboard."""

from contextlib import contextmanager

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QContextMenuEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QLineEdit,
    QScrollArea,
    QWidget,
)

from terrain_editor.gui.features.event.commands import EventCommands
from terrain_editor.gui.features.placement.turns.referee import Referee
from terrain_editor.gui.features.terrain.selection.handles import Handles
from terrain_editor.gui.window.window import Window

LEFT = Qt.MouseButton.LeftButton
NONE = Qt.KeyboardModifier.NoModifier
SHIFT, CTRL, ALT = (
    Qt.KeyboardModifier.ShiftModifier,
    Qt.KeyboardModifier.ControlModifier,
    Qt.KeyboardModifier.AltModifier,
)
_PANEL_BUTTONS = {"Palette": "Pieces", "Balance": "Is It Fair?", "Battle": "Battle"}


class User:
    def __init__(self, qtbot, layout, size):
        self.qtbot = qtbot
        self.window = Window(layout)
        self.window.resize(*size)
        self.window.show()
        self.focus()
        self.canvas, self.document = self.window.editor.canvas, self.window.document

    def leave(self):
        self.document.history.setClean()
        if self.event_window:
            self.event_window.document.history.setClean()
        QApplication.clipboard().clear()  # The offscreen platform would free its data too late.
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def focus(self):
        QApplication.processEvents()
        self.window.activateWindow()
        QApplication.processEvents()
        assert QTest.qWaitForWindowActive(self.window)

    @property
    def layout(self):
        return self.document.committed

    @property
    def steps(self):
        return self.document.history.index()

    @property
    def notice(self):
        return self.canvas.notice.text() if self.canvas.notice.isVisible() else ""

    @property
    def event_window(self):
        return self.window.editor.instance(EventCommands).window

    @property
    def referee(self):
        return self.window.editor.instance(Referee)

    def panel(self, title):
        """The widget of a panel, which is filled only while it is in view."""
        QApplication.processEvents()
        return self.window.editor.panels[title]

    def piece(self, piece_id):
        return self.document.layout.piece(piece_id)

    # The table.

    def pixel(self, point):
        return self.canvas.view.to_screen(point)

    def _mouse(self, kind, point, button, held, keys):
        at = self.pixel(point)
        QApplication.sendEvent(
            self.canvas, QMouseEvent(kind, at, self.canvas.mapToGlobal(at), button, held, keys)
        )
        QApplication.processEvents()

    def hover(self, point, keys=NONE, held=Qt.MouseButton.NoButton):
        self._mouse(QEvent.Type.MouseMove, point, Qt.MouseButton.NoButton, held, keys)

    def press(self, point, keys=NONE, button=LEFT):
        self.canvas.setFocus()
        self._mouse(QEvent.Type.MouseButtonPress, point, button, button, keys)

    def release(self, point, keys=NONE, button=LEFT):
        self._mouse(QEvent.Type.MouseButtonRelease, point, button, Qt.MouseButton.NoButton, keys)

    def click(self, point, keys=NONE):
        self.hover(point, keys)
        self.press(point, keys)
        self.release(point, keys)

    def double_click(self, point):
        self.click(point)
        self._mouse(QEvent.Type.MouseButtonDblClick, point, LEFT, LEFT, NONE)
        self.release(point)

    def right_click(self, point):
        at = self.pixel(point).toPoint()
        QApplication.sendEvent(
            self.canvas,
            QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, self.canvas.mapToGlobal(at)),
        )

    @contextmanager
    def dragging(self, start, end, keys=NONE):
        self.hover(start, keys)
        self.press(start, keys)
        self.hover(((start[0] + end[0]) / 2, (start[1] + end[1]) / 2), keys, LEFT)
        self.hover(end, keys, LEFT)
        yield
        self.release(end, keys)

    def drag(self, start, end, keys=NONE):
        with self.dragging(start, end, keys):
            pass

    def wheel(self, point, notches):
        at = self.pixel(point)
        turn = QPoint(0, 120 * notches)
        event = QWheelEvent(
            at,
            QPointF(),
            QPoint(),
            turn,
            Qt.MouseButton.NoButton,
            NONE,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        )
        QApplication.sendEvent(self.canvas, event)

    @property
    def handles(self):
        return Handles(self.document, self.canvas.view.pixel)

    # Keys and widgets.

    def keys(self, *sequences):
        for sequence in sequences:
            if not QApplication.activeModalWidget():
                self.focus()
            combination = QKeySequence(sequence)[0]
            target = QApplication.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def find(self, name, within=None, kind=QWidget):
        """The visible control with this text or accessible name."""
        QApplication.processEvents()
        root = within or QApplication.activeModalWidget() or self.window
        visible = [each for each in root.findChildren(kind) if each.isVisible()]
        found = [each for each in visible if name in _names(each)]
        assert found, f"no {name!r} among {sorted({n for each in visible for n in _names(each)})}"
        return found[0]

    def push(self, name, within=None):
        button = self.find(name, within, QAbstractButton)
        _scroll_to(button)
        QTest.mouseClick(button, LEFT, pos=QPoint(9, button.height() // 2))
        QApplication.processEvents()

    def type(self, name, text, within=None, enter=True):
        field = self.find(name, within)
        field.setFocus()
        QTest.keyClick(field, Qt.Key.Key_A, CTRL)
        QTest.keyClicks(field, text)
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
        QApplication.processEvents()

    def choose(self, name, label, within=None):
        box = self.find(name, within, QComboBox)
        row = box.findText(label)
        assert row >= 0, [box.itemText(index) for index in range(box.count())]
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(row, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        QApplication.processEvents()

    def click_row(self, view, row, double=False):
        index = view.model().index(row, 0)
        view.scrollTo(index)
        at = view.visualRect(index).center()
        QTest.mouseClick(view.viewport(), LEFT, pos=at)
        if double:
            QTest.mouseDClick(view.viewport(), LEFT, pos=at)
        QApplication.processEvents()

    def menu(self, *path):
        """Clicks through the menu bar."""
        self.focus()
        self.pick(self.window.menuBar(), *path)

    def pick(self, menu, *path):
        for text in path:
            action = next(
                each for each in menu.actions() if each.text().replace("&", "").startswith(text)
            )
            assert action.isEnabled(), text
            submenu = action.menu()
            QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
            if submenu:
                self.qtbot.waitUntil(submenu.isVisible)
                menu = submenu
        QApplication.processEvents()

    def show(self, title):
        """Brings a panel into view with the button for it, unless it is there."""
        panels = self.window.editor.panels
        if not panels.is_shown(title) and title in _PANEL_BUTTONS:
            self.push(_PANEL_BUTTONS[title])
        elif not panels.is_shown(title) and not panels.is_shown("Piece"):
            self.push("Close the page")
        if title == "Board" and self.document.selection:
            self.canvas.setFocus()
            self.keys("Esc")
        assert panels.is_shown(title)

    def unfold(self, title):
        if not self.find(title).parentWidget().is_open:
            self.push(title)

    def add(self, name):
        """Picks an item of the Add menu."""
        self.menu("Generate", "Add", name)

    def pick_mission(self, name, control="Deployment"):
        """Picks a mission by its picture, from the gallery that the Table menu opens."""
        with self.answering(self.picking(name)):
            self.menu("Table", control)

    def take(self, name):
        """Picks a piece from the palette."""
        self.show("Palette")
        self.type("Search pieces", name, enter=False)
        self.click_row(self.panel("Palette").list, 1)  # The first row is a heading.

    # Dialogs.

    @contextmanager
    def answering(self, *answers):
        """Gives each modal dialog that opens inside the block to the next of `answers`."""
        waiting, busy, failures = list(answers), [], []

        def answer(dialog):
            try:
                assert waiting, (
                    f"unexpected dialog: {dialog.windowTitle()} {getattr(dialog, 'text', str)()}"
                )
                waiting.pop(0)(dialog)
            except BaseException as failure:
                failures.append(failure)
                dialog.done(0)

        def look():
            dialog = QApplication.activeModalWidget()
            if dialog and not any(dialog is each for each in busy):
                busy.append(dialog)
                QTimer.singleShot(0, lambda: answer(dialog))

        timer = QTimer(interval=5)
        timer.timeout.connect(look)
        timer.start()
        try:
            yield
            self.qtbot.waitUntil(lambda: bool(failures) or not waiting)
        finally:
            timer.stop()
        if failures:
            raise failures[0]

    def pushing(self, name):
        return lambda dialog: self.push(name, dialog)

    def cancelling_at(self, words, seen=None):
        """An answer to a progress dialog, which presses Cancel once that shows these words.

        Until then it notes in `seen` each caption, with the share of the bar that is filled.
        """

        def answer(dialog):
            def look():
                if seen is not None:
                    seen.append(
                        (dialog.caption.text(), dialog.bar.value() / max(1, dialog.bar.maximum()))
                    )
                if words in dialog.caption.text():
                    timer.stop()
                    self.push("Cancel", dialog)

            timer = QTimer(dialog, interval=0)
            timer.timeout.connect(look)
            timer.start()

        return answer

    def picking(self, name):
        """An answer to the gallery of missions."""

        def answer(gallery):
            self.push(name, gallery)
            self.push("Choose", gallery)

        return answer

    def naming(self, path):
        """An answer to a file dialog."""

        def answer(dialog):
            field = dialog.findChild(QLineEdit, "fileNameEdit")
            field.setText(str(path))  # Typing would race with the completer.
            QTest.keyClick(field, Qt.Key.Key_Return)
            assert not dialog.isVisible(), f"{path} was not taken"

        return answer

    def reading(self, texts, button="OK"):
        """An answer to a message box, which notes what it said."""

        def answer(box):
            texts.append(box.text())
            self.push(button, box)

        return answer


def _names(widget):
    text = (
        widget.text().replace("&&", "\0").replace("&", "").replace("\0", "&")
        if isinstance(widget, QAbstractButton)
        else ""
    )
    return {text, widget.accessibleName()} - {""}


def _ancestors(widget):
    while widget := widget.parentWidget():
        yield widget


def _scroll_to(widget):
    for each in _ancestors(widget):
        if isinstance(each, QScrollArea):
            each.ensureWidgetVisible(widget)


@contextmanager
def one_step(user):
    before, steps = user.layout, user.steps
    yield
    after, selection = user.layout, user.document.selection
    assert (user.steps, after != before) == (steps + 1, True)
    user.canvas.setFocus()
    user.keys("Ctrl+Z")
    assert user.layout == before
    user.keys("Ctrl+Shift+Z")
    assert user.layout == after
    user.document.select(selection)
