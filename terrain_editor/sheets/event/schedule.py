"""An event's rounds as a list, and the index that leads two players to their layout."""

from collections import defaultdict
from collections.abc import Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.events.room_maps import list_room_maps
from terrain_editor.files.exchange.warhammer_40k.published import PublishedEntry
from terrain_editor.model import Event
from terrain_editor.sheets.book import style
from terrain_editor.sheets.book.listing import ListedMap
from terrain_editor.sheets.book.style import DETAIL, TINT
from terrain_editor.sheets.content.mission.zones import describe_deployment
from terrain_editor.sheets.event import contents
from terrain_editor.sheets.event.room_board import room_layout
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import PageBlock
from terrain_editor.sheets.wording import join_facts

_HOW = (
    "Find your disposition at the left and your opponent's at the top, or the other way round. "
    "Then turn to the page beside the round's letter."
)
_NAME, _ENTRY = Lettering(8.5, bold=True), Lettering(8.5)


def list_round(event: Event, index: int) -> ListedMap:
    """Returns the row of a schedule for the round at `index`."""
    when, title = contents.describe_time(event, index), contents.title_rounds(event)[index]
    if letters := event.rounds[index].letters:
        return ListedMap(when, title, " ".join(letters))
    room, *others = list_room_maps(event, index)
    layout = room_layout(room)
    if others and 2 * len(room.tables) <= len(event.tables):
        title = title._replace(others=join_facts(title.others, "The map depends on your table"))
    note = contents.describe_setup(event, index) or describe_deployment(layout)
    return ListedMap(when, title, layout, note)


def typeset_index(pages: Mapping[PublishedEntry, int], width: float) -> PageBlock:
    """Returns a square table with the pages of each pair of dispositions; nothing, if there are none."""
    if not pages:
        return PageBlock(0)
    cells = defaultdict[frozenset[str], list[str]](list)
    for entry, page in pages.items():
        cells[frozenset(entry.dispositions)].append(f"{entry.letter}: page {page}")
    names = sorted({name for pair in cells for name in pair})
    column = width / (len(names) + 1)

    def set_row(name: str, entries: list[list[str]], lettering: Lettering) -> PageBlock:
        texts = [(_NAME.wrap(name, column - 8), _NAME), *((one, lettering) for one in entries)]
        row = [flow.stack(style.set_lines(lines, column, own, 0)) for lines, own in texts]
        [strip] = flow.side_by_side(row, len(row), width)
        return flow.stack([flow.shifted(strip, 6, 3.5), PageBlock(4)])

    rows = [set_row("", [_NAME.wrap(name, column - 8) for name in names], _NAME)]
    rows += (
        set_row(name, [cells[frozenset((name, other))] for other in names], _ENTRY)
        for name in names
    )
    return flow.stack(
        [
            style.section_heading("Index of layouts, by dispositions", width),
            *flow.paragraph(_HOW, width, DETAIL),
            PageBlock(4),
            *(_on_tint(row, width) if at % 2 else row for at, row in enumerate(rows)),
        ]
    )


def _on_tint(block: PageBlock, width: float) -> PageBlock:
    """Returns a block on a tint across the page."""

    def paint(painter: QPainter) -> None:
        painter.fillRect(QRectF(0, 0, width, block.height), QColor(TINT))
        block.paint(painter)

    return PageBlock(block.height, paint)
