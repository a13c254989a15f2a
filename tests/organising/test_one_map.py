"""A round's map is one map on every table, whatever odd pieces the club has."""

import math
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.events import replanning
from terrain_editor.events.boards.fitting import fill_places
from terrain_editor.events.changes.boards import make_map_fair, reroll_map, with_edited_board
from terrain_editor.events.request import USUAL_ROUNDS, RoundRequest
from terrain_editor.events.room_maps import list_room_maps
from terrain_editor.files.collections.collection_file import read_collection
from terrain_editor.files.reading import read_event
from terrain_editor.library.missions.objectives import without_placed_markers
from terrain_editor.model import EventTable, KitLine, Round, TerrainError
from terrain_editor.model.table import parse_table
from tests.boards import block, board, errors
from tests.events import asked, items_on, planned
from tests.rooms import board_of, owned

SAMPLES = Path(__file__).parents[1] / "samples"
CLUB = read_collection(SAMPLES / "lists" / "club.xlsx").items
EIGHT = read_collection(SAMPLES / "small-club.csv").items
RANKS = bare_board(None, None, game="kings-of-war")
MISSIONS = ["pillage", "loot", "plunder"]
ALIKE = {"ruin": "wood", "lake": "rough"}


def quietly(_share):
    pass


@cache
def club_day(tables=6, seed=1, **others):
    request = asked(RANKS, [RANKS.table] * tables, MISSIONS, CLUB, is_shared=True, **others)
    return planned(replace(request, seed=seed))


def places(layout, sort=lambda piece: piece.parts[0].category):
    """What stands where, by the centres of the outlines on the table."""
    centres = ((piece, piece.footprint.centroid) for piece in layout.terrain)
    return sorted((sort(piece), round(at.x, 1), round(at.y, 1)) for piece, at in centres)


def assert_one_map(tables, index, **how):
    first, *others = (places(table.boards[index].layout, **how) for table in tables)
    for other in others:
        assert [place[0] for place in other] == [place[0] for place in first]
        assert all(
            min(math.dist(a[1:], b[1:]) for b in first if a[0] == b[0]) < 0.15 for a in other
        )


def assert_sound(event):
    boards = {id(each.layout): (each.layout, table) for table, _, each in event.boards()}
    for layout, table in boards.values():
        assert api.analyse(layout).fair
        assert not errors(layout)
        packed = Counter()
        for item in table.stock:
            packed[item.name] += item.quantity
        assert items_on(layout) == packed


def assert_no_small_moves(event):
    for table in event.tables:
        for before, after in pairwise(each.layout for each in table.boards):
            for piece in after.terrain:
                like = [old for old in before.terrain if old.name == piece.name]
                stays = any(
                    old.footprint.hausdorff_distance(piece.footprint) < 0.05 for old in like
                )
                assert stays or all(math.dist(old.centre, piece.centre) >= 3 for old in like)


@pytest.mark.sweep(long=True)
def test_every_table_has_the_same_class_in_the_same_place(seeds):
    for seed in seeds(10, quick=1):
        event = club_day(seed=seed + 1) if seed else club_day()
        assert len({table.boards[0].layout.stock for table in event.tables}) > 1
        assert_sound(event)
        assert_no_small_moves(event)
        for index in range(3):
            assert_one_map(event.tables, index)
            assert len(list_room_maps(event, index)) == 1


@pytest.mark.sweep(long=True)
@pytest.mark.parametrize(("rules", "size"), [(None, None), ("tournament", "60x44in")])
def test_a_club_with_too_few_of_a_class_gets_24_fair_boards_on_three_maps(rules, size):
    bare = bare_board(rules, size)
    event = planned(asked(bare, [bare.table] * 8, USUAL_ROUNDS[:3], EIGHT, is_shared=True))
    assert_sound(event)
    assert_no_small_moves(event)
    for index in range(3):
        assert_one_map(event.tables, index, sort=lambda piece: ALIKE.get(piece.kind, piece.kind))
        [room_map] = list_room_maps(event, index)
        mixed = [place.tables_by_class for place in room_map.places.values()]
        assert {"Ruin": [1, 2, 3, 4, 5], "Wood": [6, 7, 8]} in mixed


def test_terrain_that_is_to_stay_moves_only_off_the_objectives_and_then_plainly():
    event = club_day(moves="none")
    assert_no_small_moves(event)
    first, second, third = (each.layout for each in event.tables[0].boards)
    assert first.terrain == second.terrain
    assert {piece.kind for piece in set(third.terrain) - set(second.terrain)} == {"building"}
    assert not any(errors(each.layout) for *_, each in event.boards())


def test_a_place_takes_a_piece_that_plays_alike_and_never_another():
    wood, bog = owned("Wood", "wood", 10, 7), owned("Bog", "rough", 8, 6)
    room_map = board_of([wood, bog])
    kit = (owned("Pond", "lake", 9, 7), owned("Abbey", "ruin", 6, 9))
    abbey, pond = fill_places(room_map, kit).terrain
    assert (abbey.name, pond.name) == ("Abbey", "Pond")
    assert abbey.footprint.bounds == pytest.approx((10.5, 11, 19.5, 17), abs=0.01), "lengthways"
    assert [
        piece.name
        for piece in fill_places(room_map, (bog, owned("Hedge", "obstacle", 10, 1))).terrain
    ] == ["Bog"]


def test_the_larger_piece_goes_to_the_larger_place():
    def hills(*lengths):
        return [owned(f"Hill {length}", "hill", length, length - 3) for length in lengths]

    filled = fill_places(board_of(hills(12, 9)), tuple(hills(6, 9)))
    assert [piece.name for piece in filled.terrain] == ["Hill 9", "Hill 6"]


