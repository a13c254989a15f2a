"""Message boxes, in plain text."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

_Role = QMessageBox.ButtonRole


def tell(parent: QWidget | None, text: str, details: str = "") -> None:
    box = _box(parent, QMessageBox.Icon.Warning, text)
    box.setDetailedText(details)
    box.exec()
    box.deleteLater()


def ask(parent: QWidget, text: str, answers: Sequence[str]) -> str:
    """One of the `answers`: Enter gives the first, and Esc the last."""
    box = _box(parent, QMessageBox.Icon.Question, text)
    roles = [_Role.AcceptRole, *[_Role.DestructiveRole] * (len(answers) - 2), _Role.RejectRole]
    buttons = [box.addButton(answer, role) for answer, role in zip(answers, roles, strict=True)]
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(buttons[-1])
    box.exec()
    box.deleteLater()
    clicked = box.clickedButton()
    return next(
        (answer for answer, button in zip(answers, buttons, strict=True) if button is clicked),
        answers[-1],
    )


def _box(parent: QWidget | None, icon: QMessageBox.Icon, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setIcon(icon)
    box.setText(text)
    return box
