"""Pages as a flow of blocks. The unit is the printer's point, 1/72 in."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.drawing.lettering import Lettering
from terrain_editor.drawing.paths import pen, saved

BODY = Lettering(7.8)
STRONG = Lettering(7.8, bold=True)
SMALL = Lettering(6.8, colour="#333333")
HEADING = Lettering(10, bold=True)
TITLE = Lettering(17, bold=True)
_PAD = 0.45  # Above and below the text of a row.
_SHADING = "#f1f1f1"


@dataclass(frozen=True)
class Block:
    """A strip across the page that is never split. It paints with its top left at the origin."""

    height: float
    paint: Callable[[QPainter], None] = lambda _: None
    leads: bool = False
    """Stays on a page with the block after it."""
    header: "Block | None" = None
    """Goes above it when it begins a page."""


@dataclass(frozen=True)
class Cell:
    text: str
    width: float
    lettering: Lettering = BODY


def stacked(blocks: Sequence[Block], leads: bool = False) -> Block:
    def paint(painter: QPainter) -> None:
        with saved(painter):
            for block in blocks:
                block.paint(painter)
                painter.translate(0, block.height)

    return Block(sum(block.height for block in blocks), paint, leads)


def paragraph(text: str, width: float, lettering: Lettering = BODY) -> list[Block]:
    """A block for each line, so that a long text can run over the page."""

    def line_of(words: str) -> Block:
        return Block(lettering.height, lambda painter: lettering.draw(painter, 0, 0, words))

    return [line_of(line) for line in lettering.wrap(text, width)]


def heading(text: str, width: float, note: str = "") -> Block:
    def paint(painter: QPainter) -> None:
        HEADING.draw(painter, 0, 4, text)
        SMALL.draw(painter, width, 7, note, align=1)
        painter.setPen(pen("black", 0.7))
        painter.drawLine(QLineF(0, 17, width, 17))

    return Block(18.5, paint, leads=True)


def cells(texts: Iterable[str], widths: Iterable[float], lettering: Lettering = BODY) -> list[Cell]:
    return [Cell(text, width, lettering) for text, width in zip(texts, widths, strict=True)]


def row(cells: Sequence[Cell], shaded: bool = False, header: Block | None = None) -> Block:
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

    return Block(height, paint, header=header)


def columns(blocks: Sequence[Block], count: int, width: float) -> list[Block]:
    """The blocks side by side, `count` to a strip."""

    def strip(some: Sequence[Block]) -> Block:
        def paint(painter: QPainter) -> None:
            with saved(painter):
                for block in some:
                    block.paint(painter)
                    painter.translate(width / count, 0)

        return Block(max(block.height for block in some), paint)

    return [strip(blocks[start : start + count]) for start in range(0, len(blocks), count)]


def beside(
    icon: Callable[[QPainter], None], indent: float, block: Block, least: float = 0
) -> Block:
    def paint(painter: QPainter) -> None:
        with saved(painter):
            icon(painter)
        with saved(painter):
            painter.translate(indent, 0)
            block.paint(painter)

    return Block(max(least, block.height + 1), paint)


def tick_list(lines: Iterable[str], width: float, count: int = 4) -> list[Block]:
    def box(painter: QPainter) -> None:
        painter.setPen(pen("black", 0.6))
        painter.setBrush(QColor("white"))
        painter.drawRect(QRectF(1, 1.8, 7, 7))

    items = [beside(box, 12, stacked(paragraph(line, width / count - 16))) for line in lines]
    return columns(items, count, width)


def paginate(blocks: Sequence[Block], room: float) -> list[list[Block]]:
    pages: list[list[Block]] = [[]]
    used = 0.0
    for index, block in enumerate(blocks):
        if pages[-1] and used + _height_kept_together(blocks, index) > room:
            pages.append([block.header] if block.header else [])
            used = block.header.height if block.header else 0
        pages[-1].append(block)
        used += block.height
    return pages


def poured(blocks: Sequence[Block], rooms: Iterable[float]) -> tuple[list[Block], list[Block]]:
    """A column for each of these heights, filled in turn; and the blocks that are left over."""
    filled, index = [], 0
    for room in rooms:
        start, free = index, room
        while index < len(blocks) and _height_kept_together(blocks, index) <= free:
            free -= blocks[index].height
            index += 1
        filled.append(stacked(blocks[start:index]))
    return filled, list(blocks[index:])


def _height_kept_together(blocks: Sequence[Block], first: int) -> float:
    last = first
    while blocks[last].leads and last + 1 < len(blocks):
        last += 1
    return sum(block.height for block in blocks[first : last + 1])
