"""Plans an event: first the maps that the room shares, then each table's boards.

Tables with equal kits have equal boards in a shared round, so those are worked out once.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from terrain_editor.editing.battle import before_battle
from terrain_editor.editing.privacy import terrain_alone
from terrain_editor.events.fitting import fit_kit_to_map
from terrain_editor.events.kits.choice import kits_for
from terrain_editor.events.request import EventRequest, RoundRequest
from terrain_editor.events.rounds import next_board, report_step, score_board
from terrain_editor.events.slots import without_boxes
from terrain_editor.library.missions.deployment import deploy
from terrain_editor.model import Board, Event, EventTable, Items, Layout, Table, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.rulesets.playing import switch_mission
from terrain_editor.search.descent import Report
from terrain_editor.search.fair import make_fair
from terrain_editor.search.workers import Job

BoardsByRound = Mapping[int, Board]
"""Boards by the indices of their rounds."""
JobRunner = Callable[[Sequence[Job[BoardsByRound]]], Sequence[BoardsByRound] | None]
"""Runs the jobs and returns their results, or `None` if the user has cancelled them."""


def draft_from_request(request: EventRequest) -> Event:
    """Returns the event with its kits but no boards yet.

    It is quick, and raises `TerrainError` for whatever would stand in the way of planning it.
    """
    table_count, round_count = len(request.sizes), len(request.rounds)
    if not 1 <= table_count <= limits.EVENT_TABLES or not 1 <= round_count <= limits.EVENT_ROUNDS:
        raise TerrainError(
            f"An event has 1 to {limits.EVENT_TABLES} tables and 1 to {limits.EVENT_ROUNDS} rounds."
        )
    if table_count * round_count > limits.EVENT_BOARDS:
        raise TerrainError(
            f"An event has {limits.EVENT_BOARDS} boards at most: tables times rounds."
        )
    if len({layout.table for layout in request.chosen_maps}) > 1:
        raise TerrainError("The rounds' maps are for tables of different sizes.")
    for asked in request.rounds:
        for size in set(request.tables):
            _starting_layout(request, asked, size, ())  # It raises if the deployment does not fit.
    kits = kits_for(request)
    points = sum(asked.maps[0].point_count for asked in request.rounds if asked.maps)
    if points * len(set(map(without_boxes, kits))) > limits.EVENT_POINTS:
        raise TerrainError("Those maps have too much detail for so many different kits.")
    return Event(
        name=request.name,
        seed=request.seed,
        rounds=tuple(asked.round for asked in request.rounds),
        details=request.details,
        items=request.items,
        kits=request.kits,
        kit=request.kit,
        moves=request.moves,
        tables=tuple(map(EventTable, range(1, table_count + 1), request.tables, kits)),
    )


def plan_all_boards(request: EventRequest, draft: Event, run: JobRunner) -> Event | None:
    """Returns the draft with all its boards, which `run` works out; `None` if that is cancelled."""
    # What goes to each worker is kept small.
    rounds = tuple(replace(asked, maps=asked.maps[:1]) for asked in request.rounds)
    request = replace(request, items=(), rounds=rounds)
    event_without_tables = draft.but(items=(), tables=())
    if (maps := _generate_shared_maps(request, draft, run)) is None:
        return None
    has_own_maps = any(not asked.maps and not asked.round.is_shared for asked in rounds)
    first_of_kit: dict[object, EventTable] = {}
    first_numbers = [
        first_of_kit.setdefault(table.number if has_own_maps else kit_key(table), table).number
        for table in draft.tables
    ]
    jobs = [
        partial(_make_table_boards, request, event_without_tables, table, maps[table.size])
        for table in first_of_kit.values()
    ]
    if (results := run(jobs)) is None:
        return None
    boards = {
        table.number: tuple(found.values())
        for table, found in zip(first_of_kit.values(), results, strict=True)
    }
    pairs = zip(draft.tables, first_numbers, strict=True)
    return draft.but(tables=tuple(table.but(boards=boards[number]) for table, number in pairs))


def kit_key(table: EventTable) -> tuple[Table, Items]:
    """Returns a key that is equal for tables of one size with the same kit."""
    return table.size, without_boxes(table.stock)


def build_from_kit(room_map: Board, kit: Items, progress: Report) -> Board:
    """Returns the scored board that a kit makes of a round's map.

    A generated map is made fair again for the kit's own pieces. One that was chosen is only scored.
    """
    layout = fit_kit_to_map(room_map.layout, kit)
    if room_map.score and layout is room_map.layout:
        return room_map
    if room_map.layout.stock is None:
        return score_board(layout)
    found = make_fair(layout, progress)
    return score_board(found.layout, found.measures)


def _starting_layout(request: EventRequest, asked: RoundRequest, size: Table, kit: Items) -> Layout:
    """Returns the round's chosen map, or else an empty table to generate on, with its deployment."""
    deployment = asked.round.deployment
    if asked.maps:
        chosen = terrain_alone(before_battle(asked.maps[0])).but(mat="", unit=request.rules.unit)
        return switch_mission(chosen, deployment) if deployment else chosen
    bare = terrain_alone(request.rules).but(table=size, pieces=(), agreements=(), notes=(), mat="")
    return deploy(bare.but(stock=kit or None), deployment)


