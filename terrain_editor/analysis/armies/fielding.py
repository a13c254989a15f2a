"""Where a unit may come onto the table: in its zone, by a rule of its own, from reserve or a transport."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.armies.standing import (
    forbidden_ground,
    list_enemies,
    list_models_near,
    union_of_bases,
)
from terrain_editor.analysis.movement.costs import fast_pace
from terrain_editor.analysis.movement.fitting import outer_radius
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model, Player, Point, Unit
from terrain_editor.model.base.geometry import NOTHING, TOLERANCE, Shape
from terrain_editor.model.base.value import opponent

_BY_THE_TRANSPORT = 0.5
_SPOT_STEP = 0.15


class Limit(NamedTuple):
    """Ground that a unit's bases must be wholly on, and the words for a model that is not."""

    ground: Shape
    fault: str


def list_limits(layout: Layout, unit_id: str, at: Sequence[Model] = ()) -> list[Limit]:
    """Returns the limits on a unit and its leaders, if they come onto the table in the step on show.

    Given the models that it stands `at`, the limits hold only there, and are much quicker to make.
    """
    units, player = layout.units_joined_to(unit_id), layout.roster[unit_id].player
    before = layout.step_before
    if not before:
        return _limit_deployment(layout, units, player, at)
    if units[-1].id in before.models_by_host:
        return []
    if transport := before.waiting_of(unit_id).rides_in:
        if transport in before.models_by_unit:  # They may get out first, and make a move.
            return []
        fault = f"too far from {layout.roster[transport].unit.label}"
        return [Limit(ground_beside(layout, transport), fault)]
    has_reserves = any(game_of(layout).armies.reserves)
    return _limit_arrival(layout, before, units, player, at) if has_reserves else []


def allowed_ground(layout: Layout, unit_id: str) -> Shape:
    """Returns the ground that meets all of a unit's limits, which is the table if it has none."""
    grounds = (limit.ground for limit in list_limits(layout, unit_id))
    return shapely.intersection_all([layout.table.shape, *grounds])


def ground_to_light(layout: Layout, unit_id: str) -> Shape:
    """Returns where a unit in hand may come on, unless that is just its zone or the whole table."""
    if (before := layout.step_before) and (transport := before.waiting_of(unit_id).rides_in):
        return ground_beside(before, transport) | ground_beside(layout, transport)
    ground = allowed_ground(layout, unit_id)
    plain = (layout.table.shape, layout.zone_of(layout.roster[unit_id].player))
    return NOTHING if any(map(ground.equals, plain)) else ground


def list_passengers(layout: Layout, transport: str) -> list[Unit]:
    """Returns the units that are in a transport in the step on show."""
    return [
        unit
        for unit, *_ in layout.roster.values()
        if unit.id not in layout.models_by_unit and layout.waiting_of(unit.id).rides_in == transport
    ]


def list_transports(layout: Layout, unit_id: str) -> list[Unit]:
    """Returns the transports that a unit may be in: after deployment, those that it can get to."""
    host, player, _ = layout.roster[layout.host_of(unit_id)]
    rules = game_of(layout)
    if host.capacity or not rules.armies.disembarking:
        return []
    transports = [unit for unit in layout.army_of(player).units if unit.capacity]
    if not (before := layout.step_before):
        return transports
    models = before.models_by_host.get(host.id, ())
    move = fast_pace(rules.movement).length(host.move)

    def is_in_reach(transport: Unit) -> bool:
        beside = shapely.union_all([ground_beside(step, transport.id) for step in (before, layout)])
        return bool(models) and all(beside.dwithin(model.footprint, move) for model in models)

    return [
        unit
        for unit in transports
        if layout.waiting_of(host.id).rides_in == unit.id or is_in_reach(unit)
    ]


def describe_whereabouts(layout: Layout, unit_id: str) -> str:
    """Returns where a unit that is off the table waits, such as `In reserve`; or nothing if it is in the tray."""
    waiting = layout.waiting_of(unit_id)
    if waiting.rides_in:
        return f"In {layout.roster[waiting.rides_in].label}"
    return "In reserve" if waiting.in_reserve else ""


