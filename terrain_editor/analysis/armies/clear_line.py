"""Finds a clear line between two shapes, if there is one.

A clear line can be slid and turned until it grazes two corners: of the shapes, or of what stands
between them. So only such lines need be tried, and no gap is too narrow to be found.

That does not hold for an area that is seen through only so far, where the line that crosses least
may graze nothing. Past such an area, lines between many points of the two shapes are tried too.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import EPSILON, Blocker
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import (
    Array,
    Shape,
    corners_of,
    cross,
    edges_of,
    ends_of,
    grazes_corners,
)

Segment = tuple[Point, Point]
_CLEARANCE = 1e-4  # A line that is tried misses a corner by so much.
_POINTS_ROUND = 40
_LARGEST_BASE = 20  # Inches round. A longer outline is that of a stretch of ground.
_MOST_ARRAY_CELLS = 1_000_000


def find_clear_line(
    shapes: tuple[Shape, Shape], eyes: tuple[float, float], blockers: Sequence[Blocker]
) -> Segment | None:
    """Returns a line from the first shape to the second that no blocker cuts, if there is one.

    `eyes` are the heights of its two ends above the table. All the blockers must be high enough to
    matter.
    """
    blockers = [_as_it_bears_on(shapes, blocker) for blocker in blockers]
    opaque = [blocker for blocker in blockers if not blocker.limit]
    start = _outside_blockers(shapes[0], eyes[0], opaque)
    end = _outside_blockers(shapes[1], eyes[1], opaque)
    if start.is_empty or end.is_empty:
        return None
    if not blockers or start.intersects(end):
        return ends_of(shapely.shortest_line(start, end))
    edges, tops, corners = _obstructions_between(start, end, blockers)
    thin = [blocker for blocker in blockers if blocker.limit]
    slope_matters = bool((tops < max(eyes)).any())
    is_plain = not slope_matters and start is shapes[0] and end is shapes[1]
    start_corners, start_edges = _corners_and_edges(start)
    end_corners, end_edges = _corners_and_edges(end)
    lines = _grazing_lines(corners, start_corners, end_corners, is_plain)
    batch_size = max(1, _MOST_ARRAY_CELLS // (len(edges) + len(start_edges) + len(end_edges)))
    batches = (
        _stretches_between(
            lines[first : first + batch_size],
            start_edges,
            end_edges,
            eyes if slope_matters else None,
        )
        for first in range(0, len(lines), batch_size)
    )
    for stretches in chain([_spread_lines(start, end)] if thin else [], batches):
        shares = _line_crossings(stretches, edges)
        heights = eyes[0] + (eyes[1] - eyes[0]) * shares
        is_cut = ((shares >= 0) & (shares <= 1) & (heights <= tops)).any(axis=1)
        clear = stretches[~is_cut]
        for blocker in thin:
            meets = shapely.intersects(blocker.shape, shapely.linestrings(clear))
            clear = clear[~(meets & blocker.is_too_thick(clear[:, 0], clear[:, 1]))]
        if len(clear):
            (x, y), (to_x, to_y) = clear[len(clear) // 2].tolist()
            return (x, y), (to_x, to_y)
    return None


def _as_it_bears_on(shapes: tuple[Shape, Shape], blocker: Blocker) -> Blocker:
    """Returns an area that is only seen into and out of as opaque, if neither shape is in it."""
    if not blocker.limit or blocker.is_seen_across:
        return blocker
    return blocker if shapely.dwithin(blocker.shape, shapes, EPSILON).any() else blocker.opaque


def _spread_lines(start: Shape, end: Shape) -> Array:
    """Returns lines between many points of two shapes' outlines, and the shortest of all."""
    first, second = _list_facing_points(start, end), _list_facing_points(end, start)
    lines = np.stack(np.broadcast_arrays(first[:, None], second[None]), axis=2).reshape(-1, 2, 2)
    return np.concatenate([lines, [ends_of(shapely.shortest_line(start, end))]])


