"""The View menu: the zoom, the layers on the table, the unit and the colours."""

from PySide6.QtCore import QSettings

from terrain_editor.drawing.board import Layer
from terrain_editor.gui.base.scheme import use_scheme
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.model.base.units import UnitName

_ZOOM_STEP = 1.4


def zoom(editor: Editor, steps: int) -> None:
    """Zooms in by so many steps, or out if `steps` is negative."""
    editor.canvas.zoom(_ZOOM_STEP**steps)


def fit_table(editor: Editor) -> None:
    """Zooms and pans the canvas so that it shows the whole table."""
    editor.canvas.fit()


def show_layers(editor: Editor) -> None:
    """Shows on the table those layers, such as the grid, that are ticked in the View menu."""
    shown = Layer(0)
    for layer in Layer:
        if editor.actions[f"show-{str(layer.name).lower()}"].isChecked():
            shown |= layer
    editor.canvas.show_layers(shown)


def set_unit(editor: Editor, unit: UnitName) -> None:
    """Shows the board's lengths in `unit`, and remembers it for new windows."""
    QSettings().setValue("unit", unit)
    editor.document.edit("change the unit", editor.document.committed.but(unit=unit))


def set_scheme(editor: Editor, scheme: str) -> None:
    """Makes the program's colours "light", "dark" or as the "system", and remembers the choice."""
    QSettings().setValue("scheme", scheme)
    use_scheme(scheme)
