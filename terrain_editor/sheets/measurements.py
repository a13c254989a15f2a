"""Numbers the things on a board, and gives the tape readings that put each in its place."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from string import ascii_lowercase
from typing import Literal, get_args

import shapely

from terrain_editor.editing.courses import bends_of, is_on_table_edge
from terrain_editor.library.games import category_of, game_of
from terrain_editor.library.pieces.kinds.barricades import group_crates
from terrain_editor.model import Kind, Layout, Part, Piece, Point
from terrain_editor.model.base.geometry import Shape, centre_of, point_along, polygons_in
from terrain_editor.model.base.work import allow_cancel
from terrain_editor.model.pieces.enclosures import is_floor
from terrain_editor.model.pieces.terrain import BUILT, COURSES, DEVICES
from terrain_editor.rulesets import registry
from terrain_editor.sheets.tape.bends import choose_main_bends, find_corner
from terrain_editor.sheets.tape.point_choice import (
    choose_exact_points,
    points_chosen_by_user,
    round_spot,
)
from terrain_editor.sheets.tape.spots import Spot, end_on_border, spot_at

SheetKind = Literal["exact", "quick"]
SHEET_KINDS: tuple[SheetKind, ...] = get_args(SheetKind)
_BY_EYE = 1.5  # Inches. A quick sheet gives no readings for a lone crate that is no larger.
_CLEAR_OF_A_CROSSING = 4
_PREFIXES = {Kind.OBJECTIVE: "O", Kind.GATE: "G", Kind.GENERATOR: "F", Kind.PANEL: "C"}


@dataclass(frozen=True)
class Placement:
    """How to put down one thing: a piece, a part that is placed on its own, or a barricade."""

    label: str
    """Its number on the sheet, such as `7`, `7b` or `O2`."""
    piece: Piece
    part: Part
    """In the table's coordinates."""
    spots: tuple[Spot, ...]
    """One point; or the ends and bends of a course, in order; or none, if it goes by eye."""
    second: Spot | None = None
    """For an angled piece: swing it about the first point until this one reads right."""
    is_whole: bool = False
    """Whether it stands for all of the piece's parts, as it does on a quick sheet."""
    crates: tuple[Piece, ...] = ()
    """All the crates, if it is a barricade. `piece` is then the first, and `part` goes round them."""

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """Every piece that it puts down."""
        return self.crates or (self.piece,)

    @property
    def name(self) -> str:
        """What the sheet calls the thing."""
        if self.crates:
            return "Crate barricade"
        return self.piece.name if self.is_whole else part_name(self.piece, self.part)

    @property
    def shape(self) -> Shape:
        """The ground that the thing covers on the table."""
        return self.piece.footprint if self.is_whole and not self.crates else self.part.shape

    @property
    def middle(self) -> Point:
        """A point that is on the thing and near its middle, at which to write its number."""
        if is_laid_along_a_line(self.part):
            line, crossings = self.part.line, _crossings_on(self.piece)
            points = [
                point_along(line, line.length * share)[0] for share in (0.45, 0.3, 0.65, 0.15)
            ]
            return min(
                points,
                key=lambda point: any(
                    part.shape.dwithin(shapely.Point(point), _CLEAR_OF_A_CROSSING)
                    for part in crossings
                ),
            )
        shape = self.shape
        return centre_of(shape if shape.contains(shape.centroid) else shape.representative_point())

    @property
    def all_spots(self) -> tuple[Spot, ...]:
        """Every point that is measured to, with the second point last."""
        return (*self.spots, self.second) if self.second else self.spots


def default_sheet_kind(layout: Layout) -> SheetKind:
    """Returns `exact` for a designed board, which is built to the mark, and `quick` for any other."""
    rule_sets = registry.usual_rules(layout), registry.rule_set(game_of(layout).rules)
    return "exact" if any(rules.is_designed for rules in rule_sets) else "quick"


def pack_sheet_kind(layout: Layout) -> SheetKind:
    """Returns the kind of sheet that a pack has for a board: the quick one, if armies fight in ranks."""
    return "quick" if game_of(layout).armies.ranked else "exact"


