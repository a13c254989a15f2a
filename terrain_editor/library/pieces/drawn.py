"""Turns what a user draws into pieces and zones."""

from collections.abc import Sequence
from random import Random
from typing import Literal, NamedTuple

from terrain_editor.editing.courses import wall_along
from terrain_editor.editing.features import with_feature
from terrain_editor.editing.reshaping import with_outline
from terrain_editor.library.games import game_of, with_game_effects
from terrain_editor.library.missions.deployment import zones_from
from terrain_editor.library.pieces.builder import build_part_with_details
from terrain_editor.library.pieces.parts.features import wall_on
from terrain_editor.library.pieces.varieties import part_of, plain_varieties
from terrain_editor.model import Kind, Layout, Player, Point, TerrainError
from terrain_editor.model.base.geometry import TOLERANCE
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.model.pieces.terrain import BUILT, NATURAL

ZoneWay = Literal["replace", "add", "cut"]
AREA_KINDS = [kind for kind in Kind if kind in NATURAL | BUILT | {Kind.OBSTACLE, Kind.DECORATION}]


class ZoneEdit(NamedTuple):
    """What a drawn shape does to a player's deployment zone."""

    player: Player
    way: ZoneWay


def with_area(layout: Layout, points: Sequence[Point], kind: Kind) -> Layout:
    """Returns the layout with a new piece of this kind, whose outline the user drew."""
    variety = plain_varieties()[kind]
    outline = with_outline(part_of(variety), points).outline
    piece = assemble_piece(variety.name, build_part_with_details(variety, outline, Random(0)))
    return layout.with_added_pieces(with_game_effects(layout, piece))


def with_wall(layout: Layout, points: Sequence[Point]) -> Layout:
    """Returns the layout with a wall along the points. One that is drawn on an area becomes its feature."""
    wall = wall_along(part_of(plain_varieties()[Kind.OBSTACLE]), points)
    for piece in layout.terrain:
        area = piece.table_parts[0]
        if area.is_area and not piece.locked and area.shape.buffer(TOLERANCE).covers(wall.line):
            feature = wall_on(area, game_of(layout), points).map_points(piece.from_table)
            return layout.with_pieces([with_feature(piece, feature).piece])
    return layout.with_added_pieces(with_game_effects(layout, assemble_piece(wall.name, [wall])))


def with_zone(layout: Layout, points: Sequence[Point], edit: ZoneEdit) -> Layout:
    """Returns the layout with a drawn shape as a player's zone, as a patch of it or as a hole in it."""
    shape = with_outline(part_of(plain_varieties()[Kind.ROUGH]), points).shape.intersection(
        layout.table.shape
    )
    if shape.area < 1:
        raise TerrainError("Draw the zone on the table.")
    old = layout.zone_of(edit.player)
    if edit.way == "cut" and not old.intersection(shape).area:
        raise TerrainError("Draw the hole over the zone.")
    zone = {"replace": shape, "add": old.union(shape), "cut": old.difference(shape)}[edit.way]
    others = [zone for zone in layout.zones if zone.player != edit.player]
    return layout.but(deployment="", divider=(), zones=(*others, *zones_from(zone, edit.player)))
