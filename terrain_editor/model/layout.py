"""A layout: one table with everything on it."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property
from typing import Annotated, Literal, Self

import numpy as np
import shapely
from msgspec import Meta

from terrain_editor.model import limits
from terrain_editor.model.collection import Items
from terrain_editor.model.errors import TerrainError
from terrain_editor.model.game import Entry, Game
from terrain_editor.model.piece import Piece
from terrain_editor.model.table import PRESETS, Table
from terrain_editor.model.terrain import Kind
from terrain_editor.model.theme import Theme
from terrain_editor.model.units import DEFAULT_H_MM, UnitName, Units
from terrain_editor.model.value import (
    PLAYERS,
    Coordinate,
    Length,
    Player,
    Point,
    Points,
    Text,
    Value,
)
from terrain_editor.model.wording import shortened

SettingValue = bool | int | float | str
Symmetry = Literal["none", "turn", "north-south", "west-east"]
_NUMBERED_ID = re.compile(r"p([0-9]{1,9})")


class Zone(Value, frozen=True, dict=True):
    """Where a player deploys."""

    player: Player
    outline: Points
    holes: tuple[Points, ...] = ()

    @cached_property
    def shape(self) -> shapely.Polygon:
        return shapely.Polygon(self.outline, self.holes)


class Agreement(Value, frozen=True):
    """Both players accept that these pieces break this rule, by up to `amount`."""

    rule: Text
    pieces: tuple[Text, ...] = ()
    amount: Annotated[float, Meta(ge=0)] = 0


class Underlay(Value, frozen=True):
    """A picture under the table, to trace from."""

    x: Coordinate
    y: Coordinate
    width: Length
    picture: bytes

    def scaled(self, share: float, about: Point, to: Point) -> Self:
        """Larger by `share`, with what lay at `about` now at `to`."""
        x = to[0] + (self.x - about[0]) * share
        y = to[1] + (self.y - about[1]) * share
        if max(abs(x), abs(y), self.width * share) > limits.COORDINATE or self.width * share < 1:
            raise TerrainError("That would make the picture too large or too small to use.")
        return self.but(x=round(x, 4), y=round(y, 4), width=round(self.width * share, 4))


class Layout(Value, frozen=True, dict=True, kw_only=True):
    title: Text = ""
    table: Table = PRESETS[0]
    unit: UnitName = "in"
    players: tuple[Text, Text] = ("", "")
    rules: Text = ""
    """The rule set that checks this board, beyond the ground rules."""
    settings: Mapping[str, SettingValue] = {}
    theme: Text | Theme = "temperate"
    """A built-in theme's name, or all of a user's own, so that the file opens anywhere."""
    deployment: Text = ""
    """The map that `zones` came from; empty if they were drawn."""
    zones: Annotated[tuple[Zone, ...], Meta(max_length=100)] = ()
    symmetry: Symmetry = "none"
    agreements: tuple[Agreement, ...] = ()
    pieces: Annotated[tuple[Piece, ...], Meta(max_length=limits.PIECES)] = ()
    stock: Items | None = None
    """The owned terrain that this board may use; `None` for no such limit."""
    credit: Text = ""
    """Whose data it came from. Sheets print it."""
    game: Game = Game()
    underlay: Underlay | None = None

    @property
    def units(self) -> Units:
        return Units(self.unit, float(self.settings.get("h", DEFAULT_H_MM)))

    def player_name(self, player: Player) -> str:
        return shortened(self.players[player - 1], 24) or f"Player {player}"

    def piece(self, piece_id: str) -> Piece | None:
        return next((piece for piece in self.pieces if piece.id == piece_id), None)

    def of_kind(self, *kinds: Kind) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind in kinds]

    @property
    def terrain(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.is_terrain]

    @property
    def has_both_zones(self) -> bool:
        return {zone.player for zone in self.zones} == set(PLAYERS)

    def zone_of(self, player: Player) -> shapely.geometry.base.BaseGeometry:
        shapes = [zone.shape for zone in self.zones if zone.player == player]
        return shapes[0] if len(shapes) == 1 else shapely.union_all(shapes)

    @cached_property
    def coverage(self) -> float:
        """The terrain's share of the table, as a percentage."""
        shapes = np.array([piece.footprint for piece in self.terrain], object)
        if not len(shapes):
            return 0.0
        # A union is slow, so take it only of pieces that meet another or overhang.
        first, second = shapely.STRtree(shapes).query(shapes, "intersects")
        bounds = shapely.bounds(shapes)
        beyond = np.hstack([bounds[:, :2] < 0, bounds[:, 2:] > self.table.shape.bounds[2:]])
        tangled = np.asarray(beyond.any(axis=1))
        tangled[first[first != second]] = True
        area = float(shapely.area(shapes[~tangled]).sum())
        if tangled.any():
            area += shapely.union_all(shapes[tangled]).intersection(self.table.shape).area
        return 100 * area / self.table.area

    @property
    def point_count(self) -> int:
        parts = [part for piece in self.pieces for part in piece.parts]
        rings = [ring for part in parts for ring in (part.outline, part.path, *part.holes)]
        rings += [ring for zone in self.zones for ring in (zone.outline, *zone.holes)]
        return sum(map(len, rings))

    def fresh_ids(self, count: int = 1) -> list[str]:
        """Ids that no piece has, nor had in the log."""
        used = {piece.id for piece in self.pieces} | {entry.piece for entry in self.game.log}
        last = max((int(m[1]) for m in map(_NUMBERED_ID.fullmatch, used) if m), default=0)
        return [f"p{last + step}" for step in range(1, count + 1)]

    def numbered(self, piece: Piece) -> Piece:
        """An objective or a device with its own number if that is free, else the lowest that is."""
        if piece.number is None:
            return piece
        taken = {other.number for other in self.pieces if other.kind is piece.kind}
        if piece.number not in taken:
            return piece
        return piece.but(number=next(n for n in range(1, len(taken) + 2) if n not in taken))

    def adding(self, *pieces: Piece) -> Self:
        """The layout with these pieces last, under fresh ids."""
        ids = self.fresh_ids(len(pieces))
        return self.with_pieces(piece.but(id=new) for piece, new in zip(pieces, ids, strict=True))

    def with_pieces(self, pieces: Iterable[Piece]) -> Self:
        """The layout with each piece in place of the one with its id, or else added."""
        merged = {piece.id: piece for piece in (*self.pieces, *pieces)}
        if len(merged) > limits.PIECES:
            raise TerrainError(f"A board can hold {limits.PIECES:,} pieces at most.")
        return self.but(pieces=tuple(merged.values()))

    def without(self, ids: Collection[str]) -> Self:
        """The layout without these pieces, or anything that refers to them."""
        gone = set(ids)
        return self.but(
            pieces=tuple(piece.unlinked(gone) for piece in self.pieces if piece.id not in gone),
            agreements=tuple(each for each in self.agreements if gone.isdisjoint(each.pieces)),
        )

    def logged(
        self, text: str, player: Player | None = None, piece: str = "", dice: tuple[int, ...] = ()
    ) -> Self:
        entry = Entry(text, player, piece, dice)
        return self.but(game=self.game.but(log=(*self.game.log, entry)))
