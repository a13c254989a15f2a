"""Edits of a piece's shape, point by point, and of its crossings and openings.

Points are in the table's coordinates, and `index` is that of a part within its piece.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.editing.courses import (
    bends_of,
    course_through,
    crossing_over,
    slide_crossing,
    wall_along,
)
from terrain_editor.model import Kind, Part, Piece, Point, Profile, Table, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import Array, as_points, centre_of, polygons_in
from terrain_editor.model.pieces.profile import OPENINGS, OpeningSort
from terrain_editor.model.pieces.terrain import WATERWAYS

_LEAST_AREA = 0.05
_EDGE_PULL = 1.5
_HALF_AN_OPENING = 0.7


def points_of(piece: Piece, index: int) -> list[Point]:
    """Returns the points by which the piece's part at `index` is edited: its bends or its corners."""
    part = piece.table_parts[index]
    return list(bends_of(part) if part.path else part.outline)


def with_outline(part: Part, points: Sequence[Point]) -> Part:
    """Returns `part` with a new outline, which must enclose something and not cross itself."""
    outline = as_points(points)
    if len(set(outline)) < 3:
        raise TerrainError("An outline needs three corners.")
    if len(outline) > limits.OUTLINE_POINTS:
        raise TerrainError(f"An outline can have {limits.OUTLINE_POINTS:,} points at most.")
    area = shapely.Polygon(outline, part.holes)
    if area.convex_hull.area >= _LEAST_AREA and not area.is_valid:
        raise TerrainError("The outline would cross itself.")
    if area.area < _LEAST_AREA:
        raise TerrainError("The outline would enclose nothing.")
    return part.but(outline=outline, item="", box="", keystones=(), nominal=None)


def with_points(
    piece: Piece, index: int, points: Sequence[Point], table: Table, width: float = 0
) -> Piece:
    """Gives the piece's part at `index` new corners or bends, and a course a new `width` if given.

    A river's crossings slide onto its new line, and whatever is attached to the part is cut to fit.
    """
    parts = list(piece.table_parts)
    old = parts[index].but(width=width or parts[index].width)
    if not old.path:
        new = with_openings_kept(old, with_outline(old, points))
    elif old.kind is Kind.OBSTACLE:
        new = wall_along(old, points)
    else:
        new = course_through(old, points, table)
    end = next(
        (later for later in range(index + 1, len(parts)) if not parts[later].attached), len(parts)
    )
    parts[index:end] = [new, *clip_to(new, parts[index + 1 : end])]
    if new.kind in WATERWAYS and new.path:
        parts = [
            slide_crossing(part, new, centre_of(part.shape)) if part.kind is Kind.CROSSING else part
            for part in parts
        ]
    return piece.with_table_parts(parts)


def clip_to(base: Part, attached: Sequence[Part]) -> Iterator[Part]:
    """Yields the attached parts cut to the outline of `base`, less those of which nothing is left."""
    for part in attached:
        areas = polygons_in(shapely.intersection(part.shape, base.shape, grid_size=0.001))
        if areas and areas[0].area > _LEAST_AREA:
            yield part.with_shape(areas[0])


def with_point_moved(piece: Piece, index: int, number: int, to: Point, table: Table) -> Piece:
    """Moves point `number` of the piece's part at `index`.

    A river's ends stay on the table's edges, and a road's end snaps to an edge that is near.
    """
    points, part = points_of(piece, index), piece.parts[index]
    if part.path and part.kind is not Kind.OBSTACLE:
        to = table.clamp(to)
        near_edge = table.distance_from_edge(table.nearest_edge(to), to) < _EDGE_PULL
        if number in (0, len(points) - 1) and (part.kind in WATERWAYS or near_edge):
            to = table.nearest_border_point(to)
    points[number] = to
    return with_points(piece, index, points, table)


def with_point_added(piece: Piece, index: int, at: Point, table: Table) -> Piece:
    """Inserts a point into the nearest edge or stretch of the piece's part at `index`."""
    points = points_of(piece, index)
    edges = list(pairwise(points if piece.parts[index].path else [*points, points[0]]))
    nearest = int(shapely.distance(shapely.linestrings(edges), shapely.Point(at)).argmin())
    points.insert(nearest + 1, at)
    return with_points(piece, index, points, table)


def without_point(piece: Piece, index: int, number: int, table: Table) -> Piece:
    """Removes point `number` from the piece's part at `index`. A river must keep both its ends."""
    points = points_of(piece, index)
    if piece.parts[index].kind in WATERWAYS and number in (0, len(points) - 1):
        raise TerrainError("A river needs both its ends. Drag this one along the edge instead.")
    return with_points(piece, index, points[:number] + points[number + 1 :], table)


