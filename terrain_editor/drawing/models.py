"""Paints models as their bases, each with its unit's number."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.drawing.paths import mix_colours, path_of, pen, polylines
from terrain_editor.drawing.trails import list_moves, paint_trail, tag_if_too_far
from terrain_editor.model import Layout, Model
from terrain_editor.model.base.geometry import rotate_and_move
from terrain_editor.model.base.value import PLAYER_COLOURS

_LARGEST_NUMBER = 1.5
_SHADES = (("black", 0), ("white", 0.22), ("black", 0.3))  # So that neighbouring units differ.


def paint_models(
    painter: QPainter,
    layout: Layout,
    models: Sequence[Model],
    pixel: float,
    *,
    with_trails: bool = True,
) -> None:
    """Paints each model's base in its player's colour, and `with_trails` any move beneath.

    `pixel` is a screen pixel's size in inches.
    """
    moves = list_moves(layout, models) if with_trails else []
    for move in moves:
        paint_trail(painter, move, pixel)
    for model in models:
        number, base = layout.roster[model.unit].number, path_of(model.footprint)
        painter.strokePath(base, pen("#14110c", 2.6 * pixel))
        painter.fillPath(
            base, mix_colours(PLAYER_COLOURS[model.player], *_SHADES[number % len(_SHADES)])
        )
        painter.strokePath(base, pen("white", pixel))
        if model.has_front:
            _paint_front(painter, model)
        size = min(_LARGEST_NUMBER, 0.62 * min(model.base.sides))
        lettering = Lettering(size, bold=True, colour="#ffffff")
        lettering.draw_centred(painter, QPointF(model.x, model.y), str(number))
    for move in moves:
        tag_if_too_far(painter, layout, move, pixel)


def _paint_front(painter: QPainter, model: Model) -> None:
    """Paints a small arrowhead on the front edge of a model's base."""
    across, down = model.base.sides
    size = min(across, down) / 7
    point = [(-1.5 * size, size - down / 2), (0, -down / 2), (1.5 * size, size - down / 2)]
    arrow = polylines([rotate_and_move(point, (model.x, model.y), model.angle)], closed=True)
    painter.fillPath(arrow, QColor("white"))
