"""An error that nobody foresaw is logged and shown, and the board stays open."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime
from types import TracebackType

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from terrain_editor import __version__
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.storage.stores import data_folder


class ErrorReporter(QObject):
    """Logs each uncaught exception to a file, and tells the user of it."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._last = ""
        self._is_showing = False

    def install(self) -> None:
        """Makes Python send every uncaught exception to `report`."""
        sys.excepthook = self.report

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Logs an exception and soon shows a message, unless it is the same as the last."""
        details = "".join(traceback.format_exception(kind, error, trace))
        if details == self._last:  # An error in painting comes again with every frame.
            return
        self._last = details
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
            with data_folder("errors.log").open("a", encoding="utf-8", errors="replace") as log:
                log.write(
                    f"{datetime.now():%Y-%m-%d %H:%M:%S} Terrain Editor {__version__}\n{details}\n"
                )
        if not self._is_showing:
            self._is_showing = True
            # Later, since the error may have come from inside a paint event.
            QTimer.singleShot(0, self, lambda: self._tell_user(details))

    def _tell_user(self, details: str) -> None:
        """Says that something went wrong, with the traceback `details` folded away."""
        text = (
            "Something went wrong inside the editor. Your board is still open, and it is wise to "
            f"save it.\n\nThe details are in {data_folder('errors.log')}."
        )
        show_warning(QApplication.activeWindow(), text, details)
        self._is_showing = False
