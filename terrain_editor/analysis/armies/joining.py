"""Joins a leader to a unit, and stands it with that unit in every plan."""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np
import shapely

from terrain_editor.analysis.armies.formations import is_ranked, models_out_of_coherency
from terrain_editor.analysis.armies.standing import forbidden_ground, union_of_bases
from terrain_editor.analysis.movement.blocks import block_of
from terrain_editor.analysis.movement.fitting import outer_radius
from terrain_editor.editing import armies
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model, Step, Unit
from terrain_editor.model.base.geometry import Array, oval, rotate_and_move

_SPOTS_ROUND = 16
_ELBOW_ROOM = 0.1


def list_hosts(layout: Layout, leader: Unit) -> list[Unit]:
    """Returns the units that this one may join, which is none unless it could be a leader."""
    game, army = game_of(layout), layout.army_of(layout.roster[leader.id].player)
    is_lone_figure = (
        leader.models == 1 and not leader.capacity and (leader.passes_walls or not game.pass_walls)
    )
    is_led = any(unit.leads == leader.id for unit in army.units)
    if is_led or not (game.armies.leaders and (leader.is_leader or leader.leads or is_lone_figure)):
        return []

    def could_be_led(unit: Unit) -> bool:
        is_a_body = unit.models > 1 or game.armies.ranked
        return (
            is_a_body
            and unit.id != leader.id
            and not (unit.leads or unit.is_leader or unit.capacity)
        )

    return [unit for unit in army.units if unit.id == leader.leads or could_be_led(unit)]


def join_unit(layout: Layout, leader_id: str, host: str) -> Layout:
    """Returns the layout with a leader joined to `host`, or on its own if that is empty."""
    layout = armies.with_unit(layout, layout.roster[leader_id].unit.but(leads=host))
    if not host:
        return layout
    new_models = [model for model in armies.new_models_for(layout, host) if model.unit == leader_id]
    stood: dict[tuple[Model, ...], list[Model]] = {(): []}
    offset = np.zeros(2)

    def stand_with_host(step: Step) -> Step:
        """Returns the step with the leader beside its host, much as it stands in the step before."""
        nonlocal offset
        others = [model for model in step.models if model.unit != leader_id]
        group = tuple(model for model in others if layout.host_of(model.unit) == host)
        if group not in stood:
            own = [model for model in step.models if model.unit == leader_id]
            centre = np.mean([(model.x, model.y) for model in group], axis=0)
            if not own or models_out_of_coherency(game_of(layout).armies, (*own, *group)):
                own = []
                for model in new_models:
                    own.append(
                        _stand_beside(
                            layout, model, [*group, *own], [*others, *own], centre + offset
                        )
                    )
            stood[group], offset = own, (own[0].x, own[0].y) - centre
        return step.but(models=(*others, *stood[group]))

    return armies.change_every_step(layout, stand_with_host)


def _stand_beside(
    layout: Layout, leader: Model, group: Sequence[Model], others: Sequence[Model], near: Array
) -> Model:
    """Returns the leader at the end of a front rank, or else on the free spot by a unit nearest to `near`."""
    leader = leader.but(angle=group[0].angle)
    if is_ranked(layout, leader) and is_ranked(layout, group[0]):
        block, (across, down) = block_of(group), leader.base.sides
        [(x, y)] = rotate_and_move([(across / 2, down / 2)], block.front_corners[1], block.angle)
        return leader.at((x, y))
    spots = [
        spot
        for model in group
        for across in [2 * (outer_radius(model.base) + outer_radius(leader.base) + _ELBOW_ROOM)]
        for spot in oval(across, across, (model.x, model.y), _SPOTS_ROUND)
    ]
    tries = [leader.at(spot) for spot in sorted(spots, key=lambda spot: math.dist(spot, near))]
    taken = shapely.union_all([forbidden_ground(layout), *(model.footprint for model in others)])
    zone = layout.zone_of(leader.player)
    room = zone if zone.covers(union_of_bases(group).convex_hull) else layout.table.shape
    is_free = (
        room.covers(model.footprint) and not taken.intersects(model.footprint) for model in tries
    )
    return next(compress(tries, is_free), tries[0])
