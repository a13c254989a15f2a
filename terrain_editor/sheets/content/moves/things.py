"""The things that a volunteer handles as one, and how far one lies from where it should."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import shapely
from shapely import affinity

from terrain_editor.library.missions.known import placing_of
from terrain_editor.library.missions.objectives import (
    make_placed_marker,
    without_placed_markers,
)
from terrain_editor.library.scenery import sort_of
from terrain_editor.model import Kind, Layout, Part, Piece, Point
from terrain_editor.model.base.geometry import Shape, as_array, centre_of, span_of
from terrain_editor.model.pieces.terrain import COURSES
from terrain_editor.sheets.content.fetching.shelf import footprint_name
from terrain_editor.sheets.measurements import loose_parts, named_features, number_pieces, part_name


class RealPiece(NamedTuple):
    """All that makes one object out of a box as good as another."""

    kind: Kind
    name: str
    inches: float = 0
    """The distance across it. A road or a river is laid to any length, and has none."""
    is_particular: bool = True
    """Whether its size is a real object's, and not one that was rolled."""


_BARRICADE = RealPiece(Kind.CRATE, "Crate barricade")


@dataclass(frozen=True)
class Handful:
    """What has one number on a sheet, such as a piece, a barricade or a marker; or else a road."""

    pieces: tuple[Piece, ...]
    base: RealPiece
    extras: tuple[RealPiece, ...]
    """What stands on it or with it: features, bridges, a yard's walls, or a barricade's crates."""

    @property
    def piece(self) -> Piece:
        """Gives its first piece, whose id stands for it."""
        return self.pieces[0]

    @property
    def contents(self) -> Counter[RealPiece]:
        """Counts all the objects that it is made of."""
        return Counter(real for real in (self.base, *self.extras) if real != _BARRICADE)

    @property
    def is_course(self) -> bool:
        """Tells whether it is a road or a river, which is laid and not put down."""
        return _is_course(self.piece.parts[0])

    @cached_property
    def footprint(self) -> Shape:
        """Gives the ground that it covers."""
        return shapely.union_all([piece.footprint for piece in self.pieces])

    @cached_property
    def centre(self) -> Point:
        """Gives the middle of the ground that it covers."""
        return centre_of(self.footprint) if self.pieces[1:] else self.piece.centre

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        """Gives the ground that its parts of each name cover."""
        named = defaultdict[str, list[Shape]](list)
        for piece in self.pieces:
            for part in piece.table_parts:
                named[part.name].append(part.shape)
        return {name: shapely.GeometryCollection(shapes) for name, shapes in named.items()}


def list_handfuls(layout: Layout) -> dict[str, Handful]:
    """Returns all that a sheet numbers, and the roads that are scenery, by their first pieces' ids.

    The markers that players place are left out, since no map can tell where those lie.
    """
    layout = without_placed_markers(layout)
    numbers = {piece.id: number for number, piece in number_pieces(layout)}
    groups = defaultdict[str, list[Piece]](list)
    for piece in sorted(layout.pieces, key=lambda piece: piece.id not in numbers):
        floor = layout.floors.get(piece.id)
        if number := numbers.get(piece.id) or (floor and numbers.get(floor.id)):
            # Two markers may have been given one number.
            groups[piece.id if piece.kind is Kind.OBJECTIVE else number].append(piece)
        elif sort_of(piece.parts[0]) == "road":
            groups[piece.id].append(piece)
    return {pieces[0].id: _gather(layout, pieces) for pieces in groups.values()}


def measure_misfit(was: Handful, now: Handful, degrees: float = 0, slides: bool = False) -> float:
    """Returns how far the furthest point of `was` is from its like on `now`.

    It is first turned by `degrees` and, if it `slides`, put with its middle on the other's.
    """
    if not degrees and was.pieces == now.pieces:
        return 0
    shift = (now.centre[0] - was.centre[0], now.centre[1] - was.centre[1]) if slides else (0, 0)
    pairs = [(shape, now.shapes[name]) for name, shape in was.shapes.items() if name in now.shapes]
    return max(
        affinity.translate(affinity.rotate(old, degrees, was.centre), *shift).hausdorff_distance(
            new
        )
        for old, new in pairs or [(was.footprint, now.footprint)]
    )


def count_contents(handfuls: Iterable[Handful]) -> Counter[RealPiece]:
    """Counts the objects that these are made of. Rolled sizes are dropped, as on a packing list."""
    return Counter(
        real if real.is_particular else real._replace(inches=0)
        for handful in handfuls
        for real in handful.contents.elements()
    )


def count_tokens(layout: Layout) -> Counter[RealPiece]:
    """Counts the markers that are left at a table for its players to place."""
    if not (placing := placing_of(layout)):
        return Counter()
    token = _gather(layout, [make_placed_marker(layout, 1)])
    return count_contents([token] * placing.count_for(6))


def _gather(layout: Layout, pieces: list[Piece]) -> Handful:
    """Returns these pieces as one handful."""
    reals = [
        _identify(layout, piece, part)
        for piece in pieces
        for part in dict.fromkeys((*loose_parts(layout, piece), *named_features(layout, piece)))
    ]
    is_barricade = pieces[0].kind is Kind.CRATE and len(pieces) > 1
    base, *extras = [_BARRICADE, *reals] if is_barricade else reals
    return Handful(tuple(pieces), base, tuple(sorted(extras)))


def _identify(layout: Layout, piece: Piece, part: Part) -> RealPiece:
    """Returns the object that a loose part or a feature is."""
    if part.attached and part is not piece.table_parts[0]:
        return RealPiece(part.kind, part.name)
    name = footprint_name(layout, part.but(name=part.item or part_name(piece, part)))
    if _is_course(part):
        return RealPiece(part.kind, name)
    inches = max(part.nominal) if part.nominal else span_of(as_array(part.outline))
    is_particular = bool(part.item or part.nominal) or part.kind is Kind.OBJECTIVE
    return RealPiece(part.kind, name, round(inches + 0.003, 1), is_particular)


def _is_course(part: Part) -> bool:
    """Tells whether a part is a road or a river that is laid along a line."""
    return bool(part.path) and part.kind in COURSES | {Kind.DECORATION}
