"""Flat scenery: the yards that buildings stand in, and the fields round them."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain
from random import Random

import numpy as np
import shapely

from terrain_editor.library.pieces.varieties import part_of
from terrain_editor.library.scenery import roads_on, scenery_on
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Piece, Point, Variety
from terrain_editor.model.base.geometry import (
    Shape,
    polygons_in,
    posed,
    rectangle,
    station,
)
from terrain_editor.model.terrain import BUILT, WATERWAYS
from terrain_editor.placement.scenery.plan import plan_of
from terrain_editor.rules.checks.ground import takes_room

_AREA_TO_A_FIELD = {"lanes": 700, "track": 1300, "streets": 1300}
_ENCLOSED = 60  # Square inches within walls that are more than a corner.
_COMPOUND = 95  # The same, round a building that has its own yard.
_HEADLAND = 0.35  # Between a field and whatever bounds it.


def with_paving(layout: Layout, variety: Variety) -> Layout:
    """One patch for each huddle of buildings, reaching to the road that they front."""
    paved = shapely.GeometryCollection([each.footprint for each in scenery_on(layout, "paving")])
    plots = [
        each.footprint for each in layout.of_kind(*BUILT) if not paved.intersects(each.footprint)
    ]
    roads = shapely.union_all([each.footprint for each in roads_on(layout)])
    wet = shapely.union_all([each.footprint for each in layout.of_kind(*WATERWAYS, Kind.LAKE)])
    is_town = theme_of(layout).ways == "streets"
    ground = _pavements(plots, roads, lined=not paved) if is_town else _yards(plots, roads)
    patches = polygons_in(ground.difference(wet).intersection(layout.table.shape))
    return layout.adding(*(_patch(variety, patch) for patch in patches if patch.area > 8))


def _pavements(plots: list[Shape], streets: Shape, lined: bool) -> Shape:
    """They line every street, and the plots open onto them."""
    kerbs = streets.buffer(1.1 * lined, join_style="mitre")
    squares = [plot.oriented_envelope.buffer(1.4, join_style="mitre") for plot in plots]
    joined = shapely.union_all([*squares, kerbs]).buffer(1.6, join_style="mitre")
    return joined.buffer(-1.6, join_style="mitre").difference(streets.buffer(-0.2))


def _yards(plots: list[Shape], roads: Shape) -> Shape:
    hulls = [plot.convex_hull for plot in plots]
    yards = shapely.union_all(
        [hull.buffer(1.2, quad_segs=3) for hull in hulls if hull.area < _COMPOUND]
    )
    around = yards.buffer(2.5, quad_segs=2)
    joined = yards.union(roads.intersection(around)).buffer(2.5, quad_segs=3)
    compounds = (hull.buffer(0.5, quad_segs=2) for hull in hulls if hull.area >= _COMPOUND)
    return shapely.union_all([joined.buffer(-2.5, quad_segs=3).intersection(around), *compounds])


def with_fields(layout: Layout, varieties: Sequence[Variety], chance: Random) -> Layout:
    """First where walls and hedges bound one; then a patchwork round the hamlet."""
    wanted = round(
        layout.table.area / _AREA_TO_A_FIELD[theme_of(layout).ways] * chance.uniform(0.6, 1.2)
    )
    wanted -= len(scenery_on(layout, "field"))
    others = [each for each in layout.pieces if takes_room(each)]
    others += [*roads_on(layout), *scenery_on(layout, "field", "paving")]
    taken = [each.footprint.simplify(0.1) for each in others]
    crops = chance.sample(varieties, len(varieties))
    fields: list[Piece] = []
    for plot, angle in chain(_walled(layout), _patchwork(layout, chance)):
        if len(fields) >= wanted:
            break
        near = np.array(taken, object)[
            shapely.intersects(taken, plot.buffer(_HEADLAND, join_style="mitre"))
        ]
        if shapely.area(shapely.intersection(near, plot)).sum() > 0.3 * plot.area:
            continue
        bounds = shapely.buffer(near, _HEADLAND, join_style="mitre")
        free = plot.difference(shapely.union_all(bounds))
        free = free.intersection(layout.table.shape).buffer(-1.2).buffer(1.2, join_style="mitre")
        for area in polygons_in(free.intersection(plot).intersection(layout.table.shape))[:1]:
            if area.area > 0.6 * plot.area and not area.interiors:
                taken.append(area)
                furrows = angle + chance.choice((0, 90))
                fields.append(_patch(crops[len(fields) % len(crops)], area, furrows))
    return layout.adding(*fields)


def _walled(layout: Layout) -> Iterator[tuple[Shape, float]]:
    """Behind each run of wall: within its corner, or else on the side away from the road."""
    roads = shapely.GeometryCollection([each.footprint for each in roads_on(layout)])
    for piece in layout.of_kind(Kind.OBSTACLE):
        left, top, right, bottom = piece.own_footprint.bounds
        if piece.footprint.convex_hull.area > _ENCLOSED:
            if piece.footprint.convex_hull.area > 0.95 * (right - left) * (bottom - top):
                yield piece.footprint.convex_hull, piece.angle
            continue
        if min(right - left, bottom - top) > 3:
            boxes = [(left, min(top, bottom - 7), max(right, left + 8), bottom)]
        else:
            boxes = [(left, bottom - 8, right, bottom), (left, top, right, top + 8)]
        plots = [piece.on_table(shapely.box(*box)) for box in boxes]
        yield min(plots, key=lambda plot: plot.intersection(roads).area), piece.angle


def _patchwork(layout: Layout, chance: Random) -> Iterator[tuple[Shape, float]]:
    """Plots that share one grain, the nearest to a building or to the planned hamlet first."""
    plan, roads = plan_of(layout), [each.table_parts[0].line for each in roads_on(layout)]
    homes = [piece.centre for piece in layout.of_kind(*BUILT)]
    middle: Point = min(homes, key=lambda at: math.dist(at, plan.hamlet), default=plan.hamlet)
    origin, angle = middle, plan.grain
    if roads:
        road = min(roads, key=shapely.Point(middle).distance)
        origin, angle = station(road, road.project(shapely.Point(middle)), reach=6)
    if not homes and (not roads or theme_of(layout).ways != "lanes"):
        return
    plots, (along, aside) = [], posed(np.subtract(middle, origin), (0, 0), -angle)[0].tolist()
    for side in (1, -1):
        near = 1.2
        for _ in range(3):
            deep, x = chance.uniform(6, 8), chance.uniform(-38, -32)
            while x < 32:
                wide = chance.uniform(7, 12)
                at = (x + wide / 2, side * (near + deep / 2))
                plots.append((math.dist(at, (along, aside)) + chance.uniform(0, 9), at, wide, deep))
                x += wide
            near += deep
    for _, at, wide, deep in sorted(plots)[:20]:
        yield shapely.Polygon(posed(rectangle(wide, deep, at), origin, angle)), angle


def _patch(variety: Variety, area: shapely.Polygon, angle: float = 0) -> Piece:
    tidy = polygons_in(shapely.set_precision(area.simplify(0.05), 0.001))[0]
    piece = Piece(id="new", name=variety.name, angle=round(angle % 360, 1), parts=())
    return piece.with_table_parts([part_of(variety).shaped(tidy)])