def _generate_shared_maps(
    request: EventRequest, draft: Event, run: JobRunner
) -> dict[Table, dict[int, Board]] | None:
    """Generates the maps that the room shares, for each size of table from its commonest kit.

    Returns them by size and then by the round's index, or `None` if `run` is cancelled.
    """
    shared = [
        index
        for index, asked in enumerate(request.rounds)
        if asked.round.is_shared and not asked.maps
    ]
    # Rounds that keep pieces in place follow from each other. Others can be generated side by side.
    are_independent = request.moves == "all" or not shared
    series = [[index] for index in shared] if are_independent else [shared]
    typical_tables: dict[Table, EventTable] = {}
    for (size, kit), _ in Counter(map(kit_key, draft.tables)).most_common():
        typical_tables.setdefault(size, EventTable(0, size, kit))
    work = [(table, indices) for table in typical_tables.values() for indices in series]
    event_without_tables = draft.but(items=(), tables=())
    jobs = [
        partial(_generate_series, request, event_without_tables, table, indices)
        for table, indices in work
    ]
    if (results := run(jobs) if jobs else []) is None:
        return None
    maps: dict[Table, dict[int, Board]] = {size: {} for size in typical_tables}
    for (table, _), found in zip(work, results, strict=True):
        maps[table.size] |= found
    return maps


def _generate_series(
    request: EventRequest, event: Event, table: EventTable, indices: list[int], progress: Report
) -> BoardsByRound:
    """Generates the table's boards for the rounds at `indices`, each from the one before."""
    maps: dict[int, Board] = {}
    before = None
    for step, index in enumerate(indices):
        report = partial(report_step, progress, step, len(indices))
        maps[index] = _generate_board(request, event, table, index, before, report)
        before = maps[index].layout
    return maps


def _make_table_boards(
    request: EventRequest, event: Event, table: EventTable, maps: BoardsByRound, progress: Report
) -> BoardsByRound:
    """Makes one table's board for every round: from a chosen map, from the shared `maps`, or anew."""
    boards: dict[int, Board] = {}
    before = None
    for index, asked in enumerate(request.rounds):
        report = partial(report_step, progress, index, len(request.rounds))
        if asked.maps:
            chosen = Board(_starting_layout(request, asked, table.size, ()))
            boards[index] = build_from_kit(chosen, table.stock, report)
        elif index in maps:
            boards[index] = build_from_kit(maps[index], table.stock, report)
        else:
            boards[index] = _generate_board(request, event, table, index, before, report)
            before = boards[index].layout
    return boards


def _generate_board(
    request: EventRequest,
    event: Event,
    table: EventTable,
    index: int,
    before: Layout | None,
    progress: Report,
) -> Board:
    """Generates the table's board for the round at `index`, from the board `before` if there is one.

    Table 0 stands for the whole room.
    """
    bare = _starting_layout(request, request.rounds[index], table.size, table.stock)
    seed = Random(f"{event.seed}/{table.number}").randrange(10**6) + index
    try:
        board = next_board(bare, before, request.moves, seed, progress)
    except TerrainError as error:
        where = f"Table {table.number}" if table.number else f"Round {index + 1}"
        raise TerrainError(f"{where}: {error}") from None
    title = event.heading(table.number or "All tables", index + 1)
    return board.but(layout=board.layout.but(title=title))
