"""Writes Universal VTT, for playing online. A cell is an inch."""

import base64
import math
from collections.abc import Iterable, Iterator

import msgspec
import shapely
from shapely import LineString

from terrain_editor.analysis.sight.scene import blockers_of
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Part, Piece, Sight, Table
from terrain_editor.model.base.geometry import (
    Shape,
    bearing,
    centre_of,
    ends_of,
    extent,
    lines_in,
    rotate_and_move,
)

EXTENSIONS = ("dd2vtt", "df2vtt", "uvtt")
"""Each map maker has its own extension for this one format."""
_MOST_PIXELS, _FINEST = 4096, 64
_DOORWAY = 1.5  # Of a door that is only a place on a building's wall.
_THICKEST_WALL = 1.5  # What is thicker has an inside.


def grid_size_of(table: Table) -> tuple[int, int, int]:
    """Returns a table's cells across, its cells down, and the pixels to a cell in its picture."""
    across, down = math.ceil(table.width - 1e-3), math.ceil(table.depth - 1e-3)
    return across, down, min(_FINEST, _MOST_PIXELS // max(across, down))


def grid_note(table: Table) -> str:
    """Returns a note with the grid's size, which Foundry's importer does not take from the file."""
    _, _, pixels = grid_size_of(table)
    return f"The grid has {pixels} pixels to a cell. Type that into Foundry's importer."


def vtt_bytes(layout: Layout, png: bytes, with_areas: bool = True) -> bytes:
    """Returns a Universal VTT file of a board, with `png` as its picture.

    Obscuring areas are in it only `with_areas`.
    """
    across, down, pixels = grid_size_of(layout.table)
    game, terrain = (
        game_of(layout),
        [piece for piece in layout.terrain if piece.kind is not Kind.DOOR],
    )
    blockers = [blocker for piece in terrain for blocker in blockers_of(piece, game)]
    doors = layout.of_kind(Kind.DOOR)
    loose = list(map(_door_line, doors))
    built_in = [
        door for piece in terrain for part in piece.table_parts for door in _doorway_lines(part)
    ]
    walls = (
        line
        for blocker in blockers
        if blocker.area is None
        for line in _wall_lines(blocker.shape, loose, built_in)
    )
    areas = (_clockwise_boundary(blocker.shape) for blocker in blockers if blocker.area is not None)
    portals = [
        _format_portal(span, is_closed=door.parts[0].sight is not Sight.CLEAR, is_freestanding=True)
        for door, span in zip(doors, loose, strict=True)
    ]
    portals += [_format_portal(span, is_closed=True, is_freestanding=False) for span in built_in]
    return msgspec.json.encode(
        {
            "format": 0.3,
            "resolution": {
                "map_origin": {"x": 0, "y": 0},
                "map_size": {"x": across, "y": down},
                "pixels_per_grid": pixels,
            },
            "line_of_sight": _format_lines(walls),
            "objects_line_of_sight": _format_lines(areas) if with_areas else [],
            "portals": portals,
            "lights": [],
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "image": base64.b64encode(png).decode(),
        }
    )


def _clockwise_boundary(shape: Shape) -> Shape:
    """Returns a shape's boundary, wound as Dungeondraft winds it.

    Fantasy Grounds tells inside from outside by that.
    """
    return shapely.orient_polygons(shape, exterior_cw=True).boundary or LineString()


def _door_line(door: Piece) -> LineString:
    """Returns the line along a free-standing door, from one end to the other."""
    length, _, angle = extent(door.footprint)
    return LineString(rotate_and_move([(-length / 2, 0), (length / 2, 0)], door.centre, angle))


def _doorway_lines(part: Part) -> Iterator[LineString]:
    """Yields the stretch of a building's wall that each of its recorded doors takes."""
    ring = part.shape.exterior
    for share in part.profile.doors if part.profile and not part.is_area else ():
        middle = share * ring.length
        marks = [(middle + side * _DOORWAY / 2) % ring.length for side in (-1, 1)]
        yield LineString(shapely.line_interpolate_point(ring, marks))


def _wall_lines(
    shape: Shape, loose: list[LineString], built_in: list[LineString]
) -> list[LineString]:
    """Returns the lines round a solid shape, with a gap at each loose or built-in door on it.

    A door goes right through a thin wall, and leaves it two sealed ends.
    """
    doors = [door for door in loose if door.dwithin(shape, 0.3)]
    doors += [door for door in built_in if door.dwithin(shape, 0.01)]
    if not doors:
        return lines_in(_clockwise_boundary(shape))
    is_wall = shape.buffer(-_THICKEST_WALL / 2).is_empty
    reach = _THICKEST_WALL if is_wall else _DOORWAY / 2
    gaps = shapely.union_all(shapely.buffer(doors, reach, cap_style="flat"))
    if is_wall:
        return lines_in(_clockwise_boundary(shape.difference(gaps)))
    return lines_in(shapely.line_merge(shape.boundary.difference(gaps)))


def _format_lines(shapes: Iterable[Shape]) -> list[list[dict[str, float]]]:
    """Returns each line in the shapes as the format writes it: a list of x and y records."""
    lines = (line for shape in shapes for line in lines_in(shape))
    return [[{"x": round(x, 4), "y": round(y, 4)} for x, y in line.coords] for line in lines]


def _format_portal(
    door: LineString, *, is_closed: bool, is_freestanding: bool
) -> dict[str, object]:
    """Returns the format's record of a door that lies along this line."""
    (x, y), [bounds] = centre_of(door), _format_lines([door])
    return {
        "position": {"x": x, "y": y},
        "bounds": bounds,
        "rotation": math.radians(bearing(*ends_of(door))),
        "closed": is_closed,
        "freestanding": is_freestanding,
    }
