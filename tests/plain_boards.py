"""Boards of the standard `40k-11` kit as bare geometry, alike for published and generated ones.

A published area is a scan with a ragged edge. Here every area is the plain outline that the
publisher gives for it, since an edge says nothing of design.
"""

from dataclasses import dataclass, replace
from functools import cache, cached_property
from itertools import product

import numpy as np
import shapely

from terrain_editor.files.exchange.warhammer_40k.published import (
    entries_with_letters,
    published_layout,
)

OUTLINES = {
    "Large area": [(0, 0), (11.5, 0), (11.5, 7), (0, 7)],
    "Wedge": [(0, 0), (11.5, 0), (11.5, 2), (0, 8)],
    "Small area": [(0, 0), (6, 0), (6, 4), (0, 4)],
    "Long strip": [(0, 0), (10, 0), (10, 2.5), (0, 2.5)],
    "Short strip": [(0, 0), (6, 0), (6, 2), (0, 2)],
}
BLOCKS = {"Generator": (4.5, 2), "Tower": (2, 2.5), "Pipes": (6, 1)}
"""Each stands in the middle of its area. The published data draws them with a rim."""


@dataclass(frozen=True)
class Wall:
    name: str
    is_dense: bool
    shape: shapely.Polygon


@dataclass(frozen=True)
class Area:
    sort: str
    role: str
    shape: shapely.Polygon
    """Its corners are in the order of `OUTLINES`, so its first side is a long one."""
    walls: tuple[Wall, ...]

    @cached_property
    def corners(self):
        return shapely.get_coordinates(self.shape)[:4]

    @cached_property
    def centre(self):
        return shapely.get_coordinates(self.shape.centroid)[0]

    @cached_property
    def along(self):
        side = self.corners[1] - self.corners[0]
        return side / np.hypot(*side)

    @property
    def slant(self):
        """Degrees from square to the table, 0 to 45."""
        return abs((np.degrees(np.arctan2(*self.along)) + 45) % 90 - 45)

    @property
    def is_large(self):
        return self.sort in ("Large area", "Wedge")

    @property
    def ruins(self):
        return [wall for wall in self.walls if wall.name.startswith("Ruin")]


@dataclass(frozen=True)
class Board:
    deployment: str
    zones: tuple[shapely.Polygon, shapely.Polygon]
    areas: tuple[Area, ...]


def as_plain_board(layout):
    zones = layout.zone_of(1), layout.zone_of(2)
    return Board(layout.deployment, zones, tuple(map(_as_plain_area, layout.terrain)))


@cache
def list_published_boards():
    return [as_plain_board(published_layout(entry.id)) for entry in entries_with_letters("ABC")]


def _as_plain_area(piece):
    base, *features = piece.table_parts
    sort = piece.name.partition(" (")[0]
    area = Area(sort, base.objective, _fit_outline(base.shape, OUTLINES[sort]), ())
    walls = [
        Wall(part.name, part.category == "dense", _find_plain_shape(area, part))
        for part in features
        if part.name != "Ruin part"  # One layout has a stray scrap, which is not in the kit.
    ]
    return replace(area, walls=tuple(walls))


def _find_plain_shape(area, feature):
    if feature.name not in BLOCKS:
        return feature.shape
    x, y = area.along
    box = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * BLOCKS[feature.name] / 2
    return shapely.Polygon(area.centre + box @ [[x, y], [-y, x]])


def _fit_outline(scan, outline):
    """Lays the outline in the scan, with a corner at one end of a long straight side of that."""
    ring = shapely.get_coordinates(scan.simplify(0.01))
    sides = np.diff(ring, axis=0)
    lengths = np.hypot(*sides.T)
    tries = []
    for side in lengths.argsort()[-2:]:
        x, y = sides[side] / lengths[side]
        axes = np.array([[x, y], [-y, x]])
        for order, across, down in product((1, -1), repeat=3):
            way = np.array(outline) @ (axes[::order] * [[across], [down]])
            tries += [way - corner + end for corner in way for end in ring[side : side + 2]]
    shapes = shapely.polygons(np.array(tries))
    shapes = shapes[shapely.dwithin(shapely.centroid(shapes), scan.centroid, 1)]
    return shapes[shapely.area(shapely.intersection(shapes, scan.simplify(0.05))).argmax()]


def count_shared_places(first, second):
    """How many areas of one board lie within an inch of an area of the other."""
    ours, theirs = (np.array([area.shape for area in board.areas]) for board in (first, second))
    return int((shapely.hausdorff_distance(ours[:, None], theirs) < 1.01).any(axis=1).sum())
