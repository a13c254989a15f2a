"""What a step of a plan says of each unit: the readings that place it, what it did, or where it waits."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import NamedTuple

from terrain_editor.analysis.armies.advice import Advice, find_advice
from terrain_editor.analysis.armies.fielding import describe_whereabouts, list_passengers
from terrain_editor.analysis.armies.formations import is_ranked
from terrain_editor.analysis.armies.moves.turns import trace_turn
from terrain_editor.analysis.armies.moves.unit_turn import UnitTurn, describe_turn
from terrain_editor.analysis.movement.blocks import block_of
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model, Player, Point, Unit
from terrain_editor.model.base.english import (
    capitalise,
    count_text,
    isolate_right_to_left,
    join_words,
    with_runs_isolated,
)
from terrain_editor.model.base.geometry import Shape, as_points
from terrain_editor.sheets.tape.spots import Spot, spot_at


class Trail(NamedTuple):
    """How a unit came to its place."""

    origin: Shape
    """The ground that its bases left, which is none if it got out of a transport."""
    route: Sequence[Point]


@dataclass(frozen=True, kw_only=True)
class UnitPlace:
    """Where one unit, with its leaders, stands in one step of a plan."""

    player: Player
    number: int
    name: str
    """Words such as `Intercessor Squad ×5, with Captain`."""
    models: tuple[Model, ...]
    """Its own models, and then its leaders'."""
    spots: tuple[Spot, ...]
    leader_spots: tuple[Spot, ...]
    """Where each of its leaders stands, under that leader's name."""
    is_ranked: bool
    is_news: bool
    """Whether the step changes anything for it. The first step does so for every unit."""
    remarks: tuple[str, ...]
    """Sentences on what it did, and on what it carries."""
    faults: tuple[str, ...]
    """Sentences on what is amiss, such as `2 models outside the zone.`"""
    trail: Trail | None


class AbsentUnit(NamedTuple):
    """One unit, with its leaders, that is off the table in one step of a plan."""

    player: Player
    number: int
    name: str
    whereabouts: str
    """Words such as `In reserve (Deep Strike)`."""


def locate_units(layout: Layout) -> list[UnitPlace]:
    """Returns the place of each unit that is on the table in the step that is showing."""
    advice = find_advice(layout)
    return [
        _locate_unit(layout, host, advice)
        for host in layout.roster
        if host in layout.models_by_host
    ]


def list_absent_units(layout: Layout) -> list[AbsentUnit]:
    """Returns the units that wait in reserve or in a transport, and those that have just left the table.

    In a plan's first step, it also returns those that are not placed at all.
    """
    absent = []
    for host in (unit.id for unit, *_ in layout.roster.values() if not unit.leads):
        units = [one for one in layout.units_joined_to(host) if one.id not in layout.models_by_unit]
        if units and (whereabouts := _explain_absence(layout, units)):
            _, player, number = layout.roster[units[-1].id]
            absent.append(AbsentUnit(player, number, _name_units(layout, units), whereabouts))
    return absent


def _locate_unit(layout: Layout, host: str, advice: Sequence[Advice]) -> UnitPlace:
    """Returns the place of a unit that has models on the table, or whose leaders have."""
    units = [one for one in layout.units_joined_to(host) if one.id in layout.models_by_unit]
    *leaders, body = units
    _, player, number = layout.roster[body.id]
    own = layout.models_by_unit[body.id]
    leading = tuple(model for one in leaders for model in layout.models_by_unit[one.id])
    before, turn = layout.step_before, trace_turn(layout, host)
    deeds = tuple(filter(None, _describe_deeds(layout, host, turn)))
    has_changed = not before or {*before.models_by_host.get(host, ())} != {*own, *leading}
    points = _choose_points(layout, own, leading)
    return UnitPlace(
        player=player,
        number=number,
        name=_name_units(layout, units),
        models=(*own, *leading),
        spots=tuple(spot_at(layout, name, point) for name, point in points.items()),
        leader_spots=tuple(_locate_leader(layout, leader) for leader in leaders),
        is_ranked=is_ranked(layout, own[0]),
        is_news=has_changed or bool(deeds),
        remarks=tuple(map(with_runs_isolated, (*deeds, *_describe_load(layout, host)))),
        faults=tuple(_word_fault(one, deeds) for one in advice if one.unit == host),
        trail=_find_trail(turn),
    )


