"""Where a unit can stand unseen, and a way to stand it there."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property

import numpy as np
import shapely

from terrain_editor.analysis.armies import formations
from terrain_editor.analysis.armies.advice import no_standing
from terrain_editor.analysis.armies.movement import Advance
from terrain_editor.analysis.armies.sightlines import Figure, Sightlines
from terrain_editor.analysis.armies.views import seen_from_any
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.analysis.sight.scene import usual_height
from terrain_editor.editing import armies
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model, Point, TerrainError
from terrain_editor.model.base.geometry import TOLERANCE, Array, Shape, distances, posed
from terrain_editor.model.base.units import MM
from terrain_editor.model.base.value import opponent

_USUAL_BASE = 32 * MM
_LOOKOUTS = 70
_GRID = 0.25
_MOST_SPOTS = 12_000
_STARTS_APART = 1.5


class Hiding:
    """For these models: from the enemy's zone, or from wherever one enemy unit can move to."""

    def __init__(self, layout: Layout, models: Sequence[Model], enemy: str = "") -> None:
        self._layout, self._models, self._enemy = layout, models, enemy
        # Neither side's models can be counted on to stay in the way.
        self._sight = Sightlines(layout.unplanned)
        self._height = max(each.height for each in models)

    @cached_property
    def watchers(self) -> list[Figure]:
        layout = self._layout
        if theirs := layout.models_by_unit.get(self._enemy):
            unit = layout.roster[self._enemy].unit
            reach = Advance(layout.without_things({m.id for m in self._models}), theirs)
            return self._sight.anywhere_in(reach.covers(unit.move), unit.height, theirs[0].base.gap)
        if not (zone := layout.zone_of(opponent(self._models[0].player))):
            raise TerrainError("The enemy has no deployment zone to hide from.")
        return self._sight.anywhere_in(zone, usual_height(game_of(layout)), _USUAL_BASE)

    @cached_property
    def ground(self) -> Shape:
        """A base that is wholly on this is unseen. With a toe in an area, it would lose that screen."""
        seen = seen_from_any(self._sight, self.watchers, self._height, _LOOKOUTS)
        borders = [
            each.area.boundary.buffer(TOLERANCE, 1) for each in self._sight.blockers if each.area
        ]
        barred = shapely.union_all(
            [seen, self.watchers[0].shape, no_standing(self._layout), *borders]
        )
        return self._layout.table.shape.difference(barred)

    @property
    def room(self) -> Shape:
        """The part of `ground` that the largest of the bases can cover."""
        radius = max(min(each.base.sides) for each in self._models) / 2
        return self.ground.buffer(-radius).buffer(radius)

    def is_seen(self, model: Model) -> bool:
        """Exactly, where `ground` is from many points."""
        target = self._sight.standing(model.footprint, model.height)
        return any(self._sight.line(each, target) for each in self.watchers)


def hidden(
    layout: Layout, unit_id: str, enemy: str, progress: Callable[[float], None] = lambda _: None
) -> Layout:
    """With the unit unseen in its zone, as near as may be to where it is, or else to the front."""
    placed = layout.models_by_unit.get(unit_id)
    models, (unit, player, _) = placed or armies.models_of(layout, unit_id), layout.roster[unit_id]
    if not (zone := layout.zone_of(player)):
        raise TerrainError(f"{layout.player_name(player)} has no deployment zone.")
    hiding = Hiding(layout, models, enemy)
    others = [each.footprint for each in layout.models if each.unit != unit_id]
    room = (hiding.ground & zone).difference(shapely.union_all(others))
    progress(0.6)
    near = np.mean([(m.x, m.y) for m in placed], axis=0) if placed else layout.table.centre
    search = _in_ranks if formations.is_ranked(layout, models[0]) else _loosely
    found = search(layout, models, room, (near[0], near[1]), cache(hiding.is_seen))
    if len(found) < len(models):
        short = len(models) - len(found)
        which = f"{short} of its {len(models)} models {'does' if short == 1 else 'do'}"
        raise TerrainError(
            f"{unit.label} cannot hide in its zone: {which if models[1:] else 'its base does'} not fit."
        )
    return armies.deployed(layout, found)


