"""Flat scenery: the yards that buildings stand in, and the fields round them."""

import math
from collections.abc import Iterator, Sequence
from random import Random

import numpy as np
import shapely
from shapely import Polygon

from terrain_editor.library.pieces.kinds.obstacles import is_defence
from terrain_editor.library.pieces.varieties import part_of
from terrain_editor.library.scenery import roads_on, scenery_on
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Part, Piece, Table, Variety
from terrain_editor.model.base.geometry import (
    NOTHING,
    Array,
    Shape,
    as_points,
    centre_of,
    distances,
    point_along,
    polygons_in,
    rotate_and_move,
)
from terrain_editor.model.pieces.terrain import BUILT, WATERWAYS
from terrain_editor.placement.scenery import walls
from terrain_editor.placement.scenery.bridges import list_approaches
from terrain_editor.placement.scenery.neighbours import find_hull, find_rough_footprint
from terrain_editor.placement.scenery.plan import plan_land
from terrain_editor.placement.space.room import Room

_AREA_TO_A_FIELD = {"lanes": 700, "track": 1300, "streets": 1300}
_ENCLOSED = 60  # Square inches within walls that are more than a corner.
_COMPOUND = 95  # The same, round a building that has its own yard.
HEADLAND = 0.35
"""The gap between a field and whatever bounds it."""
_NARROWEST = 2.4  # No strip of a field is narrower.
_LEAST_LEFT = 0.6  # Of a plot, for it to be a field.
_INSIDE_HEADLAND = 0.85  # About this share of a plot is.
_FROM_ROADS = 2.8  # From a plot's middle. A nearer road would cut it in two.
_CART_TRACK = 2.0  # Half of what is left unploughed before a crossing.
_PLOTS_TRIED = 20
_CORNERS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_SAMPLES = (np.indices((6, 5)).reshape(2, -1).T + 0.5) / (6, 5) - 0.5  # Evenly over a plot.


def add_paving(layout: Layout, variety: Variety) -> Layout:
    """Adds one yard or pavement for each huddle of buildings, reaching to the road that they front."""
    paved = [piece.footprint for piece in scenery_on(layout, "paving")]
    buildings = [
        piece
        for piece in layout.of_kind(*BUILT)
        if not any(patch.intersects(piece.footprint) for patch in paved)
    ]
    areas = shape_paving(layout, buildings, lined=not paved)
    return layout.with_added_pieces(*(make_plot(part_of(variety), area) for area in areas))


def shape_paving(layout: Layout, buildings: list[Piece], lined: bool) -> list[Polygon]:
    """Returns the ground to pave for these buildings, and along a town's streets if those are `lined`."""
    roads = [find_rough_footprint(road) for road in roads_on(layout)]
    if theme_of(layout).ways == "streets":
        ground = _shape_pavements(buildings, shapely.union_all(roads), lined)
    else:
        ground = _shape_yards(buildings, roads)
    for water in layout.of_kind(*WATERWAYS, Kind.LAKE):
        ground = (
            ground.difference(water.footprint) if ground.intersects(water.footprint) else ground
        )
    # Snapping keeps an outline valid when its coordinates are rounded for storage.
    tidy = shapely.set_precision(_clip_to_table(ground, layout.table).simplify(0.05), 0.001)
    return [area for area in polygons_in(tidy) if area.area > 8]


def _shape_pavements(buildings: list[Piece], streets: Shape, lined: bool) -> Shape:
    """Returns paving round the buildings that opens onto the streets, and runs along them if `lined`."""
    kerbs = streets.buffer(1.1 * lined, join_style="mitre")
    squares = [
        piece.footprint.oriented_envelope.buffer(1.4, join_style="mitre") for piece in buildings
    ]
    joined = shapely.union_all([*squares, kerbs]).buffer(1.6, join_style="mitre")
    return joined.buffer(-1.6, join_style="mitre").difference(streets.buffer(-0.2))


