"""Lays out one round, or some new tables, of an event that is planned. All else stays as it is."""

from collections.abc import Sequence
from functools import partial
from random import Random

from terrain_editor.editing.privacy import terrain_alone
from terrain_editor.events.boards.following import follow_chosen_map
from terrain_editor.events.boards.new_map import report_step, score_board
from terrain_editor.events.boards.redeploying import with_mission_changed
from terrain_editor.events.boards.room_kit import with_largest_pieces
from terrain_editor.events.boards.round_plan import RoundPlan, SharedMap, kit_key, starting_layout
from terrain_editor.events.changes.boards import refill_builds, with_boards
from terrain_editor.events.changes.schedule import with_round
from terrain_editor.events.kits.choice import with_kits_for_maps
from terrain_editor.events.request import RoundRequest
from terrain_editor.events.room_maps import RoomMap, list_room_maps
from terrain_editor.events.slots import without_boxes
from terrain_editor.library.games import game_of, game_title
from terrain_editor.model import Board, Event, EventTable, Layout, TerrainError
from terrain_editor.model.base import limits
from terrain_editor.rulesets import new_board
from terrain_editor.rulesets.playing import switch_mission
from terrain_editor.rulesets.repair import find_open_finding_keys
from terrain_editor.search.descent import Report
from terrain_editor.search.room.mover import RoomBoard
from terrain_editor.search.room.settling import settle_boards


def rules_of(event: Event) -> Layout:
    """Returns an empty board with the game, rules, settings and theme of the event's new maps."""
    layouts = [board.layout for board in event.tables[0].boards]
    if made := next((layout for layout in layouts if layout.rules and not layout.credit), None):
        return terrain_alone(made).but(pieces=(), agreements=(), notes=(), title="", mat="")
    first = layouts[0]
    bare = new_board.bare_board(first.game, game_of(first).events.rules, first.table)
    return bare.but(unit=first.unit, theme=first.theme)


def prepare_for_maps(event: Event, maps: Sequence[Layout]) -> Event:
    """Returns the event with kits that can build these chosen maps. Raises `TerrainError` if none can."""
    _require_game(event, maps[0])
    _require_size(event, maps[0])
    return with_kits_for_maps(event, maps)


def lay_out_round(event: Event, index: int, asked: RoundRequest, progress: Report) -> Event:
    """Returns the event with new boards for the round at `index`, which may be one after its last.

    A locked board keeps its terrain, and takes only the round's mission.
    """
    if asked.maps:
        event = prepare_for_maps(event, asked.maps)
    plan = RoundPlan(rules_of(event), asked, index, event.moves, _seed_for(event, index))
    locked = _keep_locked_boards(event, index, plan)
    tables = [table for table in event.tables if table.number not in locked]
    sizes = dict.fromkeys(table.size for table in tables if plan.is_for_the_room)
    steps, shared = len(sizes) + plan.is_for_each_table * len(tables), {}
    for step, size in enumerate(sizes):
        alike = [table for table in tables if table.size == size]
        before = {
            without_boxes(table.stock): board
            for table in reversed(alike)
            if (board := _find_board_before(table, index))
        }
        shared[size] = plan.make_shared_map(
            alike, before, partial(report_step, progress, step, steps)
        )
    made: dict[object, Board] = {}
    boards = dict(locked)
    for step, table in enumerate(tables):
        key = table.number if plan.is_for_each_table else kit_key(table)
        if key not in made:
            report = partial(report_step, progress, step, len(tables))
            last = _find_board_before(table, index)
            made[key] = plan.make_board(table, shared.get(table.size), last, report)
        boards[table.number] = made[key]
    rounds = (*event.rounds[:index], asked.round, *event.rounds[index + 1 :])
    return with_boards(event.but(rounds=rounds), index, boards)


def change_mission(event: Event, index: int, deployment: str, progress: Report) -> Event:
    """Returns the event with another mission in the round at `index`, on the terrain that it has.

    A piece moves only if it would break one of the mission's rules, and never on a locked or a
    published board.
    """
    maps, boards = list_room_maps(event, index), dict[int, Board]()
    for step, room_map in enumerate(maps):
        found = _play_mission_on(
            room_map, deployment, partial(report_step, progress, step, len(maps))
        )
        for build, board in zip(room_map.builds, found, strict=True):
            locked = board.but(locked=build.board.locked)
            boards |= dict.fromkeys((table.number for table in build.tables), locked)
    played = event.rounds[index].but(deployment=deployment)
    return with_boards(with_round(event, index, played), index, boards)


