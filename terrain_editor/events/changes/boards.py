"""Changes to one of a round's maps, which all the tables that share it follow."""

from collections.abc import Callable, Iterable, Mapping
from random import Random

from terrain_editor.events.boards.fitting import fill_places
from terrain_editor.events.boards.new_map import score_board
from terrain_editor.events.boards.room_kit import with_largest_pieces
from terrain_editor.events.changes.schedule import with_round
from terrain_editor.events.room_maps import RoomMap, find_room_map
from terrain_editor.library.missions.known import has_missions
from terrain_editor.model import Board, Event, EventTable, Layout
from terrain_editor.placement.scenery.scenery import without_scenery
from terrain_editor.rulesets.repair import find_open_finding_keys
from terrain_editor.search.descent import Effort, Report, Search
from terrain_editor.search.fair import make_fair, with_moves_of
from terrain_editor.search.room.mover import RoomBoard
from terrain_editor.search.room.settling import settle_boards
from terrain_editor.search.variations import shuffle_pieces


def with_boards(event: Event, index: int, boards: Mapping[int, Board]) -> Event:
    """Returns the event with these boards, by their tables' numbers, in the round at `index`."""
    tables = (
        table.with_board(index, boards[table.number]) if table.number in boards else table
        for table in event.tables
    )
    return event.but(tables=tuple(tables))


def refill_builds(room_map: RoomMap, changed: Layout) -> list[Layout]:
    """Returns what each of a map's builds makes of the `changed` map, with its pieces in their places."""
    builds = room_map.builds
    if len(builds) == 1:
        return [changed]
    return [fill_places(changed, build.tables[0].stock, build.board.layout) for build in builds]


def with_lock(event: Event, room_map: RoomMap, locked: bool) -> Event:
    """Locks all the boards of a map against being laid out again, or unlocks them."""
    return _with_builds(
        event, room_map, (build.board.but(locked=locked) for build in room_map.builds)
    )


def with_edited_board(event: Event, table: EventTable, index: int, layout: Layout) -> Event:
    """Returns the event with `layout` as the table's board in the round at `index`.

    The other tables that follow its map do so still, each with its own kit, unless they alone are locked.
    If the whole room then plays another mission, so does the round.
    """
    room_map, old = find_room_map(event, index, table.number), table.boards[index]
    # A new board gives the old ids to other places, where the tables have had nothing yet.
    names = {piece.id: piece.name for piece in layout.pieces}
    renewed = [piece.id for piece in old.layout.pieces if names.get(piece.id) != piece.name]

    def follow_edit(board: Board, other: EventTable) -> Board:
        if board == old:
            return Board(layout, locked=old.locked)
        if board.locked and not old.locked:
            return board
        as_before = board.layout.without_pieces(renewed)
        return Board(fill_places(layout, other.stock, as_before), locked=board.locked)

    boards = (follow_edit(build.board, build.tables[0]) for build in room_map.builds)
    event = _with_builds(event, room_map, boards)
    missions = {other.boards[index].layout.deployment for other in event.tables}
    if missions != {layout.deployment} or layout.deployment == old.layout.deployment:
        return event
    played = event.rounds[index].but(deployment=layout.deployment)
    is_renamed = layout.deployment and has_missions(layout)
    return with_round(event, index, played.but(mission="") if is_renamed else played)


def score_edited_boards(event: Event, score: Callable[[Layout], Board] = score_board) -> Event:
    """Scores every board that has been edited since it was last scored."""
    for index in range(len(event.rounds)):
        for build in event.builds(index):
            if not build.board.score:
                board = score(build.board.layout).but(locked=build.board.locked)
                numbers = (table.number for table in build.tables)
                event = with_boards(event, index, dict.fromkeys(numbers, board))
    return event


def reroll_map(event: Event, room_map: RoomMap, seed: int, progress: Report) -> Event:
    """Shuffles the places of a map, and makes it fair for all its tables."""
    chance = Random(seed)
    lead = with_largest_pieces([build.board.layout for build in room_map.builds])
    start = shuffle_pieces(without_scenery(lead), chance)
    found = Search(start, chance, Effort(), lambda share: progress(share / 2)).run()
    layouts = refill_builds(room_map, with_moves_of(lead, found.layout))
    return _with_settled(event, room_map, layouts, lambda share: progress((1 + share) / 2))


def make_map_fair(event: Event, room_map: RoomMap, progress: Report) -> Event:
    """Moves few of a map's places, until it is legal and fair for all its tables."""
    layouts = [build.board.layout for build in room_map.builds]
    if len(layouts) == 1:
        layouts = [make_fair(layouts[0], progress).layout]
    return _with_settled(event, room_map, layouts, progress)


def _with_settled(
    event: Event, room_map: RoomMap, layouts: list[Layout], progress: Report
) -> Event:
    """Returns the event with the map's boards searched from these layouts, one for each of its builds."""
    index = room_map.round
    follows_on = index and event.moves != "all"
    starts = [
        RoomBoard(layout, build.tables[0].boards[index - 1].layout if follows_on else None)
        for layout, build in zip(layouts, room_map.builds, strict=True)
    ]
    # What is wrong on every board is the organiser's own doing, and not a kit's.
    tolerated = set.intersection(*map(find_open_finding_keys, layouts))
    results = settle_boards(starts, Random(f"{event.seed}/{index}"), progress, tolerated)
    boards = (score_board(found.layout, found.measures) for found in results)
    kept = (
        build.board if build.board.locked else board
        for build, board in zip(room_map.builds, boards, strict=True)
    )
    return _with_builds(event, room_map, kept)


def _with_builds(event: Event, room_map: RoomMap, boards: Iterable[Board]) -> Event:
    """Returns the event with these boards in place of those of the map's builds, in their order."""
    pairs = zip(room_map.builds, boards, strict=True)
    by_table = {table.number: board for build, board in pairs for table in build.tables}
    return with_boards(event, room_map.round, by_table)
