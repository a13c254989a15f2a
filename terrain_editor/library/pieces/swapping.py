"""Changes a piece into another sort of piece, where it lies."""

import math
from collections.abc import Iterator
from random import Random

from terrain_editor.editing.arranging import own_size, split_into_loose_parts
from terrain_editor.editing.bulging import is_rounded
from terrain_editor.editing.courses import bends_of, course_through, slide_crossing, wall_along
from terrain_editor.editing.loose_parts import LoosePart, loose_parts_of, name_group
from terrain_editor.library.games import with_game_effects
from terrain_editor.library.pieces.builder import build_part_with_details
from terrain_editor.library.pieces.design import usual_design
from terrain_editor.library.pieces.parts.outlines import make_part_outline
from terrain_editor.library.pieces.varieties import is_course, part_of, sizes_of, with_kind_defaults
from terrain_editor.model import Kind, Layout, Part, Piece, Points, Variety
from terrain_editor.model.base.geometry import (
    Shape,
    as_array,
    as_points,
    centre_of,
    extent,
    is_real_overlap,
    span_of,
)
from terrain_editor.model.pieces.terrain import BUILT, DEVICES, WATERWAYS

_SHARES = (1, 0.92, 0.84, 0.76, 0.68, 0.6)  # Of its size, tried in turn where neighbours are close.
_SMALL_SCENERY = 4  # Inches. A tree or a rock stays its own size.
_USUAL_PROPORTION = 0.75
_ROOM_TO_GROW = 1.5  # A piece that is so much larger than any of its houses replaces a hamlet.
_SLENDER = 0.25
_SIDE_STEP = 0.25


def family_of(piece: Piece | Variety) -> str:
    """Returns what two pieces must share for one to be changed into the other.

    It is "" for a marker or a device, which cannot be changed.
    """
    if piece.kind is Kind.OBJECTIVE or piece.kind in DEVICES:
        return ""
    is_band = is_course(piece) if isinstance(piece, Variety) else bool(piece.parts[0].path)
    if is_band and piece.kind is not Kind.OBSTACLE:
        return "water" if piece.kind in WATERWAYS else "road"
    return "crate" if piece.kind is Kind.CRATE else "area"


def change_into(layout: Layout, old: Piece, sample: Piece, variety: Variety | None) -> Piece:
    """Returns `old` as a piece like `sample`, with its own id, place, facing, owner and turn.

    It keeps about its size too, if it can be built anew from the sample's `variety`.
    """
    if family_of(old) in ("water", "road"):
        return _change_course(layout, old, sample)
    loose = loose_parts_of(old)
    is_too_large = (not variety or variety.has_fixed_size) and sample.size > _ROOM_TO_GROW * max(
        (part.alone.size for part in loose), default=0
    )
    if loose and _are_alike(old.kind, sample.kind) and sample.is_one_thing and not is_too_large:
        return _change_each_part(layout, old, sample, variety)
    others = [piece for piece in layout.terrain if piece.id not in (old.id, old.twin)]
    return _change_whole(layout, old, sample, variety, [piece.footprint for piece in others])


def change_part_into(
    layout: Layout, old: LoosePart, sample: Piece, variety: Variety | None
) -> Piece:
    """Returns one house or wall, as a piece alone, changed into something like `sample`."""
    others = [piece.footprint for piece in layout.terrain if piece.id != old.piece.id]
    others += [part.alone.footprint for part in loose_parts_of(old.piece) if part != old]
    return _change_whole(layout, old.alone, sample, variety, others)


def _are_alike(first: Kind, second: Kind) -> bool:
    """Tells whether two kinds are both walls, or both buildings of some sort."""
    return first is second is Kind.OBSTACLE or {first, second} <= BUILT


def _change_course(layout: Layout, old: Piece, sample: Piece) -> Piece:
    """Returns a river or a road of the sample's sort and width, along the old one's bends."""
    first, *others = old.table_parts
    blank = with_game_effects(layout, sample).parts[0]
    course = course_through(blank, bends_of(first), layout.table)
    crossings = [part for part in others if part.kind is Kind.CROSSING]
    crossings = [slide_crossing(part, course, centre_of(part.shape)) for part in crossings]
    return old.with_table_parts([course, *crossings]).but(name=sample.name)


def _change_each_part(layout: Layout, old: Piece, sample: Piece, variety: Variety | None) -> Piece:
    """Changes each house of a hamlet, or each stretch of a run of walls, and leaves the rest."""
    piece = old
    for number in range(len(split_into_loose_parts(old.parts))):
        part = loose_parts_of(piece)[number]
        if _are_alike(part.parts[0].kind, sample.kind):
            changed = part.replace_with(change_part_into(layout, part, sample, variety))
            piece = (changed.moved_clear() if changed.find_overlaps(part) else changed).piece
    return piece.but(name=name_group(piece.parts) or sample.name)


