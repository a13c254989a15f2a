"""Deployment maps: the zones and objectives that a named map puts on a table of any size."""

from collections.abc import Mapping
from functools import cache

import numpy as np
import shapely

from terrain_editor.model.errors import TerrainError, unknown
from terrain_editor.model.geometry import Shape, holes_of, outline_of, oval, polygons_in
from terrain_editor.model.layout import Layout, Zone
from terrain_editor.model.piece import Piece
from terrain_editor.model.resources import read_resource
from terrain_editor.model.table import Edge
from terrain_editor.model.terrain import Kind
from terrain_editor.model.value import Player, Point, Points, Value
from terrain_editor.model.wording import slug
from terrain_editor.rules.pieces.builder import plain_piece
from terrain_editor.rules.settings import EDGES

OBJECTIVE_RANGE = 3.0
FITS_ANY_TABLE = "table-halves"


class DeploymentMap(Value, frozen=True):
    name: str
    size: Point
    zone: Points
    objectives: Points = ()
    fixed: bool = False
    edges: str = ""
    required: bool = False
    from_centre_line: str = "0"
    from_sides: str = "0"
    from_centre: str = "0"
    centre_circle: float = 0


@cache
def deployment_maps() -> Mapping[str, DeploymentMap]:
    return read_resource("deployments.toml", dict[str, DeploymentMap])


def across_length(layout: Layout) -> bool:
    """Whether the players face each other from west and east."""
    return (EDGES.of(layout) == "short") == (layout.table.width >= layout.table.depth)


def facing_as_deployed(layout: Layout) -> Layout:
    """`layout` with the players at the edges that its map deploys them along, if it names any."""
    plan = deployment_maps().get(layout.deployment)
    return EDGES.put(layout, plan.edges) if plan and plan.edges else layout


def home_edge(layout: Layout, player: Player) -> Edge:
    edges = (Edge.WEST, Edge.EAST) if across_length(layout) else (Edge.SOUTH, Edge.NORTH)
    return edges[player - 1]


def side_of(layout: Layout, player: Player) -> Edge:
    """The edge that a player's zone lies toward, which names their side."""
    zone = layout.zone_of(player)
    if zone.is_empty:
        return home_edge(layout, player)
    x = zone.centroid.x / layout.table.width - 0.5
    y = zone.centroid.y / layout.table.depth - 0.5
    if abs(x) > abs(y) + 0.01:
        return Edge.WEST if x < 0 else Edge.EAST
    return Edge.NORTH if y < 0 else Edge.SOUTH


def half_of(layout: Layout, player: Player) -> Shape:
    width, depth = layout.table.width, layout.table.depth
    return {
        Edge.NORTH: shapely.box(0, 0, width, depth / 2),
        Edge.SOUTH: shapely.box(0, depth / 2, width, depth),
        Edge.WEST: shapely.box(0, 0, width / 2, depth),
        Edge.EAST: shapely.box(width / 2, 0, width, depth),
    }[home_edge(layout, player)]


def centre_line(layout: Layout) -> Shape:
    (x, y), table = layout.table.centre, layout.table
    ends = [(x, 0), (x, table.depth)] if across_length(layout) else [(0, y), (table.width, y)]
    return shapely.LineString(ends)


def centre_strip(layout: Layout, reach: float, margin: float = 0) -> Shape:
    """The table within `reach` of the centre line, less `margin` at both of its ends."""
    x, y = layout.table.centre
    wide, deep = (reach, y - margin) if across_length(layout) else (x - margin, reach)
    wide, deep = min(wide, x), min(deep, y)
    if min(wide, deep) <= 0:
        return shapely.Polygon()
    return shapely.box(x - wide, y - deep, x + wide, y + deep)


def objective(at: Point, number: int) -> Piece:
    return plain_piece(Kind.OBJECTIVE).at(at).but(number=number, radius=OBJECTIVE_RANGE)


def zones_from(shape: Shape, player: Player) -> list[Zone]:
    return [Zone(player, outline_of(area), holes_of(area)) for area in polygons_in(shape)]


def deploy(layout: Layout, name: str) -> Layout:
    """`layout` with the zones and objectives of a named map in place of those it had."""
    key = slug(name)
    if key not in deployment_maps():
        raise unknown("deployment map", name, deployment_maps())
    plan = deployment_maps()[key]
    first = _first_zone(layout, plan)
    if first.area < 1:
        smaller_h = ", a smaller H" if "H" in plan.from_sides else ""
        raise TerrainError(
            f"A {layout.table.label} table leaves no room for {plan.name} deployment zones. "
            f"Choose a larger table{smaller_h} or another deployment map."
        )
    table = layout.table
    second = shapely.transform(first, lambda points: (table.width, table.depth) - points)
    spots = [
        (x * table.width / plan.size[0], y * table.depth / plan.size[1]) for x, y in plan.objectives
    ]
    spots[1:] = [twin for spot in spots[1:] for twin in (spot, table.opposite(spot))]
    zones = (*zones_from(first, 1), *zones_from(second, 2))
    cleared = layout.without([piece.id for piece in layout.of_kind(Kind.OBJECTIVE)])
    markers = (objective(spot, number) for number, spot in enumerate(spots, 1))
    return cleared.but(deployment=key, zones=zones).adding(*markers)


def redeploy(layout: Layout, before: Layout) -> Layout:
    """Fits the zones of `before` to `layout`'s table and edges. Too small a table gets halves."""
    if _frame(layout) == _frame(before):
        return layout
    if plan := deployment_maps().get(layout.deployment):
        fitted = deploy_or_halves(layout, layout.deployment)
        if plan.objectives:
            return fitted
        return layout.but(zones=fitted.zones, deployment=fitted.deployment)
    scale = np.divide(layout.table.centre, before.table.centre)
    zones: list[Zone] = []
    for zone in layout.zones:
        zones += zones_from(
            shapely.transform(zone.shape, lambda points: points * scale), zone.player
        )
    return layout.but(zones=tuple(zones))


def deploy_or_halves(layout: Layout, name: str) -> Layout:
    plan = deployment_maps()[name]
    fits = plan.required or _first_zone(layout, plan).area >= 1
    return deploy(layout, name if fits else FITS_ANY_TABLE)


def _frame(layout: Layout) -> object:
    """All that the shape of a map's zones depends on."""
    return layout.table, EDGES.of(layout), layout.units.h_mm


def _first_zone(layout: Layout, plan: DeploymentMap) -> Shape:
    table = layout.table
    shares = np.divide(plan.zone, plan.size)
    if across_length(layout) and not plan.fixed:
        shares = np.column_stack([1 - shares[:, 1], shares[:, 0]])
    zone: Shape = shapely.Polygon(shares * (table.width, table.depth))
    margin = layout.units.parse(plan.from_sides)
    zone = zone.intersection(centre_strip(layout, table.length, margin))
    zone = zone.difference(centre_strip(layout, layout.units.parse(plan.from_centre_line)))
    clear = 2 * layout.units.parse(plan.from_centre)
    wide = clear or 2 * plan.centre_circle * table.width / plan.size[0]
    deep = clear or 2 * plan.centre_circle * table.depth / plan.size[1]
    return zone.difference(shapely.Polygon(oval(wide, deep, table.centre, 128))) if wide else zone
