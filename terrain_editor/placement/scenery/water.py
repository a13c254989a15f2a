"""Proposes rivers and streams that cross the roads squarely and keep well away from other water."""

import math
from collections.abc import Iterator
from random import Random

import numpy as np
import shapely

from terrain_editor.model import Layout, Points
from terrain_editor.model.base.geometry import Shape, distances, smooth_curve
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.placement.scenery.meander import propose_courses
from terrain_editor.placement.scenery.meetings import (
    find_meetings,
    measure_awkwardness,
    square_to_roads,
)
from terrain_editor.placement.scenery.plan import (
    VERGE,
    list_coming_roads,
    list_points_along,
    plan_land,
)
from terrain_editor.placement.space.room import Room

_FAR = 26  # Inches from other water beyond which further is no better.
_SIDE_BY_SIDE = 15  # Inches between two rivers, on a table of the usual size.
_ASKEW = 15  # Degrees off square, beyond which a road would have to swerve onto its bridge.
_AWKWARD = 6
_MOST_TRIED = 600  # Inches of course.


def propose_watercourses(
    layout: Layout,
    room: Room,
    width: float,
    chance: Random,
    longest: float,
    half: Shape,
    insists: bool,
) -> Iterator[Points]:
    """Yields the bends of rivers or streams, the best first, that aim to be no more than `longest`.

    Those that only cut off a corner do so in the player's `half`. Beside a river that crosses the
    table there are no others, unless the player `insists` on having one.
    """
    plan, rivers, table = plan_land(layout), layout.of_kind(*WATERWAYS), layout.table
    if not rivers and plan.valley_line.length <= longest:
        yield plan.valley
    roads = list_coming_roads(layout)
    verges = list_points_along(roads)
    water = list_points_along([river.footprint for river in rivers])[::2]
    tries = min(4, math.ceil(_MOST_TRIED / table.length))  # On a long table each costs more.
    # Two that both crossed the table would run side by side, however far apart.
    crossed = max((river.size for river in rivers), default=0)
    least = min(table.width, table.depth)
    may_cross = longest > least and (insists or crossed < least)
    across = list(propose_courses(room, width, chance, across=True, tries=tries * may_cross))
    corners = propose_courses(
        room,
        width,
        chance,
        across=False,
        tries=tries if rivers and not insists else 2 * tries,
        longest=longest,
        corners_in=half,
    )

    def score(bends: Points) -> float:
        line = shapely.LineString(bends)
        points = list_points_along([line])
        from_roads = distances(verges, points).min(axis=0, initial=np.inf)
        along_roads = line.length * (from_roads < VERGE + width / 2).mean()
        awkward = max(0, along_roads - 8) + measure_awkwardness(line, roads)
        whim = chance.uniform(0, 4) + 2 * (bends in across)
        return float(distances(water, points).min(initial=_FAR) - awkward + whim)

    for bends in sorted([*across, *corners], key=score, reverse=True):
        yield from dict.fromkeys((square_to_roads(bends, roads), bends))


def spoils_the_land(layout: Layout, bends: Points, width: float) -> bool:
    """Tells whether a new river would run close beside another, or hinder a road."""
    others = [other.footprint for other in layout.of_kind(*WATERWAYS)]
    if not others and bends == plan_land(layout).valley:
        return False
    line, roads = shapely.LineString(smooth_curve(bends)), list_coming_roads(layout)
    least = min(_SIDE_BY_SIDE, layout.table.length / 4.5)
    if shapely.dwithin(others, line, least + width / 2).any():
        return True
    mouths = line.boundary  # The banks flare where the water leaves the table at a slant.
    if shapely.dwithin(roads, mouths, VERGE + 1.5 * width).any():
        return True
    meetings = find_meetings(line, roads)
    touched = shapely.dwithin(roads, line, VERGE + width / 2).sum()
    if touched > len(meetings) or any(meeting.skew > _ASKEW for meeting in meetings):
        return True
    return measure_awkwardness(line, roads) > (0 if others else _AWKWARD)
