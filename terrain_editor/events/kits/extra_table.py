"""Finds a kit among an event's spare terrain for a table that is added after the planning."""

from collections import Counter
from itertools import cycle
from typing import NamedTuple

from terrain_editor.events.kits.needs import Classes
from terrain_editor.events.kits.rows import measure_size_difference
from terrain_editor.events.slots import slot_of
from terrain_editor.library.classes import keep_classed_items
from terrain_editor.library.games import NO_GAME, game_of
from terrain_editor.library.kits import Kit, total_area, usable_items
from terrain_editor.library.pieces.items import area_of, can_be_laid_out, piece_of
from terrain_editor.model import Event, EventTable, Item, Items, Kind, Table
from terrain_editor.model.collection import items_of, tally

_MOST_TRIED = 12  # Of the different kits that the other tables have.


class NewKit(NamedTuple):
    """The terrain for a table that is added to an event."""

    items: Items
    """What it gets from the event's spare terrain."""
    lacking: Items
    """What must be borrowed to complete it, as copies of what the other tables have, in no box."""


def list_spare_items(event: Event) -> Items:
    """Returns what is in the event's collection but in no table's kit."""
    return items_of(event.count_spare())


def kit_for_new_table(event: Event, size: Table) -> NewKit:
    """Returns the kit for one more table, as like the others' as the spare terrain allows.

    Where each table has a box, it gets the next whole box if there is one. With no collection, it
    needs nothing. The table is taken to have the lowest free number.
    """
    if not event.items:
        return NewKit((), ())
    boards = event.tables[0].boards
    classes = Classes(game_of(boards[0].layout) if boards else NO_GAME)
    number = event.lowest_free_number
    spare = tally(item for item in list_spare_items(event) if item.table in (None, number))
    residents = Kit({item: count for item, count in spare.items() if item.table})
    if event.kits == "boxes" and (box := _find_whole_box(event, spare)):
        return NewKit(items_of(box | residents), ())
    # A layout that was chosen has no stock of its own, and holds only for pieces of about its sizes.
    keeps_sizes = any(board.layout.stock is None for board in boards)
    pool = Kit({item: spare[item] for item in keep_classed_items(classes.game, spare)})
    matches = [
        _match(classes, model, pool, keeps_sizes)
        for model in _list_model_kits(event, classes, size, keeps_sizes)
    ]
    best = min(matches, key=lambda match: (match.lacking.total(), match.difference))
    return NewKit(items_of(best.found | residents), items_of(best.lacking))


class _KitMatch(NamedTuple):
    """The spare pieces that were found for a kit, the rest of it, and how unlike it they are."""

    found: Kit
    lacking: Kit
    difference: float


def _find_whole_box(event: Event, spare: Kit) -> Kit:
    """Returns the terrain in the first box that no table draws on, or nothing if there is none."""
    opened = {item.box for table in event.tables for item in table.stock if not item.table}
    unopened = [item for item in usable_items(spare) if item.box and item.box not in opened]
    return Kit({item: spare[item] for item in unopened if item.box == unopened[0].box})


def _list_model_kits(event: Event, classes: Classes, size: Table, keeps_sizes: bool) -> list[Kit]:
    """Returns the kits that most tables of this size follow their maps with, the commonest first.

    With no table of the size, those of the nearest are scaled to it, unless the kit was stated.
    """
    sizes = dict.fromkeys(table.size for table in event.tables)
    nearest = min(sizes, key=lambda other: (other != size, abs(other.area - size.area)))
    by_families: dict[object, Counter[Items]] = {}
    for table in event.tables:
        if table.size == nearest:
            kit = _count_to_copy(event, table)
            families = Counter(classes[item].family for item in kit.elements())
            by_families.setdefault(frozenset(families.items()), Counter())[items_of(kit)] += 1
    usual = max(by_families.values(), key=Counter.total)
    kits = [tally(kit) for kit, _ in usual.most_common(_MOST_TRIED)]
    if nearest == size or keeps_sizes or any(line.of != Kind.CRATE for line in event.kit):
        return kits
    return [_scale_kit(classes, kit, size.area / nearest.area) for kit in kits]


def _count_to_copy(event: Event, table: EventTable) -> Kit:
    """Counts a table's kit without its boxes, and without crates that are only there to stay."""
    has_crates = any(line.of == Kind.CRATE and line.count for line in event.kit)
    return tally(
        item.but(box="", table=None)
        for item in table.stock
        if has_crates or not (item.kind is Kind.CRATE and item.table)
    )


def _scale_kit(classes: Classes, kit: Kit, share: float) -> Kit:
    """Returns a kit of the same pieces that covers this share of the area, with each class in turn."""
    ranked, seen = [], Counter[str]()
    for item in filter(can_be_laid_out, kit.elements()):
        seen[classes[item].key] += 1
        ranked.append((seen[classes[item].key], item))
    in_turn = [item for _, item in sorted(ranked, key=lambda entry: entry[0])]
    scaled, due = kit - Kit(in_turn), share * total_area(in_turn)
    for count, item in enumerate(cycle(in_turn)):
        if count and due <= area_of(item) / 2:
            break
        scaled[item] += 1
        due -= area_of(item)
    return scaled


def _match(classes: Classes, model: Kit, pool: Kit, keeps_sizes: bool) -> _KitMatch:
    """Finds a spare piece of the same family for each of a kit's, the closest matches first."""
    pairs = [
        (
            (classes.key_of(item) != classes.key_of(wanted), not item.table),
            measure_size_difference(item, wanted) + (item.name != wanted.name) / 100,
            wanted,
            item,
        )
        for wanted in model
        for item in pool
        if _can_stand_in(classes, item, wanted, keeps_sizes)
    ]
    found, lacking, difference = Kit(), model.copy(), 0.0
    for (is_other_class, _), apart, wanted, item in sorted(pairs, key=lambda pair: pair[:2]):
        count = min(lacking[wanted], pool[item] - found[item])
        found[item] += count
        lacking[wanted] -= count
        difference += count * (apart + is_other_class)
    return _KitMatch(+found, +lacking, difference)


def _can_stand_in(classes: Classes, item: Item, wanted: Item, keeps_sizes: bool) -> bool:
    """Tells whether a spare item can take the place on a map that `wanted` has on another table."""
    if keeps_sizes:
        return slot_of(piece_of(wanted).parts[0]).is_nearly_matched_by(item)
    if not (can_be_laid_out(item) and can_be_laid_out(wanted)):
        return item.kind is wanted.kind
    return classes[item].family is classes[wanted].family