def _name_units(layout: Layout, units: Sequence[Unit]) -> str:
    """Returns one name for some leaders and the unit that they lead, which is the last of `units`."""

    def name(unit: Unit) -> str:
        count = len(layout.models_by_unit.get(unit.id, ())) or unit.models
        return isolate_right_to_left(unit.label) + (f" ×{count}" if count > 1 else "")

    *leaders, body = map(name, units)
    return f"{body}, with {join_words(leaders)}" if leaders else body


def _choose_points(
    layout: Layout, own: Sequence[Model], leading: Sequence[Model]
) -> dict[str, Point]:
    """Returns, by name, a ranked unit's front corners, or else its own two models furthest apart."""
    if is_ranked(layout, own[0]):
        corners = block_of([*own, *leading]).front_corners
        return dict(zip(("front left", "front right"), corners, strict=True))
    centres = sorted((model.x, model.y) for model in own)
    if len(centres) == 1:
        return {"centre": centres[0]}
    first, last = max(combinations(centres, 2), key=lambda pair: math.dist(*pair))
    return {"first model": first, "last model": last}


def _locate_leader(layout: Layout, leader: Unit) -> Spot:
    """Returns the centre of a leader's first model, named with the number that its base shows."""
    model = layout.models_by_unit[leader.id][0]
    return spot_at(layout, with_runs_isolated(layout.roster[leader.id].label), (model.x, model.y))


def _describe_deeds(layout: Layout, host: str, turn: UnitTurn) -> Iterator[str]:
    """Yields sentences on what a unit has done and suffered in this step. Some may be empty."""
    yield describe_turn(layout, turn)
    fast = game_of(layout).movement.fast
    # The words for an ordinary move already name its pace.
    if fast and host in layout.step.advanced and (turn.target or not turn.starts):
        yield f"Marked “{fast.name}”."
    if host in layout.step.shot:
        yield "Shot."
    if before := layout.step_before:
        lost = len(before.models_by_host.get(host, ())) - len(layout.models_by_host[host])
        if lost > 0:
            yield f"Lost {count_text(lost, 'model')}."


def _word_fault(advice: Advice, deeds: Sequence[str]) -> str:
    """Returns a fault as a sentence, less any closing figures that the unit's deeds already give."""
    fault, _, figures = advice.text.rpartition(", ")
    is_repeated = fault and any(figures in deed for deed in deeds)
    return with_runs_isolated(f"{capitalise(fault if is_repeated else advice.text)}.")


def _describe_load(layout: Layout, transport: str) -> Iterator[str]:
    """Yields a sentence on the passengers of a transport, if it has any."""
    if passengers := list_passengers(layout, transport):
        yield f"Carries {join_words(unit.label for unit in passengers)}."


def _find_trail(turn: UnitTurn) -> Trail | None:
    """Returns where a unit set out from and the route that tells most, if it has moved."""
    return Trail(turn.ground_left, as_points(turn.worst_leg.route)) if turn.starts else None


def _explain_absence(layout: Layout, units: Sequence[Unit]) -> str:
    """Returns why some joined units are off the table, or nothing if that was told in an earlier step."""
    unit_id, before = units[-1].id, layout.step_before
    is_left_behind = layout.host_of(unit_id) in layout.models_by_host
    if not is_left_behind and (whereabouts := describe_whereabouts(layout, unit_id)):
        anywhere = game_of(layout).armies.arrivals.anywhere
        is_passenger = bool(layout.waiting_of(unit_id).rides_in)
        if anywhere and not is_passenger and all(unit.arrives_anywhere for unit in units):
            whereabouts = f"{whereabouts} ({anywhere})"
        return with_runs_isolated(whereabouts)
    if not before:
        return "Not placed"
    return "Taken off the table" if any(one.id in before.models_by_unit for one in units) else ""
