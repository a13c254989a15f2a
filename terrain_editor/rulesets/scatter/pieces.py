"""The terrain that replaces a marker."""

import math
from collections.abc import Mapping
from functools import cache, lru_cache
from random import Random

import shapely

from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import Design, random_design
from terrain_editor.library.pieces.varieties import part_of
from terrain_editor.library.resources import read_resource
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Ground, Kind, Layout, Piece, Point, Sight, Value, Variety
from terrain_editor.model.base.geometry import outline_of, oval, polygons_in
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.rules.settings import WITHOUT
from terrain_editor.rulesets.scatter import compounds
from terrain_editor.rulesets.scatter.markers import list_sections
from terrain_editor.rulesets.scatter.settings import DIFFICULT, EDITION

AREA_ROLL = 6
_PLOT = 0.168  # Of a section of the table. With the fillers, that makes the usual quarter.
_PLOT_SHAPE = 0.78  # Depth over width.
_LARGEST_PLOT = 150
_SMALLEST_COMPOUND = 9
_WALLED_FIELDS = 0.8
_MARKER = 2.0
_SEEN_INTO = 6.0
_FLOORS = {Kind.WOOD: "#7fa35c", Kind.ROUGH: "#b5b09f", Kind.CRATER: "#9c8d76"}


class ScatterRow(Value, frozen=True):
    """One result of the D6 table, with the keys of its varieties."""

    rolls: tuple[int, ...]
    name: str
    pieces: tuple[str, ...]


class ScatterTable(Value, frozen=True):
    table: tuple[ScatterRow, ...]
    pieces: Mapping[str, Variety]
    surrounds: Mapping[str, str]
    """The obstacle that encloses each building or guards each bunker, by their keys."""

    def row(self, roll: int) -> ScatterRow:
        """Returns the result for a roll of the D6."""
        return next(row for row in self.table if roll in row.rolls)

    def varieties(self, roll: int) -> list[Variety]:
        """Returns the varieties that a roll of the D6 offers."""
        return [self.pieces[key] for key in self.row(roll).pieces]


@cache
def scatter_table() -> ScatterTable:
    return read_resource("scatter.toml", ScatterTable)


def design_for(layout: Layout, variety: Variety, chance: Random) -> Design:
    """Returns a random design whose size is the diagonal of its plot: on 8×4 ft, about a square foot."""
    design = random_design(variety, chance)
    if variety.item:
        return design
    area = min(_LARGEST_PLOT, layout.table.area / len(list_sections(layout)) * _PLOT)
    size = math.sqrt(area * (_PLOT_SHAPE + 1 / _PLOT_SHAPE)) * chance.uniform(0.92, 1.08)
    return design.but(size=max(4, round(size * 2) / 2))


def piece_for(layout: Layout, design: Design, roll: int) -> Piece:
    """Returns the piece for a design and the roll that gave it: an owned item, an area or a compound."""
    if design.variety.item:
        return build(design)
    if roll == AREA_ROLL:
        themed = design.but(size=design.size * 0.97, variety=_in_theme(layout, design.variety))
        return build_area_terrain(EDITION.of(layout), DIFFICULT.of(layout), themed)
    return _build_compound(design, Kind.OBSTACLE not in WITHOUT.kinds(layout))


def _in_theme(layout: Layout, area: Variety) -> Variety:
    """Returns an area's variety, with markers that look like the theme's own lone trees or rocks."""
    wanted = (
        ("tree", "lone-pine", "lone-palm", "lone-dead-tree")
        if area.kind is Kind.WOOD
        else (area.look,)
    )
    own = (
        variety for variety in theme_of(layout).pieces.values() if variety.kind is Kind.DECORATION
    )
    model = next((variety for variety in own if variety.look in wanted), area)
    return area.but(look=model.look, colour=model.colour)