def _spots(room: Shape, outline: Array, angles: Sequence[float], near: Point) -> Array:
    """Each x, y and angle at which the outline is wholly in `room`, the nearest first."""
    centres = room.buffer(-shapely.Polygon(outline).exterior.distance(shapely.Point(0, 0)))
    if centres.is_empty:
        return np.empty((0, 3))
    left, top, right, bottom = centres.bounds
    step = max(_GRID, math.sqrt(centres.area * len(angles) / _MOST_SPOTS))
    grid = np.mgrid[left : right + step : step, top : bottom + step : step].reshape(2, -1).T
    grid = grid[shapely.contains_xy(centres, *grid.T)]
    shapely.prepare(room)
    found = []
    for angle in angles:
        fits = shapely.covers(room, shapely.polygons(grid[:, None] + posed(outline, (0, 0), angle)))
        found.append(np.column_stack([grid[fits], np.full(len(grid[fits]), angle)]))
    spots: Array = np.concatenate(found)
    return spots[np.argsort(distances(np.array([near]), spots[:, :2])[0], kind="stable")]


def _in_ranks(
    layout: Layout,
    models: Sequence[Model],
    room: Shape,
    near: Point,
    is_seen: Callable[[Model], bool],
) -> list[Model]:
    """All of them, facing the enemy; or as many as can, dropped from the back."""
    angle = formations.facing_the_enemy(layout, models[0].player)
    for count in range(len(models), 0, -1):
        block = formations.formed(layout, models[:count], "block", (0, 0), 0)
        hull = shapely.GeometryCollection([each.footprint for each in block]).convex_hull
        for x, y, _ in _spots(room, shapely.get_coordinates(hull), [angle], near).tolist():
            standing = formations.formed(layout, models[:count], "block", (x, y), angle)
            if not any(map(is_seen, standing)):
                return standing
    return []


def _loosely(
    layout: Layout,
    models: Sequence[Model],
    room: Shape,
    near: Point,
    is_seen: Callable[[Model], bool],
) -> list[Model]:
    """The largest huddle that holds together. Each place would take the largest of the bases."""
    rules, largest = game_of(layout).armies, max(models, key=lambda each: each.footprint.area)
    facing = formations.facing_the_enemy(layout, largest.player)
    turns = (0,) if largest.base.is_round else (0, 90, 45, 135)
    outline = np.array(largest.outline or largest.base.outline)
    spots = _spots(room, outline, [(facing + turn) % 360 for turn in turns], near)
    width, length = sorted(largest.base.sides)
    apart = math.hypot(width, length) if largest.base.is_square else length
    link, spread = max(width + rules.coherency, apart + _GRID), width + (rules.spread or math.inf)
    is_open, is_untried = np.ones(len(spots), bool), np.ones(len(spots), bool)
    best: list[Model] = []
    while len(best) < len(models) and (is_open & is_untried).any():
        start = int((is_open & is_untried).argmax())
        chosen = _huddle(spots[:, :2], is_open, start, len(models), (apart, link, spread))
        huddle = [
            m.at(spots[i, :2].tolist()).but(angle=spots[i, 2].item())
            for m, i in zip(models, chosen, strict=False)
        ]
        while formations.strays(rules, tuple(huddle)):
            huddle.pop()
        if len(huddle) > len(best):
            if seen := [i for m, i in zip(huddle, chosen, strict=False) if is_seen(m)]:
                for index in seen:
                    is_open &= np.linalg.norm(spots[:, :2] - spots[index, :2], axis=1) > 1.5 * _GRID
                continue
            best = huddle
        is_untried &= np.linalg.norm(spots[:, :2] - spots[start, :2], axis=1) > _STARTS_APART
    return best


def _huddle(
    points: Array, is_open: Mask, start: int, count: int, gaps: tuple[float, float, float]
) -> list[int]:
    """From `start`, each next point is the nearest that keeps the least, usual and most gaps."""
    apart, link, spread = gaps
    chosen = [start]
    nearest = furthest = from_start = np.linalg.norm(points - points[start], axis=1)
    while len(chosen) < count:
        fits = is_open & (nearest >= apart) & (nearest <= link) & (furthest <= spread)
        if not fits.any():
            break
        chosen.append(int(np.where(fits, from_start, np.inf).argmin()))
        from_it = np.linalg.norm(points - points[chosen[-1]], axis=1)
        nearest, furthest = np.minimum(nearest, from_it), np.maximum(furthest, from_it)
    return chosen
