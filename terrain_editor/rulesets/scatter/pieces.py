"""The terrain that replaces a marker."""

import math
from functools import lru_cache
from random import Random

import shapely

from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import Design, random_design
from terrain_editor.library.themes import theme_of
from terrain_editor.model import Kind, Layout, Part, Piece, Variety
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.rules.play.shelf import Shelf
from terrain_editor.rulesets.scatter import compounds, ruins
from terrain_editor.rulesets.scatter.areas import build_area_terrain
from terrain_editor.rulesets.scatter.markers import list_sections
from terrain_editor.rulesets.scatter.settings import DIFFICULT, EDITION
from terrain_editor.rulesets.scatter.table import AREA_ROLL, find_companion

_PLOT = 0.168  # Of a section of the table. With the fillers, that makes the usual quarter.
_PLOT_SHAPE = 0.78  # Depth over width.
_STRETCHES = (0.88, 1, 1.2)  # Fields are square, oblong or long.
_LARGEST_PLOT = 150
_SMALLEST_COMPOUND = 9
_SMALLEST_PEN = 6


def design_for(layout: Layout, variety: Variety, chance: Random) -> Design:
    """Returns a random design whose size is the diagonal of its plot: on 8×4 ft, about a square foot."""
    design = random_design(variety, chance)
    area = min(_LARGEST_PLOT, layout.table.area / len(list_sections(layout)) * _PLOT)
    size = math.sqrt(area * (_PLOT_SHAPE + 1 / _PLOT_SHAPE)) * chance.uniform(0.92, 1.08)
    if variety.item and variety.kind is Kind.OBSTACLE:
        return design.but(stretches=Shelf(layout).cut_stretches(variety, 2 * size, chance))
    if variety.item:
        return design
    return design.but(size=max(4, round(size * 2) / 2))


def piece_for(layout: Layout, design: Design, roll: int) -> Piece:
    """Returns the piece for a design and the roll that gave it: an owned item, an area or a compound."""
    if design.variety.item and len(design.stretches) > 1:
        pen = compounds.build_pen(design.variety, design.stretches[0], len(design.stretches))
        return assemble_piece(design.variety.name, pen).at((0, 0))
    if design.variety.item:
        return build(design)
    if roll == AREA_ROLL:
        themed = design.but(variety=_in_theme(layout, design.variety))
        return build_area_terrain(EDITION.of(layout), DIFFICULT.of(layout), themed)
    return _build_compound(design, find_companion(layout, design.variety))


def _in_theme(layout: Layout, area: Variety) -> Variety:
    """Returns an area's variety, in the colour of the theme's own lone trees or rocks if it has none."""
    own = (
        variety.colour
        for variety in theme_of(layout).pieces.values()
        if variety.kind is Kind.DECORATION and variety.look == area.look
    )
    return area.but(colour=area.colour or next(own, ""))


@lru_cache(maxsize=32)
def _build_compound(design: Design, companion: Variety | None) -> Piece:
    """Returns a piece that fills the design's plot, together with what it comes with."""
    variety, chance = design.variety, Random(design.shape)
    own = random_design(variety, chance)
    is_wall = variety.kind is Kind.OBSTACLE
    if design.size < (_SMALLEST_PEN if is_wall else _SMALLEST_COMPOUND):
        return build(own.but(size=min(own.size, design.size)))
    if design.size < _SMALLEST_COMPOUND:
        companion = None
    stretch = chance.choice(_STRETCHES) if is_wall and not companion else 1
    width = design.size / math.hypot(1, _PLOT_SHAPE)
    plot = width * stretch, width * _PLOT_SHAPE / stretch
    if parts := _fill_plot(own, companion, plot, chance):
        has_ruins = companion and companion.kind is Kind.RUIN
        return assemble_piece(variety.name + (" and ruins" if has_ruins else ""), parts).at((0, 0))
    is_built = variety.kind in (Kind.BUILDING, Kind.BUNKER)
    return build(own.but(size=min(own.size, design.size)) if is_built else design)


def _fill_plot(
    own: Design, companion: Variety | None, plot: tuple[float, float], chance: Random
) -> list[Part]:
    """Returns the parts of a compound, what was rolled first; or none for a thing that stands alone."""
    variety = own.variety
    if variety.kind is Kind.STREAM:
        return compounds.build_river_bend(variety, *plot)
    if variety.kind is Kind.RUIN:
        return ruins.build_ruined_block(variety, *plot, chance)
    if not companion:
        return compounds.build_walled_field(variety, *plot) if variety.kind is Kind.OBSTACLE else []
    if companion.kind is Kind.RUIN:
        return ruins.build_among_ruins(variety, companion.but(profile=None), *plot, chance)
    if variety.kind is Kind.BUNKER:
        return compounds.build_emplacement(own, companion, *plot)
    if variety.kind is Kind.BUILDING:
        return compounds.build_with_yard(own, companion, *plot)
    if companion.kind is Kind.CRATER:
        return compounds.build_defence_line(variety, companion, *plot)
    return compounds.build_enclosure(variety, random_design(companion, chance), *plot)


def measure_hull_coverage(layout: Layout) -> float:
    """Returns the percentage of the table within the pieces' convex outlines, as the method counts."""
    hulls = [piece.footprint.convex_hull for piece in layout.terrain]
    return 100 * shapely.union_all(hulls).intersection(layout.table.shape).area / layout.table.area
