"""Starts the editor."""

import signal
import sys

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from terrain_editor import api
from terrain_editor.gui.display import check_display
from terrain_editor.gui.window import Window
from terrain_editor.model.resources import resource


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


def run(source: str | None) -> int:
    application = create_application()
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Qt's loop would swallow Ctrl+C.
    window = Window(api.generate())
    if window.screen().availableSize().height() < 900:
        window.showMaximized()
    else:
        window.show()
    if source:
        window.filing.open(source)
    return application.exec()
