"""What is amiss in the way that the models stand. It is never more than advice."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.armies.formations import strays
from terrain_editor.analysis.movement.walking import barriers, impassable
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Model, Piece, Sight
from terrain_editor.model.base.english import counted
from terrain_editor.model.base.geometry import TOLERANCE, Shape
from terrain_editor.model.base.value import PLAYERS

_SLACK = 2 * TOLERANCE


class Advice(NamedTuple):
    fault: str
    models: tuple[Model, ...]
    """All of one unit."""

    @property
    def text(self) -> str:
        return f"{counted(len(self.models), 'model')} {self.fault}"


def advice(layout: Layout) -> list[Advice]:
    found: dict[tuple[str, str], list[Model]] = {}
    for fault, models in _faults(layout) if layout.models else ():
        for model in models:
            found.setdefault((model.unit, fault), []).append(model)
    return [Advice(fault, tuple(models)) for (_, fault), models in found.items()]


def no_standing(layout: Layout) -> Shape:
    return impassable(barriers(layout)) | _walls(layout.pieces)


def _faults(layout: Layout) -> Iterator[tuple[str, Sequence[Model]]]:
    models, cores = np.empty(len(layout.models), object), list(map(_core, layout.models))
    models[:] = layout.models
    is_on_table = shapely.covers(_prepared(layout.table.shape), cores)
    yield "off the table", list(models[~is_on_table])
    players = np.array([each.player for each in layout.models])
    for player in PLAYERS if not layout.showing[1] else ():
        if zone := layout.zone_of(player):
            is_out = (players == player) & is_on_table & ~shapely.covers(_prepared(zone), cores)
            yield "outside the zone", list(models[is_out])
    for unit in layout.models_by_unit.values():
        yield "out of coherency", strays(game_of(layout).armies, unit)
    grounds = {
        "on impassable ground": impassable(barriers(layout)),
        "on a wall": _walls(layout.pieces),
    }
    for fault, ground in grounds.items():
        yield fault, list(models[shapely.intersects(_prepared(ground), cores)])
    first, second = shapely.STRtree(cores).query(cores)
    first, second = first[first < second], second[first < second]
    shapes = np.array(cores, object)
    meet = shapely.intersects(shapes[first], shapes[second])
    yield "on another base", list(models[np.union1d(first[meet], second[meet])])


def _prepared(shape: Shape) -> Shape:
    shapely.prepare(shape)
    return shape


@lru_cache(maxsize=4096)
def _core(model: Model) -> Shape:
    """Without the rim by which it may touch things."""
    share = 1 - 2 * _SLACK / min(model.base.sides)
    centre = np.array([model.x, model.y])
    return _prepared(shapely.transform(model.footprint, lambda at: (at - centre) * share + centre))


@lru_cache(maxsize=4)
def _walls(pieces: tuple[Piece, ...]) -> Shape:
    """However low: a model may step over one, but cannot stop on it."""
    return shapely.union_all(
        [
            part.shape
            for piece in pieces
            for part in piece.table_parts
            if piece.is_terrain and part.sight is Sight.SOLID
            if part.is_feature or part.kind is Kind.OBSTACLE
        ]
    )
