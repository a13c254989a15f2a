"""A board's roads: those of its plan as nearly as the terrain allows, and lanes to what they miss."""

import math
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np
import shapely

from terrain_editor.editing.courses import course_through, is_on_table_edge
from terrain_editor.library.pieces.varieties import part_of, with_kind_defaults
from terrain_editor.library.scenery import roads_on
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, TerrainError, Variety
from terrain_editor.model.base.geometry import Array, Shape, as_points, distances
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.model.pieces.terrain import BUILT
from terrain_editor.placement.scenery.approaches import lead_over_bridge
from terrain_editor.placement.scenery.neighbours import find_border
from terrain_editor.placement.scenery.plan import LandPlan, list_points_along, plan_land
from terrain_editor.placement.scenery.routing import Router, list_crossings

_PLANS_COMPARED = 10
_DETOUR = {"lanes": 2.2, "track": 2.2, "streets": 1.2}
_SHORTEST = 8
_SERVED = 5  # A road passes what it comes this near.
_LANE = 0.6  # Of a road's width.
_NARROWEST = 2.0
_TURNING = 4  # Points on each side of a bend by which it is measured.
_SHARPEST_TURN = 0.35  # The cosine of about 70°.
_SHORTEST_LANE = 6
_WINDING_LANE = 1.15  # The most that a lane is longer than a straight one.
_NEXT_DOOR = 3  # Buildings this near each other share a lane.
_MOST_LANES = 3
_LONGEST_LANE = 36


def add_roads(layout: Layout, variety: Variety) -> Layout:
    """Returns the layout with a network of roads. Any that it has are the start of that."""
    width = with_kind_defaults(variety).width or 1
    if not roads_on(layout):
        layout = _add_planned_roads(layout, variety, Router(layout, width))
    if variety.item or theme_of(layout).ways == "streets":
        return _add_roads_to_bridges(layout, variety)
    look = "road" if variety.look == "street" else variety.look
    lane = variety.but(name="Lane", width=max(1.5, width * _LANE), look=look)
    layout = _add_roads_to_bridges(layout, lane)
    return _add_lanes(layout, lane) if roads_on(layout) else layout


def _add_planned_roads(layout: Layout, variety: Variety, router: Router) -> Layout:
    """Adds the roads of the first plan that the terrain allows, or else any road across."""
    detour = _DETOUR[theme_of(layout).ways]
    for plan in _rank_plans(layout, router):
        built = layout
        for line in plan.roads:
            for way in router.follow(line, detour):
                built = _add_stretch(built, variety, router, way, is_street=plan.is_town)
            if built is layout and not plan.is_town:
                break  # Without its main road, a plan is no good.
        if built is not layout:
            return built
    return _add_any_road_across(layout, variety, router)


def _add_any_road_across(layout: Layout, variety: Variety, router: Router) -> Layout:
    """Adds a road from an edge to the opposite one, the long way if the terrain allows."""
    size = np.array([layout.table.width, layout.table.depth])
    winding = 1.1 if theme_of(layout).ways == "streets" else 1.8
    west = np.column_stack([np.zeros(25), np.linspace(0.15, 0.85, 25)])
    for near, across in ((west, (1, 0)), (west[:, ::-1], (0, 1))):
        way = router.find_way(near * size, (near + across) * size, winding * size @ across)
        built = _add_road(layout, variety, router, router.smooth(way)) if len(way) else layout
        if built is not layout:
            return built
    return layout


def _rank_plans(layout: Layout, router: Router) -> Iterator[LandPlan]:
    """Yields the board's own plan if computer players built to that; then those that suit it best."""
    attempts = range(_PLANS_COMPARED)
    if any(piece.turn and piece.player for piece in layout.terrain) and not layout.progress.people:
        yield plan_land(layout)
        attempts = attempts[1:]
    buildings = np.array([piece.footprint for piece in layout.of_kind(*BUILT)], object)

    def score(plan: LandPlan) -> float:
        passed = shapely.dwithin(buildings, shapely.multilinestrings(plan.roads), 6).sum()
        return float(passed + 15 * router.is_free(plan.road_points).mean())

    plans = (plan_land(layout, attempt) for attempt in attempts)
    yield from sorted((plan for plan in plans if plan.roads), key=score, reverse=True)[:4]


def _add_stretch(
    layout: Layout, variety: Variety, router: Router, way: Array, is_street: bool
) -> Layout:
    """Adds a road along `way` if both its ends lead somewhere: to an edge, or to another road.

    A country road is led on to the others, and a street is cut back to them.
    """
    lines = _list_centre_lines(layout)
    if lines and is_street:
        way = _trim_stubs(layout, way, lines)
    elif lines:
        way = _start_on_network(way, list_points_along(lines), router)
    if len(way) < _SHORTEST or _doubles_back(way):
        return layout
    leads = [
        is_on_table_edge(layout.table, end) or shapely.dwithin(lines, shapely.points(end), 1).any()
        for end in way[[0, -1]].tolist()
    ]
    return _add_road(layout, variety, router, way) if all(leads) else layout


