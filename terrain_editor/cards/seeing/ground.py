"""Tells a card's ground, which is its mat and its deployment zones, from all that lies on it.

A paint is ground if it covers more than any piece could, or runs far along the table's edge. It is
then followed across the card as it drifts, through a shadow or a dirty corner.
"""

from collections.abc import Sequence
from itertools import product

import numpy as np
import shapely

from terrain_editor.cards.seeing.colours import is_like, list_paints, measure_difference
from terrain_editor.cards.seeing.filters import (
    Field,
    Mask,
    blur,
    find_patches,
    find_pixels_in,
    without_specks,
)

_CELL = 16  # Pixels. The ground's colour is known in cells of this size.
_LEAST_SHARE = 0.01
_WIDE_SHARE = 0.14  # One patch with this share of the table is ground, wherever it lies.
_LEAST_EDGE = 0.26  # Or one that runs along the edge for this share of the table's length.
_MOST_TERRAIN = 0.5
_LEAST_ISLAND = 60  # Square pixels, at half size.
_RIM = 4  # Pixels at the table's edge, where its frame may be.
_ROUNDS = 4
_SPREADS = 3.0  # Ground may differ from that nearby by so many times what four fifths of it do.
_TOLERANCES = (np.array([1.0, 0.9, 0.9]), np.array([3.0, 4.0, 4.0]))  # The least and the most.


def find_ground(colours: Field, terrain_paints: Sequence[Field] = ()) -> list[Mask]:
    """Returns where each paint of the ground lies, the commonest first.

    No pixel that is more like one of `terrain_paints` is ground.
    """
    coarse = colours[::2, ::2]
    known = np.full(colours.shape[:2], np.inf, np.float32)
    for paint in terrain_paints:
        known = np.minimum(known, measure_difference(colours, paint))
    grounds: list[Mask] = []
    taken = np.zeros(coarse.shape[:2], bool)
    paints = list_paints(coarse.reshape(-1, 3), 1.2, _LEAST_SHARE)
    for lies_as_ground, (paint, _) in product((_is_wide_ground, _is_ground_in_parts), paints):
        seeds = (
            is_like(coarse, paint, 1.2)
            & ~taken
            & (known[::2, ::2] > measure_difference(coarse, paint))
        )
        if lies_as_ground(seeds, taken):
            drift, tolerance = _follow_drift(coarse, seeds, known[::2, ::2])
            grounds.append(_match(colours, _enlarge(drift, _CELL, colours), tolerance, known))
            taken |= grounds[-1][::2, ::2]
    return [_without_islands(ground, taken & ~ground[::2, ::2]) for ground in grounds]


def _without_islands(ground: Mask, others: Mask) -> Mask:
    """Returns a ground less its patches that lie within another, as a pale piece does in a zone."""
    kept = ground.copy()
    inland = shapely.box(0, 0, *others.shape[::-1]).buffer(-_RIM)
    for patch in find_patches(ground[::2, ::2], 1) if others.any() else ():
        if _LEAST_ISLAND < patch.area < _WIDE_SHARE * others.size / 2 and inland.covers(patch):
            hull = patch.convex_hull
            shore = find_pixels_in(hull.buffer(5) - hull.buffer(2), 1, others.shape)
            if others[shore].mean() > 0.5:
                kept[find_pixels_in(patch.buffer(1), 0.5, ground.shape)] = False
    return kept


def _is_wide_ground(paint: Mask, taken: Mask) -> bool:
    """Tells whether a paint lies as only ground does."""
    if paint.mean() < _LEAST_SHARE:
        return False
    height, width = paint.shape
    rim = shapely.box(0, 0, width, height).buffer(-_RIM).boundary
    return any(
        patch.area > _WIDE_SHARE * paint.size
        or patch.intersection(rim).length > _LEAST_EDGE * max(width, height)
        for patch in find_patches(paint, 1)
        if patch.area > _LEAST_SHARE * paint.size
    )


def _is_ground_in_parts(paint: Mask, taken: Mask) -> bool:
    """Tells whether a paint is a mat that roads or rivers cut up, since too little is ground without it."""
    return bool(paint.mean() > _WIDE_SHARE and 1 - taken.mean() > _MOST_TERRAIN)


def _follow_drift(coarse: Field, members: Mask, known: Field) -> tuple[Field, Field]:
    """Returns a ground's colour in each cell of the card, and how far a pixel may be from that."""
    cell = _CELL // 2
    for _ in range(_ROUNDS):
        weighted = np.dstack([coarse, np.ones_like(coarse[..., 0])]) * members[..., None]
        sums = weighted
        for axis in (0, 1):
            sums = np.add.reduceat(sums, np.arange(0, sums.shape[axis], cell), axis=axis)
        sums = blur(sums, 1) + 0.3 * blur(blur(sums, 3), 3) + 1e-3 * sums.mean(axis=(0, 1))
        drift = sums[..., :3] / sums[..., 3:]
        local = _enlarge(drift, cell, coarse)
        spread = np.percentile(np.abs(coarse - local)[members][::7], 80, axis=0)
        tolerance = np.clip(_SPREADS * spread, *_TOLERANCES).astype(np.float32)
        grown = without_specks(_match(coarse, local, tolerance, known), 1)
        members = grown if grown.any() else members
    return drift, tolerance


def _match(colours: Field, local: Field, tolerance: Field, known: Field) -> Mask:
    """Tells which pixels are like the ground near them, and less like any known terrain."""
    is_near = measure_difference(colours / tolerance, local / tolerance) < 1
    return is_near & (measure_difference(colours, local) < known)


def _enlarge(cells: Field, cell: int, like: Field) -> Field:
    """Returns a value for each cell as one for each pixel of the picture `like`."""
    return cells.repeat(cell, axis=0).repeat(cell, axis=1)[: like.shape[0], : like.shape[1]]
