"""Adds plane geometry that shapely lacks, and converts between its shapes and our tuples."""

import math
import struct
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain, combinations, pairwise, starmap
from random import Random
from typing import cast

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from terrain_editor.model.base.chance import draw_shares
from terrain_editor.model.base.value import Point, Points

Array = NDArray[np.float64]
Shape = BaseGeometry

TOLERANCE = 0.01
"""Shapes that overlap by no more than this only touch."""

NOTHING = Polygon()
_ROW_PITCH = 0.87  # Of the spacing, in a lattice of equilateral triangles.


def as_points(coordinates: ArrayLike) -> Points:
    """Returns coordinates as they are stored: to a ten-thousandth of an inch, so files stay readable."""
    numbers = (np.rint(np.multiply(coordinates, 1e4)) / 1e4 + 0.0).ravel().tolist()
    return tuple(zip(numbers[::2], numbers[1::2], strict=True))


def polygon(outline: Points) -> Polygon:
    """Makes a polygon of an outline, several times quicker than `Polygon` does."""
    return polygon_from(as_array(outline))


def polygon_from(corners: Array) -> Polygon:
    """Makes a polygon from rows of x and y. Reading them as WKB takes half the time of `polygons`."""
    data = corners.astype("<f8", copy=False).tobytes()
    if len(corners) < 3 or data[:16] == data[-16:]:
        return cast(Polygon, shapely.polygons(corners))
    header = struct.pack("<BIII", 1, 3, 1, len(corners) + 1)  # Little-endian, a polygon, one ring.
    return cast(Polygon, shapely.from_wkb(header + data + data[:16]))


def as_array(points: Points) -> Array:
    """Returns stored points as rows of x and y, several times quicker than `np.array` does."""
    return np.fromiter(chain.from_iterable(points), float, 2 * len(points)).reshape(-1, 2)


def centre_of_outline(outline: Points) -> Point:
    """Returns the centroid of the area inside an outline, without making a polygon of it."""
    twice_area = sum_x = sum_y = 0.0
    for (x, y), (next_x, next_y) in pairwise((*outline, outline[0])):
        wedge = x * next_y - next_x * y
        twice_area += wedge
        sum_x += (x + next_x) * wedge
        sum_y += (y + next_y) * wedge
    if abs(twice_area) < TOLERANCE:
        return centre_of(polygon(outline))
    return sum_x / (3 * twice_area), sum_y / (3 * twice_area)


def outline_of(area: Polygon) -> Points:
    """Returns the outer corners of a polygon as they are stored, without the first repeated."""
    return as_points(shapely.get_coordinates(area.exterior)[:-1])


def holes_of(area: Polygon) -> tuple[Points, ...]:
    """Returns the corners of each hole in a polygon, as they are stored."""
    rings = area.interiors if shapely.get_num_interior_rings(area) else ()
    return tuple(as_points(shapely.get_coordinates(ring)[:-1]) for ring in rings)


def polygons_in(shape: Shape) -> list[Polygon]:
    """Returns the polygons that any shape is made of, the largest first."""
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    found = [area for member in getattr(shape, "geoms", ()) for area in polygons_in(member)]
    return sorted(found, key=lambda polygon: -polygon.area)


def lines_in(shape: Shape) -> list[LineString]:
    """Returns the lines that any shape is made of, the longest first."""
    if isinstance(shape, LineString):
        return [] if shape.is_empty else [shape]
    found = [line for member in getattr(shape, "geoms", ()) for line in lines_in(member)]
    return sorted(found, key=lambda line: -line.length)


def centre_of(shape: Shape) -> Point:
    """Returns the centroid of a shape."""
    x, y = shapely.get_coordinates(shapely.centroid(shape))[0].tolist()
    return x, y


def points_of(shapes: Shape | NDArray[np.object_]) -> list[Point]:
    """Returns every point of one shape or several, unrounded. A ring's first point comes twice."""
    return [(x, y) for x, y in shapely.get_coordinates(shapes).tolist()]


def ends_of(line: LineString) -> tuple[Point, Point]:
    """Returns the first and the last point of a line."""
    (x, y), (to_x, to_y) = shapely.get_coordinates(line)[[0, -1]].tolist()
    return (x, y), (to_x, to_y)


@lru_cache(maxsize=512)
def rotation_matrix(degrees: float) -> Array:
    """Returns the matrix that turns row vectors clockwise on the table, where y points down."""
    quarter, rest = divmod(degrees, 90)
    if rest:
        cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    else:  # Exact, so that square pieces keep whole coordinates.
        cos, sin = ((1, 0), (0, 1), (-1, 0), (0, -1))[int(quarter) % 4]
    return np.array([[cos, sin], [-sin, cos]], float)


