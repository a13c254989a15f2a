"""Area terrain: an uneven patch of ground, and the trees, rocks or craters that mark it."""

import math
from functools import lru_cache
from random import Random

import numpy as np
import shapely

from terrain_editor.library.pieces.design import Design
from terrain_editor.library.pieces.parts.outlines import outline_of_size
from terrain_editor.library.pieces.varieties import look_colours, part_of
from terrain_editor.model import Ground, Kind, Part, Piece, Point, Points, Sight
from terrain_editor.model.base.chance import draw_shares
from terrain_editor.model.base.geometry import as_points, oval
from terrain_editor.model.pieces.piece import assemble_piece

_SUFFIX = " marker"
_SEEN_INTO = 6.0
_FULL_SIZE = 12.0  # A smaller area has smaller markers.
_SPOTS_TRIED = 160
_BORDER = 0.6  # A marker no further in than this is on the border.
# The width of each marker, and the gap between two. The crowns of trees may overlap.
_MARKERS = {
    Kind.WOOD: ((3, 3, 3, 3, 2.5, 2.5, 2.5, 2.5, 2.5, 2, 2, 2, 2, 2), -0.3),
    Kind.ROUGH: ((3.5, 3.5, 2.5, 2.5, 2.5, 1.5, 1.5, 1.5, 1.5, 1.5, 1.5), 0.2),
    Kind.CRATER: ((4.5, 3, 3, 3, 2, 2, 2, 2, 2), 0.1),
}
_ON_THE_BORDER = 8
_BARE = {"lone-cactus": "#a9a468"}  # Ground that is not the colour of what grows on it.
# How the ground is drawn where all of it blocks sight, by the look of its markers.
_THICKETS = {
    "tree": "wood",
    "lone-pine": "pines",
    "lone-palm": "palms",
    "lone-dead-tree": "dead-trees",
    "lone-cactus": "cacti",
    "rock": "boulders",
    "crater": "craters",
}

Disc = tuple[Point, float]
"""A marker's centre and its width."""


def list_markers(piece: Piece) -> list[Part]:
    """Returns the markers of a piece of area terrain. Any other piece has none."""
    return [part for part in piece.parts if part.attached and part.name.endswith(_SUFFIX)]


@lru_cache(maxsize=32)
def build_area_terrain(edition: str, difficult: bool, design: Design) -> Piece:
    """Returns small markers scattered round a point, with the area that they mark, as one piece."""
    chance, variety = Random(design.shape), design.variety
    outline = outline_of_size("natural", design.size, chance.uniform(0.62, 0.8), chance)
    marker = part_of(variety).but(name=variety.name + _SUFFIX, attached=True, cover=4)
    area = part_of(variety, outline).but(
        colour=_BARE.get(variety.look) or variety.colour or look_colours()[variety.look], cover=4
    )
    if edition == "5th":
        ground = Ground.DIFFICULT if difficult else Ground.OPEN
        area = area.but(look="clearing", ground=ground, sight=Sight.CLEAR, height=0)
        marker = marker.but(ground=ground, sight=Sight.SOLID)
    else:
        area = area.but(ground=Ground.DIFFICULT, sight=Sight.OBSCURING, depth=_SEEN_INTO)
        area = area.but(look=_THICKETS[variety.look])
        marker = marker.but(ground=Ground.DIFFICULT, sight=Sight.CLEAR)
    markers = [
        marker.but(outline=_outline_marker(disc, variety.kind, chance))
        for disc in _scatter_markers(area, design.size, edition != "5th", chance)
    ]
    return assemble_piece(variety.name, [area, *markers]).at((0, 0))


def _scatter_markers(area: Part, size: float, on_border: bool, chance: Random) -> list[Disc]:
    """Returns markers that lie wholly in an area, the largest first: all over it, or round its border."""
    widths, gap = _MARKERS[area.kind]
    low, high = np.reshape(area.shape.bounds, (2, 2))
    spots = low + (high - low) * draw_shares(chance, _SPOTS_TRIED * (1 + on_border), 2)
    spots = spots[shapely.contains_xy(area.shape, *spots.T)]
    inside = shapely.distance(area.shape.exterior, shapely.points(spots)) - 0.05
    apart = np.full(len(spots), np.inf)
    discs: list[Disc] = []
    for full in widths[-_ON_THE_BORDER:] if on_border else widths:
        width = max(0.5, round(full * min(1, size / _FULL_SIZE) * 2) / 2)
        is_free = (inside >= width / 2) & (apart >= width / 2 + gap)
        if on_border:
            is_free &= inside <= width / 2 + _BORDER
        if len(free := np.flatnonzero(is_free)):
            # Of a few places, the loneliest: that spreads them out, but not in a pattern.
            few = free[: 6 if on_border else 2]
            x, y = spots[few[apart[few].argmax()]].tolist()
            discs.append(((x, y), width))
            apart = np.minimum(apart, np.hypot(*(spots - (x, y)).T) - width / 2)
    return discs


def _outline_marker(disc: Disc, kind: Kind, chance: Random) -> Points:
    """Returns a marker's outline within its disc: jagged for a rock, and else round."""
    (x, y), width = disc
    if kind is not Kind.ROUGH:
        return oval(width, width, (x, y), 12 if kind is Kind.CRATER else 8)
    start = chance.uniform(0, math.tau)
    corners = [
        (start + (step + chance.uniform(-0.3, 0.3)) * math.tau / 7, chance.uniform(0.39, 0.5))
        for step in range(7)
    ]
    return as_points(
        [
            (x + width * out * math.cos(turn), y + width * out * math.sin(turn))
            for turn, out in corners
        ]
    )
