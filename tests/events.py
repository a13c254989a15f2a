"""Events for tests, planned in this process."""

from collections import Counter
from functools import cache

from terrain_editor.model import Round
from terrain_editor.model.table import parse_table
from terrain_editor.planning.events import planner
from terrain_editor.planning.events.request import USUAL_ROUNDS, Request, RoundRequest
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
    return Request(name, 1, rules, tuple(sizes), wishes, tuple(items), **others)


def planned(request, run=lambda jobs: [job(lambda _: None) for job in jobs]):
    return planner.planned(request, planner.drafted(request), run)


@cache
def small_event():
    rules, sizes = board(rules="tournament", symmetry="none"), [SIZE, parse_table("4x4")]
    return planned(asked(rules, sizes, USUAL_ROUNDS[:2], CLEAN, "Winter <Cup>"))


def items_on(layout):
    return Counter(part.item for piece in layout.pieces for part in piece.parts if part.item)
