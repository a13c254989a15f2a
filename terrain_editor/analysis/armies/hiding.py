"""Where a unit can stand unseen, and a way to stand it there."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.armies import formations
from terrain_editor.analysis.armies.advice import forbidden_ground
from terrain_editor.analysis.armies.movement import MoveReach
from terrain_editor.analysis.armies.sightlines import Figure, Sightlines
from terrain_editor.analysis.armies.views import ground_seen_by_any
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.analysis.sight.scene import usual_height
from terrain_editor.editing import armies
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model, Point, TerrainError
from terrain_editor.model.base.geometry import TOLERANCE, Array, Shape, distances, rotate_and_move
from terrain_editor.model.base.units import MM
from terrain_editor.model.base.value import opponent

_USUAL_BASE = 32 * MM
_LOOKOUTS = 70
_GRID_STEP = 0.25
_MOST_SPOTS = 12_000
_STARTS_APART = 1.5


class HidingPlaces:
    """Where some models would be unseen: from the enemy's zone, or from one `enemy` unit.

    That unit is given by its id, and may first move anywhere that it can reach.
    """

    def __init__(self, layout: Layout, models: Sequence[Model], enemy: str = "") -> None:
        self._layout, self._models, self._enemy = layout, models, enemy
        # Neither side's models can be counted on to stay in the way.
        self._sight = Sightlines(layout.without_armies)
        self._height = max(model.height for model in models)

    @cached_property
    def watchers(self) -> list[Figure]:
        """Returns figures that stand for the enemy everywhere that it can be.

        The first covers it all.
        """
        layout = self._layout
        if theirs := layout.models_by_unit.get(self._enemy):
            unit = layout.roster[self._enemy].unit
            reach = MoveReach(layout.without_things({model.id for model in self._models}), theirs)
            return self._sight.figures_anywhere_in(
                reach.ground_within(unit.move), unit.height, theirs[0].base.gap
            )
        if not (zone := layout.zone_of(opponent(self._models[0].player))):
            raise TerrainError("The enemy has no deployment zone to hide from.")
        return self._sight.figures_anywhere_in(zone, usual_height(game_of(layout)), _USUAL_BASE)

    @cached_property
    def ground(self) -> Shape:
        """Returns the ground on which a base is unseen, if it stands wholly on it.

        The borders of areas are cut out, since a base with a toe in an area is not screened by it.
        """
        seen = ground_seen_by_any(self._sight, self.watchers, self._height, _LOOKOUTS)
        borders = [
            blocker.area.boundary.buffer(TOLERANCE, 1)
            for blocker in self._sight.blockers
            if blocker.area
        ]
        barred = shapely.union_all(
            [seen, self.watchers[0].shape, forbidden_ground(self._layout), *borders]
        )
        return self._layout.table.shape.difference(barred)

    @property
    def room(self) -> Shape:
        """Returns the part of `ground` that is wide enough for the largest of the bases."""
        radius = max(min(model.base.sides) for model in self._models) / 2
        return self.ground.buffer(-radius).buffer(radius)

    def is_seen(self, model: Model) -> bool:
        """Returns whether the enemy can see the model. This is exact, whereas `ground` is sampled."""
        target = self._sight.figure_on(model.footprint, model.height)
        return any(self._sight.find_line(watcher, target) for watcher in self.watchers)


def hide_unit(
    layout: Layout, unit_id: str, enemy: str, progress: Callable[[float], None] = lambda _: None
) -> Layout:
    """Puts the unit where it is unseen in its zone, as near as can be to where it is, or to the front.

    It hides from the unit with the id `enemy`, or if that is empty from the enemy's whole zone.
    Raises `TerrainError` if some of its models do not fit.
    """
    placed = layout.models_by_unit.get(unit_id)
    models, (unit, player, _) = (
        placed or armies.new_models_for(layout, unit_id),
        layout.roster[unit_id],
    )
    if not (zone := layout.zone_of(player)):
        raise TerrainError(f"{layout.player_name(player)} has no deployment zone.")
    hiding = HidingPlaces(layout, models, enemy)
    others = [model.footprint for model in layout.models if model.unit != unit_id]
    room = (hiding.ground & zone).difference(shapely.union_all(others))
    progress(0.6)
    near = (
        np.mean([(model.x, model.y) for model in placed], axis=0) if placed else layout.table.centre
    )
    search = _hide_in_ranks if formations.is_ranked(layout, models[0]) else _hide_in_a_huddle
    found = search(layout, models, room, (near[0], near[1]), cache(hiding.is_seen))
    if len(found) < len(models):
        short = len(models) - len(found)
        which = f"{short} of its {len(models)} models {'does' if short == 1 else 'do'}"
        raise TerrainError(
            f"{unit.label} cannot hide in its zone: {which if models[1:] else 'its base does'} not fit."
        )
    return armies.deploy_models(layout, found)


def _fitting_poses(room: Shape, outline: Array, angles: Sequence[float], near: Point) -> Array:
    """Returns each x, y and angle at which `outline` lies wholly in `room`, the nearest first."""
    centres = room.buffer(-shapely.Polygon(outline).exterior.distance(shapely.Point(0, 0)))
    if centres.is_empty:
        return np.empty((0, 3))
    left, top, right, bottom = centres.bounds
    step = max(_GRID_STEP, math.sqrt(centres.area * len(angles) / _MOST_SPOTS))
    grid = np.mgrid[left : right + step : step, top : bottom + step : step].reshape(2, -1).T
    grid = grid[shapely.contains_xy(centres, *grid.T)]
    shapely.prepare(room)
    found = []
    for angle in angles:
        fits = shapely.covers(
            room, shapely.polygons(grid[:, None] + rotate_and_move(outline, (0, 0), angle))
        )
        found.append(np.column_stack([grid[fits], np.full(len(grid[fits]), angle)]))
    spots: Array = np.concatenate(found)
    return spots[np.argsort(distances(np.array([near]), spots[:, :2])[0], kind="stable")]


def _hide_in_ranks(
    layout: Layout,
    models: Sequence[Model],
    room: Shape,
    near: Point,
    is_seen: Callable[[Model], bool],
) -> list[Model]:
    """Returns the models unseen in `room`, in a block that faces the enemy.

    If not all fit, it returns as many as do, dropping those at the back.
    """
    angle = formations.angle_toward_enemy(layout, models[0].player)
    for count in range(len(models), 0, -1):
        block = formations.arrange_in_formation(layout, models[:count], "block", (0, 0), 0)
        hull = shapely.GeometryCollection([model.footprint for model in block]).convex_hull
        for x, y, _ in _fitting_poses(room, shapely.get_coordinates(hull), [angle], near).tolist():
            standing = formations.arrange_in_formation(
                layout, models[:count], "block", (x, y), angle
            )
            if not any(map(is_seen, standing)):
                return standing
    return []


def _hide_in_a_huddle(
    layout: Layout,
    models: Sequence[Model],
    room: Shape,
    near: Point,
    is_seen: Callable[[Model], bool],
) -> list[Model]:
    """Returns as many of the models as can stand unseen in `room` while keeping coherency.

    Every place is chosen to be large enough for the largest of the bases.
    """
    rules, largest = game_of(layout).armies, max(models, key=lambda model: model.footprint.area)
    facing = formations.angle_toward_enemy(layout, largest.player)
    turns = (0,) if largest.base.is_round else (0, 90, 45, 135)
    outline = np.array(largest.outline or largest.base.outline)
    poses = _fitting_poses(room, outline, [(facing + turn) % 360 for turn in turns], near)
    points, angles = poses[:, :2], poses[:, 2]
    width, length = sorted(largest.base.sides)
    least = math.hypot(width, length) if largest.base.is_square else length
    spacing = _Spacing(
        least, max(width + rules.coherency, least + _GRID_STEP), width + (rules.spread or math.inf)
    )
    is_open, is_untried = np.ones(len(poses), bool), np.ones(len(poses), bool)
    best: list[Model] = []
    while len(best) < len(models) and (is_open & is_untried).any():
        start = int((is_open & is_untried).argmax())
        chosen = _grow_huddle(points, is_open, start, len(models), spacing)
        huddle = [
            model.at(points[index].tolist()).but(angle=angles[index].item())
            for model, index in zip(models, chosen, strict=False)
        ]
        while formations.models_out_of_coherency(rules, tuple(huddle)):
            huddle.pop()
        if len(huddle) > len(best):
            seen = [index for model, index in zip(huddle, chosen, strict=False) if is_seen(model)]
            for index in seen:
                is_open &= np.linalg.norm(points - points[index], axis=1) > 1.5 * _GRID_STEP
            if seen:
                continue
            best = huddle
        is_untried &= np.linalg.norm(points - points[start], axis=1) > _STARTS_APART
    return best


class _Spacing(NamedTuple):
    """The distances between the centres of a unit's bases."""

    least: float
    most_to_nearest: float
    most_to_any: float


def _grow_huddle(
    points: Array, is_open: Mask, start: int, count: int, spacing: _Spacing
) -> list[int]:
    """Picks up to `count` of the open points that keep the spacing, and returns their indices.

    It begins with the point at `start`, and each next one is the nearest to that which fits.
    """
    chosen = [start]
    nearest = furthest = from_start = np.linalg.norm(points - points[start], axis=1)
    while len(chosen) < count:
        fits = is_open & (nearest >= spacing.least) & (nearest <= spacing.most_to_nearest)
        fits &= furthest <= spacing.most_to_any
        if not fits.any():
            break
        chosen.append(int(np.where(fits, from_start, np.inf).argmin()))
        from_latest = np.linalg.norm(points - points[chosen[-1]], axis=1)
        nearest, furthest = np.minimum(nearest, from_latest), np.maximum(furthest, from_latest)
    return chosen
