"""Decides what is packed for each table: a box, an equal share, or what the chosen maps need."""

from collections import Counter
from collections.abc import Callable, Sequence

from terrain_editor.events.kits.fullness import FullTable
from terrain_editor.events.kits.hall import Hall, TooLittleTerrainError, least_coverage
from terrain_editor.events.kits.needs import Classes
from terrain_editor.events.kits.sharing import describe_more, share_by_boxes, share_out
from terrain_editor.events.request import EventRequest
from terrain_editor.events.slots import Slot, slot_of
from terrain_editor.library.games import game_of
from terrain_editor.model import Event, Item, Items, Layout, TerrainError
from terrain_editor.model.base.english import count_text, join_words
from terrain_editor.model.collection import items_of, tally
from terrain_editor.rulesets import registry

Shortage = Counter[tuple[str, str]]
"""How many pieces are missing, by their kind and their size as text."""


def kits_for(request: EventRequest) -> list[Items]:
    """Returns each table's kit. Raises `TerrainError` if the collection is too small for them."""
    if not request.items:
        return [()] * len(request.tables)
    if request.kits == "boxes":
        return list(share_by_boxes(request.items, request.tables))
    if not request.chosen_maps:
        hall = hall_for(request)
        try:
            return share_out(hall)
        except TooLittleTerrainError as error:
            count = FullTable(hall).count_tables()
            enough = f" There is enough for {count_text(count, 'full table')}." if count else ""
            raise TerrainError(f"{error}{enough}") from None
    if shortage := find_shortage(request):
        needed = describe_shortage(shortage)
        raise TerrainError(
            f"There is too little terrain for that layout on every table: it takes {needed}. "
            f"What there is builds it on {count_text(count_buildable_tables(request), 'table')}."
        )
    return [items_of(kit.items) for kit in _pack_for_maps(request, len(request.tables))]


def hall_for(request: EventRequest) -> Hall:
    """Returns the request's tables and collection, with all that decides how it is shared out."""
    target, game = registry.search_target_for(request.rules), game_of(request.rules)
    return Hall(
        request.items,
        request.tables,
        Classes(game),
        least_coverage(game) if request.least is None else request.least,
        in_pairs=bool(target and target.in_pairs),
        is_one_map=any(asked.round.is_shared for asked in request.rounds),
        kit=request.kit,
    )


def find_shortage(request: EventRequest, tables: int = 0) -> Shortage:
    """Returns what the collection lacks to build the chosen maps on so many tables, or on all."""
    return _count_missing(_pack_for_maps(request, tables or len(request.tables)))


def with_kits_for_maps(event: Event, maps: Sequence[Layout]) -> Event:
    """Returns the event with spare pieces added to any kit that could not build these chosen maps.

    Raises `TerrainError`, saying what is lacking, if the spares are not enough.
    """
    if not event.items:
        return event
    slots = _list_slots(maps)
    kits = [_KitBuilder(table.number, slots, table.stock) for table in event.tables]
    _fill_kits(kits, slots, event.count_spare())
    if shortage := _count_missing(kits):
        raise TerrainError(
            f"There is too little terrain for that layout on every table: it takes "
            f"{describe_shortage(shortage)}. Add them to the event's collection first."
        )
    tables = (
        table if kit.items == tally(table.stock) else table.but(stock=items_of(kit.items))
        for table, kit in zip(event.tables, kits, strict=True)
    )
    return event.but(tables=tuple(tables))


def _count_missing(kits: Sequence["_KitBuilder"]) -> Shortage:
    """Counts the slots that the kits still need items for."""
    return Counter((slot.kind, slot.size) for kit in kits for slot in kit.missing_slots())


def describe_shortage(shortage: Shortage) -> str:
    """Returns a phrase such as "4 more ruins of 12×6 and 1 more hill of 8×5"."""
    return join_words(
        f"{describe_more(kind, count)} of {size}" for (kind, size), count in shortage.most_common()
    )


def count_buildable_tables(request: EventRequest) -> int:
    """Returns the most tables on which the collection can build the chosen maps at once."""
    largest = max(len(layout.terrain) for layout in request.chosen_maps)
    low, high = 0, min(999, tally(request.items).total() // max(1, largest))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (low, middle - 1) if find_shortage(request, middle) else (middle, high)
    return low


class _KitBuilder:
    """Gathers one table's kit for several maps. They are played in turn, so they share its items."""

    def __init__(self, number: int, maps: list[tuple[Slot, ...]], packed: Items = ()) -> None:
        self.items = tally(packed)
        self._table_number = number
        self._unfilled = [list(places) for places in maps]
        self._used: list[Counter[Item]] = [Counter() for _ in maps]

    def fill(self, pool: Counter[Item], choices: Callable[[Slot], list[Item]]) -> None:
        """Fills what slots it can, from the kit's own items or else from `pool`.

        `choices` gives the items that suit a slot, the best first.
        """
        for slots, used in zip(self._unfilled, self._used, strict=True):
            for slot in list(slots):
                spare = (item for item in choices(slot) if self.items[item] > used[item])
                if item := next(spare, None) or self._take(pool, choices(slot)):
                    used[item] += 1
                    slots.remove(slot)

    def missing_slots(self) -> list[Slot]:
        """Returns the slots that the kit still needs items for, to build each of its maps."""
        most: Counter[Slot] = Counter()
        for slots in self._unfilled:
            most |= Counter(slots)
        return list(most.elements())

    def _take(self, pool: Counter[Item], choices: list[Item]) -> Item | None:
        """Moves the first available of `choices` from the pool into the kit, and returns it.

        An item that stays on this table comes before it, and so does a copy of it from a box that
        the kit already draws on.
        """
        available = [
            item for item in choices if pool[item] and item.table in (None, self._table_number)
        ]
        if not available:
            return None
        first, boxes = available[0], {item.box for item in self.items}
        candidates = (item for item in available if item.but(box=first.box) == first or item.table)
        taken = max(candidates, key=lambda item: (bool(item.table), item.box in boxes))
        pool[taken] -= 1
        self.items[taken] += 1
        return taken


def _pack_for_maps(request: EventRequest, tables: int) -> list[_KitBuilder]:
    """Packs a kit for each of so many tables, to build the request's chosen maps."""
    maps = _list_slots(request.chosen_maps)
    kits = [_KitBuilder(number, maps) for number in range(1, tables + 1)]
    _fill_kits(kits, maps, tally(request.items))
    return kits


def _list_slots(maps: Sequence[Layout]) -> list[tuple[Slot, ...]]:
    """Returns the slots of each of the maps that differ in them."""
    slots = (sorted(slot_of(piece.parts[0]) for piece in layout.terrain) for layout in maps)
    return sorted({tuple(reversed(map_slots)) for map_slots in slots})


def _fill_kits(kits: list[_KitBuilder], maps: list[tuple[Slot, ...]], pool: Counter[Item]) -> None:
    """Fills the kits from `pool`. All get the pieces of just the right size before any makes do."""
    slots = {slot for map_slots in maps for slot in map_slots}
    items = dict.fromkeys((*pool, *(item for kit in kits for item in kit.items)))
    for suits in (Slot.is_matched_by, Slot.is_nearly_matched_by):
        choices = {
            slot: sorted((item for item in items if suits(slot, item)), key=slot.sort_key)
            for slot in slots
        }
        for kit in kits:
            kit.fill(pool, choices.__getitem__)
