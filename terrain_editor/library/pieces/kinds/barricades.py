"""Finds the crates that stand together, which play and are put down as one barricade."""

from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.model import Kind, Layout, Piece

_TOGETHER = 0.1


def group_crates(layout: Layout) -> list[tuple[Piece, ...]]:
    """Returns the board's crates in groups that touch, directly or through others."""
    return _group_touching(tuple(layout.of_kind(Kind.CRATE)))


@lru_cache(maxsize=4)
def _group_touching(crates: tuple[Piece, ...]) -> list[tuple[Piece, ...]]:
    """Returns the groups in the order of their first crates. A lone crate is a group too."""
    shapes = np.array([piece.footprint for piece in crates], object)
    groups = [{index} for index in range(len(crates))]
    touching = shapely.STRtree(shapes).query(shapes, "dwithin", _TOGETHER + 1e-6)
    for first, second in touching.T.tolist():
        if groups[first] is not groups[second]:
            groups[first] |= groups[second]
            for index in groups[second]:
                groups[index] = groups[first]
    return [
        tuple(crates[i] for i in sorted(group))
        for index, group in enumerate(groups)
        if index == min(group)
    ]
