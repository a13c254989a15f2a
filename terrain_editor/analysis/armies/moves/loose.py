"""Moves and charges of models that go one by one, in any direction."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from operator import attrgetter
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.armies.moves.mover import Leg, Mover, ground_round, starts_in
from terrain_editor.analysis.armies.standing import forbidden_ground
from terrain_editor.analysis.movement.cheapest import (
    Starts,
    Walks,
    starts_at,
    starts_round,
)
from terrain_editor.analysis.movement.cost_map import CostMap, make_cost_map
from terrain_editor.analysis.movement.costs import ORDINARY, Pace, Way
from terrain_editor.analysis.movement.fitting import SLACK, centres_touching, outer_radius, sweep
from terrain_editor.analysis.movement.routes import find_route
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.model import Base, Model
from terrain_editor.model.base.geometry import (
    NOTHING,
    Array,
    Shape,
    as_points,
    distances,
    nearest_on,
    polygons_in,
)
from terrain_editor.model.base.units import MM

_RIM_STEP, _SHADING_STEP = 0.4, 1.2
_PINHOLE = 0.7  # In square inches, which is less than any base covers.
_WELL_CLEAR = 0.08  # A model that must stop over some distance away stops so much further.
_LONGEST_ROUTE = 28  # No way round is looked for that is longer than this, and than the move.


class _Reached(NamedTuple):
    """Where some centres may end a move, and the walks that lead there."""

    centres: Shape
    walks: list[Walks]


@dataclass(frozen=True)
class LooseMover(Mover):
    """Models on one sort of base, which face one way unless that is round."""

    @property
    def charge_pace(self) -> Pace:
        pace = super().charge_pace
        return pace.but(moves=max(0, pace.moves - self.game.armies.charge.follows_move))

    def ground_within(self, pace: Pace) -> Shape:
        centres = (self._first_move if pace == ORDINARY else self._find_centres(pace)).centres
        return self._cover(centres).difference(forbidden_ground(self.layout)) | self.bases

    def find_reached(self, points: Array, pace: Pace) -> Mask:
        """Returns, for each model (rows), the points that it can get to."""
        is_reached = np.zeros((len(self.models), len(points)), bool)
        for way in self.list_ways(pace):
            ground, allowance = self._map_for(way, pace), way.allowance(self.unit.move, pace)
            starts = self._starts_for(way, pace)
            for row in range(len(self.models)):
                own = starts.keep(np.arange(len(self.models)) == row)
                is_reached[row] |= np.isfinite(Walks(ground, own, allowance).costs_at(points))
        return is_reached

    def trace(self, ends: Sequence[Model], pace: Pace) -> list[Leg]:
        lines = np.array([[(model.x, model.y) for model in side] for side in (self.models, ends)])
        # A straight move needs no room to turn, and the map for a round base is quick to make.
        narrow, own = _round_base(min(self._base.sides) / 2), np.arange(len(ends))
        prices = {}
        for way in self.list_ways(pace):
            ground = self._map_for(way, pace, narrow)
            starts = ground.step_clear(lines[0], from_any_depth=True)
            prices[way] = ground.price_lines(starts, own, lines[1]).tolist()
        return [
            self._find_best_leg(
                model, lines[:, row], {way: prices[way][row] for way in prices}, pace
            )
            for row, model in enumerate(self.models)
        ]

    def _find_best_leg(
        self, model: Model, line: Array, prices: dict[Way, float], pace: Pace
    ) -> Leg:
        """Returns the move along a line that leaves most to spare, given each way's price for going straight."""
        straight = {
            way: Leg(line, price, way.allowance(self.unit.move, pace))
            for way, price in prices.items()
            if not starts_in(model.footprint, way.avoided)
        }
        by_excess = attrgetter("excess")
        best = min(straight.values(), key=by_excess, default=Leg(line, math.inf, self.unit.move))
        start, end = as_points(line)
        for way in straight:
            allowance = straight[way].allowance
            most = min(allowance + best.excess - SLACK, max(_LONGEST_ROUTE, allowance))
            if most > math.dist(start, end):
                cost, route = find_route(self._map_for(way, pace), start, end, most)
                best = min(best, Leg(route, cost, allowance), key=by_excess)
        is_cheapest = best.cost <= max(
            _LONGEST_ROUTE, best.allowance, math.dist(start, end) + SLACK
        )
        return best if is_cheapest else best._replace(cost=math.inf)

    def measure_charge(self, target: tuple[Model, ...], way: Way, most: float) -> float:
        charge, pace = self.game.armies.charge, self.charge_pace
        contact = self._spread(shapely.union_all([model.footprint for model in target]))
        ground = self._map_for(way, pace)
        starts = self._charge_starts(way, contact).points
        gaps: Array = np.asarray(shapely.distance(contact, shapely.points(starts)))
        least = gaps if charge.covers_gap else np.maximum(gaps - charge.reach, 0)
        is_hopeful = (least <= most + SLACK) & (gaps <= (charge.limit or math.inf) + SLACK)
        starts, least = starts[is_hopeful], least[is_hopeful]
        goal = contact.buffer(charge.reach, 12).difference(self._no_room)
        if not len(starts) or goal.is_empty:
            return math.inf
        ends = nearest_on(goal, starts)
        costs = ground.price_lines(starts, np.arange(len(starts)), ends)
        if np.maximum(costs, least).min() > least.min() + SLACK / 2:  # Something is in the way.
            back = Walks(
                ground, starts_round(goal, _RIM_STEP), most + SLACK, charge.path != "straight"
            )
            costs = np.minimum(costs, back.costs_at(starts))
        return float(np.maximum(costs, least).min())

    def list_charge_grounds(self, way: Way, lengths: Sequence[float]) -> list[Shape]:
        charge, ground = self.game.armies.charge, self._map_for(way, self.charge_pace)
        if charge.follows_move:
            setting_out, starts = self._first_move.centres, self._list_ends(_SHADING_STEP)
        else:
            starts = self._charge_starts(way, NOTHING)
            setting_out = shapely.MultiPoint(starts.points)
        walks, found = Walks(ground, starts, max(lengths), charge.path != "straight"), []
        for length in lengths:
            centres = walks.ground_within(length) | setting_out.difference(ground.barriers)
            reached = self._cover(centres.difference(self._no_room), charge.reach)
            widest_gap = min(length if charge.covers_gap else math.inf, charge.limit or math.inf)
            found.append(
                reached & self._cover(setting_out, widest_gap) if widest_gap < math.inf else reached
            )
        return found

    def _charge_starts(self, way: Way, toward: Shape) -> Starts:
        """Returns where a charge may begin, which after a move includes the spot nearest to a target."""
        if not self.game.armies.charge.follows_move:
            starts = self._starts_for(way, self.charge_pace)
            return starts.keep(np.isfinite(starts.spent))
        centres, walks = self._first_move
        nearest = shapely.get_coordinates(shapely.shortest_line(centres, toward))[:1]
        points = np.concatenate([self._ends, nearest[_find_walked(walks, nearest)], self._centres])
        return starts_at(points[~self._map_for(way, self.charge_pace).is_barred(points)])

    @cached_property
    def _first_move(self) -> _Reached:
        return self._find_centres(ORDINARY)

    @cached_property
    def _ends(self) -> Array:
        return self._list_ends(_RIM_STEP).points

    def _list_ends(self, spacing: float) -> Starts:
        """Returns points round the ground on which the centres may end an ordinary move."""
        centres, walks = self._first_move
        rim = starts_round(centres, spacing)
        is_at_home = distances(rim.points, self._centres).min(axis=1) < SLACK
        return rim.keep(_find_walked(walks, rim.points) | is_at_home)

    def _find_centres(self, pace: Pace) -> _Reached:
        """Returns where the models' centres may end a move, and the walks that lead there."""
        found = list(self._list_walks(pace))
        reached = shapely.union_all(
            [
                walks.ground_within(allowance).difference(barriers)
                for walks, allowance, barriers in found
            ]
        )
        away = self.game.movement.keeps_away
        too_near = ground_round(self.bystanders.shunned if away else (), away + _WELL_CLEAR)
        window = reached.envelope.buffer(outer_radius(self._base), join_style="mitre")
        too_near = self._spread(shapely.MultiPolygon(polygons_in(too_near & window)))
        centres = reached.difference(self._no_room).difference(too_near).simplify(SLACK / 10)
        home = shapely.MultiPoint(self._centres).buffer(SLACK / 10, 1)
        return _Reached(
            shapely.MultiPolygon(polygons_in(centres | home)), [walks for walks, *_ in found]
        )

    def _list_walks(self, pace: Pace) -> Iterator[tuple[Walks, float, Shape]]:
        """Yields the walks by each way, with their allowance and what bars them."""
        for way in self.list_ways(pace):
            ground, allowance = self._map_for(way, pace), way.allowance(self.unit.move, pace)
            yield (
                Walks(ground, self._starts_for(way, pace), allowance + SLACK),
                allowance,
                ground.barriers,
            )

    def _starts_for(self, way: Way, pace: Pace) -> Starts:
        """Returns where the models stand, with what each has spent."""
        points = self._map_for(way, pace).step_clear(self._centres, from_any_depth=True)
        return starts_at(points)._replace(spent=np.array(list(self.list_spent(way, pace))))

    def _map_for(self, way: Way, pace: Pace, base: Base | None = None) -> CostMap:
        """Returns the ground as it is for one way, and for the models' base unless another is given."""
        others = self.ground_of_bystanders(way, pace)
        return make_cost_map(self.layout.table, way, base or self._base, others)

    @cached_property
    def _no_room(self) -> Shape:
        """Returns where a centre may not end, because the base would be on a wall or the like."""
        return _widen(centres_touching(forbidden_ground(self.layout), self._base))

    @property
    def _base(self) -> Base:
        return self.models[0].base

    @cached_property
    def _centres(self) -> Array:
        return np.array([(model.x, model.y) for model in self.models])

    def _spread(self, shape: Shape) -> Shape:
        """Returns a shape widened by the base, as it faces or, if turning is free, at its longest."""
        model = self.models[0]
        if self.game.movement.turns_freely:
            return shape.buffer(outer_radius(model.base), 12)
        return sweep(shape, model.base, model.facing)

    def _cover(self, centres: Shape, margin: float = 0) -> Shape:
        """Returns the ground on the table that is within `margin` of a base with one of these centres."""
        # No notch that is narrower than a base shows, and they are slow to widen.
        spread = self._spread(_without_pinholes(centres).simplify(2 * SLACK)).simplify(SLACK)
        return (spread.buffer(margin, 8) if margin else spread) & self.layout.table.shape


def _find_walked(walks: Sequence[Walks], points: Array) -> Mask:
    """Returns which of the points any of the walks really gets to, as its fans may overrun a corner."""
    is_walked = np.zeros(len(points), bool)
    for own in walks:
        is_walked[~is_walked] = np.isfinite(own.costs_at(points[~is_walked]))
    return is_walked


def _without_pinholes(shape: Shape) -> Shape:
    """Returns the shape without the small holes that are left between fans."""
    areas = [
        shapely.Polygon(
            area.exterior,
            [hole for hole in area.interiors if shapely.Polygon(hole).area > _PINHOLE],
        )
        for area in polygons_in(shape)
    ]
    return shapely.GeometryCollection(list(areas)) if areas else shape


def _round_base(radius: float) -> Base:
    """Returns the round base with this radius in inches."""
    across = round(2 * radius / MM, 3)
    return Base(across, across)


@lru_cache(maxsize=32)
def _widen(shape: Shape) -> Shape:
    """Returns the shape widened just enough that a point on its border is clearly out of the old."""
    return shape.buffer(SLACK / 2, join_style="mitre")
