"""The pages from which volunteers pack each table, and empty each box."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.events.changes.tables import TO_BORROW
from terrain_editor.model import Event, EventTable
from terrain_editor.model.base.english import count_text, isolate_right_to_left, shorten
from terrain_editor.model.event import tables_text
from terrain_editor.sheets.content.chapters import UNIT_NAMES
from terrain_editor.sheets.content.fetching.kit_lists import (
    NOT_BOXES,
    KitList,
    PackingList,
    list_borrowed,
    list_kits,
    list_spare,
)
from terrain_editor.sheets.event.contents import page_title
from terrain_editor.sheets.event.warhammer_40k import describe_nonstandard_ruins
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import SMALL, STRONG, PageBlock
from terrain_editor.sheets.paper.printing import Section
from terrain_editor.sheets.wording import join_facts

_ZOOM = 1.15
_SHORT_LIST = 150  # Points of height, up to which a list is not split over pages.
_TITLE_SHARE = 0.22  # Of the width, at the left of a box's lines.
_TABLE_TICK = 46  # The width of a table's number with its box to tick.


def packing_lists(event: Event, width: float, is_whole_room: bool) -> Iterator[Section]:
    """Yields the lists of what to pack for each table. Tables with the same kit share a list.

    For the whole room there follow what to borrow, what is spare, and where each box's pieces go.
    """
    kits, notes = list_kits(event), list(describe_nonstandard_ruins(event))
    borrowed, spare = (list_borrowed(event), list_spare(event)) if is_whole_room else ([], {})

    def typeset(width: float) -> list[PageBlock]:
        """Returns all the lists as blocks of this width."""
        blocks = (
            _typeset_list(
                TO_BORROW, "for the whole room", {"Not in the collection": borrowed}, width
            )
            if borrowed
            else []
        )
        blocks += [block for kit in kits for block in _typeset_kit(kit, width)]
        blocks += [line for text in notes for line in flow.paragraph(text, width, SMALL)]
        if spare:
            by_box = {
                _name_box(box, "In ", "the box ") or "In no box": lines
                for box, lines in spare.items()
            }
            blocks += _typeset_list("Spare", "on no table", by_box, width)
        return blocks + (_typeset_boxes(kits, width) if is_whole_room else [])

    layout = event.tables[0].boards[0].layout
    subtitle = join_facts(
        "Packing lists",
        "these pieces stay with their table all day",
        f"sizes in {UNIT_NAMES[layout.unit]}",
    )
    yield Section(page_title(event), subtitle, flow.zoomed(typeset, width, _ZOOM), layout.credit)


def _typeset_kit(kit: KitList, width: float) -> list[PageBlock]:
    """Returns a kit's list, box by box. One that tables share ends with a tick for each of them."""
    lists = {
        (box or "Pieces")
        if box in (*NOT_BOXES, TO_BORROW)
        else _name_box(box, "From ", "the box "): lines
        for box, lines in kit.lines.items()
    }
    ticks = []
    if kit.tables[1:]:
        numbers = [str(table.number) for table in kit.tables]
        ticks = _titled_tick_list(
            "Tables packed", numbers, width, int((1 - _TITLE_SHARE) * width // _TABLE_TICK)
        )
    note = join_facts(count_text(len(kit.tables), "table") * bool(ticks), kit.tables[0].size.label)
    return _typeset_list(shorten(_name_tables(kit.tables), 70), note, lists, width, ticks)


def _typeset_boxes(kits: list[KitList], width: float) -> list[PageBlock]:
    """Returns where the pieces of each box go. A box that serves only one list needs none."""
    boxes = defaultdict[str, PackingList](lambda: defaultdict(list))
    spellings: dict[str, str] = {}  # "Tub E" and "tub E" are one box.
    for kit in kits:
        for box in sorted(kit.lines.keys() - {*NOT_BOXES, TO_BORROW}):
            name = spellings.setdefault(box.casefold(), box)
            boxes[name][f"To {_name_tables(kit.tables).lower()}"] += kit.lines[box]
    return [
        block
        for box, lists in sorted(boxes.items())
        if len(lists) > 1
        for block in _typeset_list(_name_box(box, "", "Box: "), "where its pieces go", lists, width)
    ]


def _typeset_list(
    title: str, note: str, lists: PackingList, width: float, ending: Sequence[PageBlock] = ()
) -> list[PageBlock]:
    """Returns a heading and titled lines to tick, as one block that no page splits if it is short."""
    heading = flow.heading(title, width, note)
    blocks = [block for entry in lists.items() for block in _titled_tick_list(*entry, width)]
    blocks += ending
    if (whole := flow.stack([heading, *blocks, PageBlock(6)])).height <= _SHORT_LIST:
        return [whole]
    again = flow.heading(f"{title}, continued", width, note)
    return [heading, *(replace(block, header=again) for block in blocks)]


def _name_tables(tables: list[EventTable]) -> str:
    """Returns `Table 3`, or for several tables `Tables 1–4, each`."""
    numbers = tables_text(table.number for table in tables)
    return f"{numbers}, each" if len(tables) > 1 else numbers


def _name_box(box: str, lead: str, noun: str) -> str:
    """Returns a box's name after `lead` and, unless it is already such as `Box 1`, after `noun`."""
    noun = "" if "box" in box.lower().split() else noun
    return f"{lead}{noun}{isolate_right_to_left(shorten(box, 60))}" if box else ""


def _titled_tick_list(
    title: str, lines: list[str], width: float, columns: int = 2
) -> list[PageBlock]:
    """Returns the lines in columns with boxes to tick, with their title at the left and a rule under."""
    indent = _TITLE_SHARE * width
    words = flow.stack(flow.paragraph(title, indent - 6, STRONG))
    first, *others = flow.tick_list(lines, width - indent, columns)
    while others and first.height < words.height:
        first = flow.stack([first, others.pop(0)])

    def paint_rule(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, width, 0.3), QColor("#c8c8c8"))

    *rows, last = [
        flow.with_icon(words.paint, indent, first, words.height + 1),
        *(flow.with_icon(lambda _: None, indent, row) for row in others),
    ]
    return [*rows, flow.stack([last, PageBlock(1.5, paint_rule)])]