def with_crossing_slid(piece: Piece, index: int, near: Point) -> Piece:
    """Moves the crossing at `index` along the piece's river, to the place nearest to `near`."""
    parts = list(piece.table_parts)
    parts[index] = slide_crossing(parts[index], parts[0], near)
    return piece.with_table_parts(parts)


def with_crossing_as(piece: Piece, index: int, name: str, width: float) -> Piece:
    """Replaces the piece's crossing at `index` by a "Bridge" or "Ford" of that width."""
    parts, old = list(piece.parts), piece.parts[index]
    parts[index] = crossing_over(parts[0], centre_of(old.shape), name, old.player, width)
    return piece.with_parts(parts)


def without_part(piece: Piece, index: int) -> Piece:
    """Returns the piece without its part at `index`, and without whatever is attached to that."""
    end = index + 1
    while not piece.parts[index].attached and end < len(piece.parts) and piece.parts[end].attached:
        end += 1
    if not (kept := piece.parts[:index] + piece.parts[end:]):
        raise TerrainError("That is all there is of this piece. Delete the piece instead.")
    return piece.with_parts(kept)


class Opening(NamedTuple):
    """A door, a window or a ladder."""

    sort: OpeningSort
    number: int
    """Its index among the part's openings of that sort."""
    at: Point


def openings_of(part: Part) -> list[Opening]:
    """Returns the part's doors, windows and ladders, each with its point on the outline."""
    if not (profile := part.profile):
        return []
    ring = part.shape.exterior
    return [
        Opening(sort, number, centre_of(ring.interpolate(share, normalized=True)))
        for sort in OPENINGS
        for number, share in enumerate(profile.opening_places(sort))
    ]


def corner_shares(part: Part) -> Array:
    """Returns how far round the part's outline each corner is, from 0 at the first back to 1."""
    steps = np.hypot(*np.diff([*part.outline, part.outline[0]], axis=0).T)
    return np.asarray(np.append(0, np.cumsum(steps)) / steps.sum())


def with_openings_kept(old: Part, new: Part, by_walls: bool = True) -> Part:
    """Returns `new` with the doors, windows and ladders of `old`, the same part before a reshaping.

    Each stays as far along its wall. If the number of walls has changed, or without `by_walls`,
    it stays near where it was.
    """
    if not (profile := old.profile):
        return new
    old_ring, new_ring = old.shape.exterior, new.shape.exterior
    for sort in filter(profile.opening_places, OPENINGS):
        if by_walls and len(old.outline) == len(new.outline):
            shares = np.interp(profile.opening_places(sort), corner_shares(old), corner_shares(new))
        else:
            spots = shapely.line_interpolate_point(
                old_ring, profile.opening_places(sort), normalized=True
            )
            shares = shapely.line_locate_point(new_ring, spots, normalized=True)
        profile = profile.with_opening_places(sort, shares)
    return new.but(profile=profile)


def with_opening_moved(piece: Piece, index: int, opening: Opening, to: Point) -> Piece:
    """Moves an opening of the part at `index` to the nearest place on a wall, clear of its corners."""
    part = piece.table_parts[index]
    ring, corners = part.shape.exterior, corner_shares(part)
    share = ring.project(shapely.Point(to), normalized=True)
    wall = min(int(np.searchsorted(corners, share, "right")), len(corners) - 1)
    margin = _HALF_AN_OPENING / ring.length
    if corners[wall] - corners[wall - 1] > 2 * margin:
        share = min(max(share, corners[wall - 1] + margin), corners[wall] - margin)
    return _replace_opening(piece, index, opening, [share])


def without_opening(piece: Piece, index: int, opening: Opening) -> Piece:
    """Returns the piece without one door, window or ladder of its part at `index`."""
    return _replace_opening(piece, index, opening, [])


def _replace_opening(piece: Piece, index: int, opening: Opening, shares: list[float]) -> Piece:
    """Replaces an opening by one at each of `shares` of the way round the part; none removes it."""
    parts, profile = list(piece.parts), piece.parts[index].profile or Profile()
    places = list(profile.opening_places(opening.sort))
    places[opening.number : opening.number + 1] = shares
    parts[index] = parts[index].but(profile=profile.with_opening_places(opening.sort, places))
    return piece.but(parts=tuple(parts))
