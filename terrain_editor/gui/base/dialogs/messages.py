"""Message boxes, in plain text."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from terrain_editor.gui.base.held_keys import IgnoresHeldKeys

_Role = QMessageBox.ButtonRole


def show_warning(parent: QWidget | None, text: str, details: str = "") -> None:
    """Shows a warning, with any `details` folded away, and waits until the user closes it."""
    box = _make_box(parent, QMessageBox.Icon.Warning, text)
    box.setDetailedText(details)
    box.exec()
    box.deleteLater()


def ask(parent: QWidget, text: str, answers: Sequence[str], default: int = 0) -> str:
    """Asks a question, and returns which of the `answers` was chosen. Enter gives `default`, and
    Esc the last.
    """
    box = _make_box(parent, QMessageBox.Icon.Question, text)
    between = [_Role.DestructiveRole for _ in answers[1:-1]]
    roles = [_Role.AcceptRole, *between, _Role.RejectRole]
    buttons = [box.addButton(answer, role) for answer, role in zip(answers, roles, strict=True)]
    IgnoresHeldKeys(buttons[default])
    box.setDefaultButton(buttons[default])
    box.setEscapeButton(buttons[-1])
    box.exec()
    box.deleteLater()
    for answer, button in zip(answers, buttons, strict=True):
        if button is box.clickedButton():
            return answer
    return answers[-1]


def _make_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setIcon(icon)
    box.setText(text)
    return box


def confirm_discard(parent: QWidget, subject: str) -> bool:
    """Asks whether the user's changes to `subject` may be thrown away, and returns the answer."""
    question = f"Drop your changes to {subject}?"
    return ask(parent, question, ("Drop them", "Go on editing"), default=1) == "Drop them"
