"""Lays a sheet's content out as one nearly square picture, with type large enough for a phone."""

from collections import defaultdict
from collections.abc import Iterator
from string import digits
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter

from terrain_editor.drawing.images.photos import image_of
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.library.games import class_name
from terrain_editor.model import Kind
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.sheets.content.chapters import UNIT_NAMES
from terrain_editor.sheets.content.entries import Paragraph
from terrain_editor.sheets.content.mission.chapter import write_mission_chapter
from terrain_editor.sheets.content.sheet import MapContent, SheetContent
from terrain_editor.sheets.event.room_sheet import MIXED_PLACES
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.measurements import named_features
from terrain_editor.sheets.pages.readings_table import readings_table
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import SMALL, TITLE, PageBlock
from terrain_editor.sheets.paper.printing import Picture
from terrain_editor.sheets.wording import explain_corner, join_facts

_WIDTH, _MARGIN = 520.0, 8.0  # Points.
_LOGO = QSizeF(130, 48)
_MOST_MAP_HEIGHT = 430
_LEAD = Lettering(11, bold=True, colour="#444444")
_LEAST_TITLE = 13  # A title is shrunk as far as this to stay on one line.
_TEXT = Lettering(9)
_NUMBERS = Lettering(9, bold=True)
_KEY_COLUMNS = 3
_NUMBERS_WIDTHS = (26, 70)  # The least and the most.


class PictureHeading(NamedTuple):
    """What stands over a picture's map."""

    event: str
    title: str
    """The round and its mission."""
    tables: str
    logo: str = ""


def chat_picture(heading: PictureHeading, content: SheetContent) -> Picture:
    """Returns the map with its readings, under its heading and over the key to its numbers."""
    width, shown = _WIDTH - 2 * _MARGIN, content.map
    chart = TableMap(shown, width, _MOST_MAP_HEIGHT)
    blocks = [
        _typeset_head(heading, shown.layout.table.label, width),
        chart.block,
        PageBlock(3),
        # A map that is too crowded for its readings has them in a table, which is a key as well.
        *(
            _typeset_key(shown, width)
            if chart.lines
            else readings_table(shown.layout, shown.placements, width)
        ),
        PageBlock(3),
        *(line for text in _list_notes(content) for line in flow.paragraph(text, width, _TEXT)),
        *(flow.paragraph(content.credit, width, SMALL) if content.credit else ()),
    ]
    whole = flow.stack(blocks)

    def paint(painter: QPainter) -> None:
        painter.translate(_MARGIN, _MARGIN)
        whole.paint(painter)

    return Picture(QSizeF(_WIDTH, whole.height + 2 * _MARGIN), paint)


def _typeset_head(heading: PictureHeading, table: str, width: float) -> PageBlock:
    """Returns the words over the map, with any logo at their right."""
    image = image_of(heading.logo)
    size = QSizeF(image.size()).scaled(_LOGO, Qt.AspectRatioMode.KeepAspectRatio) if image else None
    room = width - size.width() - _MARGIN if size else width
    shrunk = TITLE.size * 0.99 * room / TITLE.width(heading.title)
    title = Lettering(min(TITLE.size, max(_LEAST_TITLE, shrunk)), bold=True)
    words = flow.stack(
        [
            *flow.paragraph(heading.event, room, _LEAD),
            *flow.paragraph(heading.title, room, title),
            *flow.paragraph(join_facts(heading.tables, table), room, _LEAD),
        ]
    )
    if not (image and size):
        return words
    frame = QRectF(QPointF(width - size.width(), 0), size)

    def paint_logo(painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(frame, image)

    return flow.with_icon(paint_logo, 0, words, size.height())


def _typeset_key(shown: MapContent, width: float) -> list[PageBlock]:
    """Returns, in columns, the numbers of each sort of thing on the map and what it is."""
    sorts = defaultdict[str, list[str]](list)
    for one in shown.placements:
        name = shorten(one.name, 50)
        counts_as = "" if one.part.kind is Kind.OBJECTIVE else class_name(shown.layout, one.part)
        is_plain = counts_as.casefold() in name.casefold() or named_features(
            shown.layout, one.piece
        )
        names = (name,) if is_plain else (name, shorten(counts_as))
        sorts[": ".join(map(isolate_right_to_left, names))].append(one.label)
    column, cells = width / _KEY_COLUMNS, []
    for text, labels in sorts.items():
        numbers = _join_labels(labels)
        indent = min(max(_NUMBERS.width(numbers) + 7, _NUMBERS_WIDTHS[0]), _NUMBERS_WIDTHS[1])
        row = [flow.RowCell(numbers, indent, _NUMBERS), flow.RowCell(text, column - indent, _TEXT)]
        cells.append(flow.table_row(row))
    return flow.side_by_side(cells, _KEY_COLUMNS, width)


def _join_labels(labels: list[str]) -> str:
    """Returns numbers such as `2, 7`, or `O1–O5` for a run of three or more."""
    prefix = labels[0].rstrip(digits)
    first = int(labels[0].removeprefix(prefix) or 0)
    is_a_run = labels == [f"{prefix}{first + step}" for step in range(len(labels))]
    return f"{labels[0]}–{labels[-1]}" if is_a_run and labels[2:] else ", ".join(labels)


def _list_notes(content: SheetContent) -> Iterator[str]:
    """Yields how to read the map, which tables have which class, and how the mission is set up."""
    layout, measured = content.map.layout, content.map.placements
    if measured:
        if corner := explain_corner(layout):
            yield corner
        swing = " Then swing the piece until its triangle reads right."
        yield (
            f"Red figures are {UNIT_NAMES[layout.unit]} from the edge to a piece's dot."
            + swing * any(one.second for one in measured)
        )
    mixed = (chapter for chapter in content.chapters if chapter.title == MIXED_PLACES)
    for chapter in (*mixed, write_mission_chapter(layout)):
        if texts := [entry.text for entry in chapter.entries if isinstance(entry, Paragraph)]:
            yield " ".join(texts)
