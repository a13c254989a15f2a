"""Paints where units came from in a step of a plan."""

from collections.abc import Iterable

import shapely
from PySide6.QtCore import QPointF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.analysis.armies.moves.turns import trace_turn
from terrain_editor.analysis.armies.moves.unit_turn import UnitTurn
from terrain_editor.drawing.labels.lettering import TAG_PIXELS, Lettering
from terrain_editor.drawing.paths import path_of, pen, polylines, with_opacity
from terrain_editor.drawing.sketch import disc
from terrain_editor.model import Layout, Model
from terrain_editor.model.base.value import PLAYER_COLOURS

_WRONG = "#d0021b"


def list_moves(layout: Layout, models: Iterable[Model]) -> list[UnitTurn]:
    """Returns the turn of each of the models' units that has moved in the step on show."""
    hosts = dict.fromkeys(layout.host_of(model.unit) for model in models if layout.step_before)
    return [turn for host in hosts if (turn := trace_turn(layout, host)).starts]


def paint_trail(painter: QPainter, turn: UnitTurn, pixel: float) -> None:
    """Paints a unit's old place and its longest route, in red if that breaks a rule.

    `pixel` is a screen pixel's size in inches.
    """
    leg, colour = turn.worst_leg, PLAYER_COLOURS[turn.starts[0].player]
    if left := turn.ground_left:
        ghost = path_of(left)
        painter.fillPath(ghost, with_opacity("white", 0.3))
        painter.strokePath(ghost, pen(colour, pixel))
    route, colour = polylines([leg.route]), colour if leg.is_legal and not turn.fault else _WRONG
    painter.strokePath(route, pen(with_opacity("white", 0.8), 4 * pixel))
    painter.strokePath(route, pen(colour, 2 * pixel, (6 * pixel, 3 * pixel)))
    painter.fillPath(disc(tuple(leg.route[0]), 3 * pixel), QColor(colour))


def tag_if_too_far(painter: QPainter, layout: Layout, turn: UnitTurn, pixel: float) -> None:
    """Writes the length of a move halfway along its route, if that is too long."""
    leg = turn.worst_leg
    if not (leg.is_legal or leg.fault or turn.fault):
        middle = shapely.LineString(leg.route).interpolate(0.5, normalized=True)
        lettering = Lettering(TAG_PIXELS * pixel, bold=True, colour="#ffffff")
        lettering.draw_tag(
            painter, QPointF(middle.x, middle.y), leg.describe(layout.units), QColor(_WRONG)
        )
