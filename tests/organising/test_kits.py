"""What each table gets, and what the forecast says of it."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from terrain_editor.api.boards import bare_board
from terrain_editor.events.kits.choice import hall_for, kits_for
from terrain_editor.events.kits.extra_table import kit_for_new_table, list_spare_items
from terrain_editor.events.kits.forecast import forecast
from terrain_editor.events.kits.fullness import FullTable
from terrain_editor.events.kits.stating import read_kit_line
from terrain_editor.events.planner import draft_from_request
from terrain_editor.library.games import NO_GAME, builtin_game, game_names
from terrain_editor.library.pieces.items import area_of
from terrain_editor.model import Board, Item, Kind, KitLine, TerrainError
from terrain_editor.model.collection import items_of, tally
from terrain_editor.model.table import parse_table
from tests.events import asked, shared_out

SIZE = parse_table("6x4")
ALIKE = {"ruin": "wood", "lake": "rough", "crater": "rough"}


def item(name, kind, width, depth, quantity, **others):
    return Item(name=name, kind=Kind(kind), width=width, depth=depth, quantity=quantity, **others)


ODD = (
    item("Ridge", "hill", 18, 12, 5),
    item("Knoll", "hill", 12, 10, 9),
    item("Beeches", "wood", 14, 10, 11),
    item("Priory", "ruin", 15, 12, 5),
    item("Farm", "building", 10, 8, 9),
    item("Fen", "rough", 12, 9, 7),
    item("Tarn", "lake", 14, 10, 3),
    item("Wall", "obstacle", 6, 1, 7),
)
# No kind and height has the twelve that six tables need, but every class has.
RANKS = (
    item("Down", "hill", 12, 8, 8, height=2, box="A"),
    item("Knoll", "hill", 9, 6, 5, height=1.5, box="A"),
    item("Oaks", "wood", 10, 7, 13, box="B"),
    item("Cottage", "building", 6, 4, 10, height=5),
    item("Rocks", "building", 6, 5, 3, height=4),
    item("Wall", "obstacle", 6, 1, 14),
    item("Field", "rough", 9, 6, 6),
    item("Pond", "lake", 7, 5, 4),
    item("Swamp", "rough", 8, 6, 3),
)
TWO_OF_EACH = {"hill": 2, "wood": 2, "building": 2, "obstacle": 2, "rough": 2}


def request(items, count, game=None, is_shared=True, **kit):
    lines = tuple(KitLine(of, number) for of, number in kit.items())
    rules = bare_board(None, "6x4", game=game)
    return asked(rules, [SIZE] * count, ["pitched-battle"], items, is_shared=is_shared, kit=lines)


def families(kit):
    return Counter(ALIKE.get(piece.kind, piece.kind) for piece in tally(kit).elements())


def coverage(kit):
    return 100 * sum(area_of(row) * row.quantity for row in kit) / SIZE.area


def random_club(chance):
    kinds = ("hill", "wood", "ruin", "building", "rough", "lake", "obstacle") * 2
    return [
        item(f"Piece {number}", kind, length, depth, chance.randint(1, 14))
        for number, kind in enumerate(kinds)
        for length in [chance.randint(7, 12)]
        for depth in [1 if kind == "obstacle" else length - chance.randint(1, 3)]
    ]


def test_odd_pieces_make_two_kits_that_can_follow_one_map():
    kits = kits_for(request(ODD, 8))
    assert [families(kit) for kit in kits] == [
        {"hill": 1, "wood": 2, "building": 1, "rough": 1}
    ] * 8
    assert [first != second for first, second in pairwise(kits)].count(True) == 1
    used = Counter(piece.name for kit in kits for piece in tally(kit).elements())
    assert (used["Ridge"], used["Tarn"]) == (5, 3), "short tables get the larger pieces"
    assert "2 woods or ruins" in forecast(request(ODD, 8))["Each table"]
    assert sum(map(coverage, kits_for(request(ODD, 8, is_shared=False)))) > sum(map(coverage, kits))


def test_a_place_has_one_class_where_the_club_has_enough_and_pairs_stay_together():
    plenty = [row.but(quantity=40) for row in ODD]
    kits = shared_out(plenty, [SIZE] * 8, True, is_one_map=True)
    assert (len(set(kits)), {row.quantity % 2 for row in kits[0]}) == (1, {0})
    assert 21 <= coverage(kits[0]) <= 26


def test_terrain_that_no_two_tables_share_is_refused_for_one_map():
    sevens = [row.but(quantity=7, width=20, depth=14) for row in (ODD[0], ODD[2], ODD[4])]
    with pytest.raises(TerrainError, match=r"1 more hill, 1 more wood and 1 more building"):
        kits_for(request([*sevens, ODD[7].but(quantity=8)], 8))


@pytest.mark.parametrize("is_shared", [True, False])
def test_the_game_s_set_goes_by_class_and_the_rest_is_spare(is_shared):
    six = request(RANKS, 6, "kings-of-war", is_shared)
    assert [families(kit) for kit in kits_for(six)] == [TWO_OF_EACH] * 6
    assert families(list_spare_items(draft_from_request(six))).total() == 6
    said = forecast(six)
    assert said["Enough for"].startswith("6 full tables. A full table has the game's set: 2 hills")
    assert said["For 7 full tables"] == (
        "Make or borrow 1 more hill, 1 more forest, 1 more piece of blocking terrain "
        "and 1 more piece of flat difficult terrain."
    )
    said = forecast(request(RANKS, 8, "kings-of-war", is_shared))
    assert said["Enough for"].startswith("6 full tables, so your 8 will not ")


@pytest.mark.parametrize("game", [name for name in game_names() if builtin_game(name).pieces])
def test_a_club_with_three_of_a_game_s_sets_fills_three_tables_alike(game):
    rules = bare_board(None, None, game=game)
    items = [row.but(quantity=3 * row.quantity) for row in builtin_game(game).pieces]
    three = asked(rules, [rules.table] * 3, ["pitched-battle"], items, is_shared=True)
    assert len(set(kits_for(three))) == 1
    assert "will not" not in forecast(three)["Enough for"]


@pytest.mark.parametrize("seed", range(6))
def test_tables_of_one_size_get_as_many_of_each_family_and_nothing_twice(seed):
    chance = Random(seed)
    club = [*random_club(chance), item("Keep", "building", 7, 7, 1, table=2)]
    tables = [SIZE] * chance.randint(2, 5) + [parse_table("4x4")] * 2
    game = builtin_game("kings-of-war") if seed % 3 == 0 else NO_GAME
    kits = shared_out(club, tables, seed % 2 == 0, game, is_one_map=True)
    assert sum(map(tally, kits), Counter()) <= tally(club)
    assert club[-1] in kits[1]
    for size in set(tables):
        first, *rest = (families(kit) for kit, at in zip(kits, tables, strict=True) if at == size)
        assert rest == [first] * len(rest)


@pytest.mark.parametrize("seed", range(12))
def test_the_forecast_agrees_with_dealing_that_many_tables_and_one_more(seed):
    club, game = random_club(Random(seed)), (None, "kings-of-war", None)[seed % 3]
    kit = {"hill": 2, "building": 1} if seed % 3 == 2 else {}

    def are_full(items, count):
        try:
            kits = kits_for(replace(request(items, count, game, seed % 2 == 0, **kit), least=0))
        except TerrainError:
            return False
        if game or kit:
            return all(families(dealt) == (kit or TWO_OF_EACH) for dealt in kits)
        return min(map(coverage, kits)) >= 20

    three = replace(request(club, 3, game, seed % 2 == 0, **kit), least=0)
    count = int(re.match(r"\d+", forecast(three)["Enough for"])[0])
    assert (are_full(club, count), are_full(club, count + 1)) == (True, False)
    loan = FullTable(hall_for(three)).find_loan(count + 1)
    assert are_full([*club, *items_of(loan)], count + 1)
    for piece in loan:
        assert not are_full([*club, *items_of(loan - Counter([piece]))], count + 1)


def test_walls_are_not_counted_as_the_areas_whose_class_they_share():
    said = forecast(request(RANKS, 2, "horus-heresy", light=1, obstacle=2))
    assert "2 obstacles" in said["Each table"]
    assert "light area" not in said["Each table"]
    assert said["For 1 full table"] == "Make or borrow 1 more light area."


def test_only_the_stated_kit_goes_on_a_table():
    kits = kits_for(request(RANKS, 4, "kings-of-war", forest=3, lake=1))
    assert [{(row.name, row.quantity) for row in kit} for kit in kits] == [
        {("Oaks", 3), ("Pond", 1)}
    ] * 4


def test_the_last_table_makes_do_with_alike_pieces_and_then_with_any():
    *first, last = kits_for(request(ODD, 6, wood=2, hill=1))
    assert [{row.kind for row in kit} for kit in first] == [{"wood", "hill"}] * 5
    assert {row.kind for row in last} == {"wood", "ruin", "hill"}
    *first, last = kits_for(request(ODD, 5, building=2, hill=1))
    assert [families(kit) for kit in first] == [{"building": 2, "hill": 1}] * 4
    assert (families(last)["building"], families(last).total()) == (1, 3)
    assert "Table 5: " in forecast(request(ODD, 5, building=2, hill=1))["Each table"]


@pytest.mark.parametrize(
    ("items", "count", "kit", "message"),
    [
        (ODD, 8, {"building": 2}, "borrow 7 more buildings"),
        ((ODD[4], ODD[7]), 4, {"building": 3}, "borrow 3 more buildings"),
        (ODD, 2, {"crate": 2}, "borrow 4 more crates"),
        (ODD, 2, {"hill": 0}, "no terrain in it"),
        (ODD, 1, {"hill": 14, "wood": 11}, r"would cover \d+%"),
    ],
)
def test_a_kit_that_cannot_be_given_is_refused(items, count, kit, message):
    with pytest.raises(TerrainError, match=message):
        kits_for(request(items, count, **kit))


def test_crates_go_where_they_are_stated_or_kept():
    def crates(club, **kit):
        return [families(dealt)["crate"] for dealt in kits_for(request(club, 3, **kit))]

    loose, kept = item("Crate", "crate", 5, 2.5, 12), item("Drum", "crate", 2, 2, 3, table=2)
    assert crates([*ODD, loose, kept]) == [0, 3, 0]
    assert crates([*ODD, loose, kept], crate=4) == crates([*ODD, loose], crate=4, hill=1) == [4] * 3
    assert coverage(kits_for(request([*ODD, loose], 3, crate=4))[0]) > 20, "the usual kit stays"


@pytest.mark.parametrize(
    ("game", "typed", "of"),
    [
        ("kings-of-war", "Blocking Terrain = 2", "blocking"),
        ("kings-of-war", "WOODS=2", "forest"),
        ("kings-of-war", "ponds=2", "flat"),
        ("kings-of-war", "ruins=2", "ruin"),
        ("kings-of-war", "Crates=２", "crate"),
        ("aos-4", "places of power=2", "power"),
        ("", "marshes=2", "rough"),
        ("", "Rough areas=2", "rough"),
    ],
)
def test_a_class_is_typed_as_players_say_it(game, typed, of):
    assert read_kit_line(builtin_game(game) if game else NO_GAME, typed) == KitLine(of, 2)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("forrest=2", "Did you mean forest"),
        ("road=1", "cannot be in a kit"),
        *((typed, "such as hill=2") for typed in ("hill", "=2", "hill=-1", "hill=1.5", "hill=²")),
        pytest.param("hill=" + "9" * 5000, "at most", id="huge"),
    ],
)
def test_a_kit_that_is_mistyped_is_refused(typed, message):
    with pytest.raises(TerrainError, match=message):
        read_kit_line(builtin_game("kings-of-war"), typed)


def drafted(wish, is_chosen=False):
    """The event with empty boards, which say only its game and whether its maps were chosen."""
    event = draft_from_request(wish)
    tables = (
        table.but(boards=(Board(wish.rules.but(stock=None if is_chosen else table.stock)),))
        for table in event.tables
    )
    return event.but(tables=tuple(tables))


def test_a_new_table_gets_spares_like_the_others_kits_and_says_what_it_lacks():
    event = drafted(request(RANKS, 5, "kings-of-war"))
    sixth = kit_for_new_table(event, SIZE)
    assert (families(sixth.items), sixth.lacking) == (TWO_OF_EACH, ())
    assert tally(sixth.items) <= tally(list_spare_items(event))
    event = event.but(tables=(*event.tables, event.tables[0].but(number=6, stock=sixth.items)))
    seventh = kit_for_new_table(event, SIZE)
    assert families(seventh.lacking) == {"hill": 1, "wood": 1, "building": 1, "rough": 1}
    assert families(seventh.items + seventh.lacking) == TWO_OF_EACH
    assert {row.box for row in seventh.lacking} == {""}
    small = kit_for_new_table(event, parse_table("3x4"))
    assert families(small.items + small.lacking) == dict.fromkeys(TWO_OF_EACH, 1)
    assert kit_for_new_table(drafted(request((), 2)), SIZE) == ((), ())


def test_a_new_table_gets_the_next_box_or_for_a_chosen_layout_pieces_of_its_sizes():
    boxes = [item("Knoll", "hill", 9, 6, 3, box=name) for name in "ABC"]
    two, three = (drafted(replace(request(boxes, count), kits="boxes")) for count in (2, 3))
    assert kit_for_new_table(two, SIZE) == ((boxes[2],), ())
    assert kit_for_new_table(three, SIZE) == ((), (boxes[0].but(box=""),))
    event = drafted(request(boxes, 3, hill=3), is_chosen=True)
    near, ridges = item("Mound", "hill", 9.5, 6, 1), ODD[0]
    found = kit_for_new_table(event.but(items=(*boxes, ridges, near)), SIZE)
    assert found == ((near,), (boxes[0].but(box="", quantity=2),))
