"""Bends a road where the user pulls it, while it and its branches stay joined."""

import math

import numpy as np
import shapely

from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Layout, Piece, Point
from terrain_editor.model.base.geometry import Array, Shape, measure_along, nearest_on
from terrain_editor.placement.scenery.routing import list_crossings
from terrain_editor.placement.upkeep.roads.curves import (
    find_edge_limits,
    lay_road_along,
)
from terrain_editor.placement.upkeep.roads.joins import (
    Join,
    find_centre_line,
    find_joins,
    mark_points_near,
    runs_over,
    trace_road,
)

_LEAST_REACH = 8  # How far along a road the slightest pull is felt.
_REACH_OF_A_PULL = 1.5  # How much further, for each inch of it.
_STEEPEST = 0.9  # The most that a road gives sideways, for each inch from a place that holds it.
_MOST_BUNCHED = 0.4  # The same, along its length.
_STIFFNESS = 3.5  # Near such a place it gives less, so that no curve is tighter than it is wide.
_RAMP = 1.0  # How far a road stays put beyond a crossing, or the end of a locked branch.
_STILL = 0.01


def can_bend(layout: Layout, piece: Piece) -> bool:
    """Tells whether the piece is a road that is tied to something, so that a drag bends it."""
    if piece.locked or piece not in roads_on(layout):
        return False
    return any(join.sort != "nothing" for join in find_joins(layout, piece))


class BendableRoad:
    """A road of a board, with all that holds it worked out once for a whole drag."""

    def __init__(self, layout: Layout, road: Piece) -> None:
        self._layout, self._road = layout, road
        self._way, self._joins = trace_road(road), find_joins(layout, road)
        self._along = measure_along(self._way)
        decks = [deck.shape for deck in list_crossings(layout.pieces) if runs_over(road, deck)]
        locked = [find_centre_line(other).boundary for other in roads_on(layout) if other.locked]
        is_held = mark_points_near(self._way, [*decks, *locked], _RAMP)
        is_held[[0, -1]] |= [join.sort == "house" for join in self._joins]
        self._held = self._along[is_held]
        self._branches: list[tuple[BendableRoad, list[int]]] | None = None

    def bend(self, grabbed: Point, to: Point) -> Layout:
        """Returns the board with the road pulled from one point toward another."""
        table, margin = self._layout.table, self._road.parts[0].width
        size = np.array([table.width, table.depth])
        # A road may not be pulled so near to an edge that it would run along it.
        target = np.clip(to, np.minimum(grabbed, margin), np.maximum(grabbed, size - margin))
        index = int(np.hypot(*(self._way - grabbed).T).argmin())
        way = self._rejoin(self._way + self._spread(index, target - grabbed))
        is_held = (way == self._way).all(axis=1)
        is_held[[0, -1]] = True
        way = np.clip(way, *find_edge_limits(way, is_held, table, margin))
        road = lay_road_along(self._road, way, table)
        branches = (branch._follow(self, way, ends) for branch, ends in self._list_branches())
        return self._layout.with_pieces([road, *branches])

    def _spread(self, index: int, pull: Array) -> Array:
        """Returns how far each point moves when the one at `index` is pulled."""
        offsets, held = self._along - self._along[index], self._held - self._along[index]
        reach = _LEAST_REACH + _REACH_OF_A_PULL * math.hypot(*pull)
        back, on = (-held[held <= 0]).min(initial=reach), held[held >= 0].min(initial=reach)
        if not (slack := min(back, on)):
            return np.zeros_like(self._way)
        heading = self._way[min(index + 2, len(offsets) - 1)] - self._way[max(index - 2, 0)]
        heading /= max(math.hypot(*heading), _STILL)
        ahead, aside = pull @ heading, pull - (pull @ heading) * heading
        give = slack * min(_STEEPEST, slack / (_STIFFNESS * self._road.parts[0].width))
        aside *= min(1, give / max(math.hypot(*aside), _STILL))
        pull = aside + heading * np.clip(ahead, -_MOST_BUNCHED * back, _MOST_BUNCHED * on)
        return np.outer(_fade(offsets / np.where(offsets < 0, back, on)), pull)

    def _rejoin(self, way: Array) -> Array:
        """Returns the way with each end that has moved put back on its edge or its road."""
        for end, join in zip((0, -1), self._joins, strict=True):
            if math.dist(way[end], self._way[end]) > 0 and (rail := self._find_rail(end, join)):
                way = self._move_end(way, end, nearest_on(rail, way[end]))
        return way

    def _find_rail(self, end: int, join: Join) -> Shape | None:
        """Returns the line along which an end may slide, if it is on one."""
        if join.sort == "road" and (other := self._layout.piece(join.piece)):
            return find_centre_line(other)
        if join.sort != "edge":
            return None
        table, (x, y) = self._layout.table, self._way[end].tolist()
        edge, margin = table.nearest_edge((x, y)), self._road.parts[0].width
        rail = np.array([(margin, margin), (table.width - margin, table.depth - margin)])
        rail[:, edge.axis] = table.coordinate(edge, 0)
        return shapely.LineString(rail)

    def _move_end(self, way: Array, end: int, to: Array) -> Array:
        """Returns the way with one end at another point, and the stretch before it eased over."""
        gaps, shift = np.abs(self._along - self._along[end]), to - way[end]
        wanted = min(_LEAST_REACH + _REACH_OF_A_PULL * math.hypot(*shift), gaps.max())
        reach = np.abs(self._held - self._along[end]).min(initial=wanted)
        shares = np.maximum(0, 1 - gaps / max(reach, _STILL)) ** 2
        return np.asarray(way + np.outer(shares, shift))

    def _list_branches(self) -> list[tuple["BendableRoad", list[int]]]:
        """Returns the unlocked roads that end on this one, each with the indices of those ends."""
        if self._branches is None:
            self._branches, here = [], Join("road", self._road.id)
            for other in roads_on(self._layout):
                joins = zip((0, -1), find_joins(self._layout, other), strict=True)
                if not other.locked and (ends := [end for end, join in joins if join == here]):
                    self._branches.append((BendableRoad(self._layout, other), ends))
        return self._branches

    def _follow(self, trunk: "BendableRoad", bent: Array, ends: list[int]) -> Piece:
        """Returns this branch with these ends on its trunk, which now runs along `bent`."""
        way, line = self._way, shapely.LineString(bent)
        for end in ends:
            index = np.hypot(*(trunk._way - way[end]).T).argmin()
            shift = bent[index] - trunk._way[index]
            if math.hypot(*shift) > _STILL:
                way = self._move_end(way, end, nearest_on(line, way[end] + shift))
        if way is self._way:
            return self._road
        return lay_road_along(self._road, way, self._layout.table)


def _fade(shares: Array) -> Array:
    """Returns a bell that is 1 at a share of 0, and falls smoothly to 0 at a share of 1 or -1."""
    return np.asarray(np.cos(np.clip(shares, -1, 1) * math.pi / 2) ** 2).round(9)
