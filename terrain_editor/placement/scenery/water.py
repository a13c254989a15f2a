"""Where water belongs: across the roads and not along them, and well away from other water."""

import math
from collections.abc import Iterator
from random import Random

import shapely

from terrain_editor.editing.courses import crossings_of
from terrain_editor.model import Layout, Piece, Points
from terrain_editor.model.terrain import WATERWAYS
from terrain_editor.placement.meander import courses
from terrain_editor.placement.room import Room
from terrain_editor.placement.scenery.plan import plan_of

_FAR = 26  # Inches from other water beyond which further is no better.
_BESIDE = 9
_MOST_TRIED = 600  # Inches of course.
_SAME_CROSSING = 7


def watercourses(
    layout: Layout, room: Room, width: float, chance: Random, short: bool
) -> Iterator[Points]:
    """The bends of courses, the best first. A `short` one only cuts off a corner."""
    plan = plan_of(layout)
    if not short and not layout.of_kind(*WATERWAYS):
        yield plan.valley
    water = shapely.GeometryCollection([each.footprint for each in layout.of_kind(*WATERWAYS)])
    # Each leaves less room for the next. On a long table every try costs more, so there are fewer.
    tries = min(4 * max(1, len(water.geoms)), math.ceil(_MOST_TRIED / layout.table.length))
    banks = water.buffer(_BESIDE, quad_segs=1)
    across = [] if short else list(courses(room, width, chance, across=True, tries=tries))
    corners = courses(room, width, chance, across=False, tries=2 * tries)

    def merit(bends: Points) -> float:
        line = shapely.LineString(bends)
        along_roads = line.buffer(width / 2, quad_segs=1).intersection(plan.corridor).area / width
        apart = min(_FAR, line.distance(water)) if water else 0
        apart -= line.intersection(banks).length
        return apart - 0.8 * max(0, along_roads - 6) + chance.uniform(0, 4) + 2 * (bends in across)

    yield from sorted([*across, *corners], key=merit, reverse=True)


def road_crossings(layout: Layout, river: Piece) -> list[float]:
    """The shares of its length at which planned roads meet it and have no crossing yet."""
    line = river.on_table(river.parts[0].line)
    decks = [river.on_table(part.shape) for part in crossings_of(river)]
    meetings = (shapely.get_parts(line.intersection(road)) for road in plan_of(layout).roads)
    return [
        line.project(point.centroid, normalized=True)
        for points in meetings
        for point in points
        if point and not shapely.dwithin(decks, point, _SAME_CROSSING).any()
    ]
