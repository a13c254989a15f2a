"""Finds places for a set of devices, each of which must suit all the others."""

import math
from collections.abc import Callable, Sequence
from random import Random

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.model import Layout, Point
from terrain_editor.model.base.geometry import Array, Shape, distances
from terrain_editor.rules.checks.ground import takes_room

_TRIES = 24
_SPREAD_TRIES = 3
_ALTERNATIVES = 16


def free_points(layout: Layout, area: Shape, clearance: float, most: int, chance: Random) -> Array:
    """Up to about `most` points of `area` on the ¼ in grid, `clearance` from terrain and edges."""
    area = area.intersection(layout.table.shape.buffer(-clearance, join_style="mitre"))
    if area.area < 0.1:
        return np.empty((0, 2))
    step = max(2, math.ceil(math.sqrt(area.area / most) * 4))
    left, top, right, bottom = (round(each * 4) for each in area.bounds)
    x, y = np.meshgrid(
        np.arange(left + chance.randrange(step), right + 1, step),
        np.arange(top + chance.randrange(step), bottom + 1, step),
    )
    points = np.column_stack([x.ravel(), y.ravel()]) / 4
    points = points[shapely.contains_xy(area, *points.T)]
    taken = [piece.footprint for piece in layout.pieces if takes_room(piece) or piece.number]
    too_near, _ = shapely.STRtree(taken).query(shapely.points(points), "dwithin", clearance)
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
    """As many as it can of `count` more sites, `gap` from each other and from those `standing`.

    `agree` says which pairs of points suit each other in any other way. Given a `flaw`, it finds
    several whole sets and takes the least flawed.
    """
    every = np.vstack([np.reshape(standing, (-1, 2)), points])
    apart = distances(every, every)
    suits = (apart >= gap) & (agree(every) if agree and len(every) else True)
    draw = np.random.default_rng(chance.getrandbits(64))
    found: list[list[int]] = []
    for attempt in range(_TRIES):
        chosen = list(range(len(standing)))
        left = np.flatnonzero(suits[chosen].all(axis=0))
        while len(left) and len(chosen) < len(standing) + count:
            if attempt < _SPREAD_TRIES and not agree:  # Spread out, while that may work.
                nearest = apart[chosen][:, left].min(axis=0, initial=2 * gap)
                merit = nearest * draw.uniform(0.7, 1, len(left))
            else:  # Leave as much as possible open for the rest.
                still_open = 1 + suits[left][:, left].sum(axis=1)
                merit = still_open * draw.uniform(0.9 if chosen else 0.3, 1, len(left))
            chosen.append(int(left[merit.argmax()]))
            left = left[suits[chosen[-1], left]]
        found.append(chosen[len(standing) :])
        if sum(len(each) == count for each in found) >= (_ALTERNATIVES if flaw else 1):
            break
    best = min(found, key=lambda each: (-len(each), flaw(every[each]) if flaw and each else 0))
    return [(float(every[index][0]), float(every[index][1])) for index in best]
