"""Puts a piece where tape measurements say, as a volunteer does from a setup sheet."""

import math
import re
from collections.abc import Sequence

import numpy as np

from terrain_editor.model import Edge, Layout, Part, Piece, Point, TerrainError
from terrain_editor.model.base.errors import quote_input
from terrain_editor.model.base.units import Units
from terrain_editor.model.pieces.piece import Tapes
from terrain_editor.sheets.tape.point_choice import (
    choose_exact_points,
    corners_of,
    edge_across,
    point_of,
    points_chosen_by_user,
    rank_second_points,
    swing_angle,
)
from terrain_editor.sheets.tape.spots import Reading, Spot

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
    """Returns the readings in text such as `12 West, 8½ North`, `12w 8.5n` or `30cm from the left`."""
    *parts, rest = _EDGE_NAME.split(text[:_LONGEST_TEXT].lower().strip())
    if rest or not parts:
        raise TerrainError(f"{quote_input(text)} is not a measurement. Try 12 West, 8½ North.")
    return [
        Reading(_EDGES[edge], units.parse(length))
        for length, edge in zip(parts[::2], parts[1::2], strict=True)
    ]


def tapes_of(layout: Layout, piece: Piece) -> Tapes:
    """Returns the points and edges that a piece is measured by: the user's, or else the exact sheet's.

    Even a piece that lies square gets a second point, by which the user can turn it.
    """
    part = piece.table_parts[0]
    first, second = points_chosen_by_user(layout, piece, part) or choose_exact_points(
        layout, piece, part
    )
    across, down = sorted((reading.edge for reading in first.readings), key=lambda edge: edge.axis)
    index = _index_of(part, first)
    is_picked = bool(piece.tapes and piece.tapes.is_picked)
    if not second:
        return with_valid_second_point(
            layout, piece, Tapes(index, index, (across, down, down), is_picked)
        )
    return Tapes(index, _index_of(part, second), (across, down, second.readings[0].edge), is_picked)


def with_valid_second_point(layout: Layout, piece: Piece, tapes: Tapes) -> Tapes:
    """Returns `tapes` with a second point that is not the first, and an edge that tells the angle."""
    part, second = piece.table_parts[0], tapes.second
    at = point_of(part, tapes.first)
    if second == tapes.first:
        others = [index for index in measuring_points(piece, tapes) if index != tapes.first]
        others = [index for index in others if index is not None] or others
        points = np.array([point_of(part, index) for index in others])
        second = others[rank_second_points(at, points)[0]]
    edge = edge_across(layout, at, point_of(part, second))
    return tapes.but(second=second, edges=(*tapes.edges[:2], edge))


def measuring_points(piece: Piece, tapes: Tapes) -> list[int | None]:
    """Returns the points that a piece can be measured to, as indices in its first part's outline.

    None, for the centre, comes first. Then come its corners, and any other points that are in use.
    """
    part = piece.table_parts[0]
    places = {_index_nearest(part.outline, (x, y)) for x, y in corners_of(part).tolist()}
    places |= {index for index in (tapes.first, tapes.second) if index is not None}
    if not places:
        places = {int(np.hypot(*np.subtract(part.outline, piece.centre).T).argmax())}
    # In the outline's order, so that a point keeps its letter when the piece turns.
    return [None, *sorted(places)]


def _index_of(part: Part, spot: Spot) -> int | None:
    """Returns the index of a spot in a part's outline, or None if the spot is the centre."""
    return None if spot.what == "centre" else _index_nearest(part.outline, spot.point)


def _index_nearest(points: Sequence[Point], target: Point) -> int:
    """Returns the index of the point that is nearest to `target`."""
    return min(range(len(points)), key=lambda index: math.dist(points[index], target))


def nearest_point(layout: Layout, piece: Piece, edges: Sequence[Edge]) -> int | None:
    """Returns the index of the corner that is nearest to these edges, or None if there is no corner."""
    part = piece.table_parts[0]

    def tape_needed(corner: Point) -> float:
        """Returns the sum of a corner's distances from the edges."""
        return sum(layout.table.distance_from_edge(edge, corner) for edge in edges)

    corners = [(x, y) for x, y in corners_of(part).tolist()]
    return _index_nearest(part.outline, min(corners, key=tape_needed)) if corners else None


def move_to_readings(
    layout: Layout, piece: Piece, point: Point, readings: Sequence[Reading]
) -> Piece:
    """Returns the piece moved so that `point` of it lies where the readings say."""
    if len({reading.edge.axis for reading in readings}) < len(readings):
        raise TerrainError("Measure once from west or east, and once from north or south.")
    target = list(point)
    for reading in readings:
        target[reading.edge.axis] = layout.table.coordinate(reading.edge, reading.inches)
    return piece.moved(target[0] - point[0], target[1] - point[1])


def swing_to_reading(
    layout: Layout, piece: Piece, pivot: Point, point: Point, reading: Reading
) -> Piece:
    """Returns the piece turned about `pivot` until `point` of it lies where the reading says."""
    reach = math.dist(pivot, point)
    wanted = layout.table.coordinate(reading.edge, reading.inches) - pivot[reading.edge.axis]
    if abs(wanted) > reach + _SLACK:
        apart = layout.units.text(reach)
        raise TerrainError(
            f"The second point is only {apart} from the first, so it cannot reach that."
        )
    return piece.turned(swing_angle(layout, pivot, point, pivot, reading), pivot)
