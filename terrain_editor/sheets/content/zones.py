"""How to mark out the deployment zones and the territories with a tape."""

import math
from itertools import pairwise

import shapely

from terrain_editor.editing.courses import is_on_table_edge
from terrain_editor.model import Edge, Layout, Player, Point
from terrain_editor.model.base.geometry import Shape, polygons_in
from terrain_editor.model.base.value import PLAYERS
from terrain_editor.sheets.tape.spots import spot_at
from terrain_editor.sheets.wording import reading_text, spot_text

_SHORTEST_SIDE = 3  # Of a zone, in inches. Shorter ones make up a curve.


def describe_deployment(layout: Layout) -> str:
    """Returns sentences on each zone that is a plain strip, and on where the territories meet."""
    strips = (_describe_strip(layout, player) for player in PLAYERS)
    return " ".join(filter(None, (*strips, _describe_territories(layout))))


def measure_zone(layout: Layout, player: Player) -> dict[Shape, str]:
    """Returns the readings to write on the map for a zone, by the side or corner that each is of.

    A plain strip gets none, since the sheet's text describes it.
    """
    if _describe_strip(layout, player):
        return {}
    readings: dict[Shape, str] = {}
    for area in polygons_in(layout.zone_of(player).simplify(0.01)):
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
        if texts := [
            reading_text(reading, units) for reading in readings if reading.rounded(units)
        ]:
            corners[shapely.Point(corner)] = ", ".join(texts)
    return corners


def _describe_strip(layout: Layout, player: Player) -> str:
    """Returns how deep a player's zone is if it is a strip along one edge, or else nothing."""
    table, units, zone = layout.table, layout.units, layout.zone_of(player)
    if zone.is_empty:
        return ""
    corners = shapely.get_coordinates(zone).tolist()
    for edge in Edge:
        depth = max(table.distance_from_edge(edge, corner) for corner in corners)
        if abs(zone.area - depth * (table.depth, table.width)[edge.axis]) < 0.1:
            name = layout.player_name(player)
            return (
                f"{name} deploys within {units.tape_text(depth)}{units.suffix} of the {edge} edge."
            )
    return ""


def _describe_territories(layout: Layout) -> str:
    """Returns where the line between the territories starts and ends, if it is one straight line."""
    if len(layout.divider) != 2:
        return ""
    start, end = (_locate_on_border(layout, point) for point in layout.divider)
    return f"The territories meet on the dash-dot line, which starts {start} and ends {end}."


def _locate_on_border(layout: Layout, point: Point) -> str:
    """Returns where a point on the table's border is, such as `on the West edge, 22 from North`."""
    table = layout.table
    edges = sorted(
        table.nearest_edges(point), key=lambda edge: table.distance_from_edge(edge, point)
    )
    return spot_text(spot_at(layout, "end", point, *edges), layout.units)
