"""Pairs the places of one map with those of the next, so that each table's real pieces suit."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, product
from typing import NamedTuple

from terrain_editor.model import Kind, Layout
from terrain_editor.search.room.nudges import LEAST_MOVE
from terrain_editor.sheets.content.moves.things import Handful, list_handfuls
from terrain_editor.sheets.measurements import pack_sheet_kind

IN_PLACE = 0.25
"""Inches. A thing that is no further than this from its place is in it."""
_ROUGHLY_IN_PLACE = 1.01  # A quick sheet gives its readings to the inch.


@dataclass(frozen=True, eq=False)
class BoardPair:
    """Some tables' board as it really lies after one round, and as it is planned for the next."""

    tables: tuple[int, ...]
    before: Layout
    after: Layout

    @property
    def precision(self) -> float:
        """Gives the inches within which the round's sheet puts a piece of terrain."""
        return _ROUGHLY_IN_PLACE if pack_sheet_kind(self.after) == "quick" else IN_PLACE

    @cached_property
    def old(self) -> dict[str, Handful]:
        """Gives what is on the table, by id."""
        return list_handfuls(self.before)

    @cached_property
    def new(self) -> dict[str, Handful]:
        """Gives what should be on it, by id."""
        return list_handfuls(self.after)


class Link(NamedTuple):
    """Says that on some boards the thing in one place is the one for another."""

    old_id: str
    """This is empty for what is put on."""
    new_id: str
    """This is empty for what is taken off."""
    boards: tuple[BoardPair, ...]

    @property
    def is_marker(self) -> bool:
        """Tells whether the thing is an objective or a token."""
        board = self.boards[0]
        return (board.new.get(self.new_id) or board.old[self.old_id]).piece.kind is Kind.OBJECTIVE

    def list_pairs(self) -> list[tuple[Handful, Handful]]:
        """Returns the thing as it lies and as it should, on each board."""
        return [(board.old[self.old_id], board.new[self.new_id]) for board in self.boards]


def link_places(boards: Sequence[BoardPair]) -> list[Link]:
    """Returns links that account for everything on all these boards, before and after.

    Two places are linked for the whole room only if every table has the same real piece in both.
    The rest are linked table by table.
    """
    shared = _shorten_trips(boards, list(_pair_up(boards, set(), set())))
    old_taken, new_taken = {old for old, _ in shared}, {new for _, new in shared}
    found = defaultdict[tuple[str, str], list[BoardPair]](list)
    for board in boards:
        pairs = [*shared, *_shorten_trips([board], list(_pair_up([board], old_taken, new_taken)))]
        old_ids, new_ids = {old for old, _ in pairs}, {new for _, new in pairs}
        pairs += [(old, "") for old in board.old if old not in old_ids]
        pairs += [("", new) for new in board.new if new not in new_ids]
        for pair in pairs:
            found[pair].append(board)
    return [Link(old, new, tuple(alike)) for (old, new), alike in found.items()]


def _shorten_trips(
    boards: Sequence[BoardPair], pairs: list[tuple[str, str]]
) -> list[tuple[str, str]]:
    """Returns the pairs, with like pieces sent to each other's places where both then go less far.

    No move is made shorter than `LEAST_MOVE`, for the piece would then be left off its place.
    """
    old, new, goals = boards[0].old, boards[0].new, dict(pairs)

    def measure(start: str, goal: str) -> float:
        return math.dist(old[start].centre, new[goal].centre)

    movers = [start for start, goal in pairs if measure(start, goal) >= LEAST_MOVE]
    for one, other in combinations(movers, 2):
        swapped = measure(one, goals[other]), measure(other, goals[one])
        is_shorter = sum(swapped) < measure(one, goals[one]) + measure(other, goals[other])
        if (
            is_shorter
            and min(swapped) >= LEAST_MOVE
            and all(board.old[one].contents == board.old[other].contents for board in boards)
        ):
            goals[one], goals[other] = goals[other], goals[one]
    return list(goals.items())


def _pair_up(
    boards: Sequence[BoardPair], old_taken: set[str], new_taken: set[str]
) -> Iterator[tuple[str, str]]:
    """Yields the ids of free places that hold the same real piece on each of these boards.

    What is in place already comes first. Then, where one map was made from the other, each piece
    keeps its id. Last, the nearest are paired.
    """
    old, new = boards[0].old, boards[0].new
    are_ids_kept = any(key in new and new[key].pieces == old[key].pieces for key in old)

    def suits(pair: tuple[str, str]) -> bool:
        """Tells whether every board has one real piece in both places."""
        return all(
            (was := board.old.get(pair[0]))
            and (now := board.new.get(pair[1]))
            and was.base == now.base
            for board in boards
        )

    def rank(pair: tuple[str, str]) -> tuple[bool, bool, bool, float]:
        """Returns what puts the likeliest pairs first."""
        was, now = old[pair[0]], new[pair[1]]
        apart = math.dist(was.centre, now.centre)
        keeps_id = are_ids_kept and pair[0] == pair[1]
        return apart > IN_PLACE, not keeps_id, was.extras != now.extras, apart

    def is_needless(pair: tuple[str, str]) -> bool:
        """Tells whether a move would bring some table the very piece that it has there already."""
        return rank(pair)[0] and any(
            was.base == board.new[pair[1]].base
            and math.dist(was.centre, board.new[pair[1]].centre) <= IN_PLACE
            for board in boards
            for was in board.old.values()
        )

    free = product(
        (key for key in old if key not in old_taken), (key for key in new if key not in new_taken)
    )
    old_used, new_used = set[str](), set[str]()
    for old_id, new_id in sorted(filter(suits, free), key=rank):
        is_free = old_id not in old_used and new_id not in new_used
        if is_free and not (boards[1:] and is_needless((old_id, new_id))):
            old_used.add(old_id)
            new_used.add(new_id)
            yield old_id, new_id
