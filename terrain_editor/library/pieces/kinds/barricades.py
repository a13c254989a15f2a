"""Finds the crates that stand together, which play and are put down as one barricade."""

from functools import lru_cache

from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.geometry import group_touching

_TOGETHER = 0.1


def group_crates(layout: Layout) -> list[tuple[Piece, ...]]:
    """Returns the board's crates in groups that touch, directly or through others."""
    return _group_touching(tuple(layout.of_kind(Kind.CRATE)))


@lru_cache(maxsize=4)
def _group_touching(crates: tuple[Piece, ...]) -> list[tuple[Piece, ...]]:
    """Returns the groups in the order of their first crates. A lone crate is a group too."""
    groups = group_touching([crate.footprint for crate in crates], _TOGETHER + 1e-6)
    return [tuple(crates[index] for index in group) for group in groups]