def lay_out_tables(event: Event, tables: Sequence[EventTable], progress: Report) -> Event:
    """Returns the event with these tables added. Each follows every round's map as it is now, if it can."""
    for step, table in enumerate(tables):
        boards: list[Board] = []
        for index in range(len(event.rounds)):
            done = step * len(event.rounds) + index
            report = partial(report_step, progress, done, len(tables) * len(event.rounds))
            boards.append(_make_board_for(event, table.but(boards=tuple(boards)), index, report))
        in_order = sorted((*event.tables, table.but(boards=tuple(boards))), key=lambda t: t.number)
        event = event.but(tables=tuple(in_order))
    return event


def _make_board_for(event: Event, table: EventTable, index: int, progress: Report) -> Board:
    """Returns a new table's board for the round at `index`. It has those of the rounds before."""
    played = event.rounds[index]
    maps = list_room_maps(event, index) if played.is_shared else []
    room_map = next((found for found in maps if found.layout.table == table.size), None)
    builds = room_map.builds if room_map else ()
    if same := [build for build in builds if kit_key(build.tables[0]) == kit_key(table)]:
        return same[0].board
    if room_map and room_map.layout.stock is None:
        board = follow_chosen_map(room_map.layout, table.stock)
    else:
        rules = rules_of(event)
        mission = played.deployment or event.tables[0].boards[index].layout.deployment
        asked = RoundRequest(played.but(deployment=mission or rules.deployment))
        plan = RoundPlan(rules, asked, index, event.moves, event.seed)
        shared = SharedMap(builds[0].board, {}) if builds else None
        board = plan.make_board(table, shared, _find_board_before(table, index), progress)
    return board.but(locked=bool(builds) and builds[0].board.locked)


def _play_mission_on(room_map: RoomMap, deployment: str, progress: Report) -> list[Board]:
    """Returns each of a map's different boards with another mission, all with the same objectives."""
    lead = with_largest_pieces([build.board.layout for build in room_map.builds])
    is_fixed = lead.credit or any(build.board.locked for build in room_map.builds)
    changed = (None if is_fixed else with_mission_changed(lead, deployment)) or switch_mission(
        lead, deployment
    )
    layouts = refill_builds(room_map, changed)
    if is_fixed:
        return [score_board(layout) for layout in layouts]
    starts = [RoomBoard(layout) for layout in layouts]
    found = settle_boards(
        starts, Random(deployment), progress, find_open_finding_keys(room_map.layout), False
    )
    return [score_board(result.layout, result.measures) for result in found]


def _keep_locked_boards(event: Event, index: int, plan: RoundPlan) -> dict[int, Board]:
    """Returns the locked boards of the round at `index` by their tables, each with the new mission."""
    kept: dict[int, Board] = {}
    for build in event.builds(index) if index < len(event.rounds) else ():
        if (board := build.board).locked:
            mission = starting_layout(plan.rules, plan.asked, board.layout.table).deployment
            if mission and mission != board.layout.deployment:
                board = score_board(switch_mission(board.layout, mission)).but(locked=True)
            kept |= dict.fromkeys((table.number for table in build.tables), board)
    return kept


def _find_board_before(table: EventTable, index: int) -> Board | None:
    """Returns the table's board in the round before, if a new map may be made from it.

    A published board may not, nor one that was not made for the table's kit.
    """
    if not index:
        return None
    board = table.boards[index - 1]
    layout = board.layout
    is_own = layout.rules and not layout.credit and (layout.stock is None) == (not table.stock)
    return Board(_without_locks(layout).but(title="")) if is_own else None


def _without_locks(layout: Layout) -> Layout:
    """Returns the board with its objectives free to follow another mission."""
    return layout.with_pieces(
        piece.but(locked=False) for piece in layout.pieces if not piece.is_terrain
    )


def _seed_for(event: Event, index: int) -> int:
    """Returns a seed for the round at `index` that differs from that of the boards which it has."""
    old = event.tables[0].boards[index : index + 1]
    poses = [piece.centre for board in old for piece in board.layout.terrain]
    return Random(f"{event.seed}/{poses}").randrange(limits.SEED)


def _require_game(event: Event, chosen: Layout) -> None:
    """Raises `TerrainError` if a chosen map is for one game, and the event for another."""
    rules = rules_of(event)
    if chosen.game and rules.game and chosen.game != rules.game:
        raise TerrainError(
            f"That map is for {game_title(chosen)}, and the event is for {game_title(rules)}. "
            "Change its game in the editor first."
        )


def _require_size(event: Event, chosen: Layout) -> None:
    """Raises `TerrainError` unless a chosen map is for the size of every table."""
    if other := next((table for table in event.tables if table.size != chosen.table), None):
        raise TerrainError(
            f"That map is for a {chosen.table.label} table, "
            f"and table {other.number} is {other.size.label}."
        )
