"""How much of an area a line crosses, for terrain that is seen through only so far."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.model.base.geometry import Array, Shape

SLACK = 1e-4
"""A line that crosses no more than so many inches over a limit is within it."""
_RAYS = 360
_RAYS_ELSEWHERE = 16
_BESIDE = 1e-6  # Radians to either side of a corner.


class _Crossings(NamedTuple):
    """An entry in each array for every crossing of an edge by a line."""

    edge: NDArray[np.intp]
    line: NDArray[np.intp]
    shares: Array
    """How many of its steps along the line it is."""
    ways: Array
    """Whether the line goes in or out there, as 1 or -1."""


def measure_inside(edges: Array, starts: Array, ends: Array) -> Array:
    """Returns how many inches of each line, from a start to its end, lie within these edges."""
    _, line, shares, ways = _cross_edges(edges, starts, ends - starts)
    inside = np.abs(np.bincount(line, np.clip(shares, 0, 1) * ways, len(ends)))
    return np.asarray(inside * np.hypot(*(ends - starts).T))


def find_ground_within(edges: Array, eye: Array, limit: float, far: float) -> Shape:
    """Returns the ground out to `far` to which a line from the eye crosses at most `limit` of an area.

    Its border is curved, so it is drawn through the ends of many rays.
    """
    corners = edges[:, 0] - eye
    first = math.atan2(*corners.mean(axis=0)[::-1]) - math.pi
    turns = (np.arctan2(corners[:, 1], corners[:, 0]) - first) % math.tau
    low, high = (turns.min(), turns.max()) if np.ptp(turns) < math.pi else (0, math.tau)
    fans = np.linspace(low, high, _RAYS), np.linspace(0, math.tau, _RAYS_ELSEWHERE)
    angles = np.unique(np.concatenate([*fans, turns - _BESIDE, turns + _BESIDE]) % math.tau) + first
    rays = np.column_stack([np.cos(angles), np.sin(angles)])
    edge, ray, shares, _ = _cross_edges(edges, eye[None], rays)
    # Each ray's crossings in order, which go in and out by turns. Those that it lacks come last.
    distances = np.full((len(edges) + len(edges) % 2, len(rays)), float(far))
    distances[edge, ray] = shares.clip(0, far)
    distances.sort(axis=0)
    entries, exits = distances[::2], distances[1::2]
    crossed = np.cumsum(exits - entries, axis=0)
    reaches = np.where(crossed > limit + SLACK, exits - (crossed - limit), far).min(axis=0)
    return shapely.Polygon(eye + rays * reaches[:, None]).buffer(0)


def _cross_edges(edges: Array, starts: Array, steps: Array) -> _Crossings:
    """Returns where endless lines, each through a start and along its step, cross the edges."""
    (x, y), (across, down) = np.broadcast_to(starts, steps.shape).T, steps.T
    lines = np.array([down, -across, y * across - x * down])
    corners = np.concatenate([edges, np.ones((len(edges), 2, 1))], axis=2)
    is_left = np.einsum("ek,kl->el", corners[:, 0], lines) > 0
    # An edge ends where another starts, so each corner is judged only once.
    following = (edges[:, 1, None] == edges[:, 0]).all(axis=2).argmax(axis=1)
    edge, line = np.divmod(np.flatnonzero(is_left != is_left[following]), len(steps))
    (from_x, from_y), (along_x, along_y) = edges[edge, 0].T, (edges[:, 1] - edges[:, 0])[edge].T
    ahead = (from_x - x[line]) * along_y - (from_y - y[line]) * along_x
    turn = across[line] * along_y - down[line] * along_x
    shares = ahead / np.where(turn, turn, np.inf)
    return _Crossings(edge, line, shares, np.where(is_left[edge, line], 1, -1))
