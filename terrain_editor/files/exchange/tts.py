"""Writes a Tabletop Simulator save. It uses the game's own blocks, so it downloads nothing."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import shapely

from terrain_editor.analysis.sight.scene import standing_on_hills
from terrain_editor.files.exchange.boxes import Box, boxes_of
from terrain_editor.files.text import write_json
from terrain_editor.library.pieces.varieties import look_of, looks
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Mat, Part, Sight, Table, TerrainError
from terrain_editor.model.base.english import shortened
from terrain_editor.model.base.geometry import Shape, lines_in, polygons_in
from terrain_editor.model.base.value import PLAYER_COLOURS, PLAYERS

_SURFACE = 1.0  # About where the game's own tables have their tops, for which its camera is set.
_SLAB, _FOOTPRINT, _FLOOR = 1.0, 0.04, 0.1  # Thicknesses.
_OBJECTIVE, _INK = "#f2c230", "#2b2620"
_MOST_BLOCKS = 10_000


class _Block(NamedTuple):
    name: str
    box: Box
    low: float
    high: float
    colour: str


def tts_bytes(layout: Layout) -> bytes:
    table, cloth = layout.table, theme_of(layout).mat.colour or Mat().colour
    blocks = [_Block("Table", Box(table.centre, table.width, table.depth, 0), -_SLAB, 0, cloth)]
    for piece, feet in standing_on_hills(layout.terrain)[1]:
        for part, foot in zip(piece.table_parts, feet, strict=True):
            blocks += _blocks(part, foot)
        if len(blocks) > _MOST_BLOCKS:
            raise TerrainError(f"This board would take more than {_MOST_BLOCKS:,} blocks.")
    return write_json(
        {
            "SaveName": shortened(layout.title, 100) or "Terrain Editor board",
            "GameMode": "",
            "VersionNumber": "",
            "Table": "Table_None",  # The first block is the table, so no other can bury the board.
            "Sky": "Sky_Museum",
            "Note": layout.credit,
            "ObjectStates": [_object(table, *each) for each in enumerate(blocks, 1)],
            "VectorLines": [
                _line(table, ring, colour)
                for shape, colour in _drawn(layout)
                for area in polygons_in(shape.simplify(0.02))
                for ring in lines_in(area.boundary)
            ],
        }
    )


def _blocks(part: Part, foot: float) -> Iterator[_Block]:
    """What models walk into is only a footprint."""
    stands = part.sight is Sight.SOLID or part.is_feature or part.kind in (Kind.HILL, Kind.OBSTACLE)
    thin = _FOOTPRINT * (1.5 if part.kind is Kind.CROSSING else 1)
    levels = [(foot, foot + max(thin, part.height * stands))]
    if part.floor:
        levels.append((foot + part.floor - _FLOOR, foot + part.floor))
    colour = part.colour or looks()[look_of(part)]
    for box in (box for shape in _stretches(part) for box in boxes_of(shape)):
        yield from (_Block(shortened(part.name, 100), box, *each, colour) for each in levels)


def _stretches(part: Part) -> list[Shape]:
    """A band goes a stretch at a time, since strips would cross it at a slant."""
    is_band = part.path and part.width and not part.line.is_closed
    if not is_band or len(part.outline) <= 6 or part.kind is Kind.CROSSING:
        return [part.shape]
    corners = pairwise(part.line.simplify(0.1).coords)
    lines = (shapely.LineString(each) for each in corners)
    return [each.buffer(part.width / 2, cap_style="flat") for each in lines if each.length]


def _drawn(layout: Layout) -> Iterator[tuple[Shape, str]]:
    for piece in layout.terrain:
        yield from ((part.shape, _INK) for part in piece.table_parts if part.is_area)
    for player in PLAYERS:
        yield layout.zone_of(player), PLAYER_COLOURS[player]
    for objective in layout.objectives:
        yield objective.shape.buffer(0.1 if objective.role else 0), _OBJECTIVE
        if not objective.role and (reach := objective.pieces[0].radius):
            yield objective.shape.buffer(reach), _OBJECTIVE


def _place(table: Table, x: float, y: float, height: float) -> list[float]:
    """The game's origin is the table's centre, with Y up and Z to the north."""
    return [round(e, 4) for e in (x - table.width / 2, _SURFACE + height, table.depth / 2 - y)]


def _object(table: Table, number: int, block: _Block) -> dict[str, Any]:
    name, box, low, high, colour = block
    transform = {
        "pos": _place(table, *box.centre, (low + high) / 2),
        "rot": (0, box.angle, 0),
        "scale": (box.width, high - low, box.depth),
    }
    return {
        "GUID": f"{number:06x}",
        "Name": "BlockSquare",
        "Nickname": name.replace("[", "(").replace("]", ")"),  # The game reads brackets as markup.
        "Locked": True,
        "ColorDiffuse": _colour(colour),
        "Transform": {
            key + axis: round(value, 4)
            for key, values in transform.items()
            for axis, value in zip("XYZ", values, strict=True)
        },
    }


def _line(table: Table, ring: shapely.LineString, colour: str) -> dict[str, Any]:
    places = (_place(table, x, y, 2 * _FOOTPRINT) for x, y in ring.coords[:-1])
    return {
        "points3": [dict(zip("xyz", place, strict=True)) for place in places],
        "color": _colour(colour),
        "thickness": 0.1,
        "rotation": dict.fromkeys("xyz", 0),
        "loop": True,
    }


def _colour(colour: str) -> dict[str, float]:
    channels = zip("rgb", bytes.fromhex(colour[1:]), strict=True)
    return {key: round(value / 255, 3) for key, value in channels}
