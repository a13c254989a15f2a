"""A stage is what is lit at one time: one piece, one move, or all of them. It needs no Qt."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from terrain_editor.model import Layout
from terrain_editor.model.base.geometry import Shape
from terrain_editor.sheets.content.captions import Caption
from terrain_editor.sheets.measurements import Placement


class Beam(Enum):
    """What a line of light stands for. Later ones are painted over earlier ones."""

    FAINT = auto()
    """Scenery, and pieces that are already down."""
    GUIDE = auto()
    DIVIDER = auto()
    FIRST_ZONE = auto()
    SECOND_ZONE = auto()
    RANGE = auto()
    OBJECTIVE = auto()
    LEAVING = auto()
    ARROW = auto()
    FEATURE = auto()
    OUTLINE = auto()


class LitShape(NamedTuple):
    """An outline or a line on the table."""

    beam: Beam
    shape: Shape


@dataclass(frozen=True)
class LightStage:
    """All that is lit at one time, and what the user is told about it."""

    key: str
    """What it is about, which stays the same as the board is edited."""
    text: str
    layout: Layout
    shapes: tuple[LitShape, ...] = ()
    placements: tuple[Placement, ...] = ()
    """The things that get their number and name."""
    captions: tuple[Caption, ...] = ()
