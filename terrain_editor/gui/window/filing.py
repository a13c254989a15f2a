"""New, Open and Save, and the window's title."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QWidget

from terrain_editor import api
from terrain_editor.api.boards import open_file
from terrain_editor.files.exchange.published import PREFIX
from terrain_editor.files.reading import Opened
from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.dialogs.files import file_to_open
from terrain_editor.gui.base.dialogs.messages import tell
from terrain_editor.gui.base.documents.document import Document, symmetry_note
from terrain_editor.gui.base.documents.file import File
from terrain_editor.gui.base.documents.saving import Saving
from terrain_editor.gui.base.storage import recent
from terrain_editor.gui.base.widgets.labels import button_text
from terrain_editor.model import Event, Layout, TerrainError
from terrain_editor.model.base.english import shortened


class FileCommands(QObject):
    event_opened = Signal(object, object)
    """With the event and its `File`."""

    def __init__(self, window: QWidget, document: Document, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        self.saving = Saving(window, document)
        actions.on("new", self.new)
        actions.on(
            "open",
            partial(
                self._browse,
                "a layout",
                "Layouts (*.terrain *.json *.geojson *.png *.dd2vtt *.df2vtt *.uvtt)",
            ),
        )
        actions.on("event-open", partial(self._browse, "an event", "Events (*.terrain *.json)"))
        actions.on("save", self.saving.save)
        actions.on("save-as", self.saving.save_as)
        actions.on("quit", window.close)
        self.recent_menu = QMenu("Open &Recent", window)
        self.recent_menu.aboutToShow.connect(self._list_recent)
        document.history_changed.connect(self._show_title)
        self._show_title()

    def new(self) -> None:
        new = self._document.blank
        if self.take(new) and new.symmetry != "none":
            self._document.remarked.emit(symmetry_note(new))

    def open(self, source: str) -> None:
        path, is_published = Path(source).absolute(), source.lower().startswith(PREFIX)
        try:
            opened = Opened(api.load(source), is_ours=False) if is_published else open_file(path)
        except TerrainError as error:
            tell(self._window, str(error))
            return
        file = File.at(path) if opened.is_ours else None
        if not is_published:
            recent.note(path)
        if isinstance(opened.content, Event):
            self.event_opened.emit(opened.content, file)
        elif self.take(opened.content, file) and opened.remarks:
            self._document.remarked.emit(" ".join(opened.remarks))

    def take(self, layout: Layout, file: File | None = None) -> bool:
        """Makes `layout` the open one, if the user lets go of the last."""
        if taken := self.saving.may_open(file):
            self._document.replace(layout, file)
        return taken

    def _browse(self, what: str, kinds: str) -> None:
        if path := file_to_open(self._window, f"Open {what}", kinds):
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
