"""An event's own collection changes, and its tables' kits and boards are kept true to it."""

from collections import Counter, defaultdict
from typing import NamedTuple

from terrain_editor.events.changes.swaps import Swap, list_fitting_spares, with_swaps
from terrain_editor.model import Event, EventTable, Item, Items, TerrainError
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.collection import tally
from terrain_editor.model.event import tables_text


class CollectionChange(NamedTuple):
    """An event with another collection, and what that has done to its tables."""

    event: Event
    news: list[str]
    """A sentence for each piece that another has replaced."""


def change_collection(event: Event, items: Items) -> CollectionChange:
    """Gives the event these items. A table whose piece is gone or altered gets the spare most like it.

    Raises `TerrainError` if a table would be left without a piece.
    """
    given = event.count_given()
    gone = (given - tally(items)) - (given - tally(event.items))
    spares = tally(items) - given
    swapped = defaultdict[tuple[str, str], set[int]](set)
    changed = event.but(items=items)
    for table in reversed(event.tables):  # The first tables keep what is left.
        lost = tally(table.stock) & gone
        gone -= lost
        if swaps := _take_spares(table, lost, spares):
            changed = changed.with_table(with_swaps(table, swaps))
        for swap in swaps:
            swapped[swap.lost.name, swap.spare.name].add(table.number)
    return CollectionChange(changed, [_tell(*names, numbers) for names, numbers in swapped.items()])


def _take_spares(table: EventTable, lost: Counter[Item], spares: Counter[Item]) -> list[Swap]:
    """Takes from `spares` one for each of a table's lost pieces, or raises if there is none."""
    swaps: list[Swap] = []
    for item in lost.elements():
        if not (spare := next(list_fitting_spares(table, item, +spares, swaps), None)):
            raise TerrainError(
                f"Table {table.number} uses {quote_input(item.name)}, and nothing spare fits in its "
                "place. Put that row back as it was, and use Tables › Piece missing."
            )
        spares[spare] -= 1
        swaps.append(Swap(item, spare))
    return swaps


def _tell(lost: str, spare: str, numbers: set[int]) -> str:
    """Returns the sentence that says on which tables one item has replaced another."""
    if lost == spare:
        return f"{tables_text(numbers)}: {quote_input(lost)} is now as listed."
    return f"{tables_text(numbers)}: {quote_input(spare)} takes the place of {quote_input(lost)}."
