"""Events for tests, planned without worker processes."""

import os
import pickle
from collections import Counter
from functools import cache
from pathlib import Path

from terrain_editor.events import planner
from terrain_editor.events.kits.hall import Hall, least_coverage
from terrain_editor.events.kits.needs import Classes
from terrain_editor.events.kits.sharing import share_out
from terrain_editor.events.request import USUAL_ROUNDS, EventRequest, RoundRequest
from terrain_editor.library.games import NO_GAME
from terrain_editor.model import Item, Kind, Round
from terrain_editor.model.table import parse_table
from terrain_editor.rulesets import new_board
from tests.boards import board
from tests.files.test_collections import CLEAN

SIZE = parse_table("60x44in")


def asked(rules, sizes, rounds, items=(), name="Cup", is_shared=False, **others):
    """`rounds` are names of deployment maps, or layouts for the whole room."""
    wishes = tuple(
        RoundRequest(Round(deployment=each, is_shared=is_shared))
        if isinstance(each, str)
        else RoundRequest(Round(is_shared=True), (each,))
        for each in rounds
    )
    return EventRequest(name, 1, rules, tuple(sizes), wishes, tuple(items), **others)


def shared_out(items, tables, in_pairs, game=NO_GAME, **others):
    return share_out(Hall(items, tables, Classes(game), least_coverage(game), in_pairs, **others))


def planned(request, run=lambda jobs: [job(lambda _: None) for job in jobs]):
    return planner.plan_all_boards(request, planner.draft_from_request(request), run)


@cache
def small_event():
    """Whichever process of a run needs it first plans it, and leaves it for the others."""
    folder = Path(os.environ["TEST_EVENTS"])
    if kept := next(folder.glob("*.event"), None):
        return pickle.loads(kept.read_bytes())
    rules, sizes = board(rules="tournament"), [SIZE, parse_table("4x4")]
    event = planned(asked(rules, sizes, USUAL_ROUNDS[:2], CLEAN, "Winter <Cup>"))
    draft = folder / str(os.getpid())
    draft.write_bytes(pickle.dumps(event))
    draft.rename(draft.with_suffix(".event"))  # So that nobody reads half of it.
    return event


def owned(name, kind, width, depth, quantity):
    return Item(name=name, kind=kind, width=float(width), depth=float(depth), quantity=quantity)


# Three tables' worth, with one odd wood, so that the third kit differs from the others.
SMALL_CLUB = (
    owned("Wood", Kind.WOOD, 8, 6, 5),
    owned("Copse", Kind.WOOD, 7, 6, 1),
    owned("Hill", Kind.HILL, 10, 7, 6),
    owned("House", Kind.BUILDING, 5, 4, 6),
    owned("Wall", Kind.OBSTACLE, 6, 1, 6),
    owned("Bog", Kind.ROUGH, 7, 5, 6),
)


@cache
def club_day():
    rules, sizes = new_board.bare_board("kings-of-war", None), [parse_table("6x4")] * 3
    return planned(asked(rules, sizes, ("pillage", "loot"), SMALL_CLUB, is_shared=True))


def items_on(layout):
    return Counter(part.item for piece in layout.pieces for part in piece.parts if part.item)
