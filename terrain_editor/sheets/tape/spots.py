"""A point on the table, as a tape finds it."""

from dataclasses import dataclass, replace

from terrain_editor.model import Edge, Layout, Point, Table
from terrain_editor.model.base.units import Units


@dataclass(frozen=True)
class Reading:
    edge: Edge
    inches: float
    step: float = 0
    """The marks of the tape that it is given to, in inches. By default, the unit's usual ones."""

    def rounded(self, units: Units) -> float:
        return units.on_tape(self.inches, self.step)

    def number(self, units: Units) -> str:
        return units.tape(self.inches, self.step)

    def figure(self, units: Units) -> str:
        """As it stands on its line."""
        return self.number(units) + ("″" if units.name == "in" else "")

    def start(self, table: Table, point: Point) -> Point:
        """Where on its edge the tape to `point` is hooked."""
        at = table.coordinate(self.edge, 0)
        return (point[0], at) if self.edge.axis else (at, point[1])


@dataclass(frozen=True)
class Spot:
    """A point that is marked on the map, and the readings that find it."""

    what: str
    point: Point
    readings: tuple[Reading, ...]

    def to_nearest(self, step: float) -> "Spot":
        return replace(self, readings=tuple(replace(each, step=step) for each in self.readings))

    def asked(self, units: Units) -> tuple[Reading, ...]:
        """Nobody measures to an end from the edge that it lies on."""
        is_on_edge = self.what == "end" and not self.readings[0].rounded(units)
        return self.readings[1:] if is_on_edge else self.readings


def spot_at(layout: Layout, what: str, point: Point, *edges: Edge) -> Spot:
    """By default, from the nearest edges."""
    table = layout.table
    wanted = edges or table.nearest_edges(point)
    return Spot(what, point, tuple(Reading(edge, table.from_edge(edge, point)) for edge in wanted))
