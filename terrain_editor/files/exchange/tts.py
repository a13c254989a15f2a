"""Writes a Tabletop Simulator save. It uses the game's own blocks, so it downloads nothing."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import shapely

from terrain_editor.analysis.sight.scene import raise_pieces_onto_hills
from terrain_editor.files.exchange.rectangles import Rectangle, split_into_rectangles
from terrain_editor.files.syntax import format_json
from terrain_editor.library.missions.known import list_mission_marks
from terrain_editor.library.pieces.varieties import look_colours, look_of
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Mat, Part, Sight, Table, TerrainError
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.geometry import Shape, lines_in, polygons_in
from terrain_editor.model.base.value import PLAYER_COLOURS, PLAYERS

_SURFACE = 1.0  # About where the game's own tables have their tops, for which its camera is set.
_SLAB, _FOOTPRINT, _FLOOR = 1.0, 0.04, 0.1  # Thicknesses.
_OBJECTIVE, _INK, _MARK = "#f2c230", "#2b2620", "#6a2c91"
_MOST_BLOCKS = 10_000


class _TtsBlock(NamedTuple):
    """A coloured block that stands on a rectangle, from the height `low` to `high`."""

    name: str
    box: Rectangle
    low: float
    high: float
    colour: str


def tts_bytes(layout: Layout) -> bytes:
    """Returns a Tabletop Simulator save of a board: blocks for its terrain, and lines for the rest."""
    table, cloth = layout.table, theme_of(layout).mat.colour or Mat().colour
    blocks = [
        _TtsBlock("Table", Rectangle(table.centre, table.width, table.depth, 0), -_SLAB, 0, cloth)
    ]
    for piece, feet, _ in raise_pieces_onto_hills(layout.terrain)[1]:
        for part, foot in zip(piece.table_parts, feet, strict=True):
            blocks += _blocks_of(part, foot)
        if len(blocks) > _MOST_BLOCKS:
            raise TerrainError(f"This board would take more than {_MOST_BLOCKS:,} blocks.")
    return format_json(
        {
            "SaveName": shorten(layout.title, 100) or "Terrain Editor board",
            "GameMode": "",
            "VersionNumber": "",
            "Table": "Table_None",  # The first block is the table, so no other can bury the board.
            "Sky": "Sky_Museum",
            "Note": layout.credit,
            "ObjectStates": [
                _format_block(table, number, block) for number, block in enumerate(blocks, 1)
            ],
            "VectorLines": [
                _format_ring(table, ring, colour)
                for shape, colour in _outlined_shapes(layout)
                for area in polygons_in(shape.simplify(0.02))
                for ring in lines_in(area.boundary)
            ],
        }
    )


def _blocks_of(part: Part, foot: float) -> Iterator[_TtsBlock]:
    """Yields the blocks of a part that stands `foot` above the table.

    What models walk into is only a thin footprint.
    """
    stands = part.sight is Sight.SOLID or part.is_feature or part.kind in (Kind.HILL, Kind.OBSTACLE)
    thin = _FOOTPRINT * (1.5 if part.kind is Kind.CROSSING else 1)
    levels = [(foot, foot + max(thin, part.height * stands))]
    if part.floor:
        levels.append((foot + part.floor - _FLOOR, foot + part.floor))
    colour = part.colour or look_colours()[look_of(part)]
    for box in (
        box for shape in _split_into_stretches(part) for box in split_into_rectangles(shape)
    ):
        yield from (
            _TtsBlock(shorten(part.name, 100), box, low, high, colour) for low, high in levels
        )


def _split_into_stretches(part: Part) -> list[Shape]:
    """Returns a part's shape, or one shape for each straight stretch of a winding band.

    Strips would cross such a band at a slant.
    """
    is_band = part.path and part.width and not part.line.is_closed
    if not is_band or len(part.outline) <= 6 or part.kind is Kind.CROSSING:
        return [part.shape]
    corners = pairwise(part.line.simplify(0.1).coords)
    lines = (shapely.LineString(corner_pair) for corner_pair in corners)
    return [line.buffer(part.width / 2, cap_style="flat") for line in lines if line.length]


def _outlined_shapes(layout: Layout) -> Iterator[tuple[Shape, str]]:
    """Yields the shape and the colour of each area, zone, mission's mark and objective that is drawn as a line."""
    for piece in layout.terrain:
        yield from ((part.shape, _INK) for part in piece.table_parts if part.is_area)
    for player in PLAYERS:
        yield layout.zone_of(player), PLAYER_COLOURS[player]
    for mark in list_mission_marks(layout):
        shape = mark.shape if mark.shape.area else mark.shape.buffer(0.2, cap_style="flat")
        yield shape, PLAYER_COLOURS[mark.player] if mark.player else _MARK
    for objective in layout.objectives:
        yield objective.shape.buffer(0.1 if objective.role else 0), _OBJECTIVE
        if not objective.role and objective.pieces[0].radius:
            yield objective.held_ground, _OBJECTIVE


def _to_game_coordinates(table: Table, x: float, y: float, height: float) -> list[float]:
    """Returns a point as the game has it: from the table's centre, with Y up and Z to the north."""
    return [
        round(value, 4) for value in (x - table.width / 2, _SURFACE + height, table.depth / 2 - y)
    ]


def _format_block(table: Table, number: int, block: _TtsBlock) -> dict[str, Any]:
    """Returns the save's record of one locked block. `number` makes its id."""
    name, box, low, high, colour = block
    transform = {
        "pos": _to_game_coordinates(table, *box.centre, (low + high) / 2),
        "rot": (0, box.angle, 0),
        "scale": (box.width, high - low, box.depth),
    }
    return {
        "GUID": f"{number:06x}",
        "Name": "BlockSquare",
        "Nickname": name.replace("[", "(").replace("]", ")"),  # The game reads brackets as markup.
        "Locked": True,
        "ColorDiffuse": _format_colour(colour),
        "Transform": {
            key + axis: round(value, 4)
            for key, values in transform.items()
            for axis, value in zip("XYZ", values, strict=True)
        },
    }


def _format_ring(table: Table, ring: shapely.LineString, colour: str) -> dict[str, Any]:
    """Returns the save's record of a closed line that is drawn just above the table."""
    places = (_to_game_coordinates(table, x, y, 2 * _FOOTPRINT) for x, y in ring.coords[:-1])
    return {
        "points3": [dict(zip("xyz", place, strict=True)) for place in places],
        "color": _format_colour(colour),
        "thickness": 0.1,
        "rotation": dict.fromkeys("xyz", 0),
        "loop": True,
    }


def _format_colour(colour: str) -> dict[str, float]:
    """Returns a colour such as `#8fa968` as the save's red, green and blue, from 0 to 1."""
    channels = zip("rgb", bytes.fromhex(colour[1:]), strict=True)
    return {key: round(value / 255, 3) for key, value in channels}
