"""Kits, which are the owned pieces for one table, and the boxes that those pieces are kept in."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from terrain_editor.library.pieces.items import area_of, can_be_laid_out, piece_of
from terrain_editor.model import Item, Kind
from terrain_editor.model.base import limits

_HEIGHT_BANDS = (2, 5)  # The heights from which a piece hides infantry, and a vehicle.

Kit = Counter[Item]
"""How many there are of each item. The items themselves have a quantity of one."""
Bundle = tuple[Item, ...]
"""Pieces that go to a table together: a single piece, or a pair."""


class PieceType(NamedTuple):
    """A piece's kind and rough height. Pieces of the same type can stand in for each other."""

    kind: Kind
    height_band: int
    """0 for a low piece, 1 for one that hides infantry, and 2 for one that hides a vehicle."""


@lru_cache(maxsize=limits.ROWS)
def piece_type(item: Item) -> PieceType:
    """Returns the item's kind, with the band of heights that its tallest part is in."""
    height = max(part.height for part in piece_of(item).parts)
    return PieceType(item.kind, bisect(_HEIGHT_BANDS, height))


def total_area(items: Iterable[Item]) -> float:
    """Returns the square inches that the items cover, counting one of each whatever its quantity."""
    return sum(map(area_of, items))


def usable_items(items: Iterable[Item]) -> list[Item]:
    """Returns the items of which at least one is owned, and that can be laid out as terrain."""
    return [item for item in items if item.quantity and can_be_laid_out(item)]


def contents_by_box(items: Iterable[Item]) -> dict[str, Kit]:
    """Returns what each box holds, by its name. Items that are in no box come under `""`."""
    boxes: dict[str, Kit] = defaultdict(Counter)
    for item in items:
        boxes[item.box][item.but(box="", quantity=1)] += item.quantity
    return boxes


def take_from_boxes(kit: Kit, boxes: dict[str, Kit]) -> Kit:
    """Removes the kit's pieces from few of the `boxes`, and returns it with each piece's box named."""
    needed, taken = kit.copy(), Kit()
    while needed:
        best_box = max(boxes, key=lambda name: (needed & boxes[name]).total())
        found = needed & boxes[best_box]
        boxes[best_box] -= found
        needed -= found
        taken += Counter({item.but(box=best_box): count for item, count in found.items()})
    return taken
