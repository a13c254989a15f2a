"""Finds faults in where the models stand. They are only advice, and never block an edit."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.armies.formations import models_out_of_coherency
from terrain_editor.analysis.movement.walking import barrier_pieces, impassable_ground
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Model, Piece, Sight
from terrain_editor.model.base.english import count_text
from terrain_editor.model.base.geometry import TOLERANCE, Shape
from terrain_editor.model.base.value import PLAYERS

_SLACK = 2 * TOLERANCE


class Advice(NamedTuple):
    """One thing that is wrong with where some of a unit's models stand."""

    fault: str
    """A phrase such as "off the table"."""
    models: tuple[Model, ...]
    """The models at fault, which are all of one unit."""

    @property
    def text(self) -> str:
        """Returns a phrase such as "2 models off the table"."""
        return f"{count_text(len(self.models), 'model')} {self.fault}"


def find_advice(layout: Layout) -> list[Advice]:
    """Returns what is wrong with where the models stand, by unit and fault."""
    found: dict[tuple[str, str], list[Model]] = {}
    for fault, models in _find_faults(layout) if layout.models else ():
        for model in models:
            found.setdefault((model.unit, fault), []).append(model)
    return [Advice(fault, tuple(models)) for (_, fault), models in found.items()]


def forbidden_ground(layout: Layout) -> Shape:
    """Returns the ground on which no base may stop: impassable ground, and walls."""
    return impassable_ground(barrier_pieces(layout)) | _wall_ground(layout.pieces)


def _find_faults(layout: Layout) -> Iterator[tuple[str, Sequence[Model]]]:
    """Yields a phrase for each possible fault, with the models that have it, which may be none."""
    models, cores = np.empty(len(layout.models), object), list(map(_shrunk_base, layout.models))
    models[:] = layout.models
    is_on_table = shapely.covers(_prepare(layout.table.shape), cores)
    yield "off the table", list(models[~is_on_table])
    players = np.array([model.player for model in layout.models])
    for player in PLAYERS if not layout.showing[1] else ():
        if zone := layout.zone_of(player):
            is_out = (players == player) & is_on_table & ~shapely.covers(_prepare(zone), cores)
            yield "outside the zone", list(models[is_out])
    for unit in layout.models_by_unit.values():
        yield "out of coherency", models_out_of_coherency(game_of(layout).armies, unit)
    grounds = {
        "on impassable ground": impassable_ground(barrier_pieces(layout)),
        "on a wall": _wall_ground(layout.pieces),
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
    share = 1 - 2 * _SLACK / min(model.base.sides)
    centre = np.array([model.x, model.y])
    return _prepare(shapely.transform(model.footprint, lambda at: (at - centre) * share + centre))


@lru_cache(maxsize=4)
def _wall_ground(pieces: tuple[Piece, ...]) -> Shape:
    """Returns the ground under the pieces' walls.

    A model may step over a low one, but not stop on it.
    """
    return shapely.union_all(
        [
            part.shape
            for piece in pieces
            for part in piece.table_parts
            if piece.is_terrain and part.sight is Sight.SOLID
            if part.is_feature or part.kind is Kind.OBSTACLE
        ]
    )
