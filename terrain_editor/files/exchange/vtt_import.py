"""Reads Universal VTT: the picture, the walls and the doors. A cell is an inch."""

import base64
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import msgspec
import shapely
from msgspec import Meta
from shapely import LineString, Polygon

from terrain_editor.files.exchange.vtt_lines import Crop, cut_doorways, is_ring, join
from terrain_editor.files.stored.soundness import check_point_count, sound
from terrain_editor.files.text import convert
from terrain_editor.library.pieces.varieties import kinds, part_of
from terrain_editor.model import (
    Coordinate,
    Device,
    Ground,
    Kind,
    Layout,
    Part,
    Piece,
    Sight,
    Table,
    TerrainError,
    Underlay,
)
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import Shape, as_points, polygons_in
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
    closed: bool = True


class _Map(msgspec.Struct):
    resolution: _Resolution
    image: str = ""
    line_of_sight: _Lines = []
    objects_line_of_sight: _Lines = []
    portals: Annotated[list[_Portal], Meta(max_length=limits.PIECES)] = []

    def lines(self, given: Iterable[list[_Point]]) -> list[LineString]:
        """They are measured from the picture's top left corner."""
        origin = self.resolution.map_origin
        paths = ([(at.x - origin.x, at.y - origin.y) for at in points] for points in given)
        return [LineString(path) for path in paths if len(set(path)) > 1]

    def doors(self, closed: bool) -> list[LineString]:
        return self.lines(portal.bounds for portal in self.portals if portal.closed == closed)


def layout_from_vtt(data: dict[str, Any]) -> tuple[Layout, tuple[str, ...]]:
    """Gives the layout, and what its reader should be told.

    The picture is as it came, and may be too large to store.
    """
    stated = {key: value for key, value in data.items() if value is not None}
    found = convert(stated, _Map, strict=False)
    size = found.resolution.map_size
    if not all(1 <= side <= limits.LARGEST_TABLE for side in (size.x, size.y)):
        raise TerrainError(f"Its sides must be from 1 to {limits.LARGEST_TABLE:g} cells.")
    table = Table(*(max(side, limits.SMALLEST_TABLE) for side in (size.x, size.y)))
    crop, remarks = Crop(shapely.box(0, 0, size.x, size.y)), []
    if (table.width, table.depth) != (size.x, size.y):
        remarks.append(
            f"The map is {size.x:g}×{size.y:g} cells, and no table has a side under "
            f"{limits.SMALLEST_TABLE:g} in, so it lies in the north-west corner."
        )
    underlay = Underlay(0, 0, size.x, _picture(found.image)) if found.image else None
    layout = sound(Layout(table=table, underlay=underlay).adding(*_pieces(found, crop)))
    # Its walls meet and cross, as their maker meant.
    return agree(layout, overlaps(layout)), (*crop.remarks(), *remarks)


def _picture(text: str) -> bytes:
    """It is base64, which programs that run in a browser put in a data URL."""
    try:
        return base64.b64decode(text.rpartition(",")[2] + "==")
    except ValueError:
        return b""  # As with any damaged picture, the walls are still of use.


def _pieces(found: _Map, crop: Crop) -> list[Piece]:
    doorways = (portal.bounds for portal in found.portals)
    check_point_count(
        sum(map(len, (*found.line_of_sight, *found.objects_line_of_sight, *doorways)))
    )
    objects = join(found.lines(found.objects_line_of_sight))
    drawn = found.lines(found.line_of_sight) + [line for line in objects if not is_ring(line)]
    shut, ajar = (crop.keep_lines(found.doors(closed), "door") for closed in (True, False))
    walls = join(cut_doorways(crop.keep_lines(drawn, "wall"), shut + ajar))
    insides = (shapely.make_valid(Polygon(ring.coords)) for ring in filter(is_ring, objects))
    areas = [area for inside in insides if (area := crop.keep(inside, "object"))]
    if len(walls) + len(areas) + len(shut) + len(ajar) > limits.PIECES:
        raise TerrainError(f"It has more than {limits.PIECES:,} walls, objects and doors.")

    wall = part_of(kinds()[Kind.OBSTACLE]).but(
        ground=Ground.IMPASSABLE, height=_HEIGHT, width=_THICKNESS, look="ruin-wall"
    )
    footprint = part_of(kinds()[Kind.RUIN]).but(name="Area", look="footprint")
    parts = [part for line in walls for part in _along(wall, line, crop.picture)]
    parts += [part for area in areas for part in _within(footprint, area, crop.picture)]
    return [
        *(assemble(members[0].name, members) for members in _on_areas(parts)),
        *_doors(shut, crop.picture, is_open=False),
        *_doors(ajar, crop.picture, is_open=True),
    ]


def _doors(lines: list[LineString], picture: Polygon, is_open: bool) -> Iterator[Piece]:
    door = part_of(kinds()[Kind.DOOR]).but(height=_HEIGHT)
    if is_open:
        door = door.but(ground=Ground.OPEN, sight=Sight.CLEAR)
    for line in lines:
        for part in _along(door, line, picture):
            yield assemble(part.name, [part], device=Device("open" if is_open else "closed"))


def _on_areas(parts: list[Part]) -> list[list[Part]]:
    """The parts of each piece. A wall that is mostly on an area is a feature of it."""
    areas = [part for part in parts if part.is_area]
    pieces, tree = [[area] for area in areas], shapely.STRtree([area.shape for area in areas])
    for wall in (part for part in parts if not part.is_area):
        near, half = tree.query(wall.shape).tolist(), wall.shape.area / 2
        homes = (pieces[i] for i in near if (areas[i].shape & wall.shape).area > half)
        if home := next((piece for piece in homes if len(piece) < limits.PARTS), None):
            home.append(wall.but(attached=True, kind=home[0].kind))
        else:
            pieces.append([wall])
    return pieces


def _along(blank: Part, line: LineString, picture: Polygon) -> Iterator[Part]:
    line = shapely.simplify(line, 0.02)
    band = line.buffer(_THICKNESS / 2, cap_style="flat", join_style="mitre", mitre_limit=2)
    is_whole = blank.width and not line.is_closed and picture.covers(band)
    return _within(
        blank.but(path=as_points(line.coords)) if is_whole else blank.but(width=0), band, picture
    )


def _within(blank: Part, shape: Shape, picture: Polygon) -> Iterator[Part]:
    for area in polygons_in(shapely.set_precision(shape.intersection(picture), 0.001)):
        if area.area > _LEAST_AREA:
            if len(area.exterior.coords) > limits.OUTLINE_POINTS:
                raise TerrainError("One of its walls has too many corners.")
            yield blank.shaped(area)
