"""Shares a collection between the tables of a room, so that the tables are alike."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain
from statistics import fmean

from terrain_editor.events.kits.dealing import deal_to_tables
from terrain_editor.events.kits.even import can_follow_set, deal_even_kits
from terrain_editor.events.kits.hall import Hall, TooLittleTerrainError, count_residents
from terrain_editor.events.kits.needs import count_lacking
from terrain_editor.events.kits.stated import deal_crates, deal_stated_kits, states_terrain
from terrain_editor.library.kit_choice import (
    NEARLY_FULL,
    choose_bundles,
    require_pieces_for,
    require_terrain,
    wanted_coverage,
)
from terrain_editor.library.kits import (
    Bundle,
    Kit,
    contents_by_box,
    piece_type,
    take_from_boxes,
    usable_items,
)
from terrain_editor.library.pieces.items import area_of
from terrain_editor.model import Item, Items, Kind, Table, TerrainError
from terrain_editor.model.base.english import count_text, join_words, shorten
from terrain_editor.model.collection import items_of

_TOO_BARE = 2 / 3  # The share of the least coverage below which even kits are not worth playing on.


def share_out(hall: Hall) -> list[Items]:
    """Shares a collection among the room's tables, and returns each one's kit.

    Raises `TerrainError` if there is too little of it.
    """
    items = [*hall.terrain, *hall.crates]
    kits = _resident_kits(items, len(hall.tables))
    require_terrain(hall.terrain)
    if states_terrain(hall):
        dealt = deal_stated_kits(hall)
    else:
        _require_coverage(hall.terrain, hall.tables, hall.least)
        dealt = deal_usual_kits(hall)
        _require_even_coverage(hall, dealt)
    boxes = contents_by_box(item for item in items if not item.table)
    for index, (table, crates) in enumerate(zip(hall.tables, deal_crates(hall), strict=True)):
        name = f"table {index + 1}" if len(hall.tables) > 1 else f"a {table.label} table"
        require_pieces_for(dealt[index] + hall.residents[index], name, hall.game)
        kits[index] += take_from_boxes(dealt[index] + crates, boxes)
    return [items_of(kit) for kit in kits]


def deal_usual_kits(hall: Hall) -> list[Kit]:
    """Returns the terrain that each table gets besides its residents, where no kit is stated.

    Tables with maps of their own get unequal kits, unless even ones by the game's set will do.
    """
    if hall.is_one_map:
        return deal_even_kits(hall)
    if can_follow_set(hall):
        even = deal_even_kits(hall)
        is_nearly_full = min(hall.list_coverages(even)) >= NEARLY_FULL * wanted_coverage(hall.game)
        if is_nearly_full or not _count_lacking_of_set(hall):
            return even
    pool, unserved = hall.free.copy(), Counter(hall.tables)
    dealt = [Kit() for _ in hall.tables]
    for size in list(unserved):
        count = unserved.pop(size)
        others = sum(table.area for table in unserved.elements())
        bundles = choose_bundles(pool, size, hall.in_pairs, hall.game, count, hall.least, others)
        indices = [index for index, table in enumerate(hall.tables) if table == size]
        residents = [hall.residents[index] for index in indices]
        bundles = _make_room_for(sum(residents, Kit()), bundles)
        for index, kit in zip(indices, deal_to_tables(bundles, residents), strict=True):
            dealt[index] = kit
        pool -= Counter(chain.from_iterable(bundles.elements()))
    return dealt


def _count_lacking_of_set(hall: Hall) -> Counter[str]:
    """Counts what must be borrowed, by class, for every table to have the game's set."""
    return count_lacking([hall.set_needs[size] for size in hall.tables], hall.free, hall.residents)


def share_by_boxes(items: Sequence[Item], tables: Sequence[Table]) -> list[Items]:
    """Gives each table one box as its kit, in the order of the list. Unboxed items are not used."""
    usable = usable_items(items)
    crates = [item for item in items if item.kind is Kind.CRATE and item.quantity]
    residents = _resident_kits(usable + crates, len(tables))
    boxes = contents_by_box(item for item in usable if item.box and not item.table)
    if len(boxes) < len(tables):
        raise TerrainError(
            f"The collection has {count_text(len(boxes), 'box', 'boxes')} for "
            f"{count_text(len(tables), 'table')}. Name each piece's box, or share the pieces equally."
        )
    return [
        items_of(kit + Counter({item.but(box=name): count for item, count in box.items()}))
        for kit, (name, box) in zip(residents, boxes.items(), strict=False)
    ]


def describe_more(kind: str, count: int) -> str:
    """Returns a phrase such as "3 more hills"."""
    return count_text(count, "more rough area" if kind == Kind.ROUGH else f"more {kind}")


def _resident_kits(items: Sequence[Item], table_count: int) -> list[Kit]:
    """Returns, for each table, the items that the collection says must stay on it.

    Raises `TerrainError` if an item names a table that the event does not have.
    """
    for item in items:
        if item.table and item.table > table_count:
            raise TerrainError(
                f"{shorten(item.name)} is kept on table {item.table}, "
                f"but the event has {count_text(table_count, 'table')}."
            )
    return count_residents(items, table_count)


def _make_room_for(residents: Kit, bundles: Counter[Bundle]) -> Counter[Bundle]:
    """Returns `bundles` less the piece that is most like each one that already stays on a table.

    A pair is broken only if no single piece will do.
    """
    for item in residents.elements():
        area = area_of(item)
        alike = [bundle for bundle in bundles if piece_type(bundle[0]) == piece_type(item)]
        alike = alike or [bundle for bundle in bundles if 0.5 <= area_of(bundle[0]) / area <= 2]
        if alike:
            replaced = min(alike, key=lambda bundle: (len(bundle), abs(area_of(bundle[0]) - area)))
            bundles = bundles - Counter([replaced]) + Counter((twin,) for twin in replaced[1:])
    return bundles


def _require_coverage(items: Sequence[Item], tables: Sequence[Table], least: float) -> None:
    """Raises `TerrainError`, saying what is missing, if the items cover under `least` per cent."""
    owned_area = sum(area_of(item) * item.quantity for item in items)
    tables_area = sum(table.area for table in tables)
    coverage = 100 * owned_area / tables_area
    if coverage >= least:
        return
    kinds: Counter[str] = Counter()
    for item in items:
        kinds[item.kind] += item.quantity
    shortfall = least * tables_area / 100 / owned_area - 1
    needed = join_words(
        describe_more(kind, math.ceil(count * shortfall)) for kind, count in kinds.most_common()
    )
    raise TooLittleTerrainError(
        f"There is too little terrain: it covers {coverage:.0f}% of "
        f"{count_text(len(tables), 'table')}, and a game needs {least:g}%. In the same mix, that "
        f"takes {needed}. Or use fewer or smaller tables, or lower the least coverage."
    )


def _require_even_coverage(hall: Hall, dealt: Sequence[Kit]) -> None:
    """Raises `TerrainError` if so much is left over from kits for one map that the tables are bare."""
    coverage = fmean(hall.list_coverages(dealt))
    if not hall.is_one_map or coverage >= _TOO_BARE * hall.least:
        return
    spare = hall.free - sum(dealt, Kit())
    families = Counter(hall.classes[item].family for item in spare.elements())
    count = len(hall.tables)
    if odd := [describe_more(kind, count - n) for kind, n in families.most_common(3) if n < count]:
        raise TooLittleTerrainError(
            f"One map for the room needs the same sorts of terrain on every table, and what there "
            f"is {count} of covers only {coverage:.0f}% of a table. Make or borrow "
            f"{join_words(odd)}, or give each table a map of its own."
        )
