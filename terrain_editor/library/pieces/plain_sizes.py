"""The two or three plain sizes in which each kind of terrain stands on real shelves."""

import math
from collections.abc import Mapping
from functools import cache, lru_cache

from terrain_editor.library.pieces.varieties import sizes_of, with_kind_defaults
from terrain_editor.library.resources import read_resource
from terrain_editor.model import Kind, Variety

Sides = tuple[float, float]
"""A length and a breadth, in inches."""

ROUNDED = ("natural", "oval", "round")
"""The outlines whose size is their length. That of any other is its diagonal."""

_LEEWAY = 0.5  # By how much a plain size may fall outside a variety's own range.


@cache
def plain_sides() -> Mapping[Kind, tuple[Sides, ...]]:
    """Returns the plain sizes of each kind that has any, the smallest first."""
    return read_resource("sizes.toml", dict[Kind, tuple[Sides, ...]])


@lru_cache(maxsize=256)
def list_plain_sizes(variety: Variety) -> tuple[Variety, ...]:
    """Returns the variety fixed at each plain size that suits it, the smallest first.

    A variety that no plain size suits keeps to the least of its own, and a river stays as it is.
    """
    if variety.kind not in plain_sides():
        return (variety,)
    low, high = sizes_of(variety)
    fixed = (_fix_size(variety, sides) for sides in plain_sides()[variety.kind])
    suited = tuple(plain for plain in fixed if low - _LEEWAY <= plain_size(plain) <= high + _LEEWAY)
    return suited or (variety.but(size=(low, low)),)


def plain_size(variety: Variety) -> float:
    """Returns how far it is across a variety whose size is fixed."""
    return sizes_of(variety)[0]


def _fix_size(variety: Variety, sides: Sides) -> Variety:
    """Returns the variety with this length, and this breadth unless it has a proportion of its own."""
    length, breadth = sides
    proportion = variety.proportion or breadth / length
    is_rounded = with_kind_defaults(variety).shape in ROUNDED
    across = (
        length
        if is_rounded or variety.kind is Kind.OBSTACLE
        else length * math.hypot(1, proportion)
    )
    return variety.but(size=(across, across), proportion=proportion)
