"""Which of many points hide from which, exactly, as rows of bits.

An edge *ab* cuts the line between points on its two sides when that line crosses beyond *a* and
short of *b*. Give each point two keys, the cotangents of its angles to the edge at *a* and at *b*:
the line is cut exactly when both sums of keys are positive. So the points behind the edge are
sorted by each key, running ORs of their bits are taken in those orders, and a point in front finds
all that it cannot see as the AND of two rows.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from terrain_editor.analysis.sight import HAIR, Blocker, Mask
from terrain_editor.model.geometry import Array

Bits = NDArray[np.uint64]
_ON_THE_LINE = 1e-9


def packed(mask: Mask) -> Bits:
    """A row of bits: point i is bit i % 64 of word i // 64."""
    return np.packbits(np.pad(mask, (0, -len(mask) % 64)), bitorder="little").view("<u8")


def unpacked(bits: Bits, count: int) -> Mask:
    return np.unpackbits(bits.view(np.uint8), axis=-1, count=count, bitorder="little").view(bool)


def no_bits(count: int) -> Bits:
    return np.zeros((count, -(-count // 64)), np.uint64)


def hidden_by(blockers: Iterable[Blocker], points: Array) -> Bits:
    """Row i has a bit for each point that these blockers hide from point i."""
    hidden = no_bits(len(points))
    for blocker in blockers:
        inside = blocker.holds(points)
        _shade(hidden, blocker.edges, points, np.flatnonzero(~inside))
        sealed = inside if blocker.is_solid else blocker.buries(points)
        if sealed.any():
            beyond = np.ones_like(inside) if blocker.is_solid else ~inside
            hidden[sealed] |= packed(beyond)
            hidden[beyond] |= packed(sealed)
    return hidden


def _shade(hidden: Bits, edges: Array, points: Array, outside: NDArray[np.intp]) -> None:
    """Marks the pairs of `outside` points whose line meets one of a part's edges.

    A line that crosses a part goes in through an edge that faces its start, so each edge needs
    rows only for the points in front of it.
    """
    x, y = np.ascontiguousarray(points[outside].T)
    words, bits = outside >> 6, np.uint64(1) << (outside & 63).astype(np.uint64)
    for (ax, ay), (bx, by) in edges.tolist():
        length = float(np.hypot(bx - ax, by - ay))
        ux, uy = (bx - ax) / length, (by - ay) / length
        across, down = x - ax, y - ay
        along, aside = across * ux + down * uy, across * uy - down * ux
        front, behind = np.flatnonzero(aside > _ON_THE_LINE), np.flatnonzero(aside < -_ON_THE_LINE)
        if not len(front) or not len(behind):
            continue
        # The edge is a hair longer at each end, so a line through a corner is cut.
        found = []
        for reach in (along + HAIR, length + HAIR - along):
            keys = reach[behind] / aside[behind]
            order = keys.argsort()
            counts = keys[order].searchsorted(reach[front] / aside[front])
            found.append((behind[order], counts))
        (first, first_counts), (second, second_counts) = found
        some = np.flatnonzero((first_counts > 0) & (second_counts > 0))
        rows = _running_or(words[first], bits[first], first_counts[some], hidden.shape[1])
        rows &= _running_or(words[second], bits[second], second_counts[some], hidden.shape[1])
        hidden[outside[front[some]]] |= rows


def _running_or(words: NDArray[np.intp], bits: Bits, counts: NDArray[np.intp], width: int) -> Bits:
    """For each of `counts`, a row with that many of the first bits set."""
    # Only the counts that are asked for get a row; each bit first appears in the least that has it.
    asked = np.zeros(len(words) + 2, np.intp)
    asked[counts] = 1
    row_of = asked.cumsum()
    table = np.zeros((row_of[-1] + 1, width), np.uint64)
    np.add.at(table.reshape(-1), row_of[: len(words)] * width + words, bits)
    np.bitwise_or.accumulate(table, axis=0, out=table)
    rows: Bits = table[row_of[counts] - 1]
    return rows
