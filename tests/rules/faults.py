"""Finds what a wargamer would laugh at on a finished board, by plain geometry."""

import math
from itertools import combinations

import shapely

from tests.boards import corners, footprint

BUILT = ("building", "bunker", "ruin")
DEFENCES = ("sandbags", "wire", "barricade", "drums")


def roads(layout):
    return [each for each in layout.of_kind("decoration") if each.parts[0].path]


def centre_line(piece):
    return shapely.LineString(corners(piece, piece.parts[0].path))


def drawn_as(layout, *looks):
    return [each for each in layout.pieces if each.parts[0].look in looks]


def crossings(layout):
    """Each crossing with its river, and the two points that lie 2 in beyond its ends."""
    for river in layout.of_kind("river", "stream"):
        for part in river.parts[1:]:
            points = corners(river, part.outline)
            middle = shapely.Polygon(points).centroid
            sides = [shapely.LineString([points[n - 1], points[n]]).centroid for n in range(4)]
            ends = sorted(sides, key=centre_line(river).distance)[2:]
            beyond = [
                shapely.Point(
                    end.x + 2 * (end.x - middle.x) / end.distance(middle),
                    end.y + 2 * (end.y - middle.y) / end.distance(middle),
                )
                for end in ends
            ]
            yield part, middle, beyond


def bridges_with_no_road(layout):
    table = layout.table.shape
    paved = shapely.union_all([footprint(road) for road in roads(layout)])
    return [
        part
        for part, _, beyond in crossings(layout)
        if "bridge" in part.look
        and not all(paved.dwithin(end, 0.5) or not table.contains(end) for end in beyond)
    ]


def fords_on_roads(layout):
    return [
        part
        for part, middle, _ in crossings(layout)
        if part.look == "ford" and any(footprint(road).dwithin(middle, 1) for road in roads(layout))
    ]


def blocked_crossings(layout):
    """Those that lead straight into terrain or a field."""
    things = [each for each in layout.terrain if each.kind not in ("river", "stream")]
    shapes = [footprint(each) for each in things + drawn_as(layout, "crop")]
    return [
        part
        for part, _, beyond in crossings(layout)
        if any(shape.dwithin(end, 1) for shape in shapes for end in beyond)
    ]


def idle_obstacles(layout):
    """Walls with less than half their length by a road, a plot or a house; and defences that are
    neither beside a building nor broadside to the enemy.
    """
    houses = [footprint(each).buffer(1.5) for each in layout.of_kind(*BUILT)]
    flat = [footprint(each) for each in drawn_as(layout, "crop", "yard", "paving")]
    verges = [footprint(each).buffer(1) for each in roads(layout)]
    bounded = shapely.union_all(houses + flat + verges).buffer(1.6)
    idle = []
    for piece in layout.of_kind("obstacle"):
        shape = footprint(piece)
        if piece.parts[0].look in DEFENCES:
            (x, y), (far_x, far_y) = corners(piece, piece.parts[0].path[:2])
            is_broadside = abs(math.sin(math.atan2(far_y - y, far_x - x))) < 0.6
            has_purpose = is_broadside or shapely.intersects(houses, shape).any()
        else:
            has_purpose = shape.intersection(bounded).area >= shape.area / 2
        idle += [] if has_purpose else [piece]
    return idle


def jungles_with_pines(layout):
    return drawn_as(layout, "palms") if drawn_as(layout, "pines") else []


def rivers_in_the_other_half(layout):
    """Player 1 has the south half."""
    middle = layout.table.depth / 2
    return [
        river
        for river in layout.of_kind("river", "stream")
        if all((y < middle) == (river.player == 1) for _, y in centre_line(river).coords)
    ]


def rivers_side_by_side(layout):
    pairs = combinations(layout.of_kind("river", "stream"), 2)
    return [a for a, b in pairs if footprint(a).distance(footprint(b)) < 12]


def hairpins(layout):
    """Roads on which two points 10 in apart by road are less than 7½ in apart as the crow flies."""
    return [
        road
        for road in roads(layout)
        if any(
            line.interpolate(start).distance(line.interpolate(start + 10)) < 7.5
            for line in [centre_line(road)]
            for start in range(int(line.length) - 9)
        )
    ]


def dead_ends(layout):
    """Ends of full-width roads that reach neither an edge nor another road."""
    found = []
    for road in roads(layout):
        others = [footprint(other) for other in roads(layout) if other is not road]
        goals = [layout.table.shape.exterior, *others]
        ends = centre_line(road).boundary.geoms if road.name != "Lane" else ()
        found += [end for end in ends if not shapely.dwithin(goals, end, 0.5).any()]
    return found
