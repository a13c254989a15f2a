"""Finds faults in where the models stand and how they moved. They are only advice, and never block an edit."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.armies.fielding import list_limits, list_passengers
from terrain_editor.analysis.armies.formations import models_out_of_coherency
from terrain_editor.analysis.armies.moves.turns import trace_turn
from terrain_editor.analysis.armies.standing import walls_in_the_way
from terrain_editor.analysis.movement.fitting import SLACK
from terrain_editor.analysis.movement.walking import barrier_pieces, impassable_ground
from terrain_editor.library.games import game_of
from terrain_editor.model import Layout, Model
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.geometry import Shape


class Advice(NamedTuple):
    """One thing that is wrong with where some of a unit's models stand, or with how they got there."""

    unit: str
    """The id of the unit, which for a leader is the one that it has joined."""
    fault: str
    """A phrase such as "off the table"."""
    models: tuple[Model, ...]
    is_of_whole_unit: bool = False

    @property
    def text(self) -> str:
        """Returns a phrase such as "2 models off the table"."""
        return (
            self.fault
            if self.is_of_whole_unit
            else f"{count_text(len(self.models), 'model')} {self.fault}"
        )


def find_advice(layout: Layout) -> list[Advice]:
    """Returns what is wrong with where the models stand and how they got there, by unit and fault."""
    found: dict[tuple[str, str], list[Model]] = {}
    for fault, models in _find_faults(layout) if layout.models else ():
        for model in models:
            found.setdefault((layout.host_of(model.unit), fault), []).append(model)
    advice = [
        Advice(unit, fault, tuple(models), is_of_whole_unit=len(layout.models_by_host[unit]) == 1)
        for (unit, fault), models in found.items()
    ]
    for unit in layout.models_by_host:
        advice += [*_check_move(layout, unit), *_check_load(layout, unit)]
    return advice


def _check_move(layout: Layout, unit: str) -> Iterator[Advice]:
    """Yields what is wrong with the move that a unit has made in the step on show."""
    turn, models = trace_turn(layout, unit), layout.models_by_host[unit]
    if turn.fault:
        yield Advice(unit, turn.fault, models, is_of_whole_unit=True)
    elif wrong := tuple(
        model for model in models if model.id in turn.legs and not turn.legs[model.id].is_legal
    ):
        leg = turn.worst_leg
        fault = leg.fault or f"moved too far, {leg.describe(layout.units)}"
        if math.isinf(leg.cost):
            fault = "cannot get there in one move"
        yield Advice(unit, fault, wrong, is_of_whole_unit=wrong == models)


def _check_load(layout: Layout, unit: str) -> Iterator[Advice]:
    """Yields advice if a transport carries more models than it has room for."""
    if capacity := layout.roster[unit].unit.capacity:
        load = sum(passenger.models for passenger in list_passengers(layout, unit))
        if load > capacity:
            fault = f"carries {load} models, and has room for {capacity}"
            yield Advice(unit, fault, layout.models_by_host[unit], is_of_whole_unit=True)


def _find_faults(layout: Layout) -> Iterator[tuple[str, Sequence[Model]]]:
    """Yields a phrase for each possible fault, with the models that have it, which may be none."""
    models, cores = np.empty(len(layout.models), object), list(map(_shrunk_base, layout.models))
    models[:] = layout.models
    is_on_table = shapely.covers(_prepare(layout.table.shape), cores)
    yield "off the table", list(models[~is_on_table])
    off_table, rules = set(models[~is_on_table]), game_of(layout).armies
    for unit, members in layout.models_by_host.items():
        limits = list_limits(layout, unit, members)
        if limits and trace_turn(layout, unit).target:  # It has left the place where it arrived.
            limits = [limit for limit in limits if limit.ground.is_empty]
        for limit in limits:
            yield (
                limit.fault,
                [model for model in _list_outside(limit.ground, members) if model not in off_table],
            )
        yield "out of coherency", models_out_of_coherency(rules, members)
    grounds = {
        "on impassable ground": impassable_ground(barrier_pieces(layout)),
        "on a wall": walls_in_the_way(layout),
    }
    for fault, ground in grounds.items():
        yield fault, list(models[shapely.intersects(_prepare(ground), cores)])
    first, second = shapely.STRtree(cores).query(cores)
    first, second = first[first < second], second[first < second]
    shapes = np.array(cores, object)
    meet = shapely.intersects(shapes[first], shapes[second])
    yield "on another base", list(models[np.union1d(first[meet], second[meet])])


def _prepare(shape: Shape) -> Shape:
    """Prepares the shape, so that many tests against it are quick, and returns it."""
    shapely.prepare(shape)
    return shape


@lru_cache(maxsize=4096)
def _shrunk_base(model: Model) -> Shape:
    """Returns the model's base less a thin rim, so that merely touching something is no overlap."""
    share = 1 - 2 * SLACK / min(model.base.sides)
    centre = np.array([model.x, model.y])
    return _prepare(shapely.transform(model.footprint, lambda at: (at - centre) * share + centre))


@lru_cache(maxsize=256)
def _list_outside(ground: Shape, models: tuple[Model, ...]) -> list[Model]:
    """Returns those of the models that are not wholly on the ground."""
    is_on = shapely.covers(_prepare(ground), list(map(_shrunk_base, models)))
    return [model for model, is_wholly_on in zip(models, is_on, strict=True) if not is_wholly_on]
