"""Sorts a unit's models into movers, and finds who is in their way."""

from collections.abc import Iterable, Mapping, Sequence

import shapely

from terrain_editor.analysis.armies.formations import is_ranked
from terrain_editor.analysis.armies.moves.loose import LooseMover
from terrain_editor.analysis.armies.moves.mover import Bystanders, Leg, Mover
from terrain_editor.analysis.armies.moves.ranks import RankedMover
from terrain_editor.analysis.armies.standing import find_units_near
from terrain_editor.analysis.movement.costs import ORDINARY, Pace
from terrain_editor.analysis.movement.fitting import SLACK
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model
from terrain_editor.model.base.geometry import Shape


def find_bystanders(layout: Layout, models: Sequence[Model], among: Iterable[Model]) -> Bystanders:
    """Returns those of some other models that a unit, which stands as `models`, must go round."""
    rules, player = game_of(layout).movement, models[0].player
    own = {unit.id for unit in layout.units_joined_to(models[0].unit)}
    others = [model for model in among if model.unit not in own]
    enemies = tuple(model for model in others if model.player != player)
    friends = tuple(model for model in others if rules.friends_block and model.player == player)
    near = find_units_near(layout, models, enemies, rules.keeps_away - SLACK)
    shunned = tuple(model for model in enemies if layout.host_of(model.unit) not in near)
    return Bystanders(friends, enemies, shunned)


def list_movers(
    layout: Layout,
    models: Sequence[Model],
    bystanders: Bystanders | None = None,
    legs: Mapping[str, Leg] | None = None,
) -> list[Mover]:
    """Returns the movers for some models of one unit and its leaders.

    By default all that is on the table is in their way, and they have their whole move.
    """
    bystanders = bystanders or find_bystanders(layout, models, layout.models)
    if all(is_ranked(layout, model) for model in models):
        units = layout.units_joined_to(models[0].unit)
        slowest = units[-1].but(
            move=min(unit.move for unit in units),
            flies=all(unit.flies for unit in units),
            is_swift=all(unit.is_swift for unit in units),
        )
        return [RankedMover(layout, slowest, tuple(models), bystanders, legs or {})]
    alike: dict[object, list[Model]] = {}
    for model in models:
        facing = None if model.base.is_round else model.facing
        alike.setdefault((model.unit, model.base, facing), []).append(model)
    return [
        LooseMover(
            layout, layout.roster[members[0].unit].unit, tuple(members), bystanders, legs or {}
        )
        for members in alike.values()
    ]


def ground_within(movers: Iterable[Mover], pace: Pace = ORDINARY) -> Shape:
    """Returns all the ground that any of the movers' bases can be on, after what is left of a move."""
    return shapely.union_all([mover.ground_within(pace) for mover in movers])
