"""The main window. It only puts the parts together."""

from functools import partial

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QMainWindow

from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.documents.collection import Collection
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.documents.recovery import Recovery
from terrain_editor.gui.canvas.analyst import Analyst
from terrain_editor.gui.canvas.canvas import Canvas
from terrain_editor.gui.canvas.docks import Docks
from terrain_editor.gui.canvas.tools.toolbox import Toolbox
from terrain_editor.gui.features.armies.commands import PlanCommands
from terrain_editor.gui.features.balance.commands import FairnessCommands
from terrain_editor.gui.features.balance.panel import BalancePanel
from terrain_editor.gui.features.games.games import GameCommands
from terrain_editor.gui.features.placement.commands import BoardCommands
from terrain_editor.gui.features.placement.findings import FindingsPanel
from terrain_editor.gui.features.placement.log import LogPanel
from terrain_editor.gui.features.placement.panel import PlacementPanel
from terrain_editor.gui.features.placement.referee import Referee
from terrain_editor.gui.features.printing.commands import PrintCommands
from terrain_editor.gui.features.rulesets import inspector_rows
from terrain_editor.gui.features.rulesets.battle_panel import BattlePanel
from terrain_editor.gui.features.shelf.commands import OrganisingCommands
from terrain_editor.gui.features.terrain.clipboard import ClipboardCommands
from terrain_editor.gui.features.terrain.inspector import Inspector
from terrain_editor.gui.features.terrain.palette import Palette
from terrain_editor.gui.features.terrain.selection import EditCommands
from terrain_editor.gui.features.terrain.symmetry import SymmetryCommands
from terrain_editor.gui.features.terrain.tracing import TracingCommands
from terrain_editor.gui.features.view3d.commands import SolidViewCommands
from terrain_editor.gui.window import menus
from terrain_editor.gui.window.board_bar import BoardBar
from terrain_editor.gui.window.filing import FileCommands
from terrain_editor.gui.window.help import show_about, show_guide, show_shortcuts
from terrain_editor.gui.window.status import Status
from terrain_editor.gui.window.table_pane import TablePane
from terrain_editor.gui.window.viewing import ViewCommands
from terrain_editor.gui.window.welcome import Welcome
from terrain_editor.model import Layout
from terrain_editor.rulesets import offers, registry

_FOR_TERRAIN = ("Palette", "Placement", "Piece", "Balance", "Findings", "Log")
_ROOMY_SCREEN = 900  # Pixels high. On less, the first window fills the screen.


