"""Traits of place, angle, walls and role, measured alike on published and generated boards.

A trait that gives generated boards away may be added, but none may be dropped.
Boards are symmetric, so each area is judged for the side whose zone is nearer.
"""

from itertools import combinations

import numpy as np
import shapely

TABLE = shapely.box(0, 0, 60, 44)
CENTRE = np.array([30, 22])
TOUCHING = 0.5
SPOTS = shapely.points(np.mgrid[1:60:2, 1:44:2].reshape(2, -1).T)


def measure_traits(board):
    return {
        **_measure_roles(board),
        **_measure_places(board),
        **_measure_joins(board),
        **_measure_angles(board),
        **_measure_walls(board),
    }


def _with_role(board, role):
    return [area for area in board.areas if area.role == role]


def _list_small(board):
    return [area for area in board.areas if not area.is_large and not area.role]


def _order_zones(board, area):
    """The area's own zone, and then the enemy's."""
    return sorted(board.zones, key=area.shape.centroid.distance)


def _measure_advance(board, area):
    """How far the area's centre is in front of its zone's edge. In the zone it is negative."""
    zone, centre = _order_zones(board, area)[0], area.shape.centroid
    return centre.distance(zone) - centre.distance(TABLE - zone.buffer(0.01))


def _find_way_to_enemy(board, area):
    way = np.array(_order_zones(board, area)[1].centroid.coords[0]) - area.centre
    return way / np.hypot(*way)


def _measure_to_edge(area):
    return area.shape.distance(TABLE.exterior)


def _mean(values):
    return float(np.mean(list(values) or [0]))


def _measure_roles(board):
    homes, expansions, centres = (_with_role(board, r) for r in ("home", "expansion", "centre"))
    home, expansion = homes[0], expansions[0]
    return {
        "ruins on a home": len(home.ruins),
        "ruins on an expansion": len(expansion.ruins),
        "size of a central area": centres[0].shape.area,
        "gap between the central areas": centres[0].shape.distance(centres[-1].shape),
        "share of a home in its zone": (home.shape & _order_zones(board, home)[0]).area
        / home.shape.area,
        "advance of a home": _measure_advance(board, home),
        "advance of an expansion": _measure_advance(board, expansion),
        "home to the edge": _measure_to_edge(home),
        "expansion to the edge": _measure_to_edge(expansion),
        "home to the centre": np.hypot(*(home.centre - CENTRE)),
        "expansion to the centre": np.hypot(*(expansion.centre - CENTRE)),
        "home to the nearer expansion": min(
            np.hypot(*(home.centre - e.centre)) for e in expansions
        ),
    }


def _measure_places(board):
    small = _list_small(board)
    advances = [_measure_advance(board, area) for area in small]
    terrain = shapely.union_all([area.shape for area in board.areas])
    room = shapely.distance(SPOTS, terrain)
    inner = shapely.distance(SPOTS, TABLE.exterior) > 4
    gaps = np.array([[a.shape.distance(b.shape) for a in board.areas] for b in board.areas])
    nearest = np.where(gaps < TOUCHING, np.inf, gaps).min(axis=0)
    return {
        "mean advance of small areas": _mean(advances),
        "most advance of a small area": max(advances),
        "that small area to the edge": _measure_to_edge(small[int(np.argmax(advances))]),
        "nearest small area to the centre": min(np.hypot(*(a.centre - CENTRE)) for a in small),
        "least advance of a small area": min(advances),
        "small areas at a zone's edge": sum(abs(advance) < 3 for advance in advances),
        "small areas to the edge": _mean(map(_measure_to_edge, small)),
        "least distance to the edge": min(map(_measure_to_edge, board.areas)),
        "terrain in the zones": (terrain & shapely.union_all(board.zones)).area / terrain.area,
        "widest clearing": room[inner].max(),
        "mean distance to terrain": room.mean(),
        "narrowest open gap": nearest.min(),
        "mean gap to a neighbour": nearest.mean(),
        "spread of those gaps": nearest.std(),
    }


def _measure_joins(board):
    pairs = [
        (a, b) for a, b in combinations(board.areas, 2) if a.shape.distance(b.shape) < TOUCHING
    ]
    shared = [(a.shape.buffer(0.25) & b.shape.exterior).length for a, b in pairs]
    screens = [(a, b) for a, b in pairs if not (a.is_large or b.is_large or a.role)]

    def measure_bow(a, b):
        """How far toward the enemy a screen's joint is from the middle of its two areas."""
        joint = np.array((a.shape.buffer(1.1 * TOUCHING) & b.shape).centroid.coords[0])
        way = _find_way_to_enemy(board, min(a, b, key=lambda area: _measure_advance(board, area)))
        return (joint - (a.centre + b.centre) / 2) @ way

    return {
        "pairs that touch": len(pairs),
        "pairs that touch only at a corner": sum(length < 1 for length in shared),
        "small areas that touch a large one": sum(a.is_large != b.is_large for a, b in pairs),
        "compact screens out in the open": sum(
            "Long strip" not in (a.sort, b.sort)
            and _measure_advance(board, a) + _measure_advance(board, b) > 7
            for a, b in screens
        ),
        "screens with one dense feature": _mean(
            sum(wall.is_dense for wall in a.walls + b.walls) == 1 for a, b in screens
        ),
        "bow of screens toward the enemy": _mean(measure_bow(a, b) for a, b in screens),
    }


def _measure_angles(board):
    def measure_broadside(areas):
        ways = ((area.along, _find_way_to_enemy(board, area)) for area in areas)
        return _mean(abs(x * down - y * across) for (x, y), (across, down) in ways)

    slants = [area.slant for area in board.areas if area.slant > 2]
    return {
        "slanted areas": len(slants),
        "mean slant of those": _mean(slants),
        "slant of a home": _with_role(board, "home")[0].slant,
        "slant of an expansion": _with_role(board, "expansion")[0].slant,
        "slant of the centre": _with_role(board, "centre")[0].slant,
        "expansions broadside to the enemy": measure_broadside(_with_role(board, "expansion")),
        "homes broadside to the enemy": measure_broadside(_with_role(board, "home")),
        "long strips broadside to the enemy": measure_broadside(
            area for area in board.areas if area.sort == "Long strip"
        ),
    }


def _measure_walls(board):
    def find_offset(area, wall):
        return np.array(wall.shape.centroid.coords[0]) - area.centre

    def measure_forward(areas, is_dense):
        return _mean(
            find_offset(area, wall) @ _find_way_to_enemy(board, area)
            for area in areas
            for wall in area.walls
            if wall.is_dense == is_dense
        )

    homes, centres = _with_role(board, "home"), _with_role(board, "centre")
    doubles = [area for area in board.areas if len(area.ruins) == 2]
    return {
        "home's ruins toward the enemy": measure_forward(homes, True),
        "home's light walls toward the enemy": measure_forward(homes, False),
        "length of a home's ruins": sum(wall.shape.area * 2 for wall in homes[0].ruins),
        "expansion's ruins toward the enemy": measure_forward(_with_role(board, "expansion"), True),
        "central ruins from the centre": _mean(
            wall.shape.distance(shapely.Point(CENTRE)) for area in centres for wall in area.ruins
        ),
        "gap between two ruins on one area": _mean(
            area.ruins[0].shape.distance(area.ruins[1].shape) for area in doubles
        ),
        "two ruins off their area's centre": _mean(
            np.hypot(*sum(find_offset(area, wall) for wall in area.ruins)) for area in doubles
        ),
    }
