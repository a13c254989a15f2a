"""Starts the editor."""

import gc
import signal
import sys
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from terrain_editor.drawing.pictures import allow_for_wine
from terrain_editor.files.reading import read_file
from terrain_editor.gui.base.dialogs.messages import ask, tell
from terrain_editor.gui.base.documents.recovery import Orphan, orphans
from terrain_editor.gui.base.storage.last_choices import first_board, has_chosen_a_game
from terrain_editor.gui.base.storage.stores import check_store
from terrain_editor.gui.window.display import check_display
from terrain_editor.gui.window.error_reports import ErrorReports
from terrain_editor.gui.window.window import Window
from terrain_editor.library.resources import resource
from terrain_editor.model import Event, Layout, TerrainError

_CASCADE = QPoint(32, 32)  # So that a second window does not hide the first.


class Application(QApplication):
    file_opened = Signal(str)
    """macOS hands over files in events, not as arguments."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(event.file())
        return super().event(event)


def create_application() -> Application:
    check_display()
    allow_for_wine()
    application = Application(sys.argv[:1])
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
        """A new window; by default on a fresh board, of the sort that the user last chose."""
        window = Window(layout or first_board())
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        window.commands.on("new-window", lambda: self.add().move(window.pos() + _CASCADE))
        window.destroyed.connect(lambda: self.open.remove(window))
        self.open.append(window)
        window.show_as_last_time()
        return window

    def open_file(self, path: str) -> None:
        """In a window that has nothing to lose."""
        free = (w for w in self.open if not (w.document.is_modified or w.document.path))
        (next(free, None) or self.add()).filing.open(path)

    def check_what_was_kept(self, window: Window) -> None:
        """Tells of damage to what the editor remembers, and offers any work that was not saved."""
        if news := check_store():
            tell(window, "\n\n".join(news))
        self.offer_recovery(window)

    def offer_recovery(self, window: Window) -> None:
        for orphan in orphans():
            name = orphan.origin.path.name if orphan.origin else "your work"
            text = f"The editor stopped before {name} was saved. There is a copy from {orphan.time:%H:%M on %d %B}."
            answer = ask(window, text, ("Recover", "Discard", "Ask next time"))
            if answer == "Discard" or (answer == "Recover" and self._recover(orphan, window)):
                orphan.discard()

    def _recover(self, orphan: Orphan, window: Window) -> bool:
        try:
            layout = read_file(orphan.copy).content
        except TerrainError as error:
            tell(window, str(error))
            return False
        if isinstance(layout, Event):
            return self._recover_event(layout, orphan, window)
        if window.document.is_modified or window.document.path:
            window = self.add(layout)
        window.document.replace(layout, orphan.origin)
        window.document.mark_unsaved()
        return window.recovery.write()

    def _recover_event(self, event: Event, orphan: Orphan, window: Window) -> bool:
        if window.organising.event_window:
            window = self.add()
        events = window.organising.events()
        events.begin(event, orphan.origin)
        return events.recovery.write()


def run(source: str | None) -> int:
    application = create_application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C.
    ErrorReports(application).install()
    windows = Windows(application)
    window = windows.add()
    application.file_opened.connect(windows.open_file)
    gc.freeze()
    gc.enable()
    if source:
        window.filing.open(source)
    elif not has_chosen_a_game():
        window.welcome()
    QTimer.singleShot(0, window, partial(windows.check_what_was_kept, window))
    return application.exec()
