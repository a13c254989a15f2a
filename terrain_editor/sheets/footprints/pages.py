"""The pages of footprints: small ones share a page, and a large one is tiled over several."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import count, islice

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from terrain_editor.drawing.paths import saved
from terrain_editor.editing import battle
from terrain_editor.model import Layout, TerrainError
from terrain_editor.model.base.english import isolated, shortened
from terrain_editor.model.base.units import Units
from terrain_editor.model.base.value import Point
from terrain_editor.sheets.footprints import marks
from terrain_editor.sheets.footprints.fitting import (
    OVERLAP,
    Cell,
    Size,
    Tiling,
    holds,
    packed,
    tiled,
)
from terrain_editor.sheets.footprints.marks import INCH
from terrain_editor.sheets.footprints.patterns import Footprint, Pattern, patterns_of
from terrain_editor.sheets.paper.flow import STRONG, Block
from terrain_editor.sheets.paper.printing import Paper, Section

MOST_PAGES = 300
_CAPTION = (STRONG.height + 1) / INCH
_CUT = "Cut along the solid line. Grey shows what stands on it."
_JOIN = "At a join, trim one page along its long dashes and tape it over the other so that the crosses meet."

_Paint = Callable[[QPainter], None]


def footprint_pages(layouts: Sequence[Layout], paper: Paper) -> list[Section]:
    """Enough to build all of `layouts` at once."""
    patterns = patterns_of(piece for each in layouts for piece in battle.as_set_up(each).terrain)
    if not patterns:
        raise TerrainError("There is no terrain, so there are no footprints to print.")
    credit = " · ".join(dict.fromkeys(layout.credit for layout in layouts if layout.credit))
    printer = _Printer(paper.facing(landscape=False), layouts[0].units, credit)
    pages = list(islice(printer.pages(patterns), MOST_PAGES + 1))
    if len(pages) > MOST_PAGES:
        raise TerrainError(
            f"These footprints would take over {MOST_PAGES} pages. Print fewer pieces at a time."
        )
    return pages


@dataclass(frozen=True)
class _Printer:
    paper: Paper
    units: Units
    credit: str

    @cached_property
    def _room(self) -> Size:
        return (self.paper.text_width - marks.RULER_WIDTH) / INCH, self.paper.text_height / INCH

    def pages(self, patterns: list[Pattern]) -> Iterator[Section]:
        small: list[Pattern] = []
        large: list[Pattern] = []
        for pattern in patterns:
            is_small = any(holds(self._room, size) for size in self._sizes(pattern))
            (small if is_small else large).append(pattern)
        page_numbers = count(1)
        for pattern in large:
            yield from self._tiled_pages(pattern, page_numbers)
        yield from self._shared_pages(small)

    def _page(self, title: str, advice: str, paints: list[_Paint]) -> Section:
        def paint(painter: QPainter) -> None:
            for each in paints:
                with saved(painter):
                    each(painter)
            with saved(painter):
                painter.translate(self._room[0] * INCH, 0)
                marks.draw_ruler(painter)

        return Section(title, advice, [Block(self.paper.text_height, paint)], self.credit)

    def _caption(self, pattern: Pattern) -> str:
        left, top, right, bottom = pattern.footprint.base.shape.bounds
        sides = pattern.footprint.base.nominal or (bottom - top, right - left)
        size = " × ".join(map(self.units.tape, sides)) + self.units.suffix
        mirrored = f" ({pattern.turned_over} face down)" if pattern.turned_over else ""
        return f"Cut {len(pattern.names)}{mirrored}: {_name(pattern)}, {size}"

    def _sizes(self, pattern: Pattern) -> list[Size]:
        """With its caption: upright, and on its side."""
        width, height = pattern.footprint.size
        least = min(STRONG.width(self._caption(pattern)) / INCH + 0.05, self._room[0])
        return [(max(x, least), y + _CAPTION) for x, y in ((width, height), (height, width))]

    def _shared_pages(self, patterns: list[Pattern]) -> Iterator[Section]:
        spots = packed(list(map(self._sizes, patterns)), self._room)
        pages = defaultdict(list)
        for pattern, (page, at, way) in zip(patterns, spots, strict=True):
            footprint = pattern.footprint.turned(90 * way)
            pages[page].append(partial(self._paint_whole, pattern, footprint, at))
        for paints in pages.values():
            yield self._page("Footprints at full size", _CUT, list(paints))

    def _paint_whole(
        self, pattern: Pattern, footprint: Footprint, at: Point, painter: QPainter
    ) -> None:
        painter.translate(at[0] * INCH, at[1] * INCH)
        STRONG.draw(painter, 0, -1, STRONG.cut(self._caption(pattern), self._room[0] * INCH))
        painter.translate(0, _CAPTION * INCH)
        marks.draw_footprint(painter, footprint, _name(pattern), footprint.lines.envelope)

    def _tiled_pages(self, pattern: Pattern, page_numbers: Iterator[int]) -> Iterator[Section]:
        tiling = tiled(pattern.footprint, self._room)
        numbers = dict(zip(tiling.corners, page_numbers, strict=False))
        first, last = min(numbers.values()), max(numbers.values())
        advice = f"It is on pages {first}–{last}. {_JOIN}" if last > first else _CUT
        for cell in numbers:
            paint = partial(self._paint_tile, _name(pattern), tiling, cell, numbers)
            yield self._page(self._caption(pattern), advice, [paint])

    def _paint_tile(
        self, name: str, tiling: Tiling, cell: Cell, numbers: dict[Cell, int], painter: QPainter
    ) -> None:
        (x, y), (width, height) = tiling.corners[cell], self._room
        page = QRectF(0, 0, width * INCH, height * INCH)
        with saved(painter):
            painter.setClipRect(page.adjusted(-1, -1, 1, 1))
            painter.translate(-x * INCH, -y * INCH)
            window = shapely.box(x, y, x + width, y + height).buffer(-OVERLAP)
            marks.draw_footprint(painter, tiling.footprint, name, window)
        inset = OVERLAP / 2 * INCH
        for (across, down), side in marks.sides_of(
            page.adjusted(inset, inset, -inset, -inset)
        ).items():
            if number := numbers.get((cell[0] + across, cell[1] + down)):
                marks.draw_join(painter, side, f"Joins page {number}")


def _name(pattern: Pattern) -> str:
    first, *others = dict.fromkeys(pattern.names)
    return isolated(shortened(first)) + (" and others" if others else "")
