"""Turns tape readings into dimension lines, each from the table's edge to its point."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from terrain_editor.model import Layout, Point
from terrain_editor.sheets.measurements import Placement


@dataclass(frozen=True)
class Dimension:
    """One reading, as a line from its edge to its point."""

    start: Point
    end: Point
    figure: str
    """The length, as it is written on the line."""

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)


def dimension_lines(
    layout: Layout, measured: Sequence[Placement], scale: float = 1
) -> list[Dimension]:
    """Returns a line for each different reading of the measured things, at `scale` to the inch."""

    def scaled(point: Point) -> Point:
        return point[0] * scale, point[1] * scale

    table, units = layout.table, layout.units
    lines = (
        Dimension(
            scaled(reading.start_point(table, spot.point)),
            scaled(spot.point),
            reading.figure(units),
        )
        for placement in measured
        for spot in placement.all_spots
        for reading in spot.needed_readings(units)
    )
    return list(dict.fromkeys(lines))
