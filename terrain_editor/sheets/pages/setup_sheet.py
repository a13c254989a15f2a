"""Lays a setup sheet's content out on paper: a large map, with the text in columns around it."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt

from terrain_editor.analysis.overlays import Overlay
from terrain_editor.drawing.images.photos import decode_image
from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.model import Layout
from terrain_editor.sheets.book import style
from terrain_editor.sheets.content.chapters import log_chapter
from terrain_editor.sheets.content.sheet import MapContent, SheetContent, sheet_content
from terrain_editor.sheets.export.options import ExportOptions
from terrain_editor.sheets.map.table_map import TableMap
from terrain_editor.sheets.measurements import count_terrain_things
from terrain_editor.sheets.pages.chapters import typeset_chapter
from terrain_editor.sheets.pages.readings_table import readings_table
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import SMALL, PageBlock
from terrain_editor.sheets.paper.map_page import (
    COLUMN,
    PageScales,
    lay_out_map_page,
    overflow_pages,
)
from terrain_editor.sheets.paper.printing import Paper, Section
from terrain_editor.sheets.paper.text_runs import TextRun

_FITS = [
    PageScales(1, 1),
    PageScales(1, 0.92),
    PageScales(1, 0.84),
    PageScales(0.93, 0.84),
    PageScales(0.86, 0.84),
]
_SMALL_MAP = PageScales(0.76, 0.84)  # Better than a second page with a few lines on it.
_TIGHT_FITS = [
    PageScales(0.8, 0.8),
    PageScales(0.78, 0.72),
]  # For a quick sheet, which must be one page.
_BANNER = Lettering(13, bold=True)
_MOST_ON_ONE_PAGE = 30
_CUT_SHORT = "The exact sheet has the rest."


def setup_sheet(layout: Layout, paper: Paper, options: ExportOptions | None = None) -> Section:
    """Returns the pages from which a volunteer builds a board with a tape measure."""
    options = options or ExportOptions()
    return typeset_sheet(sheet_content(layout, options.sheet), paper, options)


def typeset_sheet(
    content: SheetContent, paper: Paper, options: ExportOptions | None = None, banner: str = ""
) -> Section:
    """Returns the pages of a sheet that has this content. Only `options` can have it cut short.

    A `banner` stands in large type across the top.
    """
    paper, options = paper.with_orientation(landscape=True), options or ExportOptions()
    text = [
        TextRun(typeset_chapter(chapter, COLUMN), chapter.is_kept_together)
        for chapter in content.chapters
    ]
    log = TextRun(typeset_chapter(log_chapter(content.map.layout), COLUMN) if options.log else [])
    top = [style.panel(banner, paper.text_width, _BANNER)] if banner else []
    above = sum(block.height + 1 for block in top)
    pages = _SheetPages(content.map, options.overlay, paper, above)
    if pages.is_too_crowded_for_readings():
        blocks = pages.with_readings_table([*text, log])
    elif options.sheet == "quick" and count_terrain_things(content.map.layout) <= _MOST_ON_ONE_PAGE:
        blocks = pages.cut_to_one_page(text, log)
    else:
        blocks = pages.shrink_or_overflow([*text, log])
    if options.view:
        blocks += _view_in_3d(options.view, paper)
    return Section(content.title, content.summary, [*top, *blocks], content.credit, landscape=True)


class _SheetPages:
    """The ways to lay one sheet's map and text out on pages."""

    def __init__(
        self, shown: MapContent, overlay: Overlay | None, paper: Paper, above: float
    ) -> None:
        self._shown, self._overlay, self._paper, self._above = shown, overlay, paper, above

    def is_too_crowded_for_readings(self) -> bool:
        """Tells whether even the largest map has no room for its dimension lines."""
        largest = self._make_map(self._paper.text_width - COLUMN, self._paper.text_height)
        return bool(self._shown.placements) and not largest.lines

    def with_readings_table(self, text: list[TextRun]) -> list[PageBlock]:
        """Returns the largest map, then the readings as a table, then the text that is left over."""
        page, left_over = self._first_page(text, _FITS[0])
        table = readings_table(self._shown.layout, self._shown.placements, self._paper.text_width)
        return [page, *table, *overflow_pages(self._paper, left_over)]

    def shrink_or_overflow(self, text: list[TextRun]) -> list[PageBlock]:
        """Returns one page if a little shrinking makes all fit, or else several at full size."""
        for fit in (*_FITS, _SMALL_MAP):
            page, left_over = self._first_page(text, fit)
            if not left_over:
                return [page]
        page, left_over = self._first_page(text, _FITS[0])
        return [page, *overflow_pages(self._paper, left_over)]

    def cut_to_one_page(self, text: list[TextRun], log: TextRun) -> list[PageBlock]:
        """Returns one page, shrunk and then cut short as far as it must be. Only the log runs on."""
        for fit in _FITS + _TIGHT_FITS:
            page, left_over = self._first_page([*text, log], fit)
            if len(left_over) <= len(log.blocks):
                return [page, *overflow_pages(self._paper, left_over)]
        cut = len(left_over) - len(log.blocks)
        while left_over:
            cut += 1
            page, left_over = self._first_page(_cut_short(text, cut), _TIGHT_FITS[-1])
        return [page, *overflow_pages(self._paper, log.blocks)]

    def _first_page(
        self, text: list[TextRun], fit: PageScales
    ) -> tuple[PageBlock, list[PageBlock]]:
        """Returns the page that has the map, and the text that it has no room for."""
        return lay_out_map_page(self._paper, self._fit_map, text, fit, self._above)

    def _fit_map(self, width: float, height: float) -> tuple[float, PageBlock]:
        """Returns the width that the map takes within this room, and the map as a block."""
        used = self._make_map(width, height).used_width
        return used, self._make_map(used, height).block

    def _make_map(self, width: float, height: float) -> TableMap:
        """Returns the largest map that fits this room, together with its overlay's legend."""
        legend = 3 * SMALL.height if self._overlay else 0
        return TableMap(self._shown, width, height - legend, overlay=self._overlay)


def _cut_short(text: list[TextRun], count: int) -> list[TextRun]:
    """Returns the text with a line that says where the rest is, in place of its last `count` blocks."""
    *kept, last = text
    if kept and len(last.blocks) <= count + 1:  # A heading is not left on its own.
        return _cut_short(kept, max(0, count - len(last.blocks)))
    blocks = last.blocks[: max(0, len(last.blocks) - count)]
    return [*kept, replace(last, blocks=[*blocks, *flow.paragraph(_CUT_SHORT, COLUMN, SMALL)])]


def _view_in_3d(jpeg: bytes, paper: Paper) -> list[PageBlock]:
    """Returns a heading and the picture, which is too large to take room on the map's page."""
    image, room = decode_image(jpeg), QSizeF(paper.text_width, paper.text_height * 0.9)
    size = QSizeF(image.size()).scaled(room, Qt.AspectRatioMode.KeepAspectRatio)
    picture = PageBlock(
        size.height(), lambda painter: painter.drawImage(QRectF(QPointF(), size), image)
    )
    return [flow.heading("As it will stand", paper.text_width), picture]
