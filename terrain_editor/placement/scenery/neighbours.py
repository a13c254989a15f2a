"""What a variety belongs beside, and the places along those neighbours."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.library.pieces.varieties import complete
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Layout, Piece, Variety
from terrain_editor.model.base.geometry import Array, Shape, lines_in

ROAD = "road"
_SPACING = 2.5


@dataclass(frozen=True)
class Border:
    """Points along the side of something, each with the direction of that side.

    Turned to such a direction, a piece has the side toward its own south.
    """

    points: Array
    angles: Array

    def facing(self, reach: float | Array) -> Array:
        """The points so far out from it."""
        turn = np.radians(self.angles)
        out: Array = self.points + (np.array([np.sin(turn), -np.cos(turn)]) * reach).T
        return out


def wishes(variety: Variety) -> dict[str, int]:
    """Each thing that it belongs beside, and how far down its list that is."""
    near = complete(variety).near or ()
    return {name: rank for rank, name in reversed(list(enumerate(near)))}


def neighbours(layout: Layout, variety: Variety) -> Iterator[tuple[Piece, int]]:
    """The terrain that it belongs beside, each with its rank."""
    wanted, pieces = wishes(variety), theme_of(layout).pieces
    by_name = {pieces[key].name: rank for key, rank in wanted.items() if key in pieces}
    for piece in layout.terrain:
        ranks = (by_name.get(piece.parts[0].name), wanted.get(piece.kind))
        if found := [rank for rank in ranks if rank is not None]:
            yield piece, min(found)


@lru_cache(maxsize=256)
def border_of(piece: Piece) -> Border:
    first = piece.parts[0]
    if first.bends:
        return sides_of(piece.on_table(first.line), first.width / 2)
    hull = shapely.orient_polygons(piece.footprint.convex_hull)
    return _along(lines_in(hull.boundary)[0])


@lru_cache(maxsize=64)
def sides_of(lines: Shape, half_width: float) -> Border:
    sides = [
        _along(way)
        for line in lines_in(lines)
        for way in (line, shapely.LineString(line.coords[::-1]))
    ]
    points = np.vstack([np.empty((0, 2)), *(side.facing(half_width) for side in sides)])
    return Border(points, np.hstack([[], *(side.angles for side in sides)]))


def _along(line: shapely.LineString) -> Border:
    count = min(80, math.ceil(line.length / _SPACING))
    marks = (np.arange(count) + 0.5) * line.length / count
    before, after = (
        shapely.get_coordinates(shapely.line_interpolate_point(line, marks + step))
        for step in (-0.1, 0.1)
    )
    across, down = (after - before).T
    return Border((before + after) / 2, np.degrees(np.arctan2(down, across)))
