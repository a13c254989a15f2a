"""An event is a room of tables, each with its share of the terrain and a board for every round."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Annotated, Literal, NamedTuple, Self

from msgspec import Meta

from terrain_editor.model.base import limits
from terrain_editor.model.base.english import shorten
from terrain_editor.model.base.value import Count, Jpeg, Text, Value
from terrain_editor.model.collection import Item, Items, tally
from terrain_editor.model.layout import Layout
from terrain_editor.model.table import Corner, Table

Share = Annotated[float, Meta(ge=0, le=100)]
Letters = Literal["", "A", "B", "C", "ABC"]
LETTERS: tuple[Letters, ...] = ("A", "B", "C", "ABC")
Kits = Literal["equal", "boxes"]
"""Whether tables get equal shares of the collection, or a box each."""
Moves = Literal["none", "few", "all"]
"""How many of a table's pieces may move between rounds."""
_Line = Annotated[str, Meta(max_length=limits.NAME)]


class KitLine(Value, frozen=True):
    """So many pieces of one class or kind, which the organiser wants on every table."""

    of: _Line
    """The key of one of the game's classes, or else a kind."""
    count: Annotated[int, Meta(ge=0, le=limits.PIECES)]


class EventDetails(Value, frozen=True, kw_only=True):
    """What the organiser tells the players about the day, in their own words."""

    date: _Line = ""
    place: _Line = ""
    words: Text = ""
    logo: Jpeg = ""


class Score(Value, frozen=True):
    """The few measures of a board that an event keeps."""

    coverage: Share
    visible: Share
    imbalance: Share
    fair: bool


class Board(Value, frozen=True):
    """The layout that one table has in one round."""

    layout: Layout
    score: Score | None = None
    """This is `None` if the board has been edited since it was measured."""
    locked: bool = False


class EventTable(Value, frozen=True):
    """One table of the room, with the kit that is packed for it and its board for each round."""

    number: Count
    size: Table
    stock: Items = ()
    boards: Annotated[tuple[Board, ...], Meta(max_length=limits.EVENT_ROUNDS)] = ()

    def with_board(self, index: int, board: Board) -> Self:
        """Returns the table with another board for the round at `index`."""
        return self.but(boards=(*self.boards[:index], board, *self.boards[index + 1 :]))


class Round(Value, frozen=True, kw_only=True):
    """What the whole room plays in one round."""

    mission: Text = ""
    time: _Line = ""
    """When it is played, as the organiser typed it."""
    deployment: Text = ""
    """The deployment map, or empty for the one that a chosen layout came with."""
    is_shared: bool = False
    """Whether the whole room plays one map, each table with its own kit."""
    letters: Letters = ""
    """The letters of the published layouts among which the players' dispositions choose.

    With any, each table's board is only one example.
    """


class Build(NamedTuple):
    """A board, and all the tables that have exactly that board in one round."""

    round: int
    """The index of the round."""
    board: Board
    tables: tuple[EventTable, ...]

    @property
    def where(self) -> str:
        """Names its tables, such as `Tables 1–4, 7`."""
        return tables_text(table.number for table in self.tables)


def tables_text(numbers: Iterable[int]) -> str:
    """Names tables by their numbers, such as `Table 3` or `Tables 1–4, 7`."""
    order = sorted(numbers)
    runs = [[n for _, n in run] for _, run in groupby(enumerate(order), lambda at: at[1] - at[0])]
    spans = (f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return f"{'Tables' if order[1:] else 'Table'} {', '.join(spans)}"


class Event(Value, frozen=True, kw_only=True):
    """A whole tournament: its rounds, its terrain, and its tables with their boards."""

    name: Text
    seed: Annotated[int, Meta(ge=0, le=limits.SEED)]
    rounds: Annotated[tuple[Round, ...], Meta(min_length=1, max_length=limits.EVENT_ROUNDS)]
    link: Text = ""
    """The address at which the organiser will put its page for phones."""
    details: EventDetails = EventDetails()
    items: Items = ()
    """Its own copy of the collection. What no table has is spare."""
    kits: Kits = "equal"
    kit: Annotated[tuple[KitLine, ...], Meta(max_length=limits.ROWS)] = ()
    """The kit that the organiser stated, if any."""
    moves: Moves = "few"
    tables: Annotated[tuple[EventTable, ...], Meta(min_length=1, max_length=limits.EVENT_TABLES)]

    @property
    def lowest_free_number(self) -> int:
        """Gives the number that a new table would take."""
        taken = {table.number for table in self.tables}
        return min(set(range(1, len(taken) + 2)) - taken)

    def count_given(self) -> Counter[Item]:
        """Counts the pieces that are in the tables' kits."""
        return tally(item for table in self.tables for item in table.stock)

    def count_spare(self) -> Counter[Item]:
        """Counts the pieces that are in the collection but in no table's kit."""
        return tally(self.items) - self.count_given()

    def boards(self) -> Iterator[tuple[EventTable, int, Board]]:
        """Yields every board, table by table, with its table and the index of its round."""
        for table in self.tables:
            for index, board in enumerate(table.boards):
                yield table, index, board

    def builds(self, index: int) -> list[Build]:
        """Returns the different boards of the round at `index`, in the order of their first tables."""
        alike: dict[object, list[list[EventTable]]] = {}
        for table in self.tables:
            board = table.boards[index]
            groups = alike.setdefault(board.layout.pieces, [])
            if group := next((same for same in groups if same[0].boards[index] == board), None):
                group.append(table)
            else:
                groups.append([table])
        found = (group for groups in alike.values() for group in groups)
        builds = (Build(index, group[0].boards[index], tuple(group)) for group in found)
        return sorted(builds, key=lambda build: build.tables[0].number)

    def with_table(self, table: EventTable) -> Self:
        """Returns the event with `table` in place of the one that has its number."""
        tables = (table if other.number == table.number else other for other in self.tables)
        return self.but(tables=tuple(tables))

    def measured_from(self, corner: Corner | None) -> Self:
        """Returns a copy to print, whose boards are all measured from `corner`.

        Tables that held the very same board or layout still do, since a pack goes by that.
        """
        boards = {id(board): board for *_, board in self.boards()}
        layouts = {id(one.layout): one.layout.but(measured_from=corner) for one in boards.values()}
        copies = {key: board.but(layout=layouts[id(board.layout)]) for key, board in boards.items()}
        tables = (
            table.but(boards=tuple(copies[id(board)] for board in table.boards))
            for table in self.tables
        )
        return self.but(tables=tuple(tables))

    def heading(self, table: int | str, round_: int | str) -> str:
        """Returns a page's heading. The event's name is shortened, so that the table and round
        always show.
        """
        where = f"Table {table}" if isinstance(table, int) else table
        when = f"Round {round_}" if isinstance(round_, int) else round_
        return f"{shorten(self.name, 26)} · {where} · {when}"
