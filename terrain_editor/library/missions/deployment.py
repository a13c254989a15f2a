"""A mission or a deployment map puts zones and objectives on a table of any size."""

from functools import lru_cache
from typing import Literal

import numpy as np
import shapely

from terrain_editor.library.games import game_of
from terrain_editor.library.missions.known import (
    find_mission_key,
    known_missions,
    mission_of,
    placing_of,
    scale_to_table,
    territories_of,
    turn_about,
)
from terrain_editor.library.missions.objectives import list_placed_markers, with_fixed_markers
from terrain_editor.library.missions.special_feature import (
    find_special_feature,
    wanted_feature,
    with_special_feature,
    without_special_feature,
)
from terrain_editor.model import (
    Edge,
    Kind,
    Layout,
    Mission,
    Player,
    Table,
    TerrainError,
    Zone,
)
from terrain_editor.model.base.geometry import (
    Shape,
    as_points,
    holes_of,
    outline_of,
    oval,
    polygons_in,
)
from terrain_editor.model.base.units import UnitName
from terrain_editor.model.base.value import PLAYERS

FITS_ANY_TABLE = "table-edges"
_THINNEST_ZONE = 2.9  # Inches. A unit could not deploy in less.
_box = lru_cache(maxsize=16)(shapely.box)  # Every check asks for the same few.


def facing_as_deployed(layout: Layout) -> Layout:
    """Returns the layout with the players at the edges that its map deploys them along, if it names any."""
    mission = mission_of(layout)
    return layout.but(edges=mission.edges) if mission and mission.edges else layout


def home_edge(layout: Layout, player: Player) -> Edge:
    """Returns the table edge at which a player stands."""
    edges = (Edge.WEST, Edge.EAST) if layout.faces_west_east else (Edge.SOUTH, Edge.NORTH)
    return edges[player - 1]


def side_of(layout: Layout, player: Player) -> Edge:
    """Returns the edge that a player's zone lies toward, which names their side."""
    zone = layout.zone_of(player)
    if zone.is_empty:
        return home_edge(layout, player)
    x = zone.centroid.x / layout.table.width - 0.5
    y = zone.centroid.y / layout.table.depth - 0.5
    if abs(x) > abs(y) + 0.01:
        return Edge.WEST if x < 0 else Edge.EAST
    return Edge.NORTH if y < 0 else Edge.SOUTH


def side_names(layout: Layout) -> list[str]:
    """Returns what the two sides are called: their compass names, or the players' if those are the same."""
    names = [side_of(layout, player).title() for player in PLAYERS]
    return names if names[0] != names[1] else [layout.player_name(player) for player in PLAYERS]


def half_of(layout: Layout, player: Player) -> Shape:
    """Returns the half of the table that is nearest to a player's own edge."""
    return _half_along(layout, home_edge(layout, player))


def halves_of(layout: Layout) -> tuple[Shape, Shape]:
    """Returns the players' halves: by where their zones lie, if those are opposite."""
    first, second = (side_of(layout, player) for player in PLAYERS)
    if first is not second.opposite:
        first = home_edge(layout, 1)
    return _half_along(layout, first), _half_along(layout, first.opposite)


def _half_along(layout: Layout, edge: Edge) -> Shape:
    width, depth = layout.table.width, layout.table.depth
    return _box(
        *{
            Edge.NORTH: (0, 0, width, depth / 2),
            Edge.SOUTH: (0, depth / 2, width, depth),
            Edge.WEST: (0, 0, width / 2, depth),
            Edge.EAST: (width / 2, 0, width, depth),
        }[edge]
    )


def centre_line(layout: Layout) -> Shape:
    """Returns the line across the table that is half way between the two players."""
    (x, y), table = layout.table.centre, layout.table
    ends = [(x, 0), (x, table.depth)] if layout.faces_west_east else [(0, y), (table.width, y)]
    return shapely.LineString(ends)


def centre_strip(layout: Layout, reach: float, margin: float = 0) -> Shape:
    """Returns the part of the table within `reach` of the centre line, less `margin` at both its ends."""
    x, y = layout.table.centre
    wide, deep = (reach, y - margin) if layout.faces_west_east else (x - margin, reach)
    wide, deep = min(wide, x), min(deep, y)
    if min(wide, deep) <= 0:
        return shapely.Polygon()
    return _box(x - wide, y - deep, x + wide, y + deep)


def zones_from(shape: Shape, player: Player) -> list[Zone]:
    """Returns a zone of the player's for each polygon of `shape`."""
    return [Zone(player, outline_of(area), holes_of(area)) for area in polygons_in(shape)]


def deploy(layout: Layout, name: str) -> Layout:
    """Returns the layout with a named mission's zones, fixed objectives and special feature.

    Locked objectives stay.
    """
    key = find_mission_key(layout, name)
    mission = known_missions(layout)[key]
    if key != layout.deployment:
        layout = _face_for_mission(without_special_feature(layout), key)
    if not _fits(layout, mission):
        smaller_h = ", a smaller H" if "H" in mission.from_sides else ""
        raise TerrainError(
            f"A {layout.table.label} table leaves no room for {mission.name} deployment zones. "
            f"Choose a larger table{smaller_h} or another deployment map."
        )
    first, second = _lay_out_zones(layout, mission)
    has_areas = game_of(layout).objectives.form == "areas"
    divider = as_points(scale_to_table(layout, mission, mission.divider)) if has_areas else ()
    zones = (*zones_from(first, 1), *zones_from(second, 2))
    deployed = layout.but(deployment=key, zones=zones, divider=divider)
    return with_special_feature(with_fixed_markers(deployed))


