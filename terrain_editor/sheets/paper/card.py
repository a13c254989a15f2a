"""A page that is mostly map, with its text in narrow columns beside and under it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QPainter

from terrain_editor.drawing.paths import saved
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import Block
from terrain_editor.sheets.paper.printing import Paper

COLUMN = 158.0
"""The width to set the text to."""
_GUTTER = 8.0

Chart = Callable[[float, float], tuple[float, Block]]
"""Given the most width and height that it may have: its width, and itself."""


@dataclass(frozen=True)
class Fit:
    """How large the map and the text are, as shares of their full sizes."""

    map: float
    text: float


def card(paper: Paper, chart: Chart, text: Sequence[Block], fit: Fit) -> tuple[Block, list[Block]]:
    """The page, and the text that it has no room for."""
    width, height = paper.text_width, paper.text_height
    pitch = (COLUMN + _GUTTER) * fit.text
    used, picture = chart((width - pitch) * fit.map, height * fit.map)
    beside = int((width - used) / pitch + 1e-6)
    left, top = width - beside * pitch, picture.height + 2
    corners = [(left + index * pitch + _GUTTER * fit.text, 0.0) for index in range(beside)]
    corners += [(index * pitch, top) for index in range(int(left / pitch))]
    columns, over = flow.poured(text, [(height - y) / fit.text for _, y in corners])

    def paint(painter: QPainter) -> None:
        with saved(painter):
            picture.paint(painter)
        for (x, y), column in zip(corners, columns, strict=True):
            with saved(painter):
                painter.translate(x, y)
                painter.scale(fit.text, fit.text)
                column.paint(painter)

    return Block(height, paint), over


def in_columns(paper: Paper, text: Sequence[Block]) -> list[Block]:
    """On the pages that follow a card."""
    columns = [flow.stacked(some) for some in flow.paginate(text, paper.text_height) if some]
    return flow.columns(columns, int(paper.text_width / (COLUMN + _GUTTER)), paper.text_width)
