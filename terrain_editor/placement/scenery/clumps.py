"""Small scenery: outliers of woods and hills, trees by the road, and a few strays."""

import math
from collections.abc import Sequence
from functools import lru_cache
from operator import mul
from random import Random

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.library import stock
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import usual_design
from terrain_editor.library.scenery import Sort, roads_on, scenery_on, sort_of
from terrain_editor.model import Kind, Layout, Part, Piece, Points, Variety
from terrain_editor.model.base.chance import draw_shares
from terrain_editor.model.base.geometry import Array, as_points, distances, rectangle
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.placement.placer import Placer
from terrain_editor.placement.poses import Poses
from terrain_editor.placement.scenery.bridges import list_approaches
from terrain_editor.placement.scenery.neighbours import (
    ROAD,
    find_border,
    find_neighbours,
    find_rough_footprint,
    join_borders,
    rank_neighbours,
)
from terrain_editor.placement.space.room import Room
from terrain_editor.rules.checks.ground import takes_room

SMALL_SORTS: tuple[Sort, ...] = ("trees", "rocks", "clutter")
_AREA_TO_A_CLUMP = 270
_MOST_CLUMPS = 60
_CLUMPS_APART = 6.5
_WIDEST_CLUMP = 9
_ENOUGH_CORNERS = 18  # For an outline as small as a bush's.
_STRAYS = 20
_GAP = 0.1
_SIFTING_ERROR = 0.25
_DOT = assemble_piece("", [Part(name="", kind=Kind.DECORATION, outline=rectangle(0.1, 0.1))])


def add_clumps(layout: Layout, varieties: Sequence[Variety], chance: Random) -> Layout:
    """Adds clumps of these varieties, well apart, until the table has its share."""
    standing = [piece.centre for piece in scenery_on(layout, *SMALL_SORTS)]
    wanted = min(_MOST_CLUMPS, round(layout.table.area / _AREA_TO_A_CLUMP)) - len(standing)
    spots, owners = _find_spots(layout, varieties, chance)
    is_open = (distances(np.reshape(standing, (-1, 2)), spots) > _CLUMPS_APART).all(axis=0)
    x, y = spots.T.copy()
    left, clumps = stock.count_remaining(layout, layout.stock or ()), list[Piece]()
    while len(clumps) < wanted and is_open.any():
        counts = np.bincount(owners[is_open], minlength=len(varieties))
        [owner] = chance.choices(range(len(varieties)), np.sqrt(counts).tolist())
        variety = varieties[owner]
        clumps.append(_make_clump(variety, spots[is_open & (owners == owner)], chance))
        is_open &= np.hypot(x - clumps[-1].x, y - clumps[-1].y) > _CLUMPS_APART
        if variety.item:
            left[variety.item] -= 1
            is_open &= (owners != owner) | (left[variety.item] > 0)
    return layout.with_added_pieces(*clumps)


def _find_spots(
    layout: Layout, varieties: Sequence[Variety], chance: Random
) -> tuple[Array, NDArray[np.intp]]:
    """Returns the free spots for all the varieties, and the index of the variety that each is for."""
    proposed = [_propose_spots(layout, variety, chance) for variety in varieties]
    owners = np.repeat(np.arange(len(varieties)), list(map(len, proposed)))
    spots = np.concatenate(proposed)
    spots = np.rint((spots + draw_shares(chance, len(spots), 2) - 0.5) * 4) / 4
    radii = np.array([_measure_radius(variety) + _GAP for variety in varieties])[owners]
    # Each is a dot with its radius for a gap, so that one batch serves for all of them.
    room = Room.among_terrain(layout).bar(layout.table.shape.boundary)
    free = Placer(room).sift(_DOT, Poses.at(spots, gap=radii + _SIFTING_ERROR))
    flat = [
        find_rough_footprint(piece) if piece.parts[0].path else piece.footprint
        for piece in layout.pieces
        if not takes_room(piece) and sort_of(piece.parts[0]) != "paving"
    ]
    flat += [way.buffer(1.5, quad_segs=1) for way in list_approaches(layout)]
    on_flat, _ = shapely.STRtree(flat).query(shapely.points(spots[free]), "dwithin", radii[free])
    free = np.delete(free, on_flat)
    return spots[free], owners[free]


def _propose_spots(layout: Layout, variety: Variety, chance: Random) -> Array:
    """Returns points in order along what the variety belongs beside; anywhere, if that is nothing."""
    if variety.item or not rank_neighbours(variety):
        return draw_shares(chance, _STRAYS, 2) * (layout.table.width, layout.table.depth)
    beside = [piece for piece, _ in find_neighbours(layout, variety)]
    beside += roads_on(layout) if ROAD in rank_neighbours(variety) else []
    return join_borders(map(find_border, beside)).step_out(_measure_radius(variety) + 0.7)


@lru_cache(maxsize=64)
def _measure_radius(variety: Variety) -> float:
    """Returns how far one of the variety reaches from its centre."""
    outline = shapely.get_coordinates(_build_sample(variety).own_footprint)
    return float(np.hypot(*outline.T).max())


@lru_cache(maxsize=64)
def _build_sample(variety: Variety) -> Piece:
    """Returns one of the variety in its usual size."""
    return build(usual_design(variety))


def _make_clump(variety: Variety, spots: Array, chance: Random) -> Piece:
    """Returns a few of a variety at neighbouring spots, as one piece; or just one of an owned item."""
    sample, first = _build_sample(variety), chance.randrange(len(spots))
    (x, y), turn = spots[first].tolist(), chance.randrange(0, 360, 15)
    if variety.item or sort_of(variety) == "clutter":
        return sample.but(x=x, y=y, angle=turn)
    near = spots[first : first + chance.choice((1, 2, 3, 3, 4))].tolist()
    members = [spot for spot in near if math.dist(spot, (x, y)) < _WIDEST_CLUMP]
    sizes = [chance.uniform(0.6, 1) for _ in members]
    weights = [size * size for size in sizes]
    x, y = (sum(map(mul, axis, weights)) / sum(weights) for axis in zip(*members, strict=True))
    [part] = sample.parts
    outline = part.outline[:: 1 + len(part.outline) // _ENOUGH_CORNERS]
    parts = tuple(
        part.but(
            outline=_pose_outline(outline, size, turn * index, at[0] - x, at[1] - y),
            attached=index > 0,
        )
        for index, (at, size) in enumerate(zip(members, sizes, strict=True))
    )
    return sample.but(x=round(x, 4), y=round(y, 4), parts=parts)


def _pose_outline(outline: Points, scale: float, degrees: float, x: float, y: float) -> Points:
    """Returns a small outline scaled, turned, and then moved by x and y."""
    cos, sin = scale * math.cos(math.radians(degrees)), scale * math.sin(math.radians(degrees))
    return as_points(
        [(x + across * cos - down * sin, y + across * sin + down * cos) for across, down in outline]
    )
