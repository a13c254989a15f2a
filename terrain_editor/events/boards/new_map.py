"""Makes one round's map for some tables, from the boards that they had in the round before."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import NamedTuple

from terrain_editor.analysis.measures.fairness import Measures, measure
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.events.boards.fitting import fill_places
from terrain_editor.events.boards.redeploying import with_mission_changed
from terrain_editor.events.boards.room_kit import (
    choose_drafting_kit,
    list_unplaced,
    with_items_added,
    with_largest_pieces,
)
from terrain_editor.events.room_maps import is_same_map
from terrain_editor.library.games import game_of
from terrain_editor.model import Board, Items, Layout, Score
from terrain_editor.model.event import Moves
from terrain_editor.placement.tape_marks import snap_centre_to_quarter_inch
from terrain_editor.rulesets.repair import find_open_error_keys, find_open_finding_keys
from terrain_editor.search import moves
from terrain_editor.search.descent import Report, SearchResult, report_attempt
from terrain_editor.search.fair import generate_fair_board
from terrain_editor.search.room.mover import RoomBoard, find_varied_ids
from terrain_editor.search.room.settling import is_settled, settle_boards
from terrain_editor.search.variations import make_variation

_FRESH_DRAFTS = 6
_DRAFTS_APART = 10_007  # Between the seeds of one round's drafts.


@dataclass(frozen=True)
class Seat:
    """The tables that have one kit, and so one board."""

    kit: Items
    """It names no boxes."""
    count: int = 1
    before: Layout | None = None
    """Their board in the round before, unless all the terrain is to move."""


@dataclass(frozen=True)
class MapOrder:
    """What one map is to be made from."""

    bare: Layout
    """An empty table with the round's rules and mission."""
    seats: Sequence[Seat]
    moves: Moves
    seed: int


def score_board(layout: Layout, measures: Measures | None = None) -> Board:
    """Returns the layout as an event's board, with its score.

    It is measured unless `measures` is given.
    """
    found = measures or measure(layout, Survey(Grid.for_table(layout.table)))
    score = Score(
        _as_percentage(found.coverage),
        _as_percentage(found.visible),
        _as_percentage(found.imbalance),
        found.fair,
    )
    return Board(layout, score)


def _as_percentage(measured: float | None) -> float:
    """Returns a measure as a score stores it: at most 100, to two places, and 0 if it is unknown."""
    return round(min(100, measured or 0), 2)


def report_step(progress: Report, index: int, count: int, share: float) -> None:
    """Reports a task's progress when step `index` of its `count` steps is `share` done."""
    progress((index + share) / count)


class Draft(NamedTuple):
    """A map from which a room's search starts."""

    layout: Layout
    source: Layout | None = None
    """The board that it was made from. Tables that followed that keep each piece in its place."""
    keeps_still: bool = False
    """Whether it is to stay as it is wherever the rules allow, even if it is not fair."""


def make_map(order: MapOrder, progress: Report) -> list[Board | None]:
    """Returns the board that each seat makes of one new map, or `None` if its kit cannot follow it.

    The map is made from the one before if that can be made fair, and is otherwise drawn afresh.
    """
    attempts: list[list[SearchResult | None]] = []
    for number, draft in enumerate(_draft_maps(order, progress)):
        report = partial(_report_half, progress, number, 0.5)
        attempts.append(settle_map(draft, order.seats, order.seed, report))
        followers = [found for found in attempts[-1] if found]
        if followers and (draft.keeps_still or all(map(is_settled, followers))):
            break

    def count_tables(attempt: Sequence[SearchResult | None]) -> tuple[int, int]:
        """Returns how many tables have a legal and fair board, and how many have any."""
        pairs = [(seat, found) for seat, found in zip(order.seats, attempt, strict=True) if found]
        settled = sum(seat.count for seat, found in pairs if is_settled(found))
        return settled, sum(seat.count for seat, _ in pairs)

    best = max(attempts, key=count_tables)
    return [score_board(found.layout, found.measures) if found else None for found in best]


