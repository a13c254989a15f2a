"""The terrain that the user owns. Every running editor shares the same stored collections."""

from collections import Counter
from collections.abc import Callable, Sequence

from PySide6.QtCore import QLockFile, QObject, Signal
from PySide6.QtWidgets import QWidget

from terrain_editor.gui.base.dialogs.messages import show_warning
from terrain_editor.gui.base.storage import last_choices
from terrain_editor.gui.base.storage.stores import data_folder, stored_collections
from terrain_editor.model import Item, Items, TerrainError
from terrain_editor.model.collection import Collections, items_of, merge_items, tally

_LOCK_WAIT_MS = 2000


class OwnedTerrain(QObject):
    """The user's collections as this window knows them, and which of them is chosen.

    Changes are merged with those of other editors, and stored.
    """

    changed = Signal(object)
    """The collections have changed, or another is chosen. It carries the collections as they were."""

    def __init__(self, window: QWidget) -> None:
        """Reads the user's stored collections, or starts with none."""
        super().__init__(window)
        self._window = window
        self._stored: Collections = stored_collections().read() or {}
        self.collections = self._stored
        """They differ from the stored ones if storing has failed."""
        self.name = last_choices.last_collection(self.collections)
        """The name of the chosen collection, which the palette and events use. It may not exist yet."""

    @property
    def items(self) -> Items:
        """Returns the items of the chosen collection."""
        return self.collections.get(self.name, ())

    def name_of(self, items: Items) -> str:
        """Returns the name of a collection that has just these items, rather the chosen one, or else ""."""
        names = (self.name, *self.collections) if items else ()
        return next((name for name in names if self.collections.get(name) == items), "")

    def choose(self, name: str) -> None:
        """Makes the collection of this name the chosen one, in new windows too."""
        last_choices.remember_collection(name)
        if name != self.name:
            self.name = name
            self.changed.emit(self.collections)

    def refresh(self) -> None:
        """Reads the store again, to take in what other editors have done."""
        self._set_collections(self._read_latest())

    def add(self, items: Sequence[Item]) -> None:
        """Adds items to the chosen collection, and stores it."""
        name = self.name
        self._change(lambda latest: {**latest, name: merge_items([*latest.get(name, ()), *items])})

    def apply_edit(self, before: Collections, edited: Collections) -> None:
        """Stores the user's changes to the collections `before`, with any that other editors made since."""
        self._change(lambda latest: _merge_collections(before, edited, latest))

    def _read_latest(self) -> Collections:
        """Reads the store, and returns it with any changes of ours that are not yet stored."""
        if (stored := stored_collections().read()) is None:
            return self.collections
        before, self._stored = self._stored, stored
        return _merge_collections(before, self.collections, stored)

    def _change(self, change: Callable[[Collections], Collections]) -> None:
        """Applies `change` to the latest collections and stores them, or tells the user why it cannot."""
        # No other editor may store its list between this one's reading and writing.
        lock = QLockFile(str(data_folder("collection.lock")))
        lock.tryLock(_LOCK_WAIT_MS)
        collections = change(self._read_latest())
        try:
            problem = stored_collections().write(collections)
            self._stored = collections
        except TerrainError as error:
            problem = f"The collection will be forgotten when the editor closes. Export it. {error}"
        lock.unlock()
        self._set_collections(collections)
        if problem:
            show_warning(self._window, problem)

    def _set_collections(self, collections: Collections) -> None:
        """Makes these the collections, and signals if they differ from the last."""
        old, self.collections = self.collections, collections
        if self.name not in collections:
            self.name = last_choices.last_collection(collections)
        if collections != old:
            self.changed.emit(old)


def _merge_collections(before: Collections, ours: Collections, theirs: Collections) -> Collections:
    """Merges two edits of `before`. A collection that one removed stays if the other changed it."""
    merged = {}
    for name in {**ours, **theirs}:
        old, mine, other = before.get(name), ours.get(name), theirs.get(name)
        if mine is not None and other is not None:
            merged[name] = _merge_edits(old or (), mine, other)
        elif (kept := other if mine is None else mine) != old:
            merged[name] = kept or ()
    return merged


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
