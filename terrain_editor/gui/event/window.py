"""Shows all of an event's boards, and lets the organiser change, save and print them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QUndoStack
from PySide6.QtWidgets import QMainWindow, QSplitter, QToolBar, QVBoxLayout, QWidget

from terrain_editor.files.event_file import read_event, write_event
from terrain_editor.gui.appearance import icon
from terrain_editor.gui.commands.organising import OrganisingCommands
from terrain_editor.gui.dialogs.files import digest, file_to_open, file_to_save
from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.dialogs.messages import ask, tell
from terrain_editor.gui.dialogs.preview import PreviewDialog
from terrain_editor.gui.dialogs.progress import wait_for
from terrain_editor.gui.document import Step
from terrain_editor.gui.event.setup import EventSetup
from terrain_editor.gui.event.spread import SpreadChart
from terrain_editor.gui.widgets.chooser import Chooser
from terrain_editor.gui.widgets.gallery import Gallery
from terrain_editor.gui.widgets.labels import PlainLabel
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.event import Board, Event, EventTable
from terrain_editor.model.wording import counted, shortened, slug
from terrain_editor.planning import events
from terrain_editor.planning.workers import Job
from terrain_editor.rules.dice import new_seed
from terrain_editor.sheets.pack import pack, score_text


class EventWindow(QMainWindow):
    def __init__(self, editor: QWidget, organising: OrganisingCommands) -> None:
        super().__init__(editor, Qt.WindowType.Window)
        self._editor, self._organising = editor, organising
        self.history = QUndoStack(self)
        self.planned: Event | None = None
        self.path: Path | None = None
        self._on_disk: bytes | None = None
        self._editing: tuple[int, int] | None = None
        """The table's number and round's index of the board that the editor holds."""
        self.gallery, self.chart, self.summary = (
            Gallery("Boards", 230),
            SpreadChart(),
            PlainLabel(bold=True),
        )
        side = QWidget()
        column = QVBoxLayout(side)
        column.addWidget(self.summary)
        column.addWidget(self.chart, 1)
        splitter = QSplitter()
        splitter.addWidget(self.gallery)
        splitter.addWidget(side)
        splitter.setSizes([790, 330])
        self.setCentralWidget(splitter)
        self._fill_toolbar()
        self.gallery.itemDoubleClicked.connect(self._edit_board)
        self.gallery.currentRowChanged.connect(self._show_spread)
        organising.document.renewed.connect(self._let_go)
        organising.document.settled.connect(self._take_edit, Qt.ConnectionType.QueuedConnection)
        self.resize((self.screen().availableSize() * 0.9).boundedTo(QSize(1140, 900)))

    def plan(self) -> None:
        setup = EventSetup(self._parent, self._organising).ask() if self._may_drop() else None
        if setup and (tables := wait_for(self._parent, "Laying out every table…", setup[1])):
            self._begin(setup[0].but(tables=tuple(tables)), None)

    def browse(self) -> None:
        if path := file_to_open(self._parent, "Open an event", "Events (*.json)"):
            self.open(path)

    def open(self, path: Path) -> None:
        try:
            event = read_event(path)
        except TerrainError as error:
            tell(self._parent, str(error))
            return
        if self._may_drop():
            self._begin(event, path)

    def save(self) -> bool:
        path = self.path
        if path and digest(path) not in (self._on_disk, None):
            answer = ask(
                self,
                f"{path.name} has been changed by someone else.",
                ("Save As…", "Overwrite", "Cancel"),
            )
            if answer == "Cancel":
                return False
            path = path if answer == "Overwrite" else None
        if not (
            path := path
            or file_to_save(self, "Save the event", slug(self._event.name)[:60], {"json": "Event"})
        ):
            return False
        try:
            write_event(self._event, path)
        except TerrainError as error:
            tell(self, str(error))
            return False
        self.path, self._on_disk = path, digest(path)
        self.history.setClean()
        self._show_title()
        return True

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self._may_drop())
        if event.isAccepted():
            self.planned = self._editing = None

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.planned:
            self._measure_edited()

    @property
    def _parent(self) -> QWidget:
        return self if self.isVisible() else self._editor

    @property
    def _event(self) -> Event:
        assert self.planned, "The window shows only while it has an event."
        return self.planned

    @property
    def _chosen(self) -> tuple[EventTable, int, Board]:
        return list(self._event.boards())[self.gallery.currentRow()]

    def _fill_toolbar(self) -> None:
        commands: list[tuple[str, str, str, Callable[[], object]]] = [
            ("Save", "content-save-outline", "Ctrl+S", self.save),
            ("Print the pack", "printer-outline", "Ctrl+P", self._print),
            ("Undo", "undo", "Ctrl+Z", self._step(self.history.undo)),
            ("Redo", "redo", "Ctrl+Shift+Z", self._step(self.history.redo)),
            ("Edit board", "pencil-outline", "Return", self._edit_board),
            ("Lock", "lock-outline", "Ctrl+L", self._toggle_lock),
            ("Roll again", "dice-5-outline", "Ctrl+R", self._roll_again),
            ("Piece missing", "puzzle-remove-outline", "", self._drop_piece),
            ("Table drops out", "table-remove", "", self._drop_table),
        ]
        for title, some in (("Event", commands[:4]), ("The chosen board", commands[4:])):
            bar = QToolBar(
                title,
                self,
                movable=False,
                toolButtonStyle=Qt.ToolButtonStyle.ToolButtonTextBesideIcon,
            )
            bar.toggleViewAction().setVisible(False)
            self.addToolBar(bar)
            self.addToolBarBreak()
            for text, picture, keys, handler in some:
                action = bar.addAction(icon(picture), text)
                action.setShortcut(QKeySequence(keys))
                action.triggered.connect(lambda _=False, run=handler: run())

    def _step(self, through_history: Callable[[], None]) -> Callable[[], None]:
        def step() -> None:
            self._let_go()  # The editor's copy of a board would be out of date.
            through_history()
            self._show_title()

        return step

    def _may_drop(self) -> bool:
        if not self.planned or self.history.isClean():
            return True
        answer = ask(
            self, "This event has changes that are not saved.", ("Save", "Discard", "Cancel")
        )
        return self.save() if answer == "Save" else answer == "Discard"

    def _begin(self, event: Event, path: Path | None) -> None:
        self.history.clear()
        self.path, self._on_disk, self._editing = path, digest(path) if path else None, None
        if not path:
            self.history.resetClean()
        self._show(event)
        self.show()
        self.activateWindow()

    def _change(self, text: str, event: Event) -> None:
        self.history.push(Step(text, partial(self._show, self._event), partial(self._show, event)))
        self._show_title()

    def _show(self, event: Event) -> None:
        self.planned = event
        self.gallery.show_boards(
            [
                (
                    f"Table {table.number}, round {index + 1}{' (locked)' * board.locked}\n{score_text(board)}",
                    partial(getattr, board, "layout"),
                )
                for table, index, board in event.boards()
            ]
        )
        scores = [board.score for _, _, board in event.boards()]
        covered = [board.layout.coverage for _, _, board in event.boards()]
        fair = sum(bool(score and score.fair) for score in scores)
        self.summary.setText(
            f"{fair} of {counted(len(scores), 'board')} fair. "
            f"They cover {min(covered):.1f}% to {max(covered):.1f}% of their tables."
        )
        self._show_spread()
        self._show_title()

    def _show_title(self) -> None:
        self.setWindowTitle(shortened(self._event.name).replace("[*]", "") + "[*]")
        self.setWindowModified(not self.history.isClean())

    def _show_spread(self) -> None:
        if self.planned and self.gallery.currentRow() >= 0:
            self.chart.show_scores(
                [board.score for _, _, board in self.planned.boards() if board.score],
                self._chosen[2].score,
            )

    def _edit_board(self) -> None:
        table, index, board = self._chosen
        if self._organising.filing.take(board.layout):
            self._editing = table.number, index
            self._organising.document.remarked.emit(
                "Changes to this board go straight into the event."
            )
            self._editor.raise_()
            self._editor.activateWindow()

    def _let_go(self) -> None:
        self._editing = None

    def _take_edit(self) -> None:
        document = self._organising.document
        for table, index, board in self.planned.boards() if self.planned else ():
            if (table.number, index) == self._editing and board.layout != document.committed:
                self._change(
                    "edit a board",
                    self._event.with_table(
                        table.with_board(index, Board(document.committed, None, board.locked))
                    ),
                )
                document.history.setClean()  # The event now holds the change, and asks to be saved.

    def _measure_edited(self) -> None:
        event = self._event
        for table, index, board in self._event.boards():
            if not board.score:
                [table] = (each for each in event.tables if each.number == table.number)
                event = event.with_table(
                    table.with_board(index, events.scored(board.layout).but(locked=board.locked))
                )
        if event is not self._event:
            self._show(event)

    def _toggle_lock(self) -> None:
        table, index, board = self._chosen
        self._change(
            "lock",
            self._event.with_table(table.with_board(index, board.but(locked=not board.locked))),
        )

    def _roll_again(self) -> None:
        table, index, board = self._chosen
        if board.locked:
            tell(self, "That board is locked.")
        else:
            self._replan(
                "roll again", self._event, partial(events.rolled_again, table, index, new_seed())
            )

    def _replan(self, text: str, event: Event, job: Job[EventTable]) -> None:
        if tables := wait_for(self, "Planning that table again…", [job]):
            self._let_go()
            self._change(text, event.with_table(tables[0]))

    def _drop_piece(self) -> None:
        table, _, _ = self._chosen
        pieces = {piece.label: piece.id for piece in table.boards[0].layout.terrain}
        dialog = FormDialog(self, f"A piece is missing from table {table.number}")
        chooser = Chooser[str]("Piece").offer(
            [(piece_id, label) for label, piece_id in pieces.items()],
            next(iter(pieces.values()), ""),
        )
        dialog.add("Piece", chooser)
        if pieces and (piece_id := dialog.answer(lambda: chooser.value)):
            self._replan("drop a piece", *events.without_piece(self._event, table, piece_id))

    def _drop_table(self) -> None:
        table, _, _ = self._chosen
        if others := tuple(each for each in self._event.tables if each is not table):
            self._change("drop a table", self._event.but(tables=others))
        else:
            tell(self, "That is the last table.")

    def _print(self) -> None:
        event = self._event
        tables = Chooser[int | None]("Tables").offer(
            [
                (None, "All tables"),
                *((each.number, f"Table {each.number}") for each in event.tables),
            ],
            None,
        )
        rounds = Chooser[int | None]("Rounds").offer(
            [(None, "All rounds"), *((n, f"Round {n}") for n in range(1, len(event.rounds) + 1))],
            None,
        )
        dialog = FormDialog(self, "Print the pack", "Preview")
        dialog.add("Tables", tables)
        dialog.add("Rounds", rounds)
        if part := dialog.answer(lambda: (tables.value, rounds.value)):
            PreviewDialog(
                self, slug(event.name)[:60] or "pack", lambda paper: pack(event, paper, *part)
            ).run()
