"""The slots of a map, and how well an owned item fills each."""

import math
from functools import lru_cache
from typing import NamedTuple

from terrain_editor.library.pieces.items import area_of
from terrain_editor.model import Item, Items, Kind, Part
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.collection import merge_items

_SAME_SIZE = 0.75
"""Inches by which a piece may differ from its slot, and still be drawn as the map has it."""
_MOST_DIFFERENCE = 0.25  # The share by which a side may differ at most.


class Slot(NamedTuple):
    """What a map asks for in one place: a piece of this kind and size."""

    kind: Kind
    length: float
    breadth: float
    fullness: float
    """The share of its bounding rectangle that it covers, which tells a wedge from a box."""

    @property
    def size(self) -> str:
        """Returns the sides as text, to the half inch, such as "12×6"."""
        return "×".join(f"{round(side * 2) / 2:g}" for side in (self.length, self.breadth))

    def size_difference(self, item: Item) -> float:
        """Returns the most inches by which a side of the item differs from that of the slot."""
        return max(abs(wanted - actual) for wanted, actual in self._pairs_of_sides(item))

    def is_matched_by(self, item: Item) -> bool:
        """Returns whether the item is of this kind, and so close in size that the map holds."""
        return item.kind is self.kind and self.size_difference(item) <= _SAME_SIZE

    def is_nearly_matched_by(self, item: Item) -> bool:
        """Returns whether the item is of this kind, with each side within an inch or a quarter."""
        return item.kind is self.kind and all(
            abs(wanted - actual) <= max(1, _MOST_DIFFERENCE * wanted)
            for wanted, actual in self._pairs_of_sides(item)
        )

    def sort_key(self, item: Item) -> tuple[bool, float]:
        """Returns a key that sorts items from best to worst for the slot: by kind, then by shape."""
        shape_difference = abs(self.fullness - area_of(item) / item.width / item.depth)
        return item.kind is not self.kind, self.size_difference(item) + 2 * shape_difference

    def _pairs_of_sides(self, item: Item) -> list[tuple[float, float]]:
        """Returns the slot's length with the item's, and its breadth with the item's."""
        short, long = sorted((item.width, item.depth))
        return [(self.length, long), (self.breadth, short)]


@lru_cache(maxsize=1024)
def slot_of(part: Part) -> Slot:
    """Returns the slot that a part of a map makes.

    A scanned outline is taken at its publisher's size, since it has rubble beyond that.
    """
    breadth, length = sorted(part.nominal or extent(part.shape)[:2])
    fullness = min(1, part.shape.area / (length * breadth or math.inf))
    return Slot(part.kind, round(length, 2), round(breadth, 2), round(fullness, 1))


def without_boxes(kit: Items) -> Items:
    """Returns the kit sorted and without its boxes or tables, so that like kits compare equal."""
    items = merge_items(item.but(box="", table=None) for item in kit if item.quantity)
    return tuple(sorted(items, key=lambda item: (item.name, item.width, item.depth)))
