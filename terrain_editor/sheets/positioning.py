"""Puts a piece where tape measurements say, as a volunteer does from a setup sheet."""

import math
import re
from collections.abc import Sequence

import shapely

from terrain_editor.model.errors import TerrainError, quoted
from terrain_editor.model.geometry import centre_of
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.table import Edge
from terrain_editor.model.units import Units
from terrain_editor.model.value import Point
from terrain_editor.sheets.measurements import Reading, corners_of, placement, swing

_EDGES = {
    **dict.fromkeys(("n", "north", "top"), Edge.NORTH),
    **dict.fromkeys(("s", "south", "bottom"), Edge.SOUTH),
    **dict.fromkeys(("w", "west", "left"), Edge.WEST),
    **dict.fromkeys(("e", "east", "right"), Edge.EAST),
}
_EDGE_NAME = re.compile(
    rf"(?:from\s+(?:the\s+)?)?(?<![a-z])({'|'.join(_EDGES)})(?![a-z])(?:\s+edge)?[\s,;]*"
)
_LONGEST_TEXT = 300
_SLACK = 0.13  # Inches by which a rounded reading may lie beyond the second point's reach.


def parse_readings(text: str, units: Units) -> list[Reading]:
    """From `12 West, 8½ North`, `12w 8.5n` or `30cm from the left, 20cm top`."""
    *parts, rest = _EDGE_NAME.split(text[:_LONGEST_TEXT].lower().strip())
    if rest or not parts:
        raise TerrainError(f"{quoted(text)} is not a measurement. Try 12 West, 8½ North.")
    return [
        Reading(_EDGES[edge], units.parse(length))
        for length, edge in zip(parts[::2], parts[1::2], strict=True)
    ]


def measuring_points(layout: Layout, piece: Piece) -> list[Point]:
    """The centre, then the points on the rim of its first part that a tape can go to."""
    part = piece.table_parts[0]
    corners = [(x, y) for x, y in corners_of(part).tolist()]
    if not corners:
        if second := placement(layout, piece, part).second:
            corners = [second.point]
        else:
            hull = shapely.get_coordinates(part.shape.convex_hull).tolist()
            corners = [max(hull, key=lambda at: math.dist(at, piece.centre))]
    # In the outline's order, so that a point keeps its letter when the piece turns.
    order = sorted(_index_nearest(part.outline, corner) for corner in corners)
    return [centre_of(part.shape), *(part.outline[index] for index in order)]


def _index_nearest(points: Sequence[Point], target: Point) -> int:
    return min(range(len(points)), key=lambda index: math.dist(points[index], target))


def nearest_point(layout: Layout, points: Sequence[Point], edges: Sequence[Edge]) -> int:
    """The corner that tapes from these edges reach first; the centre where there are no corners."""

    def tape_needed(index: int) -> float:
        return sum(layout.table.from_edge(edge, points[index]) for edge in edges)

    return min(range(1, len(points)), key=tape_needed) if len(points) > 2 else 0


def moved_to(layout: Layout, piece: Piece, point: Point, readings: Sequence[Reading]) -> Piece:
    """`piece`, moved so that `point` of it reads so."""
    if len({each.edge.axis for each in readings}) < len(readings):
        raise TerrainError("Measure once from west or east, and once from north or south.")
    target = list(point)
    for each in readings:
        target[each.edge.axis] = layout.table.coordinate(each.edge, each.inches)
    return piece.moved(target[0] - point[0], target[1] - point[1])


def swung_to(layout: Layout, piece: Piece, pivot: Point, point: Point, reading: Reading) -> Piece:
    """`piece`, turned about `pivot` until `point` of it reads so."""
    reach = math.dist(pivot, point)
    wanted = layout.table.coordinate(reading.edge, reading.inches) - pivot[reading.edge.axis]
    if abs(wanted) > reach + _SLACK:
        apart = layout.units.text(reach)
        raise TerrainError(
            f"The second point is only {apart} from the first, so it cannot reach that."
        )
    return piece.turned(swing(layout, pivot, point, pivot, reading), pivot)