def _trim_stubs(layout: Layout, way: Array, lines: list[Shape]) -> Array:
    """Returns a street without any dead end beyond its first or its last junction."""
    for _ in range(2):
        way = way[::-1]
        if not is_on_table_edge(layout.table, way[0].tolist()):
            gaps = shapely.distance(shapely.GeometryCollection(lines), shapely.points(way))
            way = way[np.argmax(gaps < 0.6) :]
    return way


def _start_on_network(way: Array, network: Array, router: Router) -> Array:
    """Returns a branch that begins on the roads as they came to lie, and leaves them only once."""
    gaps = distances(network, way).min(axis=0)
    last_near = max(np.flatnonzero(gaps < 4), default=0)
    if last_near < _SHORTEST and gaps[0] < 0.8:  # It already does.
        return way
    way = way[last_near:]
    link = router.find_way(network, way[:1], _LONGEST_LANE)
    return router.smooth(np.vstack([link, way[1:]])) if len(link) else way[:0]


def _add_roads_to_bridges(layout: Layout, variety: Variety) -> Layout:
    """Adds a road over each bridge that none crosses, on to the roads or an edge at both ends."""
    is_town = theme_of(layout).ways == "streets"
    width = with_kind_defaults(variety).width or 1
    for deck in list_crossings(layout.pieces):
        middle = deck.shape.centroid
        if "ford" in deck.look or shapely.dwithin(_list_centre_lines(layout), middle, 2).any():
            continue
        for tried in dict.fromkeys((min(width, deck.width), min(width, deck.width, _NARROWEST))):
            router, road = Router(layout, tried), variety.but(width=tried)
            way = lead_over_bridge(router, deck, _list_centre_lines(layout), is_town)
            built = _add_road(layout, road, router, way) if len(way) else layout
            if built is not layout or variety.item:
                layout = built
                break
    return layout


def _add_lanes(layout: Layout, lane: Variety) -> Layout:
    """Adds a lane from the roads to each of the first few buildings that they miss."""
    if not (destinations := list(islice(_find_unserved(layout), _MOST_LANES))):
        return layout
    router = Router(layout, lane.width or 1)
    for ends in destinations:
        way = router.find_way(list_points_along(_list_centre_lines(layout)), ends, _LONGEST_LANE)
        if _SHORTEST_LANE < len(way) < _WINDING_LANE * math.dist(way[0], way[-1]) + 1:
            way = router.smooth(way)
            layout = layout if _doubles_back(way) else _add_road(layout, lane, router, way)
    return layout


def _find_unserved(layout: Layout) -> Iterator[Array]:
    """Yields, for each huddle of buildings that no road passes, the points at which a lane could end."""
    roads = [piece.footprint for piece in roads_on(layout)]
    size = layout.table.width, layout.table.depth
    houses = layout.of_kind(*BUILT)
    served = [house for house in houses if shapely.dwithin(roads, house.footprint, _SERVED).any()]
    for house in sorted(houses, key=lambda house: shapely.distance(roads, house.footprint).min()):
        if not any(house.footprint.dwithin(other.footprint, _NEXT_DOOR) for other in served):
            ends = find_border(house).step_out(1.4)
            yield ends[((ends > 0) & (ends < size)).all(axis=1)]
        served.append(house)


def _add_road(layout: Layout, variety: Variety, router: Router, way: Array) -> Layout:
    """Adds a road along `way`, unless the finished road turns out to lie on terrain."""
    blank, line = part_of(variety).but(kind=Kind.DECORATION), shapely.linestrings(way)
    for tolerance, apart in ((0.15, 9), (0.03, 9), (0.03, 2.5)):
        rough = shapely.simplify(line, tolerance, preserve_topology=False)
        bends = as_points(shapely.get_coordinates(shapely.segmentize(rough, apart)))
        with suppress(TerrainError):
            part = course_through(blank, bends, layout.table)
            if router.measure_overlap(part.shape) < 1e-4:
                return layout.with_added_pieces(assemble_piece(variety.name, [part]))
    return layout


def _doubles_back(way: Array) -> bool:
    """Tells whether a way of points about an inch apart turns too sharply for any road."""
    before, after = way[_TURNING:-_TURNING] - way[: -2 * _TURNING], way[2 * _TURNING :]
    after = after - way[_TURNING:-_TURNING]
    least = _SHARPEST_TURN * np.hypot(*before.T) * np.hypot(*after.T)
    return bool(((before * after).sum(axis=1) < least).any())


def _list_centre_lines(layout: Layout) -> list[Shape]:
    """Returns the centre line on the table of each of the board's roads."""
    return [road.on_table(road.parts[0].line) for road in roads_on(layout)]
