"""The lists from which volunteers pack each table, and empty each box."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from terrain_editor.editing import battle
from terrain_editor.events.fitting import fit_kit_to_map
from terrain_editor.events.slots import without_boxes
from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.details import has_assumed_walls
from terrain_editor.model import Event, EventTable, Items, Layout, Piece
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.event import tables_text
from terrain_editor.sheets.content.effects import height_text
from terrain_editor.sheets.content.shelf import (
    ShelfSort,
    ShelfThing,
    describe_things,
    footprint_name,
    things_to_fetch,
)
from terrain_editor.sheets.event.contents import page_title
from terrain_editor.sheets.event.warhammer_40k import (
    describe_nonstandard_ruins,
    layouts_to_pack_for,
)
from terrain_editor.sheets.measurements import named_features
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import STRONG, PageBlock
from terrain_editor.sheets.paper.printing import Section

_ALSO, _ON_THEM, _ASSUMED = "Also bring", "To stand on them", "Assumed to stand on them"
_SHORT_LIST = 300  # Points of height, up to which a list is not split over pages.
_PackingList = dict[str, list[str]]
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


def packing_lists(event: Event, width: float, by_box: bool) -> Iterator[Section]:
    """Yields the lists of what to pack for each table and then, if `by_box`, the same by box.

    Tables that take the same things from the same boxes share a list.
    """
    alike: dict[object, tuple[_PackingList, list[EventTable]]] = {}
    layouts = {id(board.layout): board.layout for *_, board in event.boards()}
    things = {key: _count_things(layout) for key, layout in layouts.items()}
    choices = layouts_to_pack_for(event)
    kits = {without_boxes(table.stock) for table in event.tables}
    for_choices = {
        kit: [_count_things(fit_kit_to_map(choice, kit)) for choice in choices] for kit in kits
    }
    for table in event.tables:
        rounds = [things[id(board.layout)] for board in table.boards]
        packing = _make_packing_list(table, rounds + for_choices[without_boxes(table.stock)])
        alike.setdefault((table.size, repr(packing)), (packing, []))[1].append(table)
    credit = event.tables[0].boards[0].layout.credit
    blocks = [
        block
        for packing, tables in alike.values()
        for block in _typeset_packing_list(packing, tables, width)
    ]
    blocks += [
        line for text in describe_nonstandard_ruins(event) for line in flow.paragraph(text, width)
    ]
    subtitle = "Packing lists · these pieces stay on their table all day"
    yield Section(page_title(event), subtitle, blocks, credit)
    boxes: dict[str, list[PageBlock]] = defaultdict(list)
    for packing, tables in alike.values():
        for box in packing.keys() - {_ALSO, _ON_THEM, _ASSUMED, ""}:
            boxes[box] += _titled_tick_list(
                f"To {_name_tables(tables).lower()}", packing[box], width
            )
    if by_box and boxes:
        blocks = [
            block
            for box, lines in sorted(boxes.items())
            for block in _keep_together_if_short(
                [flow.heading(_name_box(box, "Box: "), width), *lines]
            )
        ]
        yield Section(page_title(event), "Packing lists, box by box", blocks, credit)


def _typeset_packing_list(
    packing: _PackingList, tables: list[EventTable], width: float
) -> list[PageBlock]:
    """Returns the list that these tables share as blocks, with a heading for each box."""
    blocks = [flow.heading(shorten(_name_tables(tables), 70), width, tables[0].size.label)]
    for box, lines in packing.items():
        title = (
            box if box in (_ALSO, _ON_THEM, _ASSUMED, "") else f"From {_name_box(box, 'the box ')}"
        )
        blocks += _titled_tick_list(title, lines, width)
    return _keep_together_if_short(blocks)


def _name_tables(tables: list[EventTable]) -> str:
    """Returns `Table 3`, or for several tables `Tables 1–4, each`."""
    numbers = tables_text(table.number for table in tables)
    return f"{numbers}, each" if len(tables) > 1 else numbers


def _name_box(box: str, noun: str) -> str:
    """Returns a box's name with `noun` before it, unless the name is already such as `Box 1`."""
    return ("" if "box" in box.lower().split() else noun) + isolate_right_to_left(shorten(box, 60))


def _titled_tick_list(title: str, lines: list[str], width: float) -> list[PageBlock]:
    """Returns the lines in two columns with boxes to tick, under a title if there is one."""
    words = flow.paragraph(title, width, STRONG) if title else []
    above = flow.stack([PageBlock(2), *words], keeps_with_next=True)
    return [above, *flow.tick_list(lines, width, 2)]


def _keep_together_if_short(blocks: list[PageBlock]) -> list[PageBlock]:
    """Returns the blocks and a gap, as one block that no page break splits if they are short."""
    whole = flow.stack([*blocks, PageBlock(8)])
    return [whole] if whole.height <= _SHORT_LIST else [*blocks, PageBlock(8)]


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


def _make_packing_list(table: EventTable, rounds: list[_Needs]) -> _PackingList:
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
    last = (_ON_THEM, _ASSUMED, _ALSO)
    for box, what in sorted(counts, key=lambda line: (line[0] in last, line)):
        examples = [thing for needs in rounds for thing in needs.examples if thing.sort == what]
        units = table.boards[0].layout.units
        packing[box].append(describe_things(what, counts[box, what], examples, units))
    return packing


def _count_things(layout: Layout) -> _Needs:
    """Counts the pieces and the features that one board needs."""
    layout = battle.before_battle(layout)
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
