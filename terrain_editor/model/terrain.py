"""The words for what terrain is and what it does to a game."""

from enum import StrEnum


class Ground(StrEnum):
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
    CLEAR = "clear"
    OBSCURING = "obscuring"
    SOLID = "solid"


class Kind(StrEnum):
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
"""What a placement procedure puts down and counts; crates and devices come on top."""
DEVICES = frozenset({Kind.GATE, Kind.GENERATOR, Kind.PANEL, Kind.DOOR})
WEIGHTLESS = frozenset({Kind.OBJECTIVE, Kind.DECORATION})
"""What takes no room and counts toward nothing."""