def _shape_yards(buildings: list[Piece], roads: list[Shape]) -> Shape:
    """Returns bare ground round the buildings, which joins near ones to each other and to a road."""
    hulls = [find_hull(piece) for piece in buildings]
    compounds = [hull.buffer(0.5, quad_segs=2) for hull in hulls if hull.area >= _COMPOUND]
    houses = shapely.GeometryCollection([hull for hull in hulls if hull.area < _COMPOUND])
    if houses.is_empty:
        return shapely.union_all(compounds) if compounds else NOTHING
    around = houses.buffer(3.7, quad_segs=3)
    frontages = [road.intersection(around) for road in roads if road.intersects(around)]
    joined = around.union(shapely.GeometryCollection(frontages).buffer(2.5, quad_segs=2))
    yards = joined.buffer(-2.5, quad_segs=3).intersection(around)
    return shapely.union_all([yards, *compounds]) if compounds else yards


def add_walled_plots(layout: Layout, varieties: Sequence[Variety], chance: Random) -> Layout:
    """Adds a field or a yard of one of these varieties behind each wall or hedge that has none."""
    if not layout.of_kind(Kind.OBSTACLE):
        return layout
    taken, crops = _list_taken(layout), chance.sample(varieties, len(varieties))
    plots: list[Piece] = []
    for wall in layout.of_kind(Kind.OBSTACLE):
        fitted = (fit_field(plot, taken, layout.table) for plot in propose_walled_plots(wall))
        is_bare = not any(
            plot.footprint.dwithin(wall.footprint, 2 * HEADLAND)
            for plot in scenery_on(layout, "field")
        )
        if is_bare and (area := next(filter(None, fitted), None)):
            taken.append(area)
            furrows = wall.angle + chance.choice((0, 90))
            plots.append(make_plot(part_of(crops[len(plots) % len(crops)]), area, furrows))
    return layout.with_added_pieces(*plots)


def add_fields(layout: Layout, varieties: Sequence[Variety], chance: Random) -> Layout:
    """Adds a patchwork of fields round the hamlet, until the table has its share."""
    usual = layout.table.area / _AREA_TO_A_FIELD[theme_of(layout).ways]
    wanted = round(usual * chance.uniform(0.6, 1.2)) - len(scenery_on(layout, "field"))
    if wanted <= 0:
        return layout
    taken, crops = _list_taken(layout), chance.sample(varieties, len(varieties))
    fields: list[Piece] = []
    for plot, angle in _propose_patchwork(Room.among_terrain(layout), chance):
        if area := fit_field(plot, taken, layout.table):
            taken.append(area)
            furrows = angle + chance.choice((0, 90))
            fields.append(make_plot(part_of(crops[len(fields) % len(crops)]), area, furrows))
            if len(fields) == wanted:
                break
    return layout.with_added_pieces(*fields)


def _list_taken(layout: Layout) -> list[Shape]:
    """Returns what a field keeps off: terrain, roads, other plots, and the ways onto crossings."""
    flat = [*roads_on(layout), *scenery_on(layout, "field", "paving")]
    ways = (way.buffer(_CART_TRACK, cap_style="flat") for way in list_approaches(layout))
    return [*Room.among_terrain(layout).barred, *map(find_rough_footprint, flat), *ways]


def fit_field(
    plot: Polygon, taken: list[Shape], table: Table, least: float = _LEAST_LEFT
) -> Polygon | None:
    """Returns the part of a plot that keeps a headland from its border and from what is `taken`.

    Gives `None` unless that is at `least` such a share of the plot.
    """
    free: Shape = plot
    whole = plot.area
    for index in np.flatnonzero(shapely.intersects(free, np.fromiter(taken, object))):
        free = free.difference(taken[index])
        if free.area < least * whole:
            return None
    core = free.buffer(-_NARROWEST / 2 - HEADLAND, join_style="mitre")
    for area in polygons_in(core)[:1]:
        with np.errstate(invalid="ignore"):  # GEOS can raise the flag on its way to a sound result.
            grown = area.buffer(_NARROWEST / 2, join_style="mitre", mitre_limit=1.6)
        for field in polygons_in(_clip_to_table(grown, table))[:1]:
            if field.area > least * _INSIDE_HEADLAND * whole and not shapely.get_num_interior_rings(
                field
            ):
                return field
    return None


