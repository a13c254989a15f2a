"""A patch is the rectangle of the table that a display lights: all of it, a half, or any other part."""

from enum import StrEnum, auto

from terrain_editor.drawing.labels.label_placer import Bounds
from terrain_editor.model import Edge, Point, Table
from terrain_editor.model.base.english import capitalise
from terrain_editor.model.base.units import Units

SMALLEST_PATCH = 6
"""The shortest side that a patch may have, in inches."""
CORNER_NAMES = ("North-west", "North-east", "South-east", "South-west")
"""A patch's corners are always listed in this order."""
_ON_THE_EDGE = 0.01


class TableShare(StrEnum):
    """How much of the table a display lights."""

    WHOLE = auto()
    WEST = auto()
    EAST = auto()
    NORTH = auto()
    SOUTH = auto()
    OTHER = auto()

    @property
    def is_half(self) -> bool:
        return self not in (TableShare.WHOLE, TableShare.OTHER)

    @property
    def other_half(self) -> "TableShare":
        """Gives the rest of the table. Only a half has that."""
        return TableShare(Edge(self).opposite)

    @property
    def phrase(self) -> str:
        """Gives its name in a sentence, such as `the West half`."""
        if self.is_half:
            return f"the {self.title()} half"
        return "the whole table" if self is TableShare.WHOLE else "another part"

    @property
    def label(self) -> str:
        """Gives its name in a list."""
        return capitalise(self.phrase)


def patch_of(table: Table, share: TableShare) -> Bounds:
    """Returns the patch that a share of the table is. Another part starts as the north-west quarter."""
    width, depth = table.width, table.depth
    x, y = table.centre
    return {
        TableShare.WHOLE: Bounds(0, 0, width, depth),
        TableShare.WEST: Bounds(0, 0, x, depth),
        TableShare.EAST: Bounds(x, 0, width, depth),
        TableShare.NORTH: Bounds(0, 0, width, y),
        TableShare.SOUTH: Bounds(0, y, width, depth),
        TableShare.OTHER: Bounds(0, 0, x, y),
    }[share]


def size_of(patch: Bounds) -> tuple[float, float]:
    """Returns a patch's width and depth."""
    return patch.right - patch.left, patch.bottom - patch.top


def corners_of(patch: Bounds) -> list[Point]:
    """Returns a patch's corners, clockwise from the north-west."""
    left, top, right, bottom = patch
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


def fit_on_table(table: Table, corner: Point, size: tuple[float, float]) -> Bounds:
    """Returns the patch of this size whose north-west corner is as near to `corner` as the table allows."""
    width, depth = min(size[0], table.width), min(size[1], table.depth)
    left, top = min(corner[0], table.width - width), min(corner[1], table.depth - depth)
    return Bounds(left, top, left + width, top + depth)


def describe_corner(table: Table, patch: Bounds, index: int, units: Units) -> str:
    """Returns where a patch's corner is, such as `North-west corner` or `North edge, 36 in from West`."""
    point = corners_of(patch)[index]
    readings = {edge: table.distance_from_edge(edge, point) for edge in table.nearest_edges(point)}
    on_edges = [edge for edge, inches in readings.items() if inches < _ON_THE_EDGE]
    if len(on_edges) == 2:
        return f"{CORNER_NAMES[index]} corner"
    tapes = (
        f"{units.tape_text(inches, units.tape_steps[-1])}{units.suffix} from {edge.title()}"
        for edge, inches in readings.items()
        if edge not in on_edges
    )
    return ", ".join([*(f"{edge.title()} edge" for edge in on_edges), *tapes])