class Window(QMainWindow):
    def __init__(self, layout: Layout) -> None:
        super().__init__()
        self.document = document = Document(layout, self)
        self._welcome: Welcome | None = None
        self.commands = actions = Actions(self)
        self.canvas = Canvas(document)
        self.toolbox = Toolbox(self.canvas, actions)
        self.analyst = Analyst(self.canvas)
        self.pane = TablePane(self.toolbox, self.analyst, actions)
        self.setCentralWidget(self.pane)
        self.setAcceptDrops(True)
        self.recovery = Recovery(document)
        self.setStatusBar(Status(document, self.canvas))

        self.filing = FileCommands(self, document, actions)
        self.solid_view = SolidViewCommands(self.pane.views, self.toolbox, self.analyst, actions)
        self.printing = PrintCommands(self, self.analyst, self.solid_view.picture, actions)
        self.collection = Collection(self)
        self.organising = OrganisingCommands(self, document, actions, self.filing, self.collection)
        self.editing = EditCommands(self.toolbox, actions)
        self.viewing = ViewCommands(self.canvas, actions)
        self.boards = BoardCommands(self, document, actions)
        self.games = GameCommands(self, document, actions)
        ClipboardCommands(self.canvas, actions)
        SymmetryCommands(self, document, actions)
        TracingCommands(self, self.toolbox, actions)
        actions.on("guide", lambda: show_guide(self))
        actions.on("about", lambda: show_about(self))
        actions.on("shortcuts", lambda: show_shortcuts(self))
        self.bar = BoardBar(document, actions, self.boards, self.games)
        FairnessCommands(self, document, actions, self.bar.typed_seed)
        self.addToolBar(self.bar)

        self.shelf = Palette(document, self.toolbox, self.collection)
        self.findings = FindingsPanel(document)
        self.referee = Referee(self.toolbox)
        self.placement = PlacementPanel(self.referee, self.bar.typed_seed)
        self.inspector = Inspector(self.toolbox, inspector_rows.describe)
        self.battle = BattlePanel(document)
        self.balance = BalancePanel(self.analyst, actions)
        self.log = LogPanel(document)
        self.docks = Docks(
            self,
            left={"Palette": self.shelf, "Armies": None},
            upper={
                "Placement": self.placement,
                "Piece": self.inspector,
                "Balance": self.balance,
                "Battle": self.battle,
                "Plan": None,
            },
            lower={"Findings": self.findings, "Log": self.log},
        )
        self.planning = PlanCommands(self.toolbox, self.analyst, actions, self.docks)
        actions.on("reset-panels", self._show_everything)
        actions.on("reset-panels", self.docks.arrange)
        actions.on("play", self._play)
        document.selection_changed.connect(self._show_selection)

        submenus = {
            "panels": self.docks.menu,
            "recent": self.filing.recent_menu,
            "deployment": self.boards.deployment_menu,
        }
        menus.fill_menu_bar(self.menuBar(), actions, submenus)
        self.resize((self.screen().availableSize() * 0.92).boundedTo(QSize(1600, 1000)))
        self.docks.recall()
        document.settled.connect(self._follow_game)
        document.planning_changed.connect(self._follow_planning)
        self._follow_game()
        document.set_planning(bool(layout.models) and not layout.progress.pending)
        self.canvas.setFocus()

    def show_as_last_time(self) -> None:
        geometry = QSettings().value("geometry")
        is_known = isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)
        if is_known or self.screen().availableSize().height() >= _ROOMY_SCREEN:
            self.show()
        else:
            self.showMaximized()

    def welcome(self) -> None:
        """Keeps the panels and the drawing tools from a first-time user until they are wanted."""
        self._welcome = Welcome(self.document, self.games, self.boards)
        self.addToolBar(Qt.ToolBarArea.LeftToolBarArea, self._welcome)
        self.pane.bar.hide()
        self._follow_game()
        for signal in (self._welcome.left, self.document.replaced):
            signal.connect(self._show_everything)

    def _show_everything(self) -> None:
        if self._welcome:
            self.removeToolBar(self._welcome)
            self._welcome.deleteLater()
            self._welcome = None
            self.pane.bar.show()
            self._follow_game()
            self.docks.arrange()

    def _follow_game(self) -> None:
        layout = self.document.committed
        terrain = _FOR_TERRAIN + ("Battle",) * offers.has_battle(layout)
        panels = ("Armies", "Plan") if self.document.is_planning else terrain
        self.docks.offer_only(() if self._welcome else panels)
        self.commands["unit-H"].setVisible(offers.has_h(layout))

    def _follow_planning(self) -> None:
        self._show_everything()
        self._follow_game()
        for title in () if self.document.is_planning else ("Placement", "Findings"):
            self.docks.bring_up(title)
        self.canvas.setFocus()

    def _play(self) -> None:
        self._show_everything()
        layout = self.document.committed
        if registry.usual_rules(layout).is_designed and (name := offers.played_out(layout)):
            self.boards.set_rules(name)
        self.placement.set_up()
        self.docks.bring_up("Placement")

    def _show_selection(self) -> None:
        if (
            self.document.selected
            and not self._welcome
            and not self.referee.prompt
            and self.docks.is_in_front("Placement")
        ):
            self.docks.bring_up("Piece")

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.collection.refresh()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.filing.saving.may_drop_changes() and self.organising.close())
        if event.isAccepted():
            self.recovery.close()
            self.analyst.close()
            self.solid_view.close()
            self._show_everything()
            self.docks.remember()
            QSettings().setValue("geometry", self.saveGeometry())

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        for url in event.mimeData().urls()[:1]:
            # Later, so that a question does not hold up the program that the file came from.
            QTimer.singleShot(0, self, partial(self.filing.open, url.toLocalFile()))
