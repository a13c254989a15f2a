"""The main window. It puts together what the features declare, and knows none of them by name."""

from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow, QToolBar

from terrain_editor.gui.base.documents.recovery import RecoveryWriter
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features import find_features
from terrain_editor.gui.window import commands
from terrain_editor.gui.window.status import StatusBar
from terrain_editor.gui.window.table_pane import TablePane
from terrain_editor.model import Layout
from terrain_editor.model.base.english import shorten

_ROOMY_SCREEN = 900  # Pixels high. On less, the first window fills the screen.


class Window(QMainWindow):
    """The main window, with one open board."""

    def __init__(self, layout: Layout, is_welcoming: bool = False) -> None:
        """Opens `layout`. With `is_welcoming`, the welcome takes the place of the panels and tools."""
        super().__init__()
        self.editor = editor = Editor(self, layout, [commands.FEATURE, *find_features()])
        self.document = document = editor.document
        self.recovery = RecoveryWriter(document)
        self._welcome: QToolBar | None = None
        if (scheme := QSettings().value("scheme")) in ("light", "dark"):
            editor.actions[f"scheme-{scheme}"].trigger()

        editor.toolbox.use_default_tool()
        self.pane = TablePane(editor)
        self.setCentralWidget(self.pane)
        self.setStatusBar(StatusBar(document, editor.canvas))
        self.toolbar = self._add_toolbar()
        editor.menus.fill(self.menuBar(), "menu-bar")
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() * 0.92).boundedTo(QSize(1600, 1000)))
        editor.docks.restore_arrangement()
        editor.docks.revealed.connect(self._end_welcome)
        # The panels wait for the first frame, since it is the board that users want to see.
        editor.canvas.painted.connect(
            self._fill_panels_soon, Qt.ConnectionType.SingleShotConnection
        )
        if is_welcoming:
            self.show_welcome()
        else:
            self.pane.show_tools()

        document.history_changed.connect(self._show_title)
        document.replaced.connect(editor.docks.reveal)
        self._show_title()
        editor.start_watchers()
        document.set_planning(bool(layout.models) and not layout.progress.pending)
        editor.canvas.setFocus()
        document.planning_changed.connect(editor.canvas.setFocus)

    def show_with_saved_geometry(self) -> None:
        """Shows the window where the last one was, and as large."""
        geometry = QSettings().value("geometry")
        is_restored = isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)
        if is_restored or self.screen().availableSize().height() >= _ROOMY_SCREEN:
            self.show()
        else:
            self.showMaximized()

    def show_welcome(self) -> None:
        """Shows a first-time user the games, and hides the panels and tools until they are wanted."""
        from terrain_editor.gui.window.welcome import Welcome

        self._welcome = Welcome(self.editor)
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, self._welcome)
        self.pane.bar.hide()
        self.editor.docks.hide_until_revealed()

    def open_source(self, source: str) -> None:
        """Opens a board or an event, given a file's path or a published layout's name."""
        from terrain_editor.gui.window.commands.file_menu import open_source

        open_source(self.editor, source)

    def _add_toolbar(self) -> QToolBar:
        """Adds the main toolbar, filled with what the features put there, and returns it."""
        toolbar = self.addToolBar("Board")
        toolbar.setObjectName("Board")
        toolbar.setMovable(False)
        toolbar.setIconSize(QSize(22, 22))
        toolbar.toggleViewAction().setVisible(False)
        self.editor.menus.fill(toolbar, "toolbar")
        return toolbar

    def _fill_panels_soon(self) -> None:
        """Has the panels made as soon as the frame that is being painted is on the screen."""
        QTimer.singleShot(0, self, self.editor.docks.start_making_panels)

    def _end_welcome(self) -> None:
        """Takes the welcome away, if it is on show, and shows the tools."""
        if self._welcome:
            self.removeToolBar(self._welcome)
            self._welcome.deleteLater()
            self._welcome = None
            self.pane.show_tools()

    def _show_title(self) -> None:
        """Names the window after the board's file or title, with a mark if it is not saved."""
        path = self.document.path
        name = path.name if path else shorten(self.document.committed.title) or "Untitled"
        self.setWindowTitle(name.replace("[*]", "[*][*]") + "[*]")
        self.setWindowModified(self.document.is_modified)

    def changeEvent(self, event: QEvent) -> None:
        """Reads the collection again when the window becomes active: another editor may have changed it."""
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.editor.owned.refresh()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        """Asks about unsaved work, and if the window may close, remembers how it was arranged."""
        editor = self.editor
        event.setAccepted(
            editor.saver.may_drop_changes() and all(check() for check in editor.close_checks)
        )
        if event.isAccepted():
            self.recovery.close()
            editor.docks.save_arrangement()
            QSettings().setValue("geometry", self.saveGeometry())
            editor.closed.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        """Opens the first of the files that were dropped on the window."""
        for url in event.mimeData().urls()[:1]:
            # Later, so that a question does not hold up the program that the file came from.
            QTimer.singleShot(0, self, partial(self.open_source, url.toLocalFile()))
