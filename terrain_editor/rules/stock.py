"""How much of the players' own terrain a board uses."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from terrain_editor.analysis.sight import MODEL_HEIGHT
from terrain_editor.model.collection import Item
from terrain_editor.model.geometry import extent
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.terrain import LANDSCAPE, Kind
from terrain_editor.model.wording import shortened
from terrain_editor.rules.findings import Finding, Severity, about
from terrain_editor.rules.pieces.items import area_of, piece_of


def item_of(part: Part, items: Sequence[Item]) -> Item | None:
    """Items may share a name; then the size tells them apart."""
    if not part.item:
        return None
    named = [item for item in items if (item.name, item.box) == (part.item, part.box)]
    return min(named, key=lambda item: abs(area_of(item) - part.shape.area), default=None)


def used(pieces: Iterable[Piece], items: Sequence[Item]) -> Counter[Item]:
    """A river or road takes as many of its sections as its length needs."""
    count: Counter[Item] = Counter()
    for part in (part for piece in pieces for part in piece.parts):
        if item := item_of(part, items):
            count[item] += _sections(part, item) if part.bends else 1
    return count


def _sections(course: Part, item: Item) -> int:
    return math.ceil(course.line.length / max(item.width, item.depth) - 0.01)


def left(layout: Layout, items: Sequence[Item]) -> dict[Item, int]:
    taken = used(layout.pieces, items)
    return {item: item.quantity - taken[item] for item in items}


def within_stock(layout: Layout) -> Iterator[Finding]:
    if layout.stock is None:
        return
    for item, spare in left(layout, layout.stock).items():
        if spare < 0:
            pieces = [piece for piece in layout.pieces if used([piece], layout.stock)[item]]
            uses = f"{item.quantity - spare} of {shortened(item.name)}"
            message = f"The board uses {uses}, and you have {item.quantity}. Take {-spare} off."
            ids = tuple(piece.id for piece in pieces)
            yield Finding("collection", message, ids, pieces[-1].footprint)
    for piece in layout.of_kind(*LANDSCAPE, Kind.CRATE):
        if not item_of(piece.parts[0], layout.stock):
            advice = "Take one from the top of the palette."
            message = f"{piece.label} is not in your collection. {advice}"
            yield about(piece, "not-owned", message, Severity.ADVICE)


def misfit(item: Item, part: Part) -> float:
    """By how many inches the item is longer or shorter than the part, either way; if of its kind."""
    if item.kind is not part.kind:
        return math.inf
    length, breadth, _ = extent(part.shape)
    long, short = max(item.width, item.depth), min(item.width, item.depth)
    return max(abs(long - length), abs(short - breadth))


def built_from(piece: Piece, item: Item) -> Piece:
    """`piece`, keeping its shape, as the item that stands in for it."""
    return piece.but(parts=(piece.parts[0].but(item=item.name, box=item.box), *piece.parts[1:]))


def plays_alike(first: Item, second: Item) -> bool:
    """Whether a board would measure the same with either."""

    def effects(item: Item) -> object:
        part = piece_of(item.but(quantity=1)).parts[0]
        return part.ground, part.sight, part.cover, part.height >= MODEL_HEIGHT

    return effects(first) == effects(second)
