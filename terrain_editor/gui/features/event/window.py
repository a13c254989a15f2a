"""The window of an open event."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from terrain_editor.events import planner
from terrain_editor.gui.base import hooks
from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.dialogs.progress import run_with_progress
from terrain_editor.gui.base.documents.file import FileRecord
from terrain_editor.gui.base.documents.recovery import RecoveryWriter
from terrain_editor.gui.base.documents.saving import DocumentSaver
from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.event.actions import make_action, make_toolbar
from terrain_editor.gui.features.event.changes import maps
from terrain_editor.gui.features.event.changes.details import edit_details
from terrain_editor.gui.features.event.changes.rounds import RoundChanges
from terrain_editor.gui.features.event.changes.tables import TableChanges
from terrain_editor.gui.features.event.document import EventDocument
from terrain_editor.gui.features.event.lending.link import BoardLink
from terrain_editor.gui.features.event.overview.pane import EventPane
from terrain_editor.gui.features.event.overview.scoring import Scorer
from terrain_editor.gui.features.event.setup import EventSetupDialog
from terrain_editor.model import Event
from terrain_editor.model.base.english import shorten


class EventWindow(QMainWindow):
    """Shows an event's rounds and maps, under a toolbar for the event and its tables."""

    def __init__(self, editor: Editor) -> None:
        """Builds the commands, the toolbar and the pane around a new event document."""
        super().__init__(editor.window, Qt.WindowType.Window)
        self._editor = editor
        self.document = document = EventDocument(self)
        self.saving = DocumentSaver(self, document)
        self.recovery = RecoveryWriter(document)
        self.link = BoardLink(document, editor)
        self._rounds = RoundChanges(self, editor, document, self.link.read_open_board)
        self._scorer = Scorer(self, document)
        self._actions = {
            name: make_action(self, name, partial(self._run_command, name, handler))
            for name, handler in self._list_handlers().items()
        }
        self.pane = EventPane(self._actions)
        self.pane.map_opened.connect(self._edit_map)
        self.setCentralWidget(self.pane)
        self.addToolBar(make_toolbar(self._actions))
        document.changed.connect(self._show_event)
        document.history_changed.connect(self._show_history)
        document.refused.connect(self.statusBar().showMessage)
        document.remarked.connect(lambda text: self.statusBar().showMessage(text, 15000))
        self.resize((self.screen().availableSize() * 0.94).boundedTo(QSize(1500, 900)))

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
        if event.type() == QEvent.Type.ActivationChange:
            self._scorer.start()
        super().changeEvent(event)

    @property
    def _dialog_parent(self) -> QWidget:
        """Returns the window to put dialogs over: this one if it is on show, or else the editor's."""
        return self if self.isVisible() else self._editor.window

    def _replace_event(self, event: Event, file: FileRecord | None) -> None:
        """Shows `event` in place of the open one, without asking, and brings the window up."""
        self.link.unlink_board()
        self.document.replace(event, file)
        self.pane.choose_round(0)
        self.show()
        self.activateWindow()
        self.pane.rounds.setFocus()

    # The commands.

    def _list_handlers(self) -> dict[str, Callable[[], object]]:
        """Returns what each command does, by its name."""
        document, rounds = self.document, self._rounds
        tables = TableChanges(self, self._editor, document)
        return {
            "save": self.saving.save,
            "save-as": self.saving.save_as,
            "undo": document.history.undo,
            "redo": document.history.redo,
            "details": partial(edit_details, self, document),
            "collection": tables.edit_collection,
            "add-tables": tables.add,
            "remove-table": lambda: tables.remove(self.pane.chosen),
            "piece-missing": lambda: tables.drop_piece(self.pane.chosen),
            "print": self._print_pack,
            "phones": self._save_phone_page,
            "pictures": self._save_pictures,
            "add-round": self._add_round,
            "remove-round": lambda: rounds.remove(self.pane.chosen.round),
            "mission": lambda: rounds.change_mission(self.pane.chosen.round),
            "map": lambda: rounds.change_map(self.pane.chosen.round),
            "edit": self._edit_map,
            "light": self._build_by_light,
            "lock": lambda: maps.toggle_lock(document, self.pane.chosen),
            "roll": lambda: maps.roll_again(self, document, self.pane.chosen),
            "fair": lambda: maps.make_fair(self, document, self.pane.chosen),
        }

    def _run_command(self, name: str, handler: Callable[[], object]) -> None:
        """Runs a command, once all the boards have their scores if it could save, print or copy them."""
        if name not in ("undo", "redo", "edit", "light", "lock"):
            self._scorer.finish()
        handler()

    def _print_pack(self) -> None:
        from terrain_editor.gui.features.event.printing import print_pack

        print_pack(self, self.document)

    def _save_phone_page(self) -> None:
        from terrain_editor.gui.features.event.printing import save_phone_page

        save_phone_page(self, self.document)

    def _save_pictures(self) -> None:
        from terrain_editor.gui.features.event.printing import save_round_pictures

        save_round_pictures(self, self.document)

    def _add_round(self) -> None:
        """Adds a round, and shows it."""
        if self._rounds.add():
            self.pane.choose_round(len(self.document.current.rounds) - 1)

    def _edit_map(self) -> None:
        """Opens the chosen map in the editor's window, from which its changes come back into the event."""
        if self.document.current.rounds[self.pane.chosen.round].letters:
            show_warning(self, maps.BY_DISPOSITIONS)
        elif self.link.open_in_editor(self, self.pane.chosen):
            self._editor.window.raise_()
            self._editor.window.activateWindow()

    def _build_by_light(self) -> None:
        """Opens the chosen map in the editor, and shows it from there on the real table."""
        if self.link.open_in_editor(self, self.pane.chosen, is_to_edit=False):
            self._editor.hook(hooks.BUILD_BY_LIGHT)()

    # Following the document.

    def _show_event(self) -> None:
        self.pane.show_event(self.document.planned)

    def _show_history(self) -> None:
        """Updates the title, its mark for unsaved changes, and whether Undo and Redo are enabled."""
        if event := self.document.planned:
            self.setWindowTitle(shorten(event.name).replace("[*]", "") + "[*]")
            self.setWindowModified(self.document.is_modified)
            self._actions["undo"].setEnabled(self.document.history.canUndo())
            self._actions["redo"].setEnabled(self.document.history.canRedo())
