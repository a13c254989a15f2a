"""Icons and colours that suit both a light and a dark window."""

from functools import cache, lru_cache

from fonticon_mdi6 import MDI6
from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QGuiApplication,
    QIcon,
    QIconEngine,
    QPainter,
    QPixmap,
)

ERROR, ADVICE, GOOD = "#d32f2f", "#b26a00", "#2e7d32"
SELECTION = "#0a84ff"
INK = "#22262b"
ON_ACCENT = "#ffffff"
"""For the icon of a primary button."""


def is_dark() -> bool:
    """Returns whether the program's windows are dark at present."""
    return QGuiApplication.palette().window().color().lightness() < 128


def readable_colour(colour: str) -> QColor:
    """Returns `colour` as text should have it: lighter if the window is dark."""
    return QColor(colour).lighter(165) if is_dark() else QColor(colour)


@cache
def icon(name: str, colour: str = "") -> QIcon:
    """Returns the Material Design icon of this name, by default in the colour of text."""
    return QIcon(_Glyph(name, colour))


class _Glyph(QIconEngine):
    """Draws an icon from the icon font. It takes its colour each time, and so follows the window's scheme."""

    def __init__(self, name: str, colour: str) -> None:
        super().__init__()
        self._name, self._colour = name, colour

    def clone(self) -> QIconEngine:
        return _Glyph(self._name, self._colour)

    def actualSize(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QSize:
        return size.boundedTo(size.transposed())

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        size = rect.size() * painter.device().devicePixelRatioF()
        painter.drawPixmap(rect, self.pixmap(size, mode, state))

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        text = QGuiApplication.palette().windowText().color()
        tint = readable_colour(self._colour) if self._colour else text
        tint.setAlpha(70 if mode == QIcon.Mode.Disabled else 255)
        return _render_glyph(self._name, tint.rgba(), size.width(), size.height())


@lru_cache(maxsize=512)
def _render_glyph(name: str, rgba: int, width: int, height: int) -> QPixmap:
    """Returns a picture of the named icon in the colour `rgba`, with a size in pixels."""
    font = QFont(_load_icon_font())
    font.setPixelSize(max(1, min(width, height)))
    font.setStyleStrategy(QFont.StyleStrategy.NoSubpixelAntialias)
    glyph = getattr(MDI6, name.replace("-", "_"))[-1]  # After the font's name.
    pixmap = QPixmap(width, height)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setFont(font)
        painter.setPen(QColor.fromRgba(rgba))
        painter.drawText(pixmap.rect(), Qt.AlignmentFlag.AlignCenter, glyph)
    return pixmap


@cache
def _load_icon_font() -> str:
    """Loads the icon font, once, and returns the name of its family."""
    loaded = QFontDatabase.addApplicationFont(MDI6.__font_file__)
    return QFontDatabase.applicationFontFamilies(loaded)[0]
