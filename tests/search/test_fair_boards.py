import math
from itertools import combinations
from random import Random

import pytest

from terrain_editor import api
from terrain_editor.analysis.movement.passage import Passage, width_of
from terrain_editor.api.boards import roll_board
from terrain_editor.editing.symmetry import are_alike, symmetric_image_of
from terrain_editor.search.fair import find_moved_ids, make_fair
from terrain_editor.search.variations import shuffle_pieces
from terrain_editor.sheets.tape.point_choice import corners_of
from tests.boards import block, board, broken, errors, footprint

MAPS = [
    "dawn-of-war",
    "hammer-and-anvil",
    "search-and-destroy",
    "crucible-of-battle",
    "sweeping-engagement",
    "tipping-point",
]


def tournament(seed, **settings):
    return api.generate("tournament", "60x44in", seed, deployment=MAPS[seed % 6], settings=settings)


@pytest.mark.parametrize(("rules", "least"), [("battle-book", 20), ("scatter", 8), ("impetus", 1)])
def test_a_fair_board_is_fair_legal_and_not_empty(rules, least):
    layout = api.generate(rules, "4x4", 2, fair=True)
    assert api.analyse(layout).fair
    assert not errors(layout)
    assert layout.coverage >= least


@pytest.mark.parametrize(
    ("symmetry", "image"), [("rotational", "turn"), ("mirrored", "north-south"), ("none", None)]
)
def test_tournament_boards_are_tidy_apart_and_on_target(symmetry, image):
    layout = tournament(0, symmetry=symmetry)
    measures, pieces = api.analyse(layout), layout.terrain
    assert (len(pieces), len(layout.of_kind("objective")), measures.fair) == (16, 5, True)
    assert measures.visible <= 22
    assert min(side.hidden for side in measures.sides) >= 45
    assert all(footprint(a).distance(footprint(b)) >= 1.99 for a, b in combinations(pieces, 2))
    for piece in pieces:
        assert piece.angle % 15 == 0
        assert (abs(corners_of(piece.table_parts[0]) * 4 % 1 - 0.5) > 0.498).all(axis=1).any()
        assert not image or any(
            are_alike(symmetric_image_of(piece, image, layout.table), other) for other in pieces
        )
    assert layout == tournament(0, symmetry=symmetry)


@pytest.mark.parametrize(("name", "count"), [("ruins", 12), ("rank-and-flank", 10)])
def test_the_other_sets(name, count):
    layout = tournament(1, set=name)
    assert (len(layout.terrain), broken(layout), api.analyse(layout).fair) == (count, [], True)


def test_the_slider_goes_from_open_to_dense_and_a_base_gets_across():
    assert (
        api.analyse(tournament(0, density=20)).visible
        > api.analyse(tournament(0, density=80)).visible + 4
    )
    assert not Passage(tournament(1, base="160"), width_of("160")).gap_between_zones


@pytest.mark.parametrize(
    ("pieces", "settings", "rules"),
    [
        ([block(10, 8), block(16, 8)], {}, []),
        ([block(10, 8), block(15.5, 8)], {}, ["gap"]),
        ([block(36, 24)], {}, ["objective"]),
        ([block(34, 16, 68, 1)], {"base": "130"}, ["base"]),
    ],
)
def test_each_tournament_rule_catches_a_board_that_breaks_it(pieces, settings, rules):
    assert broken(board(*pieces, rules="tournament", **settings)) == rules


def test_making_it_fair_moves_few_pieces_and_no_locked_one():
    layout = api.generate("scatter", "4x4", 1)
    layout = layout.with_pieces([layout.pieces[0].but(locked=True)])
    assert not api.analyse(layout).fair
    found = make_fair(layout)
    assert api.analyse(found.layout).fair
    assert set(find_moved_ids(layout, found.layout)) < {piece.id for piece in layout.pieces[1:]}
    assert found.layout.coverage == pytest.approx(layout.coverage)


def test_a_search_that_cannot_succeed_says_so():
    stuck = board(
        block(12, 5, 11, 8, "wood", locked=True),
        table="24x24in",
        rules="impetus",
        h=20,
        without="hill wood rough lake river road building",
    )
    layout, words = roll_board(stuck, 1, fair=True)
    assert "found no fair board; this is its best" in words
    assert layout.terrain


def test_the_gap_goes_with_the_set_until_it_is_given():
    apart = (block(20, 20, 4, 4), block(26.5, 20, 4, 4))

    def found(**settings):
        return broken(board(*apart, rules="tournament", **settings))

    assert found() == []
    assert found(set="rank-and-flank") == ["gap"]
    assert found(gap=2, set="rank-and-flank") == found(set="rank-and-flank", gap=2) == []


def test_a_shuffle_moves_the_pieces_and_leaves_no_third_of_the_table_bare():
    huddle = board(*(block(x, y, 8, 6, "wood") for x in (8, 19) for y in (10, 24, 38)), rules="")
    for seed in range(5):
        pieces = shuffle_pieces(huddle, Random(seed)).terrain
        assert {piece.x // 24 for piece in pieces} == {0, 1, 2}
        assert sum(piece not in huddle.pieces for piece in pieces) >= 5


def test_a_house_that_buries_an_objective_only_with_ends_changed_is_moved():
    layout = api.generate(game="warmachine", seed=0, deployment="roll")
    places = [marker.centre for marker in layout.of_kind("objective")]
    images = [(layout.table.width - x, layout.table.depth - y) for x, y in places]
    x, y = max(images, key=lambda image: min(math.dist(image, place) for place in places))
    markers = layout.without_pieces(piece.id for piece in layout.terrain)
    buried = markers.with_added_pieces(block(x, y, 3, 3))
    assert (api.analyse(buried).difference("reach"), api.analyse(buried).sides[0].reach > 0) == (
        None,
        True,
    )
    assert make_fair(buried).measures.fair
