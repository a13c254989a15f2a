"""Turns what a user draws into pieces and zones."""

from collections.abc import Sequence
from random import Random

from terrain_editor.model.courses import wall_along
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.layout import Layout
from terrain_editor.model.piece import Piece, assemble
from terrain_editor.model.reshaping import outlined
from terrain_editor.model.terrain import BUILT, NATURAL, Kind
from terrain_editor.model.value import Player, Point
from terrain_editor.rules.deployment import zones_from
from terrain_editor.rules.pieces.builder import furnished
from terrain_editor.rules.pieces.varieties import kinds, part_of

AREA_KINDS = [kind for kind in Kind if kind in NATURAL | BUILT | {Kind.OBSTACLE, Kind.DECORATION}]


def with_area(layout: Layout, points: Sequence[Point], kind: Kind) -> Layout:
    variety = kinds()[kind]
    outline = outlined(part_of(variety), points).outline
    return layout.adding(assemble(variety.name, furnished(variety, outline, Random(0))))


def with_wall(layout: Layout, points: Sequence[Point]) -> Layout:
    wall = wall_along(part_of(kinds()[Kind.OBSTACLE]), points)
    return layout.adding(assemble(wall.name, [wall]))


def with_zone(layout: Layout, points: Sequence[Point], player: Player) -> Layout:
    """In place of the player's old zone."""
    shape = outlined(part_of(kinds()[Kind.ROUGH]), points).shape.intersection(layout.table.shape)
    if shape.area < 1:
        raise TerrainError("Draw the zone on the table.")
    others = [zone for zone in layout.zones if zone.player != player]
    return layout.but(deployment="", zones=(*others, *zones_from(shape, player)))


def as_kind(piece: Piece, kind: Kind) -> Piece:
    """The same outline as another kind of terrain."""
    variety, old = kinds()[kind], piece.parts[0]
    first, *moulded = furnished(variety, old.outline, Random(0))
    rest = list(piece.parts[1:])
    while rest and rest[0].attached:
        del rest[0]
    name = variety.name if piece.name == old.name else piece.name
    return piece.but(name=name, parts=(first.but(holes=old.holes), *moulded, *rest))
