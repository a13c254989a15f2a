"""Starts the editor."""

import gc
import signal
import sys
from functools import partial
from typing import get_args

from PySide6.QtCore import QObject, QPoint, QSettings, Qt, QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from terrain_editor import api
from terrain_editor.files.event_file import is_event_file, read_event
from terrain_editor.gui.dialogs.messages import ask, tell
from terrain_editor.gui.display import check_display
from terrain_editor.gui.mishaps import Mishaps
from terrain_editor.gui.recovery import Orphan, orphans
from terrain_editor.gui.window import Window
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.resources import resource
from terrain_editor.model.units import UnitName

_CASCADE = QPoint(32, 32)  # So that a second window does not hide the first.


def create_application() -> QApplication:
    check_display()
    application = QApplication(sys.argv[:1])
    application.setOrganizationName("terrain-editor")
    application.setApplicationName("terrain-editor")
    application.setApplicationDisplayName("Terrain Editor")
    application.setDesktopFileName("terrain-editor")
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))
    application.setStyle("Fusion")
    return application


class Windows(QObject):
    """Owns the editor's windows."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.open: list[Window] = []

    def add(self, layout: Layout | None = None) -> Window:
        """A new window; by default on a fresh board, in the unit that the user last chose."""
        unit = QSettings().value("unit")
        window = Window(
            layout or api.generate().but(unit=unit if unit in get_args(UnitName) else "in")
        )
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.commands.on("new-window", lambda: self.add().move(window.pos() + _CASCADE))
        window.destroyed.connect(lambda: self.open.remove(window))
        self.open.append(window)
        window.show_as_last_time()
        return window

    def offer_recovery(self, window: Window) -> None:
        for orphan in orphans():
            name = orphan.origin.name if orphan.origin else "your work"
            text = f"The editor stopped before {name} was saved. There is a copy from {orphan.time:%H:%M on %d %B}."
            answer = ask(window, text, ("Recover", "Discard", "Ask next time"))
            if answer == "Discard" or (answer == "Recover" and self._recover(orphan, window)):
                orphan.discard()

    def _recover(self, orphan: Orphan, window: Window) -> bool:
        try:
            if is_event_file(orphan.copy):
                return self._recover_event(orphan, window)
            layout = api.load(orphan.copy)
        except TerrainError as error:
            tell(window, str(error))
            return False
        if window.document.is_modified or window.document.path:
            window = self.add(layout)
        window.filing.recover(layout, orphan.origin)
        return window.recovery.write()

    def _recover_event(self, orphan: Orphan, window: Window) -> bool:
        event = read_event(orphan.copy)
        if window.organising.event_window:
            window = self.add()
        events = window.organising.events()
        events.begin(event, orphan.origin)
        return events.recovery.write()


def run(source: str | None) -> int:
    application = create_application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C.
    Mishaps(application).install()
    windows = Windows(application)
    window = windows.add()
    gc.freeze()
    gc.enable()
    if source:
        window.filing.open(source)
    QTimer.singleShot(0, window, partial(windows.offer_recovery, window))
    return application.exec()
