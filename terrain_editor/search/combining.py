"""Finds moves of different pieces that help when they are made together.

A move that evens one measure mostly upsets another. But what the moves do roughly adds up, so
thousands of their combinations can be judged without measuring any.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from terrain_editor.model import Piece
from terrain_editor.model.base.geometry import Array
from terrain_editor.placement.poses import Poses

Pricing = Callable[[Array], Array]
"""Gives the cost of figures. Their last two axes are the boards and the figures of each."""

_BEAM = 10  # So many combinations are tried with one move more.
_LISTED = 6  # Of each length.


class PieceOptions(NamedTuple):
    """The poses to which one piece could move, and what each would do."""

    piece: Piece
    poses: Poses
    effects: Array
    """For each pose and each board, the change in each figure."""
    prices: Array
    """What each pose costs in upheaval and untidiness. It is infinite once the pose is ruled out."""


class ChosenPose(NamedTuple):
    """One pose of one piece."""

    options: PieceOptions
    row: int


def list_combinations(
    options: Sequence[PieceOptions], figures: Array, pricing: Pricing, bar: float, most: int
) -> list[list[ChosenPose]]:
    """Returns some combinations that promise to bring the cost of `figures` under `bar`, the best first.

    Each has at `most` so many moves. The best is the one whose cost and prices add up to least.
    """
    counts = [len(own.prices) for own in options]
    owners = np.repeat(np.arange(len(options)), counts)
    rows = np.concatenate([np.arange(count) for count in counts])
    # The poses are the last axis in memory, along which NumPy works quickest.
    effects = np.ascontiguousarray(np.concatenate([own.effects for own in options]).T, np.float32)
    prices = np.concatenate([own.prices for own in options])
    centres = np.concatenate([own.poses.centres for own in options]) @ (1, 1j)
    radii = np.sqrt([own.piece.footprint.area / np.pi for own in options])[owners]
    beam: NDArray[np.intp] = np.zeros((1, 0), np.intp)
    found: dict[frozenset[int], float] = {}
    for _ in range(min(most, len(options))):
        reached = figures.T[..., None].astype(np.float32) + effects[..., beam].sum(axis=-1)
        costs = pricing((reached[..., None] + effects[:, :, None]).T).T
        totals = costs + prices + prices[beam].sum(axis=1, keepdims=True)
        collides = np.abs(centres[beam, None] - centres) < radii[beam, None] + radii
        totals[(collides | (owners[beam, None] == owners)).any(axis=1)] = np.inf
        for base, added in _find_least(np.where(costs < bar, totals, np.inf), _LISTED):
            found[frozenset([*beam[base].tolist(), added])] = totals[base, added]
        if not (kept := _choose_beam(totals, counts)):
            break
        beam = np.array([[*beam[base], added] for base, added in kept])
    return [
        [ChosenPose(options[owners[index]], rows[index]) for index in sorted(combination)]
        for combination in sorted(found, key=found.__getitem__)
    ]


def _choose_beam(totals: Array, counts: Sequence[int]) -> list[tuple[int, int]]:
    """Returns the best cells of `totals` to build on, shared among the pieces whose columns they are."""
    each, first = -(-_BEAM // len(counts)), 0
    cells = []
    for count in counts:
        own = _find_least(totals[:, first : first + count], each)
        cells += [(row, first + column) for row, column in own]
        first += count
    return sorted(cells, key=totals.__getitem__)[:_BEAM]


def _find_least(values: Array, count: int) -> list[tuple[int, int]]:
    """Returns the rows and columns of up to `count` of the least values that are finite."""
    flat = values.ravel()
    [finite] = np.isfinite(flat).nonzero()
    least = finite[flat[finite].argsort(kind="stable")[:count]]
    return [divmod(index, values.shape[1]) for index in least.tolist()]
