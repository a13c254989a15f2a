"""Defines the kinds of terrain, and the classes of ground and of sight."""

from enum import StrEnum


class Ground(StrEnum):
    """How hard a part is to move through, from the easiest to the hardest."""

    OPEN = "open"
    BROKEN = "broken"
    DIFFICULT = "difficult"
    VERY_DIFFICULT = "very-difficult"
    DANGEROUS = "dangerous"
    IMPASSABLE = "impassable"

    @property
    def label(self) -> str:
        return self.replace("-", " ")


class Sight(StrEnum):
    """What a part does to a line of sight."""

    CLEAR = "clear"
    OBSCURING = "obscuring"
    SOLID = "solid"


class Kind(StrEnum):
    """What a part is, in every game and theme."""

    HILL = "hill"
    WOOD = "wood"
    ROUGH = "rough"
    CRATER = "crater"
    LAKE = "lake"
    RIVER = "river"
    STREAM = "stream"
    ROAD = "road"
    BUILDING = "building"
    BUNKER = "bunker"
    RUIN = "ruin"
    OBSTACLE = "obstacle"
    CROSSING = "crossing"
    CRATE = "crate"
    GATE = "gate"
    GENERATOR = "generator"
    PANEL = "panel"
    DOOR = "door"
    OBJECTIVE = "objective"
    DECORATION = "decoration"


NATURAL = frozenset({Kind.HILL, Kind.WOOD, Kind.ROUGH, Kind.CRATER, Kind.LAKE})
BUILT = frozenset({Kind.BUILDING, Kind.BUNKER, Kind.RUIN})
WATERWAYS = frozenset({Kind.RIVER, Kind.STREAM})
COURSES = WATERWAYS | {Kind.ROAD}
LANDSCAPE = NATURAL | BUILT | COURSES | {Kind.OBSTACLE}
"""The kinds that a placement procedure puts down and counts. Crates and devices come on top."""
DEVICES = frozenset({Kind.GATE, Kind.GENERATOR, Kind.PANEL, Kind.DOOR})
WEIGHTLESS = frozenset({Kind.OBJECTIVE, Kind.DECORATION})
"""The kinds that take no room and count toward nothing."""
