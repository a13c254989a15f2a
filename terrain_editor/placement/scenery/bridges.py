"""Where the computer crosses a river, and whether by a bridge or a ford."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import shapely

from terrain_editor.editing.courses import crossings_of
from terrain_editor.library.pieces.kinds.crossings import BRIDGE, FORD
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Layout, Piece, Point
from terrain_editor.model.base.geometry import Shape, distances, lines_in
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.placement.scenery.meetings import find_meetings
from terrain_editor.placement.scenery.plan import VERGE, find_road_variety, list_coming_roads
from terrain_editor.placement.scenery.routing import list_crossings, trace_crossing
from terrain_editor.rules.checks.ground import takes_room
from terrain_editor.rules.play.hand import list_crossing_places

APPROACH = 4.5
"""How far from each end of a crossing the ground is left clear."""
_SAME_CROSSING = 7
_CROSSINGS_APART = 12
_ON_THE_ROAD = 3
_ROOMY = 40  # On a narrower table every crossing is cramped.
_LONGEST_SPUR = 20
_CLEARANCES = ((2 * APPROACH, VERGE, 8), (APPROACH, VERGE, 6), (APPROACH - 1.5, VERGE - 0.5, 3))
"""How much room a crossing would like, and then will do with: ahead, aside, and from the edges."""


def find_unbridged_roads(layout: Layout, river: Piece) -> list[float]:
    """Returns the shares of a river's length at which roads will meet it with no crossing yet."""
    line = shapely.LineString(river.to_table(river.parts[0].path))
    decks = [river.on_table(part.shape) for part in crossings_of(river)]
    return [
        meeting.along / line.length
        for meeting in find_meetings(line, list_coming_roads(layout))
        if not shapely.dwithin(decks, shapely.Point(meeting.at), _SAME_CROSSING).any()
    ]


def pick_crossing(layout: Layout, river: Piece, at: Point) -> str:
    """Returns the sort of crossing that suits a point of a river: a bridge on a road, else a ford.

    Nobody bridges a dry bed, or fords a chasm or a town's canal. Scenery leads a road to those.
    """
    look = river.parts[0].look
    if look in ("chasm", "dry-bed"):
        return BRIDGE if look == "chasm" else FORD
    is_on_a_road = shapely.dwithin(list_coming_roads(layout), shapely.Point(at), _ON_THE_ROAD).any()
    is_in_town = theme_of(layout).ways == "streets" and find_road_variety(layout)
    return BRIDGE if is_on_a_road or is_in_town else FORD


def keep_approachable(
    layout: Layout, river: Piece, places: Sequence[tuple[Point, float]], is_fussy: bool = False
) -> list[Point]:
    """Returns those places on a river, given with its direction, that are clear on both banks.

    The best come first: well away from its other crossings, and then clear for furthest. One
    who `is_fussy` takes none that is cramped.
    """
    points, turns = np.array([at for at, _ in places]), np.radians([turn for _, turn in places])
    across = np.column_stack([-np.sin(turns), np.cos(turns)])
    others = [piece for piece in layout.pieces if takes_room(piece) and piece.id != river.id]
    terrain = shapely.STRtree([piece.footprint for piece in others])
    size, kept = (layout.table.width, layout.table.depth), list[int]()
    for approach, verge, from_edges in _CLEARANCES[: -1 if is_fussy else None]:
        reach = across * (river.parts[0].width / 2 + 0.5 + approach)
        ways = np.stack([points - reach, points + reach], axis=1)
        is_clear = np.asarray(((ways > 0) & (ways < size)).all(axis=(1, 2)) | (approach > APPROACH))
        is_clear &= ((points > from_edges) & (points < np.subtract(size, from_edges))).all(axis=1)
        is_clear[terrain.query(shapely.linestrings(ways), "dwithin", verge)[0]] = False
        kept += np.flatnonzero(is_clear).tolist()
    decks = [river.on_table(part.shape).centroid.coords[0] for part in crossings_of(river)]
    gaps = distances(np.reshape(decks, (-1, 2)), points).min(axis=0, initial=np.inf)
    ranked = sorted(dict.fromkeys(kept), key=lambda index: gaps[index] < _CROSSINGS_APART)
    return [places[index][0] for index in ranked]


def is_easy_to_cross(layout: Layout, river: Piece) -> bool:
    """Tells whether a river meets a road, or else has a place for a crossing that is not cramped."""
    if min(layout.table.width, layout.table.depth) < _ROOMY:
        return True
    if shapely.intersects(list_coming_roads(layout), river.footprint).any():
        return True
    return bool(keep_approachable(layout, river, list_crossing_places(river, 0.5), is_fussy=True))


def list_approaches(layout: Layout) -> list[Shape]:
    """Returns a line over each of the board's crossings, and some way onto both banks.

    From a bridge on no road it runs on toward the nearest, to leave room for a road of its own.
    """
    rivers = layout.of_kind(*WATERWAYS)
    roads = list_coming_roads(layout) if rivers else ()
    return [way for river in rivers for way in _list_ways_over(river, roads)]


@lru_cache(maxsize=128)
def _list_ways_over(river: Piece, roads: tuple[shapely.LineString, ...]) -> list[Shape]:
    """Returns the lines over one river's crossings."""
    ways: list[Shape] = []
    for deck in list_crossings([river]):
        middle = deck.shape.centroid
        is_served = shapely.dwithin(roads, middle, _ON_THE_ROAD).any()
        if is_served or not roads or "ford" in deck.look:
            ways.append(shapely.LineString(trace_crossing(deck, APPROACH)[[0, -1]]))
        else:
            spur = shapely.LineString(trace_crossing(deck, _LONGEST_SPUR)[[0, -1]])
            stretches = lines_in(spur.difference(shapely.MultiLineString(roads)))
            ways.append(min(stretches, key=middle.distance))
    return ways
