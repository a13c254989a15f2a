"""The numbers of a table's kit in the plan, one for each class of terrain."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QSpinBox, QWidget

from terrain_editor.gui.base.widgets.field import WheelPassesThrough
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.model.base.english import shorten

_COLUMNS = 3
_MOST = 99


class KitFields(QWidget):
    """A number for each of the named classes, several abreast. An edit passes its index and the new
    number to `changed`.
    """

    def __init__(self, names: Sequence[str], changed: Callable[[int, int], object]) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        self._spins = [QSpinBox() for _ in names]
        for index, (name, spin) in enumerate(zip(names, self._spins, strict=True)):
            WheelPassesThrough(spin)
            spin.setAccessibleName(name)
            spin.setKeyboardTracking(False)
            spin.valueChanged.connect(partial(changed, index))
            row, column = divmod(index, _COLUMNS)
            grid.addWidget(spin, row, 2 * column)
            grid.addWidget(PlainLabel(shorten(name, 24)), row, 2 * column + 1)
        for column in range(_COLUMNS):
            grid.setColumnStretch(2 * column + 1, 1)

    def show_counts(self, counts: Sequence[int]) -> None:
        """Shows a number for each class."""
        for spin, count in zip(self._spins, counts, strict=True):
            with QSignalBlocker(spin):
                spin.setMaximum(max(_MOST, count))
                spin.setValue(count)
