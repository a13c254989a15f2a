"""A collection is terrain that really exists. Each item is so many of one piece, at its true size."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from msgspec import Meta

from terrain_editor.model.base import limits
from terrain_editor.model.base.value import Count, Jpeg, Length, Point, Points, Text, Value
from terrain_editor.model.pieces.effects import StatedEffects
from terrain_editor.model.pieces.profile import Few
from terrain_editor.model.pieces.terrain import Kind

Outline = Literal["natural", "oval", "round", "rectangle", "wedge", "L"]
Name = Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
ItemSide = Annotated[float, Meta(ge=0.1, le=limits.LARGEST_TABLE)]


class ItemFeature(Value, frozen=True, kw_only=True):
    """A wall or a block that stands on an item."""

    name: Name
    path: Annotated[tuple[Point, ...], Meta(min_length=2, max_length=20)]
    """Its centre line, measured from the item's north-west corner."""
    width: ItemSide = 0.5
    height: Length
    category: Text = ""
    box: Text = ""


class Item(StatedEffects, frozen=True, kw_only=True, cache_hash=True):
    """One row of a collection or of a game's set. What it leaves out comes from its kind."""

    name: Name
    kind: Kind
    width: ItemSide
    depth: ItemSide
    height: Length | None = None
    quantity: Annotated[int, Meta(ge=0, le=limits.QUANTITY)] = 1
    shape: Outline | None = None
    outline: Points = ()
    """The outline of a piece that was drawn, which takes the place of a `shape`."""
    features: Annotated[tuple[ItemFeature, ...], Meta(max_length=20)] = ()
    """What stands on it, in place of the walls that a ruin is assumed to have."""
    box: Text = ""
    table: Count | None = None
    """The number of the table that it stays on throughout an event."""
    category: Text = ""
    """What it is in a game, by that game's key or word for it."""
    armour: Few = 0
    capacity: Few = 0
    photo: Jpeg = ""
    """A photo from above, of the rectangle round its outline."""


Items = Annotated[tuple[Item, ...], Meta(max_length=limits.ROWS)]
Collections = Mapping[str, Items]
"""A user's collections, such as those at home and at the club, by their names."""
FIRST_COLLECTION = "My shelf"


def tally(items: Iterable[Item]) -> Counter[Item]:
    """Counts the pieces in these items. Each key is an item with a quantity of one."""
    count: Counter[Item] = Counter()
    for item in items:
        count[item.but(quantity=1)] += item.quantity
    return count


def items_of(count: Counter[Item]) -> tuple[Item, ...]:
    """Turns a count from `tally` back into items, each with its quantity."""
    return tuple(item.but(quantity=quantity) for item, quantity in count.items())


def merge_items(items: Iterable[Item]) -> tuple[Item, ...]:
    """Returns the items, with those that differ only in their quantities joined into one."""
    return items_of(Counter({item: min(n, limits.QUANTITY) for item, n in tally(items).items()}))
