"""Works a dialog by the mouse alone. The keyboard only types names and figures."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QSpinBox,
    QTabBar,
)

from tests.gui.user import LEFT


class Mouse:
    def __init__(self, user):
        self.user = user

    def turn_to(self, title):
        bar = QApplication.activeModalWidget().findChild(QTabBar)
        index = [bar.tabText(index) for index in range(bar.count())].index(title)
        QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
        QApplication.processEvents()

    def choose(self, name, label):
        box = self.user.find(name, kind=QComboBox)
        QTest.mouseClick(box, LEFT)
        at = self._place_of(box.view(), label).center()
        QTest.mouseMove(box.view().viewport(), at + QPoint(12, 0))
        QTest.mouseMove(box.view().viewport(), at)
        QTest.mouseClick(box.view().viewport(), LEFT, pos=at)
        QApplication.processEvents()

    def click_in(self, name, label, on_its_tick=False):
        """Clicks an entry of a list, or a picture of a grid."""
        view = self.user.find(name, kind=QAbstractItemView)
        cell = self._place_of(view, label)
        at = QPoint(cell.left() + 10, cell.center().y()) if on_its_tick else cell.center()
        QTest.mouseClick(view.viewport(), LEFT, pos=at)
        QApplication.processEvents()

    def fill(self, name, text):
        """Selects a field's text with a drag, types over it, and leaves the field."""
        field = self.user.find(name, kind=QLineEdit)
        self._activate(field.window())
        QTest.mousePress(field, LEFT, pos=QPoint(2, field.height() // 2))
        end = QPoint(field.width() - 2, field.height() // 2)
        QTest.mouseMove(field, end)
        QTest.mouseRelease(field, LEFT, pos=end)
        assert field.selectedText() == field.text()
        QTest.keyClicks(field, text)
        field.clearFocus()  # As the next click would.
        QApplication.processEvents()

    def step(self, name, steps):
        """Clicks a number's up arrow so many times, or its down arrow."""
        spin = self.user.find(name, kind=QSpinBox)
        arrow = QPoint(spin.width() - 9, spin.height() * (1 if steps > 0 else 3) // 4)
        for _ in range(abs(steps)):
            QTest.mouseClick(spin, LEFT, pos=arrow)
        QApplication.processEvents()

    def read(self):
        """All the sentences that the dialog shows."""
        labels = QApplication.activeModalWidget().findChildren(QLabel)
        return " ".join(label.text() for label in labels if label.isVisible())

    def _activate(self, window):
        QApplication.processEvents()
        window.activateWindow()
        QApplication.processEvents()
        assert QTest.qWaitForWindowActive(window)

    def _place_of(self, view, label):
        QApplication.processEvents()
        model = view.model()
        labels = [model.index(row, 0).data() for row in range(model.rowCount())]
        index = model.index(labels.index(label), 0)
        view.scrollTo(index)
        return view.visualRect(index)
