"""New, Open and Save, and the question before changes are dropped."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, QSettings, Signal
from PySide6.QtWidgets import QMenu, QWidget

from terrain_editor import api
from terrain_editor.api.exporting import FORMATS
from terrain_editor.files.event_file import is_event_file
from terrain_editor.gui.actions import Actions
from terrain_editor.gui.dialogs.files import digest, file_to_open, file_to_save, safe_to_overwrite
from terrain_editor.gui.dialogs.messages import ask, tell
from terrain_editor.gui.document import Document
from terrain_editor.gui.widgets.labels import button_text
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.game import Game
from terrain_editor.model.layout import Layout
from terrain_editor.model.wording import shortened, slug
from terrain_editor.rules.registry import DEFAULT_RULES

_MOST_RECENT = 10


def suggested_name(document: Document) -> str:
    """For a file about this board, without an extension."""
    layout = document.committed
    unnamed = "board" if layout.game.seed is None else f"board-{layout.game.seed}"
    return document.path.stem if document.path else slug(layout.title)[:60] or unnamed


class FileCommands(QObject):
    event_opened = Signal(str)

    def __init__(self, window: QWidget, document: Document, actions: Actions) -> None:
        super().__init__(window)
        self._window, self._document = window, document
        actions.on("new", self.new)
        actions.on("open", self._browse)
        actions.on("save", self.save)
        actions.on("save-as", self.save_as)
        actions.on("quit", window.close)
        self._on_disk: bytes | None = None
        """A digest of the file as it was opened or last saved."""
        self.recent_menu = QMenu("Open &Recent", window)
        self.recent_menu.aboutToShow.connect(self._list_recent)
        document.history_changed.connect(self._show_title)
        self._show_title()

    def new(self) -> None:
        if self.may_drop_changes():
            old = self._document.committed
            # A board built by hand has no turns for the battle book to check.
            old = old.but(rules="") if old.rules == DEFAULT_RULES else old
            self._document.replace(
                old.without([piece.id for piece in old.pieces]).but(
                    title="", game=Game(), underlay=None, credit=""
                ),
                None,
            )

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
            self._on_disk = digest(path)
            _remember(path)

    def take(self, layout: Layout, path: Path | None = None) -> bool:
        """Makes `layout` the open one, if the user lets go of the last."""
        if taken := self.may_drop_changes():
            self._document.replace(layout, path)
        return taken

    def save(self) -> bool:
        path = self._document.path
        overwrite = safe_to_overwrite(self._window, path, self._on_disk)
        return self._write(path) if path and overwrite else overwrite is not None and self.save_as()

    def recover(self, layout: Layout, origin: Path | None) -> None:
        """Takes unsaved work that was rescued. Saving asks before it overwrites the old file."""
        self._document.replace(layout, origin)
        self._document.history.resetClean()
        self._on_disk = None

    def save_as(self) -> bool:
        path = file_to_save(
            self._window, "Save the layout", suggested_name(self._document), {"json": "Layout"}
        )
        if path and path.suffix.lower()[1:] in set(FORMATS) - {"json"}:
            tell(self._window, f"A layout is saved as .json. For a {path.suffix} file, use Export.")
            return False
        return path is not None and self._write(path)

    def may_drop_changes(self) -> bool:
        if not self._document.is_modified:
            return True
        text = "This board has changes that are not saved."
        answer = ask(self._window, text, ("Save", "Discard", "Cancel"))
        return self.save() if answer == "Save" else answer == "Discard"

    def _browse(self) -> None:
        if path := file_to_open(self._window, "Open a layout", "Layouts (*.json *.geojson *.png)"):
            self.open(str(path))

    def _list_recent(self) -> None:
        self.recent_menu.clear()
        for path in _recent():
            text = f"{shortened(path.name, 50)}  ({shortened(path.parent.name, 30)})"
            self.recent_menu.addAction(button_text(text), partial(self.open, str(path)))
        if self.recent_menu.isEmpty():
            self.recent_menu.addAction("Nothing yet").setEnabled(False)

    def _write(self, path: Path) -> bool:
        try:
            api.save(self._document.committed, path)
        except TerrainError as error:
            tell(self._window, f"{error}\n\nYour board is still open. Try Save As, somewhere else.")
            return False
        self._document.saved_as(path)
        self._on_disk = digest(path)
        _remember(path)
        self._document.remarked.emit(f"Saved as {path.name}.")
        return True

    def _show_title(self) -> None:
        document = self._document
        name = (
            document.path.name
            if document.path
            else shortened(document.committed.title) or "Untitled"
        )
        self._window.setWindowTitle(name.replace("[*]", "[*][*]") + "[*]")
        self._window.setWindowModified(document.is_modified)


def _recent() -> list[Path]:
    return [
        Path(line)
        for line in str(QSettings().value("recent", "")).splitlines()
        if Path(line).is_file()
    ]


def _remember(path: Path) -> None:
    paths = list(dict.fromkeys([path, *_recent()]))[:_MOST_RECENT]
    QSettings().setValue("recent", "\n".join(map(str, paths)))
