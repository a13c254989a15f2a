"""The lists from which volunteers pack each table, and empty each box."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from terrain_editor.editing import battle
from terrain_editor.events.fitting import fitted
from terrain_editor.events.places import unboxed
from terrain_editor.library.pieces.details import has_assumed_walls
from terrain_editor.model import Event, EventTable, Items, Layout, Piece
from terrain_editor.model.base.english import isolated, shortened
from terrain_editor.model.event import tables_text
from terrain_editor.sheets import wording
from terrain_editor.sheets.event.contents import ALL_DAY, ALL_TABLES
from terrain_editor.sheets.event.published_needs import describe_departures, layouts_to_pack_for
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import STRONG, Block
from terrain_editor.sheets.paper.printing import Section

_ALSO, _ON_THEM, _ASSUMED = "Also bring", "To stand on them", "Assumed to stand on them"
_SHORT_LIST = 300  # Points of height, up to which a list is not split over pages.
_Packing = dict[str, list[str]]
"""Lines to tick off, by box; or by one of the headings above."""


class _Thing(NamedTuple):
    what: str
    item: str = ""
    box: str = ""
    is_feature: bool = False


def packing_lists(event: Event, width: float, by_box: bool) -> Iterator[Section]:
    """Tables that take the same things from the same boxes share a list."""
    alike: dict[object, tuple[_Packing, list[EventTable]]] = {}
    layouts = {id(board.layout): board.layout for *_, board in event.boards()}
    things = {key: _things(layout) for key, layout in layouts.items()}
    choices = layouts_to_pack_for(event)
    kits = {unboxed(table.stock) for table in event.tables}
    for_choices = {kit: [_things(fitted(choice, kit)) for choice in choices] for kit in kits}
    for table in event.tables:
        rounds = [things[id(board.layout)] for board in table.boards]
        packing = _packing(table, rounds + for_choices[unboxed(table.stock)])
        alike.setdefault((table.size, repr(packing)), (packing, []))[1].append(table)
    credit = event.tables[0].boards[0].layout.credit
    tables = event.tables[0].number if len(event.tables) == 1 else ALL_TABLES
    blocks = [block for each in alike.values() for block in _table_list(*each, width)]
    blocks += [line for text in describe_departures(event) for line in flow.paragraph(text, width)]
    subtitle = "Packing lists · these pieces stay on their table all day"
    yield Section(event.heading(tables, ALL_DAY), subtitle, blocks, credit)
    boxes: dict[str, list[Block]] = defaultdict(list)
    for packing, some in alike.values():
        for box in packing.keys() - {_ALSO, _ON_THEM, _ASSUMED, ""}:
            boxes[box] += _titled(f"To {_each_of(some).lower()}", packing[box], width)
    if by_box and boxes:
        blocks = [
            block
            for box, lines in sorted(boxes.items())
            for block in _kept_together([flow.heading(_called(box, "Box: "), width), *lines])
        ]
        yield Section(event.heading(tables, ALL_DAY), "Packing lists, box by box", blocks, credit)


def _table_list(packing: _Packing, tables: list[EventTable], width: float) -> list[Block]:
    blocks = [flow.heading(shortened(_each_of(tables), 70), width, tables[0].size.label)]
    for box, lines in packing.items():
        title = (
            box if box in (_ALSO, _ON_THEM, _ASSUMED, "") else f"From {_called(box, 'the box ')}"
        )
        blocks += _titled(title, lines, width)
    return _kept_together(blocks)


def _each_of(tables: list[EventTable]) -> str:
    return tables_text(table.number for table in tables) + ", each" * (len(tables) > 1)


def _called(box: str, noun: str) -> str:
    """Puts `noun` before the name of a box, unless that is already such as "Box 1"."""
    return ("" if "box" in box.lower().split() else noun) + isolated(shortened(box, 60))


def _titled(title: str, lines: list[str], width: float) -> list[Block]:
    words = flow.paragraph(title, width, STRONG) if title else []
    above = flow.stacked([Block(2), *words], leads=True)
    return [above, *flow.tick_list(lines, width, 2)]


def _kept_together(blocks: list[Block]) -> list[Block]:
    whole = flow.stacked([*blocks, Block(8)])
    return [whole] if whole.height <= _SHORT_LIST else [*blocks, Block(8)]


def _count_needed(kit: Items, rounds: list[Counter[_Thing]]) -> Counter[_Thing]:
    """Count the most that any round needs of each thing.

    An owned piece counts once, though each map may draw it a little differently, and though a
    shared map does not name its box.
    """
    sizes = Counter(name for name, *_ in {(item.name, item.width, item.depth) for item in kit})
    first_names: dict[str, str] = {}
    needed: Counter[_Thing] = Counter()
    for things in rounds:
        renamed: Counter[_Thing] = Counter()
        for thing, count in things.items():
            is_owned = sizes[thing.item] == 1 and not thing.is_feature
            what = first_names.setdefault(thing.item, thing.what) if is_owned else thing.what
            renamed[thing._replace(what=what)] += count
        needed |= renamed
    return needed - Counter(thing._replace(box="") for thing in needed.elements() if thing.box)


def _packing(table: EventTable, rounds: list[Counter[_Thing]]) -> _Packing:
    needed = _count_needed(table.stock, rounds)
    named = Counter((thing.item, thing.box) for thing in needed.elements() if thing.box)
    owned = Counter((item.name, item.box) for item in table.stock for _ in range(item.quantity))
    boxes: dict[str, list[str]] = defaultdict(list)  # A shared board names none.
    for name, box in (owned - named).elements():
        boxes[name].insert(0, box)
    features = {each.name: each.box for item in table.stock for each in item.features}

    def heading(thing: _Thing) -> str:
        if thing.is_feature:
            is_assumed = table.stock and thing.item not in features
            return _ASSUMED if is_assumed else features.get(thing.item) or _ON_THEM
        if thing.box or boxes[thing.item]:
            return thing.box or boxes[thing.item].pop()
        return _ALSO if table.stock else ""

    packing = defaultdict(list)
    counts = Counter((heading(thing), thing.what) for thing in needed.elements())
    last = (_ON_THEM, _ASSUMED, _ALSO)
    for box, what in sorted(counts, key=lambda each: (each[0] in last, each)):
        packing[box].append(f"{counts[box, what]} × {what}")
    return packing


def _things(layout: Layout) -> Counter[_Thing]:
    layout = battle.as_set_up(layout)
    layout = layout.with_pieces(
        piece.but(name=wording.bare_name(layout, piece)) for piece in layout.terrain
    )
    assumed = {piece.parts[0].item for piece in layout.terrain if has_assumed_walls(piece)}
    things = Counter(
        _Thing(what + " (walls assumed)" * (part.item in assumed), part.item, part.box)
        for what, part in wording.things_to_fetch(layout)
    )
    return things + Counter(each for piece in layout.terrain for each in _features(layout, piece))


def _features(layout: Layout, piece: Piece) -> Iterator[_Thing]:
    if has_assumed_walls(piece):
        return
    is_owned = bool(piece.parts[0].item) and piece.parts[0].look == "footprint"
    parts = piece.parts[1:] if is_owned else wording.named_features(layout, piece)
    for part in parts:
        what = f"{isolated(shortened(part.name, 60))}, {layout.units.text(part.height)} high"
        yield _Thing(what, part.name, is_feature=True)