def _limit_deployment(
    layout: Layout, units: Sequence[Unit], player: Player, at: Sequence[Model]
) -> list[Limit]:
    """Returns the limits on deploying. A rule of its own counts only if its leaders have it too."""
    zone, apart = layout.zone_of(player), game_of(layout).armies.infiltration
    if not zone:
        return []
    scouts = min(unit.scouts for unit in units)
    if units[-1].capacity and not scouts:  # A transport scouts if all that it carries do.
        scouts = min((unit.scouts for unit in list_passengers(layout, units[-1].id)), default=0)
    infiltrates = all(unit.infiltrates for unit in units)
    if not apart or not (scouts or infiltrates):
        return [Limit(zone, "outside the zone")]
    length, table = layout.units.text, layout.table.shape
    clear = _clear_of_enemies(layout, player, apart, at) | zone
    limits = [Limit(clear, f"within {length(apart)} of an enemy")]
    if infiltrates:
        far = table.difference(layout.zone_of(opponent(player)).buffer(apart))
        fault = f"within {length(apart)} of the enemy's zone"
        return [Limit(far | zone.buffer(scouts), fault), *limits]
    return [
        Limit(zone.buffer(scouts), f"over its scouting {length(scouts)} from the zone"),
        *limits,
    ]


def stand_round_transport(
    layout: Layout, models: Sequence[Model], near: Point
) -> list[Model] | None:
    """Returns passengers wholly beside their transport, as near as can be to a point by it.

    It returns `None` if they are in no transport, the point is not by it, or they do not fit.
    """
    before = layout.step_before
    transport = before.waiting_of(models[0].unit).rides_in if before else ""
    ring = ground_beside(layout, transport)
    if not ring.dwithin(shapely.Point(near), _BY_THE_TRANSPORT):
        return None
    own = {model.id for model in models}
    others = [
        model for model in layout.models if model.id not in own and model.footprint.intersects(ring)
    ]
    away = union_of_bases(list_enemies(layout, models[0].player)).buffer(
        game_of(layout).movement.keeps_away, 4
    )
    taken = shapely.union_all(
        [forbidden_ground(layout), away, *(model.footprint for model in others)]
    )
    room = (ring & layout.table.shape).difference(taken)
    left, top, right, bottom = ring.bounds
    spots = np.mgrid[left:right:_SPOT_STEP, top:bottom:_SPOT_STEP].reshape(2, -1).T
    spots = spots[shapely.contains_xy(room, *spots.T)]
    spots = spots[np.argsort(np.hypot(*(spots - near).T))]
    clearances, placed = np.asarray(shapely.distance(room.boundary, shapely.points(spots))), []
    for model in models:
        radius = outer_radius(model.base)
        if not (fits := clearances >= radius + TOLERANCE).any():
            return None
        x, y = spots[fits.argmax()]
        placed.append(model.at((x, y)))
        clearances = np.minimum(clearances, np.hypot(*(spots - (x, y)).T) - radius)
    return placed


def ground_beside(layout: Layout, transport: str) -> Shape:
    """Returns the ground on which passengers get out of a transport, if that is on the table."""
    bases = union_of_bases(layout.models_by_unit.get(transport, ()))
    return bases.buffer(game_of(layout).armies.disembarking)


def _limit_arrival(
    layout: Layout, before: Layout, units: Sequence[Unit], player: Player, at: Sequence[Model]
) -> list[Limit]:
    """Returns the limits on arriving from reserve.

    A step does not say which side went first, so enemies count where they stood before or after it.
    """
    rules, length, table = game_of(layout).armies, layout.units.text, layout.table.shape
    (from_edge, apart), (first_turn, late_turn) = rules.reserves, rules.arrivals.turns
    turn = layout.showing[1]
    if turn < first_turn:
        return [Limit(NOTHING, f"arriving before turn {first_turn}")]
    clear = (_clear_of_enemies(step, player, apart, at) for step in (layout, before))
    limits = [Limit(shapely.union_all(list(clear)), f"arriving within {length(apart)} of an enemy")]
    if rules.arrivals.anywhere and all(unit.arrives_anywhere for unit in units):
        return limits
    without = f", without {rules.arrivals.anywhere}" if rules.arrivals.anywhere else ""
    if from_edge:
        rim = table.difference(table.buffer(-from_edge))
        limits.append(Limit(rim, f"over {length(from_edge)} from an edge{without}"))
    if turn < late_turn:
        rest = table.difference(layout.zone_of(opponent(player)))
        limits.append(Limit(rest, f"in the enemy's zone before turn {late_turn}"))
    return limits


def _clear_of_enemies(
    layout: Layout, player: Player, distance: float, at: Sequence[Model]
) -> Shape:
    """Returns the ground that is over a distance from the enemies that are so near to `at`, or from all."""
    enemies = list_enemies(layout, player)
    near = list_models_near(at, enemies, distance) if at else enemies
    rings = shapely.buffer(
        [model.footprint.simplify(TOLERANCE / 2) for model in near], distance, quad_segs=16
    )
    return layout.table.shape.difference(shapely.union_all(rings))
