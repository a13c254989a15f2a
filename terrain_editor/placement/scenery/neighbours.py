"""What a variety belongs beside, and the places along those neighbours."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.library.pieces.varieties import with_kind_defaults
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Layout, Piece, Variety
from terrain_editor.model.base.geometry import Array, Shape

ROAD = "road"
"""How a theme says that a variety belongs beside a road."""
_SPACING = 2.5
_MOST_POINTS = 80


class Border(NamedTuple):
    """Points along the side of something."""

    points: Array
    outward: Array
    """At each point, the unit vector that leads away from the side."""

    @property
    def angles(self) -> Array:
        """Returns, for each point, the angle that turns a piece's south side toward it."""
        return np.asarray(np.degrees(np.arctan2(self.outward[:, 0], -self.outward[:, 1])))

    def step_out(self, reach: float) -> Array:
        """Returns the points that lie `reach` out from the side."""
        return self.points + self.outward * reach


def join_borders(borders: Iterable[Border]) -> Border:
    """Returns the points of several borders as one, in order."""
    points, outward = zip(Border(np.empty((0, 2)), np.empty((0, 2))), *borders, strict=True)
    return Border(np.concatenate(points), np.concatenate(outward))


@lru_cache(maxsize=256)
def rank_neighbours(variety: Variety) -> dict[str, int]:
    """Returns the name of each thing that the variety belongs beside, with its rank: 0 is best."""
    near = with_kind_defaults(variety).near or ()
    return {name: near.index(name) for name in near}


def find_neighbours(layout: Layout, variety: Variety) -> Iterator[tuple[Piece, int]]:
    """Yields each piece of terrain that the variety belongs beside, with its rank: 0 is best."""
    wanted, varieties = rank_neighbours(variety), theme_of(layout).pieces
    by_name = {varieties[key].name: rank for key, rank in wanted.items() if key in varieties}
    unwanted = len(with_kind_defaults(variety).near or ())
    for piece in layout.terrain if wanted else ():
        first = piece.parts[0]
        if (
            rank := min(by_name.get(first.name, unwanted), wanted.get(first.kind, unwanted))
        ) < unwanted:
            yield piece, rank


@lru_cache(maxsize=2048)
def find_hull(piece: Piece) -> Shape:
    """Returns the convex hull of the piece's footprint."""
    return piece.footprint.convex_hull


@lru_cache(maxsize=64)
def find_rough_footprint(piece: Piece) -> Shape:
    """Returns the piece's footprint with fewer corners, which is quicker to cut or measure by."""
    return shapely.simplify(piece.footprint, 0.08, preserve_topology=False)


@lru_cache(maxsize=256)
def find_border(piece: Piece) -> Border:
    """Returns the points along both sides of a river or a road, or round any other piece."""
    first = piece.parts[0]
    if first.bends:
        return find_sides(piece.to_table(first.path), first.width / 2)
    return _find_left_side(shapely.get_coordinates(find_hull(piece))[::-1])  # GEOS's are clockwise.


def find_sides(path: Array, half_width: float) -> Border:
    """Returns the points along both sides of a band that follows `path`."""
    points, outward = _find_left_side(path)
    both = join_borders([Border(points, outward), Border(points, -outward)])
    return Border(both.step_out(half_width), both.outward)


def _find_left_side(path: Array) -> Border:
    """Returns evenly spaced points of a path, each looking to the left of the way that it runs."""
    steps = path[1:] - path[:-1]
    lengths = np.hypot(steps[:, 0], steps[:, 1])
    ends = lengths.cumsum()
    count = min(_MOST_POINTS, math.ceil(ends[-1] / _SPACING))
    marks = (np.arange(count) + 0.5) * (ends[-1] / max(1, count))
    step = ends.searchsorted(marks)
    ahead = steps[step] / lengths[step, None]
    points = path[step + 1] - ahead * (ends[step] - marks)[:, None]
    return Border(points, ahead[:, ::-1] * (1, -1))
