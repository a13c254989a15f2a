"""Reads Universal VTT (`.dd2vtt`, `.uvtt`): the picture, the walls and the doors."""

from collections.abc import Iterator
from typing import Annotated, Any

import msgspec
import shapely
from msgspec import Meta

from terrain_editor.files.stored.soundness import check_point_count, sound
from terrain_editor.files.text import convert
from terrain_editor.library.pieces.varieties import kinds, part_of
from terrain_editor.model import Coordinate, Kind, Layout, Part, Table, TerrainError, Underlay
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import Shape, as_points, lines_in, polygons_in
from terrain_editor.model.piece import assemble
from terrain_editor.rules.checks.findings import agree
from terrain_editor.rules.checks.ground import overlaps

_THICKNESS, _HEIGHT = 0.25, 4.0  # The format gives neither.
_LEAST_AREA = 0.01


class _Point(msgspec.Struct):
    x: Coordinate
    y: Coordinate


_Line = Annotated[list[_Point], Meta(max_length=limits.OUTLINE_POINTS)]
_Lines = Annotated[list[_Line], Meta(max_length=10 * limits.PIECES)]


class _Resolution(msgspec.Struct):
    map_size: _Point
    map_origin: _Point = msgspec.field(default_factory=lambda: _Point(0, 0))


class _Portal(msgspec.Struct):
    bounds: _Line


class _Map(msgspec.Struct):
    resolution: _Resolution
    image: bytes = b""
    line_of_sight: _Lines = []
    objects_line_of_sight: _Lines = []
    portals: Annotated[list[_Portal], Meta(max_length=limits.PIECES)] = []


def layout_from_vtt(data: dict[str, Any]) -> Layout:
    """A cell is an inch. The picture is as it came, and may be too large to store."""
    found = convert(data, _Map)
    size, origin = found.resolution.map_size, found.resolution.map_origin
    if not all(1 <= side <= limits.LARGEST_TABLE for side in (size.x, size.y)):
        raise TerrainError(f"Its sides must be from 1 to {limits.LARGEST_TABLE:g} cells.")
    table = Table(*(max(side, limits.SMALLEST_TABLE) for side in (size.x, size.y)))
    doors = [each.bounds for each in found.portals]
    check_point_count(sum(map(len, (*found.line_of_sight, *found.objects_line_of_sight, *doors))))

    def lines(given: list[list[_Point]]) -> list[shapely.LineString]:
        paths = ([(at.x - origin.x, at.y - origin.y) for at in each] for each in given)
        return [shapely.LineString(path) for path in paths if len(set(path)) > 1]

    objects = lines(found.objects_line_of_sight)
    walls = lines(found.line_of_sight) + [each for each in objects if not _encloses(each)]
    merged = lines_in(shapely.line_merge(shapely.MultiLineString(walls)))
    if len(merged) + len(objects) + len(doors) > limits.PIECES:
        raise TerrainError(f"It has more than {limits.PIECES:,} walls, objects and doors.")
    wall = part_of(kinds()[Kind.OBSTACLE]).but(height=_HEIGHT, width=_THICKNESS, look="ruin-wall")
    area = part_of(kinds()[Kind.RUIN]).but(name="Area", look="footprint")
    parts = [
        *(part for each in merged for part in _along(wall, each, table)),
        *(
            part
            for each in filter(_encloses, objects)
            for part in _within(area, shapely.make_valid(shapely.Polygon(each.coords)), table)
        ),
        *(
            part
            for each in lines(doors)
            for part in _along(part_of(kinds()[Kind.DOOR]), each, table)
        ),
    ]
    underlay = Underlay(0, 0, size.x, found.image) if found.image else None
    bare = Layout(table=table, underlay=underlay)
    layout = sound(bare.adding(*(assemble(each[0].name, each) for each in _on_areas(parts))))
    return agree(layout, overlaps(layout))  # Its walls meet and cross, as their maker meant.


def _on_areas(parts: list[Part]) -> list[list[Part]]:
    """The parts of each piece. A wall that is mostly on an area is a feature of it."""
    areas = [each for each in parts if each.is_area]
    pieces, tree = [[each] for each in areas], shapely.STRtree([each.shape for each in areas])
    for part in (each for each in parts if not each.is_area):
        near = tree.query(part.shape).tolist() if part.kind is Kind.OBSTACLE else []
        homes = (
            pieces[i] for i in near if (areas[i].shape & part.shape).area > part.shape.area / 2
        )
        if home := next((each for each in homes if len(each) < limits.PARTS), None):
            home.append(part.but(attached=True, kind=home[0].kind))
        else:
            pieces.append([part])
    return pieces


def _encloses(line: shapely.LineString) -> bool:
    return line.is_closed and len(line.coords) > 3


def _along(blank: Part, line: shapely.LineString, table: Table) -> Iterator[Part]:
    line = shapely.simplify(line, 0.02)
    band = line.buffer(_THICKNESS / 2, cap_style="flat", join_style="mitre", mitre_limit=2)
    is_whole = blank.width and not line.is_closed and table.shape.covers(band)
    return _within(
        blank.but(path=as_points(line.coords)) if is_whole else blank.but(width=0), band, table
    )


def _within(blank: Part, shape: Shape, table: Table) -> Iterator[Part]:
    for each in polygons_in(shapely.set_precision(shape.intersection(table.shape), 0.001)):
        if each.area > _LEAST_AREA:
            if len(each.exterior.coords) > limits.OUTLINE_POINTS:
                raise TerrainError("One of its walls has too many corners.")
            yield blank.shaped(each)
