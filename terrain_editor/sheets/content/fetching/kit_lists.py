"""What goes in each table's kit and out of which box, what is spare, and what must be borrowed."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from terrain_editor.editing import battle
from terrain_editor.events.boards.fitting import fill_places
from terrain_editor.events.changes.tables import TO_BORROW
from terrain_editor.events.slots import without_boxes
from terrain_editor.library.games import game_of
from terrain_editor.library.missions.known import placing_of
from terrain_editor.library.missions.objectives import list_placed_markers, make_placed_marker
from terrain_editor.library.pieces.parts.details import has_assumed_walls
from terrain_editor.model import Event, EventTable, Item, Items, Kind, Layout, Piece
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.units import Units
from terrain_editor.model.base.work import allow_cancel
from terrain_editor.sheets.content.effects import height_text
from terrain_editor.sheets.content.fetching.shelf import (
    ShelfSort,
    ShelfThing,
    describe_things,
    footprint_name,
    things_to_fetch,
)
from terrain_editor.sheets.event.warhammer_40k import (
    layouts_to_pack_for,
)
from terrain_editor.sheets.measurements import named_features
from terrain_editor.sheets.wording import sides_text

_ALSO, _ON_THEM, _ASSUMED = "Also bring", "To stand on them", "Assumed to stand on them"
_UNUSED = "In its kit too, though no map has it"
NOT_BOXES = ("", _ON_THEM, _ASSUMED, _UNUSED, _ALSO)
"""The headings of a list that are not the names of boxes."""
PackingList = dict[str, list[str]]
"""Lines to tick off, by box; or by one of the headings above."""


class _PackedThing(NamedTuple):
    """Something that goes in a table's packing list."""

    what: ShelfSort
    item: str = ""
    """Its name in the collection."""
    box: str = ""
    is_feature: bool = False


class _Needs(NamedTuple):
    """What one board needs."""

    counts: Counter[_PackedThing]
    examples: list[ShelfThing]
    """Its pieces, from which a line takes its rough size."""


class KitList(NamedTuple):
    """What to pack for each of some tables, which take the same things from the same boxes."""

    tables: list[EventTable]
    lines: PackingList


def list_kits(event: Event) -> list[KitList]:
    """Returns the lists of what to pack, with the most of each thing that any round can need."""
    alike: dict[object, KitList] = {}
    layouts = {id(board.layout): board.layout for *_, board in event.boards()}
    things = {key: _count_things(layout) for key, layout in layouts.items()}
    choices = layouts_to_pack_for(event)
    kits = {without_boxes(table.stock) for table in event.tables}
    for_choices = {
        kit: [_count_things(fill_places(choice, kit)) for choice in choices] for kit in kits
    }
    for table in event.tables:
        rounds = [things[id(board.layout)] for board in table.boards]
        packing = _make_packing_list(table, rounds + for_choices[without_boxes(table.stock)])
        alike.setdefault((table.size, repr(packing)), KitList([], packing)).tables.append(table)
    return list(alike.values())


def list_spare(event: Event) -> PackingList:
    """Returns the lines of what no table has been given, by box."""
    spare = defaultdict(list)
    for item, count in sorted(event.count_spare().items(), key=_order_by_box):
        spare[item.box].append(_describe_item(item, count, event.tables[0].boards[0].layout.units))
    return spare


def list_borrowed(event: Event) -> list[str]:
    """Returns the lines of all that the tables need and the club does not have."""
    items = {item: count for item, count in event.count_given().items() if item.box == TO_BORROW}
    units = event.tables[0].boards[0].layout.units
    return [_describe_item(*entry, units) for entry in sorted(items.items(), key=_order_by_box)]


def _order_by_box(entry: tuple[Item, int]) -> tuple[str, str]:
    """Returns what sorts counted items by their boxes, and then by their names."""
    return entry[0].box, entry[0].name


def _describe_item(item: Item, count: int, units: Units) -> str:
    """Returns a line such as `2 × Pond, 8 × 5`."""
    breadth, length = sorted((item.width, item.depth))
    name = isolate_right_to_left(shorten(item.name, 60))
    return f"{count} × {name}, {sides_text((length, breadth), units)}"


