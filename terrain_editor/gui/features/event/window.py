"""Shows all of an event's boards."""

from collections.abc import Callable
from functools import cached_property, partial
from itertools import chain
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction, QCloseEvent, QKeySequence
from PySide6.QtWidgets import QMainWindow, QSplitter, QToolBar, QVBoxLayout, QWidget

from terrain_editor.events import planner
from terrain_editor.events.changes.boards import score_edited_boards
from terrain_editor.gui.base.appearance import icon
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.dialogs.progress import run_with_progress
from terrain_editor.gui.base.documents.file import FileRecord
from terrain_editor.gui.base.documents.recovery import RecoveryWriter
from terrain_editor.gui.base.documents.saving import DocumentSaver
from terrain_editor.gui.base.widgets.gallery import Gallery
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.event.board_link import BoardLink
from terrain_editor.gui.features.event.changes import BY_DISPOSITIONS, EventChanges
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.gui.features.event.setup import EventSetupDialog
from terrain_editor.library.missions.known import has_missions
from terrain_editor.model import Build, Event
from terrain_editor.model.base.english import count_text, join_words, shorten
from terrain_editor.sheets.event.contents import (
    count_open_errors,
    describe_build_tables,
    describe_map,
    score_text,
)

_Command = tuple[str, str, str, Callable[[], object]]
"""A toolbar button's text, icon, keys and handler."""

if TYPE_CHECKING:
    from terrain_editor.gui.features.event.spread import SpreadChart


