"""Lines and areas that a rule set draws on the table to explain itself. They are not terrain."""

import math
from enum import StrEnum

import shapely

from terrain_editor.model import Point, Value
from terrain_editor.model.base.geometry import Shape, bearing, rotate_and_move


class GuideKind(StrEnum):
    """What a guide stands for, which decides how it is drawn."""

    CENTRE_LINE = "centre-line"
    BATTLE_ZONE = "battle-zone"
    SECTION = "section"
    MARKER = "marker"
    ARROW = "arrow"
    FACING = "facing"
    EXCLUSION = "exclusion"
    SAVE = "save"
    STATE = "state"
    FIELD = "field"
    CORRIDOR = "corridor"
    LINK = "link"
    HIT = "hit"


class Guide(Value, frozen=True):
    """One line or area to draw, with an optional label."""

    mark: GuideKind
    shape: Shape
    label: str = ""
    on_top: bool = False
    """Drawn over the terrain, not on the mat."""


def make_arrow(start: Point, end: Point, short: float = 0) -> Shape:
    """Returns the lines of an arrow. It stops `short` of its end, to leave room for what is there."""
    x, y = rotate_and_move([(-min(short, math.dist(start, end) / 2), 0)], end, bearing(start, end))[
        0
    ]
    end = x, y
    head = rotate_and_move([(-0.9, -0.5), (0, 0), (-0.9, 0.5)], end, bearing(start, end))
    return shapely.MultiLineString([[start, end], head.tolist()])
