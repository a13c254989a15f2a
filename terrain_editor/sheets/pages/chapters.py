"""Sets the chapters of a sheet's text as blocks for paper."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby

import shapely
from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QPainter

from terrain_editor.drawing.borders import border_strokes
from terrain_editor.drawing.lines import paint_marks
from terrain_editor.drawing.looks.buildings import paint_opening_sign
from terrain_editor.drawing.paths import pen
from terrain_editor.drawing.pieces import paint_piece_in, paint_strokes
from terrain_editor.drawing.sketch import Style
from terrain_editor.library.missions.known import MissionMark
from terrain_editor.model import Ground, Part
from terrain_editor.model.base.geometry import rectangle
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.model.pieces.profile import OpeningSort
from terrain_editor.sheets.content.entries import (
    Chapter,
    MarkKey,
    Paragraph,
    SheetEntry,
    ShelfLine,
    SignKey,
    TerrainKey,
)
from terrain_editor.sheets.map.table_map import THIN_LINE
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import BODY, SMALL, STRONG, PageBlock

_KEY_COLUMNS = {TerrainKey: 170, SignKey: 130, MarkKey: 130}  # The least width of a column of each.
_SHORT_PARAGRAPH = 4  # Lines, up to which it stays in one column.
_SAMPLE_HEIGHT = 12
_MOST_NUMBERS = 8  # Beside a line of the shelf list.
_NUMBERS_WIDTH = 40.0  # They get more where the line leaves more.
_TICK_WIDTH = 16


def typeset_chapter(chapter: Chapter, width: float) -> list[PageBlock]:
    """Returns a chapter's heading and entries as blocks of this width; none if it is empty."""
    if not chapter.entries:
        return []
    *blocks, last = [flow.heading(chapter.title, width), *typeset_entries(chapter.entries, width)]
    if isinstance(chapter.entries[-1], Paragraph):  # Even one of a single line is not left alone.
        blocks[-1] = replace(blocks[-1], keeps_with_next=True)
    return [*blocks, last]


def typeset_entries(entries: Sequence[SheetEntry], width: float) -> list[PageBlock]:
    """Returns entries as blocks of this width. Lines of the key go side by side if there is room."""
    blocks = []
    for form, group in groupby(entries, type):
        run = list(group)
        if form not in _KEY_COLUMNS:
            blocks += [block for entry in run for block in _typeset_entry(entry, width)]
            continue
        across = min(int(width // _KEY_COLUMNS[form]) or 1, len(run))
        cells = [flow.stack(_typeset_entry(entry, width / across)) for entry in run]
        blocks += flow.side_by_side(cells, across, width)
        if form is TerrainKey:
            blocks.append(PageBlock(2))
    return blocks


def _typeset_entry(entry: SheetEntry, width: float) -> list[PageBlock]:
    """Returns one entry as blocks of this width."""
    match entry:
        case Paragraph():
            lines = flow.paragraph(entry.text, width, BODY if entry.is_prominent else SMALL)
            if len(lines) > _SHORT_PARAGRAPH:
                return lines
            return [*(replace(line, keeps_with_next=True) for line in lines[:-1]), *lines[-1:]]
        case ShelfLine():
            return [_typeset_shelf_line(entry, width)]
        case TerrainKey():
            return [
                _typeset_key_line(partial(_paint_part, entry.sample), 22, entry.text, width - 26)
            ]
        case SignKey():
            return [_typeset_key_line(partial(_paint_sign, entry.sign), 27, entry.text, width - 29)]
        case MarkKey():
            return [_typeset_key_line(partial(_paint_mark, entry.mark), 27, entry.text, width - 29)]


def _typeset_shelf_line(line: ShelfLine, width: float) -> PageBlock:
    """Returns a box to tick, what to fetch, and the pieces' numbers unless there are too many."""
    shown = ", ".join(line.numbers) if len(line.numbers) <= _MOST_NUMBERS else ""
    spare = width - BODY.width(line.text) - _TICK_WIDTH - 1
    numbers_width = min(STRONG.width(shown) + 1, max(spare, _NUMBERS_WIDTH))
    [tick] = flow.tick_list([line.text], width - numbers_width, 1)
    rows = STRONG.wrap(shown, numbers_width)
    height = max(tick.height, len(rows) * STRONG.height + 1)

    def paint(painter: QPainter) -> None:
        tick.paint(painter)
        for index, row in enumerate(rows):
            STRONG.draw(painter, width, index * STRONG.height, row, align=1)
        painter.setPen(pen("#c8c8c8", 0.3))  # It leads the eye from the words to their numbers.
        painter.drawLine(QLineF(0, height - 0.3, width, height - 0.3))

    return PageBlock(height, paint)


def _typeset_key_line(
    paint_sample: Callable[[QPainter], None], indent: float, text: str, text_width: float
) -> PageBlock:
    """Returns a small picture, with its meaning `indent` to the right of it."""
    words = flow.stack(flow.paragraph(text, text_width, SMALL))
    return flow.with_icon(paint_sample, indent, words, _SAMPLE_HEIGHT)


def _paint_part(part: Part, painter: QPainter) -> None:
    """Paints a small picture of a part for the key."""
    paint_piece_in(
        painter, assemble_piece("", [part]), QRectF(0, -1, 19, _SAMPLE_HEIGHT), Style.PAPER
    )


def _paint_mark(mark: MissionMark, painter: QPainter) -> None:
    """Paints a sample of one of a mission's marks for the key, as a small box or one edge of it."""
    box = shapely.box(1, 1, 23, 9.5)
    shape = box if mark.shape.area else shapely.LineString([(1, 9.5), (23, 9.5)])
    paint_marks(painter, [mark._replace(shape=shape)], box.buffer(0.5), THIN_LINE)


def _paint_sign(sign: Ground | OpeningSort, painter: QPainter) -> None:
    """Paints a sample of a ground's border, or the sign of an opening, for the key."""
    if isinstance(sign, Ground):
        painter.translate(12, 5)
        painter.scale(6, 6)
        paint_strokes(painter, border_strokes(shapely.Polygon(rectangle(3.6, 1.4)), sign))
    else:
        paint_opening_sign(painter, sign, QRectF(0, -1, 24, _SAMPLE_HEIGHT))
