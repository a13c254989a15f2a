"""An event: a room of tables, each with its share of the terrain and a board for every round."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import Meta

from terrain_editor.model import limits
from terrain_editor.model.collection import Items
from terrain_editor.model.layout import Layout
from terrain_editor.model.table import Table
from terrain_editor.model.value import Count, Text, Value
from terrain_editor.model.wording import shortened

Share = Annotated[float, Meta(ge=0, le=100)]


class Score(Value, frozen=True):
    coverage: Share
    visible: Share
    imbalance: Share
    fair: bool


class Board(Value, frozen=True):
    layout: Layout
    score: Score | None = None
    """None since it was last edited."""
    locked: bool = False


class EventTable(Value, frozen=True):
    number: Count
    size: Table
    stock: Items = ()
    boards: Annotated[tuple[Board, ...], Meta(max_length=limits.EVENT_ROUNDS)] = ()

    def with_board(self, index: int, board: Board) -> Self:
        return self.but(boards=(*self.boards[:index], board, *self.boards[index + 1 :]))


class Event(Value, frozen=True, kw_only=True):
    name: Text
    seed: Annotated[int, Meta(ge=0, le=limits.SEED)]
    rounds: Annotated[tuple[Text, ...], Meta(min_length=1, max_length=limits.EVENT_ROUNDS)]
    """Each round's deployment map; empty for the one that a chosen layout came with."""
    items: Items = ()
    tables: Annotated[tuple[EventTable, ...], Meta(min_length=1, max_length=limits.EVENT_TABLES)]

    def boards(self) -> Iterator[tuple[EventTable, int, Board]]:
        """Table by table, each with its round's index."""
        for table in self.tables:
            for index, board in enumerate(table.boards):
                yield table, index, board

    def with_table(self, table: EventTable) -> Self:
        tables = (table if each.number == table.number else each for each in self.tables)
        return self.but(tables=tuple(tables))

    def heading(self, table: int | str, round_: int | str) -> str:
        """The event's name is what gives way, so that the table and round always show."""
        where = f"Table {table}" if isinstance(table, int) else table
        when = f"Round {round_}" if isinstance(round_, int) else round_
        return f"{shortened(self.name, 26)} · {where} · {when}"
