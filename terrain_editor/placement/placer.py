"""The one way in which the computer chooses a piece's place.

A whole batch of poses is sifted and scored as arrays, which is quick but approximate. Only then are
pieces built, the best first, and each is checked exactly before it is given out.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from terrain_editor.model import Layout, Part, Piece, Point, Points, Value
from terrain_editor.model.base.geometry import Array
from terrain_editor.placement.poses import Poses
from terrain_editor.placement.space.room import LEAST_GAP, Mask, Room

_SHORTLIST = 40
_FEW = 3  # So few poses are quicker to check exactly than to sift.
_PROBE_SPACING = 2.5


class Candidates:
    """What a scorer judges: one piece in many poses, among the rest of the board."""

    def __init__(self, room: Room, piece: Piece, poses: Poses) -> None:
        self.room, self.piece, self.poses = room, piece, poses
        self.layout: Layout = room.layout
        self.centres: Array = poses.centres

    @cached_property
    def outlines(self) -> tuple[Array, Array]:
        """The x and y of points round the piece: a row for each point, a column for each pose."""
        return self.poses.transform_points(_find_probes(self.piece.parts).outline)

    @cached_property
    def to_edges(self) -> Array:
        """The distances from each centre (columns) to the west, north, east and south edges."""
        table, x, y = self.layout.table, self.poses.x, self.poses.y
        return np.array([x, y, table.width - x, table.depth - y])

    @cached_property
    def edge_gaps(self) -> Array:
        """How far the piece is from the west or east edge (row 0), and the north or south (row 1)."""
        table, (x, y) = self.layout.table, self.outlines
        across = np.minimum(x.min(axis=0), table.width - x.max(axis=0))
        return np.array([across, np.minimum(y.min(axis=0), table.depth - y.max(axis=0))])


Scorer = Callable[[Candidates], Array]
"""Gives a score for each pose. More is better, and `forbid` rules poses out."""


def forbid(is_forbidden: Mask) -> Array:
    """Returns scores that rule out the marked poses, and leave the others as they are."""
    return np.where(is_forbidden, -np.inf, 0.0)


class Placer(Value, frozen=True):
    """Finds the places in a room that its scorers like best."""

    room: Room
    scorers: Sequence[Scorer] = ()
    """Their scores are added up. Where scores are equal, the earlier pose comes first."""
    gap: float = LEAST_GAP
    """What a piece keeps from all that the room bars."""
    slow_scorers: Sequence[Scorer] = ()
    """These judge only the poses that the others like best, and the rest are dropped."""
    finish: Callable[[Piece], Piece | None] = lambda piece: piece
    """Adjusts a winner before it is checked, or gives `None` to reject it."""
    suits: Callable[[Piece], bool] = lambda _: True
    """A last test of a winner that fits."""

    def with_scorers(self, *scorers: Scorer) -> Self:
        """Returns a placer that heeds these scorers as well as its own."""
        return self.but(scorers=(*self.scorers, *scorers))

    def find_place(self, piece: Piece, poses: Poses) -> Piece | None:
        """Returns the piece in the best of the poses in which it fits, or `None`."""
        return next(self.find_places(piece, poses), None)

    def find_places(self, piece: Piece, poses: Poses) -> Iterator[Piece]:
        """Yields the piece in poses in which it fits, the best first.

        The best poses tend to fail for one reason, so the tries thin out down the list.
        """
        sifted = poses.select(self.sift(piece, poses)) if len(poses) > _FEW else poses
        ranked, index = self._rank(piece, sifted), 0
        while index < len(ranked):
            found = self.finish(ranked.apply(index, piece))
            if found and self.room.fits(found, self.gap) and self.suits(found):
                yield found
            index += 1 + index // 6

    def list_likely_poses(self, piece: Piece, poses: Poses) -> Poses:
        """Returns the poses that look free and that no scorer forbids, in the order given."""
        sifted = poses.select(self.sift(piece, poses))
        return sifted.select(np.isfinite(self._add_scores(self.scorers, piece, sifted)))

    def sift(self, piece: Piece, poses: Poses) -> NDArray[np.intp]:
        """Returns the indices of the poses that look free: first by the centre, then by the outline."""
        kept = self.sift_centres(piece, poses)
        poses = poses.select(kept)
        outlines = poses.transform_points(_find_probes(piece.parts).outline)
        return np.asarray(kept[self.room.may_hold(*outlines, self._list_gaps(poses)).all(axis=0)])

    def sift_centres(self, piece: Piece, poses: Poses) -> NDArray[np.intp]:
        """Returns the indices of the poses whose centres look free, whatever their angles."""
        gaps, radius = self._list_gaps(poses), _find_probes(piece.parts).radius
        return self.room.find_possible_centres(poses.x, poses.y, gaps, radius)

    def _list_gaps(self, poses: Poses) -> Array:
        """Returns the gap with which each pose is sifted."""
        return np.where(poses.gaps, poses.gaps, self.gap)

    def _rank(self, piece: Piece, poses: Poses) -> Poses:
        """Returns the poses that no scorer forbids, the best first."""
        scores = poses.bonuses + self._add_scores(self.scorers, piece, poses)
        order = _order_best_first(scores)
        if self.slow_scorers:
            poses, scores = poses.select(order[:_SHORTLIST]), scores[order[:_SHORTLIST]]
            order = _order_best_first(scores + self._add_scores(self.slow_scorers, piece, poses))
        return poses.select(order)

    def allows(self, piece: Piece) -> bool:
        """Tells whether no scorer forbids the piece where it lies, whether or not it fits."""
        pose = Poses.at((piece.x, piece.y), piece.angle)
        return bool(np.isfinite(self._add_scores(self.scorers, piece, pose)[0]))

    def accepts(self, piece: Piece) -> bool:
        """Tells whether the piece could be placed where it lies."""
        return self.room.fits(piece, self.gap) and self.allows(piece) and self.suits(piece)

    def _add_scores(self, scorers: Sequence[Scorer], piece: Piece, poses: Poses) -> Array:
        """Returns the sum of these scorers' scores for each pose."""
        candidates, total = Candidates(self.room, piece, poses), np.zeros(len(poses))
        for scorer in scorers if len(poses) else ():
            total += scorer(candidates)
        return total


