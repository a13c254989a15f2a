"""Changes to one of an event's boards, which the tables that share its map follow."""

from collections.abc import Callable
from functools import partial
from random import Random

from terrain_editor.events.fitting import fit_kit_to_map
from terrain_editor.events.planner import build_from_kit, kit_key
from terrain_editor.events.rounds import score_board
from terrain_editor.model import Board, Build, Event, EventTable, Items, Layout
from terrain_editor.search.descent import Effort, Report, Search
from terrain_editor.search.fair import make_fair
from terrain_editor.search.variations import shuffle_pieces


def with_board(event: Event, build: Build, board: Board) -> Event:
    """Returns the event with `board` in place of the build's board, on that build's tables alone."""
    numbers = {table.number for table in build.tables}
    tables = (
        table.with_board(build.round, board) if table.number in numbers else table
        for table in event.tables
    )
    return event.but(tables=tuple(tables))


def with_edited_board(event: Event, table: EventTable, index: int, layout: Layout) -> Event:
    """Returns the event with `layout` as the table's board in the round at `index`.

    If the room shares that round's map, the other tables follow, each with its own kit.
    """
    board = Board(layout, locked=table.boards[index].locked)
    return _with_map(
        event, table, index, board, lambda kit: board.but(layout=fit_kit_to_map(layout, kit))
    )


def score_edited_boards(event: Event) -> Event:
    """Scores every board that has been edited since it was last scored."""
    for index in range(len(event.rounds)):
        for build in event.builds(index):
            if not build.board.score:
                board = score_board(build.board.layout).but(locked=build.board.locked)
                event = with_board(event, build, board)
    return event


def reroll_board(event: Event, build: Build, seed: int, progress: Report) -> Event:
    """Shuffles the pieces of a build's board and makes it fair. Tables that share its map follow."""
    chance = Random(seed)
    found = Search(shuffle_pieces(build.board.layout, chance), chance, Effort(), progress).run()
    board = score_board(found.layout, found.measures)
    for_kit = partial(build_from_kit, board, progress=lambda _: None)
    return _with_map(event, build.tables[0], build.round, board, for_kit)


def make_build_fair(event: Event, build: Build, progress: Report) -> Event:
    """Moves the pieces of a build's board until it is fair, on that build's tables alone."""
    found = make_fair(build.board.layout, progress)
    return with_board(event, build, score_board(found.layout, found.measures))


def _with_map(
    event: Event, table: EventTable, index: int, board: Board, for_kit: Callable[[Items], Board]
) -> Event:
    """Returns the event with `board` on the table in the round at `index`.

    If that round's map is shared, `for_kit` makes the other tables' boards from their kits. A
    locked board stays, and so does one on a table of another size.
    """
    if not event.rounds[index].is_shared:
        return event.with_table(table.with_board(index, board))
    boards = {kit_key(table): board}

    def update_table(other: EventTable) -> EventTable:
        """Returns the table with the new map built from its kit, unless its board stays."""
        is_locked_apart = other.boards[index].locked and other.boards[index] != table.boards[index]
        if other.size != table.size or is_locked_apart:
            return other
        if (key := kit_key(other)) not in boards:
            boards[key] = for_kit(other.stock)
        return other.with_board(index, boards[key])

    return event.but(tables=tuple(map(update_table, event.tables)))
