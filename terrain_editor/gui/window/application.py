"""Starts the editor."""

import gc
import sys
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from terrain_editor.gui.base.dialogs.messages import ask, show_warning
from terrain_editor.gui.base.documents.recovery import OrphanedCopy, find_orphaned_copies
from terrain_editor.gui.base.scheme import chosen_scheme, use_scheme
from terrain_editor.gui.base.storage.last_choices import has_chosen_a_game, make_first_board
from terrain_editor.gui.base.storage.stores import repair_stored_files
from terrain_editor.gui.window.display import check_display
from terrain_editor.gui.window.error_reports import ErrorReporter
from terrain_editor.gui.window.window import Window
from terrain_editor.library.resources import resource
from terrain_editor.model import Event, Layout, TerrainError

_CASCADE = QPoint(32, 32)  # So that a second window does not hide the first.


class Application(QApplication):
    """A `QApplication` that signals when the system asks it to open a file."""

    file_opened = Signal(str)
    """macOS hands over files in events, not as arguments."""

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.file_opened.emit(event.file())
        return super().event(event)


def create_application() -> Application:
    """Starts Qt, with the editor's name, icon and style. Raises `TerrainError` if it cannot."""
    check_display()
    application = Application([*sys.argv[:1], "-style", "Fusion"])  # `setStyle` is slower.
    application.setOrganizationName("terrain-editor")
    application.setApplicationName("terrain-editor")
    application.setApplicationDisplayName("Terrain Editor")
    application.setDesktopFileName("terrain-editor")
    application.setWindowIcon(QIcon(str(resource("icon.svg"))))
    return application


class OpenWindows(QObject):
    """Owns the editor's windows."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.open: list[Window] = []
        QApplication.styleHints().colorSchemeChanged.connect(self._follow_desktop)

    def add(self, layout: Layout | None = None, is_welcoming: bool = False) -> Window:
        """Opens a new window; by default on a fresh board, of the sort that the user last chose."""
        window = Window(layout or make_first_board(), is_welcoming)
        window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        new_window = window.editor.actions["new-window"]
        new_window.triggered.connect(lambda: self.add().move(window.pos() + _CASCADE))
        window.destroyed.connect(lambda: self.open.remove(window))
        self.open.append(window)
        window.show_with_saved_geometry()
        if not (layout or window.document.committed.terrain):  # It would have taken too long.
            window.document.remarked.emit("Press Generate for a board.")
        return window

    def open_file(self, path: str) -> None:
        """Opens a file in a window that has nothing to lose, or else in a new one."""
        (next(filter(_is_unused, self.open), None) or self.add()).open_source(path)

    def run_startup_checks(self, window: Window) -> None:
        """Tells of damage to what the editor remembers, and offers any work that was not saved."""
        if news := repair_stored_files():
            show_warning(window, "\n\n".join(news))
        self.offer_recovery(window)

    def offer_recovery(self, window: Window) -> None:
        """Asks, over `window`, what to do with each copy of work that a crash left behind."""
        for orphan in find_orphaned_copies():
            name = orphan.origin.path.name if orphan.origin else "your work"
            text = f"The editor stopped before {name} was saved. There is a copy from {orphan.time:%H:%M on %d %B}."
            answer = ask(window, text, ("Recover", "Discard", "Ask next time"))
            if answer == "Discard" or (answer == "Recover" and self._recover(orphan, window)):
                orphan.discard()

    def _follow_desktop(self) -> None:
        """Turns light or dark with the desktop, unless the user has chosen one."""
        use_scheme(chosen_scheme())

    def _recover(self, orphan: OrphanedCopy, window: Window) -> bool:
        """Opens the work in a recovery copy. Returns whether it now has a new copy to keep it safe."""
        from terrain_editor.files.reading import read_file
        from terrain_editor.gui.features.event.commands import EventCommands

        try:
            content = read_file(orphan.copy).content
        except TerrainError as error:
            show_warning(window, str(error))
            return False
        if isinstance(content, Event):
            if window.editor.instance(EventCommands).window:
                window = self.add()
            return window.editor.instance(EventCommands).recover_event(content, orphan.origin)
        if not _is_unused(window):
            window = self.add(content)
        window.document.replace(content, orphan.origin)
        window.document.mark_unsaved()
        return window.recovery.write()


def _is_unused(window: Window) -> bool:
    """Returns whether the window's board has neither a file nor changes, and so can be replaced."""
    return not (window.document.is_modified or window.document.path)


def run(source: str | None) -> int:
    """Runs the editor, on `source` if that names a file or a layout. Returns the exit status."""
    application = create_application()
    ErrorReporter(application).install()
    windows = OpenWindows(application)
    window = windows.add(is_welcoming=not source and not has_chosen_a_game())
    application.file_opened.connect(windows.open_file)
    gc.freeze()
    gc.enable()
    if source:
        window.open_source(source)
    QTimer.singleShot(0, window, partial(windows.run_startup_checks, window))
    return application.exec()
