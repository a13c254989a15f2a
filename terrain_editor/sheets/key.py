"""The key on a sheet: what the terrain on this board looks like, and what it does."""

from functools import partial

import shapely
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from terrain_editor.drawing.borders import border
from terrain_editor.drawing.pieces import paint_piece_in, paint_strokes
from terrain_editor.drawing.sketch import Style
from terrain_editor.model.geometry import rectangle
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Part, assemble
from terrain_editor.model.terrain import WEIGHTLESS, Ground, Kind
from terrain_editor.model.wording import shortened
from terrain_editor.sheets import flow, wording
from terrain_editor.sheets.flow import SMALL, Block

# The least width of a column.
_TERRAIN_COLUMN = 170
_BORDER_COLUMN = 130
_SAMPLE_HEIGHT = 12


def key(layout: Layout, width: float) -> list[Block]:
    """Each sort of terrain on this board, then the border of each ground class on it."""
    parts = [part for piece in layout.pieces for part in piece.parts if part.kind not in WEIGHTLESS]
    if not parts:
        return []
    return [*_terrain(layout, parts, width), Block(2), *_borders(parts, width)]


def _terrain(layout: Layout, parts: list[Part], width: float) -> list[Block]:
    across = int(width // _TERRAIN_COLUMN) or 1
    alike: dict[tuple[str, Kind], list[Part]] = {}
    for part in parts:
        alike.setdefault((wording.effects(layout, part), part.kind), []).append(part)
    entries = []
    # By length, so that entries side by side are about as high.
    for (effects, _), some in sorted(alike.items(), key=lambda entry: len(entry[0][0])):
        names = shortened(", ".join(dict.fromkeys(shortened(part.name) for part in some)), 200)
        text = flow.stacked(flow.paragraph(f"{names}: {effects}", width / across - 26, SMALL))
        entries.append(flow.beside(partial(_sample, some[0]), 22, text, _SAMPLE_HEIGHT))
    return flow.columns(entries, across, width)


def _borders(parts: list[Part], width: float) -> list[Block]:
    across = int(width // _BORDER_COLUMN) or 1
    grounds = [ground for ground in Ground if any(part.ground is ground for part in parts)]
    entries = []
    for ground in grounds:
        meaning = f"{ground.label.capitalize()}: {wording.GROUNDS[ground]}"
        text = flow.stacked(flow.paragraph(meaning, width / across - 29, SMALL))
        entries.append(flow.beside(partial(_border_sample, ground), 27, text, _SAMPLE_HEIGHT))
    return flow.columns(entries, across, width)


def _sample(part: Part, painter: QPainter) -> None:
    paint_piece_in(painter, assemble("", [part]), QRectF(0, -1, 19, _SAMPLE_HEIGHT), Style.PAPER)


def _border_sample(ground: Ground, painter: QPainter) -> None:
    painter.translate(12, 5)
    painter.scale(6, 6)
    paint_strokes(painter, border(shapely.Polygon(rectangle(3.6, 1.4)), ground))
