"""Turns tape readings into dimension lines, each from the table's edge to its point."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from terrain_editor.model import Layout, Point
from terrain_editor.sheets.measurements import Placement
from terrain_editor.sheets.wording import mark_figure

_ONE_POINT = 0.15  # Inches. Points that are no further apart look like one on a map.


@dataclass(frozen=True)
class Dimension:
    """One reading, as a line from its edge to its point."""

    start: Point
    end: Point
    figure: str
    """The length, as it is written on the line."""
    is_whole: bool = True
    """Whether it starts at the table's edge. If not, it is only the last stretch of the tape."""

    @property
    def length(self) -> float:
        return math.dist(self.start, self.end)

    def last_stretch(self, length: float) -> "Dimension":
        """Returns only so much of the line as lies within `length` of its point."""
        if length >= self.length:
            return self
        (x, y), (from_x, from_y), share = self.end, self.start, length / self.length
        start = x + (from_x - x) * share, y + (from_y - y) * share
        return replace(self, start=start, is_whole=False)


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
            mark_figure(layout, reading.figure(units), reading.edge),
        )
        for placement in measured
        for spot in placement.all_spots
        for reading in spot.needed_readings(units)
    )
    if layout.measured_from:
        return _without_repeats(lines, _ONE_POINT * scale)
    return list(dict.fromkeys(lines))


def _without_repeats(lines: Iterable[Dimension], reach: float) -> list[Dimension]:
    """Returns the lines, less each that has an earlier one's figure and ends within `reach` of it.

    From a corner, pieces that meet at a point are both measured to it from the same edges.
    """
    by_figure: dict[str, list[Dimension]] = defaultdict(list)
    for line in lines:
        if all(math.dist(line.end, other.end) > reach for other in by_figure[line.figure]):
            by_figure[line.figure].append(line)
    return [line for alike in by_figure.values() for line in alike]
