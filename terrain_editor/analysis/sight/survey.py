"""Sight between all the points of a grid, kept piece by piece so that a move recomputes only one."""

import math
from collections import OrderedDict
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.analysis.sight.blocking import EPSILON, Mask, points_within
from terrain_editor.analysis.sight.scene import (
    USUAL_SIGHT,
    Blockers,
    Level,
    Scene,
    SightOptions,
    ground_heights_at,
)
from terrain_editor.analysis.sight.shadows import (
    Bits,
    empty_bit_matrix,
    find_hidden_pairs,
    pack_bits,
    reverse_points,
    unpack_bits,
)
from terrain_editor.model import Layout, Table, TerrainError
from terrain_editor.model.base.geometry import Array, Shape

_MOST_POINTS = 6_000
_MOST_FINE_POINTS = 20_000
_ROWS_AT_ONCE = 500
_CACHED_PIECES = 64
_CACHE_BYTES = 120_000_000
_LARGE_ARRAY_BYTES = 30_000_000


@dataclass(frozen=True)
class Grid:
    """The centres of square cells, centred on the table."""

    table: Table
    step: float

    @staticmethod
    def for_table(table: Table, step: float = 1) -> "Grid":
        """Returns a grid on the table at `step`, or a coarser one if that has too many points."""
        coarsest = min(table.width, table.depth) / 2
        if not 0.1 <= step <= coarsest:
            raise TerrainError(f"The step must be from 0.1 to {coarsest:g} in.")
        most = _MOST_POINTS if step >= 1 else _MOST_FINE_POINTS
        if table.area / step**2 > most:
            step = math.ceil(math.sqrt(table.area / most) * 4) / 4
        return Grid(table, step)

    @property
    def shape(self) -> tuple[int, int]:
        """Returns the numbers of rows and of columns."""
        return int(self.table.depth / self.step + 1e-6), int(self.table.width / self.step + 1e-6)

    @cached_property
    def points(self) -> Array:
        """Returns the centres of the cells, row by row from the north-west corner."""
        rows, columns = self.shape
        x, y = self.table.centre
        across, down = np.meshgrid(
            np.arange(columns) - (columns - 1) / 2, np.arange(rows) - (rows - 1) / 2
        )
        return np.column_stack([x + across.ravel() * self.step, y + down.ravel() * self.step])

    def area_of_cells(self, chosen: Mask) -> Shape:
        """Returns the ground that the chosen points' cells cover, as one shape."""
        # Whole runs along each row, since a union of single squares is slow.
        changes = np.diff(chosen.reshape(self.shape).astype(int), prepend=0, append=0)
        points, half = self.points.reshape(*self.shape, 2), self.step / 2
        firsts, lasts = points[changes[:, :-1] > 0], points[changes[:, 1:] < 0]
        return shapely.union_all(shapely.box(*(firsts - half).T, *(lasts + half).T), grid_size=1e-4)


