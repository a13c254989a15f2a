"""The terrain that the user owns. Every running editor shares one stored list."""

from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.storage.stores import data_folder, stored_collection
from terrain_editor.model import Item, Items, TerrainError
from terrain_editor.model.collection import items_of, merge_items, tally

_LOCK_WAIT_MS = 2000


class Collection(QObject):
    """The user's terrain as this window knows it. Changes are merged with those of other editors,
    and stored.
    """

    changed = Signal(object)
    """The items have changed. It carries the old ones."""

    def __init__(self, window: QWidget) -> None:
        """Reads the user's stored collection of terrain, or starts empty if there is none."""
        super().__init__(window)
        self._window = window
        self._stored: Items = stored_collection().read() or ()
        self.items = self._stored
        """The items, which differ from the stored ones if storing has failed."""

    def refresh(self) -> None:
        """Reads the stored list again, to take in what other editors have done."""
        self._set_items(self._read_latest())

    def add(self, items: Sequence[Item]) -> None:
        """Adds items to the collection, and stores it."""
        self._change(lambda latest: merge_items([*latest, *items]))

    def apply_edit(self, before: Items, edited: Items) -> None:
        """Stores the user's changes to the list `before`, with any that other editors made since."""
        self._change(lambda latest: _merge_edits(before, edited, latest))

    def _read_latest(self) -> Items:
        """Reads the stored list, and returns it with any changes of ours that are not yet stored."""
        if (stored := stored_collection().read()) is None:
            return self.items
        before, self._stored = self._stored, stored
        return _merge_edits(before, self.items, stored)

    def _change(self, change: Callable[[Items], Items]) -> None:
        """Applies `change` to the latest items and stores the result, or tells the user why it cannot."""
        # No other editor may store its list between this one's reading and writing.
        lock = QLockFile(str(data_folder("collection.lock")))
        lock.tryLock(_LOCK_WAIT_MS)
        items = change(self._read_latest())
        try:
            problem = stored_collection().write(items)
            self._stored = items
        except TerrainError as error:
            problem = f"The collection will be forgotten when the editor closes. Export it. {error}"
        lock.unlock()
        self._set_items(items)
        if problem:
            show_warning(self._window, problem)

    def _set_items(self, items: Items) -> None:
        """Makes these the collection's items, and signals if they differ from the last."""
        old, self.items = self.items, items
        if items != old:
            self.changed.emit(old)


def _merge_edits(before: Items, ours: Items, theirs: Items) -> Items:
    """Merges two lists that were each edited from `before`. A change that both made counts once."""
    if before in (ours, theirs):
        return theirs if ours == before else ours
    old, mine, other = tally(before), tally(ours), tally(theirs)
    both: Counter[Item] = Counter()
    for item in {**other, **mine}:
        count = mine[item] + (0 if other[item] == mine[item] else other[item] - old[item])
        is_struck_off = item in old and not (item in mine and item in other)
        if count > 0 or not is_struck_off:
            both[item] = max(count, 0)
    return merge_items(items_of(both))
