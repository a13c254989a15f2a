"""Shows all of an event's boards."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QSplitter, QToolBar, QVBoxLayout, QWidget

from terrain_editor.files.event_file import read_event
from terrain_editor.gui.appearance import icon
from terrain_editor.gui.commands.organising import OrganisingCommands
from terrain_editor.gui.dialogs.files import file_to_open
from terrain_editor.gui.dialogs.messages import tell
from terrain_editor.gui.dialogs.progress import wait_for
from terrain_editor.gui.event.changes import Changes
from terrain_editor.gui.event.document import EventDocument
from terrain_editor.gui.event.loan import Loan
from terrain_editor.gui.event.printing import print_pack
from terrain_editor.gui.event.setup import EventSetup
from terrain_editor.gui.event.spread import SpreadChart
from terrain_editor.gui.recovery import Recovery
from terrain_editor.gui.saving import Saving
from terrain_editor.gui.widgets.gallery import Gallery
from terrain_editor.gui.widgets.labels import PlainLabel
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.event import Board, Event, EventTable
from terrain_editor.model.wording import counted, shortened
from terrain_editor.planning.events import scored
from terrain_editor.sheets.pack import errors_on, score_text

_Command = tuple[str, str, str, Callable[[], object]]
"""Its text, icon, keys and handler."""


class EventWindow(QMainWindow):
    def __init__(self, editor: QWidget, organising: OrganisingCommands) -> None:
        super().__init__(editor, Qt.WindowType.Window)
        self._editor, self._organising = editor, organising
        self.document = document = EventDocument(self)
        self.saving = Saving(self, document)
        self.recovery = Recovery(document)
        self._loan = Loan(document, organising.document, organising.filing)
        document.changed.connect(self._show)
        document.history_changed.connect(self._show_history)
        document.refused.connect(self.statusBar().showMessage)
        document.remarked.connect(lambda text: self.statusBar().showMessage(text, 5000))

        self.gallery = Gallery("Boards", 230)
        self.chart = SpreadChart()
        self.summary = PlainLabel(bold=True)
        side = QWidget()
        column = QVBoxLayout(side)
        column.addWidget(self.summary)
        column.addWidget(self.chart, 1)
        splitter = QSplitter()
        splitter.addWidget(self.gallery)
        splitter.addWidget(side)
        splitter.setSizes([790, 330])
        self.setCentralWidget(splitter)
        self._actions: dict[str, QAction] = {}
        self._add_toolbars()
        self.gallery.itemDoubleClicked.connect(self._on_chosen(self._edit_board))
        self.gallery.currentRowChanged.connect(self._show_spread)
        self.resize((self.screen().availableSize() * 0.9).boundedTo(QSize(1140, 900)))

    def plan(self) -> None:
        if not self.saving.may_drop_changes():
            return
        if setup := EventSetup(self._parent, self._organising).ask():
            draft, jobs = setup
            if tables := wait_for(self._parent, "Laying out every table…", jobs):
                self.begin(draft.but(tables=tuple(tables)), None)

    def browse(self) -> None:
        if path := file_to_open(self._parent, "Open an event", "Events (*.json)"):
            self.open(path)

    def open(self, path: Path) -> None:
        try:
            event = read_event(path)
        except TerrainError as error:
            tell(self._parent, str(error))
            return
        if self.saving.may_drop_changes():
            self._take(event, path)
            self.saving.opened(path)

    def begin(self, event: Event, origin: Path | None) -> None:
        """With an event that no file holds."""
        self._take(event, origin)
        self.saving.mark_unsaved()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.saving.may_drop_changes())
        if event.isAccepted():
            self.document.replace(None)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._measure_edited()
        elif event.type() == QEvent.Type.PaletteChange:
            for action in self._actions.values():
                action.setIcon(icon(action.data()))
        super().changeEvent(event)

    @property
    def _parent(self) -> QWidget:
        return self if self.isVisible() else self._editor

    @property
    def _chosen(self) -> tuple[EventTable, int, Board]:
        return list(self.document.current.boards())[self.gallery.currentRow()]

    def _on_chosen(self, change: Callable[[EventTable, int], None]) -> Callable[[], None]:
        return lambda: change(*self._chosen[:2])

    def _take(self, event: Event, path: Path | None) -> None:
        self._loan.call_in()
        self.document.replace(event, path)
        self.show()
        self.activateWindow()

    def _add_toolbars(self) -> None:
        document, changes, chosen = self.document, Changes(self, self.document), self._on_chosen
        self._add_toolbar(
            "Event",
            ("Save", "content-save-outline", "Ctrl+S", self.saving.save),
            ("Save As", "content-save-edit-outline", "Ctrl+Shift+S", self.saving.save_as),
            ("Print the pack", "printer-outline", "Ctrl+P", partial(print_pack, self, document)),
            ("Undo", "undo", "Ctrl+Z", document.history.undo),
            ("Redo", "redo", "Ctrl+Shift+Z", document.history.redo),
        )
        self._add_toolbar(
            "The chosen board",
            ("Edit board", "pencil-outline", "Return", chosen(self._edit_board)),
            ("Lock", "lock-outline", "Ctrl+L", chosen(changes.toggle_lock)),
            ("Roll again", "dice-5-outline", "Ctrl+R", chosen(changes.roll_again)),
            ("Piece missing", "puzzle-remove-outline", "", chosen(changes.drop_piece)),
            ("Table drops out", "table-remove", "", chosen(changes.drop_table)),
        )

    def _add_toolbar(self, title: str, *commands: _Command) -> None:
        bar = QToolBar(title, self, movable=False)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.toggleViewAction().setVisible(False)
        self.addToolBar(bar)
        self.addToolBarBreak()
        for text, picture, keys, handler in commands:
            action = self._actions[text] = bar.addAction(icon(picture), text)
            action.setData(picture)
            action.setShortcut(QKeySequence(keys))
            action.triggered.connect(lambda _=False, run=handler: run())

    def _show(self) -> None:
        if not (event := self.document.planned):
            return
        boards = list(event.boards())
        self.gallery.keep_together(len(event.rounds))
        self.gallery.show_boards(
            [(_caption(*each), partial(getattr, each[2], "layout")) for each in boards]
        )
        covered = [board.layout.coverage for _, _, board in boards]
        fair = sum(
            bool(each.score and each.score.fair and not errors_on(each)) for *_, each in boards
        )
        self.summary.setText(
            f"{fair} of {counted(len(boards), 'board')} legal and fair. "
            f"They cover {min(covered):.1f}% to {max(covered):.1f}% of their tables."
        )
        self._show_spread()

    def _show_history(self) -> None:
        if event := self.document.planned:
            self.setWindowTitle(shortened(event.name).replace("[*]", "") + "[*]")
            self.setWindowModified(self.document.is_modified)
            self._actions["Undo"].setEnabled(self.document.history.canUndo())
            self._actions["Redo"].setEnabled(self.document.history.canRedo())

    def _show_spread(self) -> None:
        if (event := self.document.planned) and self.gallery.currentRow() >= 0:
            scores = [board.score for _, _, board in event.boards() if board.score]
            self.chart.show_scores(scores, self._chosen[2].score)

    def _edit_board(self, table: EventTable, index: int) -> None:
        if self._loan.begin(table, index):
            self._editor.raise_()
            self._editor.activateWindow()

    def _measure_edited(self) -> None:
        """Not at each edit, which would make dragging in the editor wait."""
        event = self.document.planned
        if event and not all(board.score for _, _, board in event.boards()):
            tables = (each.but(boards=tuple(map(_measured, each.boards))) for each in event.tables)
            self.document.show(event.but(tables=tuple(tables)))


def _measured(board: Board) -> Board:
    return board if board.score else scored(board.layout).but(locked=board.locked)


def _caption(table: EventTable, index: int, board: Board) -> str:
    locked = " (locked)" if board.locked else ""
    return f"Table {table.number}, round {index + 1}{locked}\n{score_text(board)}"
