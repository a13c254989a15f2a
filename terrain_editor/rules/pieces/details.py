"""Parts that are moulded onto another: a ruin's walls and a hill's sheer faces."""

from random import Random

import numpy as np
import shapely
from shapely.ops import substring

from terrain_editor.model.geometry import polygons_in
from terrain_editor.model.piece import Part
from terrain_editor.model.terrain import Ground, Sight
from terrain_editor.rules.pieces.design import FACES
from terrain_editor.rules.pieces.outlines import sector

_WALL = 0.5


def ruin_walls(floor: Part, chance: Random) -> list[Part]:
    """What still stands: a long corner, and on a large ruin a short one opposite."""
    ring = floor.shape.buffer(-_WALL / 2, join_style="mitre").boundary
    if not isinstance(ring, shapely.LineString) or ring.length < 4:
        return []
    corners = shapely.line_locate_point(ring, shapely.points(ring.coords[:-1]))
    corner = float(chance.choice(list(corners)))
    twice_round = shapely.LineString(np.vstack([ring.coords[:-1], ring.coords[:-1], ring.coords]))
    stubs = [(corner, chance.uniform(0.15, 0.2), chance.uniform(0.15, 0.2))]
    if ring.length > 14:
        opposite = (corner + ring.length / 2) % ring.length
        stubs.append((opposite, chance.uniform(0.06, 0.11), chance.uniform(0.06, 0.11)))
    wall = floor.but(
        name="Ruined wall",
        look="ruin-wall",
        sight=Sight.SOLID,
        attached=True,
        profile=None,
        item="",
        box="",
    )
    walls = []
    for at, back, on in stubs:
        line = substring(twice_round, at + ring.length * (1 - back), at + ring.length * (1 + on))
        band = line.buffer(_WALL / 2 - 0.001, cap_style="flat", join_style="mitre")
        walls += [wall.shaped(area) for area in polygons_in(band)[:1]]
    return walls


def sheer_faces(hill: Part, count: int, chance: Random) -> list[Part]:
    """The outer slope on `count` neighbouring faces."""
    if not count:
        return []
    shape = hill.shape
    slope = shape.difference(shape.buffer(-np.sqrt(shape.area) * 0.16, quad_segs=3))
    if count < FACES:
        first = 45 + 90 * chance.randrange(FACES)
        slope = slope.intersection(sector(first, first + 90 * count, shape.length))
    face = hill.but(name="Sheer slope", look="cliff", ground=Ground.VERY_DIFFICULT, attached=True)
    rounded = shapely.set_precision(slope, 0.001)
    return [face.shaped(area) for area in polygons_in(rounded) if area.area > 0.05]
