"""Chooses a set of free places for devices, in which each place suits all the others."""

from collections.abc import Callable, Sequence
from random import Random

import numpy as np
import shapely

from terrain_editor.model import Layout, Piece, Point
from terrain_editor.model.base.chance import draw_shares
from terrain_editor.model.base.geometry import Array, Shape, distances
from terrain_editor.placement.placer import Placer
from terrain_editor.placement.poses import propose_lattice
from terrain_editor.placement.space.room import Mask, Room
from terrain_editor.rules.checks.ground import takes_room

_TRIES = 24
_SPREAD_TRIES = 3
_ALTERNATIVES = 16
_LEAST_GAP = 0.1


def find_free_points(
    layout: Layout, device: Piece, area: Shape, most: int, chance: Random, gap: float = 0
) -> Array:
    """Returns up to about `most` points of `area` where the device is clear of terrain and markers."""
    taken = (piece.footprint for piece in layout.pieces if takes_room(piece) or piece.number)
    room = Room(layout, area, tuple(taken)).bar(layout.table.shape.boundary)
    poses, gap = propose_lattice(area, most, chance), max(gap, _LEAST_GAP)
    points = poses.centres[Placer(room, gap=gap).sift(device, poses)]
    # Any of them may be chosen, so all are checked exactly, as circles.
    tree = shapely.STRtree(room.barred)
    too_near, _ = tree.query(shapely.points(points), "dwithin", device.size / 2 + gap)
    return np.delete(points, too_near, axis=0)


def choose_sites(
    points: Array,
    standing: Sequence[Point],
    count: int,
    gap: float,
    chance: Random,
    agree: Callable[[Array], Mask] | None = None,
    flaw: Callable[[Array], float] | None = None,
) -> list[Point]:
    """Returns up to `count` of the points that are `gap` from each other and from those `standing`.

    `agree` says which pairs of points suit each other in any other way. Given a `flaw`, it finds
    several whole sets and takes the least flawed.
    """
    every = np.vstack([np.reshape(standing, (-1, 2)), points])
    apart = distances(every, every)
    suits = (apart >= gap) & (agree(every) if agree and len(every) else True)
    found: list[list[int]] = []
    for attempt in range(_TRIES):
        chosen = list(range(len(standing)))
        left = np.flatnonzero(suits[chosen].all(axis=0))
        while len(left) and len(chosen) < len(standing) + count:
            if attempt < _SPREAD_TRIES and not agree:  # Spread out, while that may work.
                nearest = apart[chosen][:, left].min(axis=0, initial=2 * gap)
                scores = nearest * (1 - 0.3 * draw_shares(chance, len(left)))
            else:  # Leave as much as possible open for the rest.
                still_open = 1 + suits[left][:, left].sum(axis=1)
                scores = still_open * (
                    1 - (0.1 if chosen else 0.7) * draw_shares(chance, len(left))
                )
            chosen.append(int(left[scores.argmax()]))
            left = left[suits[chosen[-1], left]]
        found.append(chosen[len(standing) :])
        if sum(len(sites) == count for sites in found) >= (_ALTERNATIVES if flaw else 1):
            break
    best = min(found, key=lambda sites: (-len(sites), flaw(every[sites]) if flaw and sites else 0))
    return [(x, y) for x, y in every[best].tolist()]
