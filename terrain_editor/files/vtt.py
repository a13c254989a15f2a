"""Universal VTT (`.dd2vtt`), for playing online. A cell is an inch."""

import base64
import math

import msgspec

from terrain_editor.analysis.sight import blockers_of
from terrain_editor.model.geometry import extent, posed
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece
from terrain_editor.model.table import Table
from terrain_editor.model.terrain import Kind, Sight

_MOST_PIXELS, _FINEST = 4096, 64


def cells_and_pixels(table: Table) -> tuple[int, int, int]:
    """Across, down, and pixels to a cell."""
    across, down = math.ceil(table.width - 1e-3), math.ceil(table.depth - 1e-3)
    return across, down, min(_FINEST, _MOST_PIXELS // max(across, down))


def vtt_bytes(layout: Layout, png: bytes) -> bytes:
    across, down, pixels = cells_and_pixels(layout.table)
    walls = (piece for piece in layout.pieces if piece.kind is not Kind.DOOR)
    shapes = [blocker.shape for piece in walls for blocker in blockers_of(piece)]
    rings = [ring for shape in shapes for ring in (shape.exterior, *shape.interiors)]
    return msgspec.json.encode(
        {
            "format": 0.3,
            "resolution": {
                "map_origin": {"x": 0, "y": 0},
                "map_size": {"x": across, "y": down},
                "pixels_per_grid": pixels,
            },
            "line_of_sight": [[{"x": x, "y": y} for x, y in ring.coords] for ring in rings],
            "objects_line_of_sight": [],
            "portals": [_portal(piece) for piece in layout.of_kind(Kind.DOOR)],
            "lights": [],
            "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
            "image": base64.b64encode(png).decode(),
        }
    )


def _portal(door: Piece) -> dict[str, object]:
    length, _, angle = extent(door.footprint)
    ends = posed([(-length / 2, 0), (length / 2, 0)], door.centre, angle).tolist()
    return {
        "position": {"x": door.centre[0], "y": door.centre[1]},
        "bounds": [{"x": x, "y": y} for x, y in ends],
        "rotation": math.radians(angle),
        "closed": door.parts[0].sight is Sight.SOLID,
        "freestanding": True,
    }