@lru_cache(maxsize=32)
def _build_compound(design: Design, has_walls: bool) -> Piece:
    """Returns a piece that fills the design's plot, such as a building with its yard if `has_walls`."""
    variety, table, chance = design.variety, scatter_table(), Random(design.shape)
    width = design.size / math.hypot(1, _PLOT_SHAPE)
    plot = width, width * _PLOT_SHAPE
    own = random_design(variety, chance)
    walls = {table.pieces[key].name: table.pieces[wall] for key, wall in table.surrounds.items()}
    wall = walls.get(variety.name) if has_walls else None
    if design.size < _SMALLEST_COMPOUND or (
        variety.kind in (Kind.BUILDING, Kind.BUNKER) and not wall
    ):
        return build(own.but(size=min(own.size, design.size)))
    if wall:
        shape = (
            compounds.build_emplacement
            if variety.kind is Kind.BUNKER
            else compounds.build_with_yard
        )
        parts = shape(own, wall, *plot)
    elif variety.kind is Kind.OBSTACLE:
        is_field = variety.look in ("", "fence") and chance.random() < _WALLED_FIELDS
        parts = (compounds.build_walled_field if is_field else compounds.build_defence_line)(
            variety, *plot
        )
    elif variety.kind is Kind.STREAM:
        parts = compounds.build_river_bend(variety, *plot)
    elif variety.kind is Kind.RUIN:
        parts = compounds.build_ruined_block(variety, *plot, chance)
    else:
        return build(design.but(size=design.size * 0.95))
    return assemble_piece(variety.name, parts).at((0, 0))


def measure_hull_coverage(layout: Layout) -> float:
    """Returns the percentage of the table within the pieces' convex outlines, as the method counts."""
    hulls = [piece.footprint.convex_hull for piece in layout.terrain]
    return 100 * shapely.union_all(hulls).intersection(layout.table.shape).area / layout.table.area


@lru_cache(maxsize=32)
def build_area_terrain(edition: str, difficult: bool, design: Design) -> Piece:
    """Returns small markers scattered round a point, with the area that they outline, as one piece."""
    chance, variety = Random(design.shape), design.variety
    fifth = edition == "5th"
    reach = max(1.0, design.size / 2 - _MARKER / 2 - 0.3)
    spots = _spread_markers(reach, chance) if fifth else _ring_markers(reach, chance)
    border = shapely.MultiPoint(spots).convex_hull.buffer(_MARKER / 2 + 0.3, quad_segs=4)
    marker = part_of(variety).but(name=f"{variety.name} marker", attached=True, cover=4)
    outline = outline_of(polygons_in(border.simplify(0.03))[0])
    area = part_of(variety, outline).but(
        look="clearing", colour=variety.colour or _FLOORS[variety.kind], cover=4
    )
    if fifth:
        ground = Ground.DIFFICULT if difficult else Ground.OPEN
        area = area.but(ground=ground, sight=Sight.CLEAR, height=0)
        marker = marker.but(ground=ground, sight=Sight.SOLID)
    else:
        area = area.but(ground=Ground.DIFFICULT, sight=Sight.OBSCURING, depth=_SEEN_INTO)
        marker = marker.but(ground=Ground.DIFFICULT, sight=Sight.CLEAR)
    markers = [marker.but(outline=oval(_MARKER, _MARKER, at, 8)) for at in spots]
    return assemble_piece(variety.name, [area, *markers]).at((0, 0))


def _point_at(reach: float, turn: float) -> Point:
    """Returns the point `reach` from the origin at an angle in radians, flattened a little north to
    south.
    """
    return reach * math.cos(turn), reach * math.sin(turn) * 0.85


def _spread_markers(reach: float, chance: Random) -> list[Point]:
    """Returns places for many markers within `reach` of the origin, none too near another."""
    spots = _ring_markers(reach, chance)
    for _ in range(40):
        spot = _point_at(reach * 0.8 * math.sqrt(chance.random()), chance.uniform(0, math.tau))
        if all(math.dist(spot, other) > _MARKER * 1.55 for other in spots):
            spots.append(spot)
    return spots


def _ring_markers(reach: float, chance: Random) -> list[Point]:
    """Returns places for a few markers in a rough ring, about `reach` from the origin."""
    count = min(9, max(3, round(reach * 1.5)))
    spots = []
    for step in range(count):
        distance = reach * chance.uniform(0.8, 1)
        turn = (step + chance.uniform(-0.2, 0.2)) * math.tau / count
        spots.append(_point_at(distance, turn))
    return spots
