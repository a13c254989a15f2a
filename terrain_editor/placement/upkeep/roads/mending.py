"""Mends the roads that an edit broke, and then those that branch from them."""

import math
from contextlib import suppress
from itertools import combinations

import numpy as np
import shapely

from terrain_editor.editing.courses import bends_of, course_through
from terrain_editor.editing.symmetry import sync_twins
from terrain_editor.library.scenery import roads_on
from terrain_editor.model import Kind, Layout, Piece, TerrainError
from terrain_editor.model.base.geometry import NOTHING, Shape
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.upkeep.changes import Edit
from terrain_editor.placement.upkeep.roads import ends, faults
from terrain_editor.placement.upkeep.roads.joins import (
    Join,
    find_centre_line,
    find_joins,
    mark_points_near,
    trace_road,
)
from terrain_editor.placement.upkeep.roads.repairing import Fault, repair_road

_MOST_REPAIRS = 6  # Of one road, after which it is taken up.
_OFF_CENTRE = 0.2  # From the middle of a crossing.
_WIDEST_LANE = 2.8
_LANE = 0.625  # Of the width of a road.
_END_MOVED = 0.3
_OLD_OVERLAP = 0.3
_LOST = Join("road")
"""What an end leads to where its road was cut: some road, but none that there is."""


def mend_roads(edit: Edit, layout: Layout) -> Layout:
    """Returns the layout with every road that the edit broke joined up, and clear of terrain."""
    if not roads_on(layout):
        return layout
    mender = _Mender(edit, layout)
    while mender.mend_next():
        continue
    return _splice_corners(layout, mender.layout)


def _splice_corners(edited: Layout, mended: Layout) -> Layout:
    """Makes one road of any two that mending has left to end on each other."""
    roads = sorted(filter(_may_take_up, roads_on(mended)), key=_rank)
    for road, other in combinations(roads, 2):
        is_mended = road not in edited.pieces or other not in edited.pieces
        if is_mended and not (road.locked or other.locked or road.twin or other.twin):
            spliced = ends.splice_roads(mended, road, other)
            if spliced and not faults.list_overlaps(mended, spliced):
                mended = mended.without_pieces([other.id]).with_pieces([spliced])
                return _splice_corners(edited, mended)
    return mended


def _rank(road: Piece) -> tuple[float, float]:
    """Returns a key that sorts the widest road first, and of those the longest."""
    return -road.parts[0].width, -road.parts[0].line.length


