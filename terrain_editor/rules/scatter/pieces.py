"""The terrain that replaces a marker."""

import math
from collections.abc import Mapping
from functools import cache, lru_cache
from random import Random

import shapely

from terrain_editor.model.geometry import outline_of, oval, polygons_in
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece, assemble
from terrain_editor.model.resources import read_resource
from terrain_editor.model.terrain import Ground, Kind, Sight
from terrain_editor.model.theme import Variety
from terrain_editor.model.value import Point, Value
from terrain_editor.rules.pieces.builder import build
from terrain_editor.rules.pieces.design import Design, random_design, random_stretches
from terrain_editor.rules.pieces.varieties import part_of
from terrain_editor.rules.scatter.settings import DIFFICULT, EDITION

AREA_ROLL = 6
_WALLS = 18  # Inches of them at a marker.
_MARKER = 1.7
_SEEN_INTO = 6.0
_FLOORS = {Kind.WOOD: "#7fa35c", Kind.ROUGH: "#b5b09f", Kind.CRATER: "#9c8d76"}


class Row(Value, frozen=True):
    rolls: tuple[int, ...]
    name: str
    pieces: tuple[str, ...]


class ScatterTable(Value, frozen=True):
    table: tuple[Row, ...]
    pieces: Mapping[str, Variety]

    def row(self, roll: int) -> Row:
        return next(row for row in self.table if roll in row.rolls)

    def varieties(self, roll: int) -> list[Variety]:
        return [self.pieces[key] for key in self.row(roll).pieces]


@cache
def scatter_table() -> ScatterTable:
    return read_resource("scatter.toml", ScatterTable)


def design_for(variety: Variety, chance: Random) -> Design:
    design = random_design(variety, chance)
    if variety.kind is Kind.OBSTACLE and not variety.item:
        return design.but(stretches=random_stretches(_WALLS, chance))
    return design


def piece_for(layout: Layout, design: Design, roll: int) -> Piece:
    if roll == AREA_ROLL and not design.variety.item:
        return area_terrain(EDITION.of(layout), DIFFICULT.of(layout), design)
    return build(design)


@lru_cache(maxsize=32)
def area_terrain(edition: str, difficult: bool, design: Design) -> Piece:
    """Small markers scattered round a point, and the area that they outline."""
    chance, variety = Random(design.shape), design.variety
    fifth = edition == "5th"
    reach = max(1.0, design.size / 2 - _MARKER / 2 - 0.3)
    spots = _spread(reach, chance) if fifth else _ring(reach, chance)
    border = shapely.MultiPoint(spots).convex_hull.buffer(_MARKER / 2 + 0.3, quad_segs=4)
    marker = part_of(variety).but(name=f"{variety.name} marker", attached=True, cover=4)
    outline = outline_of(polygons_in(border.simplify(0.03))[0])
    area = part_of(variety, outline).but(look="clearing", colour=_FLOORS[variety.kind], cover=4)
    if fifth:
        ground = Ground.DIFFICULT if difficult else Ground.OPEN
        area = area.but(ground=ground, sight=Sight.CLEAR, height=0)
        marker = marker.but(ground=ground, sight=Sight.SOLID)
    else:
        area = area.but(ground=Ground.DIFFICULT, sight=Sight.OBSCURING, depth=_SEEN_INTO)
        marker = marker.but(ground=Ground.DIFFICULT, sight=Sight.CLEAR)
    markers = [marker.but(outline=oval(_MARKER, _MARKER, at, 8)) for at in spots]
    return assemble(variety.name, [area, *markers]).at((0, 0))


def _scattered(reach: float, turn: float) -> Point:
    return reach * math.cos(turn), reach * math.sin(turn) * 0.85


def _spread(reach: float, chance: Random) -> list[Point]:
    """Many markers, none too near another."""
    spots = _ring(reach, chance)
    for _ in range(40):
        spot = _scattered(reach * 0.8 * math.sqrt(chance.random()), chance.uniform(0, math.tau))
        if all(math.dist(spot, other) > _MARKER * 1.55 for other in spots):
            spots.append(spot)
    return spots


def _ring(reach: float, chance: Random) -> list[Point]:
    count = min(7, max(3, round(reach * 1.5)))
    spots = []
    for step in range(count):
        distance = reach * chance.uniform(0.8, 1)
        turn = (step + chance.uniform(-0.2, 0.2)) * math.tau / count
        spots.append(_scattered(distance, turn))
    return spots
