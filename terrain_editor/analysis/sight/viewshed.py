"""What can be seen from one point: the exact region, and the least height at each spot."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely import affinity

from terrain_editor.analysis.sight.blocking import EPSILON, Blocker
from terrain_editor.analysis.sight.scene import Scene, ground_heights_at
from terrain_editor.analysis.sight.thickness import find_ground_within
from terrain_editor.model import Point
from terrain_editor.model.base.geometry import NOTHING, TOLERANCE, Array, Shape, ends_of

_MOST_SCALE = 1e5  # A shadow that is stretched so far has left any table.


class Eye(NamedTuple):
    """A point that looks out over a board."""

    at: Array
    height: float
    """Its height above the table."""
    blockers: list[Blocker]
    """What can block its view: all but the areas that it sees out of."""


def ground_seen_from(scene: Scene, at: Point, radius: float = 0) -> Shape:
    """Returns the ground on which a model at a point would see the scene's target.

    `radius` is that of the looking model's base.
    """
    return ground_seen_by(scene, _place_eye(scene, at, radius), scene.target)


def ground_seen_by(scene: Scene, eye: Eye, target: float) -> Shape:
    """Returns the ground on which the eye would see something that is `target` inches high."""
    rest: Shape = scene.table.shape
    far = 4 * (scene.table.width + scene.table.depth + abs(eye.at).sum())
    seen = []
    for top in sorted({0.0, *(level.top for level in scene.levels)}, reverse=True):
        ground = rest
        if top:
            raised = shapely.union_all([level.shape for level in scene.levels if level.top == top])
            ground, rest = rest.intersection(raised), rest.difference(raised)
        shadows = [
            _ground_hidden_by(blocker, eye, top + target, far, ground) for blocker in eye.blockers
        ]
        seen.append(ground.difference(shapely.union_all(shadows)))
    return shapely.union_all(seen)


def least_visible_heights(scene: Scene, at: Point, points: Array, radius: float = 0) -> Array:
    """Returns the height above which a model at each of the points is seen from `at`.

    It is 0 where the ground itself is seen, and infinite where no height would be.
    """
    eye = _place_eye(scene, at, radius)
    heights = np.zeros(len(points))
    for blocker in eye.blockers:
        is_over = eye.height > blocker.top + EPSILON
        if is_over and not (blocker.follows_slope or blocker.shadow):
            continue
        [holds_eye], [buries_eye], _ = blocker.locate(eye.at[None])
        inside, in_area, deep = blocker.locate(points)
        shares = _ray_crossings(blocker.edges - eye.at, points - eye.at)
        # A line that falls is lowest where it leaves the part, and one that rises where it enters.
        share = (np.fmax if is_over else np.fmin).reduce([*shares, np.where(inside, 1, np.nan)])
        if holds_eye and not is_over:
            hiding = np.full(len(points), np.inf if blocker.follows_slope else blocker.top)
        elif blocker.follows_slope:
            hiding = eye.height + (blocker.top - eye.height) / share
        else:
            hiding = np.where(np.isnan(share), np.nan, blocker.top)
        if blocker.shadow and is_over:
            hiding[~blocker.casts_shadow_on(points)] = 0
        elif blocker.shadow and blocker.casts_shadow_on(eye.at[None])[0]:
            hiding[~np.isnan(hiding)] = np.inf
        if blocker.limit is None:
            hiding[in_area if buries_eye else in_area & ~deep] = 0
        else:
            hiding[~blocker.is_too_thick(eye.at[None], points)] = 0
        heights = np.fmax(heights, hiding)
    above_ground: Array = np.maximum(heights - ground_heights_at(scene.levels, points), 0)
    return above_ground


def _place_eye(scene: Scene, at: Point, radius: float) -> Eye:
    """Returns the eye of a model at a point, whose base of that radius may reach into an area."""
    spot, blockers = shapely.Point(at), scene.blockers
    height = ground_heights_at(scene.levels, np.array([at], float))[0] + scene.eye
    areas = [
        blocker.area
        for blocker in blockers
        if blocker.area and blocker.depth is None and blocker.limit is None and radius
    ]
    if scene.game.sees_out == "partly-in":
        touched = [area for area in areas if area.dwithin(spot, radius)]
        blockers = [
            blocker for blocker in blockers if not any(blocker.area is area for area in touched)
        ]
    else:
        for area in areas:
            if area.intersects(spot) and area.boundary.distance(spot) < radius:
                # Only the part of its base that is outside can look.
                at, _ = ends_of(shapely.shortest_line(area.buffer(TOLERANCE).boundary, spot))
    point = np.array([at], float)

    def sees_out_of(blocker: Blocker) -> bool:
        """Returns whether the eye is in the blocker's area, and near enough to its border."""
        _, [in_area], [deep] = blocker.locate(point)
        return bool(in_area and not deep and blocker.limit is None)

    return Eye(point[0], height, [blocker for blocker in blockers if not sees_out_of(blocker)])