def _face_for_mission(layout: Layout, key: str) -> Layout:
    """Seats the players as their game's mission does, and undoes the seating of the one before."""
    own = game_of(layout).missions
    old, new = (own[name].edges if name in own else "" for name in (layout.deployment, key))
    return layout.but(edges=new or "long") if old or new else layout


def redeploy(layout: Layout, before: Layout) -> Layout:
    """Fits the zones of `before` to the table and edges of `layout`. Too small a table gets strips."""
    if _zone_inputs(layout) == _zone_inputs(before):
        return layout
    if mission_of(layout):
        fitted = deploy_or_edges(_recentre_feature(layout, before), layout.deployment)
        if placing_of(fitted):
            placed = (marker for marker in list_placed_markers(layout) if not marker.locked)
            return fitted.with_added_pieces(*placed)
        if fitted.of_kind(Kind.OBJECTIVE) or wanted_feature(layout):
            return fitted
        return layout.but(zones=fitted.zones, divider=fitted.divider, deployment=fitted.deployment)
    scale = np.divide(layout.table.centre, before.table.centre)
    zones: list[Zone] = []
    for zone in layout.zones:
        zones += zones_from(
            shapely.transform(zone.shape, lambda points: points * scale), zone.player
        )
    return layout.but(
        zones=tuple(zones), divider=as_points(np.reshape(layout.divider, (-1, 2)) * scale)
    )


def _recentre_feature(layout: Layout, before: Layout) -> Layout:
    """Moves the special feature of `before` to the centre of the table of `layout`."""
    piece = find_special_feature(before)
    return layout.with_pieces([piece.at(layout.table.centre)]) if piece else layout


def deploy_or_edges(layout: Layout, name: str) -> Layout:
    """Deploys a named mission, or plain strips along the edges if the table is too small for it."""
    mission = known_missions(layout)[name]
    zones = _lay_out_zones(layout, mission)
    has_room = not any(map(is_too_thin, zones))
    return deploy(layout, name if mission.required or has_room else FITS_ANY_TABLE)


def is_too_thin(zone: Shape) -> bool:
    """Tells whether a zone is nowhere deep enough for a unit, as on too small a table."""
    return bool(zone.buffer(-_THINNEST_ZONE / 2).is_empty)


def depends_on_h(layout: Layout) -> bool:
    """Tells whether the zones of a board's map are measured in the unit H."""
    mission = mission_of(layout)
    return bool(mission and "H" in mission.from_sides)


def _zone_inputs(layout: Layout) -> object:
    """Returns all that the shape of a map's zones depends on, so that two layouts can be compared."""
    return layout.table, layout.edges, layout.h_mm


def _fits(layout: Layout, mission: Mission) -> bool:
    """Tells whether the board's table leaves each player some of a mission's zone."""
    return all(zone.area >= 1 for zone in _lay_out_zones(layout, mission))


def _lay_out_zones(layout: Layout, mission: Mission) -> tuple[Shape, Shape]:
    """Returns the shapes of the two players' zones under a mission, on this board's table."""
    return _lay_out_bare_zones(layout.table, layout.edges, layout.unit, layout.h_mm, mission)


@lru_cache(maxsize=64)
def _lay_out_bare_zones(
    table: Table, edges: Literal["long", "short"], unit: UnitName, h_mm: int, mission: Mission
) -> tuple[Shape, Shape]:
    """Does the work of `_lay_out_zones` from all that it depends on. Each new board asks three times."""
    layout = Layout(table=table, edges=edges, unit=unit, h_mm=h_mm)
    first, second = territories_of(layout, mission)
    zone = _keep_distances(layout, mission, first, second)
    if not mission.zones:
        return zone, turn_about(layout, zone)
    return zone, _keep_distances(layout, mission, second, first)


def _keep_distances(layout: Layout, mission: Mission, own: Shape, enemy: Shape) -> Shape:
    """Returns the part of a player's `own` ground that keeps all the distances that a mission asks."""
    layout = layout.but(edges=mission.edges or layout.edges)
    table = layout.table
    margin = layout.units.parse(mission.from_sides)
    zone = own.intersection(centre_strip(layout, table.length, margin))
    zone = zone.difference(centre_strip(layout, layout.units.parse(mission.from_centre_line)))
    if mission.from_enemy:
        zone = zone.difference(enemy.buffer(mission.from_enemy, quad_segs=32))
    clear = 2 * layout.units.parse(mission.from_centre)
    size = sorted(mission.size, reverse=table.width >= table.depth)
    wide = clear or 2 * mission.centre_circle * table.width / size[0]
    deep = clear or 2 * mission.centre_circle * table.depth / size[1]
    return zone.difference(shapely.Polygon(oval(wide, deep, table.centre, 128))) if wide else zone
