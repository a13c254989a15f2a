"""Where the computer would stand a unit: in a line on good going, with the mounted on its wings.

All of this is in the frame of a player's zone, whose middle is the origin, with the enemy to the north.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.model.base.geometry import Array, Shape

# These are in H.
_SCREEN = 1.5  # From the front of the zone to the line, which leaves room for skirmishers.
_DEEPEST = 4 / 3  # Of the units in the line.
_ADVANCE = 5  # How far ahead the going matters.
_BETWEEN_LINES = 0.75
_OUT_OF_LINE = 4  # How much further along the line a unit goes, rather than not dress on it.

_PER_DEPTH = 8  # An inch behind the line is as bad as this many along it.
_TOUCHING = 0.02
_AT_ONCE = 128


class Post(NamedTuple):
    """A unit's size, and its place in the order of battle."""

    width: float
    depth: float
    outward: float
    """How far from the middle of the line the innermost unit of its type has its own middle."""
    is_ahead: bool
    """Whether it stands in front of the line."""


@lru_cache(maxsize=4)
def choose_line(zone: Shape, bad: Shape, frontage: float, h: float) -> tuple[float, float]:
    """Returns the middle of the front of the line that has the best going, under it and ahead of it."""
    left, front, right, rear = zone.bounds
    xs = np.linspace(left, right, 65)
    half = min(max(frontage, h), right - left) / 2
    middles = np.append(np.linspace(left + half, right - half, 25), 0)
    # The middle of a line matters more than its ends.
    weights = np.maximum(0, 1 - 0.7 * ((xs - middles[:, None]) / half) ** 2)
    weights *= abs(xs - middles[:, None]) <= half + h
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
    last = max(front, rear - _DEEPEST * h - _TOUCHING)
    rows = np.linspace(min(front + _SCREEN * h, last), last, 5)
    costs = []
    for y in rows:
        under, ahead = y + np.linspace(0, _DEEPEST * h, 3), y - np.linspace(0.5, _ADVANCE, 4) * h
        is_barred = shapely.intersects_xy(bad, xs, under[:, None]).any(axis=0)
        is_barred |= ~shapely.intersects_xy(zone, xs, under[1])
        going = is_barred + 0.7 * shapely.intersects_xy(bad, xs, ahead[:, None]).mean(axis=0)
        costs.append(
            weights @ going + 0.25 * abs(middles) / (right - left) + 0.055 * (y - front) / h
        )
    row, column = divmod(int(np.argmin(costs)), len(middles))
    return float(middles[column]), float(rows[row])


def rank_places(
    post: Post, line: tuple[float, float], zone: Shape, friends: Sequence[Shape], h: float
) -> Iterator[Array]:
    """Yields places for the middle of a unit, best first and a few at a time, whatever lies there."""
    left, front, right, rear = zone.bounds
    half, middle = post.width / 2 + _TOUCHING, line[0]
    row = max(front + _TOUCHING, line[1] - _SCREEN * h * post.is_ahead)
    taken = np.reshape([friend.bounds for friend in friends], (-1, 4))
    step = max(h / 4, (right - left) / 160)
    beside = [*(taken[:, 0] - half), *(taken[:, 2] + half)]
    along = np.arange(left + half, right - half, step)
    xs = np.array([*beside, middle - post.outward, middle + post.outward, *along, right - half])
    back = np.arange(front + _TOUCHING, rear - post.depth, step)
    ys = np.array([row, *taken[:, 1], *back, rear - post.depth - _TOUCHING])
    x, y = np.repeat(xs, len(ys)), np.tile(ys, len(xs))
    outward = abs(x - middle) - post.outward
    costs = np.maximum(outward, -2 * outward) + _PER_DEPTH * abs(y - row)
    costs += _OUT_OF_LINE * h * (y != row)
    is_dressed = np.zeros(len(x), bool)
    for west, north, east, south in taken:
        is_in_file = (x + half > west + 1e-6) & (x - half < east - 1e-6)
        gap = np.maximum(y - south, north - y - post.depth)
        costs[is_in_file & (gap < 0)] = np.inf
        costs[is_in_file & (gap < _BETWEEN_LINES * h * (not post.is_ahead))] += 2 * _OUT_OF_LINE * h
        is_dressed |= (y == north) & ((x == west - half) | (x == east + half))
    costs -= 2 * h * is_dressed
    order = costs.argsort(kind="stable")[: np.isfinite(costs).sum()]
    places = np.column_stack([x, y + post.depth / 2])[order]
    for start in range(0, len(places), _AT_ONCE):
        yield places[start : start + _AT_ONCE]
