"""The user's collection, the published layouts, and events. Their windows load on first use."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.actions import Actions
from terrain_editor.gui.commands.filing import FileCommands
from terrain_editor.gui.dialogs.messages import tell
from terrain_editor.gui.document import Document
from terrain_editor.gui.storage import remember_collection, remembered_collection
from terrain_editor.model.collection import Item, merged
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.terrain import LANDSCAPE, Kind
from terrain_editor.rules.pieces.items import item_from
from terrain_editor.rules.stock import built_from

if TYPE_CHECKING:
    from terrain_editor.gui.event.window import EventWindow


class OrganisingCommands(QObject):
    collection_changed = Signal()

    def __init__(
        self, window: QWidget, document: Document, actions: Actions, filing: FileCommands
    ) -> None:
        super().__init__(window)
        self._window, self.document, self._actions, self.filing = window, document, actions, filing
        self.items = remembered_collection()
        self.event_window: EventWindow | None = None
        actions.on("collection", self.edit_collection)
        actions.on("collection-add", self._add_selected)
        actions.on("collection-only", self._toggle_stock)
        actions.on("published", self._browse)
        actions.on("event-new", lambda: self.events().plan())
        actions.on("event-show", self._show_event)
        actions.on("event-open", lambda: self.events().browse())
        filing.event_opened.connect(lambda path: self.events().open(Path(path)))
        document.settled.connect(self._show)
        self._show()

    def edit_collection(self, parent: QWidget | None = None) -> None:
        from terrain_editor.gui.dialogs.collection import CollectionDialog

        if (items := CollectionDialog(parent or self._window, self.items).ask()) is not None:
            self._keep(items)

    def close(self) -> bool:
        return not self.event_window or self.event_window.close()

    def _keep(self, items: tuple[Item, ...]) -> None:
        layout, old, self.items = self.document.committed, self.items, items
        try:
            remember_collection(items)
        except TerrainError as error:
            tell(
                self._window,
                f"The collection will be forgotten when the editor closes. Export it. {error}",
            )
        if layout.stock == old:
            self.document.edit("change the collection", layout.but(stock=items))
        self.collection_changed.emit()

    def _add_selected(self) -> None:
        pieces = [
            piece for piece in self.document.selected if piece.kind in LANDSCAPE | {Kind.CRATE}
        ]
        if not pieces:
            self.document.refused.emit("Select a piece of terrain first.")
            return
        items = [item_from(piece) for piece in pieces]
        self._keep(merged([*self.items, *items]))
        owned = map(built_from, pieces, items)
        self.document.edit("add to my collection", self.document.committed.with_pieces(owned))
        self.document.remarked.emit("Added to your collection, at the top of the palette.")

    def _toggle_stock(self) -> None:
        layout = self.document.committed
        if layout.stock is None and not self.items:
            self.edit_collection()
        self.document.edit(
            "change the source of pieces",
            layout.but(stock=(self.items or None) if layout.stock is None else None),
        )
        self._show()

    def _show(self) -> None:
        self._actions["collection-only"].setChecked(self.document.committed.stock is not None)

    def _browse(self) -> None:
        from terrain_editor.gui.dialogs.published import PublishedDialog

        if layout := PublishedDialog(self._window).ask():
            self.filing.take(layout)

    def _show_event(self) -> None:
        if self.event_window and self.event_window.document.planned:
            self.event_window.showNormal()
            self.event_window.raise_()
            self.event_window.activateWindow()
        else:
            self.document.refused.emit("No event is open. Plan or open one from the Club menu.")

    def events(self) -> "EventWindow":
        from terrain_editor.gui.event.window import EventWindow

        self.event_window = self.event_window or EventWindow(self._window, self)
        return self.event_window
