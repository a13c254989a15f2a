"""The commands that change the user's collection, and keep the board in step with it."""

from PySide6.QtWidgets import QWidget

from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.items import item_from, with_photos
from terrain_editor.library.stock import with_item
from terrain_editor.model import Game, Items, Kind
from terrain_editor.model.pieces.terrain import LANDSCAPE


def edit_collection(
    editor: Editor, parent: QWidget | None = None, game: Game | None = None
) -> None:
    """Lets the user edit their collection; by default over the main window, for the board's game."""
    from terrain_editor.gui.features.shelf.dialog import CollectionDialog

    editor.collection.refresh()
    before = editor.collection.items
    dialog = CollectionDialog(
        parent or editor.window, before, game or game_of(editor.document.committed)
    )
    if (edited := dialog.ask()) is not None:
        editor.collection.apply_edit(before, edited)


def add_selected_pieces(editor: Editor) -> None:
    """Adds the selected terrain to the user's collection, and marks it on the board as owned."""
    document = editor.document
    pieces = [piece for piece in document.selected if piece.kind in LANDSCAPE | {Kind.CRATE}]
    if not pieces:
        document.refused.emit("Select a piece of terrain first.")
        return
    items = [item_from(piece) for piece in pieces]
    editor.collection.add(items)
    owned = map(with_item, pieces, items)
    document.edit("add to my collection", document.committed.with_pieces(owned))
    document.remarked.emit("Added to your collection, at the top of the palette.")


def toggle_collection_only(editor: Editor) -> None:
    """Switches whether new boards use only owned pieces. An empty collection is asked for first."""
    document, collection = editor.document, editor.collection
    stock = None
    if document.committed.stock is None:
        collection.refresh()
        if not collection.items:
            edit_collection(editor)
        stock = collection.items or None
    document.edit("change the source of pieces", document.committed.but(stock=stock))


def update_board_from_collection(editor: Editor, old_items: Items) -> None:
    """Gives the board the collection's changed photos, and its new items if it used the old ones."""
    layout, items = editor.document.committed, editor.collection.items
    old_photos = {item.name: item.photo for item in old_items}
    new_photos = {
        item.name: item.photo for item in items if item.photo != old_photos.get(item.name, "")
    }
    if new_photos and not editor.document.is_planning:
        layout = layout.with_pieces(with_photos(piece, new_photos) for piece in layout.pieces)
    stock = items if layout.stock == old_items else layout.stock
    editor.document.edit("change the collection", layout.but(stock=stock))
