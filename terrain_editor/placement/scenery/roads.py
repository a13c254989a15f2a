"""A board's roads: those of its plan as nearly as the terrain allows, and lanes to what they miss."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np
import shapely

from terrain_editor.editing.courses import course_through, on_edge
from terrain_editor.library.pieces.varieties import complete, part_of
from terrain_editor.library.scenery import roads_on
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, TerrainError, Variety
from terrain_editor.model.base.geometry import Array, Shape
from terrain_editor.model.piece import assemble
from terrain_editor.model.terrain import BUILT
from terrain_editor.placement.scenery.neighbours import border_of
from terrain_editor.placement.scenery.plan import Plan, plan_of
from terrain_editor.placement.scenery.routing import Router, bends_along

_PLANS = 10
_DETOUR = {"lanes": 2.2, "track": 2.2, "streets": 1.2}
_SHORTEST = 8
_SERVED = 3.5  # A road passes what it comes this near.
_LANE = 0.6  # Of a road's width.
_MOST_LANES = 3
_LONGEST_LANE = 36


def with_roads(layout: Layout, variety: Variety) -> Layout:
    """`layout` with a network of roads. Any that it has are the start of that."""
    if not roads_on(layout):
        router = Router(layout, complete(variety).width or 1)
        layout = _with_planned(layout, variety, router)
    if roads_on(layout) and not variety.item and theme_of(layout).ways != "streets":
        width = max(1.5, (complete(variety).width or 1) * _LANE)
        look = "road" if variety.look == "street" else variety.look
        layout = _with_lanes(layout, variety.but(name="Lane", width=width, look=look))
    return layout


def _with_planned(layout: Layout, variety: Variety, router: Router) -> Layout:
    ways = theme_of(layout).ways
    for plan in _plans(layout, router):
        built = layout
        for line in plan.roads:
            for way in router.along(line, _DETOUR[ways]):
                built = _with_stretch(built, variety, router, way, may_stop=ways == "streets")
            if built is layout and ways != "streets":
                break  # Without its main road, a plan is no good.
        if built is not layout or not (plan.roads or layout.of_kind(*BUILT) or router.bridges):
            return built
    return _with_any_way_across(layout, variety, router)


def _with_any_way_across(layout: Layout, variety: Variety, router: Router) -> Layout:
    """From an edge to the opposite one, the long way if the terrain allows."""
    size = np.array([layout.table.width, layout.table.depth])
    west = np.column_stack([np.zeros(25), np.linspace(0.15, 0.85, 25)])
    for near, across in ((west, (1, 0)), (west[:, ::-1], (0, 1))):
        way = router.between(near * size, (near + across) * size, 1.8 * size @ across)
        if (
            len(way)
            and (built := _with_road(layout, variety, router, router.smoothed(way))) != layout
        ):
            return built
    return layout


def _plans(layout: Layout, router: Router) -> Iterator[Plan]:
    """The board's own plan if computer players built to that; then those that suit it best."""
    if any(piece.turn and piece.player for piece in layout.terrain) and not layout.progress.people:
        yield plan_of(layout)
    buildings = np.array([piece.footprint for piece in layout.of_kind(*BUILT)], object)

    def merit(plan: Plan) -> float:
        blocked = plan.network.intersection(router.terrain).length / plan.network.length
        return float(shapely.dwithin(buildings, plan.network, 6).sum()) - 20 * blocked

    plans = (plan_of(layout, attempt) for attempt in range(_PLANS))
    yield from sorted((plan for plan in plans if plan.roads), key=merit, reverse=True)[:4]


def _with_stretch(
    layout: Layout, variety: Variety, router: Router, way: Array, may_stop: bool
) -> Layout:
    """A road must lead somewhere: to an edge or to another road; a street, at one end at least."""
    network = _network(layout)
    if network and not may_stop:
        way = _from_the_network(way, network, router)
    if len(way) < _SHORTEST:
        return layout
    leads = [
        on_edge(layout.table, end) or network.dwithin(shapely.Point(end), 1) for end in way[[0, -1]]
    ]
    meets = network.intersects(shapely.LineString(way))
    if not (all(leads) or (may_stop and (any(leads) or meets))):
        return layout
    return _with_road(layout, variety, router, way)


def _from_the_network(way: Array, network: Shape, router: Router) -> Array:
    """A branch that begins on the roads as they came to lie, and leaves them only once."""
    if not len(way):
        return way
    gaps = shapely.distance(network, shapely.points(way))
    way = way[max(np.flatnonzero(gaps < 4), default=0) :]
    link = router.between(_points_of(network), way[:1], _LONGEST_LANE)
    return router.smoothed(np.vstack([link, way[1:]])) if len(link) else way[:0]


def _with_lanes(layout: Layout, lane: Variety) -> Layout:
    if not (unserved := list(islice(_unserved(layout), _MOST_LANES))):
        return layout
    router = Router(layout, lane.width or 1)
    for ends in unserved:
        if len(way := router.between(_points_of(_network(layout)), ends, _LONGEST_LANE)) > 4:
            layout = _with_road(layout, lane, router, router.smoothed(way))
    return layout


def _unserved(layout: Layout) -> Iterator[Array]:
    """For each building or lake that no road passes, the points at which a lane could end."""
    roads = shapely.GeometryCollection([piece.footprint for piece in roads_on(layout)])
    for piece in layout.of_kind(*BUILT) + layout.of_kind(Kind.LAKE):
        if not roads.dwithin(piece.footprint, _SERVED):
            ends = border_of(piece).facing(1.4)
            yield ends[(layout.table.shape.bounds[2:] > ends).all(axis=1) & (ends > 0).all(axis=1)]


def _with_road(layout: Layout, variety: Variety, router: Router, way: Array) -> Layout:
    """Unchanged, unless the finished road really does keep off the terrain."""
    for tolerance in (0.15, 0.03):
        with suppress(TerrainError):
            blank = part_of(variety).but(kind=Kind.DECORATION)
            part = course_through(blank, bends_along(way, tolerance), layout.table)
            if part.shape.intersection(router.terrain).area < 1e-4:
                return layout.adding(assemble(variety.name, [part]))
    return layout


def _network(layout: Layout) -> Shape:
    return shapely.MultiLineString([piece.table_parts[0].line for piece in roads_on(layout)])


def _points_of(network: Shape) -> Array:
    return shapely.get_coordinates(shapely.segmentize(network, 1.5))
