"""How much of an area a line crosses, for terrain that is seen through only so far."""

import math

import numpy as np
import shapely

from terrain_editor.model.base.geometry import Array, Shape

SLACK = 1e-4
"""A line that crosses no more than so many inches over a limit is within it."""
_RAYS = 360
_RAYS_ELSEWHERE = 16
_BESIDE = 1e-6  # Radians to either side of a corner.


def measure_inside(edges: Array, starts: Array, ends: Array) -> Array:
    """Returns how many inches of each line, from a start to its end, lie within these edges."""
    shares, signs = _cross_edges(edges, starts, ends - starts)
    inside = np.abs((np.clip(shares, 0, 1) * signs).sum(axis=0))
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
    distances, signs = _cross_edges(edges, eye[None], rays)
    # Each ray's crossings in order, which go in and out by turns. Those that it lacks come last.
    lacking = [np.full(len(rays), far)] * (len(edges) % 2)
    distances = np.sort(np.vstack([np.where(signs, distances, far), *lacking]), axis=0).clip(0, far)
    entries, exits = distances[::2], distances[1::2]
    crossed = np.cumsum(exits - entries, axis=0)
    reaches = np.where(crossed > limit + SLACK, exits - (crossed - limit), far).min(axis=0)
    return shapely.Polygon(eye + rays * reaches[:, None]).buffer(0)


def _cross_edges(edges: Array, starts: Array, steps: Array) -> tuple[Array, Array]:
    """Returns how many steps along each endless line (columns) it crosses each edge (rows), and
    which way: 1 or -1, and 0 where it does not.
    """
    (x, y), (across, down) = starts.T, steps.T
    (from_x, from_y), (to_x, to_y) = edges.transpose(1, 2, 0)[..., None]
    offset = x * down - y * across
    before, after = from_x * down - from_y * across - offset, to_x * down - to_y * across - offset
    signs = (before > 0).astype(float) - (after > 0)
    ahead = (from_y - y) * (to_x - from_x) - (from_x - x) * (to_y - from_y)
    return ahead / np.where(signs, after - before, np.inf), signs
