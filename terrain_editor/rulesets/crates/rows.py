"""Lays out rows of crates from the supply that is available."""

from collections.abc import Iterator
from random import Random

from terrain_editor.editing.arranging import own_size
from terrain_editor.library import stock
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.model import Kind, Layout, Piece, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.rulesets.crates.types import crate_types, make_crate


def supply_of(layout: Layout) -> dict[Piece, int]:
    """Returns how many of each crate there are. Raises if the collection has none at all."""
    if layout.stock is None:
        return {make_crate(key): limits.QUANTITY for key in crate_types()}
    if not any(item.kind is Kind.CRATE and item.quantity for item in layout.stock):
        raise TerrainError("Your collection has no crates. Add some, or leave crates out.")
    left = stock.count_remaining(layout, layout.stock)
    return {piece_of(item): spare for item, spare in left.items() if item.kind is Kind.CRATE}


def lay_row(
    length: float, supply: dict[Piece, int], chance: Random, large: bool
) -> Iterator[Piece]:
    """Yields crates side by side from x = 0, with their backs on y = 0, taking them from `supply`."""
    x = 0.0

    def fits(piece: Piece) -> bool:
        return supply[piece] > 0 and ((not x and not large) or x + own_size(piece)[0] <= length)

    while fitting := list(filter(fits, supply)):
        weights = [own_size(piece)[0] ** (1 if large else -1) for piece in fitting]
        [piece] = chance.choices(fitting, weights)
        wide, deep = own_size(piece)
        supply[piece] -= 1
        yield piece.at((x + wide / 2, -deep / 2))
        x += wide