def _ray_crossings(edges: Array, rays: Array) -> Array:
    """Returns how far along each ray (columns) it meets each edge (rows), as a share; else NaN.

    The rays start at the origin.
    """
    start, step = edges[:, 0, :, None], (edges[:, 1] - edges[:, 0])[..., None]
    x, y = rays.T
    slack = EPSILON / np.hypot(step[:, 0], step[:, 1])
    with np.errstate(divide="ignore", invalid="ignore"):
        turn = x * step[:, 1] - y * step[:, 0]
        shares = (start[:, 0] * step[:, 1] - start[:, 1] * step[:, 0]) / turn
        along = (start[:, 0] * y - start[:, 1] * x) / turn
    is_met = (shares > 0) & (shares <= 1) & (abs(along - 0.5) <= 0.5 + slack)
    return np.where(is_met & (abs(turn) > 1e-9), shares, np.nan)


def _ground_hidden_by(
    blocker: Blocker, eye: Eye, target: float, far: float, ground: Shape
) -> Shape:
    """Returns where the blocker hides from the eye something whose top is `target` above the table.

    The result is only meant for use within `ground`. `far` is a distance that is well off the
    table.
    """
    top = blocker.top + EPSILON
    if min(eye.height, target) > top:
        return NOTHING
    if max(eye.height, target) > top and not blocker.follows_slope:
        return _ground_in_shadow_of(blocker, eye, far, ground)
    [holds_eye], [buries_eye], _ = blocker.locate(eye.at[None])
    # How many times further than the part a target is, when the line to it just clears the top.
    scale = min((target - eye.height) / (top - eye.height or EPSILON), _MOST_SCALE)
    if eye.height > top:
        shadow = _short_shadow(blocker, eye.at, scale)
    elif holds_eye:
        shadow = ground
    else:
        shadow = _long_shadow(blocker, eye.at, far)
        if target > top:
            shadow = affinity.scale(shadow, scale, scale, origin=tuple(eye.at)).buffer(0)
    if (rim := blocker.area) is None:
        return shadow
    if blocker.limit == 0:
        return shadow
    if blocker.limit:
        within = find_ground_within(blocker.outer_edges, eye.at, blocker.limit, far)
        return shadow.difference(within if blocker.is_seen_across or holds_eye else within & rim)
    if blocker.depth is not None and not buries_eye:  # One sees into an area as far as its depth.
        rim = rim.difference(rim.buffer(-blocker.depth))
    return shadow.difference(rim)


def _ground_in_shadow_of(blocker: Blocker, eye: Eye, far: float, ground: Shape) -> Shape:
    """Returns what a blocker hides by its `shadow`, where just one end of the line is over its top."""
    is_over = eye.height > blocker.top + EPSILON
    if not blocker.shadow or not (is_over or blocker.casts_shadow_on(eye.at[None])[0]):
        return NOTHING
    behind = _ground_hidden_by(blocker, eye._replace(height=0), 0, far, ground)
    return behind & blocker.shape.buffer(blocker.shadow) if is_over else behind


def _facing_edges(blocker: Blocker, eye: Array) -> Array:
    """Returns the blocker's edges that face the eye, with the eye as their origin."""
    rays = blocker.edges - eye
    facing: Array = rays[rays[:, 0, 0] * rays[:, 1, 1] - rays[:, 0, 1] * rays[:, 1, 0] < -1e-12]
    return facing


def _long_shadow(blocker: Blocker, eye: Array, far: float) -> Shape:
    """Returns the ground behind the blocker as seen from the eye, out to the distance `far`."""
    facing = _facing_edges(blocker, eye)
    ends = facing / np.linalg.norm(facing, axis=2, keepdims=True)
    middles = ends.sum(axis=1)
    middles /= np.maximum(np.linalg.norm(middles, axis=1, keepdims=True), 1e-12)
    distant = [ends[:, 1] * far, middles * far, ends[:, 0] * far]
    corners = np.stack([facing[:, 0], facing[:, 1], *distant], axis=1)
    return shapely.union_all(shapely.convex_hull(shapely.linestrings(corners + eye)))


def _short_shadow(blocker: Blocker, eye: Array, scale: float) -> Shape:
    """Returns the dead ground behind a blocker that the eye looks down over.

    It ends `scale` times as far from the eye as the blocker is.
    """
    facing = _facing_edges(blocker, eye)
    corners = np.concatenate([facing, facing * scale], axis=1) + eye
    end = shapely.transform(blocker.shape, lambda points: (points - eye) * scale + eye)
    sides = np.asarray(shapely.convex_hull(shapely.linestrings(corners)))
    return shapely.union_all([shapely.make_valid(end), *sides[shapely.area(sides) > 0]])