def _count_needed(kit: Items, rounds: list[Counter[_PackedThing]]) -> Counter[_PackedThing]:
    """Counts the most that any round needs of each thing.

    An owned piece counts once, though each map may draw it a little differently, and though a
    shared map does not name its box.
    """
    sizes = Counter(name for name, *_ in {(item.name, item.width, item.depth) for item in kit})
    first_names: dict[str, ShelfSort] = {}
    needed: Counter[_PackedThing] = Counter()
    for things in rounds:
        renamed: Counter[_PackedThing] = Counter()
        for thing, count in things.items():
            is_owned = sizes[thing.item] == 1 and not thing.is_feature
            what = first_names.setdefault(thing.item, thing.what) if is_owned else thing.what
            renamed[thing._replace(what=what)] += count
        needed |= renamed
    return needed - Counter(thing._replace(box="") for thing in needed.elements() if thing.box)


def _make_packing_list(table: EventTable, rounds: list[_Needs]) -> PackingList:
    """Returns the lines of one table's list, by box, given what each of its rounds needs."""
    needed = _count_needed(table.stock, [needs.counts for needs in rounds])
    named = Counter((thing.item, thing.box) for thing in needed.elements() if thing.box)
    owned = Counter((item.name, item.box) for item in table.stock for _ in range(item.quantity))
    boxes: dict[str, list[str]] = defaultdict(list)  # A shared board names none.
    for name, box in (owned - named).elements():
        boxes[name].insert(0, box)
    features = {feature.name: feature.box for item in table.stock for feature in item.features}

    def box_of(thing: _PackedThing) -> str:
        """Returns the box to take a thing from, using up a place in it; or else another heading."""
        if thing.is_feature:
            is_assumed = table.stock and thing.item not in features
            return _ASSUMED if is_assumed else features.get(thing.item) or _ON_THEM
        if thing.box or boxes[thing.item]:
            return thing.box or boxes[thing.item].pop()
        return _ALSO if table.stock else ""

    packing = defaultdict(list)
    counts = Counter((box_of(thing), thing.what) for thing in needed.elements())
    units = table.boards[0].layout.units
    for box, what in sorted(counts):
        examples = [thing for needs in rounds for thing in needs.examples if thing.sort == what]
        packing[box].append(describe_things(what, counts[box, what], examples, units))
    items = {(item.name, item.box): item for item in table.stock}
    left = Counter((name, box) for name, unused in boxes.items() for box in unused)
    for (name, box), count in sorted(left.items()):
        line = _describe_item(items[name, box], count, units)
        if items[name, box].kind is Kind.CRATE:  # Players put down those that no map does.
            packing[box].append(line)
        else:
            packing[_UNUSED].append(line + f" ({isolate_right_to_left(shorten(box))})" * bool(box))
    order = sorted(packing, key=lambda box: (NOT_BOXES.index(box) if box in NOT_BOXES else 0, box))
    return {box: packing[box] for box in order}


def _count_things(layout: Layout) -> _Needs:
    """Counts the pieces and the features that one board needs."""
    allow_cancel()
    layout = _with_most_markers(battle.before_battle(layout))
    layout = layout.with_pieces(
        piece.but(name=footprint_name(layout, piece)) for piece in layout.terrain
    )
    assumed = {piece.parts[0].item for piece in layout.terrain if has_assumed_walls(piece)}
    examples = list(things_to_fetch(layout))
    counts: Counter[_PackedThing] = Counter()
    for sort, _, part, copies, _ in examples:
        what = sort._replace(note=" (walls assumed)") if part.item in assumed else sort
        counts[_PackedThing(what, part.item, part.box)] += copies
    for piece in layout.terrain:
        counts.update(_features_to_pack(layout, piece))
    return _Needs(counts, examples)


def _with_most_markers(layout: Layout) -> Layout:
    """Returns the board with as many markers as the players' dice could ask them to place."""
    if placing := placing_of(layout):
        for _ in range(placing.count_for(6) - len(list_placed_markers(layout))):
            layout = layout.with_added_pieces(make_placed_marker(layout, 1))
    return layout


def _features_to_pack(layout: Layout, piece: Piece) -> Iterator[_PackedThing]:
    """Yields the features that stand on a piece, unless they are only assumed walls."""
    if has_assumed_walls(piece):
        return
    is_owned = bool(piece.parts[0].item) and piece.parts[0].look == "footprint"
    parts = piece.parts[1:] if is_owned else named_features(layout, piece)
    for part in parts:
        name = isolate_right_to_left(shorten(part.name, 60))
        what = ShelfSort(0, name, size=height_text(game_of(layout), part.height, layout.units))
        yield _PackedThing(what, part.name, is_feature=True)
