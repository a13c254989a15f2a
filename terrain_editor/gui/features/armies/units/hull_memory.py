"""Remembers the size of each hull that the user measures, for any army that they bring later."""

from functools import partial

from terrain_editor.editing.hulls import key_of
from terrain_editor.files.stored.hull_store import Hulls
from terrain_editor.gui.base.documents.document import Document
from terrain_editor.gui.base.storage.stores import stored_hulls
from terrain_editor.model import Base, TerrainError, Unit


class HullMemory:
    """The stored sizes of hulls, whose changes are undone with the board's."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._file = stored_hulls()

    def read(self) -> Hulls:
        """Returns the sizes that are remembered now."""
        return self._file.read() or {}

    def remember(self, unit: Unit, with_last_step: bool) -> None:
        """Stores the size of a unit's hull, if asked as a part of the last undo step."""
        key = key_of(unit)
        old, new = self.read().get(key), unit.base
        self._swap(key, old, new)
        if with_last_step:
            self._document.extend_last_step(
                undo=partial(self._swap, key, new, old), redo=partial(self._swap, key, old, new)
            )

    def _swap(self, key: str, old: Base | None, new: Base | None) -> None:
        """Stores `new` in place of `old`, unless another window has since stored something else."""
        sizes = self.read()
        if sizes.get(key) != old or old == new:
            return
        try:
            changed = {**sizes, key: new}
            news = self._file.write({name: size for name, size in changed.items() if size})
        except TerrainError as error:
            news = f"The size is on this board, but will not be remembered. {error}"
        if news:
            self._document.refused.emit(news)