def rotate_and_move(points: ArrayLike, at: Point, degrees: float = 0) -> Array:
    """Turns points clockwise about the origin, and then moves the origin to `at`."""
    pairs = np.asarray(points, float).reshape(-1, 2)
    moved: Array = (pairs.dot(rotation_matrix(degrees)) if degrees else pairs) + at
    return moved


def group_touching(shapes: Sequence[Shape], gap: float) -> list[list[int]]:
    """Returns the indices of each chain of shapes that lie within `gap`, in the order of their first."""
    array, labels = np.array(shapes, object), np.arange(len(shapes))
    for first, second in shapely.STRtree(array).query(array, "dwithin", gap).T:
        labels[labels == labels[second]] = labels[first]
    return [np.flatnonzero(labels == label).tolist() for label in dict.fromkeys(labels.tolist())]


def bearing(start: Point, end: Point) -> float:
    """Returns the direction from `start` to `end`, in degrees clockwise from the east."""
    return math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))


def distances(first: Array, second: Array) -> Array:
    """Returns the distance from each point of `first` (rows) to each of `second` (columns)."""
    across, down = first[:, :1] - second[:, 0], first[:, 1:] - second[:, 1]
    result: Array = np.sqrt(across * across + down * down)
    return result


def nearest_on(shape: Shape, points: Array) -> Array:
    """Returns the nearest point of a shape to a point, or to each of some rows of points."""
    lines = shapely.shortest_line(shape, shapely.points(points))
    return shapely.get_coordinates(lines)[::2].reshape(np.shape(points))


def span_of(points: Array) -> float:
    """Returns the greatest distance between two of the points."""
    if len(points) <= 12:
        return max(starmap(math.dist, combinations(points.tolist(), 2)), default=0)
    if len(points) > 60:  # Fewer are quicker to compare than to thin out.
        points = shapely.get_coordinates(shapely.convex_hull(shapely.linestrings(points)))
    blocks = range(0, len(points), 500)  # Bounds the memory that a huge outline takes.
    return max((float(distances(points[i : i + 500], points).max()) for i in blocks), default=0)


def extent(shape: Shape) -> tuple[float, float, float]:
    """Returns the length, breadth and direction of the smallest rectangle around `shape`."""
    a, b, c = map(tuple, shapely.get_coordinates(shapely.oriented_envelope(shape))[:3].tolist())
    if math.dist(a, b) < math.dist(b, c):
        a, c = c, a
    return math.dist(a, b), math.dist(b, c), bearing(a, b)


def measure_along(way: Array) -> Array:
    """Returns how far along a line of points each of them is."""
    return np.concatenate([[0], np.hypot(*np.diff(way, axis=0).T).cumsum()])


def thickness(shape: Shape) -> float:
    """Estimates how far the middle of a shape is from its border."""
    return float(2 * shape.area / shape.length)


def scatter_points(
    shape: Shape, inside: Shape, spacing: float, jitter: float, most: int, chance: Random
) -> list[Point]:
    """Lays a randomly shaken lattice over `shape`, and returns its points that lie in `inside`.

    They run from north to south. The spacing is widened so that there are about `most` at most.
    """
    left, top, right, bottom = shape.bounds
    width, height = right - left, bottom - top
    spacing = max(spacing, math.sqrt(shape.area / most), (width + height) / 150)
    rows, columns = np.mgrid[0 : height / spacing / _ROW_PITCH + 1, 0 : width / spacing + 1]
    points = np.column_stack([(columns + rows % 2 / 2).ravel(), rows.ravel() * _ROW_PITCH])
    shake = (2 * draw_shares(chance, *points.shape) - 1) * jitter
    points = (points + shake) * spacing + (left, top)
    return [(x, y) for x, y in points[shapely.contains_xy(inside, *points.T)].tolist()]


def is_real_overlap(shape: Shape) -> bool:
    """Tells whether an intersection is a real overlap, and not two borders that touch."""
    return shape.area > 0 and not shape.buffer(-TOLERANCE / 2 - 1e-7).is_empty


def close_gaps(shape: Shape, radius: float, steps: int) -> Shape:
    """Returns the shape with every gap filled that a disc of that radius does not fit into.

    Its arcs have so many `steps` to a right angle. GEOS may shrink a shape into one that crosses itself.
    """
    closed = shape.buffer(radius, steps).buffer(-radius, steps)
    return (
        closed
        if closed.is_valid
        else shapely.make_valid(closed, method="structure", keep_collapsed=False)
    )


def rectangle(width: float, depth: float, at: Point = (0, 0), degrees: float = 0) -> Points:
    """Returns the corners of a rectangle with its centre at `at`, turned clockwise."""
    x, y = width / 2, depth / 2
    return as_points(rotate_and_move([(-x, -y), (x, -y), (x, y), (-x, y)], at, degrees))


