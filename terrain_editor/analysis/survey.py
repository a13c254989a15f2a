"""Sight between all the points of a grid, kept piece by piece so that a move recomputes only one."""

import math
from collections import OrderedDict
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.shadows import Bits, hidden_by, no_bits, packed, unpacked
from terrain_editor.analysis.sight import MODEL_HEIGHT, Blocker, Mask, blockers_of
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.geometry import Array, Shape
from terrain_editor.model.layout import Layout
from terrain_editor.model.table import Table

_MOST_POINTS = 6_000
_MOST_FINE_POINTS = 20_000
_CACHED_PIECES = 64
_CACHE_BYTES = 120_000_000
_Blockers = tuple[Blocker, ...]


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
        centres, half = self.points[chosen], self.step / 2
        squares = shapely.box(*(centres - half).T, *(centres + half).T)
        return shapely.union_all(squares, grid_size=1e-4)


@dataclass(frozen=True)
class SightMap:
    hidden: Bits
    standing: Mask
    """The points that are not inside something solid. The others count for nothing."""

    def shares_seen(self, viewers: Mask, targets: Mask) -> Array:
        """For each viewer, the percentage of the other targets that it sees."""
        rows = self.hidden if viewers.all() else self.hidden[viewers]
        unseen = np.bitwise_count(rows & packed(targets)).sum(axis=1, dtype=np.int32)
        others = np.maximum(targets.sum() - targets[viewers], 1)
        shares: Array = 100 * (1 - unseen / others)
        return shares

    def unseen_by(self, viewers: Mask) -> Mask:
        from_all = np.bitwise_and.reduce(self.hidden[viewers], axis=0)
        return unpacked(from_all, len(viewers)) & self.standing

    def exposure(self) -> Array:
        """The percentage of the table that sees each point; NaN inside something solid."""
        shares = self.shares_seen(np.ones_like(self.standing), self.standing)
        return np.where(self.standing, shares, np.nan)


class _Settled(NamedTuple):
    """The joint work of pieces that have stopped moving."""

    keys: set[_Blockers]
    hidden: Bits
    solid: Mask

    def serves(self, wanted: set[_Blockers], staying: set[_Blockers]) -> bool:
        return self.keys <= wanted and len(staying - self.keys) <= 2


class Survey:
    def __init__(self, grid: Grid, height: float = MODEL_HEIGHT) -> None:
        self.grid, self.height = grid, height
        self._masks: OrderedDict[_Blockers, tuple[Bits, Mask]] = OrderedDict()
        self._last: set[_Blockers] = set()
        self._settled: _Settled | None = None

    def sight(self, layout: Layout) -> SightMap:
        wanted = {blockers_of(piece, self.height) for piece in layout.pieces} - {()}
        # What stayed put since the last call will probably stay put again, as in a drag.
        staying = (wanted & self._last) or wanted
        self._last = wanted
        if not self._settled or not self._settled.serves(wanted, staying):
            count = len(self.grid.points)
            hidden, solid = self._joined(staying, no_bits(count), np.zeros(count, bool))
            self._settled = _Settled(staying, hidden, solid)
        keys, hidden, solid = self._settled
        hidden, solid = self._joined(wanted - keys, hidden.copy(), solid.copy())
        return SightMap(hidden, ~solid)

    def _joined(self, keys: set[_Blockers], hidden: Bits, solid: Mask) -> tuple[Bits, Mask]:
        for key in sorted(keys, key=lambda each: each not in self._masks):
            bits, inside = self._mask(key)
            hidden |= bits
            solid |= inside
        return hidden, solid

    def _mask(self, key: _Blockers) -> tuple[Bits, Mask]:
        if key not in self._masks:
            points = self.grid.points
            inside = np.zeros(len(points), bool)
            for blocker in key:
                if blocker.is_solid:
                    inside |= blocker.holds(points)
            bits = hidden_by(key, points)
            while len(self._masks) > min(_CACHED_PIECES, _CACHE_BYTES // bits.nbytes):
                self._masks.popitem(last=False)
            self._masks[key] = bits, inside
        self._masks.move_to_end(key)
        return self._masks[key]
