"""The part of the table that is open to a piece."""

import math
from functools import cached_property, lru_cache, reduce
from random import Random
from typing import Any, Self

import numpy as np
import shapely
from numpy.typing import NDArray

from terrain_editor.library.scenery import scenery_on
from terrain_editor.model import Layout, Piece, Table, Value
from terrain_editor.model.base.chance import draw_shares
from terrain_editor.model.base.geometry import NOTHING, TOLERANCE, Array, Shape, polygons_in
from terrain_editor.placement.space.clearance import (
    REACH,
    Bounds,
    Cells,
    ClearanceMap,
    Obstacle,
    map_shapes,
)
from terrain_editor.placement.space.free_area import find_free_area
from terrain_editor.rules.checks.ground import measure_overhang, takes_room
from terrain_editor.rules.rulebook import Rulebook

Mask = NDArray[np.bool_]

LEAST_GAP = 0.05
"""What is left between pieces that may touch, so that rounding never makes them overlap."""
_MAP_ERROR = 0.25  # By how much a clearance map understates a distance, but in narrow gaps.
_SLACK_REACH = 1.5  # Beyond a set distance, it only matters that a point is clear of it.
_LONGEST_AT_ONCE = 144  # On a longer table, a piece is placed in one tile of it.
_TILE = 50
_TILES_COMPARED = 12
_AROUND = 45  # Further than any piece reaches, with its gap.


