"""Decides which footprint goes on which page. Lengths are inches."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
import shapely

from terrain_editor.model.base.value import Point
from terrain_editor.sheets.footprints.patterns import Footprint

OVERLAP = 0.5
"""What two neighbouring pages both show. They are joined along its middle."""
_GAP = 0.12

Size = tuple[float, float]
TileIndex = tuple[int, int]
"""The column and row of one page in a grid of pages."""


class PagePlace(NamedTuple):
    """Where one small footprint is printed: its page, and its top left corner there."""

    page: int
    at: Point
    way: int
    """Which of its sizes it has there."""


def pack_onto_pages(things: Sequence[Sequence[Size]], room: Size) -> list[PagePlace]:
    """Returns a place for each thing, on as few pages of size `room` as it can find.

    Each thing is given as the sizes of its two ways round, either of which may save paper.
    """
    tries = (_first_fit(things, room, order) for order in ((0, 1), (1, 0)))
    return min(tries, key=lambda places: len({place.page for place in places}))


def _first_fit(
    things: Sequence[Sequence[Size]], room: Size, order: Sequence[int]
) -> list[PagePlace]:
    """Puts each thing in the first free space that holds it, trying its ways round in `order`."""
    spaces: list[tuple[int, Point, Size]] = []
    places, pages = [], 0
    for ways in things:
        if not any(has_room_for(space, size) for *_, space in spaces for size in ways):
            spaces.append((pages, (0, 0), room))
            pages += 1
        index, way = next(
            (index, way)
            for index, (*_, space) in enumerate(spaces)
            for way in order
            if has_room_for(space, ways[way])
        )
        page, (x, y), (across, down) = spaces[index]
        width, height = ways[way]
        right, under = across - width - _GAP, down - height - _GAP
        is_cut_across = right < under  # The larger remainder is kept whole.
        spaces[index : index + 1] = [
            (page, (x + width + _GAP, y), (right, height if is_cut_across else down)),
            (page, (x, y + height + _GAP), (across if is_cut_across else width, under)),
        ]
        places.append(PagePlace(page, (x, y), way))
    return places


def has_room_for(room: Size, size: Size) -> bool:
    """Tells whether something of `size` fits in `room` without being turned."""
    return size[0] <= room[0] and size[1] <= room[1]


@dataclass(frozen=True)
class Tiling:
    """A footprint in the middle of a grid of pages that overlap."""

    footprint: Footprint
    corners: dict[TileIndex, Point]
    """Where each page's top left is on the footprint, by column and row. Blank ones are left out."""


def tile_over_pages(footprint: Footprint, room: Size) -> Tiling:
    """Spreads a footprint over pages of size `room`, whichever way round takes fewer."""
    ways = (_tile_without_turning(way, room) for way in (footprint, footprint.turned(90)))
    return min(ways, key=lambda tiling: len(tiling.corners))


def _tile_without_turning(footprint: Footprint, room: Size) -> Tiling:
    """Spreads a footprint over pages of size `room`, without turning it."""
    lefts, tops = map(_page_starts, footprint.size, room)
    corners = {(i, j): (x, y) for j, y in enumerate(tops) for i, x in enumerate(lefts)}
    starts = np.array(list(corners.values()))
    pages = shapely.box(*starts.T, *(starts + room).T)
    ink = shapely.union_all([part.shape for part in (footprint.base, *footprint.features)])
    shapely.prepare(ink)
    is_used = shapely.intersects(ink, pages)
    return Tiling(footprint, dict(compress(corners.items(), is_used)))


def _page_starts(length: float, page: float) -> list[float]:
    """Returns where each of the overlapping pages begins that cover `length`, with it in their middle."""
    step = page - OVERLAP
    count = max(1, math.ceil((length - OVERLAP) / step))
    first = (length - count * step - OVERLAP) / 2
    return [first + index * step for index in range(count)]
