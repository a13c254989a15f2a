"""Estimates a board's measures of sight, with one piece in each of many poses.

What the other pieces block is known exactly. The piece itself is taken for its blockers' hulls,
which are too high to see over.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from terrain_editor.analysis.movement.walking import impassable_ground
from terrain_editor.analysis.sight.blocking import Mask
from terrain_editor.analysis.sight.scene import Blockers
from terrain_editor.model import Piece
from terrain_editor.model.base.geometry import Array, Shape
from terrain_editor.placement.poses import Poses
from terrain_editor.search.forecast.figures import Metric
from terrain_editor.search.forecast.sampling import LINES_IN_A_SET, Indices, Sample, Standoff
from terrain_editor.search.forecast.silhouette import Lines, Silhouette

_COMPACT = 0.6  # A shape that fills less of its hull is a wall, in which next to no point lies.


class OtherPieces(NamedTuple):
    """What the rest of a board does to a sample."""

    blocked: tuple[Mask, ...]
    """Which lines it blocks, as `Sample.pick_from` gives them."""
    solid: Mask
    """Which points it fills."""


class _PosedPiece:
    """What a piece blocks and fills in each pose. Its masks have a row a point, and a column a pose."""

    def __init__(self, piece: Piece, blockers: Blockers, poses: Poses, points: Array) -> None:
        def pose(shape: Shape) -> Silhouette:
            return Silhouette(shape, (piece.x, piece.y), poses)

        def find_inside(shape: Shape, hull: Silhouette | None = None) -> Mask:
            is_compact = shape and shape.area > _COMPACT * shape.convex_hull.area
            return (hull or pose(shape)).holds(points) if is_compact else nowhere

        self.solid = self._sealed = nowhere = np.zeros((len(points), len(poses)), bool)
        self._hulls: list[tuple[Silhouette, Mask | None]] = []
        for blocker in blockers:
            hull = pose(blocker.shape)
            inside = find_inside(blocker.shape, hull)
            self._hulls.append((hull, None if blocker.area is None else inside))
            if blocker.area is None:
                self.solid = self.solid | inside
            elif (depth := blocker.limit if blocker.depth is None else blocker.depth) is not None:
                self._sealed = self._sealed | find_inside(blocker.shape.buffer(-depth))
        self._sealed = self._sealed | self.solid
        self.barred = self.solid | find_inside(impassable_ground((piece,)))

    def blocks(self, lines: Lines, starts: Indices, ends: Indices) -> Mask:
        """Returns which of the lines it blocks. They run between the points with these indices."""

        def at_an_end(points: Mask) -> Mask:
            return points.take(starts, axis=0) | points.take(ends, axis=0)

        is_blocked = at_an_end(self._sealed)
        for hull, in_area in self._hulls:
            is_cut = hull.cuts(lines)
            is_blocked |= is_cut if in_area is None else is_cut & ~at_an_end(in_area)
        return is_blocked


def estimate_sight(
    sample: Sample, others: OtherPieces, piece: Piece, blockers: Blockers, poses: Poses
) -> Array:
    """Returns a row of figures for each pose, with the measures of sight filled in.

    The poses' angles are turns from how the piece lies.
    """
    posed = _PosedPiece(piece, blockers, poses, sample.points)
    first_view, second_view, visible = _estimate_views(sample, others, posed)
    first, second = (
        _estimate_hidden(sample, standoff, blocked, others.solid, posed)
        for standoff, blocked in zip(sample.standoffs, others.blocked[1:], strict=True)
    )
    figures = np.zeros((len(poses), len(Metric)))
    figures[:, Metric.VIEW] = first_view - second_view
    figures[:, Metric.MEAN_VIEW] = (first_view + second_view) / 2
    figures[:, Metric.VISIBLE] = visible
    figures[:, Metric.HIDDEN] = first - second
    figures[:, Metric.FIRST_HIDDEN], figures[:, Metric.SECOND_HIDDEN] = first, second
    return figures


def _estimate_views(sample: Sample, others: OtherPieces, posed: _PosedPiece) -> Array:
    """Returns a row for each of the sample's sets of lines: the percentage that is clear in each pose."""
    [counted] = (~others.solid[sample.starts] & ~others.solid[sample.ends]).nonzero()
    clear = counted[~others.blocked[0][counted]]
    starts, ends = sample.starts[clear], sample.ends[clear]
    seen = ~posed.blocks(sample.lines.select(clear), starts, ends)
    seen &= ~posed.barred.take(starts, axis=0)
    remaining = np.ones((len(counted), 1), bool)
    if posed.barred.any():
        gone = posed.barred.take(sample.starts[counted], axis=0)
        remaining = ~(gone | posed.solid.take(sample.ends[counted], axis=0))
    return np.asarray(
        100 * (_count_by_set(seen, clear) / _count_by_set(remaining, counted).clip(1))
    )


def _count_by_set(marks: Mask, lines: Indices) -> Array:
    """Counts the marks in each column for each set. `lines` says which line each row is of."""
    bounds = pairwise(lines.searchsorted(np.arange(4) * LINES_IN_A_SET))
    return np.array([_count(marks[first:last]) for first, last in bounds])


def _count(marks: Mask) -> Array:
    """Counts the marks in each column."""
    return np.asarray(marks.view(np.uint8).sum(axis=0, dtype=np.uint16), float)


def _estimate_hidden(
    sample: Sample, standoff: Standoff, blocked: Mask, solid: Mask, posed: _PosedPiece
) -> Array:
    """Returns the percentage of a zone that is hidden from the enemy's, in each pose.

    A piece hides a point if it cuts the leftmost and the rightmost of the lines that reach it.
    """
    own, front, bearings = standoff
    if not bearings.size:
        return np.zeros(posed.solid.shape[1])
    is_hidden, is_clear = np.ones((len(own), posed.solid.shape[1]), bool), ~blocked
    seen = np.flatnonzero(is_clear.any(axis=1))
    for leftward in (bearings, -bearings):
        outermost = front[(leftward * is_clear).argmax(axis=1)[seen]]
        lines = Lines.between(sample.points[own[seen]], sample.points[outermost])
        is_hidden[seen] &= posed.blocks(lines, own[seen], outermost)
    free = ~solid[own]
    hidden = _count(is_hidden[free] & ~posed.barred[own[free]])
    return np.asarray(100 * hidden / _count(~posed.solid[own[free]]).clip(1))
