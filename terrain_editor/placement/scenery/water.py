"""Proposes rivers and streams that cross the roads and keep well away from other water."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
import shapely

from terrain_editor.editing.courses import crossings_of
from terrain_editor.model import Layout, Piece, Points
from terrain_editor.model.base.geometry import distances
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.placement.scenery.meander import propose_courses
from terrain_editor.placement.scenery.plan import VERGE, list_points_along, plan_land
from terrain_editor.placement.space.room import Room

_FAR = 26  # Inches from other water beyond which further is no better.
_BESIDE = 9
_MOST_TRIED = 600  # Inches of course.
_SAME_CROSSING = 7


def propose_watercourses(
    layout: Layout, room: Room, width: float, chance: Random, short: bool
) -> Iterator[Points]:
    """Yields the bends of rivers or streams, the best first. A `short` one only cuts off a corner."""
    plan, rivers = plan_land(layout), layout.of_kind(*WATERWAYS)
    if not short and not rivers:
        yield plan.valley
    water = list_points_along([river.footprint for river in rivers])[::2]
    # Each leaves less room for the next. On a long table every try costs more, so there are fewer.
    tries = min(4 * max(1, len(rivers)), math.ceil(_MOST_TRIED / layout.table.length))
    across = [] if short else list(propose_courses(room, width, chance, across=True, tries=tries))
    corners = propose_courses(room, width, chance, across=False, tries=2 * tries)

    def score(bends: Points) -> float:
        line = shapely.linestrings(bends)
        points = list_points_along([line])
        from_roads = distances(plan.road_points, points).min(axis=0, initial=np.inf)
        from_water = distances(water, points).min(axis=0, initial=_FAR)
        along_roads = line.length * (from_roads < VERGE + width / 4).mean()
        apart = from_water.min() - line.length * (from_water < _BESIDE).mean()
        whim = chance.uniform(0, 4) + 2 * (bends in across)
        return float(apart - 0.8 * max(0, along_roads - 6) + whim)

    yield from sorted([*across, *corners], key=score, reverse=True)


def find_unbridged_roads(layout: Layout, river: Piece) -> list[float]:
    """Returns the shares of a river's length at which planned roads meet it with no crossing yet."""
    line = river.on_table(river.parts[0].line)
    decks = [river.on_table(part.shape) for part in crossings_of(river)]
    meetings = shapely.get_parts(shapely.intersection(line, plan_land(layout).roads))
    return [
        line.project(meeting.centroid, normalized=True)
        for meeting in meetings
        if meeting and not shapely.dwithin(decks, meeting, _SAME_CROSSING).any()
    ]
