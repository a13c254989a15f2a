"""The Help menu: the user guide, the shortcuts, and the version with its credits."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QMessageBox,
    QTextBrowser,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from terrain_editor import __version__
from terrain_editor.files.exchange.published import CREDIT, LINK
from terrain_editor.gui.base.actions import CATALOGUE
from terrain_editor.library.resources import user_guide

_ABOUT = f"""<h3>Terrain Editor {__version__}</h3>
<p>Rolls, checks and prints tables for tabletop wargames. It is unofficial: no publisher of any
game has made or endorsed it.</p>
<p>MIT licence. Built with Qt for Python (LGPL), shapely, NumPy, pyqtgraph and Material Design
Icons.</p>
<p>Published layouts: <a href="{LINK}">{CREDIT}</a> ({LINK}).</p>"""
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
    _show(parent, "Shortcuts", table)


def show_guide(parent: QWidget) -> None:
    page = QTextBrowser()
    page.setAccessibleName("User guide")
    page.setOpenLinks(False)
    page.document().setDocumentMargin(16)
    page.setMarkdown(user_guide())
    _show(parent, "User guide", page)


def show_about(parent: QWidget) -> None:
    QMessageBox.about(parent, "About", _ABOUT)


def _show(parent: QWidget, title: str, page: QWidget) -> None:
    """Beside the editor, so that one can read and try."""
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    column.addWidget(page)
    column.addWidget(buttons)
    dialog.resize(660, 600)
    dialog.show()
