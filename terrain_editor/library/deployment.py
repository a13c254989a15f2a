"""A deployment map puts zones and objectives on a table of any size."""

from collections.abc import Mapping
from functools import cache, lru_cache

import numpy as np
import shapely

from terrain_editor.library.games import game_of
from terrain_editor.library.pieces.builder import plain_piece
from terrain_editor.library.resources import read_resource
from terrain_editor.model import (
    DeploymentMap,
    Edge,
    Kind,
    Layout,
    Piece,
    Player,
    Point,
    Points,
    TerrainError,
    Zone,
)
from terrain_editor.model.base.english import slug
from terrain_editor.model.base.errors import unknown_name_error
from terrain_editor.model.base.geometry import (
    Array,
    Shape,
    as_points,
    holes_of,
    outline_of,
    oval,
    polygons_in,
)
from terrain_editor.model.base.value import PLAYERS

OBJECTIVE_RANGE = 3.0
_FIVE_OBJECTIVES = {"long": "dawn-of-war", "short": "hammer-and-anvil"}
FITS_ANY_TABLE = "table-halves"
_box = lru_cache(maxsize=16)(shapely.box)  # Every check asks for the same few.


@cache
def deployment_maps() -> Mapping[str, DeploymentMap]:
    """Returns the built-in deployment maps, by their keys."""
    return read_resource("deployments.toml", dict[str, DeploymentMap])


def maps_of(layout: Layout) -> Mapping[str, DeploymentMap]:
    """Returns every map that a board may be given: the built-in ones, and its game's own."""
    return {**deployment_maps(), **game_of(layout).maps}


def usual_maps(layout: Layout) -> Mapping[str, DeploymentMap]:
    """Returns the maps that a board's game is played on, the usual one first."""
    maps = maps_of(layout)
    return {key: maps[key] for key in game_of(layout).deployments or maps}


def facing_as_deployed(layout: Layout) -> Layout:
    """Returns the layout with the players at the edges that its map deploys them along, if it names any."""
    deployment = maps_of(layout).get(layout.deployment)
    return layout.but(edges=deployment.edges) if deployment and deployment.edges else layout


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
    width, depth = layout.table.width, layout.table.depth
    return _box(
        *{
            Edge.NORTH: (0, 0, width, depth / 2),
            Edge.SOUTH: (0, depth / 2, width, depth),
            Edge.WEST: (0, 0, width / 2, depth),
            Edge.EAST: (width / 2, 0, width, depth),
        }[home_edge(layout, player)]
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


def new_objective(at: Point, number: int, radius: float = OBJECTIVE_RANGE) -> Piece:
    """Returns a new objective marker with this number and range."""
    return plain_piece(Kind.OBJECTIVE).at(at).but(number=number, radius=radius)


def zones_from(shape: Shape, player: Player) -> list[Zone]:
    """Returns a zone of the player's for each polygon of `shape`."""
    return [Zone(player, outline_of(area), holes_of(area)) for area in polygons_in(shape)]


def deploy(layout: Layout, name: str) -> Layout:
    """Returns the layout with the zones and objectives of a named map. Locked objectives stay."""
    key = slug(name)
    if not (deployment := maps_of(layout).get(key)):
        raise unknown_name_error("deployment map", name, maps_of(layout))
    first = _first_zone(layout, deployment)
    if first.area < 1:
        smaller_h = ", a smaller H" if "H" in deployment.from_sides else ""
        raise TerrainError(
            f"A {layout.table.label} table leaves no room for {deployment.name} deployment zones. "
            f"Choose a larger table{smaller_h} or another deployment map."
        )
    table = layout.table
    second = shapely.transform(first, lambda points: (table.width, table.depth) - points)
    rules = game_of(layout).objectives
    is_marked = rules.form == "map" or (rules.form == "markers" and not rules.count[1])
    spots = objective_spots(layout, deployment) if is_marked else []
    divider = (
        as_points(_scale_to_table(layout, deployment, deployment.divider))
        if rules.form == "areas"
        else ()
    )
    zones = (*zones_from(first, 1), *zones_from(second, 2))
    objectives = layout.of_kind(Kind.OBJECTIVE)
    cleared = layout.without_pieces([piece.id for piece in objectives if not piece.locked])
    kept = {piece.number for piece in objectives if piece.locked}
    markers = (
        new_objective(at, number, rules.range)
        for number, at in enumerate(spots, 1)
        if number not in kept
    )
    return cleared.but(deployment=key, zones=zones, divider=divider).with_added_pieces(*markers)


def objective_spots(layout: Layout, deployment: DeploymentMap) -> list[Point]:
    """Returns where a map's objectives go: the centre first, and then pairs.

    A game that needs objectives gets five even on a map that has none.
    """
    if not deployment.objectives and game_of(layout).objectives.form in ("markers", "areas"):
        deployment = deployment_maps()[_FIVE_OBJECTIVES[layout.edges]]
    spots = [(x, y) for x, y in _scale_to_table(layout, deployment, deployment.objectives).tolist()]
    return spots[:1] + [twin for at in spots[1:] for twin in (at, layout.table.opposite(at))]


def redeploy(layout: Layout, before: Layout) -> Layout:
    """Fits the zones of `before` to the table and edges of `layout`. Too small a table gets halves."""
    if _zone_inputs(layout) == _zone_inputs(before):
        return layout
    if layout.deployment in maps_of(layout):
        fitted = deploy_or_halves(layout, layout.deployment)
        if fitted.of_kind(Kind.OBJECTIVE):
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


def deploy_or_halves(layout: Layout, name: str) -> Layout:
    """Deploys a named map, or table halves if the table has no room for its zones."""
    deployment = maps_of(layout)[name]
    fits = deployment.required or _first_zone(layout, deployment).area >= 1
    return deploy(layout, name if fits else FITS_ANY_TABLE)


def depends_on_h(layout: Layout) -> bool:
    """Tells whether the zones of a board's map are measured in the unit H."""
    deployment = maps_of(layout).get(layout.deployment)
    return bool(deployment and "H" in deployment.from_sides)


def _zone_inputs(layout: Layout) -> object:
    """Returns all that the shape of a map's zones depends on, so that two layouts can be compared."""
    return layout.table, layout.edges, layout.h_mm


def _scale_to_table(layout: Layout, deployment: DeploymentMap, points: Points) -> Array:
    """Scales a map's points to the table, and turns them to suit the edges that the players take."""
    table = layout.table
    x, y = (np.reshape(points, (-1, 2)) / deployment.size).T
    if table.depth > table.width if deployment.fixed else layout.faces_west_east:
        x, y = (y, 1 - x) if deployment.edges == "short" else (1 - y, x)
    return np.column_stack([x * table.width, y * table.depth])


def _first_zone(layout: Layout, deployment: DeploymentMap) -> Shape:
    """Returns the shape of player 1's zone under a map, on this board's table."""
    table = layout.table
    zone: Shape = shapely.make_valid(
        shapely.Polygon(_scale_to_table(layout, deployment, deployment.zone))
    )
    margin = layout.units.parse(deployment.from_sides)
    zone = zone.intersection(centre_strip(layout, table.length, margin))
    zone = zone.difference(centre_strip(layout, layout.units.parse(deployment.from_centre_line)))
    clear = 2 * layout.units.parse(deployment.from_centre)
    size = sorted(deployment.size, reverse=table.width >= table.depth)
    wide = clear or 2 * deployment.centre_circle * table.width / size[0]
    deep = clear or 2 * deployment.centre_circle * table.depth / size[1]
    return zone.difference(shapely.Polygon(oval(wide, deep, table.centre, 128))) if wide else zone
