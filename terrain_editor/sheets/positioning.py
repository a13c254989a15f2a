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


def parse_readings(text: str, units: Units) -> list[Reading]:
    """From `12 West, 8½ North`, `12w 8.5n` or `30cm from the left, 20cm top`."""
    *parts, rest = _EDGE_NAME.split(text[:300].lower().strip())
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
        hull = shapely.get_coordinates(part.shape.convex_hull).tolist()
        second = placement(layout, piece, part).second
        corners = [
            second.point if second else max(hull, key=lambda at: math.dist(at, piece.centre))
        ]
    # In the outline's order, so that a point keeps its letter when the piece turns.
    order = [
        min(range(len(part.outline)), key=lambda i: math.dist(part.outline[i], at))
        for at in corners
    ]
    return [centre_of(part.shape), *(part.outline[index] for index in sorted(order))]


def nearest_point(layout: Layout, points: Sequence[Point], edges: Sequence[Edge]) -> int:
    """The corner that tapes from these edges reach first; the centre where there are no corners."""
    rim = range(1, len(points)) if len(points) > 2 else [0]
    return min(
        rim, key=lambda index: sum(layout.table.from_edge(edge, points[index]) for edge in edges)
    )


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
    if (
        abs(layout.table.coordinate(reading.edge, reading.inches) - pivot[reading.edge.axis])
        > reach + 0.13
    ):
        raise TerrainError(
            f"The second point is only {layout.units.text(reach)} from the first, so it cannot reach that."
        )
    return piece.turned(swing(layout, pivot, point, pivot, reading), pivot)