def _order_best_first(scores: Array) -> NDArray[np.intp]:
    """Returns the indices of the scores from the highest down, without the forbidden ones."""
    return (-scores).argsort(kind="stable")[: np.count_nonzero(scores > -np.inf)]


class _Probes(NamedTuple):
    """The few points that are tested in place of a footprint when many poses are sifted."""

    outline: Array
    """Points of its border, a few inches apart."""
    radius: float
    """The radius of a circle round its origin that it covers; if negative, how far off it may be."""


@lru_cache(maxsize=256)
def _find_probes(parts: tuple[Part, ...]) -> _Probes:
    """Returns the probes of a piece with these parts, in its own frame."""
    outlines = [_space_out(part.outline) for part in parts if part is parts[0] or not part.attached]
    points = [point for outline in outlines for point in outline]
    nearest = min(math.hypot(x, y) for x, y in points)
    # An outline surely surrounds the origin if all its edges pass it the same way round.
    turns = {
        x * next_y > next_x * y for (x, y), (next_x, next_y) in pairwise((*outlines[0], points[0]))
    }
    if len(turns) > 1 or parts[0].holes:
        return _Probes(np.array(points), -nearest)
    # Between two probes, the border may come a little nearer than either.
    return _Probes(np.array(points), math.sqrt(max(0, nearest**2 - _PROBE_SPACING**2 / 4)))


def _space_out(outline: Points) -> list[Point]:
    """Returns points round an outline: the ends of each long edge, and others a few inches apart."""
    points: list[Point] = []
    for start, end in pairwise((*outline, outline[0])):
        steps = math.ceil(math.dist(start, end) / _PROBE_SPACING)
        if steps > 1:
            (x, y), (across, down) = start, (end[0] - start[0], end[1] - start[1])
            points += [
                (x + across * step / steps, y + down * step / steps) for step in range(steps)
            ]
        elif not points or math.dist(points[-1], start) > _PROBE_SPACING * 0.6:
            points.append(start)
    return points
