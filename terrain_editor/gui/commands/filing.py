"""New, Open and Save, and the window's title."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from terrain_editor import api
from terrain_editor.files.event_file import is_event_file
from terrain_editor.gui import recent
from terrain_editor.gui.actions import Actions
from terrain_editor.gui.dialogs.files import file_to_open
from terrain_editor.gui.dialogs.messages import tell
from terrain_editor.gui.document import Document
from terrain_editor.gui.saving import Saving
from terrain_editor.gui.widgets.labels import button_text
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.game import Game
from terrain_editor.model.layout import Layout
from terrain_editor.model.wording import shortened
from terrain_editor.rules.registry import DEFAULT_RULES


class FileCommands(QObject):
    event_opened = Signal(str)

    def __init__(self, window: QWidget, document: Document, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.saving = Saving(window, document)
        actions.on("new", self.new)
        actions.on("open", self._browse)
        actions.on("save", self.saving.save)
        actions.on("save-as", self.saving.save_as)
        actions.on("quit", window.close)
        self.recent_menu = QMenu("Open &Recent", window)
        self.recent_menu.aboutToShow.connect(self._list_recent)
        document.history_changed.connect(self._show_title)
        self._show_title()

    def new(self) -> None:
        old = self._document.committed
        bare = old.without([piece.id for piece in old.pieces])
        # A board built by hand has no turns for the battle book to check.
        rules = "" if old.rules == DEFAULT_RULES else old.rules
        self.take(bare.but(rules=rules, title="", game=Game(), underlay=None, credit=""))

    def open(self, source: str) -> None:
        if is_event_file(Path(source)):
            self.event_opened.emit(source)
            return
        try:
            layout = api.load(source)
        except TerrainError as error:
            tell(self._window, str(error))
            return
        # Saving writes a layout file, so it must not go over a GeoJSON file or a picture.
        path = Path(source).absolute()
        if self.take(layout, path if path.suffix.lower() == ".json" else None):
            self.saving.opened(path)

    def take(self, layout: Layout, path: Path | None = None) -> bool:
        """Makes `layout` the open one, if the user lets go of the last."""
        if taken := self.saving.may_drop_changes():
            self._document.replace(layout, path)
        return taken

    def recover(self, layout: Layout, origin: Path | None) -> None:
        self._document.replace(layout, origin)
        self.saving.mark_unsaved()

    def _browse(self) -> None:
        if path := file_to_open(self._window, "Open a layout", "Layouts (*.json *.geojson *.png)"):
            self.open(str(path))

    def _list_recent(self) -> None:
        self.recent_menu.clear()
        for path in recent.files():
            text = f"{shortened(path.name, 50)}  ({shortened(path.parent.name, 30)})"
            self.recent_menu.addAction(button_text(text), partial(self.open, str(path)))
        if self.recent_menu.isEmpty():
            self.recent_menu.addAction("Nothing yet").setEnabled(False)

    def _show_title(self) -> None:
        path, title = self._document.path, shortened(self._document.committed.title)
        name = path.name if path else title or "Untitled"
        self._window.setWindowTitle(name.replace("[*]", "[*][*]") + "[*]")
        self._window.setWindowModified(self._document.is_modified)
