"""A form dialog stays open, and shows the problem, until its fields are valid."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtWidgets import (
    QAbstractSpinBox,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QVBoxLayout,
    QWidget,
)

from terrain_editor.gui.base.appearance import ERROR
from terrain_editor.gui.base.dialogs.focus import Dialog
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.model import TerrainError
from terrain_editor.model.base import limits

T = TypeVar("T")


class FormDialog(Dialog):
    """A dialog of labelled fields, with a line for a problem, Cancel, and a button that says `confirm`."""

    def __init__(self, parent: QWidget, title: str, confirm: str = "OK") -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setMinimumWidth(380)
        self.form = QFormLayout()
        self.problem = PlainLabel()
        self.problem.set_colour(ERROR)
        self.problem.hide()
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        accept = self.buttons.addButton(confirm, QDialogButtonBox.ButtonRole.AcceptRole)
        self.buttons.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.addLayout(self.form, 1)
        column.addWidget(self.problem)
        column.addWidget(self.buttons)
        accept.setDefault(True)  # Only once it is in the dialog does Enter reach it.

    def add(self, label: str, field: QWidget) -> None:
        """Adds a row with a label and a field."""
        field.setAccessibleName(field.accessibleName() or label)
        self.form.addRow(label, field)

    def show_problem(self, problem: str) -> None:
        """Shows `problem` in red under the fields, or hides that line if it is empty."""
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        if self.isVisible():  # Qt does not make room for wrapped text by itself.
            self.resize(self.width(), max(self.height(), self.heightForWidth(self.width())))

    def enter_typing(self) -> None:
        """Enters what is being typed, since on macOS a button does not take the focus from a field."""
        if isinstance(field := self.focusWidget(), QLineEdit):
            field.editingFinished.emit()

    def run_until_valid(self, read: Callable[[], T]) -> T | None:
        """Shows the dialog, and returns what `read` makes of its fields, or `None` if the user
        cancels.

        If `read` raises `TerrainError`, the dialog shows why and stays open.
        """
        answers: list[T] = []

        def confirm() -> None:
            for spin in self.findChildren(QAbstractSpinBox):  # On macOS, no button takes the focus.
                spin.interpretText()
            try:
                answers.append(read())
            except TerrainError as error:
                self.show_problem(str(error))
            else:
                self.accept()

        self.buttons.accepted.connect(confirm)
        self.exec()
        self.deleteLater()
        return answers[0] if answers else None


def ask_for_text(parent: QWidget, title: str, label: str, text: str) -> str:
    """Asks for one line of text, starting from `text`. Returns "" if the user cancels."""
    dialog, field = FormDialog(parent, title), QLineEdit(text, maxLength=limits.NAME)
    dialog.add(label, field)
    return (dialog.run_until_valid(field.text) or "").strip()