class _Mender:
    """Works through a board's roads, one fault at a time and the widest and longest road first."""

    def __init__(self, edit: Edit, layout: Layout) -> None:
        self.layout, self._edit = layout, edit
        self._joins = {road.id: self._recall_joins(road) for road in roads_on(layout)}
        """What the two ends of each road should lead to."""
        self._repairs = dict.fromkeys(self._joins, 0)

    def mend_next(self) -> bool:
        """Deals with one fault, and returns False if there was none."""
        for road in sorted(filter(self._may_mend, roads_on(self.layout)), key=_rank):
            if fault := self._find_fault(road):
                self._repairs[road.id] += 1
                self._mend(road, fault)
                return True
        return False

    def _recall_joins(self, road: Piece) -> list[Join]:
        """Returns what the road led to before, but for an end that the user has just put elsewhere."""
        now, old = find_joins(self.layout, road), self._edit.recall_road(road)
        if not old:
            return list(now)
        then, change = find_joins(self._edit.before, old), self._edit.changes.get(road.id)
        if not change or change.motion:
            return list(then)
        old_way, way = trace_road(old), trace_road(road)
        return [
            now[end] if math.dist(old_way[end], way[end]) > _END_MOVED else then[end]
            for end in (0, -1)
        ]

    def _may_mend(self, road: Piece) -> bool:
        """Tells whether the road may change. One that the user drew does so only to stay joined."""
        is_just_placed = _is_drawn(road, self.layout) and road.id in self._edit.changes
        return not (road.locked or is_just_placed) and self._repairs[road.id] <= _MOST_REPAIRS

    def _find_fault(self, road: Piece) -> Fault | None:
        """Returns what is wrong with the road, or `None` if nothing is that the edit caused."""
        way, patches = trace_road(road), self._list_new_overlaps(road)
        reach = road.parts[0].width / 2 + 0.6
        crossings = [
            crossing
            for crossing in faults.list_own_crossings(self._edit, self.layout, road)
            if (miss := faults.measure_miss(road, crossing)) > _OFF_CENTRE
            and (miss < reach or any(map(self._is_water, patches)))
        ]
        if _is_drawn(road, self.layout):
            patches = list(filter(self._is_water, patches)) if crossings else []
        marks = [*patches, *(crossing.shape.centroid for crossing in crossings)]
        spots = shapely.points(way)
        is_broken = mark_points_near(way, marks, reach)
        is_broken[[shapely.distance(patch, spots).argmin() for patch in patches]] = True
        if road.id in self._edit.changes and not _is_drawn(road, self.layout):
            is_broken |= ~shapely.dwithin(self.layout.table.shape, spots, _END_MOVED / 10)
        for end, join in zip((0, -1), self._joins[road.id], strict=True):
            is_broken[end] |= not faults.is_still_joined(
                self._edit, self.layout, road, way[end], join
            )
        return Fault(way, is_broken, crossings) if is_broken.any() else None

    def _list_new_overlaps(self, road: Piece) -> list[Shape]:
        """Returns where the road lies on terrain, less where it did so before the edit."""
        patches, old = faults.list_overlaps(self.layout, road), self._edit.recall_road(road)
        if not patches or not old:
            return patches
        earlier = shapely.union_all(faults.list_overlaps(self._edit.before, old))
        excused = earlier.buffer(_OLD_OVERLAP) if earlier else NOTHING
        return [patch for patch in patches if not excused.covers(patch)]

    def _is_water(self, patch: Shape) -> bool:
        """Tells whether a patch of a road lies in a river or a stream."""
        rivers = self.layout.of_kind(Kind.RIVER, Kind.STREAM)
        return any(river.footprint.intersects(patch) for river in rivers)

    def _mend(self, road: Piece, fault: Fault) -> None:
        """Takes the least step that deals with the fault: a trim, a detour, or at last a cut."""
        if self._repairs[road.id] > _MOST_REPAIRS:
            self._give_up(road, None)
        elif narrowed := self._fit_to_crossings(road):
            self._put(road, narrowed)
        elif not self._mend_an_end(road, fault):
            repaired = repair_road(self.layout, road, self._joins[road.id], fault)
            if not repaired and self._edit.terrain_changes:
                repaired = self._squeeze_through(road, fault)
            if repaired:
                is_worth_having = repaired.parts[0].line.length >= ends.SHORTEST
                self._put(road, repaired if is_worth_having else None)
            else:
                self._give_up(road, fault)

    def _fit_to_crossings(self, road: Piece) -> Piece | None:
        """Returns the road no wider than its crossing, if the edit has made that too narrow for it."""
        own = faults.list_own_crossings(self._edit, self.layout, road)
        narrowest = min((crossing.width for crossing in own if crossing.width), default=math.inf)
        return self._narrow(road, narrowest)

    def _squeeze_through(self, road: Piece, fault: Fault) -> Piece | None:
        """Returns the road repaired at the width of a lane, if it is wider and a lane has room."""
        width = road.parts[0].width
        narrow = self._narrow(road, _LANE * width) if width > _WIDEST_LANE else None
        return repair_road(self.layout, narrow, self._joins[road.id], fault) if narrow else None

    def _narrow(self, road: Piece, width: float) -> Piece | None:
        """Returns the road at a lesser width, or `None` if it is no wider or its width is fixed."""
        band, *others = road.table_parts
        if width < band.width and _may_take_up(road) and not road.is_owned:
            with suppress(TerrainError):
                band = course_through(band.but(width=width), bends_of(band), self.layout.table)
                return road.with_table_parts([band, *others])
        return None

    def _mend_an_end(self, road: Piece, fault: Fault) -> bool:
        """Deals with an end that only just misses its goal, or has none. Returns whether it did."""
        for end, join in zip((0, -1), self._joins[road.id], strict=True):
            if faults.is_still_joined(self._edit, self.layout, road, fault.way[end], join):
                continue
            goal = self.layout.piece(join.piece)
            line: Shape = self.layout.table.shape.boundary
            if join.sort == "road" and goal and goal.parts[0].path:
                line = find_centre_line(goal)
            elif join.sort == "house" and goal and goal.kind in BUILT:
                continue
            elif join.sort != "edge":
                self._finish_end(road, end)
                return True
            if met := ends.meet_line(self.layout, road, end, line):
                self._put(road, met)
                return True
        return False

    def _finish_end(self, road: Piece, end: int) -> None:
        """Gives a lost end something else to lead to, or else takes the road up."""
        if not _may_take_up(road):
            self._joins[road.id][end] = Join("nothing")
            return
        is_lane = {join.sort for join in self._joins[road.id]} == {"road", "house"}
        finished = ends.finish_end(self.layout, road, end, may_lead_on=not is_lane)
        join = find_joins(self.layout, finished)[end] if finished else _LOST
        self._joins[road.id][end] = _LOST if join.sort == "nothing" else join
        is_cut_off = all(join.sort == "house" for join in self._joins[road.id])
        self._put(road, None if is_cut_off else finished)

    def _give_up(self, road: Piece, fault: Fault | None) -> None:
        """Deals with a road for which there is no way: it goes back, or is cut at the fault."""
        old = self._edit.recall_road(road)
        if old and road.id in self._edit.changes and not self._edit.terrain_changes:
            self._joins[road.id] = list(find_joins(self._edit.before, old))
            self._put(road, old)
            self._repairs[road.id] = _MOST_REPAIRS + 1
        elif not _may_take_up(road):
            self._repairs[road.id] = _MOST_REPAIRS + 1
        elif fault:
            self._cut(road, fault)
        else:
            self._put(road, None)

    def _cut(self, road: Piece, fault: Fault) -> None:
        """Takes out the first broken stretch of a road. What is left on each side has a lost end."""
        first = int(fault.is_broken.argmax())
        after = first + int(np.append(fault.is_broken[first:], False).argmin())
        start, end = self._joins[road.id]
        if after - first == 1 and first in (0, len(fault.way) - 1):
            self._finish_end(road, -1 if first else 0)
            return
        sides = (fault.way[:first], [start, _LOST]), (fault.way[after:], [_LOST, end])
        ids = [road.id, *self._edit.pick_fresh_ids(self.layout)]
        layout = self.layout.without_pieces([road.id])
        for way, joins in sides:
            if part := ends.lay_part_of_road(layout, road, way):
                key = ids.pop(0)
                layout = layout.with_pieces([part.but(id=key, twin="")])
                self._joins[key], self._repairs[key] = joins, self._repairs[road.id]
        self.layout = layout

    def _put(self, road: Piece, mended: Piece | None) -> None:
        """Puts the mended road in place, or takes it up. Its twin is given the same shape to try."""
        if not mended:
            if _may_take_up(road):
                self.layout = self.layout.without_pieces([road.id])
            else:
                self._repairs[road.id] = _MOST_REPAIRS + 1
            return
        layout, twin = self.layout.with_pieces([mended]), self.layout.piece(road.twin)
        if twin and self._may_mend(twin) and not self._repairs[twin.id]:
            layout = sync_twins(self.layout, layout)
            self._joins[twin.id] = [self._mirror(join) for join in self._joins[road.id]]
        self.layout = layout

    def _mirror(self, join: Join) -> Join:
        """Returns what the twin of a road with this join leads to."""
        goal = self.layout.piece(join.piece)
        return Join(join.sort, goal.twin or goal.id) if goal else join


def _is_drawn(road: Piece, layout: Layout) -> bool:
    """Tells whether a person put the road there. Older files show that only for one that is terrain."""
    was_rolled = road.turn is not None and road.player not in layout.progress.people
    return road.by_hand or (road.kind is Kind.ROAD and not was_rolled)


def _may_take_up(road: Piece) -> bool:
    """Tells whether a road may be cut or removed, as one that counts in the game may not."""
    return road.kind is Kind.DECORATION and not road.by_hand