def test_a_table_that_lacks_a_piece_is_alone_in_having_its_own_map():
    kit = (KitLine("hill", 2), KitLine("forest", 2), KitLine("blocking", 2), KitLine("obstacle", 3))
    event = planned(asked(RANKS, [RANKS.table] * 5, MISSIONS[:1], CLUB, is_shared=True, kit=kit))
    assert_sound(event)
    assert [each.where for each in list_room_maps(event, 0)] == ["Tables 1–4", "Table 5"]
    assert_one_map(event.tables[:4], 0)


def test_crates_that_are_kept_on_a_table_stand_on_it():
    crates = owned("Crate", "crate", 2, 2, quantity=2, table=2)
    event = planned(asked(RANKS, [RANKS.table] * 3, MISSIONS[:1], (*CLUB, crates), is_shared=True))
    assert [items_on(table.boards[0].layout)["Crate"] for table in event.tables] == [0, 2, 0]
    assert_sound(event)


def test_a_stored_event_whose_tables_differ_is_not_taken_for_one_map():
    event = read_event(SAMPLES / "kow-event.json")
    maps = list_room_maps(event, 0)
    assert len(maps) > 1
    for room_map in maps:
        assert_one_map(room_map.tables, 0)


def test_an_edit_moves_each_table_s_own_piece_and_nothing_else():
    event = club_day()
    layout = event.tables[0].boards[1].layout
    house = layout.of_kind("building")[0]
    after = with_edited_board(event, event.tables[0], 1, layout.with_pieces([house.moved(0.5, 0)]))
    for old, new in zip(event.tables, after.tables, strict=True):
        was, now = old.boards[1].layout, new.boards[1].layout
        [moved] = set(now.terrain) - set(was.terrain)
        own = was.piece(house.id)
        assert moved.name == own.name
        assert moved.bounds == pytest.approx(own.moved(0.5, 0).bounds, abs=0.001)
        assert (new.boards[0], new.boards[2]) == (old.boards[0], old.boards[2])


def test_rolling_again_and_making_fair_keep_one_map():
    event = club_day()
    rolled = reroll_map(event, list_room_maps(event, 0)[0], 3, quietly)
    assert places(rolled.tables[0].boards[0].layout) != places(event.tables[0].boards[0].layout)
    layout = rolled.tables[0].boards[0].layout
    woods = (
        piece.at((x, 43)).but(angle=0)
        for piece, x in zip(layout.of_kind("wood"), (24, 48), strict=True)
    )
    lopsided = with_edited_board(rolled, rolled.tables[0], 0, layout.with_pieces(woods))
    assert not api.analyse(lopsided.tables[0].boards[0].layout).fair
    for changed in (rolled, make_map_fair(lopsided, list_room_maps(lopsided, 0)[0], quietly)):
        assert_one_map(changed.tables, 0)
        assert all(api.analyse(table.boards[0].layout).fair for table in changed.tables)


def test_another_mission_keeps_the_terrain_and_the_other_rounds():
    event = club_day()
    after = replanning.change_mission(event, 1, "dominate", quietly)
    for old, new in zip(event.tables, after.tables, strict=True):
        assert new.boards[1].layout.deployment == "dominate"
        assert places(new.boards[1].layout) == places(old.boards[1].layout)
        assert not new.boards[1].layout.of_kind("objective")
        assert (new.boards[0], new.boards[2]) == (old.boards[0], old.boards[2])


def test_a_new_table_follows_the_maps_and_one_of_another_size_gets_its_own():
    event = club_day()
    kit = tuple(item.but(name=f"New {item.name}") for item in event.tables[0].stock)
    new = [EventTable(7, RANKS.table, kit), EventTable(8, parse_table("8x4"), kit)]
    after = replanning.lay_out_tables(event, new, quietly)
    assert after.tables[:6] == event.tables
    assert_sound(after.but(tables=after.tables[6:]))
    for index, mission in enumerate(MISSIONS):
        assert_one_map(after.tables[:7], index)
        wide = after.tables[7].boards[index].layout
        assert (wide.table.width, wide.deployment) == (96, mission)


def test_a_chosen_map_takes_spare_pieces_or_says_what_is_lacking():
    event = club_day(tables=2)
    event = event.but(items=(*event.items, owned("Abbey", "ruin", 12, 6, quantity=2)))

    def with_ruins(count, size=RANKS.table):
        chosen = board(*(block(20 + 30 * n, 24, 12, 6, "ruin") for n in range(count))).but(
            table=size
        )
        return replanning.lay_out_round(
            event, 3, RoundRequest(Round(is_shared=True), (chosen,)), quietly
        )

    for old, new in zip(event.tables, with_ruins(1).tables, strict=True):
        assert (new.boards[:3], items_on(new.boards[3].layout)) == (old.boards, {"Abbey": 1})
    with pytest.raises(TerrainError, match="2 more ruins of 12×6"):
        with_ruins(2)
    with pytest.raises(TerrainError, match="is for a 4×4 ft table, and table 1 is 6×4"):
        with_ruins(1, parse_table("4x4"))


def test_tokens_are_left_to_the_players_unless_the_organiser_locks_one():
    layout = club_day().tables[0].boards[0].layout
    tokens = layout.of_kind("objective")
    fixed = layout.with_pieces([tokens[0].but(locked=True)])
    assert not without_placed_markers(layout).of_kind("objective")
    assert len(without_placed_markers(fixed).of_kind("objective")) == len(tokens) >= 5