class EventWindow(QMainWindow):
    """The window of an open event: a gallery of its boards, a chart of them, and the organiser's commands."""

    def __init__(self, editor: Editor) -> None:
        """Builds the gallery of boards, the summary and the toolbars around a new event document."""
        super().__init__(editor.window, Qt.WindowType.Window)
        self._editor = editor
        self.document = document = EventDocument(self)
        self.saving = DocumentSaver(self, document)
        self.recovery = RecoveryWriter(document)
        self._link = BoardLink(document, editor.document, editor.saver)
        document.changed.connect(self._show_event)
        document.history_changed.connect(self._show_history)
        document.refused.connect(self.statusBar().showMessage)
        document.remarked.connect(lambda text: self.statusBar().showMessage(text, 5000))

        self._builds: list[Build] = []
        self.gallery = Gallery("Boards", 230, lines=3)
        self.summary = PlainLabel(bold=True)
        side = QWidget()
        self._side = QVBoxLayout(side)
        self._side.addWidget(self.summary)
        splitter = QSplitter()
        splitter.addWidget(self.gallery)
        splitter.addWidget(side)
        splitter.setSizes([790, 330])
        self.setCentralWidget(splitter)
        self._actions: dict[str, QAction] = {}
        self._add_toolbars()
        self.gallery.itemDoubleClicked.connect(self._handler_for_chosen(self._edit_board))
        self.gallery.currentRowChanged.connect(self._show_spread)
        self.resize((self.screen().availableSize() * 0.9).boundedTo(QSize(1140, 900)))

    @cached_property
    def chart(self) -> "SpreadChart":
        """The chart of the boards. It is made for the first event, since it is slow to load."""
        from terrain_editor.gui.features.event.spread import SpreadChart

        chart = SpreadChart()
        self._side.addWidget(chart, 1)
        return chart

    def plan(self) -> None:
        """Asks what a new event is, lays out its tables and shows it, if the user lets go of the open one."""
        if not self.saving.may_drop_changes():
            return
        if setup := EventSetupDialog(self._dialog_parent, self._editor).ask():
            run = partial(run_with_progress, self._dialog_parent, "Laying out every table…")
            if event := planner.plan_all_boards(*setup, run):
                self.open_unsaved(event, None)

    def open(self, event: Event, file: FileRecord | None) -> None:
        """Shows an event that was read from `file`, if the user lets go of the open one."""
        if self.saving.may_open(file):
            self._replace_event(event, file)

    def open_unsaved(self, event: Event, origin: FileRecord | None) -> None:
        """Shows an event that no file holds yet, as unsaved. `origin` is any file that it once came from."""
        self._replace_event(event, origin)
        self.document.mark_unsaved()

    def closeEvent(self, event: QCloseEvent) -> None:
        event.setAccepted(self.saving.may_drop_changes())
        if event.isAccepted():
            self.document.replace(None)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self._score_edited_boards()
        super().changeEvent(event)

    @property
    def _dialog_parent(self) -> QWidget:
        """Returns the window to put dialogs over: this one if it is on show, or else the editor's."""
        return self if self.isVisible() else self._editor.window

    @property
    def _chosen(self) -> Build:
        """Returns the board that is chosen in the gallery, with its round and tables."""
        return self._builds[self.gallery.currentRow()]

    def _handler_for_chosen(self, change: Callable[[Build], None]) -> Callable[[], None]:
        """Returns a handler that calls `change` with whichever board is chosen at the time."""
        return lambda: change(self._chosen)

    def _replace_event(self, event: Event, file: FileRecord | None) -> None:
        """Shows `event` in place of the open one, without asking, and brings the window up."""
        self._link.unlink_board()
        self.document.replace(event, file)
        self.show()
        self.activateWindow()

    def _add_toolbars(self) -> None:
        """Adds one toolbar of commands for the whole event, and one for the chosen board."""
        document, changes, chosen = (
            self.document,
            EventChanges(self, self.document),
            self._handler_for_chosen,
        )
        self._add_toolbar(
            "Event",
            ("Save", "content-save-outline", "Ctrl+S", self.saving.save),
            ("Save As", "content-save-edit-outline", "Ctrl+Shift+S", self.saving.save_as),
            ("Print the pack", "printer-outline", "Ctrl+P", self._print_pack),
            ("Page for phones", "cellphone", "", self._save_phone_page),
            ("Undo", "undo", "Ctrl+Z", document.history.undo),
            ("Redo", "redo", "Ctrl+Shift+Z", document.history.redo),
        )
        self._add_toolbar(
            "The chosen board",
            ("Edit board", "pencil-outline", "Return", chosen(self._edit_board)),
            ("Lock", "lock-outline", "Ctrl+L", chosen(changes.toggle_lock)),
            ("Roll again", "dice-5-outline", "Ctrl+R", chosen(changes.roll_again)),
            ("Make fair", "scale-balance", "", chosen(changes.make_fair)),
            ("Mission", "flag-outline", "F2", chosen(changes.name_mission)),
            ("Piece missing", "puzzle-remove-outline", "", chosen(changes.drop_piece)),
            ("Table drops out", "table-remove", "", chosen(changes.drop_table)),
        )

    def _add_toolbar(self, title: str, *commands: _Command) -> None:
        """Adds a toolbar of these commands on a line of its own, and keeps the window wide enough for it."""
        bar = QToolBar(title, self, movable=False)
        bar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        bar.toggleViewAction().setVisible(False)
        self.addToolBar(bar)
        self.addToolBarBreak()
        for text, picture, keys, handler in commands:
            action = self._actions[text] = bar.addAction(icon(picture), text)
            action.setShortcut(QKeySequence(keys))
            action.triggered.connect(lambda _=False, run=handler: run())
        self.setMinimumWidth(max(self.minimumWidth(), bar.sizeHint().width()))

    def _print_pack(self) -> None:
        from terrain_editor.gui.features.event.printing import print_pack

        print_pack(self, self.document)

    def _save_phone_page(self) -> None:
        from terrain_editor.gui.features.event.printing import save_phone_page

        save_phone_page(self, self.document)

    def _show_event(self) -> None:
        """Fills the gallery, the summary and the chart from the event."""
        if not (event := self.document.planned):
            return
        rounds = [event.builds(index) for index in range(len(event.rounds))]
        self._builds = builds = sorted(chain(*rounds), key=lambda build: build.tables[0].number)
        self.gallery.set_group_size(len(rounds) if len(set(map(len, rounds))) == 1 else 1)
        self.gallery.show_boards(
            [(_caption(event, build), partial(getattr, build.board, "layout")) for build in builds]
        )
        boards = list(event.boards())
        covered = [build.board.layout.coverage for build in builds]
        fair = sum(
            len(build.tables)
            for build in builds
            if build.board.score and build.board.score.fair and not count_open_errors(build.board)
        )
        span = " to ".join(dict.fromkeys(f"{share:.1f}%" for share in (min(covered), max(covered))))
        self.summary.setText(
            f"{fair} of {count_text(len(boards), 'board')} legal and fair. "
            f"They cover {span} of their tables."
        )
        self._show_spread()

    def _show_history(self) -> None:
        """Updates the title, its mark for unsaved changes, and whether Undo and Redo are enabled."""
        if event := self.document.planned:
            self.setWindowTitle(shorten(event.name).replace("[*]", "") + "[*]")
            self.setWindowModified(self.document.is_modified)
            self._actions["Undo"].setEnabled(self.document.history.canUndo())
            self._actions["Redo"].setEnabled(self.document.history.canRedo())

    def _show_spread(self) -> None:
        """Plots every board's score, with a ring round the chosen one."""
        if self.document.planned and self.gallery.currentRow() >= 0:
            scores = [build.board.score for build in self._builds if build.board.score]
            self.chart.show_scores(scores, self._chosen.board.score)

    def _edit_board(self, build: Build) -> None:
        """Opens a board in the editor's window, from which its changes come back into the event."""
        if self.document.current.rounds[build.round].letters:
            show_warning(self, BY_DISPOSITIONS)
        elif self._link.open_in_editor(build.tables[0], build.round):
            self._editor.window.raise_()
            self._editor.window.activateWindow()

    def _score_edited_boards(self) -> None:
        """Scores the boards that have been edited. Doing so at each edit would slow dragging in the
        editor.
        """
        event = self.document.planned
        if event and not all(board.score for _, _, board in event.boards()):
            self.document.show(score_edited_boards(event))


def _caption(event: Event, build: Build) -> str:
    """Returns the text under a board's thumbnail: its tables and round, its mission, and its score."""
    played, board = event.rounds[build.round], build.board
    title = f"{describe_build_tables(event, build)}, round {build.round + 1}{' (locked)' * board.locked}"
    score = (
        f"Layout {join_words(played.letters, 'or')}, such as this"
        if played.letters
        else score_text(board)
    )
    own = describe_map(event, build.round) if has_missions(board.layout) else ""
    return "\n".join(filter(None, (title, shorten(played.mission or own, 28), score)))
