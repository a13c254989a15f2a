"""Pages as a flow of blocks. The unit is the printer's point, 1/72 in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import pen, saved_painter_state

BODY = Lettering(7.8)
STRONG = Lettering(7.8, bold=True)
SMALL = Lettering(6.8, colour="#333333")
HEADING = Lettering(10, bold=True)
TITLE = Lettering(17, bold=True)
_PAD = 0.45  # Above and below the text of a row.
_SHADING = "#f1f1f1"


@dataclass(frozen=True)
class PageBlock:
    """A strip across the page that is never split. It paints with its top left at the origin."""

    height: float
    paint: Callable[[QPainter], None] = lambda _: None
    keeps_with_next: bool = False
    """Whether it must stay on one page with the block after it."""
    header: "PageBlock | None" = None
    """What is repeated above it if it begins a page."""


@dataclass(frozen=True)
class RowCell:
    """The text of one cell of a table, and the width to which it is wrapped."""

    text: str
    width: float
    lettering: Lettering = BODY


def stack(blocks: Sequence[PageBlock], keeps_with_next: bool = False) -> PageBlock:
    """Returns one block that has these blocks one under another."""

    def paint(painter: QPainter) -> None:
        with saved_painter_state(painter):
            for block in blocks:
                block.paint(painter)
                painter.translate(0, block.height)

    return PageBlock(sum(block.height for block in blocks), paint, keeps_with_next)


def shifted(block: PageBlock, right: float, down: float = 0) -> PageBlock:
    """Returns a block moved to the right and down."""

    def paint(painter: QPainter) -> None:
        with saved_painter_state(painter):
            painter.translate(right, down)
            block.paint(painter)

    return PageBlock(block.height + down, paint, block.keeps_with_next)


def scaled(block: PageBlock, scale: float) -> PageBlock:
    """Returns a block at `scale` times its size."""

    def paint(painter: QPainter) -> None:
        with saved_painter_state(painter):
            painter.scale(scale, scale)
            block.paint(painter)

    return PageBlock(block.height * scale, paint, block.keeps_with_next)


def zoomed(
    typeset: Callable[[float], Sequence[PageBlock]], width: float, scale: float
) -> list[PageBlock]:
    """Returns the blocks that `typeset` makes for a width, at `scale` times their size and `width` wide."""
    return [
        replace(scaled(block, scale), header=block.header and scaled(block.header, scale))
        for block in typeset(width / scale)
    ]


def paragraph(text: str, width: float, lettering: Lettering = BODY) -> list[PageBlock]:
    """Returns text wrapped to `width`, as a block for each line so that it can run over the page.

    Neither its first line nor its last is ever left alone in a column.
    """
    lines = lettering.wrap(text, width)

    def line_block(index: int) -> PageBlock:
        return PageBlock(
            lettering.height,
            lambda painter: lettering.draw(painter, 0, 0, lines[index]),
            keeps_with_next=len(lines) > 1 and index in (0, len(lines) - 2),
        )

    return [line_block(index) for index in range(len(lines))]


def heading(text: str, width: float, note: str = "") -> PageBlock:
    """Returns a heading with a rule under it, and a small `note` at its right end."""
    lines = HEADING.wrap(text, width)
    lower = HEADING.height * (len(lines) - 1)

    def paint(painter: QPainter) -> None:
        for row, line in enumerate(lines):
            HEADING.draw(painter, 0, 4 + row * HEADING.height, line)
        SMALL.draw(painter, width, 7 + lower, note, align=1)
        painter.setPen(pen("black", 0.7))
        painter.drawLine(QLineF(0, 17 + lower, width, 17 + lower))

    return PageBlock(18.5 + lower, paint, keeps_with_next=True)


def row_cells(
    texts: Iterable[str], widths: Iterable[float], lettering: Lettering = BODY
) -> list[RowCell]:
    """Returns a cell of a table for each text, with the matching width."""
    return [RowCell(text, width, lettering) for text, width in zip(texts, widths, strict=True)]


def table_row(
    cells: Sequence[RowCell], shaded: bool = False, header: PageBlock | None = None
) -> PageBlock:
    """Returns one row of a table. `header` is repeated above it if it begins a page."""
    wrapped = [(cell, cell.lettering.wrap(cell.text, cell.width - 5)) for cell in cells]
    width = sum(cell.width for cell in cells)
    height = max(len(lines) * cell.lettering.height for cell, lines in wrapped) + 2 * _PAD

    def paint(painter: QPainter) -> None:
        if shaded:
            painter.fillRect(QRectF(0, 0, width, height), QColor(_SHADING))
        x = 2.0
        for cell, lines in wrapped:
            for index, line in enumerate(lines):
                cell.lettering.draw(painter, x, _PAD + index * cell.lettering.height, line)
            x += cell.width

    return PageBlock(height, paint, header=header)


def side_by_side(blocks: Sequence[PageBlock], count: int, width: float) -> list[PageBlock]:
    """Returns the blocks in strips across `width`, with `count` to a strip."""

    def strip(row_of_blocks: Sequence[PageBlock]) -> PageBlock:
        """Returns one block that has these blocks side by side."""

        def paint(painter: QPainter) -> None:
            with saved_painter_state(painter):
                for block in row_of_blocks:
                    block.paint(painter)
                    painter.translate(width / count, 0)

        return PageBlock(max(block.height for block in row_of_blocks), paint)

    return [strip(blocks[start : start + count]) for start in range(0, len(blocks), count)]


def with_icon(
    icon: Callable[[QPainter], None], indent: float, block: PageBlock, least_height: float = 0
) -> PageBlock:
    """Returns `block` moved `indent` to the right, with whatever `icon` paints at its left."""

    def paint(painter: QPainter) -> None:
        with saved_painter_state(painter):
            icon(painter)
        with saved_painter_state(painter):
            painter.translate(indent, 0)
            block.paint(painter)

    return PageBlock(max(least_height, block.height + 1), paint)


def tick_list(lines: Iterable[str], width: float, count: int = 4) -> list[PageBlock]:
    """Returns the lines in `count` columns across `width`, each with a box to tick."""

    def paint_box(painter: QPainter) -> None:
        painter.setPen(pen("black", 0.6))
        painter.setBrush(QColor("white"))
        painter.drawRect(QRectF(1, 1.8, 7, 7))

    items = [with_icon(paint_box, 12, stack(paragraph(line, width / count - 16))) for line in lines]
    return side_by_side(items, count, width)


def paginate(blocks: Sequence[PageBlock], room: float) -> list[list[PageBlock]]:
    """Returns the blocks divided into pages that are each at most `room` high."""
    pages: list[list[PageBlock]] = [[]]
    used = 0.0
    for index, block in enumerate(blocks):
        if pages[-1] and used + _height_kept_together(blocks, index) > room:
            pages.append([block.header] if block.header else [])
            used = block.header.height if block.header else 0
        pages[-1].append(block)
        used += block.height
    return pages


def paginate_evenly(blocks: Sequence[PageBlock], count: int) -> list[list[PageBlock]]:
    """Returns the blocks divided into at most `count` parts, of which the tallest is as short as can be."""
    too_short, enough = 0.0, stack(blocks).height + 1
    while enough - too_short > 1:
        middle = (too_short + enough) / 2
        parts = paginate(blocks, middle)
        if len(parts) <= count and all(stack(part).height <= middle for part in parts):
            enough = middle
        else:
            too_short = middle
    return paginate(blocks, enough)


def balance(blocks: Sequence[PageBlock], count: int) -> list[PageBlock]:
    """Returns the blocks as at most `count` columns of about one height."""
    return [stack(column) for column in paginate_evenly(blocks, count)]


def fill_columns(
    blocks: Sequence[PageBlock], heights: Iterable[float]
) -> tuple[list[PageBlock], list[PageBlock]]:
    """Fills a column of each of these heights in turn, and returns them and the blocks left over."""
    filled, index = [], 0
    for height in heights:
        start, free = index, height
        while index < len(blocks) and _height_kept_together(blocks, index) <= free:
            free -= blocks[index].height
            index += 1
        filled.append(stack(blocks[start:index]))
    return filled, list(blocks[index:])


def _height_kept_together(blocks: Sequence[PageBlock], first: int) -> float:
    """Returns the height of the block at `first` and of all that must stay on its page."""
    last = first
    while blocks[last].keeps_with_next and last + 1 < len(blocks):
        last += 1
    return sum(block.height for block in blocks[first : last + 1])
