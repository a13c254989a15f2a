"""Finds what an edit has done to a road: what lies on it, and which ends and crossings it has lost."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.editing.courses import crossings_of
from terrain_editor.library import stock
from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Kind, Layout, Part, Piece
from terrain_editor.model.base.geometry import Array, Shape, centre_of, polygons_in
from terrain_editor.model.pieces.terrain import BUILT, WATERWAYS
from terrain_editor.placement.scenery.routing import list_crossings
from terrain_editor.placement.upkeep.changes import Edit, shapes_the_land
from terrain_editor.placement.upkeep.roads.joins import (
    Join,
    find_centre_line,
    find_join,
    runs_over,
)

_GRAZE = 0.01  # Square inches of overlap that do not count.
_PARAPET = 0.12  # By so much a road may be wider than its bridge, on each side.
_IN_PLACE = 0.1
_FORECOURT, _WIDEST_FRONTAGE = 1.5, 3.3
_CRACK = 0.03
_ON_THE_LINE = 0.4
_WIDEST_GAP = 3.6  # From further off, the road did not lead there.


def list_overlaps(layout: Layout, road: Piece) -> list[Shape]:
    """Returns the patches where the road lies on terrain, other than on a crossing."""
    solids = np.array(
        [_find_solid(piece) for piece in filter(shapes_the_land, layout.pieces)], object
    )
    met = shapely.intersection(road.footprint, solids[shapely.intersects(road.footprint, solids)])
    return [patch for shared in met for patch in polygons_in(shared) if patch.area > _GRAZE]


@lru_cache(maxsize=1024)
def _find_solid(piece: Piece) -> Shape:
    """Returns the ground of a piece that no road may take, which is all but its crossings."""
    if not crossings_of(piece):
        return piece.footprint
    decks = [deck.shape.buffer(_PARAPET, join_style="mitre") for deck in list_crossings([piece])]
    return piece.footprint.difference(shapely.union_all(decks))


def lacks_sections(layout: Layout, road: Piece) -> bool:
    """Tells whether a new shape for an owned road would need sections that the collection lacks."""
    if not layout.stock or not (item := stock.item_of(road.parts[0], layout.stock)):
        return False
    before, after = (
        stock.count_remaining(board, layout.stock)[item]
        for board in (layout, layout.with_pieces([road]))
    )
    return after < min(0, before)


def list_own_crossings(edit: Edit, layout: Layout, road: Piece) -> Iterator[Part]:
    """Yields, where they are now, the crossings that the road ran over, if it or they have moved."""
    if not (old_road := edit.recall_road(road)):
        return
    for old_river in edit.before.of_kind(*WATERWAYS):
        if not (river := layout.piece(old_river.id)):
            continue
        olds, news = list_crossings([old_river]), list_crossings([river])
        for old, new in zip(olds, news, strict=True) if len(olds) == len(news) else ():
            is_same = old.shape.hausdorff_distance(new.shape) < _IN_PLACE
            if runs_over(old_road, old) and (road.id in edit.changes or not is_same):
                yield new


def measure_miss(road: Piece, crossing: Part) -> float:
    """Returns how far the road passes from the middle of a crossing."""
    return find_centre_line(road).distance(shapely.Point(centre_of(crossing.shape)))


def is_still_joined(edit: Edit, layout: Layout, road: Piece, end: Array, join: Join) -> bool:
    """Tells whether the road, at this end, leads to what it led to or to something as good."""
    if join.sort == "nothing" or (now := find_join(layout, road, end)).sort == "edge":
        return True
    spot, goal = shapely.Point(end), layout.piece(join.piece)
    if goal and goal is edit.before.piece(goal.id) and road is edit.before.piece(road.id):
        return True
    if goal and (goal.kind in BUILT if join.sort == "house" else goal.parts[0].path):
        least = measure_frontage(road) if join.sort == "house" else _ON_THE_LINE
        is_on_it = join.sort == "house" or goal.footprint.dwithin(spot, _CRACK)
        if is_on_it and _find_target(goal).dwithin(
            spot, max(least, _measure_old_gap(edit, road, spot, goal))
        ):
            return True
    elif join.sort == now.sort == "house":
        return True
    return join.sort == "road" and any(
        find_centre_line(other).dwithin(spot, _ON_THE_LINE)
        and other.footprint.dwithin(spot, _CRACK)
        for other in roads_on(layout)
        if other.id != road.id
    )


def measure_frontage(road: Piece) -> float:
    """Returns how near to a house the middle of a road has to come, to lead to it."""
    return min(_WIDEST_FRONTAGE, road.parts[0].width / 2 + _FORECOURT)


def _find_target(goal: Piece) -> Shape:
    """Returns what a road aims for when it leads to a house or to another road."""
    return (
        find_centre_line(goal) if goal.parts[0].bends or goal.kind is Kind.ROAD else goal.footprint
    )


def _measure_old_gap(edit: Edit, road: Piece, spot: Shape, goal: Piece) -> float:
    """Returns a little more than how near this end of the road came to its goal before the edit."""
    old, old_goal = edit.recall_road(road), edit.before.piece(goal.id)
    if not (old and old_goal):
        return 0
    old_end = min(shapely.get_point(find_centre_line(old), [0, -1]), key=spot.distance)
    gap = _find_target(old_goal).distance(old_end) + _IN_PLACE
    return gap if gap < _WIDEST_GAP else 0
