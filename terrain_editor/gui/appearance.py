"""Icons and colours that suit both a light and a dark window."""

import json
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGuiApplication,
    QIcon,
    QImage,
    QPainter,
    QPalette,
    QPixmap,
)
from PySide6.QtWidgets import QApplication

ERROR, ADVICE, GOOD = "#d32f2f", "#b26a00", "#2e7d32"
SELECTION = "#0a84ff"
INK = "#22262b"
_ICON_PIXELS = 66


def is_dark() -> bool:
    return QGuiApplication.palette().window().color().lightness() < 128


def readable(colour: str) -> QColor:
    """`colour` for text on the window's background."""
    return QColor(colour).lighter(165) if is_dark() else QColor(colour)


def icon(name: str, colour: str = "") -> QIcon:
    """A Material Design icon."""
    tint = readable(colour) if colour else QGuiApplication.palette().windowText().color()
    return glyph(name, tint.name())


@cache
def glyph(name: str, colour: str) -> QIcon:
    font, glyphs = _icon_font()
    pixmap = QPixmap(_ICON_PIXELS, _ICON_PIXELS)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setFont(font)
        painter.setPen(QColor(colour))
        painter.drawText(pixmap.rect(), Qt.AlignmentFlag.AlignCenter, chr(int(glyphs[name], 16)))
    made = QIcon(pixmap)
    made.addPixmap(QPixmap.fromImage(_dimmed(pixmap)), QIcon.Mode.Disabled)
    return made


def _dimmed(pixmap: QPixmap) -> QImage:
    image = pixmap.toImage()
    with QPainter(image) as painter:
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationIn)
        painter.fillRect(image.rect(), QColor(0, 0, 0, 70))
    return image


@cache
def _icon_font() -> tuple[QFont, dict[str, str]]:
    """From QtAwesome's files: importing the package would add a third to the editor's start."""
    fonts = Path(getattr(find_spec("qtawesome"), "origin", "")).parent / "fonts"
    loaded = QFontDatabase.addApplicationFont(str(next(fonts.glob("materialdesignicons6*.ttf"))))
    font = QFont(QFontDatabase.applicationFontFamilies(loaded)[0])
    font.setPixelSize(_ICON_PIXELS)
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    return font, json.loads(next(fonts.glob("materialdesignicons6*.json")).read_bytes())


def use_scheme(name: str) -> None:
    """`light`, `dark` or `system`. Not every desktop lets a program ask Qt for a scheme."""
    scheme = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}.get(
        name, Qt.ColorScheme.Unknown
    )
    QGuiApplication.styleHints().setColorScheme(scheme)
    QApplication.setPalette(QPalette())
    if name != "system" and is_dark() != (name == "dark"):
        palette = (
            QPalette(QColor("#3a3d41"), QColor("#2f3134"))
            if name == "dark"
            else QPalette(QColor("#efefef"))
        )
        if name == "dark":
            roles = QPalette.ColorRole
            for role, colour in {
                roles.Base: "#3d4045",
                roles.AlternateBase: "#45484d",
                roles.PlaceholderText: "#aaaaaa",
                roles.Highlight: "#2a74b8",
                roles.Link: "#7db7f0",
            }.items():
                palette.setColor(role, QColor(colour))
            for role in (roles.Text, roles.ButtonText, roles.WindowText):
                palette.setColor(QPalette.ColorGroup.Disabled, role, QColor("#85888c"))
        QApplication.setPalette(palette)
