"""Which of many points hide from which, exactly, as rows of bits.

Each test below compares keys of the two points. So the targets are sorted by each key, running ORs
of their bits are taken in those orders, and a viewer finds all its answers by combining a few rows.

Most pairs lie outside a part's convex hull, and their line meets the part exactly when it meets the
hull. Such a point has an arc of directions in which the whole hull is ahead of it. Two points see
each other exactly when their arcs overlap.

The rest are tested edge by edge. An edge *ab* cuts the line between points on its two sides when
that line crosses beyond *a* and short of *b*. Give each point two keys, the cotangents of its
angles to the edge at *a* and at *b*: the line is cut exactly when both sums of keys are positive.

Heights add a third key: how far a point's eye is below the part's top, over its distance from the
edge. The line passes no higher than the top exactly when the sum of those is positive too.

A wall that stands in an area is tested only from the points in that area, which hides the rest.
"""

from collections.abc import Sequence
from functools import partial, reduce
from operator import iand

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.analysis.sight.blocking import HAIR, Blocker, Mask
from terrain_editor.model.base.geometry import Array

Bits = NDArray[np.uint64]
_ON_THE_LINE = 1e-9
_FEW = 128  # For so few viewers, comparing every pair is quicker than sorting.
_KEYS_AT_ONCE = 30_000


