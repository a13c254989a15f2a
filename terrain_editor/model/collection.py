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


def merged(items: Iterable[Item]) -> tuple[Item, ...]:
    """Items that differ only in their quantities become one."""
    quantities: Counter[Item] = Counter()
    for item in items:
        quantities[item.but(quantity=1)] += item.quantity
    return tuple(
        item.but(quantity=min(count, limits.QUANTITY)) for item, count in quantities.items()
    )
