"""Spare terrain takes the place of pieces that were still to be borrowed."""

from collections import Counter
from typing import NamedTuple

from terrain_editor.events.changes.swaps import Swap, is_twin, list_fitting_spares, with_swaps
from terrain_editor.events.changes.tables import TO_BORROW, without_items
from terrain_editor.model import Event, EventTable, Item, Items
from terrain_editor.model.base.english import count_text
from terrain_editor.model.collection import tally
from terrain_editor.model.event import tables_text


class FewerLoans(NamedTuple):
    """An event that borrows no more than it must."""

    event: Event
    news: str
    """What to tell the organiser, or "" if no spare has been used."""


def use_spares_for_loans(event: Event) -> FewerLoans:
    """Gives each table spares for what it was to borrow, wherever its boards stay legal.

    A table with a locked board takes only spares of the very same shape. What no table needs to
    borrow leaves the collection.
    """
    spares = event.count_spare() - _count_loans(event.items)
    swaps = {table.number: list[Swap]() for table in event.tables}
    # All the exact matches are made first, so that none is used up as a near one.
    for is_exact in (True, False):
        for table in event.tables:
            if is_exact or not any(board.locked for board in table.boards):
                _add_swaps(table, swaps[table.number], spares, is_exact)
    tables = (with_swaps(t, swaps[t.number]) if swaps[t.number] else t for t in event.tables)
    event = event.but(tables=tuple(tables))
    unused = _count_loans(event.items) - event.count_given()
    event = event.but(items=without_items(event.items, unused))
    return FewerLoans(event, _tell(event, swaps))


def _count_loans(items: Items) -> Counter[Item]:
    """Counts those of the items that are to be borrowed."""
    return tally(item for item in items if item.box == TO_BORROW)


def _add_swaps(table: EventTable, swaps: list[Swap], spares: Counter[Item], is_exact: bool) -> None:
    """Adds to a table's `swaps` one for each piece on loan that a spare fits, and uses that spare up."""
    loans = _count_loans(table.stock) - Counter(swap.lost for swap in swaps)
    for item, count in loans.items():
        for _ in range(count):
            offered = (spare for spare in +spares if not is_exact or is_twin(item, spare))
            if not (spare := next(list_fitting_spares(table, item, offered, swaps), None)):
                break
            spares[spare] -= 1
            swaps.append(Swap(item, spare))


def _tell(event: Event, swaps: dict[int, list[Swap]]) -> str:
    """Returns sentences on which tables have taken spares, and on how much is still to be borrowed."""
    if not (count := sum(map(len, swaps.values()))):
        return ""
    where = tables_text(number for number, made in swaps.items() if made).lower()
    left = _count_loans(event.items).total()
    return (
        f"{count_text(count, 'spare piece')} went to {where}, in place of borrowed terrain. "
        f"Still to borrow: {count_text(left, 'piece') if left else 'nothing'}."
    )
