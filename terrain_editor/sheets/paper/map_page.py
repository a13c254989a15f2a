"""A page that is mostly map, with its text in narrow columns beside and under it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QPainter

from terrain_editor.drawing.paths import saved_painter_state
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import PageBlock
from terrain_editor.sheets.paper.printing import Paper
from terrain_editor.sheets.paper.text_runs import TextRun, share_out

COLUMN = 158.0
"""The width of a column of text, at full size."""
_GUTTER = 8.0

MapMaker = Callable[[float, float], tuple[float, PageBlock]]
"""Takes the most width and height that a map may have, and returns its width and its block."""


@dataclass(frozen=True)
class PageScales:
    """How large the map and the text are, as shares of their full sizes."""

    map: float
    text: float


def lay_out_map_page(
    paper: Paper, make_map: MapMaker, text: Sequence[TextRun], fit: PageScales, above: float = 0
) -> tuple[PageBlock, list[PageBlock]]:
    """Returns a page with the map at its top left and text around it, and the text left over.

    It leaves room for something of the height `above` to go before it.
    """
    width, height = paper.text_width, paper.text_height - above
    pitch = (COLUMN + _GUTTER) * fit.text
    used, picture = make_map((width - pitch) * fit.map, height * fit.map)
    columns_beside = int((width - used) / pitch + 1e-6)
    left, top = width - columns_beside * pitch, picture.height + 2
    corners = [(left + index * pitch + _GUTTER * fit.text, 0.0) for index in range(columns_beside)]
    corners += [(index * pitch, top) for index in range(int(left / pitch))]
    heights = [max(0, height - y) / fit.text for _, y in corners]
    columns, left_over = share_out(text, heights[:columns_beside], heights[columns_beside:])

    def paint(painter: QPainter) -> None:
        with saved_painter_state(painter):
            picture.paint(painter)
        for (x, y), column in zip(corners, columns, strict=True):
            with saved_painter_state(painter):
                painter.translate(x, y)
                painter.scale(fit.text, fit.text)
                column.paint(painter)

    return PageBlock(height, paint), left_over


def overflow_pages(paper: Paper, text: Sequence[PageBlock]) -> list[PageBlock]:
    """Returns the text that a map's page had no room for, in columns on pages of its own."""
    if not text:
        return []
    across = int(paper.text_width / (COLUMN + _GUTTER))
    needed = len(flow.paginate(text, paper.text_height))
    # A little text fills few columns to the foot, and much is spread evenly over its pages.
    count = needed if needed <= across else across * math.ceil(needed / across)
    return flow.side_by_side(flow.balance(text, count), across, paper.text_width)