def measure_placements(layout: Layout, kind: SheetKind = "exact") -> list[Placement]:
    """Returns the readings for everything on the board that is measured, in the sheet's order."""
    measured = []
    for number, (piece, *others) in _number_things(layout):
        allow_cancel()
        if others:
            measured.append(_measure_barricade(layout, (piece, *others), number, kind))
        elif kind == "quick":
            measured += _measure_roughly(layout, piece, number)
        else:
            parts = _label_parts(loose_parts(layout, piece), number)
            measured += [measure_part(layout, piece, part, label) for label, part in parts]
    return measured


def measure_part(layout: Layout, piece: Piece, part: Part, label: str = "") -> Placement:
    """Returns the exact readings for one part of a piece. The part is in the table's coordinates."""
    if is_laid_along_a_line(part):
        spots = (round_spot(layout, spot) for spot in _spots_along(layout, bends_of(part)))
        return Placement(label, piece, part, tuple(spots))
    first, second = choose_exact_points(layout, piece, part)
    return Placement(label, piece, part, (first,), second)


def number_pieces(layout: Layout) -> Iterator[tuple[str, Piece]]:
    """Yields each measured piece with its number on the sheet, which a barricade's crates share."""
    return ((number, piece) for number, pieces in _number_things(layout) for piece in pieces)


def count_terrain_things(layout: Layout) -> int:
    """Returns how many pieces of terrain a sheet numbers. A barricade or an enclosure is one."""
    return sum(pieces[0].is_terrain for _, pieces in _number_things(layout))


def is_measured(layout: Layout, piece: Piece) -> bool:
    """Tells whether a piece gets readings. Scenery and an enclosure's walls and crates go by eye."""
    is_indoors = piece.id in layout.floors and piece.kind not in DEVICES
    return piece.kind is not Kind.DECORATION and not is_indoors


def is_laid_along_a_line(part: Part) -> bool:
    """Tells whether a part is laid from bend to bend, as a river is, and not put down as a shape."""
    return bool(part.bends) or len(part.path) > 2 or (bool(part.path) and part.kind in COURSES)


def loose_parts(layout: Layout, piece: Piece) -> list[Part]:
    """Returns the parts of a piece that are put down one by one, in the table's coordinates.

    An enclosure is one part, whose outline goes round its walls.
    """
    if is_floor(piece):
        inner = walls_and_crates_of(layout, piece)
        walls = [wall.footprint for wall in inner if wall.kind is not Kind.CRATE]
        whole = shapely.GeometryCollection([piece.footprint, *walls])
        [outside] = polygons_in(whole.convex_hull.simplify(0.01))
        return [piece.table_parts[0].with_shape(outside)]
    return [part for part in piece.table_parts if not part.attached] or [piece.table_parts[0]]


def walls_and_crates_of(layout: Layout, floor: Piece) -> list[Piece]:
    """Returns the walls and crates of the enclosure that has this floor."""
    return [
        piece
        for piece in layout.of_kind(Kind.OBSTACLE, Kind.CRATE)
        if layout.floors.get(piece.id) is floor
    ]


def named_features(layout: Layout, piece: Piece) -> list[Part]:
    """Returns the features on a piece that its game tells apart, in the table's coordinates."""
    game = game_of(layout)
    features = ((part, category_of(game, part)) for part in piece.table_parts if part.is_feature)
    return [part for part, category in features if category and category.feature]


def part_name(piece: Piece, part: Part) -> str:
    """Returns what the sheet calls a part: the piece's name, unless the piece is several things."""
    return piece.name if piece.is_one_thing or part.kind in COURSES else part.item or part.name


def _number_things(layout: Layout) -> Iterator[tuple[str, list[Piece]]]:
    """Yields each number on the sheet with its piece or crates. Markers and devices keep their own."""
    own = [piece for piece in layout.pieces if piece.kind in _PREFIXES and piece.number is not None]
    ids = {piece.id for piece in own}
    firsts = {crate.id: crates[0].id for crates in group_crates(layout) for crate in crates}
    things: dict[str, list[Piece]] = defaultdict(list)
    for piece in layout.pieces:
        if piece.id not in ids and is_measured(layout, piece):
            things[firsts.get(piece.id, piece.id)].append(piece)
    yield from ((str(number), pieces) for number, pieces in enumerate(things.values(), 1))
    yield from ((f"{_PREFIXES[piece.kind]}{piece.number}", [piece]) for piece in own)


