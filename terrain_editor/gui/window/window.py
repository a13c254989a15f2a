"""The main window. It puts together what the features declare, and knows none of them by name."""

from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QHBoxLayout, QMainWindow, QSizePolicy, QWidget

from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.documents.recovery import RecoveryWriter
from terrain_editor.gui.base.dropping import find_file_or_picture
from terrain_editor.gui.base.scheme import chosen_scheme, use_scheme
from terrain_editor.gui.base.widgets.tool_bar import ShrinkingToolBar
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
        """Opens `layout`. With `is_welcoming`, the side panel first asks which game the user plays."""
        scheme = chosen_scheme()
        use_scheme(scheme)
        super().__init__()
        self.editor = editor = Editor(self, layout, [commands.FEATURE, *find_features()])
        self.document = document = editor.document
        self.recovery = RecoveryWriter(document)
        editor.actions[f"scheme-{scheme}"].setChecked(True)

        editor.toolbox.use_default_tool()
        self.setCentralWidget(self._make_middle())
        self.setStatusBar(StatusBar(document, editor.canvas))
        self.toolbar = self._add_toolbar()
        editor.menus.fill(self.menuBar(), "menu-bar")
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() * 0.92).boundedTo(QSize(1600, 1000)))
        # The panels wait for the first frame, since it is the board that users want to see.
        editor.canvas.painted.connect(
            self._fill_panels_soon, Qt.ConnectionType.SingleShotConnection
        )
        if is_welcoming:
            editor.panels.open("Welcome")

        document.history_changed.connect(self._show_title)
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

    def open_source(self, source: str) -> None:
        """Opens a board or an event, given a file's path or a published layout's name."""
        from terrain_editor.gui.window.commands.file_menu import open_source

        open_source(self.editor, source)

    def _make_middle(self) -> QWidget:
        """Returns all that lies between the bars: the drawer, the table and the side panel."""
        panels, middle = self.editor.panels, QWidget()
        panels.hold_table(TablePane(self.editor))
        row = QHBoxLayout(middle)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(0)
        row.addWidget(panels.table_side, 1)
        row.addWidget(panels.side)
        return middle

    def _add_toolbar(self) -> ShrinkingToolBar:
        """Adds the main toolbar, with what the features put at each of its ends, and returns it."""
        toolbar, gap = ShrinkingToolBar("Board"), QWidget()
        self.addToolBar(toolbar)
        gap.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.editor.menus.fill(toolbar, "toolbar")
        toolbar.addWidget(gap)
        self.editor.menus.fill(toolbar, "toolbar-end")
        return toolbar

    def _fill_panels_soon(self) -> None:
        """Has the panels made as soon as the frame that is being painted is on the screen."""
        QTimer.singleShot(0, self, self.editor.panels.start)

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
        """Asks about unsaved work, and if the window may close, remembers where it was."""
        editor = self.editor
        event.setAccepted(
            editor.saver.may_drop_changes() and all(check() for check in editor.close_checks)
        )
        if event.isAccepted():
            self.recovery.close()
            QSettings().setValue("geometry", self.saveGeometry())
            editor.closed.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(find_file_or_picture(event.mimeData()) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        """Opens the first of the files that were dropped on the window, or reads a dropped picture."""
        if (dropped := find_file_or_picture(event.mimeData())) is not None:
            # Later, so that a question does not hold up the program that the file came from.
            QTimer.singleShot(0, self, partial(self.editor.hook(hooks.OPEN_DROPPED), dropped))
