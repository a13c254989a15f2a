"""Counts how much of the players' own terrain a board uses."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence

from terrain_editor.library.pieces.items import area_of
from terrain_editor.model import Item, Kind, Layout, Part, Piece


def item_of(part: Part, items: Sequence[Item]) -> Item | None:
    """Returns the owned item that a part is, if any. Where items share a name, the size tells them apart."""
    if not part.item:
        return None
    named = [item for item in items if (item.name, item.box) == (part.item, part.box)]
    return min(named, key=lambda item: abs(area_of(item) - part.shape.area), default=None)


def count_used(pieces: Iterable[Piece], items: Sequence[Item]) -> Counter[Item]:
    """Counts how many of each item these pieces use. A river or road takes the sections that it needs."""
    count: Counter[Item] = Counter()
    for part in (part for piece in pieces for part in piece.parts):
        if item := item_of(part, items):
            count[item] += _count_sections(part, item) if part.bends else 1
    return count


def _count_sections(course: Part, item: Item) -> int:
    """Returns how many sections of an item it takes to lay a river or a road."""
    return math.ceil(course.line.length / max(item.width, item.depth) - 0.01)


def count_remaining(layout: Layout, items: Sequence[Item]) -> dict[Item, int]:
    """Returns how many of each item the board has not used; negative if it uses too many."""
    taken = count_used(layout.pieces, items)
    return {item: item.quantity - taken[item] for item in items}


def list_spare(layout: Layout, kind: Kind) -> list[Item] | None:
    """Returns an entry for each unused piece of a kind; `None` if the board's stock lists no such."""
    if not any(item.kind is kind and item.quantity for item in layout.stock or ()):
        return None
    left = count_remaining(layout, layout.stock or ())
    return [item for item, spare in left.items() if item.kind is kind for _ in range(spare)]


def measure_spare_length(layout: Layout, item: Item) -> float:
    """Returns how long a river or a road the unused sections of an item would make."""
    spare = count_remaining(layout, layout.stock or (item,)).get(item, 0)
    return max(0, spare) * max(item.width, item.depth)


def with_item(piece: Piece, item: Item) -> Piece:
    """Returns the piece in the same shape, with its first part marked as this owned item."""
    return piece.but(parts=(piece.parts[0].but(item=item.name, box=item.box), *piece.parts[1:]))
