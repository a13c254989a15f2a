from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.editing.arranging import move_things
from terrain_editor.events.request import USUAL_ROUNDS
from terrain_editor.events.room_maps import list_room_maps
from terrain_editor.files.collections.collection_file import read_collection
from terrain_editor.model import Item, Kind
from terrain_editor.search.workers import run_all
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.export.pdfs import pack_as_pdf, paper_named
from tests.boards import board, errors
from tests.events import SIZE, asked, items_on, shared_out
from tests.events import planned as plan

# A club's 226 pieces: kind, sides, height and how many.
STOCK = [
    ("ruin", 12, 6, 9, 36), ("ruin", 10, 5, 5, 24), ("ruin", 6, 4, 3, 48), ("building", 8, 6, 7, 8),
    ("bunker", 5, 4, 2.5, 10), ("building", 5, 2.5, 2.5, 24), ("obstacle", 6, 1, 1, 30), ("hill", 11, 8, 2, 10),
    ("hill", 8, 5.5, 1.5, 7), ("wood", 10, 6, 6, 14), ("lake", 7, 5, 0, 3), ("crater", 6, 6, 0.5, 12),
]  # fmt: skip
CLUB = [
    Item(
        name=f"{kind} {wide}",
        kind=Kind(kind),
        width=wide,
        depth=deep,
        height=high,
        quantity=count,
        box=kind,
    )
    for kind, wide, deep, high, count in STOCK
]


def test_twelve_tables_then_ten_times_as_many(figures):
    resource = pytest.importorskip("resource")
    request = asked(board(rules="tournament", symmetry="none"), [SIZE] * 12, USUAL_ROUNDS[:3], CLUB)
    events = []
    [taken] = figures.times(lambda _: events.append(plan(request, run_all)), [0])
    event, planned = events[0], events[0].tables
    layouts, fair = [each.layout for _, _, each in event.boards()], []
    one = figures.median(lambda layout: fair.append(api.analyse(layout).fair), layouts)
    used = sum((items_on(table.boards[0].layout) for table in planned), Counter())
    covered = [layout.coverage for layout in layouts]
    assert all(used[item.name] <= item.quantity for item in CLUB)
    assert not any(map(errors, layouts))
    assert (sum(fair) >= 33, min(covered) >= 22, max(covered) - min(covered) <= 3) == (
        True,
        True,
        True,
    )
    what = f"12 tables × 3 rounds, {sum(fair)} fair, {min(covered):.1f}–{max(covered):.1f}% covered"
    figures.report(what, taken / 1000, "s", 300, ("analysing its boards", one * 36 / 1000))

    def share_and_print(times):
        shared_out(
            [item.but(quantity=item.quantity * times) for item in CLUB], [SIZE] * 12 * times, False
        )
        # Each copy is shifted, so that no picture or measurement is already at hand.
        tables = tuple(
            table.but(
                number=12 * copy + table.number,
                boards=tuple(
                    each.but(
                        layout=move_things(
                            each.layout,
                            [piece.id for piece in each.layout.pieces],
                            0.001 * (copy + times),
                            0,
                        )
                    )
                    for each in table.boards
                ),
            )
            for copy in range(times)
            for table in planned
        )
        pack_as_pdf(event.but(tables=tables), paper_named("a4"), PackContents())

    [small] = figures.times(share_and_print, [1])
    own, worker = (
        resource.getrusage(who).ru_maxrss / 1024
        for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    figures.report(
        "Its memory, with two workers", own + 2 * worker, "MB", 1000, ("one worker", worker)
    )
    [large] = figures.times(share_and_print, [10])
    figures.report(
        "Sharing out and printing 120 tables",
        large / 1000,
        "s",
        "12 times",
        ("12 tables", small / 1000),
    )


def test_one_map_a_round_costs_little_more_for_ten_times_the_tables(figures):
    def seconds(tables):
        club = [item.but(quantity=item.quantity * tables // 12) for item in CLUB]
        rules = board(rules="tournament")
        request = asked(rules, [SIZE] * tables, USUAL_ROUNDS[:5], club, is_shared=True)
        return figures.times(lambda _: plan(request), [0])[0] / 1000

    few = seconds(12)
    what = "Planning 120 tables × 5 rounds, one map a round"
    figures.report(what, seconds(120), "s", "2 times", ("12 tables", few))


def test_one_map_for_a_club_with_too_few_of_each_class(figures):
    club = read_collection(Path(__file__).parents[1] / "samples" / "small-club.csv").items
    bare = bare_board("tournament", "60x44in")
    request = asked(bare, [bare.table] * 8, USUAL_ROUNDS[:3], club, is_shared=True)
    events = []
    odd = figures.median(lambda seed: events.append(plan(replace(request, seed=seed))), [1, 2, 3])
    plenty = tuple(item.but(quantity=8 * item.quantity) for item in events[0].tables[0].stock)
    even = figures.median(lambda seed: plan(replace(request, seed=seed, items=plenty)), [1, 2, 3])
    fair = sum(api.analyse(each.layout).fair for event in events for *_, each in event.boards())
    maps = sum(len(list_room_maps(event, index)) for event in events for index in range(3))
    what = f"8 tables × 3 rounds from odd pieces, {fair} of 72 fair on {maps} maps"
    figures.report(what, odd / 1000, "s", "", ("equal kits", even / 1000))
