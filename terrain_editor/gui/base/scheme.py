"""Dresses the whole program, light or dark, from the colours and the style sheet in `resources/style/`."""

from functools import cache
from string import Template
from typing import Literal

from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from terrain_editor.gui.base.appearance import is_dark
from terrain_editor.library.resources import read_resource, resource

Look = Literal[
    "card",
    "primary",
    "quiet",
    "chosen",
    "fold",
    "picture",
    "side",
    "drawer",
    "head",
    "foot",
    "desk",
    "remark",
    "refusal",
]
"""What the style sheet can make a widget look like."""

_Role = QPalette.ColorRole
_ROLES = {
    "panel": (_Role.Window, _Role.Base, _Role.ToolTipBase),
    "field": (_Role.Button, _Role.AlternateBase),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "quiet": (_Role.PlaceholderText,),
    "accent": (_Role.Highlight, _Role.Accent),
    "line": (_Role.Midlight,),
    "edge": (_Role.Mid,),
    "link": (_Role.Link,),
}
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}


def chosen_scheme() -> str:
    """Returns "light" or "dark" if the user has chosen one, and otherwise "system"."""
    stored = str(QSettings().value("scheme"))
    return stored if stored in _SCHEMES else "system"


def use_scheme(name: str) -> None:
    """Makes the program "light", "dark" or as the "system"."""
    application, hints = QApplication.instance(), QGuiApplication.styleHints()
    assert isinstance(application, QApplication)
    starts_dark = _does_desktop_start_dark()
    hints.setColorScheme(_SCHEMES.get(name, Qt.ColorScheme.Unknown))
    if name not in _SCHEMES:
        told = {Qt.ColorScheme.Light: False, Qt.ColorScheme.Dark: True}
        name = "dark" if told.get(hints.colorScheme(), starts_dark) else "light"
    colours = _read_schemes()[name]
    template = Template(resource("style/window.qss").read_text(encoding="utf-8"))
    sheet = template.substitute(colours, folder=resource("style").as_posix())
    if sheet != application.styleSheet():
        application.setPalette(_make_palette(colours))
        application.setStyleSheet(sheet)


def desk_colour() -> QColor:
    """Returns the colour that lies round the table."""
    return QColor(_read_schemes()["dark" if is_dark() else "light"]["desk"])


def set_look(widget: QWidget, look: Look | None) -> None:
    """Gives a widget one of the style sheet's looks, or with `None` its usual one."""
    if widget.property("look") != look:
        widget.setProperty("look", look)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().polish(widget)


@cache
def _does_desktop_start_dark() -> bool:
    """Returns whether the desktop's own palette is dark. The first call must come before ours replaces it."""
    return is_dark()


@cache
def _read_schemes() -> dict[str, dict[str, str]]:
    """Returns the named colours of the light and the dark scheme."""
    return read_resource("style/schemes.toml", dict[str, dict[str, str]])


def _make_palette(colours: dict[str, str]) -> QPalette:
    """Returns the palette for what the style sheet leaves to Qt, and for what paints itself."""
    palette = QPalette(QColor(colours["field"]), QColor(colours["panel"]))
    for name, roles in _ROLES.items():
        for role in roles:
            palette.setColor(role, QColor(colours[name]))
    palette.setColor(_Role.HighlightedText, QColor("white"))
    for role in _ROLES["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(colours["faint"]))
    return palette
