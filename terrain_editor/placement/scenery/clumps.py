"""Small scenery: outliers of woods and hills, trees by the road, and a few strays."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

import numpy as np
import shapely

from terrain_editor.library import stock
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import usual_design
from terrain_editor.library.scenery import Sort, roads_on, scenery_on, sort_of
from terrain_editor.model import Layout, Piece, Variety
from terrain_editor.model.base.geometry import Array, as_points, oval, posed
from terrain_editor.placement.chance import draw_shares
from terrain_editor.placement.placer import Placer
from terrain_editor.placement.poses import Poses, propose_anywhere
from terrain_editor.placement.room import Room
from terrain_editor.placement.scenery.neighbours import (
    ROAD,
    find_border,
    find_neighbours,
    join_borders,
    rank_neighbours,
)
from terrain_editor.rules.checks.ground import takes_room

SMALL_SORTS: tuple[Sort, ...] = ("trees", "rocks", "clutter")
_AREA_TO_A_CLUMP = 270
_MOST_CLUMPS = 60
_CLUMPS_APART = 6.5
_WIDEST_CLUMP = 9
_STRAY_POSES = 20
_GAP = (
    0.45  # From anything else. Small things are only sifted, so this allows for the error of that.
)


def add_clumps(layout: Layout, varieties: Sequence[Variety], chance: Random) -> Layout:
    """Adds clumps of these varieties, well apart, until the table has its share."""
    standing = [piece.centre for piece in scenery_on(layout, *SMALL_SORTS)]
    wanted = min(_MOST_CLUMPS, round(layout.table.area / _AREA_TO_A_CLUMP)) - len(standing)
    room = Room.among_terrain(layout)
    flat = (piece for piece in layout.pieces if not takes_room(piece))
    room = room.bar(*(piece.footprint for piece in flat if sort_of(piece.parts[0]) != "paving"))
    placer = Placer(room.keep_away(_GAP, layout.table.shape.boundary), gap=_GAP)
    found = [_find_spots(placer, variety, chance) for variety in varieties]
    spots = np.concatenate(found)
    owners = np.repeat(np.arange(len(varieties)), list(map(len, found)))
    is_open = np.ones(len(spots), bool)
    for centre in standing:
        is_open &= np.hypot(*(spots - centre).T) > _CLUMPS_APART
    left, clumps = stock.left(layout, layout.stock or ()), list[Piece]()
    while len(clumps) < wanted and is_open.any():
        counts = np.bincount(owners[is_open], minlength=len(varieties))
        [owner] = chance.choices(range(len(varieties)), np.sqrt(counts).tolist())
        variety = varieties[owner]
        clumps.append(_make_clump(variety, spots[is_open & (owners == owner)], chance))
        is_open &= np.hypot(*(spots - (clumps[-1].x, clumps[-1].y)).T) > _CLUMPS_APART
        if variety.item:
            left[variety.item] -= 1
            is_open &= (owners != owner) | (left[variety.item] > 0)
    return layout.adding(*clumps)


def _find_spots(placer: Placer, variety: Variety, chance: Random) -> Array:
    """Returns free spots in order along what the variety belongs beside; anywhere, if that is nothing."""
    layout, sample = placer.room.layout, build(usual_design(variety))
    if rank_neighbours(variety) and not variety.item:
        beside = [piece for piece, _ in find_neighbours(layout, variety)]
        beside += roads_on(layout) if ROAD in rank_neighbours(variety) else []
        spots = join_borders(map(find_border, beside)).step_out(sample.size / 2 + 0.85)
        poses = Poses.at(spots + draw_shares(chance, *spots.shape) - 0.5)
    else:
        poses = propose_anywhere(placer.room, _STRAY_POSES, [0], chance)
    return placer.rank(_make_disc(sample), poses.round_to(0.25, 15)).centres


@lru_cache(maxsize=64)
def _make_disc(piece: Piece) -> Piece:
    """Returns a round piece that covers all that this one does, however it is turned."""
    across = 2 * float(np.hypot(*shapely.get_coordinates(piece.own_footprint).T).max())
    return piece.but(
        parts=(piece.parts[0].but(outline=oval(across, across, corners=12), holes=()),)
    )


def _make_clump(variety: Variety, spots: Array, chance: Random) -> Piece:
    """Returns a few of a variety at neighbouring spots, as one piece; or just one of an owned item."""
    sample, first = build(usual_design(variety)), chance.randrange(len(spots))
    (x, y), turn = spots[first].tolist(), chance.randrange(0, 360, 15)
    if variety.item or sort_of(variety) == "clutter":
        return sample.but(x=x, y=y, angle=turn)
    offsets = spots[first : first + chance.choice((1, 2, 3, 3, 4))] - (x, y)
    offsets = offsets[np.hypot(*offsets.T) < _WIDEST_CLUMP]
    sizes = np.array([chance.uniform(0.6, 1) for _ in offsets])
    middle = sizes**2 @ offsets / (sizes @ sizes)
    [part] = sample.parts
    outline = np.array(part.outline)
    parts = tuple(
        part.but(outline=as_points(posed(outline * size, at, turn * index)), attached=index > 0)
        for index, (at, size) in enumerate(zip(offsets - middle, sizes, strict=True))
    )
    return sample.at((x + middle[0], y + middle[1])).but(parts=parts)
