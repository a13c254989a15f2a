"""The main window. It only puts the parts together."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QWidget

from terrain_editor.gui import menus
from terrain_editor.gui.actions import Actions
from terrain_editor.gui.board_bar import BoardBar
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.gui.commands.boards import BoardCommands
from terrain_editor.gui.commands.editing import EditCommands
from terrain_editor.gui.commands.filing import FileCommands
from terrain_editor.gui.commands.printing import PrintCommands
from terrain_editor.gui.commands.viewing import ViewCommands
from terrain_editor.gui.document import Document
from terrain_editor.gui.panels.findings import FindingsPanel
from terrain_editor.gui.panels.palette import Palette
from terrain_editor.gui.status import Status
from terrain_editor.gui.tools.toolbox import Toolbox
from terrain_editor.model.layout import Layout

_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea


class Window(QMainWindow):
    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.document = document = Document(layout, self)
        self.commands = actions = Actions(self)
        self.canvas = Canvas(document)
        self.toolbox = Toolbox(self.canvas, actions)
        self.setCentralWidget(self.canvas)
        self.setStatusBar(Status(document, self.canvas))

        self.filing = FileCommands(self, document, actions)
        self.printing = PrintCommands(self, document, actions)
        self.editing = EditCommands(self.toolbox, actions)
        self.viewing = ViewCommands(self.canvas, actions)
        self.boards = BoardCommands(self, document, actions)
        self.bar = BoardBar(document, actions, self.boards)
        self.addToolBar(self.bar)

        self._panels = QMenu("&Panels", self)
        self.shelf = Palette(document, self.toolbox)
        self.findings = FindingsPanel(document)
        left = self._dock("Palette", self.shelf, _LEFT)
        right = self._dock("Findings", self.findings, _RIGHT)
        self.resizeDocks([left, right], [196, 290], Qt.Orientation.Horizontal)

        submenus = {"panels": self._panels, "deployment": self.boards.deployment_menu}
        menus.fill_menu_bar(self.menuBar(), actions, submenus)
        self.resize((self.screen().availableSize() * 0.92).boundedTo(QSize(1600, 1000)))
        self.canvas.setFocus()

    def _dock(self, title: str, panel: QWidget, area: Qt.DockWidgetArea) -> QDockWidget:
        dock = QDockWidget(title, self)
        dock.setObjectName(title)
        dock.setWidget(panel)
        self.addDockWidget(area, dock)
        self._panels.addAction(dock.toggleViewAction())
        return dock

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.commands.load_icons()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.filing.may_drop_changes())
