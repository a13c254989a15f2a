"""Icons and colours that suit both a light and a dark window."""

import qtawesome
from PySide6.QtGui import QColor, QGuiApplication, QIcon

ERROR, ADVICE, GOOD = "#d32f2f", "#b26a00", "#2e7d32"
SELECTION = "#0a84ff"


def is_dark() -> bool:
    return QGuiApplication.palette().window().color().lightness() < 128


def readable(colour: str) -> QColor:
    """`colour` for text on the window's background."""
    return QColor(colour).lighter(165) if is_dark() else QColor(colour)


def icon(name: str, colour: str = "") -> QIcon:
    tint = readable(colour) if colour else QGuiApplication.palette().windowText().color()
    made: QIcon = qtawesome.icon(f"mdi6.{name}", color=tint)
    return made
