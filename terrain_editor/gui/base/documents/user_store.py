"""Keeps the store in step with the armies, house rules and themes that the user edits on a board."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from PySide6.QtCore import QObject, Signal

from terrain_editor.files.stored.store import Named, StoredFolder
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.model import TerrainError
from terrain_editor.model.base.errors import quote_input


class UserStore(QObject, Generic[Named]):
    """The user's stored armies, games or themes, whose changes are undone with the board's."""

    changed = Signal()

    def __init__(self, document: Document, folder: StoredFolder[Named]) -> None:
        """Reads the values that are stored in `folder`."""
        super().__init__(document)
        self._document = document
        self.folder: StoredFolder[Named] = folder
        self.values: list[Named] = folder.read()
        """What the store held when this window last read it."""

    def apply_and_store(
        self, new: Named, old: Named | None, put_on_board: Callable[[Named], bool]
    ) -> bool:
        """Puts `new` on the board and in the store, in place of `old`, as one undo step.

        If the store has something else of that name, both are kept, and `new` gets a number.
        """
        document, kept = self._document, self.folder.with_free_name(new, old)
        steps = document.history.index()
        if not put_on_board(kept):
            return False
        if kept.name != new.name:
            document.remarked.emit(
                f"You already have a different {quote_input(new.name)}, which is kept. "
                f"This one has ({kept.name.rpartition('(')[2]} after its name."
            )
        self._swap(old, kept)
        if old and document.history.index() > steps:
            document.extend_last_step(
                undo=partial(self._swap_if_held, kept, old),
                redo=partial(self._swap_if_held, old, kept),
            )
        return True

    def delete(self, value: Named, take_off_board: Callable[[], bool]) -> None:
        """Takes `value` off the board and out of the store, as one undo step."""
        if take_off_board():
            self._forget(value)
            self._document.extend_last_step(
                undo=partial(self._swap, None, value), redo=partial(self._forget, value)
            )

    def _forget(self, value: Named) -> None:
        """Removes `value` from the store, and tells the user of any trouble."""
        try:
            self.folder.forget(value)
        except TerrainError as error:
            self._document.refused.emit(str(error))
        self.values = self.folder.read()
        self.changed.emit()

    def _swap_if_held(self, old: Named, new: Named) -> None:
        """Replaces `old` with `new` in the store for Undo or Redo, unless the store no longer holds `old`."""
        if self.folder.holds(old):
            self._swap(old, new)

    def _swap(self, old: Named | None, new: Named) -> None:
        """Stores `new` in place of `old`, and tells the user of any trouble."""
        try:
            news = self.folder.swap(old, new)
        except TerrainError as error:
            news = f"{quote_input(new.name)} is on this board, but will not be remembered. {error}"
        if news:
            self._document.refused.emit(news)
        self.values = self.folder.read()
        self.changed.emit()