def _label_parts(parts: list[Part], number: str) -> list[tuple[str, Part]]:
    """Returns each of a piece's parts with its label, which has a letter if there are several."""
    letters = map(_letters_for, range(len(parts))) if len(parts) > 1 else [""]
    return [(number + letter, part) for letter, part in zip(letters, parts, strict=True)]


def _crossings_on(piece: Piece) -> list[Part]:
    """Returns the bridges and fords on a river, in the table's coordinates."""
    return [part for part in piece.table_parts[1:] if part.kind is Kind.CROSSING]


def _measure_roughly(layout: Layout, piece: Piece, number: str) -> Iterator[Placement]:
    """Yields a quick sheet's readings for a whole piece, and then for each of its crossings."""
    parts = [loose_parts(layout, piece)[0], *_crossings_on(piece)]
    (label, part), *crossings = _label_parts(parts, number)
    if is_laid_along_a_line(part) and part.kind is not Kind.OBSTACLE:
        spots = list(_spots_along(layout, choose_main_bends(part, parts[1:])))
    elif chosen := points_chosen_by_user(layout, piece, part):
        spots = [chosen.first]
    elif piece.kind is Kind.CRATE and piece.size <= _BY_EYE:
        spots = []
    else:
        spots = [_find_rough_spot(layout, piece)]
    # Near enough is not good enough for an objective, whose place the mission gives.
    step = layout.units.tape_step if piece.kind is Kind.OBJECTIVE else layout.units.rough_step
    rounded = tuple(spot.to_nearest(step) for spot in spots)
    yield Placement(label, piece, part, rounded, is_whole=True)
    for label, part in crossings:
        yield Placement(label, piece, part, (_rough_centre(layout, part),))


def _find_rough_spot(layout: Layout, piece: Piece) -> Spot:
    """Returns where a whole piece is measured to: a bent wall's corner, or the middle of all but walls."""
    parts = loose_parts(layout, piece)
    if corner := find_corner(parts) if piece.kind is Kind.OBSTACLE else None:
        return spot_at(layout, "corner", corner)
    houses = [part.shape for part in parts if part.kind in BUILT]
    if houses and all(part.kind in BUILT or part.kind is Kind.OBSTACLE for part in parts):
        return spot_at(layout, "centre", centre_of(shapely.GeometryCollection(houses)))
    return spot_at(layout, "centre", piece.centre)


def _measure_barricade(
    layout: Layout, crates: tuple[Piece, ...], number: str, kind: SheetKind
) -> Placement:
    """Returns the readings that put down touching crates as one, by the user's points if any."""
    hull = shapely.GeometryCollection([crate.footprint for crate in crates]).convex_hull
    part = crates[0].table_parts[0].with_shape(polygons_in(hull.simplify(0.01))[0])
    whole = Placement(number, crates[0], part, (), is_whole=kind == "quick", crates=crates)
    if kind == "quick":
        return replace(whole, spots=(_rough_centre(layout, part),))
    chosen = next((crate for crate in crates if crate.tapes), None)
    exact = measure_part(layout, chosen or crates[0], chosen.table_parts[0] if chosen else part)
    return replace(whole, spots=exact.spots, second=exact.second)


def _rough_centre(layout: Layout, part: Part) -> Spot:
    """Returns the centre of a part, with its readings as round as a quick sheet's."""
    return spot_at(layout, "centre", centre_of(part.shape)).to_nearest(layout.units.rough_step)


def _spots_along(layout: Layout, bends: tuple[Point, ...]) -> Iterator[Spot]:
    """Yields a spot for each end and bend of a course. An end on an edge reads from that first."""
    for index, (x, y) in enumerate(bends):
        is_end = index in (0, len(bends) - 1)
        if is_end and is_on_table_edge(layout.table, (x, y)):
            yield end_on_border(layout, (x, y))
        else:
            yield spot_at(layout, "end" if is_end else "bend", (x, y))


def _letters_for(index: int) -> str:
    """Returns the letters that count from 0: a to z, then aa, ab and so on."""
    laps, letter = divmod(index, len(ascii_lowercase))
    prefix = _letters_for(laps - 1) if laps else ""
    return prefix + ascii_lowercase[letter]