def propose_walled_plots(wall: Piece) -> Iterator[Polygon]:
    """Yields plots for a wall: all that it encloses, or what lies behind it, or else before it."""
    left, top, right, bottom = wall.own_footprint.bounds
    if (hull := find_hull(wall)).area > _ENCLOSED:
        if hull.area > 0.95 * (right - left) * (bottom - top):
            yield polygons_in(hull)[0]
        return
    if is_defence(wall.parts[0]):
        return
    behind = shapely.box(*walls.find_plot_bounds(wall))
    boxes = [behind, shapely.box(left, min(top, bottom - 4.5), right, bottom)]
    if bottom - top < 3:
        boxes.append(shapely.box(left, top, right, top + 6.5))
    for box in boxes:
        yield polygons_in(wall.on_table(box))[0]


def _propose_patchwork(room: Room, chance: Random) -> Iterator[tuple[Polygon, float]]:
    """Yields plots that share one angle and are mostly free, the nearest to the hamlet first."""
    layout = room.layout
    plan, homes = plan_land(layout), [piece.centre for piece in layout.of_kind(*BUILT)]
    if not homes and (not roads_on(layout) or theme_of(layout).ways != "lanes"):
        return
    middle = min(homes, key=lambda home: math.dist(home, plan.hamlet), default=plan.hamlet)
    origin, angle = middle, plan.grain
    if roads_on(layout):  # They are the plan's roads.
        road = min(plan.roads, key=shapely.Point(middle).distance)
        origin, angle = point_along(road, road.project(shapely.Point(middle)), reach=6)
    centres, sizes = _draw_patchwork(chance)
    own_middle = rotate_and_move(np.subtract(middle, origin), (0, 0), -angle)
    remoteness = np.hypot(*(centres - own_middle).T) + [chance.uniform(0, 9) for _ in centres]
    nearest = remoteness.argsort()[:_PLOTS_TRIED]
    centres, sizes = centres[nearest, None], sizes[nearest, None]
    x, y = rotate_and_move(centres + sizes * _SAMPLES, origin, angle).T
    is_free = room.measure_spare(x, y, 0) > 0
    middles = rotate_and_move(centres, origin, angle)
    is_likely = is_free.reshape(len(centres), -1).mean(axis=1) > 0.7
    is_likely &= distances(plan.road_points, middles).min(axis=0, initial=np.inf) > _FROM_ROADS
    for corners in (centres + (sizes + 2 * HEADLAND) * _CORNERS)[is_likely]:
        yield Polygon(rotate_and_move(corners, origin, angle)), angle


def _draw_patchwork(chance: Random) -> tuple[Array, Array]:
    """Returns the centres and the sizes of three rows of plots on each side of a road along x."""
    plots = []
    for side in (1, -1):
        near = 1.2
        for _ in range(3):
            deep, x = chance.uniform(6, 8), chance.uniform(-38, -32)
            while x < 32:
                wide = chance.uniform(7, 12)
                plots.append((x + wide / 2, side * (near + deep / 2), wide, deep))
                x += wide
            near += deep
    centres, sizes = np.hsplit(np.array(plots), 2)
    return centres, sizes


def _clip_to_table(shape: Shape, table: Table) -> Shape:
    """Returns the part of a shape that lies on the table."""
    return shape if table.shape.covers(shape) else shape.intersection(table.shape)


def make_plot(ground: Part, area: Polygon, angle: float = 0) -> Piece:
    """Returns a flat piece of this `ground` that covers `area`, with its pattern turned by `angle`."""
    centre, angle = as_points([centre_of(area)])[0], round(angle % 360, 1)
    outline, *holes = (
        as_points(rotate_and_move(shapely.get_coordinates(ring)[:-1] - centre, (0, 0), -angle))
        for ring in (shapely.get_rings(area) if shapely.get_num_interior_rings(area) else [area])
    )
    part = ground.but(outline=outline, holes=tuple(holes))
    return Piece(id="new", name=part.name, x=centre[0], y=centre[1], angle=angle, parts=(part,))
