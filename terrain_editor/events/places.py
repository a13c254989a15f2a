"""How well an owned piece stands in for one on a map."""

import math
from functools import lru_cache
from typing import NamedTuple

from terrain_editor.library.pieces.items import area_of
from terrain_editor.model import Item, Items, Kind, Part
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.collection import merged

SAME_SIZE = 0.75
"""Inches by which a piece may differ from its place, and still be drawn as the map has it."""
_NEARLY = 0.25  # The share by which a side may differ at most.


class Place(NamedTuple):
    kind: Kind
    length: float
    breadth: float
    fullness: float
    """Its share of the rectangle round it, which tells a wedge from a box."""

    @property
    def size(self) -> str:
        return "×".join(f"{round(side * 2) / 2:g}" for side in (self.length, self.breadth))

    def misfit(self, item: Item) -> float:
        """By how many inches the item is longer or shorter, either way."""
        return max(abs(wanted - has) for wanted, has in self._sides(item))

    def is_like(self, item: Item) -> bool:
        return item.kind is self.kind and self.misfit(item) <= SAME_SIZE

    def is_near(self, item: Item) -> bool:
        sides = self._sides(item)
        return item.kind is self.kind and all(abs(a - b) <= max(1, _NEARLY * a) for a, b in sides)

    def cost(self, item: Item) -> tuple[bool, float]:
        shape = abs(self.fullness - area_of(item) / item.width / item.depth)
        return item.kind is not self.kind, self.misfit(item) + 2 * shape

    def _sides(self, item: Item) -> list[tuple[float, float]]:
        short, long = sorted((item.width, item.depth))
        return [(self.length, long), (self.breadth, short)]


@lru_cache(maxsize=1024)
def place_of(part: Part) -> Place:
    """A scanned outline has rubble beyond the size that its publisher gives."""
    breadth, length = sorted(part.nominal or extent(part.shape)[:2])
    fullness = min(1, part.shape.area / (length * breadth or math.inf))
    return Place(part.kind, round(length, 2), round(breadth, 2), round(fullness, 1))


def unboxed(kit: Items) -> Items:
    """The same for any two kits that differ only in where their pieces are kept."""
    items = merged(item.but(box="", table=None) for item in kit if item.quantity)
    return tuple(sorted(items, key=lambda item: (item.name, item.width, item.depth)))
