"""The tape measurements from which a volunteer puts each piece in its place."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Literal, get_args

import shapely

from terrain_editor.editing.courses import bends_of, on_edge
from terrain_editor.library.games import game_of
from terrain_editor.model import Kind, Layout, Part, Piece, Point
from terrain_editor.model.base.geometry import Shape, as_points, polygons_in
from terrain_editor.model.enclosures import is_floor
from terrain_editor.model.terrain import COURSES, DEVICES
from terrain_editor.rulesets import registry
from terrain_editor.sheets.tape.spots import Spot, spot_at
from terrain_editor.sheets.tape.ways import chosen_points, exact_spot, exact_way

Sheet = Literal["exact", "quick"]
SHEETS: tuple[Sheet, ...] = get_args(Sheet)
_STRAIGHT_ENOUGH = 1.5  # Inches by which a course may stray from a quick sheet's bends.
_PREFIXES = {Kind.OBJECTIVE: "O", Kind.GATE: "G", Kind.GENERATOR: "F", Kind.PANEL: "C"}


@dataclass(frozen=True)
class Placement:
    """How to put down one thing: a piece, or a part that is placed on its own."""

    label: str
    piece: Piece
    part: Part
    """In the table's coordinates."""
    spots: tuple[Spot, ...]
    """One point; or the ends and bends of a course, in order."""
    second: Spot | None = None
    """For an angled piece: swing it about the first point until this one reads right."""
    is_whole: bool = False
    """Whether it stands for all of the piece's parts."""

    @property
    def name(self) -> str:
        return self.piece.name if self.is_whole else name_of(self.piece, self.part)

    @property
    def shape(self) -> Shape:
        return self.piece.footprint if self.is_whole else self.part.shape

    @property
    def marked(self) -> tuple[Spot, ...]:
        return (*self.spots, self.second) if self.second else self.spots


def usual_sheet(layout: Layout) -> Sheet:
    """Designed boards are built to the mark. Any other need only look like its map."""
    rule_sets = registry.usual_rules(layout), registry.rule_set(game_of(layout).rules)
    return "exact" if any(rules.is_designed for rules in rule_sets) else "quick"


def name_of(piece: Piece, part: Part) -> str:
    return piece.name if piece.is_one_thing or part.kind in COURSES else part.name


def placements(layout: Layout, sheet: Sheet = "exact") -> list[Placement]:
    if sheet == "quick":
        return [_roughly(layout, piece, number) for number, piece in numbered(layout)]
    found = []
    for number, piece in numbered(layout):
        loose = loose_parts(layout, piece)
        for index, part in enumerate(loose):
            label = number + (_letters(index) if len(loose) > 1 else "")
            found.append(placement(layout, piece, part, label))
    return found


def loose_parts(layout: Layout, piece: Piece) -> list[Part]:
    """Those that are put down one by one, in the table's coordinates. An enclosure is one."""
    if is_floor(piece):
        walls = [each for each in by_eye_in(layout, piece) if each.kind is not Kind.CRATE]
        whole = shapely.GeometryCollection([each.footprint for each in (piece, *walls)])
        [outside] = polygons_in(whole.convex_hull.simplify(0.01))
        return [piece.table_parts[0].shaped(outside)]
    return [part for part in piece.table_parts if not part.attached] or [piece.table_parts[0]]


def by_eye_in(layout: Layout, floor: Piece) -> list[Piece]:
    """An enclosure's walls and crates, which need no readings of their own."""
    return [
        piece
        for piece in layout.of_kind(Kind.OBSTACLE, Kind.CRATE)
        if layout.floors.get(piece.id) is floor
    ]


def is_measured(layout: Layout, piece: Piece) -> bool:
    is_indoors = piece.id in layout.floors and piece.kind not in DEVICES
    return piece.kind is not Kind.DECORATION and not is_indoors


def numbered(layout: Layout) -> Iterator[tuple[str, Piece]]:
    """Each measured piece with what the sheet calls it. Markers and devices keep their own numbers."""
    own = [piece for piece in layout.pieces if piece.kind in _PREFIXES and piece.number is not None]
    ids = {piece.id for piece in own}
    plain = (piece for piece in layout.pieces if piece.id not in ids and is_measured(layout, piece))
    yield from ((str(number), piece) for number, piece in enumerate(plain, 1))
    yield from ((f"{_PREFIXES[piece.kind]}{piece.number}", piece) for piece in own)


def placement(layout: Layout, piece: Piece, part: Part, label: str = "") -> Placement:
    if is_line(part):
        spots = (exact_spot(layout, spot) for spot in _course(layout, bends_of(part)))
        return Placement(label, piece, part, tuple(spots))
    first, second = exact_way(layout, piece, part)
    return Placement(label, piece, part, (first,), second)


def _roughly(layout: Layout, piece: Piece, label: str) -> Placement:
    """The whole piece by one point, or a course by the bends that give it its shape."""
    part = loose_parts(layout, piece)[0]
    if is_line(part) and part.kind is not Kind.OBSTACLE:
        line = shapely.LineString(bends_of(part)).simplify(_STRAIGHT_ENOUGH)
        spots = list(_course(layout, as_points(line.coords)))
    elif chosen := chosen_points(layout, piece, part):
        spots = [chosen[0]]
    else:
        spots = [spot_at(layout, "centre", piece.centre)]
    step = layout.units.rough_step
    return Placement(
        label, piece, part, tuple(spot.to_nearest(step) for spot in spots), is_whole=True
    )


def is_line(part: Part) -> bool:
    """Whether it is laid along a course, not put down as a shape."""
    return bool(part.bends) or len(part.path) > 2 or (bool(part.path) and part.kind in COURSES)


def _course(layout: Layout, bends: tuple[Point, ...]) -> Iterator[Spot]:
    for index, (x, y) in enumerate(bends):
        end = index in (0, len(bends) - 1)
        spot = spot_at(layout, "end" if end else "bend", (x, y))
        if end and on_edge(layout.table, (x, y)):
            own_edge_first = sorted(spot.readings, key=lambda each: abs(each.inches))
            spot = Spot("end", spot.point, tuple(own_edge_first))
        yield spot


def _letters(index: int) -> str:
    """a to z, then aa, ab and so on."""
    laps, letter = divmod(index, len(ascii_lowercase))
    prefix = _letters(laps - 1) if laps else ""
    return prefix + ascii_lowercase[letter]
