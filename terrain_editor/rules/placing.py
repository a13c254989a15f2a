"""What every procedure does with a piece in hand: offer its dials, and find it a place."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations
from random import Random
from typing import Any

import shapely

from terrain_editor.model import limits
from terrain_editor.model.courses import CROSSINGS, course_through, crossings_of, with_crossing
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.geometry import NOTHING, Shape, station
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece, assemble
from terrain_editor.model.table import Table
from terrain_editor.model.terrain import WATERWAYS, Ground, Kind
from terrain_editor.model.theme import Variety
from terrain_editor.model.value import Player, Point, Points
from terrain_editor.rules.dice import whim
from terrain_editor.rules.pieces.builder import build
from terrain_editor.rules.pieces.design import FACES, SHRINKING, Design, usual_design
from terrain_editor.rules.pieces.meander import courses
from terrain_editor.rules.pieces.varieties import complete, is_course, part_of
from terrain_editor.rules.procedure import Procedure
from terrain_editor.rules.prompts import Dial, Draw, Option, Place, Prompt
from terrain_editor.rules.room import SPACING, Room

Redesign = Callable[[Design], Layout]
ROLLS_BEFORE_PASSING = 20
ROAD_WINDING = 0.4


def find_place(
    design: Design,
    room: Room,
    chance: Random,
    suits: Callable[[Piece], bool] = lambda _: True,
    smallest: float = 2,
    shares: Sequence[float] = SHRINKING,
) -> Piece | None:
    """The piece in a good place. Where room is short the spacing goes first, then its size."""
    for tried in design.shrinking(smallest, shares):
        if found := room.spot(build(tried), chance, SPACING, suits):
            return found
    found = room.any_spot(build(tried))
    return found if found and suits(found) else None


def kept_clear(layout: Layout, variety: Variety) -> Shape:
    """Where a piece would bury an objective, or come between two generators."""
    lines = sight_lines(layout)
    objectives = [piece.footprint for piece in layout.of_kind(Kind.OBJECTIVE)]
    if objectives and complete(variety).ground is Ground.IMPASSABLE:
        return shapely.union_all([*objectives, lines])
    return lines


def sight_lines(layout: Layout) -> Shape:
    pairs = combinations(layout.of_kind(Kind.GENERATOR), 2)
    lines = [shapely.LineString([a.centre, b.centre]).buffer(0.05) for a, b in pairs]
    return shapely.union_all(lines) if lines else NOTHING


def pick_variety(layout: Layout, offered: Sequence[Variety], chance: Random) -> Variety:
    """Any, but rather one that the board lacks, and seldom a second river."""
    names = [piece.parts[0].name for piece in layout.pieces]
    wet = bool(layout.of_kind(*WATERWAYS))
    weights = [
        (0.1 if wet and each.kind in WATERWAYS else 1) / (1 + names.count(each.name))
        for each in offered
    ]
    return chance.choices(offered, weights)[0]


def course_piece(variety: Variety, bends: Sequence[Point], table: Table) -> Piece:
    return assemble(variety.name, [course_through(part_of(variety), bends, table)])


def crossing_places(
    river: Piece, name: str, player: Player | None, wanted: float
) -> Iterator[Piece]:
    """`river` with one more crossing, at shares of its length nearest to `wanted` first."""
    line = shapely.LineString(river.to_table(river.parts[0].path))
    for share in sorted((step / 20 for step in range(1, 20)), key=lambda s: abs(s - wanted)):
        yield with_crossing(river, station(line, share * line.length)[0], name, player)


def far_from_crossings(river: Piece) -> float:
    """The share of a river's length at which one more crossing does most good."""
    line = river.parts[0].line
    taken = [line.project(part.shape.centroid, normalized=True) for part in crossings_of(river)]
    return max(
        (0.5, 0.28, 0.72, 0.12, 0.88),
        key=lambda share: min((abs(share - each) for each in taken), default=0),
    )


def size_dials(design: Design, redesign: Redesign, low: float, high: float) -> list[Dial]:
    """The size, and for a steep hill its sheer faces."""
    if design.variety.item:
        return []

    def resize(size: float) -> Layout:
        return redesign(design.but(size=size))

    def steepen(faces: float) -> Layout:
        return redesign(design.but(sheer=int(faces)))

    dials = [Dial("Size", design.size, low, high, resize, is_length=True)]
    if complete(design.variety).sheer == "some":
        dials.append(Dial("Sheer slopes", design.sheer, 0, FACES, steepen))
    return dials


def width_dial(design: Design, redesign: Redesign) -> Dial:
    def widen(width: float) -> Layout:
        return redesign(design.but(variety=design.variety.but(width=width)))

    return Dial("Width", complete(design.variety).width or 1, 0.5, 12, widen, is_length=True)


def another_shape(design: Design, redesign: Redesign) -> Option:
    return Option("Another shape", lambda: redesign(design.but(shape=design.shape + 1)))


def variety_choices(offered: Sequence[Variety], pick: Callable[[Variety], Layout]) -> list[Option]:
    def picture(variety: Variety) -> Piece:
        return build(usual_design(variety))

    return [
        Option(each.name, partial(pick, each), picture=partial(picture, each)) for each in offered
    ]


def ask_anywhere(
    moment: Procedure[Any],
    player: Player,
    design: Design,
    accept: Callable[[Piece], Layout],
    back: Option,
) -> Prompt:
    """Asks for a piece that may lie over anything, such as decoration."""
    layout, name = moment.layout, design.variety.name.lower()
    room = Room(layout)

    def trace(bends: Sequence[Point]) -> Piece:
        return moment.in_hand(course_piece(design.variety, bends, layout.table))

    def suggest(number: int) -> Points:
        width = complete(design.variety).width or 1
        chance = whim(layout, number)
        return next(courses(room, width, chance, across=True, winding=ROAD_WINDING), ())

    def auto() -> Layout:
        if is_course(design.variety):
            found = trace(bends) if (bends := suggest(0)) else None
        else:
            found = room.spot(build(design), whim(layout, "anywhere"), spacing=1)
        return accept(moment.in_hand(found)) if found else back.take()

    shared: dict[str, Any] = {
        "player": player,
        "objection": moment.objection,
        "accept": accept,
        "auto": auto,
        "options": [back],
    }
    if is_course(design.variety):
        return Draw(
            text=f"Click along the {name}, from edge to edge.",
            trace=trace,
            remark=lambda piece: layout.units.text(piece.parts[0].line.length),
            suggest=suggest,
            **shared,
        )
    return Place(
        text=f"Click to place the {name}.",
        pose=lambda at, angle: moment.in_hand(build(design).at(at).but(angle=angle)),
        region=lambda _: NOTHING,
        **shared,
    )


def with_another_crossing(
    layout: Layout, river: Piece, name: str = CROSSINGS[0], player: Player | None = None
) -> Piece:
    if len(river.parts) >= limits.PARTS:
        raise TerrainError("That river has all the crossings that it can take.")
    room = Room(layout.without([river.id]))
    places = list(crossing_places(river, name, player, far_from_crossings(river)))
    return next((each for each in places if room.fits(each.but(parts=each.parts[-1:]))), places[0])
