"""Reads Universal VTT: the picture, the walls and the doors. A cell is an inch."""

import base64
from collections.abc import Iterable, Iterator
from typing import Annotated, Any

import msgspec
import shapely
from msgspec import Meta
from shapely import LineString, Polygon

from terrain_editor.files.exchange.vtt.lines import Crop, cut_doorways, is_ring, join_lines
from terrain_editor.files.stored.soundness import check_point_count, validate_layout
from terrain_editor.forms.faults import convert
from terrain_editor.library.pieces.varieties import part_of, plain_varieties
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
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.rules.checks.findings import agree
from terrain_editor.rules.checks.ground import find_overlaps

_THICKNESS, _HEIGHT = 0.25, 4.0  # The format gives neither.
_LEAST_AREA = 0.01


class _VttPoint(msgspec.Struct):
    x: Coordinate
    y: Coordinate


_VttLine = Annotated[list[_VttPoint], Meta(max_length=limits.OUTLINE_POINTS)]
_VttLines = Annotated[list[_VttLine], Meta(max_length=10 * limits.PIECES)]


class _Resolution(msgspec.Struct):
    """The picture's size, and where its top left corner is, in cells."""

    map_size: _VttPoint
    map_origin: _VttPoint = msgspec.field(default_factory=lambda: _VttPoint(0, 0))


class _Portal(msgspec.Struct):
    """A door, which runs between its `bounds`."""

    bounds: _VttLine
    closed: bool = True


class _VttMap(msgspec.Struct):
    """The parts of a Universal VTT file that are read."""

    resolution: _Resolution
    image: str = ""
    line_of_sight: _VttLines = []
    objects_line_of_sight: _VttLines = []
    portals: Annotated[list[_Portal], Meta(max_length=limits.PIECES)] = []

    def lines(self, given: Iterable[list[_VttPoint]]) -> list[LineString]:
        """Returns the lines through lists of points, measured from the picture's top left corner."""
        origin = self.resolution.map_origin
        paths = ([(point.x - origin.x, point.y - origin.y) for point in points] for points in given)
        return [LineString(path) for path in paths if len(set(path)) > 1]

    def doors(self, closed: bool) -> list[LineString]:
        """Returns the line of each door that is closed, or of each that is open."""
        return self.lines(portal.bounds for portal in self.portals if portal.closed == closed)


def layout_from_vtt(data: dict[str, Any]) -> tuple[Layout, tuple[str, ...]]:
    """Returns the board in a parsed Universal VTT file, and notes on what was cut or left out.

    Its picture is as it came, and may be too large to store.
    """
    stated = {key: value for key, value in data.items() if value is not None}
    found = convert(stated, _VttMap, strict=False)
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
    underlay = Underlay(0, 0, size.x, _decode_picture(found.image)) if found.image else None
    layout = validate_layout(
        Layout(table=table, underlay=underlay).with_added_pieces(*_read_pieces(found, crop))
    )
    # Its walls meet and cross, as their maker meant.
    return agree(layout, find_overlaps(layout)), (*crop.remarks(), *remarks)


def _decode_picture(text: str) -> bytes:
    """Returns the bytes of a picture in Base64 or in a data URL; none if it is damaged."""
    try:
        return base64.b64decode(text.rpartition(",")[2] + "==")
    except ValueError:
        return b""  # As with any damaged picture, the walls are still of use.


def _read_pieces(found: _VttMap, crop: Crop) -> list[Piece]:
    """Returns a piece for each wall, obscuring object and door that is on the map's picture."""
    doorways = (portal.bounds for portal in found.portals)
    check_point_count(
        sum(map(len, (*found.line_of_sight, *found.objects_line_of_sight, *doorways)))
    )
    objects = join_lines(found.lines(found.objects_line_of_sight))
    drawn = found.lines(found.line_of_sight) + [line for line in objects if not is_ring(line)]
    shut, ajar = (crop.keep_lines(found.doors(closed), "door") for closed in (True, False))
    walls = join_lines(cut_doorways(crop.keep_lines(drawn, "wall"), shut + ajar))
    insides = (shapely.make_valid(Polygon(ring.coords)) for ring in filter(is_ring, objects))
    areas = [area for inside in insides if (area := crop.keep(inside, "object"))]
    if len(walls) + len(areas) + len(shut) + len(ajar) > limits.PIECES:
        raise TerrainError(f"It has more than {limits.PIECES:,} walls, objects and doors.")

    wall = part_of(plain_varieties()[Kind.OBSTACLE]).but(
        ground=Ground.IMPASSABLE, height=_HEIGHT, width=_THICKNESS, look="ruin-wall"
    )
    footprint = part_of(plain_varieties()[Kind.RUIN]).but(name="Area", look="footprint")
    parts = [part for line in walls for part in _parts_along(wall, line, crop.picture)]
    parts += [part for area in areas for part in _parts_within(footprint, area, crop.picture)]
    return [
        *(assemble_piece(members[0].name, members) for members in _group_into_pieces(parts)),
        *_door_pieces(shut, crop.picture, is_open=False),
        *_door_pieces(ajar, crop.picture, is_open=True),
    ]


def _door_pieces(lines: list[LineString], picture: Polygon, is_open: bool) -> Iterator[Piece]:
    """Yields a door along each line, cut to the picture."""
    door = part_of(plain_varieties()[Kind.DOOR]).but(height=_HEIGHT)
    if is_open:
        door = door.but(ground=Ground.OPEN, sight=Sight.CLEAR)
    for line in lines:
        for part in _parts_along(door, line, picture):
            yield assemble_piece(part.name, [part], device=Device("open" if is_open else "closed"))


def _group_into_pieces(parts: list[Part]) -> list[list[Part]]:
    """Returns the parts of each piece. A wall that is mostly on an area is a feature of it."""
    areas = [part for part in parts if part.is_area]
    pieces, tree = [[area] for area in areas], shapely.STRtree([area.shape for area in areas])
    for wall in (part for part in parts if not part.is_area):
        near, half = tree.query(wall.shape).tolist(), wall.shape.area / 2
        homes = (pieces[index] for index in near if (areas[index].shape & wall.shape).area > half)
        if home := next((piece for piece in homes if len(piece) < limits.PARTS), None):
            home.append(wall.but(attached=True, kind=home[0].kind))
        else:
            pieces.append([wall])
    return pieces


def _parts_along(template: Part, line: LineString, picture: Polygon) -> Iterator[Part]:
    """Yields copies of `template` shaped as a thin band along a line, cut to the picture."""
    line = shapely.simplify(line, 0.02)
    band = line.buffer(_THICKNESS / 2, cap_style="flat", join_style="mitre", mitre_limit=2)
    is_whole = template.width and not line.is_closed and picture.covers(band)
    return _parts_within(
        template.but(path=as_points(line.coords)) if is_whole else template.but(width=0),
        band,
        picture,
    )


def _parts_within(template: Part, shape: Shape, picture: Polygon) -> Iterator[Part]:
    """Yields a copy of `template` for each polygon of a shape that is on the picture."""
    for area in polygons_in(shapely.set_precision(shape.intersection(picture), 0.001)):
        if area.area > _LEAST_AREA:
            if len(area.exterior.coords) > limits.OUTLINE_POINTS:
                raise TerrainError("One of its walls has too many corners.")
            yield template.with_shape(area)
