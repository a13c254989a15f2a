"""Shows all of an event's boards, and lets the organiser change, save and print them."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QSplitter, QToolBar, QVBoxLayout, QWidget

from terrain_editor.files.event_file import read_event
from terrain_editor.gui.appearance import icon
from terrain_editor.gui.commands.organising import OrganisingCommands
from terrain_editor.gui.dialogs.files import file_to_open
from terrain_editor.gui.dialogs.form import FormDialog
from terrain_editor.gui.dialogs.messages import tell
from terrain_editor.gui.dialogs.preview import PreviewDialog
from terrain_editor.gui.dialogs.progress import wait_for
from terrain_editor.gui.event.document import EventDocument
from terrain_editor.gui.event.setup import EventSetup
from terrain_editor.gui.event.spread import SpreadChart
from terrain_editor.gui.recovery import Recovery
from terrain_editor.gui.widgets.chooser import Chooser
from terrain_editor.gui.widgets.gallery import Gallery
from terrain_editor.gui.widgets.labels import PlainLabel
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.event import Board, Event, EventTable
from terrain_editor.model.wording import counted, shortened, slug
from terrain_editor.planning import events
from terrain_editor.planning.workers import Job
from terrain_editor.rules.dice import new_seed
from terrain_editor.sheets.pack import errors_on, pack, score_text


class EventWindow(QMainWindow):
    def __init__(self, editor: QWidget, organising: OrganisingCommands) -> None:
        super().__init__(editor, Qt.WindowType.Window)
        self._editor, self._organising = editor, organising
        self.document = EventDocument(self)
        self.recovery = Recovery(self.document)
        self.document.changed.connect(self._show)
        self.document.history_changed.connect(self._show_title)
        self.document.refused.connect(self.statusBar().showMessage)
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
        setup = (
            EventSetup(self._parent, self._organising).ask()
            if self.document.may_drop_changes()
            else None
        )
        if setup and (tables := wait_for(self._parent, "Laying out every table…", setup[1])):
            self.begin(setup[0].but(tables=tuple(tables)), None, is_saved=False)

    def browse(self) -> None:
        if path := file_to_open(self._parent, "Open an event", "Events (*.json)"):
            self.open(path)

    def open(self, path: Path) -> None:
        try:
            event = read_event(path)
        except TerrainError as error:
            tell(self._parent, str(error))
            return
        if self.document.may_drop_changes():
            self.begin(event, path, is_saved=True)

    def begin(self, event: Event, path: Path | None, is_saved: bool) -> None:
        self._let_go()
        self.document.replace(event, path, is_saved)
        self.show()
        self.activateWindow()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.document.may_drop_changes())
        if event.isAccepted():
            self._let_go()
            self.document.replace(None)

    def changeEvent(self, event: QEvent) -> None:
        if (
            event.type() == QEvent.Type.ActivationChange
            and self.isActiveWindow()
            and self.document.planned
        ):
            self._measure_edited()

    @property
    def _parent(self) -> QWidget:
        return self if self.isVisible() else self._editor

    @property
    def _chosen(self) -> tuple[EventTable, int, Board]:
        return list(self.document.current.boards())[self.gallery.currentRow()]

    def _fill_toolbar(self) -> None:
        commands: list[tuple[str, str, str, Callable[[], object]]] = [
            ("Save", "content-save-outline", "Ctrl+S", self.document.save),
            ("Print the pack", "printer-outline", "Ctrl+P", self._print),
            ("Undo", "undo", "Ctrl+Z", self._step(self.document.history.undo)),
            ("Redo", "redo", "Ctrl+Shift+Z", self._step(self.document.history.redo)),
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

        return step

    def _show(self) -> None:
        if not (event := self.document.planned):
            return
        self.gallery.show_boards(
            [
                (
                    f"Table {table.number}, round {index + 1}{' (locked)' * board.locked}\n{score_text(board)}",
                    partial(getattr, board, "layout"),
                )
                for table, index, board in event.boards()
            ]
        )
        scores = [None if errors_on(board) else board.score for _, _, board in event.boards()]
        covered = [board.layout.coverage for _, _, board in event.boards()]
        fair = sum(bool(score and score.fair) for score in scores)
        self.summary.setText(
            f"{fair} of {counted(len(scores), 'board')} legal and fair. "
            f"They cover {min(covered):.1f}% to {max(covered):.1f}% of their tables."
        )
        self._show_spread()

    def _show_title(self) -> None:
        if event := self.document.planned:
            self.setWindowTitle(shortened(event.name).replace("[*]", "") + "[*]")
            self.setWindowModified(self.document.is_modified)

    def _show_spread(self) -> None:
        if self.document.planned and self.gallery.currentRow() >= 0:
            self.chart.show_scores(
                [board.score for _, _, board in self.document.planned.boards() if board.score],
                self._chosen[2].score,
            )

    def _edit_board(self) -> None:
        table, index, board = self._chosen
        if self._organising.filing.take(board.layout):
            self._editing = table.number, index
            self._organising.document.remarked.emit(
                "Changes go into this round of the event. Club › Show the Event goes back."
            )
            self._editor.raise_()
            self._editor.activateWindow()

    def _let_go(self) -> None:
        self._editing = None

    def _take_edit(self) -> None:
        editor = self._organising.document
        for table, index, board in self.document.planned.boards() if self.document.planned else ():
            if (table.number, index) == self._editing and board.layout != editor.committed:
                self.document.edit(
                    "edit a board",
                    self.document.current.with_table(
                        table.with_board(index, Board(editor.committed, None, board.locked))
                    ),
                )
                editor.history.setClean()  # The event now holds the change, and asks to be saved.

    def _measure_edited(self) -> None:
        event = self.document.current
        for table, index, board in self.document.current.boards():
            if not board.score:
                [table] = (each for each in event.tables if each.number == table.number)
                event = event.with_table(
                    table.with_board(index, events.scored(board.layout).but(locked=board.locked))
                )
        if event is not self.document.current:
            self.document.show(event)

    def _toggle_lock(self) -> None:
        table, index, board = self._chosen
        self.document.edit(
            "lock",
            self.document.current.with_table(
                table.with_board(index, board.but(locked=not board.locked))
            ),
        )

    def _roll_again(self) -> None:
        table, index, board = self._chosen
        if board.locked:
            tell(self, "That board is locked.")
        else:
            self._replan(
                "roll again",
                self.document.current,
                partial(events.rolled_again, table, index, new_seed()),
            )

    def _replan(self, text: str, event: Event, job: Job[EventTable]) -> None:
        if tables := wait_for(self, "Planning that table again…", [job]):
            self._let_go()
            self.document.edit(text, event.with_table(tables[0]))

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
            self._replan(
                "drop a piece", *events.without_piece(self.document.current, table, piece_id)
            )

    def _drop_table(self) -> None:
        table, _, _ = self._chosen
        if others := tuple(each for each in self.document.current.tables if each is not table):
            self.document.edit("drop a table", self.document.current.but(tables=others))
        else:
            tell(self, "That is the last table.")

    def _print(self) -> None:
        event = self.document.current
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
        if illegal := [
            f"table {table.number}, round {index + 1}"
            for table, index, board in event.boards()
            if errors_on(board)
        ]:
            dialog.complain(f"These boards break the rules: {shortened('; '.join(illegal), 200)}.")
        if part := dialog.answer(lambda: (tables.value, rounds.value)):
            PreviewDialog(
                self, slug(event.name)[:60] or "pack", lambda paper: pack(event, paper, *part)
            ).run()
