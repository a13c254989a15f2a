"""The table has a size, and edges with the compass names that sheets and messages use."""

import re
from enum import StrEnum
from functools import cached_property
from typing import Annotated

import shapely
from msgspec import Meta

from terrain_editor.model.base import limits
from terrain_editor.model.base.errors import TerrainError, quote_input
from terrain_editor.model.base.units import INCHES, MM, Units
from terrain_editor.model.base.value import Point, Value

TableSide = Annotated[float, Meta(ge=limits.SMALLEST_TABLE, le=limits.LARGEST_TABLE)]


class Edge(StrEnum):
    NORTH = "north"
    SOUTH = "south"
    WEST = "west"
    EAST = "east"

    @property
    def axis(self) -> int:
        """Gives the coordinate that a tape from this edge reads: 0 for x, or 1 for y."""
        return 0 if self in (Edge.WEST, Edge.EAST) else 1

    @property
    def initial(self) -> str:
        """Gives the letter that stands for it beside a reading."""
        return self[0].upper()

    @property
    def opposite(self) -> "Edge":
        return next(edge for edge in Edge if edge.axis == self.axis and edge is not self)


class Corner(StrEnum):
    """A corner of the table, named for the two edges that meet there."""

    NORTH_WEST = "north-west"
    NORTH_EAST = "north-east"
    SOUTH_WEST = "south-west"
    SOUTH_EAST = "south-east"

    @property
    def edges(self) -> tuple[Edge, Edge]:
        """Gives its edges by their axes: west or east, and then north or south."""
        north_or_south, west_or_east = self.split("-")
        return Edge(west_or_east), Edge(north_or_south)


class Table(Value, frozen=True, dict=True):
    """The playing surface, in inches. Its width runs from west to east."""

    width: TableSide
    depth: TableSide

    @property
    def length(self) -> float:
        """Gives the longer of its sides."""
        return max(self.width, self.depth)

    @property
    def area(self) -> float:
        return self.width * self.depth

    @property
    def centre(self) -> Point:
        return self.width / 2, self.depth / 2

    @cached_property
    def shape(self) -> shapely.Polygon:
        return shapely.box(0, 0, self.width, self.depth)

    def distance_from_edge(self, edge: Edge, point: Point) -> float:
        """Returns what a tape from `edge` reads at `point`."""
        return self.coordinate(edge, point[edge.axis])

    def coordinate(self, edge: Edge, reading: float) -> float:
        """Returns the x or y at which a tape from `edge` shows `reading`."""
        if edge in (Edge.WEST, Edge.NORTH):
            return reading
        return (self.width, self.depth)[edge.axis] - reading

    def line_of(self, edge: Edge) -> shapely.LineString:
        """Returns one of its edges as a line."""
        at = self.coordinate(edge, 0)
        ends = [(0, at), (self.width, at)] if edge.axis else [(at, 0), (at, self.depth)]
        return shapely.LineString(ends)

    def nearest_edges(self, point: Point) -> tuple[Edge, Edge]:
        """Returns the nearer of west and east, and the nearer of north and south."""
        return (
            Edge.WEST if point[0] <= self.width / 2 else Edge.EAST,
            Edge.NORTH if point[1] <= self.depth / 2 else Edge.SOUTH,
        )

    def nearest_edge(self, point: Point) -> Edge:
        return min(Edge, key=lambda edge: self.distance_from_edge(edge, point))

    def clamp(self, point: Point) -> Point:
        """Returns the point if it is on the table, or else the nearest point that is."""
        return min(max(point[0], 0), self.width), min(max(point[1], 0), self.depth)

    def nearest_border_point(self, point: Point) -> Point:
        """Returns the point of the table's border that is nearest to `point`."""
        x, y = self.clamp(point)
        edge = self.nearest_edge((x, y))
        return (x, self.coordinate(edge, 0)) if edge.axis else (self.coordinate(edge, 0), y)

    def opposite(self, point: Point) -> Point:
        """Returns where `point` lands when the table is turned 180°."""
        return self.width - point[0], self.depth - point[1]

    @property
    def label(self) -> str:
        """Gives its size in the unit in which that is a round number, such as `6×4 ft`."""
        sides = (self.width, self.depth)
        for unit, size in (("ft", 12), ("in", 1), ("cm", 10 * MM)):
            if all(abs(side / size - round(side / size)) < 1e-3 for side in sides):
                return f"{round(self.width / size)}×{round(self.depth / size)} {unit}"
        return f"{INCHES.number_text(self.width, 2)}×{INCHES.text(self.depth, 2)}"


def table_of(first: float, second: float) -> Table:
    """Returns a table with these sides, the longer from west to east. A size past the limits is refused."""
    short, long = sorted((round(first, 4), round(second, 4)))
    if not limits.SMALLEST_TABLE <= short <= long <= limits.LARGEST_TABLE:
        raise TerrainError(
            f"A table's sides must be {limits.SMALLEST_TABLE:g} to {limits.LARGEST_TABLE:g} in, "
            f"not {INCHES.number_text(long)} by {INCHES.text(short)}."
        )
    return Table(long, short)


def parse_table(text: str, units: Units = INCHES) -> Table:
    """Reads a table from `6x4`, `60x44in` or `6'x4'`. Bare numbers up to 12 are feet, and others inches."""
    try:
        sides = [units.split(side) for side in re.split(r"[x×*]|by", text[:200].lower())]
        (first, first_unit), (second, second_unit) = sides
    except ValueError:
        raise TerrainError(
            f"{quote_input(text)} is not a table size. Try 6x4, 60x44in or 180x120cm."
        ) from None
    named = second_unit or first_unit
    first *= first_unit or named or _bare_unit(first)
    second *= named or _bare_unit(second)
    return table_of(first, second)


def _bare_unit(side: float) -> int:
    """Returns the inches in the unit that a table's side means when it names none: feet up to 12."""
    return 12 if side <= 12 else 1