def _list_facing_points(shape: Shape, other: Shape) -> Array:
    """Returns points round a shape's outline. Those on the far side of a base are left out."""
    points = _list_points_round(shape)
    if shape.length > _LARGEST_BASE:
        return points
    gaps = np.hypot(*(points - shapely.get_coordinates(other.centroid)).T)
    return np.asarray(points[gaps.argsort()[: _POINTS_ROUND // 2 + 2]])


@lru_cache(maxsize=1024)
def _list_points_round(shape: Shape) -> Array:
    """Returns points at even steps round a shape, just inside it."""
    shares = np.linspace(0, 1, _POINTS_ROUND, endpoint=False)
    outline = shape.buffer(-_CLEARANCE).boundary
    return shapely.get_coordinates(shapely.line_interpolate_point(outline, shares, normalized=True))


def _obstructions_between(
    start: Shape, end: Shape, blockers: Sequence[Blocker]
) -> tuple[Array, Array, Array]:
    """Returns the blockers' edges that lie between two shapes, those edges' tops, and the corners.

    Of a blocker that lets some sight through, there are only the corners.
    """
    corridor = shapely.GeometryCollection([start, end]).convex_hull.buffer(0.01, 1)
    shapely.prepare(corridor)
    edges = np.concatenate([blocker.edges for blocker in blockers])
    tops = np.concatenate(
        [np.full(len(blocker.edges), blocker.top + EPSILON) for blocker in blockers]
    )
    is_between = shapely.intersects(corridor, shapely.linestrings(edges))
    is_between &= np.repeat(
        [not blocker.limit for blocker in blockers], [len(blocker.edges) for blocker in blockers]
    )
    corners = np.concatenate(list(map(_outer_corners, blockers)))
    corners = corners[shapely.contains_xy(corridor, *corners[:, 0].T)]
    return edges[is_between], tops[is_between], corners


def _outside_blockers(shape: Shape, eye: float, blockers: Sequence[Blocker]) -> Shape:
    """Returns the part of `shape` that is not inside any blocker which reaches the height `eye`."""
    for blocker in blockers:
        if blocker.top + EPSILON >= eye and blocker.shape.intersects(shape):
            shape = shape.difference(blocker.shape.buffer(_CLEARANCE, join_style="mitre"))
    return shape if shape.area > _CLEARANCE else shapely.Polygon()


@lru_cache(maxsize=4096)
def _outer_corners(blocker: Blocker) -> Array:
    """Returns the blocker's outer corners with their neighbours, moved out for lines to clear."""
    return corners_of(blocker.shape.buffer(_CLEARANCE, join_style="mitre"), is_outer=True)


@lru_cache(maxsize=1024)
def _corners_and_edges(shape: Shape) -> tuple[Array, Array]:
    """Returns the shape's outer corners with their neighbours, and its edges.

    The corners are moved slightly inward, so that a line through one meets the shape.
    """
    inner = shape.buffer(-_CLEARANCE, join_style="mitre")
    return corners_of(inner, is_outer=True), edges_of(shape)


def _grazing_lines(corners: Array, starts: Array, ends: Array, is_plain: bool) -> Array:
    """Returns two points of each line that is worth trying between two shapes.

    `corners` are those of the blockers, and `starts` and `ends` those of the shapes. In a plain
    case, where heights do not matter and no blocker touches a shape, fewer lines need be tried.
    """
    others = np.concatenate([corners, starts, ends])
    must_graze = len(others) if is_plain else len(corners)
    is_tried = grazes_corners(others[:, 0], corners)
    is_tried[:must_graze] &= grazes_corners(corners[:, 0], others[:must_graze]).T
    is_tried[: len(corners)] = np.triu(is_tried[: len(corners)], 1)
    other, corner = np.nonzero(is_tried)
    first, second = (
        outline[:: max(1, len(outline) // 4) if is_plain else 1, 0] for outline in (starts, ends)
    )
    direct = np.stack(np.broadcast_arrays(first[:, None], second[None]), axis=2).reshape(-1, 2, 2)
    return np.concatenate([direct, np.stack([corners[corner, 0], others[other, 0]], axis=1)])


def _line_crossings(lines: Array, edges: Array) -> Array:
    """Returns how far along each line (rows) it meets each edge (columns), as a share; else NaN."""
    direction, step = (lines[:, 1] - lines[:, 0])[:, None], edges[:, 1] - edges[:, 0]
    offset = edges[:, 0] - lines[:, :1]
    with np.errstate(divide="ignore", invalid="ignore"):
        turn = cross(direction, step)
        along = cross(offset, direction) / turn
        return np.where(abs(along - 0.5) <= 0.5 + 1e-9, cross(offset, step) / turn, np.nan)


def _stretches_between(
    lines: Array, start_edges: Array, end_edges: Array, eyes: tuple[float, float] | None
) -> Array:
    """Returns the stretch of each line that lies between two outlines, if it meets both.

    Given the heights of the `eyes`, it adds the stretches from the far side of the lower one.
    """
    shares = [_line_crossings(lines, start_edges), _line_crossings(lines, end_edges)]
    meets = np.isfinite(shares[0]).any(axis=1) & np.isfinite(shares[1]).any(axis=1)
    lines, shares = lines[meets], [crossings[meets] for crossings in shares]
    # Along each line, the direction from the start's outline to the end's.
    direction = np.sign(np.nanmean(shares[1], axis=1) - np.nanmean(shares[0], axis=1))[:, None]
    (back, front), (near, far) = (
        (np.nanmin(crossings * direction, axis=1), np.nanmax(crossings * direction, axis=1))
        for crossings in shares
    )
    spans = [(front, near)]
    if eyes:  # One sees further over a wall by standing back from it.
        spans.append((back, near) if eyes[0] < eyes[1] else (front, far))
    steps = (lines[:, 1] - lines[:, 0])[:, None]
    return np.concatenate(
        [lines[:, :1] + steps * (np.column_stack(span) * direction)[..., None] for span in spans]
    )
