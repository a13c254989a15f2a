"""Finds a way to stand a unit where it is unseen, within what it may do in the step on show."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.armies import formations
from terrain_editor.analysis.armies.fielding import allowed_ground, ground_beside
from terrain_editor.analysis.armies.hiding import HidingPlaces
from terrain_editor.analysis.armies.moves.loose import LooseMover
from terrain_editor.analysis.armies.moves.mover import Mover
from terrain_editor.analysis.armies.moves.movers import find_bystanders, ground_within, list_movers
from terrain_editor.analysis.armies.moves.ranks import RankedMover
from terrain_editor.analysis.armies.moves.turns import pace_of
from terrain_editor.analysis.movement.costs import Pace
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.editing import armies
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model, Point, TerrainError
from terrain_editor.model.base.geometry import (
    Array,
    Shape,
    distances,
    rotate_and_move,
)

_GRID_STEP = 0.25
_MOST_SPOTS = 12_000
_STARTS_APART = 1.5


def hide_unit(
    layout: Layout, unit_id: str, enemy: str, progress: Callable[[float], None] = lambda _: None
) -> Layout:
    """Puts the unit and its leaders where they are unseen, as near as can be to where they are.

    One that was on the table a step before keeps within its move from there. Any other stands where
    it may deploy or arrive. It hides from the unit with the id `enemy`, or if that is empty from the
    enemy's whole zone. Raises `TerrainError` if some of its models do not fit.
    """
    host, before = layout.host_of(unit_id), layout.step_before
    placed, (unit, player, _) = layout.models_by_host.get(host), layout.roster[host]
    models = list(placed or armies.new_models_for(layout, host))
    earlier = {model.id: model for model in before.models} if before else {}
    starts = [earlier[model.id] for model in models if model.id in earlier]
    if not before and not layout.zone_of(player):
        raise TerrainError(f"{layout.player_name(player)} has no deployment zone.")
    hiding, pace = HidingPlaces(layout, models, enemy), pace_of(layout, host)
    others = [model for model in layout.models if layout.host_of(model.unit) != host]
    movers = list_movers(layout, starts, find_bystanders(layout, starts, others)) if starts else []
    if movers:
        allowed, where = ground_within(movers, pace), "within its move"
    elif before and (transport := before.waiting_of(host).rides_in):
        allowed, where = ground_beside(before, transport), "beside its transport"
    else:
        allowed, where = (
            allowed_ground(layout, host),
            "where it may arrive" if before else "in its zone",
        )
    room = (hiding.ground & allowed).difference(
        shapely.union_all([model.footprint for model in others])
    )
    progress(0.6)
    x, y = (
        np.mean([(model.x, model.y) for model in placed], axis=0) if placed else layout.table.centre
    )
    is_seen = cache(hiding.is_seen)
    if movers and isinstance(movers[0], RankedMover):
        found = _hide_by_manoeuvre(movers[0], pace, room, (x, y), is_seen)
    elif formations.is_ranked(layout, models[0]):
        found = _hide_in_ranks(layout, models, room, (x, y), is_seen)
    else:
        found = _hide_in_a_huddle(
            layout, models, room, (x, y), is_seen, partial(_find_reached, movers, pace)
        )
    if short := len(models) - len(found):
        which = f"{short} of its {len(models)} models {'does' if short == 1 else 'do'}"
        raise TerrainError(
            f"{unit.label} cannot hide {where}: {which if models[1:] else 'its base does'} not fit."
        )
    return armies.deploy_models(layout, found)


def _find_reached(movers: Sequence[Mover], pace: Pace, points: Array) -> dict[str, Mask]:
    """Returns which of the points each model that must move there can get to, by its id."""
    return {
        model.id: reached
        for mover in movers
        if isinstance(mover, LooseMover)
        for model, reached in zip(mover.models, mover.find_reached(points, pace), strict=True)
    }


def _hide_by_manoeuvre(
    mover: RankedMover, pace: Pace, room: Shape, near: Point, is_seen: Callable[[Model], bool]
) -> list[Model]:
    """Returns a unit in ranks after a move that leaves it unseen in `room`, or none if there is none."""
    block, poses = mover.block, mover.list_end_poses(pace, _GRID_STEP)
    shapely.prepare(room)
    poses = poses[shapely.covers(room, block.shapes_at(poses[:, :2], poses[:, 2]))]
    for x, y, angle in poses[distances(np.array([near]), poses[:, :2])[0].argsort()].tolist():
        shift = (x - block.centre[0], y - block.centre[1])
        standing = [
            model.turned(angle - block.angle, block.centre).moved(*shift) for model in mover.models
        ]
        if not any(map(is_seen, standing)) and mover.trace(standing, pace)[0].is_legal:
            return standing
    return []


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
    find_reached: Callable[[Array], dict[str, Mask]],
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
    reached = dict.fromkeys((model.id for model in models), is_untried.copy()) | find_reached(
        points
    )
    models = sorted(models, key=lambda model: reached[model.id].sum())  # The least free go first.
    is_untried &= reached[models[0].id]
    best: list[Model] = []
    while len(best) < len(models) and (is_open & is_untried).any():
        start = int((is_open & is_untried).argmax())
        chosen = _grow_huddle(
            points, [is_open & reached[model.id] for model in models], start, spacing
        )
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
    points: Array, choices: Sequence[Mask], start: int, spacing: _Spacing
) -> list[int]:
    """Picks a point from each model's `choices` while they keep the spacing, and returns their indices.

    It begins with the point at `start`, and each next one is the nearest to that which fits.
    """
    chosen = [start]
    nearest = furthest = from_start = np.linalg.norm(points - points[start], axis=1)
    for is_open in choices[1:]:
        fits = is_open & (nearest >= spacing.least) & (nearest <= spacing.most_to_nearest)
        fits &= furthest <= spacing.most_to_any
        if not fits.any():
            break
        chosen.append(int(np.where(fits, from_start, np.inf).argmin()))
        from_latest = np.linalg.norm(points - points[chosen[-1]], axis=1)
        nearest, furthest = np.minimum(nearest, from_latest), np.maximum(furthest, from_latest)
    return chosen
