"""Builds the piece that a design describes, lying about the origin."""

import math
from functools import lru_cache, partial
from itertools import chain
from random import Random

import numpy as np
import shapely

from terrain_editor.editing.courses import course_through, wall_along
from terrain_editor.editing.loose_parts import name_group
from terrain_editor.library.pieces.design import LARGEST, Design, usual_design
from terrain_editor.library.pieces.parts import outlines
from terrain_editor.library.pieces.parts.details import (
    build_ruin_walls,
    build_sheer_faces,
    wall_for,
)
from terrain_editor.library.pieces.parts.openings import with_openings
from terrain_editor.library.pieces.parts.outlines import outline_of_size
from terrain_editor.library.pieces.varieties import (
    is_course,
    part_of,
    plain_varieties,
    with_kind_defaults,
)
from terrain_editor.model import Item, Kind, Outline, Part, Piece, Point, Points, Sight, Variety
from terrain_editor.model.base.geometry import (
    as_array,
    as_points,
    rectangle,
    rotate_and_move,
    span_of,
)
from terrain_editor.model.collection import ItemFeature
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.model.pieces.terrain import NATURAL

_LANE = 1.0  # Between the buildings of a group.
_CORNERED = 0.7
_GATEWAY = 1.5
_YARD = 0.6  # Between a building and its obstacles.
_TRIES = 60  # Outlines that are drawn for an item, at most.


@lru_cache(maxsize=512)
def build(design: Design) -> Piece:
    """Builds the piece that a design describes, about the origin. One design always gives the same piece."""
    chance = Random(design.shape)
    variety = with_kind_defaults(design.variety)
    if variety.item and not (variety.kind is Kind.OBSTACLE and design.stretches):
        parts = _arrange_copies(build_owned_parts(design.variety, variety.item), design.buildings)
        parts += _build_obstacles_around(parts, design, chance)
    elif is_course(variety):
        reach, sway = design.size / 2, design.size / 14
        bends = [(-reach, 0), (-reach / 3, sway), (reach / 3, -sway), (reach, 0)]
        parts = [course_through(part_of(variety), bends, None)]
    elif variety.kind is Kind.OBSTACLE:
        parts = _build_line_of_obstacles(variety, design, chance)
    else:
        parts = (
            _build_group(design, chance)
            if design.buildings > 1 and not variety.has_fixed_size
            else _arrange_copies(_build_single(variety, design, chance), design.buildings)
        )
        parts += _build_obstacles_around(parts, design, chance)
    return assemble_piece(name_group(parts) or design.variety.name, parts).at((0, 0))


def plain_piece(kind: Kind) -> Piece:
    """Builds a middling piece of a kind, with no theme."""
    return build(usual_design(plain_varieties()[kind]))


def build_part_with_details(
    variety: Variety, outline: Points, chance: Random, sheer: int = 0
) -> list[Part]:
    """Builds a part with this outline, followed by the walls or sheer faces that are moulded onto it."""
    part = part_of(variety, outline)
    if variety.doors or variety.fire_points or (variety.profile and variety.profile.climb):
        part = with_openings(part, variety.doors, variety.fire_points)
    if variety.kind is Kind.RUIN and part.look != "ruin-wall":
        return [part, *build_ruin_walls(part, chance)]
    return [part, *build_sheer_faces(part, sheer, chance)]


def build_owned_parts(variety: Variety, item: Item) -> list[Part]:
    """Builds the parts of an owned item at its true size: its footprint, and then what stands on it."""
    chance = Random(item.name)
    form = item.shape or (
        "oval"
        if item.kind in NATURAL | {Kind.DECORATION} and variety.look != "crop"
        else "rectangle"
    )
    points = item.outline or _draw_item_outline(form, item, chance)
    parts = [part.but(width=0) for part in build_part_with_details(variety, points, chance)]
    parts[0] = parts[0].with_photo(item.photo)
    if item.features:
        return [parts[0], *(_build_feature(parts[0], feature) for feature in item.features)]
    return [part.but(sight=Sight.CLEAR) for part in parts] if item.sight is Sight.CLEAR else parts


def _draw_item_outline(form: Outline, item: Item, chance: Random) -> Points:
    """Returns an outline with an item's sides. A lobe of ours must not put it over the size limit."""
    first = outlines.make_part_outline(form, item.width, item.depth, chance)
    if form != "natural" or max(item.width, item.depth) > LARGEST:
        return first
    others = (
        outlines.make_part_outline(form, item.width, item.depth, chance) for _ in range(_TRIES)
    )
    return next(
        (
            points
            for points in chain([first], others)
            if span_of(as_array(points)) < LARGEST + 0.005
        ),
        first,
    )


