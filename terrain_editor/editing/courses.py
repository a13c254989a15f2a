"""Rivers, streams, roads and walls: bands along a centre line, and the crossings on them."""

import math
from collections.abc import Sequence

import numpy as np
import shapely
from shapely import LineString

from terrain_editor.model import Kind, Part, Piece, Player, Point, Points, Table, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import (
    TOLERANCE,
    Array,
    as_points,
    point_along,
    polygons_in,
    rectangle,
    smooth_curve,
    without_repeats,
)

CROSSING_WIDTH = 4.0
CROSSINGS = ("Bridge", "Ford")
_LANDING = 0.5  # How far a crossing reaches onto each bank.
_LEAST_LANDING = 0.1
_OFF_SQUARE = 0.02  # A square would not show which way it leads.


def wall_along(part: Part, points: Sequence[Point]) -> Part:
    """Returns `part` reshaped as a wall that runs straight from each of the points to the next."""
    if len(points) == 2 and part.width and (length := math.dist(*points)) > 0.5:
        (x, y), (end_x, end_y) = points  # One stretch is a rectangle, which needs no buffer.
        across, down = (y - end_y) * part.width / 2 / length, (end_x - x) * part.width / 2 / length
        corners = [
            (end_x + across, end_y + down),
            (end_x - across, end_y - down),
            (x - across, y - down),
            (x + across, y + down),
        ]
        return part.but(path=as_points(points), bends=(), outline=as_points(corners), holes=())
    path = _check_path(without_repeats(points))
    band = LineString(path).buffer(part.width / 2, cap_style="flat", join_style="mitre")
    return part.but(path=as_points(path), bends=()).with_shape(polygons_in(band)[0])


def course_through(part: Part, bends: Sequence[Point], table: Table | None) -> Part:
    """Returns `part` reshaped as a smooth band through the bends, cut off at the edges of `table`."""
    path = _check_path(smooth_curve(bends))
    run = path
    if table:
        path = np.minimum(np.maximum(path, 0), (table.width, table.depth))
        run = np.concatenate(
            [_points_past_edge(path[::-1], part, table), path, _points_past_edge(path, part, table)]
        )
    band = LineString(run).buffer(part.width / 2, quad_segs=4, cap_style="flat")
    stretches = polygons_in(band.intersection(table.shape) if table else band)
    if not stretches:
        raise TerrainError("That course does not cross the table.")
    outline = polygons_in(shapely.simplify(stretches[0], 0.004, preserve_topology=False))[0]
    course = part.but(path=as_points(path), bends=as_points(bends)).with_shape(outline)
    if course.shape.is_valid:
        return course
    # Rounding for storage has made the outline cross itself, which snapping it first prevents.
    return course.with_shape(polygons_in(shapely.set_precision(outline, 0.001))[0])


def _check_path(path: Array) -> Array:
    """Returns `path`, or raises `TerrainError` if it is too short or has too many points."""
    if len(path) < 2 or np.ptp(path, axis=0).max() < 0.25:
        raise TerrainError("A course needs two points that are apart.")
    if len(path) > limits.OUTLINE_POINTS // 5:
        raise TerrainError("That course has too many bends.")
    return path


def _points_past_edge(path: Array, part: Part, table: Table) -> Array:
    """Returns a point beyond the end of a path that ends on a table edge, or else no points.

    A band that is drawn out to it reaches the edge with both its banks.
    """
    step = path[-1] - path[-2]
    if not is_on_table_edge(table, tuple(path[-1])) or not step.any():
        return np.empty((0, 2))
    beyond: Array = path[-1:] + step / np.hypot(*step) * part.width * 2
    return beyond


def bends_of(part: Part) -> Points:
    """Returns the points that shape a course. They are estimated if it was imported without them."""
    if part.bends or part.kind is Kind.OBSTACLE:
        return part.bends or part.path
    return as_points(part.line.simplify(0.25).coords)


def is_on_table_edge(table: Table, point: Point) -> bool:
    """Returns whether the point lies on one of the table's edges."""
    x, y = point
    return abs(min(x, y, table.width - x, table.depth - y)) <= TOLERANCE


def crossings_of(piece: Piece) -> list[Part]:
    """Returns the piece's bridges and fords, in its own frame."""
    return [part for part in piece.parts if part.kind is Kind.CROSSING]


def crossing_over(
    river: Part,
    near: Point,
    name: str,
    player: Player | None = None,
    width: float = CROSSING_WIDTH,
    span: float = 0,
) -> Part:
    """Returns a new bridge or ford, square across `river` where its course is nearest to `near`.

    It is `span` long if that reaches from bank to bank, and else as long as it needs to be.
    """
    line = river.line
    margin = min(width / 2, line.length / 2)
    along = min(max(line.project(shapely.Point(near)), margin), line.length - margin)
    at, direction = point_along(line, along, reach=width / 2)
    # On a bend the banks swing away from the centre, so measure how far the water reaches.
    reach = shapely.Polygon(rectangle(width, river.width * 1.6, at, direction))
    water = shapely.get_coordinates(reach.intersection(river.shape)) - at
    across = np.array([-np.sin(np.radians(direction)), np.cos(np.radians(direction))])
    between_banks = 2 * float(np.abs(water @ across).max(initial=0))
    if span < between_banks + 2 * _LEAST_LANDING:
        span = round((between_banks + 2 * _LANDING) * 4) / 4
    span += _OFF_SQUARE * (abs(span - width) < _OFF_SQUARE / 2)
    return Part(
        name=name,
        kind=Kind.CROSSING,
        look="ford" if name == "Ford" else "bridge",
        player=player,
        width=width,
        outline=rectangle(width, span, at, direction),
    )


def with_crossing(piece: Piece, near: Point, name: str, player: Player | None = None) -> Piece:
    """Returns the river `piece` with a new "Bridge" or "Ford", near a point of the table."""
    x, y = piece.from_table(near)[0]
    return piece.with_parts([*piece.parts, crossing_over(piece.parts[0], (x, y), name, player)])


def slide_crossing(crossing: Part, river: Part, near: Point) -> Part:
    """Moves a crossing along its river, to the place nearest to `near`. An owned one keeps its size."""
    width = crossing.width or CROSSING_WIDTH
    span = round(crossing.shape.area / width, 2) if crossing.item else 0
    moved = crossing_over(river, near, crossing.name, width=width, span=span)
    return crossing.but(outline=moved.outline)
