"""Which scenery goes with which piece. No file stores that, so it is read from where things lie."""

from collections import deque
from collections.abc import Iterator

import shapely

from terrain_editor.library.scenery import roads_on, scenery_on, sort_of
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Piece
from terrain_editor.model.base.geometry import Shape
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.scenery.clumps import SMALL_SORTS
from terrain_editor.placement.scenery.neighbours import (
    ROAD,
    find_neighbours,
    rank_neighbours,
)
from terrain_editor.placement.upkeep.outlines import find_outline, split_into_huddles

_HEADLAND = 1.0  # A field that a wall bounds comes this near to it.
_LEAST_BOUNDED = 1.4  # Square inches of the field within that, which a corner alone does not give.
_BESIDE = 2.6  # The furthest that a tree stands from what it belongs beside.

_latest: deque[tuple[Layout, dict[str, list[Piece]]]] = deque(maxlen=1)
"""The last board that was asked about, which a drag asks about in every frame."""


def find_owners(layout: Layout) -> dict[str, list[Piece]]:
    """Returns, by the id of each yard, field or clump that goes with any pieces, those pieces."""
    if (
        not _latest
        or _latest[0][0].pieces is not layout.pieces
        or _latest[0][0].theme != layout.theme
    ):
        _latest.append((layout, {key: owners for key, owners in _list_owners(layout) if owners}))
    return _latest[0][1]


def _list_owners(layout: Layout) -> Iterator[tuple[str, list[Piece]]]:
    """Yields the id of each piece of scenery but the roads, with the pieces that it goes with."""
    yards = {yard.id for yard in list_yards(layout)}
    for plot in scenery_on(layout, "paving", "field"):
        yield (
            plot.id,
            list_houses_on(layout, plot) if plot.id in yards else _find_wall(layout, plot),
        )
    for clump in scenery_on(layout, *SMALL_SORTS):
        yield clump.id, _find_neighbour(layout, clump)


def list_houses_on(layout: Layout, paving: Piece) -> list[Piece]:
    """Returns the buildings that stand on a piece of paving."""
    return [house for house in layout.of_kind(*BUILT) if stands_in(house, paving.footprint)]


def stands_in(house: Piece, ground: Shape) -> bool:
    """Tells whether a fair part of a building, or of one huddle of a hamlet, is on this ground."""
    return ground.intersects(house.footprint) and any(
        ground.intersection(huddle.footprint).area > huddle.footprint.area / 5
        for huddle in split_into_huddles(house)
    )


def list_yards(layout: Layout) -> list[Piece]:
    """Returns the paving round buildings and along streets, which leaves out that behind a wall."""
    return [
        paving
        for paving in scenery_on(layout, "paving")
        if list_houses_on(layout, paving) or lines_a_street(layout, paving)
    ]


def lines_a_street(layout: Layout, paving: Piece) -> bool:
    """Tells whether the paving is a town's pavement, which belongs to its street as well."""
    streets = roads_on(layout) if theme_of(layout).ways == "streets" else []
    return any(paving.footprint.intersects(street.footprint) for street in streets)


def measure_bounding(wall: Piece, plot: Shape) -> float:
    """Returns how well a wall bounds a plot: more for more of its length, and 0 if hardly at all."""
    if not wall.footprint.dwithin(plot, _HEADLAND):
        return 0
    area = wall.footprint.buffer(_HEADLAND, quad_segs=2).intersection(plot).area
    return area if area > _LEAST_BOUNDED else 0


def _find_wall(layout: Layout, plot: Piece) -> list[Piece]:
    """Returns the wall or hedge that bounds most of a plot, if any does."""
    walls = {wall: measure_bounding(wall, plot.footprint) for wall in layout.of_kind(Kind.OBSTACLE)}
    return [max(walls, key=walls.__getitem__)] if any(walls.values()) else []


def _find_neighbour(layout: Layout, clump: Piece) -> list[Piece]:
    """Returns the nearest piece that the clump stands beside, of those that its theme puts it by."""
    first = clump.parts[0]
    varieties = (
        variety for variety in theme_of(layout).pieces.values() if variety.name == first.name
    )
    if variety := next(varieties, None):
        suited = [piece for piece, _ in find_neighbours(layout, variety)]
        suited += roads_on(layout) if ROAD in rank_neighbours(variety) else []
    else:
        suited = [] if sort_of(first) == "clutter" else layout.terrain
    if not suited:
        return []
    members = [[part.shape] for part in clump.table_parts]
    gaps = shapely.distance(members, [find_outline(piece) for piece in suited]).mean(axis=0)
    return [suited[gaps.argmin()]] if gaps.min() <= _BESIDE else []
