"""The pages of footprints: small ones share a page, and a large one is tiled over several."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count, islice

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from terrain_editor.drawing.paths import saved_painter_state
from terrain_editor.editing import battle
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base.english import isolate_right_to_left, shorten
from terrain_editor.model.base.units import Units
from terrain_editor.model.base.value import Point
from terrain_editor.sheets.footprints import marks
from terrain_editor.sheets.footprints.fitting import (
    OVERLAP,
    Size,
    TileIndex,
    Tiling,
    has_room_for,
    pack_onto_pages,
    tile_over_pages,
)
from terrain_editor.sheets.footprints.marks import INCH
from terrain_editor.sheets.footprints.patterns import Footprint, Pattern, find_patterns
from terrain_editor.sheets.paper.flow import STRONG, PageBlock
from terrain_editor.sheets.paper.printing import Paper, Section

MOST_PAGES = 300
_CAPTION = (STRONG.height + 1) / INCH
_CUT = "Cut along the solid line. Grey shows what stands on it."
_JOIN = "At a join, trim one page along its long dashes and tape it over the other so that the crosses meet."

_Paint = Callable[[QPainter], None]


def footprint_pages(layouts: Sequence[Layout], paper: Paper) -> list[Section]:
    """Returns pages of full-size footprints, enough to build all of `layouts` at once."""
    patterns = find_patterns(
        piece for layout in layouts for piece in battle.before_battle(layout).terrain
    )
    if not patterns:
        raise TerrainError("There is no terrain, so there are no footprints to print.")
    credit = " · ".join(dict.fromkeys(layout.credit for layout in layouts if layout.credit))
    printer = _FootprintPrinter(paper.with_orientation(landscape=False), layouts[0].units, credit)
    pages = list(islice(printer.pages(patterns), MOST_PAGES + 1))
    if len(pages) > MOST_PAGES:
        raise TerrainError(
            f"These footprints would take over {MOST_PAGES} pages. Print fewer pieces at a time."
        )
    return pages


@dataclass(frozen=True)
class _FootprintPrinter:
    """Lays patterns out on pages of one size."""

    paper: Paper
    units: Units
    credit: str

    @cached_property
    def _room(self) -> Size:
        """The width and height, in inches, that a page has for footprints beside its ruler."""
        return (self.paper.text_width - marks.RULER_WIDTH) / INCH, self.paper.text_height / INCH

    def pages(self, patterns: list[Pattern]) -> Iterator[Section]:
        """Yields the pages of the patterns that must be tiled, then the pages that small ones share."""
        small: list[Pattern] = []
        large: list[Pattern] = []
        for pattern in patterns:
            is_small = any(has_room_for(self._room, size) for size in self._sizes(pattern))
            (small if is_small else large).append(pattern)
        page_numbers = count(1)
        for pattern in large:
            yield from self._tiled_pages(pattern, page_numbers)
        yield from self._shared_pages(small)

    def _page(self, title: str, advice: str, paints: list[_Paint]) -> Section:
        """Returns a page that has a ruler, and whatever each of `paints` paints."""

        def paint(painter: QPainter) -> None:
            for paint_part in paints:
                with saved_painter_state(painter):
                    paint_part(painter)
            with saved_painter_state(painter):
                painter.translate(self._room[0] * INCH, 0)
                marks.draw_ruler(painter)

        return Section(title, advice, [PageBlock(self.paper.text_height, paint)], self.credit)

    def _caption(self, pattern: Pattern) -> str:
        """Returns the line that says how many of a pattern to cut, what it is and how large."""
        left, top, right, bottom = pattern.footprint.base.shape.bounds
        sides = pattern.footprint.base.nominal or (bottom - top, right - left)
        size = " × ".join(map(self.units.tape_text, sides)) + self.units.suffix
        mirrored = f" ({pattern.turned_over} face down)" if pattern.turned_over else ""
        return f"Cut {len(pattern.names)}{mirrored}: {_pattern_name(pattern)}, {size}"

    def _sizes(self, pattern: Pattern) -> list[Size]:
        """Returns the room that a pattern and its caption take: upright, and on its side."""
        width, height = pattern.footprint.size
        least = min(STRONG.width(self._caption(pattern)) / INCH + 0.05, self._room[0])
        return [(max(x, least), y + _CAPTION) for x, y in ((width, height), (height, width))]

    def _shared_pages(self, patterns: list[Pattern]) -> Iterator[Section]:
        """Yields pages that each have as many of these small patterns as fit."""
        places = pack_onto_pages(list(map(self._sizes, patterns)), self._room)
        pages = defaultdict(list)
        for pattern, (page, at, way) in zip(patterns, places, strict=True):
            footprint = pattern.footprint.turned(90 * way)
            pages[page].append(partial(self._paint_whole, pattern, footprint, at))
        for paints in pages.values():
            yield self._page("Footprints at full size", _CUT, list(paints))

    def _paint_whole(
        self, pattern: Pattern, footprint: Footprint, at: Point, painter: QPainter
    ) -> None:
        """Paints a pattern's caption and its footprint, as it is turned, with the top left `at`."""
        painter.translate(at[0] * INCH, at[1] * INCH)
        STRONG.draw(
            painter, 0, -1, STRONG.shorten_to_width(self._caption(pattern), self._room[0] * INCH)
        )
        painter.translate(0, _CAPTION * INCH)
        marks.draw_footprint(painter, footprint, _pattern_name(pattern), footprint.lines.envelope)

    def _tiled_pages(self, pattern: Pattern, page_numbers: Iterator[int]) -> Iterator[Section]:
        """Yields the pages that one large pattern is spread over, taking their numbers from `page_numbers`."""
        tiling = tile_over_pages(pattern.footprint, self._room)
        numbers = dict(zip(tiling.corners, page_numbers, strict=False))
        first, last = min(numbers.values()), max(numbers.values())
        advice = f"It is on pages {first}–{last}. {_JOIN}" if last > first else _CUT
        for cell in numbers:
            paint = partial(self._paint_tile, _pattern_name(pattern), tiling, cell, numbers)
            yield self._page(self._caption(pattern), advice, [paint])

    def _paint_tile(
        self,
        name: str,
        tiling: Tiling,
        cell: TileIndex,
        numbers: dict[TileIndex, int],
        painter: QPainter,
    ) -> None:
        """Paints the share of a footprint that is on one page, and its joins to the pages beside it."""
        (x, y), (width, height) = tiling.corners[cell], self._room
        page = QRectF(0, 0, width * INCH, height * INCH)
        with saved_painter_state(painter):
            painter.setClipRect(page.adjusted(-1, -1, 1, 1))
            painter.translate(-x * INCH, -y * INCH)
            window = shapely.box(x, y, x + width, y + height).buffer(-OVERLAP)
            marks.draw_footprint(painter, tiling.footprint, name, window)
        inset = OVERLAP / 2 * INCH
        joins = marks.sides_of(page.adjusted(inset, inset, -inset, -inset))
        for (across, down), side in joins.items():
            if number := numbers.get((cell[0] + across, cell[1] + down)):
                marks.draw_join(painter, side, f"Joins page {number}")


def _pattern_name(pattern: Pattern) -> str:
    """Returns the name of a pattern's first piece, and says if differently named ones share it."""
    first, *others = dict.fromkeys(pattern.names)
    return isolate_right_to_left(shorten(first)) + (" and others" if others else "")
