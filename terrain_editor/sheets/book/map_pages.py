"""A published map on one upright page: its title, the map, and its chapters in two columns."""

import math
from collections.abc import Callable, Sequence
from functools import cache
from itertools import product

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.model import Layout
from terrain_editor.sheets.book import style
from terrain_editor.sheets.book.pictures import board_picture, fit_picture
from terrain_editor.sheets.book.style import GUTTER
from terrain_editor.sheets.content.entries import Chapter, Paragraph, ShelfLine
from terrain_editor.sheets.content.sheet import SheetContent
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.pages.chapters import typeset_entries
from terrain_editor.sheets.pages.readings_table import readings_table
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import BODY, SMALL, PageBlock
from terrain_editor.sheets.paper.printing import Paper

PictureMaker = Callable[[float, float], PageBlock]
"""Takes the most width and height that a page's picture may have."""
MOST_SMALL_MAPS = 6
"""How many small maps go on one page."""
# The picture's share of the page's height, and how much larger the text may be than on a setup sheet.
_FITS = {
    0.72: (1.35, 1.25, 1.15),
    0.66: (1.25, 1.15),
    0.6: (1.25, 1.15, 1.05),
    0.55: (1.15, 1.05),
    0.5: (1.0,),
    0.45: (0.95,),
    0.4: (0.9,),
}
_OVER_THE_TEXT = 4.0
_LONGEST_LEAD = 700  # Letters. A longer set-up note stays in its chapter.
_CAPTION = Lettering(11, bold=True)
_UNDER_A_MAP = 8.0
_Chapters = Sequence[Chapter]


def typeset_sheet_page(head: PageBlock, content: SheetContent, paper: Paper) -> list[PageBlock]:
    """Returns a sheet's content under `head`. A board too crowded for readings has a table of them."""
    charts: list[TableMap] = []

    def make_map(width: float, height: float) -> PageBlock:
        charts.append(TableMap(content.map, width, height))
        return charts[-1].block

    blocks = typeset_map_page(head, make_map, content.chapters, paper)
    if not charts[-1].lines and any(one.spots for one in content.map.placements):
        blocks += readings_table(content.map.layout, content.map.placements, paper.text_width)
    return blocks


def typeset_map_page(
    head: PageBlock, make_picture: PictureMaker, chapters: _Chapters, paper: Paper
) -> list[PageBlock]:
    """Returns a page, on which the text and then the picture shrink until all fits.

    Only text that is too long even then runs on.
    """
    width, height = paper.text_width, paper.full_height
    lead, chapters = _take_lead(chapters)
    top = flow.stack([head, style.panel(lead, width)] if lead else [head])
    texts = cache(lambda scale: [_typeset_chapter(one, width, scale) for one in chapters])
    for share, scales in _FITS.items():
        picture = flow.stack([make_picture(width, height * share), PageBlock(_OVER_THE_TEXT)])
        room = height - top.height - picture.height
        for share_out, scale in product((_share_whole_chapters, _share_lines), scales):
            [text] = flow.side_by_side(share_out(texts(scale)), 2, width + GUTTER)
            if text.height <= room:
                return [flow.stack([top, picture, text])]
    picture = make_picture(width, height * 0.55)
    blocks = [block for one in chapters for block in _typeset_chapter(one, width, 1.15)]
    first, rest = flow.fill_columns(blocks, [height - top.height - picture.height] * 2)
    later = flow.balance(rest, 2 * math.ceil(len(flow.paginate(rest, height)) / 2))
    under, *strips = flow.side_by_side([*first, *later], 2, width + GUTTER)
    return [flow.stack([top, picture, under]), *strips]


def small_maps(maps: Sequence[tuple[str, Layout]], width: float, height: float) -> PageBlock:
    """Returns some boards, each under its caption, in as many columns as make them largest."""

    def measure_cell(across: int) -> tuple[float, float]:
        rows = math.ceil(len(maps) / across)
        return (width + GUTTER) / across - GUTTER, height / rows - _CAPTION.height - _UNDER_A_MAP

    across = max((1, 2, 3), key=lambda count: fit_picture(maps[0][1], *measure_cell(count)).width())
    room = measure_cell(across)
    cells = [
        flow.stack(
            [
                style.fit_lines(caption, room[0], [_CAPTION], 1, 0.5),
                board_picture(layout, *room, align=0.5, is_labelled=True),
                PageBlock(_UNDER_A_MAP),
            ]
        )
        for caption, layout in maps
    ]
    return flow.stack(flow.side_by_side(cells, across, width + GUTTER))


def _take_lead(chapters: _Chapters) -> tuple[str, _Chapters]:
    """Returns the prominent line with which the first chapter opens, if any, and all the rest."""
    match chapters:
        case [Chapter(title, [Paragraph(text, True), *entries]), *others] if (
            len(text) <= _LONGEST_LEAD
        ):
            return text, [Chapter(title, entries), *others] if entries else others
    return "", chapters


def _typeset_chapter(chapter: Chapter, width: float, scale: float) -> list[PageBlock]:
    """Returns a chapter as blocks for one of two columns across `width`, at `scale` times its size."""
    column = (width - GUTTER) / 2
    blocks = [flow.scaled(style.chapter_heading(chapter.title, column / scale), scale)]
    for entry in chapter.entries:
        own = scale * SMALL.size / BODY.size if isinstance(entry, ShelfLine) else scale
        blocks += [flow.scaled(block, own) for block in typeset_entries([entry], column / own)]
        blocks += [PageBlock(2)] * isinstance(entry, Paragraph)
    return blocks


def _share_whole_chapters(chapters: Sequence[list[PageBlock]]) -> list[PageBlock]:
    """Returns the two most even columns that split no chapter. The first chapter is at the top left."""
    whole = list(map(flow.stack, chapters))
    shares = (
        [
            flow.stack([one for one, at in zip(whole, (0, *sides), strict=False) if at == side])
            for side in (0, 1)
        ]
        for sides in product((0, 1), repeat=max(0, len(whole) - 1))
    )
    return min(shares, key=lambda pair: max(column.height for column in pair))


def _share_lines(chapters: Sequence[list[PageBlock]]) -> list[PageBlock]:
    """Returns two even columns, with the text running on from the first to the second."""
    return flow.balance([block for blocks in chapters for block in blocks], 2)
