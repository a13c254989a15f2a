"""The user's collection, the published layouts, and events. Their windows load on first use."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.actions import Actions
from terrain_editor.gui.base.documents.collection import Collection
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.window.filing import FileCommands
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.items import item_from, with_photos
from terrain_editor.library.stock import built_from
from terrain_editor.model import Items, Kind
from terrain_editor.model.terrain import LANDSCAPE

if TYPE_CHECKING:
    from terrain_editor.gui.features.event.window import EventWindow


class OrganisingCommands(QObject):
    def __init__(
        self,
        window: QWidget,
        document: Document,
        actions: Actions,
        filing: FileCommands,
        collection: Collection,
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._actions = window, document, actions
        self._filing, self._collection = filing, collection
        self.event_window: EventWindow | None = None
        actions.on("collection", self._edit_collection)
        actions.on("collection-add", self._add_selected)
        actions.on("collection-only", self._toggle_stock)
        actions.on("published", self._browse)
        actions.on("event-new", lambda: self.events().plan())
        actions.on("event-show", self._show_event)
        filing.event_opened.connect(lambda event, file: self.events().open(event, file))
        collection.changed.connect(self._restock)
        document.settled.connect(self._show)
        self._show()

    def close(self) -> bool:
        return not self.event_window or self.event_window.close()

    def _edit_collection(self) -> None:
        self._collection.edit(self._window, game_of(self._document.committed))

    def _restock(self, old: Items) -> None:
        layout, items = self._document.committed, self._collection.items
        photos = {each.name: each.photo for each in old}
        changed = {
            each.name: each.photo for each in items if each.photo != photos.get(each.name, "")
        }
        if changed and not self._document.is_planning:
            layout = layout.with_pieces(with_photos(piece, changed) for piece in layout.pieces)
        stock = items if layout.stock == old else layout.stock
        self._document.edit("change the collection", layout.but(stock=stock))

    def _add_selected(self) -> None:
        pieces = [
            piece for piece in self._document.selected if piece.kind in LANDSCAPE | {Kind.CRATE}
        ]
        if not pieces:
            self._document.refused.emit("Select a piece of terrain first.")
            return
        items = [item_from(piece) for piece in pieces]
        self._collection.add(items)
        owned = map(built_from, pieces, items)
        self._document.edit("add to my collection", self._document.committed.with_pieces(owned))
        self._document.remarked.emit("Added to your collection, at the top of the palette.")

    def _toggle_stock(self) -> None:
        stock = None
        if self._document.committed.stock is None:
            self._collection.refresh()
            if not self._collection.items:
                self._edit_collection()
            stock = self._collection.items or None
        self._document.edit(
            "change the source of pieces", self._document.committed.but(stock=stock)
        )
        self._show()

    def _show(self) -> None:
        self._actions["collection-only"].setChecked(self._document.committed.stock is not None)

    def _browse(self) -> None:
        from terrain_editor.gui.features.games.published import PublishedDialog

        if layout := PublishedDialog(self._window).ask():
            self._filing.take(layout)

    def _show_event(self) -> None:
        if self.event_window and self.event_window.document.planned:
            self.event_window.showNormal()
            self.event_window.raise_()
            self.event_window.activateWindow()
        else:
            self._document.refused.emit("No event is open. Plan or open one from the Club menu.")

    def events(self) -> "EventWindow":
        from terrain_editor.gui.features.event.window import EventWindow

        if not self.event_window:
            self.event_window = EventWindow(self._window, self._document, self._collection)
        return self.event_window
