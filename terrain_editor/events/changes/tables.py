"""Tables join an event, or leave it."""

from collections import Counter
from typing import NamedTuple

from terrain_editor.events.changes.schedule import check_room_to_grow
from terrain_editor.events.kits.extra_table import kit_for_new_table
from terrain_editor.model import Event, EventTable, Item, Items, Table, TerrainError
from terrain_editor.model.collection import items_of, merge_items, tally

TO_BORROW = "To borrow"
"""The box of the pieces that a table needs and the club does not have."""


class NewTables(NamedTuple):
    """Tables that are about to join an event. They have their kits, but no boards yet."""

    event: Event
    """The event without them, but with whatever they lack in its collection."""
    tables: tuple[EventTable, ...]
    lacking: Items
    """What the spare terrain could not give them."""


def draft_new_tables(event: Event, how_many: int, size: Table) -> NewTables:
    """Gives so many new tables their kits from the spare terrain, and the rest from `TO_BORROW`."""
    check_room_to_grow(event, tables=how_many)
    grown, lacking = event, Counter[Item]()
    for _ in range(how_many):
        kit = kit_for_new_table(grown, size)
        borrowed = tuple(item.but(box=TO_BORROW, table=None) for item in kit.lacking)
        lacking += tally(borrowed)
        table = EventTable(grown.lowest_free_number, size, merge_items((*kit.items, *borrowed)))
        items = merge_items((*grown.items, *borrowed)) if borrowed else grown.items
        grown = grown.but(items=items, tables=(*grown.tables, table))
    return NewTables(event.but(items=grown.items), grown.tables[-how_many:], items_of(lacking))


def without_table(event: Event, number: int) -> Event:
    """Returns the event without a table. Its terrain becomes spare, but for what it was to borrow."""
    if len(event.tables) == 1:
        raise TerrainError("That is the only table.")
    [leaving] = (table for table in event.tables if table.number == number)
    borrowed = tally(item for item in leaving.stock if item.box == TO_BORROW)
    return event.but(
        items=without_items(event.items, borrowed),
        tables=tuple(table for table in event.tables if table is not leaving),
    )


def without_items(items: Items, gone: Counter[Item]) -> Items:
    """Returns a list of items less the pieces that are `gone`. Its other rows stay as they are."""
    gone, left = gone.copy(), []
    for item in items:
        taken = min(item.quantity, gone[item.but(quantity=1)])
        gone[item.but(quantity=1)] -= taken
        if not taken or taken < item.quantity:
            left.append(item.but(quantity=item.quantity - taken))
    return tuple(left)
