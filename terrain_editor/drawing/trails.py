"""Paints where units came from in a step of a plan."""

from collections.abc import Iterable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.analysis.armies.moves.turns import trace_turn
from terrain_editor.analysis.armies.standing import union_of_bases
from terrain_editor.drawing.labels.lettering import TAG_PIXELS, Lettering
from terrain_editor.drawing.paths import path_of, pen, polylines, with_opacity
from terrain_editor.drawing.sketch import disc
from terrain_editor.model import Layout, Model
from terrain_editor.model.base.value import PLAYER_COLOURS

_WRONG = "#d0021b"


def paint_trails(painter: QPainter, layout: Layout, models: Iterable[Model], pixel: float) -> None:
    """Paints, for each of the models' units that has moved, its old place and its longest route.

    A move that breaks a rule is red, and says so in words. `pixel` is a screen pixel's size in inches.
    """
    for host in dict.fromkeys(layout.host_of(model.unit) for model in models if layout.showing[1]):
        turn = trace_turn(layout, host)
        if not turn.starts:
            continue
        leg, colour = turn.worst_leg, PLAYER_COLOURS[turn.starts[0].player]
        if turn.arrival != "transport":
            ghost = path_of(union_of_bases(turn.starts))
            painter.fillPath(ghost, with_opacity("white", 0.3))
            painter.strokePath(ghost, pen(colour, pixel))
        is_wrong = bool(turn.fault) or not leg.is_legal
        route, colour = polylines([leg.route]), _WRONG if is_wrong else colour
        painter.strokePath(route, pen(with_opacity("white", 0.8), 4 * pixel))
        painter.strokePath(route, pen(colour, 2 * pixel, (6 * pixel, 3 * pixel)))
        painter.fillPath(disc(tuple(leg.route[0]), 3 * pixel), QColor(colour))
        if not (leg.is_legal or leg.fault or turn.fault):
            lettering = Lettering(TAG_PIXELS * pixel, bold=True, colour="#ffffff")
            words = leg.describe(layout.units)
            lettering.draw_tag(painter, QPointF(*leg.route[0]), words, QColor(colour))