def oval(width: float, depth: float, at: Point = (0, 0), corners: int = 40) -> Points:
    """Returns the outline of an ellipse with its centre at `at`."""
    turn = np.linspace(0, math.tau, corners, endpoint=False)
    return as_points(np.column_stack([np.cos(turn) * width / 2, np.sin(turn) * depth / 2]) + at)


def smooth_curve(through: Sequence[Point]) -> Array:
    """Returns a curve through the points that neither loops nor overshoots, in steps of about an inch."""
    knots = without_repeats(through)
    if len(knots) < 3:
        return knots
    chords = knots[1:] - knots[:-1]
    spans = np.hypot(chords[:, :1], chords[:, 1:])
    headings = chords / spans
    tangents = np.concatenate([headings[:1], (headings[:-1] + headings[1:]) / 2, headings[-1:]])
    controls = np.array([knots[:-1], knots[1:], tangents[:-1] * spans, tangents[1:] * spans])
    stretches = [
        _hermite_weights(min(24, max(2, round(span)))) @ controls[:, index]
        for index, [span] in enumerate(spans.tolist())
    ]
    return np.concatenate([*stretches, knots[-1:]])


@cache
def _hermite_weights(steps: int) -> Array:
    """Returns, for each step along a cubic stretch, the weights of its two ends and their tangents."""
    share = np.linspace(0, 1, steps, endpoint=False)
    blend, sway = share * share * (3 - 2 * share), share * (1 - share)
    return np.column_stack([1 - blend, blend, sway * (1 - share), -sway * share])


def without_repeats(points: Iterable[Point]) -> Array:
    """Returns the points, less each that is at the same spot as the one before it."""
    kept: list[Point] = []
    for point in points:
        if not kept or math.dist(point, kept[-1]) > TOLERANCE:
            kept.append(point)
    return np.array(kept, float).reshape(-1, 2)


def point_along(line: LineString, distance: float, reach: float = 0.5) -> tuple[Point, float]:
    """Returns the point `distance` along a line, and the line's direction within `reach` of that point."""
    return points_along(line, [distance], reach)[0]


def points_along(line: LineString, along: ArrayLike, reach: float) -> list[tuple[Point, float]]:
    """Returns the points at these distances along a line, each with the line's direction there.

    The direction is that of the chord from `reach` before the point to `reach` after it.
    """
    marks = np.clip(np.add.outer(along, (-reach, 0, reach)), 0, line.length)
    points = shapely.get_coordinates(shapely.line_interpolate_point(line, marks)).reshape(-1, 3, 2)
    return [(middle, bearing(before, after)) for before, middle, after in map(as_points, points)]


def cross(first: Array, second: Array) -> Array:
    """Returns the cross product of plane vectors, whose sign says which way one turns from the other."""
    crossed: Array = first[..., 0] * second[..., 1] - first[..., 1] * second[..., 0]
    return crossed


def measure_turns(coming: Array, going: Array) -> Array:
    """Returns the angle, in radians, by which each second direction differs from the first."""
    return np.asarray(np.arctan2(cross(coming, going), (coming * going).sum(axis=1)))


def corners_of(shape: Shape, is_outer: bool) -> Array:
    """Returns the convex corners of a shape if `is_outer`, or else the concave ones.

    Each row holds a corner, the point before it and the point after it.
    """
    found = [np.empty((0, 3, 2))]
    for ring in shapely.get_rings(shapely.orient_polygons(np.array(polygons_in(shape), object))):
        at = shapely.get_coordinates(ring)[:-1]
        trios = np.stack([at, np.roll(at, 1, axis=0), np.roll(at, -1, axis=0)], axis=1)
        turns = cross(at - trios[:, 1], trios[:, 2] - at)
        found.append(trios[turns > 0 if is_outer else turns < 0])
    return np.concatenate(found)


def edges_of(shape: Shape) -> Array:
    """Returns the start and end of each edge of a shape, which lies to the edge's left as y runs up."""
    rings = shapely.get_rings(shapely.orient_polygons(np.array(polygons_in(shape), object)))
    points, ring = shapely.get_coordinates(rings, return_index=True)
    edges = np.stack([points[:-1], points[1:]], axis=1)
    proper: Array = edges[(ring[:-1] == ring[1:]) & (points[:-1] != points[1:]).any(axis=1)]
    return proper


def grazes_corners(points: Array, corners: Array) -> NDArray[np.bool_]:
    """Tells whether the line from each point (rows) to each corner (columns) only touches that
    corner.

    The corners are as `corners_of` gives them. A line that grazes one does not enter its shape
    there.
    """
    at, before, after = corners.transpose(1, 0, 2)
    toward = points[:, None] - at
    return cross(toward, before - at) * cross(toward, after - at) >= -1e-9