def packed(mask: Mask) -> Bits:
    """A row of bits for each of `mask`: point i is bit i % 64 of word i // 64."""
    count = mask.shape[-1]
    rows = np.zeros((*mask.shape[:-1], -(-count // 64) * 8), np.uint8)
    rows[..., : -(-count // 8)] = np.packbits(mask, axis=-1, bitorder="little")
    return rows.view("<u8")


def unpacked(bits: Bits, count: int) -> Mask:
    return np.unpackbits(bits.view(np.uint8), axis=-1, count=count, bitorder="little").view(bool)


def no_bits(count: int) -> Bits:
    return np.zeros((count, -(-count // 64)), np.uint64)


def hidden_by(blockers: Sequence[Blocker], points: Array, eyes: Array, targets: Array) -> Bits:
    """Row i has a bit for each point that these blockers hide from point i.

    `eyes` and `targets` are how far above the table each point looks from, and is looked at.
    """
    hidden, highest = no_bits(len(points)), max(eyes.max(), targets.max())
    is_high = {each: each.top + HAIR >= highest for each in blockers}
    left = dict.fromkeys(blockers)
    for blocker in sorted(blockers, key=lambda each: each.area is None):
        if blocker not in left:
            continue
        inside, in_area, deep = blocker.places(points)
        if is_high[blocker] and not deep.any():
            _cut_level(hidden, blocker, points, inside, ~in_area, ~in_area)
        else:
            top = blocker.top + HAIR
            cut = partial(_cut, hidden, blocker, points, inside, top - eyes, top - targets)
            cut(~in_area, ~in_area | deep)
            if deep.any():
                cut(deep, ~in_area)
        if walls := [each for each in left if is_high[each] and blocker.encloses(each)]:
            _cut_from(hidden, walls, points, in_area)
            left = {each: None for each in left if each not in walls}
    each = np.arange(len(points))
    hidden[each, each >> 6] &= ~_bits_of(each)
    return hidden


def _cut_from(hidden: Bits, walls: Sequence[Blocker], points: Array, ends: Mask) -> None:
    """Marks the lines with an end among `ends` that meet a solid part, which nobody sees over."""
    if ends.any():
        everyone, sealed = np.ones_like(ends), np.zeros_like(ends)
        shapes = np.array([each.shape for each in walls])[:, None]
        sealed[ends] = shapely.dwithin(shapes, shapely.points(points[ends]), HAIR).any(axis=0)
        rows = _crossed(np.vstack([each.edges for each in walls]), points, ends, everyone)
        rows |= packed(sealed)
        rows[sealed[ends]] = packed(everyone)
        hidden[ends] |= rows
        _add_columns(hidden, ends, rows)


def _cut(
    hidden: Bits,
    blocker: Blocker,
    points: Array,
    inside: Mask,
    eye_depths: Array,
    target_depths: Array,
    viewers: Mask,
    targets: Mask,
) -> None:
    """Marks the lines from `viewers` to `targets` that meet the part. Depths are below its top."""
    low_viewers, low_targets = viewers & (eye_depths >= 0), targets & (target_depths >= 0)
    if not blocker.is_true:
        viewers, targets = low_viewers, low_targets
    high_viewers, high_targets = viewers & ~low_viewers, targets & ~low_targets
    _cut_level(hidden, blocker, points, inside, low_viewers, low_targets)
    hidden[low_viewers & inside] |= packed(high_targets)
    hidden[high_viewers] |= packed(low_targets & inside)
    # Seen from its high end, a line is lowest where it leaves the part. If the other end is level
    # with the top, it never dips below.
    exits = blocker.edges[:, ::-1]
    sunk_viewers = low_viewers & ~inside & (eye_depths > 2 * HAIR)
    sunk_targets = low_targets & ~inside & (target_depths > 2 * HAIR)
    rows = None
    if high_viewers.any() and sunk_targets.any():
        rows = _crossed(exits, points, high_viewers, sunk_targets, (eye_depths, target_depths))
        hidden[high_viewers] |= rows
    if high_targets.any() and sunk_viewers.any():
        is_mutual = (viewers == targets).all() and (eye_depths == target_depths).all()
        if rows is None or not is_mutual:
            rows = _crossed(exits, points, high_targets, sunk_viewers, (target_depths, eye_depths))
        _add_columns(hidden, high_targets, rows)


def _cut_level(
    hidden: Bits, blocker: Blocker, points: Array, inside: Mask, viewers: Mask, targets: Mask
) -> None:
    """For points that are no higher than the part."""
    if (sealed := viewers & inside).any():
        hidden[sealed] |= packed(targets)
    if (sealed := targets & inside).any():
        np.bitwise_or(hidden, packed(sealed), out=hidden, where=viewers[:, None])
    viewers, targets = viewers & ~inside, targets & ~inside
    starts, ends = _arcs(blocker.hull, points)
    in_hull = ends <= starts
    hidden |= _apart(starts, ends, viewers & ~in_hull, targets & ~in_hull)
    either = viewers | targets
    if (in_hollows := in_hull & either).any():
        rows = _crossed(blocker.edges, points, in_hollows, either)
        hidden[in_hollows & viewers] |= rows[viewers[in_hollows]] & packed(targets)
        _add_columns(hidden, in_hollows & targets, rows[targets[in_hollows]] & packed(viewers))


def _arcs(hull: Array, points: Array) -> tuple[Array, Array]:
    """Where each point's arc starts and ends. For a point in the hull, it ends before it starts.

    Directions are measured round a diamond, 4 to a turn. That keeps their order and their right
    angles, and needs no arctangent.
    """
    x, y = hull[:, :1] - points[:, 0], hull[:, 1:] - points[:, 1]
    ways = np.copysign(1 - x / (np.abs(x) + np.abs(y) + 1e-300), y)
    ways -= 4 * np.rint((ways - ways[0]) / 4)  # Within half a turn of the first corner's.
    return ways.max(axis=0) - 1, ways.min(axis=0) + 1


def _apart(starts: Array, ends: Array, viewers: Mask, targets: Mask) -> Bits:
    """For each viewer, the targets whose arcs do not overlap its own."""
    starts, ends = starts - 4 * np.floor(starts / 4), ends - 4 * np.floor(ends / 4)
    # Two arcs overlap when one of these holds, or three: the target's starts before the viewer's
    # ends; it ends before the viewer's starts; it wraps past 0; the viewer's wraps past 0.
    wraps = ends < starts
    rows = _below(np.where(targets, starts, np.nan), np.where(viewers, ends, -1))
    rows ^= _below(np.where(targets, ends, np.nan), np.where(viewers, starts, -1))
    last = packed(np.array([np.zeros_like(wraps), targets & ~wraps, targets & wraps]))
    rows ^= last.take(viewers * (1 + wraps), axis=0)
    return rows


def _crossed(
    edges: Array,
    points: Array,
    viewers: Mask,
    targets: Mask,
    depths: tuple[Array, Array] | None = None,
) -> Bits:
    """A row for each viewer: its lines that cross an edge from the front, at `depths` if given."""
    found = np.zeros((viewers.sum(), -(-len(points) // 64)), np.uint64)
    spots, count = np.vstack([points.T, np.ones(len(points))]), _KEYS_AT_ONCE // len(points) + 1
    for first in range(0, len(edges), count):
        measured = _rulers(edges[first : first + count]) @ spots
        sides, reaches = measured[0], measured[1:]
        before = sides[:, viewers]
        fronts = before > _ON_THE_LINE
        behind = np.where(targets & (sides < -_ON_THE_LINE), sides, np.nan)
        before[~fronts] = np.nan
        limits, keys = reaches[..., viewers] / before, reaches / behind
        if depths:
            limits = np.vstack([limits, [depths[0][viewers] / before]])
            keys = np.vstack([keys, [depths[1] / behind]])
        for edge in np.flatnonzero(fronts.any(axis=1)):
            [front] = fronts[edge].nonzero()
            found[front] |= _all_below(keys[:, edge], limits[:, edge, front])
    return found


def _rulers(edges: Array) -> Array:
    """Times (x, y, 1): how far that is in front of each edge, beyond its start, short of its end."""
    (ax, ay), (bx, by) = edges.transpose(1, 2, 0)
    length = np.hypot(bx - ax, by - ay)
    ux, uy = (bx - ax) / length, (by - ay) / length
    start = ax * ux + ay * uy
    # The edge is a hair longer at each end, so a line through a corner is cut.
    rows = [(uy, -ux, ay * ux - ax * uy), (ux, uy, HAIR - start), (-ux, -uy, start + length + HAIR)]
    return np.array(rows).transpose(0, 2, 1)


def _add_columns(hidden: Bits, targets: Mask, rows: Bits) -> None:
    """`rows` has, for each of the targets, the points that it is hidden from."""
    [columns] = targets.nonzero()
    bits = (
        unpacked(rows, len(hidden)).view(np.uint8) * (1 << (columns & 7)).astype(np.uint8)[:, None]
    )
    [firsts] = np.diff(columns >> 3, prepend=-1).nonzero()
    for column, group in zip(columns[firsts] >> 3, np.split(bits, firsts[1:]), strict=False):
        hidden.view(np.uint8)[:, column] |= np.bitwise_or.reduce(group)


def _bits_of(indices: NDArray[np.intp]) -> Bits:
    return np.uint64(1) << (indices & 63).astype(np.uint64)


def _all_below(keys: Array, limits: Array) -> Bits:
    """As `_below`, where each point has several keys that must all be less."""
    if limits.shape[1] > _FEW:
        return reduce(np.bitwise_and, map(_below, keys, limits))
    return packed(reduce(iand, map(np.less, keys, limits[..., None])))


def _below(keys: Array, limits: Array) -> Bits:
    """For each of `limits`, a row with the bits of the points whose keys are less. NaN is not."""
    [order] = (~np.isnan(keys)).nonzero()
    order = order[keys[order].argsort()]
    # Row i has the first i points of that order.
    table = np.zeros((len(order) + 1, -(-len(keys) // 64)), np.uint64)
    table[np.arange(1, len(table)), order >> 6] = _bits_of(order)
    np.bitwise_or.accumulate(table, axis=0, out=table)
    return table.take(keys[order].searchsorted(limits), axis=0)
