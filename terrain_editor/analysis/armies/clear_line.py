"""Finds a clear line between two shapes, if there is one.

A clear line can be slid and turned until it grazes two corners: of the shapes, or of what stands
between them. So only such lines need be tried, and no gap is too narrow to be found.
"""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import HAIR, Blocker
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import (
    Array,
    Shape,
    corners_of,
    cross,
    edges_of,
    ends_of,
    grazing,
)

Line = tuple[Point, Point]
_CLEARANCE = 1e-4  # By which a line that is tried misses a corner.
_MOST_CELLS = 1_000_000


def clear_line(
    shapes: tuple[Shape, Shape], eyes: tuple[float, float], blockers: Sequence[Blocker]
) -> Line | None:
    """`eyes` are heights above the table. `blockers` are all high enough to matter."""
    start, end = (_in_the_open(*each, blockers) for each in zip(shapes, eyes, strict=True))
    if start.is_empty or end.is_empty:
        return None
    if not blockers or start.intersects(end):
        return ends_of(shapely.shortest_line(start, end))
    corridor = shapely.GeometryCollection([start, end]).convex_hull.buffer(0.01, 1)
    shapely.prepare(corridor)
    edges = np.concatenate([each.edges for each in blockers])
    tops = np.concatenate([np.full(len(each.edges), each.top + HAIR) for each in blockers])
    is_near = shapely.intersects(corridor, shapely.linestrings(edges))
    edges, tops = edges[is_near], tops[is_near]
    corners = np.concatenate(list(map(_corners, blockers)))
    corners = corners[shapely.contains_xy(corridor, *corners[:, 0].T)]
    slopes = bool((tops < max(eyes)).any())
    is_plain = not slopes and start is shapes[0] and end is shapes[1]
    (starts, first), (ends, second) = _outline(start), _outline(end)
    lines = _grazing_lines(corners, starts, ends, is_plain)
    batch = max(1, _MOST_CELLS // (len(edges) + len(first) + len(second)))
    for at in range(0, len(lines), batch):
        stretches = _stretches(lines[at : at + batch], first, second, eyes if slopes else None)
        shares = _crossings(stretches, edges)
        heights = eyes[0] + (eyes[1] - eyes[0]) * shares
        clear = stretches[~((shares >= 0) & (shares <= 1) & (heights <= tops)).any(axis=1)]
        if len(clear):
            (x, y), (to_x, to_y) = clear[len(clear) // 2].tolist()
            return (x, y), (to_x, to_y)
    return None


def _in_the_open(shape: Shape, eye: float, blockers: Sequence[Blocker]) -> Shape:
    for each in blockers:
        if each.top + HAIR >= eye and each.shape.intersects(shape):
            shape = shape.difference(each.shape.buffer(_CLEARANCE, join_style="mitre"))
    return shape if shape.area > _CLEARANCE else shapely.Polygon()


@lru_cache(maxsize=4096)
def _corners(blocker: Blocker) -> Array:
    return corners_of(blocker.shape.buffer(_CLEARANCE, join_style="mitre"), is_outer=True)


@lru_cache(maxsize=1024)
def _outline(shape: Shape) -> tuple[Array, Array]:
    """Its corners with their neighbours, drawn in so that a line through one meets it; and its edges."""
    inner = shape.buffer(-_CLEARANCE, join_style="mitre")
    return corners_of(inner, is_outer=True), edges_of(shape)


def _grazing_lines(corners: Array, starts: Array, ends: Array, is_plain: bool) -> Array:
    """Two points of each. In a plain case, where nothing slopes or touches, it grazes the shapes too."""
    others = np.concatenate([corners, starts, ends])
    must_graze = len(others) if is_plain else len(corners)
    is_tried = grazing(others[:, 0], corners)
    is_tried[:must_graze] &= grazing(corners[:, 0], others[:must_graze]).T
    is_tried[: len(corners)] = np.triu(is_tried[: len(corners)], 1)
    other, corner = np.nonzero(is_tried)
    first, second = (
        each[:: max(1, len(each) // 4) if is_plain else 1, 0] for each in (starts, ends)
    )
    direct = np.stack(np.broadcast_arrays(first[:, None], second[None]), axis=2).reshape(-1, 2, 2)
    return np.concatenate([direct, np.stack([corners[corner, 0], others[other, 0]], axis=1)])


def _crossings(lines: Array, edges: Array) -> Array:
    """How far along each line (rows), as a share, it meets each edge (columns); else NaN."""
    way, step = (lines[:, 1] - lines[:, 0])[:, None], edges[:, 1] - edges[:, 0]
    apart = edges[:, 0] - lines[:, :1]
    with np.errstate(divide="ignore", invalid="ignore"):
        turn = cross(way, step)
        along = cross(apart, way) / turn
        return np.where(abs(along - 0.5) <= 0.5 + 1e-9, cross(apart, step) / turn, np.nan)


def _stretches(
    lines: Array, first: Array, second: Array, eyes: tuple[float, float] | None
) -> Array:
    """What each line has between the two outlines; with `eyes`, from the lower one's far side too."""
    shares = [_crossings(lines, first), _crossings(lines, second)]
    meets = np.isfinite(shares[0]).any(axis=1) & np.isfinite(shares[1]).any(axis=1)
    lines, shares = lines[meets], [each[meets] for each in shares]
    # Along each line, the way from the first to the second.
    way = np.sign(np.nanmean(shares[1], axis=1) - np.nanmean(shares[0], axis=1))[:, None]
    (back, front), (near, far) = (
        (np.nanmin(each * way, axis=1), np.nanmax(each * way, axis=1)) for each in shares
    )
    spans = [(front, near)]
    if eyes:  # One sees further over a wall by standing back from it.
        spans.append((back, near) if eyes[0] < eyes[1] else (front, far))
    steps = (lines[:, 1] - lines[:, 0])[:, None]
    return np.concatenate(
        [lines[:, :1] + steps * (np.column_stack(span) * way)[..., None] for span in spans]
    )
