"""How to mark out the deployment zones and the territories with a tape."""

import math
from collections.abc import Iterator
from itertools import pairwise

import shapely

from terrain_editor.drawing.labels.markings import side_title
from terrain_editor.editing.courses import is_on_table_edge
from terrain_editor.library.missions.known import has_missions, mission_of, territories_of
from terrain_editor.model import Layout, Mission, Player, Point
from terrain_editor.model.base.english import join_words
from terrain_editor.model.base.geometry import Shape, polygons_in
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.sheets.content.mission.ground_words import (
    describe_ground,
    is_rectangle,
    length_text,
)
from terrain_editor.sheets.tape.spots import Reading, end_on_border, spot_at
from terrain_editor.sheets.wording import reading_text, spot_text

_SHORTEST_SIDE = 3  # Of a zone, in inches. Shorter ones make up a curve.


def describe_deployment(layout: Layout) -> str:
    """Returns sentences on each zone that words can describe, and on where the territories meet."""
    return " ".join(filter(None, (*_describe_zones(layout), _describe_divider(layout))))


def _describe_zones(layout: Layout) -> Iterator[str]:
    """Yields where each player deploys, unless their zone is too intricate for words."""
    if (mission := mission_of(layout)) and mission.from_enemy:
        yield from _describe_territories(layout, mission)
        return
    for player in PLAYERS:
        if where := describe_ground(layout, layout.zone_of(player)):
            yield f"{side_title(layout, player)} deploys {where}."


def _describe_territories(layout: Layout, mission: Mission) -> Iterator[str]:
    """Yields where each territory lies, and then how much of it is for deploying in."""
    territories, zones = territories_of(layout, mission), list(map(layout.zone_of, PLAYERS))
    for player, territory in zip(PLAYERS, territories, strict=True):
        where = describe_ground(layout, territory) or "as on the map"
        yield f"{side_title(layout, player)} has the territory {where}."
    if sum(shapely.area(territories)) - sum(shapely.area(zones)) < 1:
        yield "Each deploys anywhere in their own."
        return
    gap = length_text(layout, mission.from_enemy)
    yield f"Each deploys in their own, over {gap} from the enemy's."
    if all(_is_strip(layout, zone) for zone in zones):
        yield f"That is {join_words((describe_ground(layout, zone) for zone in zones), 'or')}."


def measure_zone(layout: Layout, player: Player) -> dict[Shape, str]:
    """Returns the readings to write on the map for a zone, by the side or corner that each is of.

    Where the sheet's text serves better there are none: for a plain strip, a mission's rectangle,
    and a zone that follows from a territory.
    """
    mission, zone = mission_of(layout), layout.zone_of(player)
    if mission and mission.from_enemy:
        if describe_ground(layout, territories_of(layout, mission)[player - 1]):
            return {}
    elif _is_strip(layout, zone) or (has_missions(layout) and is_rectangle(zone)):
        return {}
    readings: dict[Shape, str] = {}
    for area in polygons_in(zone.simplify(0.01)):
        for start, end in pairwise(area.exterior.coords):
            readings |= _measure_side(layout, (start[0], start[1]), (end[0], end[1]))
    return readings


def _measure_side(layout: Layout, start: Point, end: Point) -> dict[Shape, str]:
    """Returns one reading for a zone's side that is square to the table, or else its corners'.

    A side that is very short, or lies along the table's edge, gets none.
    """
    units, middle = layout.units, ((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
    if math.dist(start, end) < _SHORTEST_SIDE or is_on_table_edge(layout.table, middle):
        return {}
    for reading in spot_at(layout, "side", middle).readings:
        if abs(start[reading.edge.axis] - end[reading.edge.axis]) < 0.01:
            return {shapely.LineString([start, end]): reading_text(reading, units)}
    corners: dict[Shape, str] = {}
    for corner in (start, end):
        readings = spot_at(layout, "corner", corner).readings
        needed = (reading for reading in readings if not _reaches_an_edge(layout, reading))
        if texts := [reading_text(reading, units) for reading in needed]:
            corners[shapely.Point(corner)] = ", ".join(texts)
    return corners


def _reaches_an_edge(layout: Layout, reading: Reading) -> bool:
    """Tells whether a reading's point lies on the edge that it is taken from, or on the opposite one."""
    across = layout.table.line_of(reading.edge).distance(
        layout.table.line_of(reading.edge.opposite)
    )
    return not layout.units.round_to_tape(min(reading.inches, across - reading.inches))


def _is_strip(layout: Layout, zone: Shape) -> bool:
    """Tells whether a zone is a rectangle that lies all along one edge."""
    table = layout.table
    return is_rectangle(zone) and (table.shape - zone).envelope.area + zone.area < table.area + 0.1


def _describe_divider(layout: Layout) -> str:
    """Returns where the line between the territories starts and ends, if it is one straight line."""
    if len(layout.divider) != 2:
        return ""
    start, end = (spot_text(end_on_border(layout, point), layout.units) for point in layout.divider)
    return f"The territories meet on the dash-dot line, which starts {start} and ends {end}."
