"""Judges a board's scenery by plain geometry of its own, and makes random drags to judge it after."""

import math
from pathlib import Path

import shapely

from terrain_editor import api
from terrain_editor.model import Kind
from tests.boards import corners, course, footprint

HAMLET = Path(__file__).parent / "samples" / "hamlet.json"
HOUSES = ("building", "bunker", "ruin")
WATERS = ("river", "stream", "lake")
LAND = (*HOUSES, *WATERS, "hill", "wood", "rough", "crater", "obstacle")
PAVING, CROPS = ("yard", "paving", "clearing"), ("crop", "field")


def hamlet():
    return api.load(HAMLET)


def road(*bends):
    """A scenery road on a 6×4 table."""
    piece = course(*bends, kind="road")
    return piece.but(parts=(piece.parts[0].but(kind=Kind.DECORATION),))


def scenery(layout, *looks):
    return [
        piece
        for piece in layout.pieces
        if piece.kind == "decoration" and (not looks or piece.parts[0].look in looks)
    ]


def roads(layout):
    return [piece for piece in scenery(layout) if piece.parts[0].path]


def clumps(layout):
    flat = [*roads(layout), *scenery(layout, *PAVING, *CROPS)]
    return [piece for piece in scenery(layout) if piece not in flat]


def line(road):
    return shapely.LineString(corners(road, road.parts[0].path))


def shape(piece, part):
    holes = [corners(piece, hole) for hole in part.holes]
    return shapely.Polygon(corners(piece, part.outline), holes)


def decks(river):
    return [shape(river, part) for part in river.parts if part.kind == "crossing"]


def list_faults(layout):
    """Says in words all that a player would find wrong with the scenery."""
    land = {piece: footprint(piece) for piece in layout.pieces if piece.kind in LAND}
    return [
        *_road_faults(layout, land),
        *_yard_faults(layout, land),
        *_buried(layout, land),
        *(
            f"{piece.id} is off the table or misshapen"
            for piece in scenery(layout)
            if not all(shape(piece, part).is_valid for part in piece.parts)
            or not _table(layout).buffer(0.011).covers(footprint(piece))
        ),
    ]


def _table(layout):
    return shapely.box(0, 0, layout.table.width, layout.table.depth)


def _road_faults(layout, land):
    houses = [ground for piece, ground in land.items() if piece.kind in HOUSES]
    bands = {road: shape(road, road.parts[0]) for road in (*roads(layout), *layout.of_kind("road"))}
    for road in roads(layout):
        others = [band for other, band in bands.items() if other is not road]
        for end in line(road).boundary.geoms:
            leads_somewhere = (
                end.distance(_table(layout).exterior) < 0.1
                or any(end.distance(band) < 0.05 for band in others)
                or any(end.distance(house) < 3.5 for house in houses)
            )
            if not leads_somewhere:
                yield f"{road.id} ends in mid-field at {end.x:.0f}, {end.y:.0f}"
        for piece, ground in land.items():
            shared = bands[road].intersection(ground)
            for deck in decks(piece):
                shared = shared.difference(deck.buffer(0.2))
            if shared.area > 0.1:
                yield f"{road.id} runs through {piece.id}, a {piece.kind}"


def _yard_faults(layout, land):
    hulls = [ground.convex_hull for piece, ground in land.items() if piece.kind in HOUSES]
    walls = [ground for piece, ground in land.items() if piece.kind == "obstacle"]
    streets = [line(road).buffer(road.parts[0].width / 2) for road in roads(layout)]
    for yard in scenery(layout, *PAVING):
        ground = shape(yard, yard.parts[0])
        reasons = [hull.buffer(4.5) for hull in hulls if hull.intersects(ground)]
        reasons += [wall.convex_hull.buffer(9) for wall in walls if wall.distance(ground) < 1.1]
        if layout.theme == "ruined-city":
            reasons += [street.buffer(3) for street in streets]
        if ground.difference(shapely.union_all(reasons)).area > min(12, ground.area / 4):
            yield f"{yard.id} is paving with nothing on it"


def _buried(layout, land):
    above = {**land, **{road: shape(road, road.parts[0]) for road in roads(layout)}}
    for piece in (*scenery(layout, *CROPS), *clumps(layout)):
        own = footprint(piece)
        for other, ground in above.items():
            if own.intersects(ground) and own.intersection(ground).area > 0.3:
                yield f"{piece.id} pokes out from under {other.id}"


def pick_drag(layout, chance):
    """Returns a sort of drag, its piece, the index of the part to grab, and the two points.

    Half of the pieces are aimed at a road.
    """
    table, ways = layout.table, roads(layout)
    crossings = [
        (river, index)
        for river in layout.pieces
        for index, part in enumerate(river.parts)
        if part.kind == "crossing" and river.parts[0].path
    ]
    roll = chance.random()
    if roll < 0.25 and ways:
        road = chance.choice(ways)
        x, y = start = _point_on(road, chance)
        turn, reach = chance.uniform(0, math.tau), chance.uniform(2, 14)
        return "road", road, 0, start, (x + reach * math.cos(turn), y + reach * math.sin(turn))
    if roll < 0.45 and crossings:
        river, index = chance.choice(crossings)
        start = shape(river, river.parts[index]).centroid.coords[0]
        return "crossing", river, index, start, _point_on(river, chance)
    piece = chance.choice([piece for piece in layout.terrain if not piece.parts[0].bends])
    to = chance.uniform(4, table.width - 4), chance.uniform(4, table.depth - 4)
    if ways and chance.random() < 0.5:
        to = _point_on(chance.choice(ways), chance)
    return "piece", piece, 0, shape(piece, piece.parts[0]).representative_point().coords[0], to


def _point_on(course, chance):
    return line(course).interpolate(chance.uniform(0.03, 0.97), normalized=True).coords[0]
