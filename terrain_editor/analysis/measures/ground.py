"""The shares of each side's ground that have cover, or room to deploy.

They are measured as areas. Points on a grid would fall all inside or all outside the edges of
pieces that lie on whole inches, and so give another verdict on another grid.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.analysis.contours import find_contours
from terrain_editor.analysis.movement.walking import is_road_or_crossing
from terrain_editor.analysis.sight.blocking import EPSILON
from terrain_editor.library.games import game_of
from terrain_editor.model import Ground, Kind, Layout, Part, Piece, Table, Zone
from terrain_editor.model.base.geometry import Array, Shape
from terrain_editor.model.base.value import PLAYERS

SideValues = tuple[float | None, float | None]
"""One value for each player, or `None` where it cannot be measured."""
_Sides = tuple[Shape, ...]

_NEAR_COVER = 1.0
_UNSAFE = (Ground.IMPASSABLE, Ground.DANGEROUS)
_STEPS_ALONG_TABLE = 100  # How closely the line between the territories is followed.
_ROUNDING_NOISE = 0.005  # Points by which a shape's area may differ from its mirror image's.
_NOTHING = shapely.Polygon()


def cover_shares(layout: Layout) -> SideValues:
    """Returns the percentage of each side's territory that is within an inch of cover."""
    sides = territories(layout.zones, layout.table)
    return _as_percentages(
        _covered_areas([ground_near_cover(piece) for piece in layout.terrain], sides), sides
    )


def room_shares(layout: Layout) -> SideValues:
    """Returns the percentage of each side's zone that is neither impassable nor dangerous."""
    sides, roads_cross = zones_on_table(layout.zones, layout.table), game_of(layout).roads_cross
    pieces = (piece for piece in layout.terrain if roads_cross or piece.kind is not Kind.ROAD)
    found = [hazards_and_ways(piece) for piece in pieces]
    hazards, ways = [hazard for hazard, _ in found], [way for _, way in found]
    # With the ways counted first, the hazards add only the ground that no way crosses.
    lost = _covered_areas([*ways, *hazards], sides) - _covered_areas(ways, sides)
    return _as_percentages(shapely.area(sides) - lost, sides)


@lru_cache(maxsize=8)
def territories(zones: tuple[Zone, ...], table: Table) -> _Sides:
    """Returns, for each side, the ground that is strictly nearer its zone than the enemy's."""
    own = zones_on_table(zones, table)
    if any(zone.is_empty for zone in own):
        return _NOTHING, _NOTHING
    cuts = [table.shape.boundary, *_dividing_lines(own, table)]
    faces = shapely.get_parts(shapely.polygonize(shapely.get_parts(shapely.union_all(cuts))))
    leads = _lead_of_first(own, shapely.get_coordinates(shapely.point_on_surface(faces)))
    nearest = (shapely.union_all(faces[sign * leads > EPSILON]) for sign in (1, -1))
    return tuple(
        ((ground | own[side]) - own[1 - side]) & table.shape for side, ground in enumerate(nearest)
    )


def _dividing_lines(zones: _Sides, table: Table) -> list[shapely.LineString]:
    """Returns the lines along which each side's lead ends. Equally near ground lies between them."""
    step = max(table.width, table.depth) / _STEPS_ALONG_TABLE
    half_counts = (math.ceil(half / step) + 1 for half in table.centre)
    axes = (np.arange(-count, count + 1) * step for count in half_counts)
    points = np.dstack(np.meshgrid(*axes)) + table.centre
    leads = _lead_of_first(zones, points.reshape(-1, 2))
    return [line for sign in (1, -1) for line in find_contours(points, sign * leads, EPSILON)]


def _lead_of_first(zones: _Sides, points: Array) -> Array:
    """Returns how much nearer each point is to the first zone. Depth inside a zone counts too."""
    spots = shapely.points(points)
    first, second = (
        shapely.distance(zone.boundary, spots) * np.where(shapely.contains_xy(zone, points), -1, 1)
        for zone in zones
    )
    return np.asarray(second - first)


@lru_cache(maxsize=8)
def zones_on_table(zones: tuple[Zone, ...], table: Table) -> _Sides:
    """Returns each player's deployment zones as one shape, cut off at the table's edges."""
    return tuple(Layout(zones=zones).zone_of(player) & table.shape for player in PLAYERS)


def _covered_areas(shapes: Sequence[Shape], sides: _Sides) -> Array:
    """Returns the area of each side's ground that lies under any of the shapes.

    Each shape adds what earlier ones left. That is remembered, so a move costs only its neighbours.
    """
    present = [shape for shape in shapes if not shape.is_empty]
    earlier: list[list[Shape]] = [[] for _ in present]
    for index, other in shapely.STRtree(present).query(present).T.tolist() if present else ():
        if other < index:
            earlier[index].append(present[other])
    areas = np.zeros(len(sides))
    for shape, others in zip(present, earlier, strict=True):
        areas += _added_areas(shape, frozenset(others), sides)
    return areas


@lru_cache(maxsize=4096)
def _added_areas(shape: Shape, earlier: frozenset[Shape], sides: _Sides) -> Array:
    """Returns the area of each side's ground that is under `shape` but none of the `earlier` ones."""
    for other in earlier:
        shape -= other
    return np.asarray(shapely.area(shapely.intersection(shape, sides)))


def _as_percentages(areas: Array, sides: _Sides) -> SideValues:
    """Returns each area as a percentage of its side's ground. Two that all but agree are made equal."""
    first, second = (
        100 * float(area) / side.area if side.area else None
        for area, side in zip(areas, sides, strict=True)
    )
    if first is not None and second is not None and abs(first - second) < _ROUNDING_NOISE:
        first = second = (first + second) / 2
    return first and round(first, 6), second and round(second, 6)


@lru_cache(maxsize=1024)
def ground_near_cover(piece: Piece) -> Shape:
    """Returns the ground on the table that is within an inch of the piece's cover."""
    return piece.on_table(_grown_cover(piece.parts))


@lru_cache(maxsize=1024)
def _grown_cover(parts: tuple[Part, ...]) -> Shape:
    """Returns the ground within an inch of those parts that give cover, in their piece's frame."""
    return shapely.union_all([part.shape for part in parts if part.cover]).buffer(_NEAR_COVER)


@lru_cache(maxsize=1024)
def hazards_and_ways(piece: Piece) -> tuple[Shape, Shape]:
    """Returns the piece's impassable or dangerous ground, and its safe roads and crossings."""
    hazards = [part.shape for part in piece.parts if part.ground in _UNSAFE]
    ways = [
        part.shape
        for part in piece.parts
        if is_road_or_crossing(part) and part.ground not in _UNSAFE
    ]
    hazard, way = (
        piece.on_table(shapely.union_all(shapes)) if shapes else _NOTHING
        for shapes in (hazards, ways)
    )
    return hazard, way
