"""The commands that change the user's collection, and keep the board in step with it."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtWidgets import QWidget

from terrain_editor.gui.canvas.editor import Editor
from terrain_editor.gui.features.shelf.chooser import ShelfChooser, Source
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.items import item_from, with_photos
from terrain_editor.library.stock import with_item
from terrain_editor.model import Game, Item, Items, Kind
from terrain_editor.model.collection import Collections
from terrain_editor.model.pieces.terrain import LANDSCAPE


def ask_what_is_owned(editor: Editor) -> None:
    """Lets the user say by pictures what they have got. Boards then use it."""
    from terrain_editor.gui.features.shelf.picture_dialog import PictureDialog

    owned = editor.owned
    owned.refresh()
    before = owned.collections
    dialog = PictureDialog(editor.window, before, owned.name, editor.document.layout_for_new_board)
    if answer := dialog.ask():
        _store_and_use(editor, before, *answer)


def edit_and_use_list(editor: Editor) -> None:
    """Lets the user edit the chosen collection as a list. Boards then use it."""
    if edit := _ask_for_list(editor, editor.window, game_of(editor.document.committed)):
        _store_and_use(editor, *edit, editor.owned.name)


def edit_list(editor: Editor, parent: QWidget, game: Game) -> None:
    """Lets the user edit the chosen collection as a list, for another purpose than this board."""
    if edit := _ask_for_list(editor, parent, game):
        editor.owned.apply_edit(*edit)


def _ask_for_list(
    editor: Editor, parent: QWidget, game: Game
) -> tuple[Collections, Collections] | None:
    """Shows the chosen collection's rows. Returns the collections before and after, unless cancelled."""
    from terrain_editor.gui.features.shelf.list_dialog import ListDialog

    owned = editor.owned
    owned.refresh()
    before, name = owned.collections, owned.name
    edited = ListDialog(parent, owned.items, game, name).ask()
    return None if edited is None else (before, {**before, name: edited})


def _store_and_use(editor: Editor, before: Collections, edited: Collections, name: str) -> None:
    """Stores an edit of the collections, and has new boards use the one with this name."""
    follower, owned = editor.instance(BoardFollower), editor.owned
    with follower.leaving_the_stock():
        owned.apply_edit(before, edited)
    if owned.collections.get(name) and not editor.document.is_planning:
        editor.instance(ShelfChooser).use(Source(collection=name))
    else:
        follower.follow(before)


def add_selected_pieces(editor: Editor) -> None:
    """Adds the selected terrain to the user's collection, and marks it on the board as owned."""
    document = editor.document
    pieces = [piece for piece in document.selected if piece.kind in LANDSCAPE | {Kind.CRATE}]
    if not pieces:
        document.refused.emit("Select a piece of terrain first.")
        return
    items = [item_from(piece) for piece in pieces]
    editor.owned.add(items)
    owned = map(with_item, pieces, items)
    document.edit("add to my collection", document.committed.with_pieces(owned))
    document.remarked.emit("Added to your collection, at the top of the palette.")


class BoardFollower:
    """Keeps the board in step with the collection that it uses, whoever changes that."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self._leaves_the_stock = False

    @contextmanager
    def leaving_the_stock(self) -> Iterator[None]:
        """Follows only photos within the block, after which the board is given its pieces anyway."""
        self._leaves_the_stock = True
        try:
            yield
        finally:
            self._leaves_the_stock = False

    def follow(self, old: Collections) -> None:
        """Gives the board any changed photos, and a collection's new items if it used the old ones."""
        document, now = self._editor.document, self._editor.owned.collections
        layout = document.committed
        photos = {
            item.name: item.photo
            for name, items in now.items()
            for item in _list_rephotographed(old.get(name, ()), items)
        }
        if photos and not document.is_planning:
            layout = layout.with_pieces(with_photos(piece, photos) for piece in layout.pieces)
        used = [name for name, items in old.items() if items == layout.stock]
        if used and layout.stock not in now.values() and not self._leaves_the_stock:
            layout = layout.but(stock=now.get(used[0]) or None)
        document.edit("change the collection", layout)


def _list_rephotographed(old: Items, new: Items) -> list[Item]:
    """Returns the items whose photos differ from those that they had."""
    photos = {item.name: item.photo for item in old}
    return [item for item in new if item.photo != photos.get(item.name, "")]
