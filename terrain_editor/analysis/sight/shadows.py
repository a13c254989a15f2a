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

An area that is seen through only so far is first taken for solid, and then the lines that it might
let pass are measured one by one.

A wall that stands in an area is tested only from the points in that area, which hides the rest.
"""

from collections.abc import Sequence
from functools import partial, reduce
from operator import iand

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.analysis.sight.blocking import EPSILON, Blocker, Mask
from terrain_editor.analysis.sight.thickness import SLACK, measure_inside
from terrain_editor.model.base.geometry import Array

Bits = NDArray[np.uint64]
_ON_THE_LINE = 1e-9
_FEW_VIEWERS = 128  # For so few viewers, comparing every pair is quicker than sorting.
_ROWS_AT_ONCE = 40
# Swapping the halves, the quarters and the eighths of each byte reverses its bits.
_BIT_SWAPS = np.array(
    [(4, 0x0F0F0F0F0F0F0F0F), (2, 0x3333333333333333), (1, 0x5555555555555555)], np.uint64
)
_KEYS_AT_ONCE = 30_000


def pack_bits(mask: Mask) -> Bits:
    """Packs the last axis of `mask` into words: point i is bit i % 64 of word i // 64."""
    count = mask.shape[-1]
    rows = np.zeros((*mask.shape[:-1], -(-count // 64) * 8), np.uint8)
    rows[..., : -(-count // 8)] = np.packbits(mask, axis=-1, bitorder="little")
    return rows.view("<u8")


def unpack_bits(bits: Bits, count: int) -> Mask:
    """Unpacks rows of words into masks of `count` points each."""
    return np.unpackbits(bits.view(np.uint8), axis=-1, count=count, bitorder="little").view(bool)


def empty_bit_matrix(count: int) -> Bits:
    """Returns `count` rows, each with a cleared bit for each of `count` points."""
    return np.zeros((count, -(-count // 64)), np.uint64)


def reverse_points(bits: Bits) -> Bits:
    """Returns a square matrix of bits as it would be with its points numbered from the last."""
    words = bits.ravel()[::-1].byteswap()
    for shift, every_other in _BIT_SWAPS:
        odd = words & every_other
        odd <<= shift
        words >>= shift
        words &= every_other
        words |= odd
    if spare := -len(bits) % 64:  # Each row now starts with the bits that were unused at its end.
        carried = words[1:] << np.uint64(64 - spare)
        words >>= np.uint64(spare)
        words[:-1] |= carried
    return words.reshape(bits.shape)


def find_hidden_pairs(
    blockers: Sequence[Blocker], points: Array, eyes: Array, targets: Array
) -> Bits:
    """Returns rows of bits, of which row i marks each point that the blockers hide from point i.

    `eyes` and `targets` are how far above the table each point looks from, and is looked at.
    """
    hidden, highest = empty_bit_matrix(len(points)), max(eyes.max(), targets.max())
    is_high = {blocker: blocker.top + EPSILON >= highest for blocker in blockers}
    pending = dict.fromkeys(blockers)
    for blocker in sorted(blockers, key=lambda blocker: blocker.area is None):  # Areas first.
        if blocker not in pending:
            continue
        inside, in_area, deep = blocker.locate(points)
        if blocker.limit is not None:
            hidden |= _find_thick_lines(blocker, points, inside, eyes, targets)
        elif is_high[blocker] and not deep.any():
            _mark_low_lines(hidden, blocker, points, inside, ~in_area, ~in_area)
        else:
            top = blocker.top + EPSILON
            mark = partial(
                _mark_sloping_lines, hidden, blocker, points, inside, top - eyes, top - targets
            )
            mark(~in_area, ~in_area | deep)
            if deep.any():
                mark(deep, ~in_area)
        if walls := [other for other in pending if is_high[other] and blocker.encloses(other)]:
            _mark_walls_from(hidden, walls, points, in_area)
            pending = {other: None for other in pending if other not in walls}
    indices = np.arange(len(points))
    hidden[indices, indices >> 6] &= ~_bit_in_word(indices)  # No point is hidden from itself.
    return hidden


def _find_thick_lines(
    blocker: Blocker, points: Array, inside: Mask, eyes: Array, targets: Array
) -> Bits:
    """Returns rows of bits that mark the lines which cross more of the blocker than its limit."""
    met, everyone = empty_bit_matrix(len(points)), np.ones(len(points), bool)
    top = blocker.top + EPSILON
    _mark_sloping_lines(met, blocker, points, inside, top - eyes, top - targets, everyone, everyone)
    if not blocker.limit:
        return met
    sure, outside = empty_bit_matrix(len(points)), ~inside
    if blocker.is_seen_across:
        for core in blocker.cores:
            _mark_low_lines(sure, blocker.but(shape=core), points, ~everyone, outside, outside)
    else:
        sure[outside] = pack_bits(outside)
    doubtful = met & ~sure
    # A line is as long from either end. If it must have one inside, it is measured from that.
    measured = everyone if blocker.is_seen_across else inside
    [starts] = measured.nonzero()
    for rows in np.array_split(starts, len(starts) // _ROWS_AT_ONCE + 1):
        marks = unpack_bits(doubtful[rows], len(points))
        if not blocker.is_seen_across:
            marks[:] = True
        row, column = np.divmod(np.flatnonzero(marks), len(points))
        lengths = measure_inside(blocker.outer_edges, points[rows[row]], points[column])
        marks[row, column] = lengths > blocker.limit + SLACK
        sure[rows] |= pack_bits(marks)
    if len(starts) and not blocker.is_seen_across:
        _mark_columns(sure, inside, sure[inside])
    return met & sure


def _mark_walls_from(hidden: Bits, walls: Sequence[Blocker], points: Array, ends: Mask) -> None:
    """Marks in `hidden` the lines that have an end among `ends` and meet one of the walls.

    The walls are solid, and too high for anyone to see over.
    """
    if ends.any():
        everyone, sealed = np.ones_like(ends), np.zeros_like(ends)
        shapes = np.array([wall.shape for wall in walls])[:, None]
        sealed[ends] = shapely.dwithin(shapes, shapely.points(points[ends]), EPSILON).any(axis=0)
        rows = _lines_crossing(np.vstack([wall.edges for wall in walls]), points, ends, everyone)
        rows |= pack_bits(sealed)
        rows[sealed[ends]] = pack_bits(everyone)
        hidden[ends] |= rows
        _mark_columns(hidden, ends, rows)


def _mark_sloping_lines(
    hidden: Bits,
    blocker: Blocker,
    points: Array,
    inside: Mask,
    eye_depths: Array,
    target_depths: Array,
    viewers: Mask,
    targets: Mask,
) -> None:
    """Marks in `hidden` the lines from `viewers` to `targets` that pass through the blocker.

    The depths say how far below its top each point looks from and is looked at, so a line may pass
    over it. `inside` marks the points in its outline.
    """
    low_viewers, low_targets = viewers & (eye_depths >= 0), targets & (target_depths >= 0)
    if not blocker.follows_slope:
        if blocker.shadow and ((viewers & ~low_viewers).any() or (targets & ~low_targets).any()):
            near = blocker.casts_shadow_on(points)
            _mark_low_lines(hidden, blocker, points, inside, low_viewers & near, targets)
            _mark_low_lines(hidden, blocker, points, inside, viewers, low_targets & near)
        viewers, targets = low_viewers, low_targets
    high_viewers, high_targets = viewers & ~low_viewers, targets & ~low_targets
    _mark_low_lines(hidden, blocker, points, inside, low_viewers, low_targets)
    hidden[low_viewers & inside] |= pack_bits(high_targets)
    hidden[high_viewers] |= pack_bits(low_targets & inside)
    # Seen from its high end, a line is lowest where it leaves the part. If the other end is level
    # with the top, it never dips below.
    exits = blocker.edges[:, ::-1]
    sunk_viewers = low_viewers & ~inside & (eye_depths > 2 * EPSILON)
    sunk_targets = low_targets & ~inside & (target_depths > 2 * EPSILON)
    rows = None
    if high_viewers.any() and sunk_targets.any():
        rows = _lines_crossing(
            exits, points, high_viewers, sunk_targets, (eye_depths, target_depths)
        )
        hidden[high_viewers] |= rows
    if high_targets.any() and sunk_viewers.any():
        is_mutual = (viewers == targets).all() and (eye_depths == target_depths).all()
        if rows is None or not is_mutual:
            rows = _lines_crossing(
                exits, points, high_targets, sunk_viewers, (target_depths, eye_depths)
            )
        _mark_columns(hidden, high_targets, rows)


def _mark_low_lines(
    hidden: Bits, blocker: Blocker, points: Array, inside: Mask, viewers: Mask, targets: Mask
) -> None:
    """Marks in `hidden` the lines from `viewers` to `targets` that meet the blocker's outline.

    Neither end is higher than the blocker. `inside` marks the points in its outline.
    """
    if (sealed := viewers & inside).any():
        hidden[sealed] |= pack_bits(targets)
    if (sealed := targets & inside).any():
        np.bitwise_or(hidden, pack_bits(sealed), out=hidden, where=viewers[:, None])
    viewers, targets = viewers & ~inside, targets & ~inside
    starts, ends = _arcs_toward(blocker.hull, points)
    in_hull = ends <= starts
    hidden |= _disjoint_arcs(starts, ends, viewers & ~in_hull, targets & ~in_hull)
    either = viewers | targets
    if (in_hollows := in_hull & either).any():
        rows = _lines_crossing(blocker.edges, points, in_hollows, either)
        hidden[in_hollows & viewers] |= rows[viewers[in_hollows]] & pack_bits(targets)
        _mark_columns(hidden, in_hollows & targets, rows[targets[in_hollows]] & pack_bits(viewers))


def _arcs_toward(hull: Array, points: Array) -> tuple[Array, Array]:
    """Returns the start and end of each point's arc: the directions with all of `hull` ahead.

    For a point in the hull, the arc ends where it starts. Directions are measured round a diamond,
    4 to a turn. That keeps their order and their right angles, and needs no arctangent.
    """
    # A point's outermost corners are where the edges that face it begin and end.
    ring = np.vstack([hull[-1:], hull, hull[:1]])
    corners, normals = ring[:-1], np.diff(ring, axis=0)[:, ::-1] * (1, -1)
    faces = normals @ points.T > (normals * corners).sum(axis=1, keepdims=True)
    numbers = np.arange(len(hull), dtype=np.min_scalar_type(len(hull)))[:, None]
    turns = faces[1:] > faces[:-1], faces[1:] < faces[:-1]
    outermost = [(turn * numbers).max(axis=0) for turn in turns]
    x, y = hull.T.take(outermost, axis=1) - points.T[:, None]
    first, second = np.copysign(1 - x / (np.abs(x) + np.abs(y) + 1e-300), y)
    second -= 4 * np.rint((second - first) / 4)  # It is within half a turn of the first.
    starts, ends = np.maximum(first, second) - 1, np.minimum(first, second) + 1
    return starts, np.where(outermost[0] == outermost[1], starts, ends)


def _disjoint_arcs(starts: Array, ends: Array, viewers: Mask, targets: Mask) -> Bits:
    """Returns a row of bits for each point: if it is a viewer, the targets whose arcs miss its own."""
    count, limits = len(starts), np.concatenate([starts, ends])
    limits -= 4 * np.floor(limits / 4)
    # Two arcs overlap when one of these holds, or three: the target's starts before the viewer's
    # ends; it ends before the viewer's starts; it wraps past 0; the viewer's wraps past 0.
    wraps, order = limits[count:] < limits[:count], limits.argsort()
    ranks = np.empty_like(order)
    ranks[order] = np.arange(2 * count)
    nobody = np.zeros_like(targets)

    def find_earlier(is_counted: Mask, own_ranks: NDArray[np.intp], flipped: Mask) -> Bits:
        """Returns, for each viewer, the points whose counted limit comes before that rank.

        The answers for the `flipped` points are the opposite. Any other point's row is empty.
        """
        is_counted = is_counted[order]
        table = _tabulate_firsts(order[is_counted] % count, flipped)
        return table.take(np.where(viewers, is_counted.cumsum()[own_ranks], -1), axis=0)

    rows = find_earlier(np.concatenate([targets, nobody]), ranks[count:], targets & ~wraps)
    rows ^= find_earlier(np.concatenate([nobody, targets]), ranks[:count], nobody)
    rows[viewers & wraps] ^= pack_bits(targets)
    return rows


def _lines_crossing(
    edges: Array,
    points: Array,
    viewers: Mask,
    targets: Mask,
    depths: tuple[Array, Array] | None = None,
) -> Bits:
    """Returns a row of bits for each viewer: the targets to which its line crosses an edge.

    Only crossings from an edge's front count. `depths` are how far the viewers and the targets are
    below the edges' top; with them, a line that passes over does not count.
    """
    found = np.zeros((viewers.sum(), -(-len(points) // 64)), np.uint64)
    spots, count = np.vstack([points.T, np.ones(len(points))]), _KEYS_AT_ONCE // len(points) + 1
    for first in range(0, len(edges), count):
        measured = _edge_frames(edges[first : first + count]) @ spots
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
            found[front] |= _all_keys_below(keys[:, edge], limits[:, edge, front])
    return found


def _edge_frames(edges: Array) -> Array:
    """Returns coefficients that turn a point (x, y, 1) into three distances from each edge.

    They are how far the point is in front of the edge, beyond its start, and short of its end.
    """
    (ax, ay), (bx, by) = edges.transpose(1, 2, 0)
    length = np.hypot(bx - ax, by - ay)
    ux, uy = (bx - ax) / length, (by - ay) / length
    start = ax * ux + ay * uy
    # The edge is a hair longer at each end, so a line through a corner is cut.
    rows = [
        (uy, -ux, ay * ux - ax * uy),
        (ux, uy, EPSILON - start),
        (-ux, -uy, start + length + EPSILON),
    ]
    return np.array(rows).transpose(0, 2, 1)


def _mark_columns(hidden: Bits, targets: Mask, rows: Bits) -> None:
    """Marks the targets' columns in `hidden`. `rows` has, for each, the points it is hidden from."""
    [columns] = targets.nonzero()
    bits = (
        unpack_bits(rows, len(hidden)).view(np.uint8)
        * (1 << (columns & 7)).astype(np.uint8)[:, None]
    )
    [firsts] = np.diff(columns >> 3, prepend=-1).nonzero()
    for column, group in zip(columns[firsts] >> 3, np.split(bits, firsts[1:]), strict=False):
        hidden.view(np.uint8)[:, column] |= np.bitwise_or.reduce(group)


def _bit_in_word(indices: NDArray[np.intp]) -> Bits:
    """Returns, for each point's index, a word in which only that point's bit is set."""
    return np.uint64(1) << (indices & 63).astype(np.uint64)


def _all_keys_below(keys: Array, limits: Array) -> Bits:
    """Returns a row of bits for each column of `limits`: the points whose keys are all below it."""
    if limits.shape[1] > _FEW_VIEWERS:
        return reduce(np.bitwise_and, map(_keys_below, keys, limits))
    return pack_bits(reduce(iand, map(np.less, keys, limits[..., None])))


def _keys_below(keys: Array, limits: Array) -> Bits:
    """Returns a row of bits for each of `limits`: the points whose keys are below it. NaN never is."""
    [order] = (~np.isnan(keys)).nonzero()
    order = order[keys[order].argsort()]
    table = _tabulate_firsts(order, np.zeros(len(keys), bool))
    return table.take(keys[order].searchsorted(limits), axis=0)


def _tabulate_firsts(order: NDArray[np.intp], start: Mask) -> Bits:
    """Returns rows of bits, of which row i is `start` with the first i points of `order` flipped.

    One more row, the last, is empty.
    """
    first = pack_bits(start)
    table = np.zeros((len(order) + 2, len(first)), np.uint64)
    table[0], table[np.arange(1, len(order) + 1), order >> 6] = first, _bit_in_word(order)
    np.bitwise_xor.accumulate(table[:-1], axis=0, out=table[:-1])
    return table