@dataclass(frozen=True)
class SightMap:
    """Which points of a grid are hidden from which."""

    hidden: Bits
    """Row i has a bit set for each point that is hidden from point i."""
    standing: Mask
    """The points that are not inside something solid. The others count for nothing."""
    is_mutual: bool
    """Whether eyes and targets are equally high, so that whoever sees is seen."""

    def shares_seen(self, viewers: Mask, targets: Mask) -> Array:
        """Returns, for each viewer, the percentage of the targets other than itself that it sees."""
        rows = self.hidden if viewers.all() else self.hidden[viewers]
        unseen = np.bitwise_count(rows & pack_bits(targets)).sum(axis=1, dtype=np.int32)
        others = np.maximum(targets.sum() - targets[viewers], 1)
        shares: Array = 100 * (1 - unseen / others)
        return shares

    def shares_seeing(self, viewers: Mask) -> Array:
        """Returns, for every point, the percentage of the viewers other than itself that see it."""
        if self.is_mutual:
            return self.shares_seen(np.ones_like(viewers), viewers)
        rows, count = self.hidden[viewers], len(viewers)
        batches = np.array_split(rows, len(rows) // _ROWS_AT_ONCE + 1)
        unseen = sum(unpack_bits(batch, count).sum(axis=0, dtype=np.int32) for batch in batches)
        shares: Array = 100 * (1 - unseen / np.maximum(viewers.sum() - viewers, 1))
        return shares

    def unseen_by(self, viewers: Mask) -> Mask:
        """Returns the points at which a model can stand and none of the viewers sees it."""
        from_all = np.bitwise_and.reduce(self.hidden[viewers], axis=0)
        return unpack_bits(from_all, len(viewers)) & self.standing

    def exposure(self) -> Array:
        """Returns the percentage of the table that sees each point; NaN inside something solid."""
        return np.where(self.standing, self.shares_seeing(self.standing), np.nan)


@dataclass(frozen=True)
class MaskKey:
    """All that the lines which one piece blocks depend on, so that they can be cached."""

    blockers: Blockers = field(compare=False)
    signatures: tuple[object, ...]
    """Keys are compared by these, so that alike pieces on different boards share their lines."""
    eye: float
    target: float
    levels: tuple[Level, ...]
    """They are left out if nobody on them sees over the piece, so that a hill can move freely."""


class _SettledMasks(NamedTuple):
    """The combined masks of the pieces that have stopped moving."""

    keys: set[MaskKey]
    hidden: Bits
    solid: Mask

    def is_worth_keeping(self, wanted: set[MaskKey], staying: set[MaskKey]) -> bool:
        """Returns whether all its pieces are still `wanted`, and it lacks few of those `staying`."""
        return self.keys <= wanted and len(staying - self.keys) <= 2


class Survey:
    """Works out sight on one grid, for board after board. It recomputes only what has changed."""

    def __init__(self, grid: Grid, models: SightOptions = USUAL_SIGHT) -> None:
        self.grid, self.models = grid, models
        _keep_freed_memory()
        self._masks: OrderedDict[MaskKey, tuple[Bits, Mask]] = OrderedDict()
        self._previous_keys: set[MaskKey] = set()
        self._settled: _SettledMasks | None = None

    def sight(self, layout: Layout) -> SightMap:
        """Returns which of the grid's points are hidden from which, on this board."""
        scene = Scene(layout, self.models)
        wanted = {_mask_key(blockers, scene) for blockers in scene.groups}
        # What stayed put since the last call will probably stay put again, as in a drag.
        staying = (wanted & self._previous_keys) or wanted
        self._previous_keys = wanted
        if not self._settled or not self._settled.is_worth_keeping(wanted, staying):
            count = len(self.grid.points)
            hidden, solid = self._add_masks(staying, empty_bit_matrix(count), np.zeros(count, bool))
            self._settled = _SettledMasks(staying, hidden, solid)
        keys, hidden, solid = self._settled
        hidden, solid = self._add_masks(wanted - keys, hidden.copy(), solid.copy())
        return SightMap(hidden, ~solid, scene.eye == scene.target)

    def list_mask_keys(self, layout: Layout) -> list[MaskKey]:
        """Returns a key for each piece, or set of joined pieces, that blocks sight on this board."""
        scene = Scene(layout, self.models)
        return [_mask_key(blockers, scene) for blockers in scene.groups]

    def _add_masks(self, keys: set[MaskKey], hidden: Bits, solid: Mask) -> tuple[Bits, Mask]:
        """Adds the masks of these pieces into `hidden` and `solid`, in place, and returns both."""
        for key in sorted(keys, key=lambda key: key not in self._masks):
            bits, inside = self.mask_for(key)
            hidden |= bits
            solid |= inside
        return hidden, solid

    def mask_for(self, key: MaskKey) -> tuple[Bits, Mask]:
        """Returns the lines that one piece blocks and the points that it fills, cached if it can be."""
        if key not in self._masks:
            bits, inside = self._turn_twins_mask(key) or self._work_out_mask(key)
            while len(self._masks) > min(_CACHED_PIECES, _CACHE_BYTES // bits.nbytes):
                self._masks.popitem(last=False)
            self._masks[key] = bits, inside
        self._masks.move_to_end(key)
        return self._masks[key]

    def _turn_twins_mask(self, key: MaskKey) -> tuple[Bits, Mask] | None:
        """Returns a piece's mask from that of its like on the far side of the centre, if that is known.

        Half a turn takes the grid onto itself, with its points in the opposite order.
        """
        centre = self.grid.table.centre
        turned = tuple(blocker.turned_signature(centre) for blocker in key.blockers)
        twins = None if key.levels else self._masks.get(replace(key, signatures=turned))
        return twins and (reverse_points(twins[0]), twins[1][::-1])

    def _work_out_mask(self, key: MaskKey) -> tuple[Bits, Mask]:
        """Returns the lines that one piece blocks and the points that it fills."""
        points, ground = self.grid.points, _ground_heights(key.levels, self.grid)
        heads = ground + max(key.eye, key.target)
        inside = np.zeros(len(points), bool)
        for blocker in key.blockers:
            if blocker.area is None:
                inside |= points_within(blocker.shape, points) & (heads <= blocker.top + EPSILON)
        bits = find_hidden_pairs(key.blockers, points, ground + key.eye, ground + key.target)
        return bits, inside


@lru_cache(maxsize=2)
def shared_survey(table: Table, is_coarse: bool = False) -> Survey:
    """Returns the survey that searches share: on the table's usual grid, or one of twice the step."""
    return Survey(Grid(table, Grid.for_table(table).step * (2 if is_coarse else 1)))


@cache
def _keep_freed_memory() -> None:
    """Makes glibc reuse the memory of large arrays, which saves a seventh of a search's time.

    It hands each back to the system, to be mapped afresh, until it has seen a larger one freed.
    """
    np.empty(_LARGE_ARRAY_BYTES, np.uint8)


def _mask_key(blockers: Blockers, scene: Scene) -> MaskKey:
    """Returns the key under which the lines that one piece's blockers cut are cached."""
    highest = max((level.top for level in scene.levels), default=0) + max(scene.eye, scene.target)
    is_overlooked = any(blocker.top + EPSILON < highest for blocker in blockers)
    signatures = tuple(blocker.signature for blocker in blockers)
    levels = scene.levels if is_overlooked else ()
    return MaskKey(blockers, signatures, scene.eye, scene.target, levels)


@lru_cache(maxsize=8)
def _ground_heights(levels: tuple[Level, ...], grid: Grid) -> Array:
    """Returns how far above the table a model stands at each point of the grid."""
    return ground_heights_at(levels, grid.points)
