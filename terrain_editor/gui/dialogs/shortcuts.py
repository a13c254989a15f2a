"""The list of shortcuts."""

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.gui.actions import CATALOGUE

_GESTURES = {
    "Middle-drag, or Space and drag": "Pan",
    "Wheel or pinch": "Zoom at the pointer",
    "Shift-click": "Add to the selection, or take from it",
    "Drag on the mat": "Select with a box",
    "Alt-click": "Pick the piece beneath",
    "Alt-drag": "Drag a copy",
    "Ctrl while dragging": "No snapping",
    "Shift while dragging": "One axis, steps of 15°, or the same proportions",
    "Arrows": "Nudge by ¼ in; with Shift by 1 in",
    "Double-click, or Enter": "Edit a piece's points; on an edge, add one",
    "Backspace while drawing": "Take a point back",
    "Enter while drawing": "End the shape",
}


def show_shortcuts(parent: QWidget) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("Shortcuts")
    table = QTreeWidget(columnCount=2)
    table.setRootIsDecorated(False)
    table.setHeaderHidden(True)
    table.setAccessibleName("Shortcuts")
    table.setAlternatingRowColors(True)
    native = QKeySequence.SequenceFormat.NativeText
    keys = {
        " or ".join(QKeySequence(each).toString(native) for each in spec.keys.split()): spec.help
        for spec in CATALOGUE.values()
        if spec.keys
    }
    table.addTopLevelItems([QTreeWidgetItem(list(row)) for row in {**_GESTURES, **keys}.items()])
    table.resizeColumnToContents(0)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    column.addWidget(table)
    column.addWidget(buttons)
    dialog.resize(660, 600)
    dialog.exec()
    dialog.deleteLater()
