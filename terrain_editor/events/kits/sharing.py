"""Shares a collection between the tables of a room, so that the tables are alike."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import chain

from terrain_editor.events.kits.dealing import deal_to_tables
from terrain_editor.library.classes import keep_classed_items
from terrain_editor.library.games import NO_GAME
from terrain_editor.library.kit_choice import (
    USUAL_COVERAGE,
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
from terrain_editor.model import Game, Item, Items, Kind, Table, TerrainError
from terrain_editor.model.base.english import count_text, join_words, shorten
from terrain_editor.model.collection import items_of, tally

LEAST = 15
"""The least percentage of a table that terrain must cover, unless the game's own set is sparse."""


def share_out(
    items: Sequence[Item],
    tables: Sequence[Table],
    in_pairs: bool,
    least: float | None = None,
    game: Game = NO_GAME,
) -> list[Items]:
    """Shares a collection equally, and returns each table's kit.

    Raises `TerrainError` if the collection covers less than `least` per cent of the tables.
    """
    usable = usable_items(keep_classed_items(game, items))
    kits = _resident_kits(usable, len(tables))
    least = least_coverage(game) if least is None else least
    _require_coverage(usable, tables, least, wanted_coverage(game))
    boxes = contents_by_box(item for item in usable if not item.table)
    pool, unserved = sum(boxes.values(), Kit()), Counter(tables)
    dealt = [Kit() for _ in tables]
    for size in list(unserved):
        table_count = unserved.pop(size)
        unserved_area = sum(table.area for table in unserved.elements())
        bundles = choose_bundles(pool, size, in_pairs, game, table_count, least, unserved_area)
        indices = [index for index, table in enumerate(tables) if table == size]
        residents = [kits[index] for index in indices]
        bundles = _make_room_for(sum(residents, Kit()), bundles)
        for index, kit in zip(indices, deal_to_tables(bundles, residents), strict=True):
            dealt[index] = kit
        pool -= Counter(chain.from_iterable(bundles.elements()))
    for index, table in enumerate(tables):
        kits[index] += take_from_boxes(dealt[index], boxes)
        name = f"table {index + 1}" if len(tables) > 1 else f"a {table.label} table"
        require_pieces_for(kits[index], name, game)
    return [items_of(kit) for kit in kits]


def share_by_boxes(items: Sequence[Item], tables: Sequence[Table]) -> list[Items]:
    """Gives each table one box as its kit, in the order of the list. Unboxed items are not used."""
    usable = usable_items(items)
    residents = _resident_kits(usable, len(tables))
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


def least_coverage(game: Game) -> int:
    """Returns the percentage of a table below which there is too little terrain for the game."""
    return min(LEAST, round(wanted_coverage(game) * LEAST / USUAL_COVERAGE))


def describe_more(kind: str, count: int) -> str:
    """Returns a phrase such as "3 more hills"."""
    return count_text(count, "more rough area" if kind == Kind.ROUGH else f"more {kind}")


def _resident_kits(items: Sequence[Item], table_count: int) -> list[Kit]:
    """Returns, for each table, the items that the collection says must stay on it.

    Raises `TerrainError` if an item names a table that the event does not have.
    """
    residents = [item for item in items if item.table]
    for item in residents:
        if item.table and item.table > table_count:
            raise TerrainError(
                f"{shorten(item.name)} is kept on table {item.table}, "
                f"but the event has {count_text(table_count, 'table')}."
            )
    numbers = range(1, table_count + 1)
    return [tally(item for item in residents if item.table == number) for number in numbers]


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


def _require_coverage(
    items: Sequence[Item], tables: Sequence[Table], least: float, wanted: float
) -> None:
    """Raises `TerrainError`, saying what is missing, if the items cover under `least` per cent."""
    require_terrain(items)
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
    well, thinly = (
        math.floor(coverage * len(tables) / share) for share in (max(wanted, least), least)
    )
    raise TerrainError(
        f"There is too little terrain: it covers {coverage:.0f}% of "
        f"{count_text(len(tables), 'table')}, and a game needs {least:g}%. In the same mix, that "
        f"takes {needed}. What there is would fill {count_text(well, 'table')} well, or {thinly} "
        "thinly. Or use smaller tables, or lower the least coverage."
    )
