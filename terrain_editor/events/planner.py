"""Plans an event: first the maps that the room shares, then each table's boards.

Tables with equal kits have equal boards in a shared round, so those are worked out once.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from terrain_editor.editing.battle import as_set_up
from terrain_editor.editing.privacy import terrain_alone
from terrain_editor.events.fitting import fitted
from terrain_editor.events.kits import kits_for
from terrain_editor.events.places import unboxed
from terrain_editor.events.request import Request, RoundRequest
from terrain_editor.events.rounds import next_board, part_of, scored
from terrain_editor.library.deployment import deploy
from terrain_editor.model import Board, Event, EventTable, Items, Layout, Table, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.search.descent import Report
from terrain_editor.search.fair import made_fair
from terrain_editor.search.workers import Job

Boards = Mapping[int, Board]
"""By the round's index."""
Run = Callable[[Sequence[Job[Boards]]], Sequence[Boards] | None]
"""Does the jobs; or gives `None`, if the user has called them off."""


def drafted(request: Request) -> Event:
    """The event with its kits but no boards. It is quick, and says what stands in the way."""
    count, rounds = len(request.sizes), len(request.rounds)
    if not 1 <= count <= limits.EVENT_TABLES or not 1 <= rounds <= limits.EVENT_ROUNDS:
        raise TerrainError(
            f"An event has 1 to {limits.EVENT_TABLES} tables and 1 to {limits.EVENT_ROUNDS} rounds."
        )
    if count * rounds > limits.EVENT_BOARDS:
        raise TerrainError(
            f"An event has {limits.EVENT_BOARDS} boards at most: tables times rounds."
        )
    if len({layout.table for layout in request.chosen_maps}) > 1:
        raise TerrainError("The rounds' maps are for tables of different sizes.")
    for each in request.rounds:
        for size in set(request.tables):
            _start_of(request, each, size, ())
    kits = kits_for(request)
    points = sum(each.maps[0].point_count for each in request.rounds if each.maps)
    if points * len(set(map(unboxed, kits))) > limits.EVENT_POINTS:
        raise TerrainError("Those maps have too much detail for so many different kits.")
    return Event(
        name=request.name,
        seed=request.seed,
        rounds=tuple(each.round for each in request.rounds),
        items=request.items,
        tables=tuple(map(EventTable, range(1, count + 1), request.tables, kits)),
    )


def planned(request: Request, draft: Event, run: Run) -> Event | None:
    # What goes to each worker is kept small.
    rounds = tuple(replace(each, maps=each.maps[:1]) for each in request.rounds)
    request = replace(request, items=(), rounds=rounds)
    outline = draft.but(items=(), tables=())
    if (maps := _shared_maps(request, draft, run)) is None:
        return None
    has_own_maps = any(not each.maps and not each.round.is_shared for each in rounds)
    leaders: dict[object, EventTable] = {}
    led_by = [
        leaders.setdefault(table.number if has_own_maps else kit_key(table), table).number
        for table in draft.tables
    ]
    jobs = [partial(_boards, request, outline, each, maps[each.size]) for each in leaders.values()]
    if (results := run(jobs)) is None:
        return None
    boards = {
        table.number: tuple(found.values())
        for table, found in zip(leaders.values(), results, strict=True)
    }
    pairs = zip(draft.tables, led_by, strict=True)
    return draft.but(tables=tuple(table.but(boards=boards[leader]) for table, leader in pairs))


def kit_key(table: EventTable) -> tuple[Table, Items]:
    return table.size, unboxed(table.stock)


def built_from_kit(plan: Board, kit: Items, progress: Report) -> Board:
    """A generated map is evened again for the kit's own pieces. A chosen one is only measured."""
    layout = fitted(plan.layout, kit)
    if plan.score and layout is plan.layout:
        return plan
    if plan.layout.stock is None:
        return scored(layout)
    found = made_fair(layout, progress)
    return scored(found.layout, found.measures)


def _start_of(request: Request, wish: RoundRequest, size: Table, kit: Items) -> Layout:
    """The chosen map, or an empty table to generate on."""
    name = wish.round.deployment
    if wish.maps:
        chosen = terrain_alone(as_set_up(wish.maps[0])).but(mat="", unit=request.rules.unit)
        return deploy(chosen, name) if name else chosen
    bare = terrain_alone(request.rules).but(table=size, pieces=(), agreements=(), notes=(), mat="")
    return deploy(bare.but(stock=kit or None), name)


def _shared_maps(request: Request, draft: Event, run: Run) -> dict[Table, dict[int, Board]] | None:
    """For each size of table, generated from the commonest kit."""
    shared = [i for i, each in enumerate(request.rounds) if each.round.is_shared and not each.maps]
    series = [[index] for index in shared] if request.moves == "all" else [shared] * bool(shared)
    leads: dict[Table, EventTable] = {}
    for (size, kit), _ in Counter(map(kit_key, draft.tables)).most_common():
        leads.setdefault(size, EventTable(0, size, kit))
    work = [(table, indices) for table in leads.values() for indices in series]
    outline = draft.but(items=(), tables=())
    jobs = [partial(_maps, request, outline, *each) for each in work]
    if (results := run(jobs) if jobs else []) is None:
        return None
    maps: dict[Table, dict[int, Board]] = {size: {} for size in leads}
    for (table, _), found in zip(work, results, strict=True):
        maps[table.size] |= found
    return maps


def _maps(
    request: Request, event: Event, table: EventTable, indices: list[int], progress: Report
) -> Boards:
    maps: dict[int, Board] = {}
    before = None
    for step, index in enumerate(indices):
        report = partial(part_of, progress, step, len(indices))
        maps[index] = _generated(request, event, table, index, before, report)
        before = maps[index].layout
    return maps


def _boards(
    request: Request, event: Event, table: EventTable, maps: Boards, progress: Report
) -> Boards:
    boards: dict[int, Board] = {}
    before = None
    for index, wish in enumerate(request.rounds):
        report = partial(part_of, progress, index, len(request.rounds))
        if wish.maps:
            chosen = Board(_start_of(request, wish, table.size, ()))
            boards[index] = built_from_kit(chosen, table.stock, report)
        elif index in maps:
            boards[index] = built_from_kit(maps[index], table.stock, report)
        else:
            boards[index] = _generated(request, event, table, index, before, report)
            before = boards[index].layout
    return boards


def _generated(
    request: Request,
    event: Event,
    table: EventTable,
    index: int,
    before: Layout | None,
    progress: Report,
) -> Board:
    """Table 0 is the whole room."""
    bare = _start_of(request, request.rounds[index], table.size, table.stock)
    seed = Random(f"{event.seed}/{table.number}").randrange(10**6) + index
    try:
        board = next_board(bare, before, request.moves, seed, progress)
    except TerrainError as error:
        where = f"Table {table.number}" if table.number else f"Round {index + 1}"
        raise TerrainError(f"{where}: {error}") from None
    title = event.heading(table.number or "All tables", index + 1)
    return board.but(layout=board.layout.but(title=title))
