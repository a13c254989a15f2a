"""Describes a point on the table by its tape readings from the edges."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from terrain_editor.model import Edge, Layout, Point, Table
from terrain_editor.model.base.units import Units


@dataclass(frozen=True)
class Reading:
    """A distance from one edge of the table, measured square to that edge."""

    edge: Edge
    inches: float
    step: float = 0
    """The marks of the tape that it is given to, in inches. By default, the unit's usual ones."""

    def rounded(self, units: Units) -> float:
        """Returns the distance in inches, moved to the nearest mark of the tape."""
        return units.round_to_tape(self.inches, self.step)

    def number(self, units: Units) -> str:
        """Returns the rounded distance as text in these units, such as `12½`."""
        return units.tape_text(self.inches, self.step)

    def figure(self, units: Units) -> str:
        """Returns the rounded distance as it is written on a map, with a mark for inches."""
        return self.number(units) + ("″" if units.name == "in" else "")

    def start_point(self, table: Table, point: Point) -> Point:
        """Returns the point on the table's edge at which the tape to `point` is hooked."""
        at = table.coordinate(self.edge, 0)
        return (point[0], at) if self.edge.axis else (at, point[1])


@dataclass(frozen=True)
class Spot:
    """A point that is marked on the map, and the readings that find it."""

    what: str
    """What the sheet calls the point, such as `corner`, `centre` or `end`."""
    point: Point
    readings: tuple[Reading, ...]

    def to_nearest(self, step: float) -> "Spot":
        """Returns the spot with its readings given to the nearest `step` inches."""
        readings = tuple(replace(reading, step=step) for reading in self.readings)
        return replace(self, readings=readings)

    def needed_readings(self, units: Units) -> tuple[Reading, ...]:
        """Returns the readings that must be taken. An end that lies on an edge needs none from it."""
        is_on_edge = self.what == "end" and not self.readings[0].rounded(units)
        return self.readings[1:] if is_on_edge else self.readings


def spot_at(layout: Layout, what: str, point: Point, *edges: Edge) -> Spot:
    """Returns a point with its readings from `edges`, or else from the board's measuring edges.

    On a board that is measured from a corner, each of `edges` gives way to that corner's.
    """
    if corner := layout.measured_from:
        edges = tuple(corner.edges[edge.axis] for edge in edges)
    return _read_from(layout.table, what, point, edges or layout.measuring_edges(point))


def end_on_border(layout: Layout, point: Point) -> Spot:
    """Returns the end of a line at the table's border, with the edge that it lies on first.

    No tape is needed from that edge, so it is named whichever corner the board is measured from.
    """
    table = layout.table
    own = min(table.nearest_edges(point), key=lambda edge: table.distance_from_edge(edge, point))
    if layout.measured_from and layout.units.round_to_tape(table.distance_from_edge(own, point)):
        return spot_at(layout, "end", point)  # It stops short of the border.
    return _read_from(table, "end", point, (own, layout.measuring_edges(point)[1 - own.axis]))


def _read_from(table: Table, what: str, point: Point, edges: Sequence[Edge]) -> Spot:
    """Returns a point with a reading from each of these edges."""
    readings = (Reading(edge, table.distance_from_edge(edge, point)) for edge in edges)
    return Spot(what, point, tuple(readings))
