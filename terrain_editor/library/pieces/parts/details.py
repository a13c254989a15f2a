"""Builds the parts that are moulded onto another: a ruin's walls and a hill's sheer faces."""

from random import Random

import numpy as np
import shapely

from terrain_editor.library.pieces.design import FACES
from terrain_editor.library.pieces.parts.outlines import sector
from terrain_editor.model import Ground, Kind, Part, Piece, Sight
from terrain_editor.model.base.geometry import measure_along, polygons_in
from terrain_editor.model.pieces.effects import NOTHING_STATED

_WALL = 0.5
_WALL_NAME = "Ruined wall"


def has_assumed_walls(piece: Piece) -> bool:
    """Tells whether a piece is an owned ruin that is drawn with walls that its owner did not list."""
    return bool(piece.parts[0].item) and any(part.name == _WALL_NAME for part in piece.parts[1:])


def wall_for(floor: Part) -> Part:
    """Returns a solid wall with no outline yet, which is as high as a ruin and has its ground and cover."""
    return Part(
        name=_WALL_NAME,
        kind=Kind.RUIN,
        look="ruin-wall",
        colour=floor.colour if floor.kind is Kind.RUIN else "",
        ground=floor.ground,
        sight=Sight.SOLID,
        height=floor.height,
        elevation=floor.elevation,
        cover=floor.cover,
        attached=True,
        width=floor.width,
        outline=(),
    )


def build_ruin_walls(floor: Part, chance: Random) -> list[Part]:
    """Builds the walls that still stand on a ruin: a long corner, and on a large ruin a short one
    opposite.
    """
    ring = floor.shape.buffer(-_WALL / 2, join_style="mitre").boundary
    if not isinstance(ring, shapely.LineString) or ring.length < 4:
        return []
    points = shapely.get_coordinates(ring)
    thrice_round = np.concatenate([points[:-1], points[:-1], points])
    along = measure_along(thrice_round)
    corner = chance.choice(along[: len(points) - 1].tolist())
    stubs = [(corner, chance.uniform(0.15, 0.2), chance.uniform(0.15, 0.2))]
    if ring.length > 14:
        opposite = (corner + ring.length / 2) % ring.length
        stubs.append((opposite, chance.uniform(0.06, 0.11), chance.uniform(0.06, 0.11)))
    wall = wall_for(floor)
    walls = []
    for at, back, on in stubs:
        start, end = at + ring.length * (1 - back), at + ring.length * (1 + on)
        marks = [start, *along[(start < along) & (along < end)], end]
        line = shapely.linestrings(*(np.interp(marks, along, axis) for axis in thrice_round.T))
        band = line.buffer(_WALL / 2 - 0.001, cap_style="flat", join_style="mitre")
        walls += [wall.with_shape(area) for area in polygons_in(band)[:1]]
    return walls


def build_sheer_faces(hill: Part, count: int, chance: Random) -> list[Part]:
    """Builds the parts for the sheer outer slope of a hill, on `count` neighbouring faces."""
    if not count:
        return []
    shape = hill.shape
    slope = shape.difference(shape.buffer(-np.sqrt(shape.area) * 0.16, quad_segs=3))
    if count < FACES:
        first = 45 + 90 * chance.randrange(FACES)
        slope = slope.intersection(sector(first, first + 90 * count, shape.length))
    face = hill.but(
        name="Sheer slope",
        look="cliff",
        ground=Ground.VERY_DIFFICULT,
        attached=True,
        stated=NOTHING_STATED,
    )
    rounded = shapely.set_precision(slope, 0.001)
    return [face.with_shape(area) for area in polygons_in(rounded) if area.area > 0.05]
