"""The terrain that the user owns. Every running editor shares one stored list."""

from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.dialogs.messages import tell
from terrain_editor.gui.base.storage.stores import data_folder, stored_collection
from terrain_editor.model import Item, Items, TerrainError
from terrain_editor.model.collection import items_of, merged, tally

_LOCK_WAIT_MS = 2000


class Collection(QObject):
    changed = Signal(object)
    """With the items as they were."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._stored: Items = stored_collection().read() or ()
        self.items = self._stored
        """More than is stored, if storing has failed."""

    def refresh(self) -> None:
        """Takes in what other editors have done."""
        self._show(self._latest())

    def add(self, items: Sequence[Item]) -> None:
        self._change(lambda latest: merged([*latest, *items]))

    def apply_edit(self, before: Items, edited: Items) -> None:
        """Stores the user's changes to the list `before`, with any that other editors made since."""
        self._change(lambda latest: _with_both_changes(before, edited, latest))

    def _latest(self) -> Items:
        if (stored := stored_collection().read()) is None:
            return self.items
        before, self._stored = self._stored, stored
        return _with_both_changes(before, self.items, stored)

    def _change(self, change: Callable[[Items], Items]) -> None:
        # No other editor may store its list between this one's reading and writing.
        lock = QLockFile(str(data_folder("collection.lock")))
        lock.tryLock(_LOCK_WAIT_MS)
        items = change(self._latest())
        try:
            problem = stored_collection().write(items)
            self._stored = items
        except TerrainError as error:
            problem = f"The collection will be forgotten when the editor closes. Export it. {error}"
        lock.unlock()
        self._show(items)
        if problem:
            tell(self._window, problem)

    def _show(self, items: Items) -> None:
        old, self.items = self.items, items
        if items != old:
            self.changed.emit(old)


def _with_both_changes(before: Items, ours: Items, theirs: Items) -> Items:
    """Two lists that were each edited from `before`, as one. A change that both made counts once."""
    if before in (ours, theirs):
        return theirs if ours == before else ours
    old, mine, other = tally(before), tally(ours), tally(theirs)
    both: Counter[Item] = Counter()
    for item in {**other, **mine}:
        count = mine[item] + (0 if other[item] == mine[item] else other[item] - old[item])
        is_struck_off = item in old and not (item in mine and item in other)
        if count > 0 or not is_struck_off:
            both[item] = max(count, 0)
    return merged(items_of(both))
