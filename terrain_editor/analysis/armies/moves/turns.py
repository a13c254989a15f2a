"""What a unit has done in the step on show, which is told by where it stood a step before.

A step does not say in what order units moved. So only those that kept still are in a unit's way.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Literal

import numpy as np
import shapely

from terrain_editor.analysis.armies.fielding import ground_beside
from terrain_editor.analysis.armies.moves.charges import Attempt, Charger
from terrain_editor.analysis.armies.moves.mover import Bystanders, Leg
from terrain_editor.analysis.armies.moves.movers import find_bystanders, list_movers
from terrain_editor.analysis.armies.standing import (
    IN_CONTACT,
    find_foes,
    find_units_near,
    union_of_bases,
)
from terrain_editor.analysis.movement.costs import ORDINARY, Pace, RuledTerrain, fast_pace
from terrain_editor.analysis.movement.fitting import SLACK
from terrain_editor.library.games import game_of
from terrain_editor.model import Game, Layout, Model, Step, Unit
from terrain_editor.model.base.geometry import Shape, ends_of

Models = tuple[Model, ...]


@dataclass(frozen=True, kw_only=True)
class UnitTurn:
    """What one unit, with its leaders, has done in one step."""

    pace: Pace = ORDINARY
    starts: Models = ()
    """Where its models set out from, if it has moved."""
    legs: Mapping[str, Leg] = field(default_factory=dict)
    """The move of each model that has had one, by its id."""
    arrival: Literal["", "reserve", "transport", "moved-transport"] = ""
    """Where it has come from, if it was not on the table."""
    has_left_fight: bool = False
    target: str = ""
    """The id of the unit that it has charged, if it has."""
    attempt: Attempt | None = None
    """How that charge fares, if that can be told."""
    fault: str = ""
    """What is wrong with the move as a whole."""

    @property
    def worst_leg(self) -> Leg:
        """Returns the move that breaks a rule by most, or else that has the least to spare."""
        return max(self.legs.values(), key=lambda leg: (not leg.is_legal, leg.excess))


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
    if earlier := before.models_by_host.get(host):
        by_id = {model.id: model for model in earlier}
        starts = tuple(by_id.get(model.id, model) for model in ends)
        return UnitTurn(pace=pace) if starts == ends else _trace_move(layout, before, starts, pace)
    transport = before.waiting_of(host).rides_in
    spent = {model.id: Leg(np.array([(model.x, model.y)] * 2), 0, 0) for model in ends}
    foe = min(find_foes(layout, ends), default="")
    if not transport:
        return UnitTurn(legs=spent, arrival="reserve", target=foe)
    was, now = (step.models_by_unit.get(transport) for step in (before, layout))
    is_beside = ground_beside(layout, transport).buffer(SLACK).covers(union_of_bases(ends))
    if not was or (was != now and is_beside and not foe):
        return UnitTurn(legs=spent, arrival="moved-transport", target=foe)
    starts = _stand_beside(ground_beside(before, transport), ends)
    return replace(_trace_move(layout, before, starts, pace), arrival="transport")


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
    old_foes, foes = find_foes(before, starts), find_foes(layout, ends)
    turn = UnitTurn(pace=pace, starts=starts, legs=legs, has_left_fight=bool(old_foes and not foes))
    too_near = find_units_near(layout, ends, bystanders.shunned, game.movement.keeps_away - SLACK)
    # An enemy that has moved too may be the one that charged.
    is_legal = all(leg.is_legal for leg in legs.values())
    targets = (
        (foes - old_foes) & (too_near | {layout.host_of(model.unit) for model in still})
        if is_legal
        else foes - old_foes
    )
    near_fault = f"within {layout.units.text(game.movement.keeps_away)} of an enemy"
    if not targets or (is_legal and not game.movement.keeps_away):
        return replace(turn, fault=near_fault if too_near else "")

    straight = {
        start.id: Leg(np.array([(start.x, start.y), (end.x, end.y)]), 0, 0)
        for start, end in zip(starts, ends, strict=True)
    }
    turn = replace(turn, legs=straight, target=min(targets))
    if not game.armies.charge.is_known:
        return turn
    barred = explain_bar(game, replace(turn, legs={}))
    attempts = {
        enemy: _try_charge(move, still, layout.models_by_host[enemy], barred)
        for enemy in sorted(targets)
    }
    target = max(attempts, key=lambda enemy: attempts[enemy].chance)
    gap = union_of_bases(ends).distance(union_of_bases(layout.models_by_host[target]))
    fault = (
        f"{near_fault}, but short of a charge"
        if gap > game.armies.charge.reach + IN_CONTACT
        else ""
    )
    why = attempts[target].why
    return replace(
        turn,
        target=target,
        attempt=attempts[target],
        fault=f"cannot charge: {why}" if why else fault,
    )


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


def explain_bar(game: Game, turn: UnitTurn) -> str:
    """Returns why what a unit has done this turn keeps it from charging, or nothing if it does not."""
    if turn.pace.is_fast and game.movement.fast:
        return f"not after “{game.movement.fast.name}”"
    if turn.arrival == "moved-transport":
        return "its transport has moved"
    if turn.has_left_fight:
        return "it has left a fight"
    return "it has moved" if turn.legs and not game.armies.charge.follows_move else ""


def make_charger(layout: Layout, models: Sequence[Model], turn: UnitTurn) -> Charger:
    """Returns the charges that some models of one unit have left, after what it has done in `turn`."""
    movers = list_movers(layout, models, legs=turn.legs)
    return Charger(layout, movers, explain_bar(game_of(layout), turn))


def describe_turn(layout: Layout, turn: UnitTurn) -> str:
    """Returns a sentence or two on what a unit has done in its step, or nothing if it has kept still."""
    fast = game_of(layout).movement.fast
    said = {
        "reserve": ["Arrived from reserve."],
        "transport": ["Got out."],
        "moved-transport": ["Got out after its transport moved."],
    }.get(turn.arrival, [])
    if turn.target:
        odds = f": {describe_odds(turn.attempt)}" if turn.attempt and turn.attempt.chance else ""
        said.append(f"Charged {layout.roster[turn.target].unit.label}{odds}.")
    elif turn.starts:
        leg = turn.worst_leg
        if math.isfinite(leg.cost):
            roll = (
                math.ceil(leg.excess + 6 - 2 * SLACK)
                if turn.pace.is_fast and fast and fast.adds_die
                else 0
            )
            how = (
                f" ({fast.name}{f', on {roll}+' * (1 < roll <= 6)})"
                if turn.pace.is_fast and fast
                else ""
            )
            said.append(f"Moved {leg.describe(layout.units)}{how}.")
    return " ".join(said)


def describe_odds(attempt: Attempt) -> str:
    """Returns a charge's chance in words, such as `58%, on 7+`."""
    roll = f"on {attempt.roll}+" if attempt.chance < 1 else ""
    return ", ".join(filter(None, (f"{attempt.chance:.0%}", roll, attempt.hindrance)))
