"""Helps a procedure to choose a piece, offer adjustments to it, and give it crossings."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain
from random import Random

import shapely

from terrain_editor.editing.courses import (
    CROSSING_WIDTH,
    course_through,
    crossings_of,
    with_crossing,
)
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import FACES, Design, usual_design
from terrain_editor.library.pieces.kinds.climates import keep_fitting
from terrain_editor.library.pieces.kinds.crossings import list_crossing_sorts, with_styled_crossings
from terrain_editor.library.pieces.kinds.obstacles import is_defence
from terrain_editor.library.pieces.varieties import part_of, with_kind_defaults
from terrain_editor.library.themes import theme_of
from terrain_editor.model import (
    Layout,
    Piece,
    Player,
    Point,
    Table,
    TerrainError,
    Variety,
)
from terrain_editor.model.base import limits
from terrain_editor.model.base.geometry import points_along
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.model.pieces.terrain import WATERWAYS
from terrain_editor.rules.checks.ground import takes_room
from terrain_editor.rules.play.prompts import Adjustment, Option

Redesign = Callable[[Design], Layout]
ROLLS_BEFORE_PASSING = 20
_NEAR_ENOUGH = 0.25
_SHAPES_TRIED = 12
_LARGEST_DESIGN = 60


def pick_variety(layout: Layout, offered: Sequence[Variety], chance: Random) -> Variety:
    """Returns one of the varieties that suit the board, by chance, and rather one that it lacks.

    It is seldom a second river, or defences in farmland.
    """
    offered = keep_fitting(layout, offered)
    names = [piece.parts[0].name for piece in layout.pieces]
    wet = bool(layout.of_kind(*WATERWAYS))
    is_farmland = any(variety.look == "crop" for variety in theme_of(layout).pieces.values())
    weights = [
        (0.1 if wet and variety.kind in WATERWAYS else 1)
        * (0.3 if is_farmland and is_defence(variety) else 1)
        / (1 + names.count(variety.name))
        for variety in offered
    ]
    return chance.choices(offered, weights)[0]


def make_course_piece(variety: Variety, bends: Sequence[Point], table: Table) -> Piece:
    """Returns a river, stream or road of this variety that curves through the bends."""
    return assemble_piece(variety.name, [course_through(part_of(variety), bends, table)])


def list_crossing_places(river: Piece, wanted: float) -> list[tuple[Point, float]]:
    """Returns points of a river, each with its direction, nearest first to a share of its length."""
    line = shapely.LineString(river.to_table(river.parts[0].path))
    shares = sorted(
        (wanted, *(step / 20 for step in range(1, 20))), key=lambda share: abs(share - wanted)
    )
    return points_along(line, [share * line.length for share in shares], CROSSING_WIDTH / 2)


def add_crossing(
    layout: Layout, river: Piece, near: Point, name: str, player: Player | None
) -> Piece:
    """Returns the river with a finished bridge or ford near a point. Raises if none is left."""
    return with_styled_crossings(layout, with_crossing(river, near, name, player))


def find_best_crossing_share(river: Piece) -> float:
    """Returns the share of a river's length at which one more crossing does most good."""
    line = river.parts[0].line
    taken = [line.project(part.shape.centroid, normalized=True) for part in crossings_of(river)]
    return max(
        (0.5, 0.28, 0.72, 0.12, 0.88),
        key=lambda share: min((abs(share - other) for other in taken), default=0),
    )


def _has_size(design: Design, size: float) -> bool:
    """Tells whether the design's piece is `size` across, or very little less."""
    return -1e-3 <= size - build(design).size <= _NEAR_ENOUGH


def resize_design(design: Design, size: float) -> Design:
    """Returns the design whose piece, obstacles and all, is `size` across; or else the nearest below."""
    tried = [design.but(size=size)]
    # A group grows in steps, which fall elsewhere in another of its shapes.
    for shape in range(design.shape, design.shape + _SHAPES_TRIED):
        low, high = max(size / 4, 0.25), min(size * 1.5, _LARGEST_DESIGN)
        while high - low > 0.1:
            if _has_size(tried[-1], size):
                return tried[-1]
            middle = round((low + high) / 2, 2)
            tried.append(design.but(size=middle, shape=shape))
            low, high = (low, middle) if build(tried[-1]).size > size else (middle, high)
    within = [attempt for attempt in tried if build(attempt).size <= size]
    if not within:
        raise TerrainError("It cannot be that small with all its parts. Take some off first.")
    return max(within, key=lambda attempt: build(attempt).size)


def size_adjustments(
    design: Design, redesign: Redesign, low: float, high: float
) -> list[Adjustment]:
    """Returns the controls for a piece's size, and for a steep hill's sheer faces. An owned one has
    none.
    """
    if design.variety.item:
        return []

    def resize(size: float) -> Layout:
        return redesign(resize_design(design, size))

    def steepen(faces: float) -> Layout:
        return redesign(design.but(sheer=int(faces)))

    across = design.size if _has_size(design, design.size) else round(build(design).size, 1)
    adjustments = [Adjustment("Size", across, low, high, resize, is_length=True)]
    if with_kind_defaults(design.variety).sheer == "some":
        adjustments.append(Adjustment("Sheer slopes", design.sheer, 0, FACES, steepen))
    return adjustments


def width_adjustment(design: Design, redesign: Redesign) -> Adjustment:
    """Returns the control for the width of a river, stream or road."""

    def widen(width: float) -> Layout:
        return redesign(design.but(variety=design.variety.but(width=width)))

    return Adjustment(
        "Width", with_kind_defaults(design.variety).width or 1, 0.5, 12, widen, is_length=True
    )


def offer_another_shape(design: Design, redesign: Redesign) -> Option:
    """Returns the option to have the same piece in another random shape."""
    return Option("Another shape", lambda: redesign(design.but(shape=design.shape + 1)))


def variety_choices(offered: Sequence[Variety], pick: Callable[[Variety], Layout]) -> list[Option]:
    """Returns an option with a picture for each variety, which calls `pick` with it."""

    def picture(variety: Variety) -> Piece:
        return build(usual_design(variety))

    return [
        Option(variety.name, partial(pick, variety), picture=partial(picture, variety))
        for variety in offered
    ]


def is_newest_crossing_clear(layout: Layout, river: Piece) -> bool:
    """Tells whether the crossing that was last added to a river is on the table, and off terrain."""
    deck = river.on_table(river.parts[-1].shape)
    others = (piece for piece in layout.pieces if takes_room(piece) and piece.id != river.id)
    is_on_terrain = shapely.intersects(deck, [piece.footprint for piece in others]).any()
    return layout.table.shape.covers(deck) and not is_on_terrain


def with_another_crossing(
    layout: Layout, river: Piece, name: str = "", player: Player | None = None
) -> Piece:
    """Returns the river with one more crossing, far from its others and clear of terrain if it can be.

    With no `name` it is whatever the players have, and the river is unchanged if that is nothing.
    """
    name = name or next(iter(list_crossing_sorts(layout, river)), "")
    if not name:
        return river
    if len(river.parts) >= limits.PARTS:
        raise TerrainError("That river has all the crossings that it can take.")
    points = list_crossing_places(river, find_best_crossing_share(river))
    places = (add_crossing(layout, river, at, name, player) for at, _ in points)
    best = next(places)
    return next(filter(partial(is_newest_crossing_clear, layout), chain([best], places)), best)
