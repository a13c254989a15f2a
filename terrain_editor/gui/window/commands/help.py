"""The Help menu: the user guide, the shortcuts, and the version with its credits."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QMessageBox,
    QPushButton,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from terrain_editor import __version__
from terrain_editor.files.exchange.warhammer_40k.published import CREDIT, LINK
from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.dialogs.focus import Dialog
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.window.manual_viewer import ManualViewer

_ABOUT = f"""<h3>Terrain Editor {__version__}</h3>
<p>Rolls, checks and prints tables for tabletop wargames. It is unofficial: no publisher of any
game has made or endorsed it.</p>
<p>MIT licence. Built with Qt for Python (LGPL), shapely, NumPy and Material Design Icons.</p>
<p>Published layouts: <a href="{LINK}">{CREDIT}</a> ({LINK}).</p>"""
_GESTURES = {
    "Middle-drag, or Space and drag": "Pan",
    "Wheel or pinch": "Zoom at the pointer",
    "Shift-click": "Add to the selection, or take from it",
    "Drag on the mat": "Select with a box",
    "Alt-click": "Pick the piece beneath",
    "Drag a road": "Bend it",
    "Alt-drag": "Drag a copy",
    "Ctrl while dragging": "No snapping",
    "Shift while dragging": "One axis, steps of 15°, or the same proportions",
    "Arrows": "Nudge by ¼ in; with Shift by 1 in",
    "Double-click, or Enter": "Go into a hamlet or a group, or reshape a piece",
    "Double-click while reshaping": "Add a corner or a bend",
    "Arrows with a piece in hand": "Move it by 1 in; with Shift by 4 in, and with Ctrl by ¼ in",
    "Enter with a piece in hand": "Put it down",
    "Digits in a game": "Type your real dice",
    "Backspace while drawing": "Take a point back",
    "Enter while drawing": "End the shape",
}


def show_shortcuts(editor: Editor) -> None:
    """Opens the list of gestures and of keys."""
    table = QTreeWidget(columnCount=2)
    table.setRootIsDecorated(False)
    table.setHeaderHidden(True)
    table.setAccessibleName("Shortcuts")
    table.setAlternatingRowColors(True)
    keys = {
        _keys_text(editor.actions[name]): spec.help
        for name, spec in editor.actions.specs.items()
        if spec.keys
    }
    table.addTopLevelItems([QTreeWidgetItem(list(row)) for row in {**_GESTURES, **keys}.items()])
    table.resizeColumnToContents(0)
    _show_page(editor.window, "Shortcuts", table, QSize(660, 600))


def show_guide(editor: Editor) -> None:
    """Opens the user guide, with a button that goes back from a link."""
    viewer = ManualViewer()
    back = QPushButton(icon("arrow-left"), "Back")
    back.setAutoDefault(False)
    back.setEnabled(False)
    back.clicked.connect(viewer.backward)
    viewer.backwardAvailable.connect(back.setEnabled)
    _show_page(editor.window, "User guide", viewer, QSize(800, 1000), back)


def show_about(editor: Editor) -> None:
    """Shows the version, the licence and the credits."""
    QMessageBox.about(editor.window, "About", _ABOUT)


def _keys_text(action: QAction) -> str:
    """Returns an action's shortcuts as this system writes them, such as "Del or Backspace"."""
    native = QKeySequence.SequenceFormat.NativeText
    return " or ".join(keys.toString(native) for keys in action.shortcuts())


def _show_page(
    parent: QWidget, title: str, page: QWidget, size: QSize, *extras: QPushButton
) -> None:
    """Shows `page` in a window beside the editor, so that the user can read and try at once."""
    dialog = Dialog(parent)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    for button in extras:
        buttons.addButton(button, QDialogButtonBox.ButtonRole.ResetRole)
    column = QVBoxLayout(dialog)
    column.addWidget(page)
    column.addWidget(buttons)
    dialog.resize(size.boundedTo(parent.screen().availableSize() * 0.92))
    dialog.show()