def _build_feature(area: Part, feature: ItemFeature) -> Part:
    """Builds the part for a wall or a block that an item lists, on that item's `area`."""
    wall = wall_for(area).but(
        name=feature.name, category=feature.category, height=feature.height, width=feature.width
    )
    return wall_along(wall, as_points(np.add(feature.path, area.shape.bounds[:2])))


def _arrange_copies(parts: list[Part], count: int) -> list[Part]:
    """Returns so many copies of a building's parts, in two rows with lanes between."""
    if count == 1:
        return parts
    step = np.ptp(parts[0].outline, axis=0) + _LANE
    plots = np.array([(index // 2, index % 2) for index in range(count)])
    places = (plots if step[0] >= step[1] else plots[:, ::-1]) * step  # Long sides together.
    return [
        part.map_points(partial(np.add, place))
        for place in places - np.ptp(places, axis=0) / 2
        for part in parts
    ]


def _build_single(variety: Variety, design: Design, chance: Random) -> list[Part]:
    """Builds the parts of a piece that is one hill, wood, building or the like."""
    proportion = variety.proportion or chance.uniform(0.6, 0.88)
    points = outline_of_size(variety.shape or "natural", design.size, proportion, chance)
    return build_part_with_details(variety, points, chance, design.sheer)


def _build_group(design: Design, chance: Random) -> list[Part]:
    """Builds a group of buildings either side of a lane, in the square that the design's size spans."""
    half = math.floor(design.size / math.sqrt(2) * 8) / 16
    plot = max(0.5, half - _LANE / 2)
    west = (1, -1) if design.buildings > 3 else (-1,)
    east = (1, -1) if design.buildings > 2 else (1,)
    parts: list[Part] = []
    plots = [(-1, row, len(west)) for row in west] + [(1, row, len(east)) for row in east]
    for index, (column, row, rows) in enumerate(plots):
        variety = design.other if design.other and index < design.others else design.variety
        wide = max(0.5, plot - chance.choice((0, 0, 0.5)))
        deep = max(0.5, (plot if rows > 1 else 2 * half - 1) - chance.choice((0, 0.5, 1)))
        y = row * ((_LANE + deep) / 2 if rows > 1 else max(0, half - deep / 2))
        outline = rectangle(wide, deep, (column * (_LANE + wide) / 2, y))
        parts += build_part_with_details(with_kind_defaults(variety), outline, chance)
    return parts


def _build_obstacles_around(buildings: list[Part], design: Design, chance: Random) -> list[Part]:
    """Builds the walls or hedges that come with buildings.

    Two of them by a single building make a yard at its side. Otherwise one lies along each side in
    turn.
    """
    if not design.obstacle:
        return []
    blank = part_of(design.obstacle)
    left, top, right, bottom = shapely.total_bounds([part.shape for part in buildings])
    out = _YARD + blank.width / 2 if design.buildings == 1 else 0.25 + blank.width / 2
    lengths = sorted(filter(None, design.stretches), reverse=True)
    if design.buildings == 1 and len(lengths) == 2 and len(buildings[0].outline) == 4:
        front, side = bottom - blank.width / 2, right + lengths[0] + blank.width / 2
        return [
            _build_stretch(blank, (right, front), 0, 0, lengths[0]),
            _build_stretch(blank, (side, bottom), -90, 0, lengths[1]),
        ]
    sides = [
        ((0, bottom + out), 0),
        ((0, top - out), 0),
        ((right + out, 0), 90),
        ((left - out, 0), 90),
    ]
    walls = []
    for length, (at, angle) in zip(lengths, sides, strict=False):
        slide = chance.choice((-1, 0, 1)) if design.buildings == 1 else 0
        walls.append(_build_stretch(blank, at, angle, slide - length / 2, slide + length / 2))
    return walls


def _build_line_of_obstacles(variety: Variety, design: Design, chance: Random) -> list[Part]:
    """Builds one run of obstacles with a gateway in it, which may turn a corner as round a field."""
    blank = part_of(variety)
    lengths = [length for length in design.stretches if length] or [design.size]
    straight = len(lengths) - (len(lengths) > 1 and chance.random() < _CORNERED)
    gateway = chance.randrange(1, straight) if straight > 1 else 0
    walls, x = [], 0.0
    for index, length in enumerate(lengths[:straight]):
        x += _GATEWAY if index and index == gateway else 0
        walls.append(_build_stretch(blank, (0, 0), 0, x, x + length))
        x += length
    corner = (-blank.width / 2, blank.width / 2)
    return walls + [_build_stretch(blank, corner, -90, 0, length) for length in lengths[straight:]]


def _build_stretch(blank: Part, at: Point, angle: float, start: float, end: float) -> Part:
    """Builds one straight obstacle, from `start` to `end` along the line through `at` at `angle`."""
    return wall_along(
        blank, [(x, y) for x, y in rotate_and_move([(start, 0), (end, 0)], at, angle)]
    )
