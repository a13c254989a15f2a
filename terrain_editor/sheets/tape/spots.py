"""Describes a point on the table by its tape readings from the edges."""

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
    """Returns a point with its readings from `edges`, or else from the two nearest edges."""
    table = layout.table
    wanted = edges or table.nearest_edges(point)
    return Spot(
        what, point, tuple(Reading(edge, table.distance_from_edge(edge, point)) for edge in wanted)
    )
