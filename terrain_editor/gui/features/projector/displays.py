"""Chooses the display that lights the table, and follows displays as they are plugged in and out."""

from typing import cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.features.projector.memory import identify_display, last_display
from terrain_editor.model.base.english import shorten


class DisplayChoice(QObject):
    """Knows which display is lit. It never takes the editor's own unless the user asks."""

    changed = Signal()
    """Another display is lit, or none; or the list of displays or the lit one's size has changed."""

    def __init__(self, editor_window: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self._editor_window = editor_window
        self._wanted = last_display()
        self.lit: QScreen | None = None
        self.was_unplugged = False
        self.is_put_aside = False
        """Whether the light is off the editor's own display for a while, so that the controls show."""
        self.choose(self._find_spare())
        application = cast(QGuiApplication, QGuiApplication.instance())
        application.screenAdded.connect(self._notice_added)
        application.screenRemoved.connect(self._notice_removed)

    @property
    def own(self) -> QScreen:
        """Gives the display that the editor is on."""
        return self._editor_window.screen()

    @property
    def covers_editor(self) -> bool:
        return self.lit is self.own

    def list_options(self) -> list[tuple[QScreen, str]]:
        """Returns each display with a name that tells it from the others."""
        return [
            (
                screen,
                f"{number}: {shorten(screen.model() or screen.name(), 24)}{self._remark(screen)}",
            )
            for number, screen in enumerate(QGuiApplication.screens(), 1)
        ]

    def choose(self, screen: QScreen | None) -> None:
        """Lights this display, or none."""
        if self.lit:
            self.lit.geometryChanged.disconnect(self._notice_resized)
        self.lit, self.was_unplugged, self.is_put_aside = screen, False, False
        if screen:
            self._wanted = identify_display(screen)
            screen.geometryChanged.connect(self._notice_resized)
        self.changed.emit()

    def put_aside(self) -> None:
        """Uncovers the lit display until it is chosen again."""
        self.is_put_aside = True
        self.changed.emit()

    def _remark(self, screen: QScreen) -> str:
        return " (this one)" * (screen is self.own)

    def _find_spare(self) -> QScreen | None:
        """Returns a display other than the editor's, if there is one: the last to be used, or any."""
        spare = [screen for screen in QGuiApplication.screens() if screen is not self.own]
        return min(spare, key=lambda screen: identify_display(screen) != self._wanted, default=None)

    def _notice_added(self, screen: QScreen) -> None:
        if (self.lit and not self.is_put_aside) or screen is self.own:
            self.changed.emit()
        else:
            self.choose(screen)

    def _notice_removed(self, screen: QScreen) -> None:
        """Puts the light out if its display has gone, or the system would move it over the editor."""
        if screen is self.lit:
            self.lit, self.was_unplugged, self.is_put_aside = None, True, False
        self.changed.emit()

    def _notice_resized(self) -> None:
        self.changed.emit()
