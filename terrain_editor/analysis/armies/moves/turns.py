"""Works out what a unit has done in the step on show, from where it stood a step before.

A step does not say in what order units moved. So only those that kept still are in a unit's way.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

import numpy as np
import shapely

from terrain_editor.analysis.armies.fielding import ground_beside
from terrain_editor.analysis.armies.moves.charges import Attempt, Charger, best_odds_on_arriving
from terrain_editor.analysis.armies.moves.mover import Bystanders, Leg
from terrain_editor.analysis.armies.moves.movers import find_bystanders, list_movers
from terrain_editor.analysis.armies.moves.unit_turn import UnitTurn
from terrain_editor.analysis.armies.standing import (
    contact_distance,
    find_foes,
    find_units_near,
    union_of_bases,
)
from terrain_editor.analysis.movement.costs import ORDINARY, Pace, RuledTerrain, fast_pace
from terrain_editor.analysis.movement.fitting import SLACK
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model, Step, Unit
from terrain_editor.model.base.geometry import Shape, ends_of

Models = tuple[Model, ...]


def trace_turn(layout: Layout, unit_id: str) -> UnitTurn:
    """Returns what a unit on the table has done in the step on show. In deployment, that is nothing."""
    return _trace_step(_Same(layout), layout.host_of(unit_id))


@dataclass(frozen=True, eq=False)
class _Same:
    """A key that stands for one layout object, about which a frame asks many times."""

    layout: Layout

    def __hash__(self) -> int:
        return id(self.layout)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.layout is self.layout


@lru_cache(maxsize=64)
def _trace_step(step: _Same, host: str) -> UnitTurn:
    """Returns what a unit has done since the step before."""
    layout, before = step.layout, step.layout.step_before
    if not before:
        return UnitTurn()
    pace, ends = pace_of(layout, host), layout.models_by_host[host]
    if (earlier := before.models_by_host.get(host)) == ends:
        return UnitTurn(pace=pace)
    if earlier:
        by_id = {model.id: model for model in earlier}
        starts = tuple(by_id.get(model.id, model) for model in ends)
        return UnitTurn(pace=pace) if starts == ends else _trace_move(layout, before, starts, pace)
    if transport := before.waiting_of(host).rides_in:
        return _trace_getting_out(layout, before, transport, ends, pace)
    turn = _arrive(ends, "reserve")
    if target := min(_find_fights(layout, ends) or _find_fights(before, ends), default=""):
        return replace(turn, target=target, attempt=best_odds_on_arriving(game_of(layout).armies))
    return turn


def _arrive(models: Models, arrival: Literal["reserve", "moved-transport"]) -> UnitTurn:
    """Returns the turn of a unit that has been set down with no move left."""
    spent = {model.id: Leg(np.array([(model.x, model.y)] * 2), 0, 0) for model in models}
    return UnitTurn(legs=spent, arrival=arrival)


def _trace_getting_out(
    layout: Layout, before: Layout, transport: str, ends: Models, pace: Pace
) -> UnitTurn:
    """Returns the turn of passengers, who get out and then move, or get out after their transport has."""
    was, now = (step.models_by_unit.get(transport) for step in (before, layout))
    is_beside = ground_beside(layout, transport).buffer(SLACK).covers(union_of_bases(ends))
    if not was or (was != now and is_beside and not find_foes(layout, ends)):
        return _arrive(ends, "moved-transport")
    starts = _stand_beside(ground_beside(before, transport), ends)
    turn = replace(_trace_move(layout, before, starts, pace), arrival="transport")
    if now and was != now and not turn.worst_leg.is_legal:
        near = layout.units.text(game_of(layout).armies.disembarking)
        return replace(
            _arrive(ends, "moved-transport"), fault=f"not wholly within {near} of its transport"
        )
    return turn


def _find_fights(step: Layout, models: Models) -> dict[str, Models]:
    """Returns the enemy units that some models would be fighting, where those stand in a step."""
    return {foe: step.models_by_host[foe] for foe in sorted(find_foes(step, models))}


def pace_of(layout: Layout, host: str) -> Pace:
    """Returns the sort of move that a unit is marked as making in the step on show."""
    return fast_pace(game_of(layout).movement) if host in layout.step.advanced else ORDINARY


def _stand_beside(ground: Shape, ends: Models) -> Models:
    """Returns the models wholly on the ground by their transport, each as near as can be to its end."""
    lines = (
        shapely.shortest_line(
            shapely.buffer(ground, -model.base.gap / 2), shapely.Point(model.x, model.y)
        )
        for model in ends
    )
    return tuple(
        model.at(ends_of(line)[0]) if line else model
        for model, line in zip(ends, lines, strict=True)
    )


def list_still_models(layout: Layout) -> Models:
    """Returns the models that stand just where they stood a step before."""
    earlier = set(layout.step_before.models if layout.step_before else layout.models)
    return tuple(model for model in layout.models if model in earlier)


def _trace_move(layout: Layout, before: Layout, starts: Models, pace: Pace) -> UnitTurn:
    """Returns the turn of a unit that has gone from `starts` to where it now stands."""
    game, host = game_of(layout), layout.host_of(starts[0].unit)
    ends, still = layout.models_by_host[host], list_still_models(layout)
    move = _Move(layout, RuledTerrain.of(layout), tuple(layout.units_joined_to(host)), starts)
    bystanders = find_bystanders(layout, starts, still)
    legs = _trace_legs(move, bystanders, ends, pace)
    old_foes, fights = find_foes(before, starts), _find_fights(layout, ends)
    turn = UnitTurn(
        pace=pace, starts=starts, legs=legs, has_left_fight=bool(old_foes and not fights)
    )
    too_near = find_units_near(layout, ends, bystanders.shunned, game.movement.keeps_away - SLACK)
    if turn.worst_leg.is_legal:  # An enemy that has moved too may be the one that charged.
        fights = {foe: models for foe, models in fights.items() if foe in too_near}
    else:  # Its target may have fallen or fled since.
        fights = _find_fights(before, ends) | fights
    if targets := {foe: models for foe, models in fights.items() if foe not in old_foes}:
        return _trace_charge(move, turn, still, targets)
    if too_near:
        return replace(
            turn, fault=f"within {layout.units.text(game.movement.keeps_away)} of an enemy"
        )
    if pace.is_fast and game.movement.fast and math.isinf(turn.worst_leg.cost):
        unbarred = _trace_legs(move, bystanders, ends, pace.but(is_fast=False))
        if all(math.isfinite(leg.cost) for leg in unbarred.values()):
            return replace(turn, fault=f"crosses terrain that bars “{game.movement.fast.name}”")
    return turn


def _trace_charge(
    move: "_Move", turn: UnitTurn, still: Models, targets: Mapping[str, Models]
) -> UnitTurn:
    """Returns the turn of a unit whose move has ended in a fight with one of the `targets`."""
    layout, game = move.layout, move.terrain.game
    ends = layout.models_by_host[layout.host_of(move.starts[0].unit)]
    straight = {
        start.id: Leg(np.array([(start.x, start.y), (end.x, end.y)]), 0, 0)
        for start, end in zip(move.starts, ends, strict=True)
    }
    if not game.armies.charge.is_known:
        return replace(turn, legs=straight, target=min(targets))
    barred = replace(turn, legs={}).explain_bar(game)
    attempts = {foe: _try_charge(move, still, models, barred) for foe, models in targets.items()}
    target = max(attempts, key=lambda foe: attempts[foe].chance)
    gap, fault = union_of_bases(ends).distance(union_of_bases(targets[target])), ""
    if why := attempts[target].why:
        fault = f"cannot charge: {why}"
    elif gap > game.armies.charge.reach + contact_distance(game):
        fault = "too near an enemy for a move, and too far for a charge"
    return replace(turn, legs=straight, target=target, attempt=attempts[target], fault=fault)


@dataclass(frozen=True)
class _Move:
    """All that a unit's move depends on but the other models, in a form that a cache can key on."""

    layout: Layout = field(compare=False)
    terrain: RuledTerrain
    units: tuple[Unit, ...]
    starts: Models


@lru_cache(maxsize=256)
def _trace_legs(move: _Move, bystanders: Bystanders, ends: Models, pace: Pace) -> dict[str, Leg]:
    """Returns the move of each model, by its id."""
    by_id = {model.id: model for model in ends}
    legs: dict[str, Leg] = {}
    for mover in list_movers(move.layout, move.starts, bystanders):
        ids = [model.id for model in mover.models]
        legs |= dict(zip(ids, mover.trace([by_id[key] for key in ids], pace), strict=True))
    return legs


@lru_cache(maxsize=64)
def _try_charge(move: _Move, still: Models, target: Models, barred: str) -> Attempt:
    """Returns how a charge fares from where the unit set out, at a target where that now stands."""
    models = {model.id: model for model in (*still, *target, *move.starts)}
    layout = move.layout.with_step(Step("", tuple(models.values())))
    return Charger(layout, list_movers(layout, move.starts), barred).try_charge(target)
