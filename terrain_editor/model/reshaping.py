"""Edits of a piece's shape, point by point. Points are given on the table."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

import shapely

from terrain_editor.model import limits
from terrain_editor.model.courses import bends_of, course_through, crossing_over, slid, wall_along
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.geometry import as_points, centre_of, polygons_in
from terrain_editor.model.piece import Part, Piece
from terrain_editor.model.profile import Profile
from terrain_editor.model.table import Table
from terrain_editor.model.terrain import WATERWAYS, Kind
from terrain_editor.model.value import Point

_LEAST_AREA = 0.05
_EDGE_PULL = 1.5


def points_of(piece: Piece, index: int) -> list[Point]:
    part = piece.table_parts[index]
    return list(bends_of(part) if part.path else part.outline)


def outlined(part: Part, points: Sequence[Point]) -> Part:
    """`part` with a new outline, which must enclose something and not cross itself."""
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
    return part.but(outline=outline, item="", box="", keystones=())


def with_points(
    piece: Piece, index: int, points: Sequence[Point], table: Table, width: float = 0
) -> Piece:
    """A course's crossings slide onto its new line; what is moulded onto a part is cut to fit."""
    parts = list(piece.table_parts)
    old = parts[index].but(width=width or parts[index].width)
    if not old.path:
        new = outlined(old, points)
    elif old.kind is Kind.OBSTACLE:
        new = wall_along(old, points)
    else:
        new = course_through(old, points, table)
    end = next((i for i in range(index + 1, len(parts)) if not parts[i].attached), len(parts))
    parts[index:end] = [new, *_cut_to(new, parts[index + 1 : end])]
    if new.kind in WATERWAYS and new.path:
        parts = [
            slid(part, new, centre_of(part.shape)) if part.kind is Kind.CROSSING else part
            for part in parts
        ]
    return piece.with_table_parts(parts)


def _cut_to(base: Part, moulded: Sequence[Part]) -> Iterator[Part]:
    for part in moulded:
        areas = polygons_in(shapely.intersection(part.shape, base.shape, grid_size=0.001))
        if areas and areas[0].area > _LEAST_AREA:
            yield part.shaped(areas[0])


def with_point_moved(piece: Piece, index: int, number: int, to: Point, table: Table) -> Piece:
    points, part = points_of(piece, index), piece.parts[index]
    if part.path and part.kind is not Kind.OBSTACLE:
        to = table.clamp(to)
        near_edge = table.from_edge(table.nearest_edge(to), to) < _EDGE_PULL
        if number in (0, len(points) - 1) and (part.kind in WATERWAYS or near_edge):
            to = table.onto_edge(to)
    points[number] = to
    return with_points(piece, index, points, table)


def with_point_added(piece: Piece, index: int, at: Point, table: Table) -> Piece:
    points = points_of(piece, index)
    edges = list(pairwise(points if piece.parts[index].path else [*points, points[0]]))
    nearest = int(shapely.distance(shapely.linestrings(edges), shapely.Point(at)).argmin())
    points.insert(nearest + 1, at)
    return with_points(piece, index, points, table)


def without_point(piece: Piece, index: int, number: int, table: Table) -> Piece:
    points = points_of(piece, index)
    if piece.parts[index].kind in WATERWAYS and number in (0, len(points) - 1):
        raise TerrainError("A river needs both its ends. Drag this one along the edge instead.")
    return with_points(piece, index, points[:number] + points[number + 1 :], table)


def with_crossing_slid(piece: Piece, index: int, near: Point) -> Piece:
    parts = list(piece.table_parts)
    parts[index] = slid(parts[index], parts[0], near)
    return piece.with_table_parts(parts)


def with_crossing_as(piece: Piece, index: int, name: str, width: float) -> Piece:
    parts, old = list(piece.parts), piece.parts[index]
    parts[index] = crossing_over(parts[0], centre_of(old.shape), name, old.player, width)
    return piece.with_parts(parts)


def without_part(piece: Piece, index: int) -> Piece:
    """Also without what is moulded onto that part."""
    end = index + 1
    while not piece.parts[index].attached and end < len(piece.parts) and piece.parts[end].attached:
        end += 1
    if not (kept := piece.parts[:index] + piece.parts[end:]):
        raise TerrainError("That is all there is of this piece. Delete the piece instead.")
    return piece.with_parts(kept)


def openings_of(part: Part) -> list[tuple[str, int, Point]]:
    """Each door and fire point: its field of the profile, its place in that, and where it is."""
    ring = part.shape.exterior
    return [
        (field, index, centre_of(ring.interpolate(share, normalized=True)))
        for field in ("doors", "fire_points")
        for index, share in enumerate(getattr(part.profile, field, ()))
    ]


def with_opening_moved(piece: Piece, index: int, field: str, number: int, to: Point) -> Piece:
    parts, profile = list(piece.parts), piece.parts[index].profile or Profile()
    shares = list(getattr(profile, field))
    ring = piece.table_parts[index].shape.exterior
    shares[number] = round(ring.project(shapely.Point(to), normalized=True), 4)
    parts[index] = parts[index].but(profile=profile.but(**{field: tuple(shares)}))
    return piece.but(parts=tuple(parts))
