"""Which footprint goes on which page. Lengths are inches."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.model.base.value import Point
from terrain_editor.sheets.footprints.patterns import Footprint

OVERLAP = 0.5
"""What two neighbouring pages both show. They are joined along its middle."""
_GAP = 0.12

Size = tuple[float, float]
Cell = tuple[int, int]


class Spot(NamedTuple):
    page: int
    at: Point
    way: int
    """Which of its sizes it has there."""


def packed(things: Sequence[Sequence[Size]], room: Size) -> list[Spot]:
    """Each thing is given as the sizes of its two ways round. Either may save paper."""
    tries = (_first_fit(things, room, order) for order in ((0, 1), (1, 0)))
    return min(tries, key=lambda spots: len({spot.page for spot in spots}))


def _first_fit(things: Sequence[Sequence[Size]], room: Size, order: Sequence[int]) -> list[Spot]:
    spaces: list[tuple[int, Point, Size]] = []
    spots, pages = [], 0
    for ways in things:
        if not any(holds(space, size) for *_, space in spaces for size in ways):
            spaces.append((pages, (0, 0), room))
            pages += 1
        index, way = next(
            (index, way)
            for index, (*_, space) in enumerate(spaces)
            for way in order
            if holds(space, ways[way])
        )
        page, (x, y), (across, down) = spaces[index]
        width, height = ways[way]
        right, under = across - width - _GAP, down - height - _GAP
        is_cut_across = right < under  # The larger remainder is kept whole.
        spaces[index : index + 1] = [
            (page, (x + width + _GAP, y), (right, height if is_cut_across else down)),
            (page, (x, y + height + _GAP), (across if is_cut_across else width, under)),
        ]
        spots.append(Spot(page, (x, y), way))
    return spots


def holds(room: Size, size: Size) -> bool:
    return size[0] <= room[0] and size[1] <= room[1]


@dataclass(frozen=True)
class Tiling:
    """A footprint in the middle of a grid of pages that overlap."""

    footprint: Footprint
    corners: dict[Cell, Point]
    """Where each page's top left is on the footprint, by column and row. Blank ones are left out."""


def tiled(footprint: Footprint, room: Size) -> Tiling:
    """The way round that takes the fewest pages."""
    ways = (_tiling(each, room) for each in (footprint, footprint.turned(90)))
    return min(ways, key=lambda each: len(each.corners))


def _tiling(footprint: Footprint, room: Size) -> Tiling:
    lefts, tops = map(_starts, footprint.size, room)
    corners = {(i, j): (x, y) for j, y in enumerate(tops) for i, x in enumerate(lefts)}
    starts = np.array(list(corners.values()))
    pages = shapely.box(*starts.T, *(starts + room).T)
    ink = shapely.union_all([part.shape for part in (footprint.base, *footprint.features)])
    shapely.prepare(ink)
    is_used = shapely.intersects(ink, pages)
    used = (each for each, is_kept in zip(corners.items(), is_used, strict=True) if is_kept)
    return Tiling(footprint, dict(used))


def _starts(length: float, page: float) -> list[float]:
    step = page - OVERLAP
    count = max(1, math.ceil((length - OVERLAP) / step))
    first = (length - count * step - OVERLAP) / 2
    return [first + index * step for index in range(count)]
