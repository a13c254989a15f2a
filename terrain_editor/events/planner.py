"""Plans an event: first the maps that the room shares, then each table's boards.

Tables with equal kits have equal boards in a shared round, so those are worked out once.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from terrain_editor.events.boards.new_map import report_step
from terrain_editor.events.boards.round_plan import RoundPlan, SharedMap, kit_key, starting_layout
from terrain_editor.events.kits.choice import kits_for
from terrain_editor.events.request import EventRequest
from terrain_editor.events.slots import without_boxes
from terrain_editor.model import Board, Event, EventTable, Items, Table, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.search.descent import Report
from terrain_editor.search.workers import Job

JobRunner = Callable[[Sequence[Job[Any]]], Sequence[Any] | None]
"""Runs the jobs and returns their results, or `None` if the user has cancelled them."""
_SharedMaps = dict[int, SharedMap]
"""The maps of one size of table, by the indices of their rounds."""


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
            starting_layout(request.rules, asked, size)  # It raises if the deployment does not fit.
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
    plans = [
        # Only one of a round's layouts goes to the workers, to keep that small.
        RoundPlan(
            request.rules, replace(asked, maps=asked.maps[:1]), index, draft.moves, draft.seed
        )
        for index, asked in enumerate(request.rounds)
    ]
    if (maps := _make_shared_maps(plans, draft, run)) is None:
        return None
    has_own_maps = any(plan.is_for_each_table for plan in plans)
    first_of_kit: dict[object, EventTable] = {}
    first_numbers = [
        first_of_kit.setdefault(table.number if has_own_maps else kit_key(table), table).number
        for table in draft.tables
    ]
    boards, jobs = {}, {}
    for table in first_of_kit.values():
        own_maps = _pick_boards_for(table, maps[table.size])
        ready = [plan.find_ready_board(table, own_maps.get(plan.index)) for plan in plans]
        if all(ready):  # A worker would take longer to start.
            boards[table.number] = tuple(filter(None, ready))
        else:
            jobs[table.number] = partial(_make_table_boards, plans, table, own_maps)
    if (results := run(list(jobs.values())) if jobs else []) is None:
        return None
    boards |= zip(jobs, results, strict=True)
    pairs = zip(draft.tables, first_numbers, strict=True)
    return draft.but(tables=tuple(table.but(boards=boards[number]) for table, number in pairs))


def _make_shared_maps(
    plans: Sequence[RoundPlan], draft: Event, run: JobRunner
) -> dict[Table, _SharedMaps] | None:
    """Makes the maps that the room shares, for each size of table; `None` if `run` is cancelled."""
    shared = [plan for plan in plans if plan.is_for_the_room]
    # Rounds that keep pieces in place follow from each other. Others can be made side by side.
    series = [[plan] for plan in shared] if draft.moves == "all" or not shared else [shared]
    maps: dict[Table, _SharedMaps] = {table.size: {} for table in draft.tables}
    work = list(product(maps, series))
    jobs = [
        partial(_make_series, rounds, [table for table in draft.tables if table.size == size])
        for size, rounds in work
    ]
    if (results := run(jobs) if jobs else []) is None:
        return None
    for (size, _), found in zip(work, results, strict=True):
        maps[size] |= found
    return maps


def _make_series(
    plans: Sequence[RoundPlan], tables: Sequence[EventTable], progress: Report
) -> _SharedMaps:
    """Makes the map of each of these rounds for tables of one size, each from the one before."""
    maps: _SharedMaps = {}
    before: Mapping[Items, Board] = {}
    for step, plan in enumerate(plans):
        report = partial(report_step, progress, step, len(plans))
        maps[plan.index] = plan.make_shared_map(tables, before, report)
        before = maps[plan.index].boards
    return maps


def _pick_boards_for(table: EventTable, maps: _SharedMaps) -> _SharedMaps:
    """Returns the maps without the boards of other kits, which the table's worker does not need."""
    return {index: shared.for_kit(table.stock) for index, shared in maps.items()}


def _make_table_boards(
    plans: Sequence[RoundPlan], table: EventTable, maps: _SharedMaps, progress: Report
) -> tuple[Board, ...]:
    """Makes one table's board for every round."""
    boards: list[Board] = []
    before = None
    for plan in plans:
        report = partial(report_step, progress, plan.index, len(plans))
        boards.append(plan.make_board(table, maps.get(plan.index), before, report))
        before = before if plan.asked.maps else boards[-1]
    return tuple(boards)
