"""Sight between all the points of a grid, kept piece by piece so that a move recomputes only one."""

import math
from collections import OrderedDict
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import HAIR, Mask, within
from terrain_editor.analysis.sight.scene import (
    USUAL_MODELS,
    Blockers,
    Level,
    Models,
    Scene,
    ground_at,
)
from terrain_editor.analysis.sight.shadows import Bits, hidden_by, no_bits, packed, unpacked
from terrain_editor.model import Layout, Table, TerrainError
from terrain_editor.model.base.geometry import Array, Shape

_MOST_POINTS = 6_000
_MOST_FINE_POINTS = 20_000
_ROWS_AT_ONCE = 500
_CACHED_PIECES = 64
_CACHE_BYTES = 120_000_000


@dataclass(frozen=True)
class Grid:
    """The centres of square cells, centred on the table."""

    table: Table
    step: float

    @staticmethod
    def fitting(table: Table, step: float = 1) -> "Grid":
        """At `step`, or coarser where that would take too much time and memory."""
        coarsest = min(table.width, table.depth) / 2
        if not 0.1 <= step <= coarsest:
            raise TerrainError(f"The step must be from 0.1 to {coarsest:g} in.")
        most = _MOST_POINTS if step >= 1 else _MOST_FINE_POINTS
        if table.area / step**2 > most:
            step = math.ceil(math.sqrt(table.area / most) * 4) / 4
        return Grid(table, step)

    @property
    def shape(self) -> tuple[int, int]:
        return int(self.table.depth / self.step + 1e-6), int(self.table.width / self.step + 1e-6)

    @cached_property
    def points(self) -> Array:
        rows, columns = self.shape
        x, y = self.table.centre
        across, down = np.meshgrid(
            np.arange(columns) - (columns - 1) / 2, np.arange(rows) - (rows - 1) / 2
        )
        return np.column_stack([x + across.ravel() * self.step, y + down.ravel() * self.step])

    def cells(self, chosen: Mask) -> Shape:
        """The ground that these points stand for."""
        # Whole runs along each row, since a union of single squares is slow.
        changes = np.diff(chosen.reshape(self.shape).astype(int), prepend=0, append=0)
        points, half = self.points.reshape(*self.shape, 2), self.step / 2
        firsts, lasts = points[changes[:, :-1] > 0], points[changes[:, 1:] < 0]
        return shapely.union_all(shapely.box(*(firsts - half).T, *(lasts + half).T), grid_size=1e-4)


@dataclass(frozen=True)
class SightMap:
    hidden: Bits
    standing: Mask
    """The points that are not inside something solid. The others count for nothing."""
    is_mutual: bool
    """Whether eyes and targets are equally high, so that whoever sees is seen."""

    def shares_seen(self, viewers: Mask, targets: Mask) -> Array:
        """For each viewer, the percentage of the other targets that it sees."""
        rows = self.hidden if viewers.all() else self.hidden[viewers]
        unseen = np.bitwise_count(rows & packed(targets)).sum(axis=1, dtype=np.int32)
        others = np.maximum(targets.sum() - targets[viewers], 1)
        shares: Array = 100 * (1 - unseen / others)
        return shares

    def shares_seeing(self, viewers: Mask) -> Array:
        """For each point, the percentage of the other viewers that see it."""
        if self.is_mutual:
            return self.shares_seen(np.ones_like(viewers), viewers)
        rows, count = self.hidden[viewers], len(viewers)
        batches = np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1)
        unseen = sum(unpacked(batch, count).sum(axis=0, dtype=np.int32) for batch in batches)
        shares: Array = 100 * (1 - unseen / np.maximum(viewers.sum() - viewers, 1))
        return shares

    def unseen_by(self, viewers: Mask) -> Mask:
        from_all = np.bitwise_and.reduce(self.hidden[viewers], axis=0)
        return unpacked(from_all, len(viewers)) & self.standing

    def exposure(self) -> Array:
        """The percentage of the table that sees each point; NaN inside something solid."""
        return np.where(self.standing, self.shares_seeing(self.standing), np.nan)


class _Key(NamedTuple):
    """All that one piece's share of the map depends on."""

    blockers: Blockers
    eye: float
    target: float
    levels: tuple[Level, ...]
    """Empty if nobody on them would see over it, so that it is kept when a hill moves."""


class _Settled(NamedTuple):
    """The joint work of pieces that have stopped moving."""

    keys: set[_Key]
    hidden: Bits
    solid: Mask

    def serves(self, wanted: set[_Key], staying: set[_Key]) -> bool:
        return self.keys <= wanted and len(staying - self.keys) <= 2


class Survey:
    def __init__(self, grid: Grid, models: Models = USUAL_MODELS) -> None:
        self.grid, self.models = grid, models
        self._masks: OrderedDict[_Key, tuple[Bits, Mask]] = OrderedDict()
        self._last: set[_Key] = set()
        self._settled: _Settled | None = None

    def sight(self, layout: Layout) -> SightMap:
        scene = Scene(layout, self.models)
        wanted = {_key(blockers, scene) for blockers in scene.groups}
        # What stayed put since the last call will probably stay put again, as in a drag.
        staying = (wanted & self._last) or wanted
        self._last = wanted
        if not self._settled or not self._settled.serves(wanted, staying):
            count = len(self.grid.points)
            hidden, solid = self._joined(staying, no_bits(count), np.zeros(count, bool))
            self._settled = _Settled(staying, hidden, solid)
        keys, hidden, solid = self._settled
        hidden, solid = self._joined(wanted - keys, hidden.copy(), solid.copy())
        return SightMap(hidden, ~solid, scene.eye == scene.target)

    def _joined(self, keys: set[_Key], hidden: Bits, solid: Mask) -> tuple[Bits, Mask]:
        for key in sorted(keys, key=lambda each: each not in self._masks):
            bits, inside = self._mask(key)
            hidden |= bits
            solid |= inside
        return hidden, solid

    def _mask(self, key: _Key) -> tuple[Bits, Mask]:
        if key not in self._masks:
            points, ground = self.grid.points, _ground(key.levels, self.grid)
            heads = ground + max(key.eye, key.target)
            inside = np.zeros(len(points), bool)
            for blocker in key.blockers:
                if blocker.area is None:
                    inside |= within(blocker.shape, points) & (heads <= blocker.top + HAIR)
            bits = hidden_by(key.blockers, points, ground + key.eye, ground + key.target)
            while len(self._masks) > min(_CACHED_PIECES, _CACHE_BYTES // bits.nbytes):
                self._masks.popitem(last=False)
            self._masks[key] = bits, inside
        self._masks.move_to_end(key)
        return self._masks[key]


def _key(blockers: Blockers, scene: Scene) -> _Key:
    highest = max((level.top for level in scene.levels), default=0) + max(scene.eye, scene.target)
    is_overlooked = any(blocker.top + HAIR < highest for blocker in blockers)
    return _Key(blockers, scene.eye, scene.target, scene.levels if is_overlooked else ())


@lru_cache(maxsize=8)
def _ground(levels: tuple[Level, ...], grid: Grid) -> Array:
    return ground_at(levels, grid.points)
