"""Makes the boards of one round: from a chosen map, from one for the room, or one for each table."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Self

from terrain_editor.editing.battle import before_battle
from terrain_editor.editing.privacy import terrain_alone
from terrain_editor.events.boards.following import (
    follow_chosen_map,
    follow_room_map,
    is_fair,
    is_ready,
    make_table_board,
)
from terrain_editor.events.boards.new_map import MapOrder, Seat, make_map
from terrain_editor.events.request import RoundRequest
from terrain_editor.events.slots import without_boxes
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.model import Board, EventTable, Items, Layout, Table, TerrainError
from terrain_editor.model.event import Moves
from terrain_editor.rulesets.playing import switch_mission
from terrain_editor.search.descent import Report


class SharedMap(NamedTuple):
    """A map for the room, as the kits that can follow it build it."""

    model: Board
    """The board by which the others are judged. It is a fair one, if any is."""
    boards: Mapping[Items, Board]
    """The boards by their kits, which name no boxes."""

    def for_kit(self, kit: Items) -> Self:
        """Returns the map with no board but its model and this kit's."""
        kit = without_boxes(kit)
        return self._replace(boards={kit: self.boards[kit]} if kit in self.boards else {})


@dataclass(frozen=True)
class RoundPlan:
    """All that decides the boards of the round at `index`."""

    rules: Layout
    asked: RoundRequest
    index: int
    moves: Moves
    seed: int

    @property
    def is_for_the_room(self) -> bool:
        """Tells whether one new map is to be made for the room."""
        return self.asked.round.is_shared and not self.asked.maps

    @property
    def is_for_each_table(self) -> bool:
        """Tells whether a new map is to be made for each table."""
        return not self.asked.round.is_shared and not self.asked.maps

    def make_shared_map(
        self, tables: Sequence[EventTable], before: Mapping[Items, Board], progress: Report
    ) -> SharedMap:
        """Makes one map for tables of one size. `before` has their last boards, by their kits."""
        kits = Counter(without_boxes(table.stock) for table in tables).most_common()
        seats = [self._seat(kit, before.get(kit), count) for kit, count in kits]
        with _blaming(f"Round {self.index + 1}"):
            found = make_map(self._order(tables[0].size, seats, 0), progress)
        boards = {seat.kit: board for seat, board in zip(seats, found, strict=True) if board}
        return SharedMap(max(boards.values(), key=is_fair), boards)

    def make_board(
        self, table: EventTable, shared: SharedMap | None, before: Board | None, progress: Report
    ) -> Board:
        """Returns a table's board: of the chosen map, or of the `shared` one, or else a new one."""
        if self.asked.maps:
            return follow_chosen_map(
                starting_layout(self.rules, self.asked, table.size), table.stock
            )
        seat = self._seat(without_boxes(table.stock), before)
        order = self._order(table.size, [seat], table.number)
        with _blaming(f"Table {table.number}"):
            if not shared:
                return make_table_board(order, progress)
            own = shared.boards.get(seat.kit)
            return follow_room_map(shared.model, own, order, _list_residents(table), progress)

    def find_ready_board(self, table: EventTable, shared: SharedMap | None) -> Board | None:
        """Returns the table's board of the `shared` map, if that is all that `make_board` would do."""
        own = shared.boards.get(without_boxes(table.stock)) if shared else None
        return (
            own if shared and own and is_ready(own, shared.model, _list_residents(table)) else None
        )

    def _seat(self, kit: Items, before: Board | None, count: int = 1) -> Seat:
        """Returns the seat of the tables that have a kit, with their last board if that matters."""
        return Seat(kit, count, before.layout if before and self.moves != "all" else None)

    def _order(self, size: Table, seats: Sequence[Seat], number: int) -> MapOrder:
        """Returns the order for the map of the table with this number. Table 0 is the whole room."""
        seed = Random(f"{self.seed}/{number}").randrange(10**6) + self.index
        return MapOrder(starting_layout(self.rules, self.asked, size), seats, self.moves, seed)


def kit_key(table: EventTable) -> tuple[Table, Items, Items]:
    """Returns a key that is equal for tables of one size with the same kit."""
    return table.size, without_boxes(table.stock), _list_residents(table)


def starting_layout(rules: Layout, asked: RoundRequest, size: Table) -> Layout:
    """Returns the round's chosen map, or else an empty table to generate on, with its deployment."""
    deployment = asked.round.deployment
    if asked.maps:
        chosen = terrain_alone(before_battle(asked.maps[0])).but(mat="", unit=rules.unit)
        return switch_mission(chosen, deployment) if deployment else chosen
    bare = terrain_alone(rules).but(table=size, pieces=(), agreements=(), notes=(), mat="")
    return deploy(bare.but(title=""), deployment)


def _list_residents(table: EventTable) -> Items:
    """Returns the items that the collection says must stand on this table."""
    return without_boxes(tuple(item for item in table.stock if item.table))


@contextmanager
def _blaming(where: str) -> Iterator[None]:
    """Puts the name of a table or a round in front of any refusal."""
    try:
        yield
    except TerrainError as error:
        raise TerrainError(f"{where}: {error}") from None
