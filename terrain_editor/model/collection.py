"""Terrain that really exists: each item is so many of one piece, at its true size."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta

from terrain_editor.model import limits
from terrain_editor.model.profile import Few
from terrain_editor.model.terrain import Ground, Kind, Sight
from terrain_editor.model.value import Count, Length, Points, Text, Value

Outline = Literal["natural", "oval", "round", "rectangle", "wedge", "L"]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
Side = Annotated[float, Meta(ge=0.1, le=limits.LARGEST_TABLE)]


class Item(Value, frozen=True, kw_only=True, cache_hash=True):
    """What it leaves out comes from its kind."""

    name: Name
    kind: Kind
    width: Side
    depth: Side
    height: Length | None = None
    quantity: Annotated[int, Meta(ge=0, le=limits.QUANTITY)] = 1
    shape: Outline | None = None
    outline: Points = ()
    """In place of a `shape`, for a piece that was drawn."""
    box: Text = ""
    table: Count | None = None
    """The table of an event that it stays on."""
    ground: Ground | None = None
    sight: Sight | None = None
    cover: Annotated[int, Meta(ge=0, le=6)] | None = None
    """A save such as 4; 0 is no cover."""
    armour: Few = 0
    capacity: Few = 0


Items = Annotated[tuple[Item, ...], Meta(max_length=limits.ROWS)]


def tally(items: Iterable[Item]) -> Counter[Item]:
    """How many there are of each, by the item with a quantity of one."""
    count: Counter[Item] = Counter()
    for item in items:
        count[item.but(quantity=1)] += item.quantity
    return count


def items_of(count: Counter[Item]) -> tuple[Item, ...]:
    return tuple(item.but(quantity=quantity) for item, quantity in count.items())


def merged(items: Iterable[Item]) -> tuple[Item, ...]:
    """Items that differ only in their quantities become one."""
    return items_of(Counter({item: min(n, limits.QUANTITY) for item, n in tally(items).items()}))
