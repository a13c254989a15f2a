"""Chooses the display that lights the table, and follows displays as they are plugged in and out."""

from typing import cast

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget
from shiboken6 import getCppPointer

from terrain_editor.gui.features.projector.memory import identify_display, last_display
from terrain_editor.model.base.english import shorten


class DisplayChoice(QObject):
    """Knows which display is lit. It never takes the editor's own unless the user asks.

    It holds a display by its id and not as a `QScreen`, which PySide declares dead as soon as any
    dialog that has asked for it is deleted.
    """

    changed = Signal()
    """Another display is lit, or none; or the list of displays or the size of one has changed."""

    def __init__(self, editor_window: QWidget, parent: QObject) -> None:
        """Lights a display other than the editor's, if there is one: the last to be lined up, or any."""
        super().__init__(parent)
        self._editor_window = editor_window
        screens = QGuiApplication.screens()
        spare = [screen for screen in screens if _id_of(screen) != self.own_id]
        spare.sort(key=lambda screen: identify_display(screen) != last_display())
        self.lit_id = _id_of(spare[0]) if spare else None
        self.was_unplugged = False
        self.is_put_aside = False
        """Whether the light is off the editor's own display for a while, so that the controls show."""
        for screen in screens:
            screen.geometryChanged.connect(self._notice_resized)
        application = cast(QGuiApplication, QGuiApplication.instance())
        application.screenAdded.connect(self._notice_added)
        application.screenRemoved.connect(self._notice_removed)

    @property
    def lit(self) -> QScreen | None:
        screens = QGuiApplication.screens()
        return next((screen for screen in screens if _id_of(screen) == self.lit_id), None)

    @property
    def own(self) -> QScreen:
        """Gives the display that the editor is on."""
        return self._editor_window.screen()

    @property
    def own_id(self) -> int:
        return _id_of(self.own)

    @property
    def covers_editor(self) -> bool:
        return self.lit_id == self.own_id

    def list_options(self) -> list[tuple[int, str]]:
        """Returns each display's id, with a name that tells it from the others."""
        options = []
        for number, screen in enumerate(QGuiApplication.screens(), 1):
            name = shorten(screen.model() or screen.name(), 24)
            remark = " (this one)" * (_id_of(screen) == self.own_id)
            options.append((_id_of(screen), f"{number}: {name}{remark}"))
        return options

    def choose(self, display_id: int | None) -> None:
        """Lights the display with this id, or none."""
        self.lit_id, self.was_unplugged, self.is_put_aside = display_id, False, False
        self.changed.emit()

    def put_aside(self) -> None:
        """Uncovers the lit display until it is chosen again."""
        self.is_put_aside = True
        self.changed.emit()

    def _notice_added(self, screen: QScreen) -> None:
        """Lights a display that has been plugged in, unless another is in use."""
        screen.geometryChanged.connect(self._notice_resized)
        if (self.lit_id and not self.is_put_aside) or _id_of(screen) == self.own_id:
            self.changed.emit()
        else:
            self.choose(_id_of(screen))

    def _notice_removed(self, screen: QScreen) -> None:
        """Puts the light out if its display has gone, or the system would move it over the editor."""
        if _id_of(screen) == self.lit_id:
            self.lit_id, self.was_unplugged, self.is_put_aside = None, True, False
        self.changed.emit()

    def _notice_resized(self) -> None:
        self.changed.emit()


def _id_of(screen: QScreen) -> int:
    """Returns a number that is a display's own while it stays plugged in. Two may have one name."""
    return getCppPointer(screen)[0]