class Room(Value, frozen=True, eq=False, dict=True):
    """Where one piece may lie. Its tests are exact, but for those that take arrays of points."""

    layout: Layout
    """The board without that piece."""
    within: Shape
    """Where its centre must be."""
    barred: tuple[Shape, ...] = ()
    """The terrain and other areas that it keeps off, by whatever gap it is placed with."""
    distances: tuple[Obstacle, ...] = ()
    """What it keeps a set distance from, whatever its gap."""
    reach: float = REACH
    """How far from what is barred it is mapped. Scorers that look further need a second map."""

    @classmethod
    def among_terrain(cls, layout: Layout) -> Self:
        """Returns the room that is left on the table by the terrain alone, under no other rules."""
        taken = tuple(piece.footprint for piece in layout.pieces if takes_room(piece))
        return cls(layout, layout.table.shape, taken)

    @classmethod
    def under_rules(cls, rulebook: Rulebook, layout: Layout, piece: Piece) -> Self:
        """Returns where the rules let `piece` lie. By any rules, it buries no objective or road."""
        limits = rulebook.list_limits(layout, piece)
        others = [other for other in layout.pieces if other.id != piece.id]
        gaps: dict[str, float] = {}
        for limit in limits:
            gaps |= {key: max(gap, gaps.get(key, 0)) for key, gap in limit.gaps.items()}
        is_solid = takes_room(piece)
        barred = [
            other.footprint
            for other in others
            if other.id in gaps or (is_solid and takes_room(other))
        ]
        areas_barred = (limit.barred for limit in limits if limit.barred is not NOTHING)
        barred += [area for shape in areas_barred for area in polygons_in(shape)]
        if is_solid and not piece.parts[0].bends:
            barred += [road.footprint for road in scenery_on(layout, "road")]
        areas = tuple(limit.within for limit in limits if limit.within is not None)
        return cls(
            layout.but(pieces=tuple(others)),
            _intersect_safely(areas) if areas else layout.table.shape,
            tuple(barred),
            tuple(
                Obstacle(other.footprint, gaps[other.id]) for other in others if other.id in gaps
            ),
        )

    @property
    def table(self) -> Table:
        return self.layout.table

    def narrow_to(self, area: Shape) -> Self:
        """Returns the part of the room in which the piece's centre lies in `area` too."""
        return self.but(within=_intersect_safely((self.within, area)))

    def bar(self, *areas: Shape) -> Self:
        """Returns the room with these areas taken, as if they were terrain."""
        return self.but(barred=(*self.barred, *areas))

    def keep_away(self, distance: float, *shapes: Shape) -> Self:
        """Returns the room in which the piece also stays `distance` from these areas or lines."""
        added = (Obstacle(shape, distance) for shape in shapes)
        return self.but(distances=(*self.distances, *added))

    def pick_tile(self, chance: Random) -> Self:
        """Returns a roomy square of a huge table, so that a piece costs no more to place there.

        The room on a table of any usual size is returned as it is.
        """
        if self.table.length <= _LONGEST_AT_ONCE:
            return self
        low, high = np.reshape(self.within.bounds, (2, 2))
        if not (high - low).max() > _LONGEST_AT_ONCE:
            return self
        points = low + (high - low) * draw_shares(chance, _TILES_COMPARED, 2)
        points = points[shapely.contains_xy(self.within, *points.T)]
        if not len(points):
            return self
        barred = shapely.STRtree(self.barred)
        crowds = barred.query(shapely.box(*(points - 9).T, *(points + 9).T))[0]
        middle = points[np.bincount(crowds, minlength=len(points)).argmin()]
        tile = shapely.box(*(middle - _TILE / 2), *(middle + _TILE / 2))
        window = shapely.box(*_find_window(tile))
        is_near = shapely.intersects(window, [obstacle.shape for obstacle in self.distances])
        return type(self)(
            crop_layout(self.layout, tile),
            self.within & tile,
            tuple(self.barred[index] for index in np.sort(barred.query(window))),
            tuple(self.distances[index] for index in np.flatnonzero(is_near)),
            self.reach,
        )

    def fits(self, piece: Piece, gap: float = LEAST_GAP) -> bool:
        """Tells whether the piece may lie where it is, with at least `gap` round it."""
        if measure_overhang(piece, self.table) > 1e-3:
            return False
        shapes, margins = self._obstacles
        # Shapely takes a distance for each shape, though its stubs allow only one.
        least: Any = np.where(np.isnan(margins), gap, margins) - 1e-6
        if shapely.dwithin(piece.footprint, shapes, least).any():
            return False
        return bool(shapely.intersects_xy(self.within, *piece.centre))

    def find_free_area(self, piece: Piece, gap: float = LEAST_GAP) -> Shape:
        """Returns where the centre of `piece`, turned as it is, can go with `gap` round it."""
        obstacles = {id(shape): Obstacle(shape, gap) for shape in self.barred}
        for obstacle in self.distances:
            known = obstacles.get(id(obstacle.shape))
            if not known or known.margin < obstacle.margin:
                obstacles[id(obstacle.shape)] = obstacle
        return find_free_area(piece, self.table, self.within, obstacles.values())

    def measure_clearance(self, x: Array, y: Array, reach: float = REACH) -> Array:
        """Returns roughly how far each point is from what is barred, up to `reach`."""
        clearance = self._clearance if reach <= self.reach else self._map_barred(reach)
        return np.minimum(clearance.measure(x, y), reach)

    def measure_spare(self, x: Array, y: Array, gap: float) -> Array:
        """Returns roughly how far each point could move before it had no room, or less than `gap`."""
        clearance, slack = self._both_maps.measure(x, y)
        return np.asarray(np.minimum(clearance - gap, slack))

    def may_hold(self, x: Array, y: Array, gaps: Array | float) -> Mask:
        """Tells which points seem to have room, with `gaps` round them. It errs toward yes.

        A negative gap lets a point lie that far inside anything, or that far off the table.
        """
        clearance, slack = self._both_maps.measure(x, y) + _MAP_ERROR
        return np.asarray((clearance > gaps) & (slack > np.minimum(gaps, 0)))

    def find_possible_centres(
        self, x: Array, y: Array, gaps: Array, radius: float
    ) -> NDArray[np.intp]:
        """Returns the indices of the points that might be the centre of a circle, with `gaps` round it.

        This is a quicker test than `may_hold`, and errs further toward yes.
        """
        [inside] = shapely.contains_xy(self.within, x, y).nonzero()
        clearance, slack = self._both_maps.measure_roughly(x[inside], y[inside]) + (0.7 - radius)
        return np.asarray(
            inside[(clearance > gaps[inside]) & (slack > np.minimum(gaps[inside], 0))]
        )

    @cached_property
    def bounds(self) -> Bounds:
        """The bounds of where the piece's centre may be; those of the table, if that is nowhere."""
        bounds = self.within.bounds
        return self.table.shape.bounds if math.isnan(bounds[0]) else bounds

    @cached_property
    def _obstacles(self) -> tuple[NDArray[np.object_], Array]:
        """All that the piece keeps off, and by how far. That is NaN where its own gap decides."""
        shapes = (*self.barred, *(obstacle.shape for obstacle in self.distances))
        margins = [math.nan] * len(self.barred) + [obstacle.margin for obstacle in self.distances]
        return np.fromiter(shapes, object), np.array(margins)

    @cached_property
    def _cells(self) -> Cells:
        """What is worth mapping: the whole of any usual table, but only a part of a huge one."""
        whole = Cells.of_table(self.table)
        is_huge = self.table.length > _LONGEST_AT_ONCE
        return (is_huge and whole.overlap(Cells.around(self.bounds, _AROUND / 2))) or whole

    @cached_property
    def _clearance(self) -> ClearanceMap:
        return self._map_barred(self.reach)

    @cached_property
    def _both_maps(self) -> ClearanceMap:
        """The distance to what is barred, stacked on that to the set distances and the edges."""
        return self._clearance.stack(_map_distances(self.distances, self._cells, self.table))

    def _map_barred(self, reach: float) -> ClearanceMap:
        """Returns a map of the distance to what is barred, which is accurate up to `reach`."""
        return map_shapes(self.barred, self._cells, reach)


@lru_cache(maxsize=4)
def _map_distances(distances: tuple[Obstacle, ...], cells: Cells, table: Table) -> ClearanceMap:
    """Returns a map of how far each point is from breaking a set distance, or leaving the table."""
    return ClearanceMap.blank(cells).with_obstacles(distances, _SLACK_REACH).with_edges(table)


def crop_layout(layout: Layout, area: Shape) -> Layout:
    """Returns the layout without the pieces that are too far from `area` to matter there."""
    left, top, right, bottom = _find_window(area)
    near = tuple(
        piece
        for piece in layout.pieces
        if (box := piece.bounds)[0] < right and box[2] > left and box[1] < bottom and box[3] > top
    )
    return layout if len(near) == len(layout.pieces) else layout.but(pieces=near)


def _find_window(area: Shape) -> Bounds:
    """Returns the bounds of all that could touch a piece whose centre is in `area`."""
    left, top, right, bottom = area.bounds
    return left - _AROUND, top - _AROUND, right + _AROUND, bottom + _AROUND


@lru_cache(maxsize=32)
def _intersect_safely(areas: tuple[Shape, ...]) -> Shape:
    """Returns what the areas share, less the very border, where rounding would decide."""
    inner = reduce(shapely.intersection, areas).buffer(-TOLERANCE, join_style="mitre")
    shapely.prepare(inner)
    return inner