def settle_map(
    draft: Draft, seats: Sequence[Seat], seed: int, progress: Report
) -> list[SearchResult | None]:
    """Fills a map from each seat's kit, and moves its places until all those boards are legal and fair.

    A seat whose kit cannot fill every place gets `None`.
    """
    boards = {}
    for index, seat in enumerate(seats):
        followed = draft.source and seat.before and is_same_map(draft.source, seat.before)
        board = fill_places(draft.layout, seat.kit, seat.before if followed else None)
        if len(board.pieces) == len(draft.layout.pieces):
            boards[index] = board
    if not boards:
        return [None] * len(seats)
    varied = find_varied_ids(list(boards.values()))
    starts = [
        RoomBoard(_snap_places(board, varied), seats[index].before)
        for index, board in boards.items()
    ]
    tolerated = find_open_finding_keys(draft.layout) - find_open_error_keys(draft.layout)
    tolerated |= find_open_finding_keys(draft.source) if draft.source else set()
    chance = Random(f"{seed}/room")
    found = settle_boards(starts, chance, progress, tolerated, not draft.keeps_still)
    results = dict(zip(boards, found, strict=True))
    return [results.get(index) for index in range(len(seats))]


def _snap_places(board: Layout, ids: set[str]) -> Layout:
    """Puts the centres of these places on a tape's marks, since a sheet must measure to them."""
    pieces = (piece for piece in board.terrain if piece.id in ids and not piece.locked)
    return board.with_pieces(snap_centre_to_quarter_inch(board, piece) for piece in pieces)


def _report_half(progress: Report, number: int, start: float, share: float) -> None:
    """Reports that half of an attempt, from `start` of it, is `share` done."""
    report_attempt(progress, number, start + share / 2)


def _draft_maps(order: MapOrder, progress: Report) -> Iterator[Draft]:
    """Yields maps to start from: the one before with some pieces moved, and then fresh ones."""
    # With several kits the room's search has most to do, so a draft is not polished for long.
    is_rough = len(order.seats) > 1
    followers = _list_last_boards(order.seats)
    before = with_largest_pieces(followers) if followers else None
    kept = with_mission_changed(before, order.bare.deployment) if before else None
    if before and kept:
        if order.moves == "none" or not moves.list_movable_pieces(kept):
            yield Draft(kept, followers[0], keeps_still=True)
        report = partial(_report_half, progress, 0, 0)
        varied = make_variation(
            kept, order.seed, report, _ids_of_moved(before, kept), is_rough=is_rough
        )
        yield Draft(varied.layout, followers[0])
    kits = [seat.kit for seat in order.seats for _ in range(seat.count)]
    kit = choose_drafting_kit(game_of(order.bare), kits)
    for number in range(_FRESH_DRAFTS if is_rough else 1):
        seed = order.seed + number * _DRAFTS_APART
        report = partial(_report_half, progress, number + bool(kept), 0)
        wanted = sum(item.quantity for item in kit)
        fresh = generate_fair_board(
            order.bare.but(stock=kit or None), seed, report, wanted, is_rough=is_rough
        ).layout
        # With no kit the dice choose the pieces, and a table keeps its pieces all day.
        if kit or not kept or _list_names(fresh) == _list_names(kept):
            yield Draft(with_items_added(fresh, list_unplaced(fresh, kit), Random(seed)))


def _list_last_boards(seats: Sequence[Seat]) -> list[Layout]:
    """Returns the boards that followed the room's map in the round before."""
    most_first = sorted(seats, key=lambda seat: -seat.count)
    boards = [seat.before for seat in most_first if seat.before]
    return [board for board in boards if is_same_map(boards[0], board)]


def _list_names(layout: Layout) -> list[str]:
    """Returns the names of the pieces that stand on the table."""
    return sorted(piece.name for piece in layout.terrain)


def _ids_of_moved(before: Layout, after: Layout) -> list[str]:
    """Returns the ids of the terrain that is new in `after`, or has been moved or turned."""
    poses = {piece.id: (piece.x, piece.y, piece.angle) for piece in before.terrain}
    return [
        piece.id
        for piece in after.terrain
        if poses.get(piece.id) != (piece.x, piece.y, piece.angle)
    ]
