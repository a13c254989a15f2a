"""Writes and reads the user's stored terrain, as another editor would."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from terrain_editor.gui.base.storage.stores import stored_collections


def store_items(items):
    return stored_collections().write({"My shelf": tuple(items)})


def stored_items():
    return (stored_collections().read() or {}).get("My shelf")


def type_in_cell(user, dialog, text):
    """Types into the current cell of a collection's list, and presses Enter there."""
    QTest.keyClick(dialog.table, Qt.Key.Key_F2)
    field = dialog.table.findChildren(QLineEdit)[-1]
    QTest.keyClicks(field, text)
    QTest.keyClick(field, Qt.Key.Key_Return)
    user.qtbot.waitUntil(
        lambda: dialog.table.currentItem() is not None and dialog.table.currentItem().text() == text
    )
