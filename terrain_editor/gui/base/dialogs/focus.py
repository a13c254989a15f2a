"""The base of the editor's dialogs, which open with the keyboard in their first field."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QDialog,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QSlider,
    QTextEdit,
    QWidget,
)

from terrain_editor.gui.base.held_keys import IgnoresHeldKeys

_FIELDS = (
    QAbstractItemView,
    QAbstractSpinBox,
    QCheckBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QRadioButton,
    QSlider,
    QTextEdit,
)


class Dialog(QDialog):
    """A dialog that opens with its first field focused, unless it has given another the focus."""

    def __init__(self, parent: QWidget | None) -> None:
        super().__init__(parent)
        self._has_chosen_focus = False
        IgnoresHeldKeys(self)

    def setVisible(self, visible: bool) -> None:
        self._has_chosen_focus = self.focusWidget() is not None  # Showing focuses a button.
        super().setVisible(visible)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not (event.spontaneous() or self._has_chosen_focus):
            self._focus_first_field()

    def _focus_first_field(self) -> None:
        """Focuses the field that is read first: the leftmost of those in the top row."""
        corners = {
            field: field.mapTo(self, QPoint())
            for field in self.findChildren(QWidget)
            if isinstance(field, _FIELDS) and self._can_take_keys(field)
        }
        if corners:
            row = min(corner.y() for corner in corners.values()) + self.fontMetrics().height()
            in_top_row = (field for field, corner in corners.items() if corner.y() < row)
            first = min(in_top_row, key=lambda field: corners[field].x())
            first.setFocus(Qt.FocusReason.TabFocusReason)  # This selects its text, to type over.

    def _can_take_keys(self, field: QWidget) -> bool:
        """Returns whether a field is on show in this dialog, and the Tab key would stop at it."""
        is_usable = field.window() is self and field.isVisibleTo(self) and field.isEnabled()
        return is_usable and bool(field.focusPolicy() & Qt.FocusPolicy.TabFocus)
