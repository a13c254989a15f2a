"""Numbers the things on a board, and gives the tape readings that put each in its place."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal, get_args

import shapely

from terrain_editor.editing.courses import bends_of, is_on_table_edge
from terrain_editor.library.games import category_of, game_of
from terrain_editor.model import Kind, Layout, Part, Piece, Point
from terrain_editor.model.base.geometry import Shape, as_points, centre_of, point_along, polygons_in
from terrain_editor.model.pieces.enclosures import is_floor
from terrain_editor.model.pieces.terrain import COURSES, DEVICES
from terrain_editor.rulesets import registry
from terrain_editor.sheets.tape.point_choice import (
    choose_exact_points,
    points_chosen_by_user,
    round_spot,
)
from terrain_editor.sheets.tape.spots import Spot, spot_at

SheetKind = Literal["exact", "quick"]
SHEET_KINDS: tuple[SheetKind, ...] = get_args(SheetKind)
_STRAIGHT_ENOUGH = 1.5  # Inches by which a course may stray from a quick sheet's bends.
_PREFIXES = {Kind.OBJECTIVE: "O", Kind.GATE: "G", Kind.GENERATOR: "F", Kind.PANEL: "C"}


@dataclass(frozen=True)
class Placement:
    """How to put down one thing: a piece, or a part that is placed on its own."""

    label: str
    """Its number on the sheet, such as `7`, `7b` or `O2`."""
    piece: Piece
    part: Part
    """In the table's coordinates."""
    spots: tuple[Spot, ...]
    """One point; or the ends and bends of a course, in order."""
    second: Spot | None = None
    """For an angled piece: swing it about the first point until this one reads right."""
    is_whole: bool = False
    """Whether it stands for all of the piece's parts, as it does on a quick sheet."""

    @property
    def name(self) -> str:
        """What the sheet calls the thing."""
        return self.piece.name if self.is_whole else part_name(self.piece, self.part)

    @property
    def shape(self) -> Shape:
        """The ground that the thing covers on the table."""
        return self.piece.footprint if self.is_whole else self.part.shape

    @property
    def middle(self) -> Point:
        """A point that is on the thing and near its middle, at which to write its number."""
        if is_laid_along_a_line(self.part):
            return point_along(self.part.line, self.part.line.length * 0.45)[0]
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


def measure_placements(layout: Layout, kind: SheetKind = "exact") -> list[Placement]:
    """Returns the readings for everything on the board that is measured, in the sheet's order."""
    if kind == "quick":
        return [_measure_roughly(layout, piece, number) for number, piece in number_pieces(layout)]
    measured = []
    for number, piece in number_pieces(layout):
        parts = loose_parts(layout, piece)
        for index, part in enumerate(parts):
            label = number + _letters_for(index) if len(parts) > 1 else number
            measured.append(measure_part(layout, piece, part, label))
    return measured


def measure_part(layout: Layout, piece: Piece, part: Part, label: str = "") -> Placement:
    """Returns the exact readings for one part of a piece. The part is in the table's coordinates."""
    if is_laid_along_a_line(part):
        spots = (round_spot(layout, spot) for spot in _spots_along(layout, bends_of(part)))
        return Placement(label, piece, part, tuple(spots))
    first, second = choose_exact_points(layout, piece, part)
    return Placement(label, piece, part, (first,), second)


def number_pieces(layout: Layout) -> Iterator[tuple[str, Piece]]:
    """Yields each measured piece with its number on the sheet. Markers and devices keep their own."""
    own = [piece for piece in layout.pieces if piece.kind in _PREFIXES and piece.number is not None]
    ids = {piece.id for piece in own}
    plain = (piece for piece in layout.pieces if piece.id not in ids and is_measured(layout, piece))
    yield from ((str(number), piece) for number, piece in enumerate(plain, 1))
    yield from ((f"{_PREFIXES[piece.kind]}{piece.number}", piece) for piece in own)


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
    return piece.name if piece.is_one_thing or part.kind in COURSES else part.name


def _measure_roughly(layout: Layout, piece: Piece, label: str) -> Placement:
    """Returns a quick sheet's readings: one point for a whole piece, or a course's main bends."""
    part = loose_parts(layout, piece)[0]
    if is_laid_along_a_line(part) and part.kind is not Kind.OBSTACLE:
        line = shapely.LineString(bends_of(part)).simplify(_STRAIGHT_ENOUGH)
        spots = list(_spots_along(layout, as_points(line.coords)))
    elif chosen := points_chosen_by_user(layout, piece, part):
        spots = [chosen.first]
    else:
        spots = [spot_at(layout, "centre", piece.centre)]
    rounded = tuple(spot.to_nearest(layout.units.rough_step) for spot in spots)
    return Placement(label, piece, part, rounded, is_whole=True)


def _spots_along(layout: Layout, bends: tuple[Point, ...]) -> Iterator[Spot]:
    """Yields a spot for each end and bend of a course. An end on an edge reads from that first."""
    for index, (x, y) in enumerate(bends):
        is_end = index in (0, len(bends) - 1)
        spot = spot_at(layout, "end" if is_end else "bend", (x, y))
        if is_end and is_on_table_edge(layout.table, (x, y)):
            own_edge_first = sorted(spot.readings, key=lambda reading: abs(reading.inches))
            spot = Spot("end", spot.point, tuple(own_edge_first))
        yield spot


def _letters_for(index: int) -> str:
    """Returns the letters that count from 0: a to z, then aa, ab and so on."""
    laps, letter = divmod(index, len(ascii_lowercase))
    prefix = _letters_for(laps - 1) if laps else ""
    return prefix + ascii_lowercase[letter]