def _change_whole(
    layout: Layout, old: Piece, sample: Piece, variety: Variety | None, neighbours: list[Shape]
) -> Piece:
    """Returns the largest new piece in the old one's place that keeps off what the old one did."""
    west, north, east, south = old.bounds
    margin = max(east - west, south - north)
    neighbours = [
        shape for shape in neighbours if sample.is_terrain and shape.dwithin(old.footprint, margin)
    ]
    neighbours.append(layout.table.shape.buffer(margin).difference(layout.table.shape))
    avoided = [shape for shape in neighbours if not is_real_overlap(shape & old.footprint)]

    def is_clear(new: Piece) -> bool:
        return not any(is_real_overlap(shape & new.footprint) for shape in avoided)

    versions = list(_propose_pieces(old, sample, variety))
    chosen = next(filter(is_clear, versions), versions[0])
    first, *rest = with_game_effects(layout, chosen).parts
    if first.is_area or old.parts[0].objective:
        first = first.but(area=old.parts[0].area, objective=old.parts[0].objective)
    return chosen.but(name=sample.name, parts=(first, *rest), tapes=None)


def _propose_pieces(old: Piece, sample: Piece, variety: Variety | None) -> Iterator[Piece]:
    """Yields the old piece with new parts: the nearest to its size first, and then smaller ones."""
    length, breadth, angle = _measure_sides(old)
    posed = old.at(old.centre).but(angle=angle)
    is_small = sample.kind is Kind.DECORATION and sample.size <= _SMALL_SCENERY
    if not variety or variety.has_fixed_size or is_small:
        is_crosswise = (length < breadth) != (own_size(sample)[0] < own_size(sample)[1])
        yield posed.turned(90 if is_crosswise else 0).with_parts(sample.parts)
        return
    full, first = with_kind_defaults(variety), old.parts[0]
    if full.kind is Kind.OBSTACLE:
        if first.path and old.is_one_thing:
            yield old.with_parts([wall_along(part_of(full), first.path)])
            return
        for share in _SHARES:
            x, y = (length * share / 2, 0) if length >= breadth else (0, breadth * share / 2)
            yield posed.with_parts([wall_along(part_of(full), [(-x, -y), (x, y)])])
        return
    design = usual_design(variety)

    def build(outline: Points) -> list[Part]:
        return build_part_with_details(full, outline, Random(design.shape), design.sheer)

    is_area = old.kind is not Kind.OBSTACLE and old.size >= sizes_of(full)[0] / 2.5
    is_one_outline = first.shape.area > 0.95 * old.own_footprint.area
    if is_area and is_one_outline and _suits(first, full):
        base, *moulded = build(first.outline)
        yield old.with_parts([base.but(holes=first.holes), *moulded])
        return
    size = old.size if is_area else max(old.size, sizes_of(full)[0])
    for share in _SHARES:
        outline = _draw_outline(full, length, breadth, size, share, Random(design.shape))
        yield posed.with_parts(build(outline))


def _measure_sides(piece: Piece) -> tuple[float, float, float]:
    """Returns a piece's two sides and its angle. One that was drawn aslant is measured along itself."""
    length, breadth = own_size(piece)
    long, short, slant = extent(piece.own_footprint)
    if long * short < 0.7 * length * breadth:
        return long, short, round(piece.angle + slant, 1) % 360
    return length, breadth, piece.angle


def _suits(part: Part, variety: Variety) -> bool:
    """Tells whether a variety can have a part's very outline, as a wood can have a hill's."""
    if variety.proportion or variety.shape in ("round", "wedge", "L"):
        return False
    return is_rounded(part) == (variety.shape != "rectangle")


def _draw_outline(
    variety: Variety, length: float, breadth: float, size: float, share: float, chance: Random
) -> Points:
    """Returns an outline of the variety's form within these sides, and no more than `size` across.

    The sides are changed if the variety cannot have them, and then taken at `share` of their length.
    """
    long, short = max(length, breadth), min(length, breadth)
    if variety.shape == "round":
        long = short = math.sqrt(long * short) if short >= _SLENDER * long else size
    elif variety.proportion or short < _SLENDER * long or size > math.hypot(long, short):
        long = max(long, size)
        short = long * (variety.proportion or _USUAL_PROPORTION)
    sides = (long, short) if length >= breadth else (short, long)
    form = variety.shape or "natural"
    points = as_array(make_part_outline(form, *sides, chance))
    scale = share * min(1, (size - 0.001) / span_of(points))
    if form in ("natural", "oval", "round"):
        return as_points(points * scale)
    x, y = (max(2, math.floor(side * scale / _SIDE_STEP + 0.01)) * _SIDE_STEP for side in sides)
    return make_part_outline(form, x, y, chance)
