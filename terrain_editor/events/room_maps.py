"""A round's maps, as the room sees them: places, each filled on every table that follows the map.

They are worked out from the tables' boards and never stored, so no edit can make them untrue.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from terrain_editor.library.games import game_of
from terrain_editor.library.likeness import TerrainClass, class_of_part
from terrain_editor.model import Build, Event, EventTable, Game, Kind, Layout, Piece
from terrain_editor.model.base.geometry import extent
from terrain_editor.model.event import tables_text

_SAME_PLACE = 0.2  # Inches. A tape measure does no better.
_SAME_TURN = 3  # Degrees.
_OBLONG = 1.15  # A piece that is so many times as long as it is broad lies in a direction.


class Filling(NamedTuple):
    """The piece that some of the tables have in one place."""

    piece: Piece
    terrain_class: TerrainClass
    tables: tuple[int, ...]


class MapPlace(NamedTuple):
    """A spot on a round's map, with all the pieces that stand there, the commonest first."""

    fillings: tuple[Filling, ...]

    @property
    def piece(self) -> Piece:
        """Gives the commonest piece, which the map shows. All of them have its id and its centre."""
        return self.fillings[0].piece

    @property
    def is_same_everywhere(self) -> bool:
        """Tells whether all its pieces have one outline, so that a reading to a corner suits them all."""
        outline = self.piece.parts[0].outline
        return all(filling.piece.parts[0].outline == outline for filling in self.fillings)

    @property
    def tables_by_class(self) -> dict[str, list[int]]:
        """Gives the numbers of the tables that have each class here, by its name."""
        found = defaultdict[str, list[int]](list)
        for filling in self.fillings:
            found[filling.terrain_class.name] += filling.tables
        return {name: sorted(numbers) for name, numbers in found.items()}


@dataclass(frozen=True)
class RoomMap:
    """One map of a round, and the boards that its tables make of it with their own kits."""

    builds: tuple[Build, ...]
    """The different boards, with the commonest first."""

    @property
    def round(self) -> int:
        """Gives the index of its round."""
        return self.builds[0].round

    @cached_property
    def tables(self) -> tuple[EventTable, ...]:
        """Gives all the tables that follow it, in order."""
        tables = (table for build in self.builds for table in build.tables)
        return tuple(sorted(tables, key=lambda table: table.number))

    @property
    def where(self) -> str:
        """Names its tables, such as `Tables 1–4, 7`."""
        return tables_text(table.number for table in self.tables)

    @property
    def layout(self) -> Layout:
        """Gives the board that most of its tables have, which stands for them all."""
        return self.builds[0].board.layout

    @cached_property
    def places(self) -> dict[str, MapPlace]:
        """Gives its places by their pieces' ids, which are the same on all its boards."""
        game = game_of(self.layout)
        return {piece.id: self._gather_place(game, piece.id) for piece in self.layout.terrain}

    def _gather_place(self, game: Game, piece_id: str) -> MapPlace:
        """Returns the place that the piece with this id fills on each board."""
        found: dict[object, tuple[Piece, list[int]]] = {}
        for build in self.builds:
            if piece := build.board.layout.piece(piece_id):
                _, numbers = found.setdefault((piece.name, piece.parts), (piece, []))
                numbers += (table.number for table in build.tables)
        return MapPlace(
            tuple(
                Filling(piece, class_of_part(game, piece.parts[0]), tuple(sorted(numbers)))
                for piece, numbers in found.values()
            )
        )


def list_room_maps(event: Event, index: int) -> list[RoomMap]:
    """Returns the maps of the round at `index`, with the one that most tables follow first.

    Where the room shares a map, any after the first are for tables that cannot follow it.
    """
    builds = event.builds(index)
    if not event.rounds[index].is_shared:
        return [RoomMap((build,)) for build in builds]
    groups: list[list[Build]] = []
    for build in sorted(builds, key=lambda build: -len(build.tables)):
        followed = (
            group for group in groups if is_same_map(group[0].board.layout, build.board.layout)
        )
        if group := next(followed, None):
            group.append(build)
        else:
            groups.append([build])
    maps = (RoomMap(tuple(group)) for group in groups)
    return sorted(maps, key=lambda found: (-len(found.tables), found.tables[0].number))


def find_room_map(event: Event, index: int, number: int) -> RoomMap:
    """Returns the map that the table with this number follows in the round at `index`."""
    maps = list_room_maps(event, index)
    return next(found for found in maps if any(table.number == number for table in found.tables))


def is_same_map(first: Layout, second: Layout) -> bool:
    """Tells whether two boards have the same zones, and pieces that play alike in the same places."""
    if (first.table, first.zones) != (second.table, second.zones):
        return False
    pieces, others = _list_measured(first), _list_measured(second)
    game = game_of(first)
    return len(pieces) == len(others) and all(
        _fill_one_place(game, piece, other) for piece, other in zip(pieces, others, strict=True)
    )


def _list_measured(layout: Layout) -> Sequence[Piece]:
    """Returns all of a board's pieces but its scenery, in the order in which a sheet numbers them."""
    return [piece for piece in layout.pieces if piece.kind is not Kind.DECORATION]


def _fill_one_place(game: Game, piece: Piece, other: Piece) -> bool:
    """Tells whether two pieces have one id, play alike, and lie at one spot in one direction."""
    if piece == other:
        return True
    if piece.id != other.id or math.dist(piece.centre, other.centre) > _SAME_PLACE:
        return False
    if piece.parts[0].bends != other.parts[0].bends:
        return False
    families = {class_of_part(game, each.parts[0]).family for each in (piece, other)}
    (length, breadth, way), (other_length, other_breadth, other_way) = (
        extent(each.footprint) for each in (piece, other)
    )
    is_oblong = length > _OBLONG * breadth and other_length > _OBLONG * other_breadth
    is_turned = piece.angle != other.angle and abs((way - other_way + 90) % 180 - 90) > _SAME_TURN
    return len(families) == 1 and not (is_oblong and is_turned)
