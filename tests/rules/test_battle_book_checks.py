from itertools import combinations

import pytest

from terrain_editor import api
from terrain_editor.editing.arranging import stretch_piece
from terrain_editor.editing.courses import with_crossing
from terrain_editor.library.pieces.builder import build
from terrain_editor.library.pieces.design import Design
from terrain_editor.library.themes import builtin_theme
from terrain_editor.rules.checks.findings import agree
from terrain_editor.rulesets.battle_book.zone import assign_owner
from terrain_editor.rulesets.repair import fix_finding
from tests.boards import block, board, broken, course

SHORT, LONG = ((0, 20), (20, 0)), ((30, 0), (30, 48))


def crossed(river, *points):
    for point in points:
        river = with_crossing(river, point, "Bridge")
    return river


@pytest.mark.parametrize(
    ("piece", "settings", "rules"),
    [
        (block(20, 24.5, player=1), {}, []),
        (block(20, 23.5, player=1), {}, ["own-half"]),
        (block(20, 24.5, player=2), {}, ["own-half"]),
        (block(20, 10), {}, []),
        (block(20, 10, player=1), {"edges": "short"}, []),
        (block(40, 40, player=1), {"edges": "short"}, ["own-half"]),
        (block(20, 20, 10, 6), {}, []),
        (block(20, 20, 12, 6), {}, ["size"]),
        (block(20, 20, 12, 6, "lake"), {}, ["size"]),
        (crossed(course(*SHORT), (10, 10)), {}, []),
        (course(*SHORT), {}, ["crossings"]),
        (crossed(course((0, 20), (15, 10)), (8, 15)), {}, ["river-ends"]),
        (crossed(course(*LONG), (30, 10), (30, 30)), {}, ["long-river"]),
        (crossed(course(*LONG), (30, 10)), {}, ["crossings", "long-river"]),
        (crossed(course(*LONG), (30, 10), (30, 11)), {}, ["crossings", "long-river"]),
        (crossed(course(*LONG), (30, 10)), {"long-river": "span"}, []),
        (course(*LONG, kind="stream"), {}, []),
        (crossed(course(*LONG, kind="stream"), (30, 10), (30, 30)), {}, ["crossings"]),
    ],
)
def test_each_rule_catches_a_board_that_breaks_it(piece, settings, rules):
    assert broken(board(piece, **settings)) == rules


@pytest.mark.parametrize(
    ("variety", "roll", "stretches", "rules"),
    [
        ("wall", 9, (6, 6), []),
        ("wall", 9, (6, 6, 1), ["obstacles"]),
        ("tower", 10, (6,), []),
        ("tower", 10, (4, 3), ["obstacles"]),
    ],
)
def test_obstacles_keep_to_their_inches(variety, roll, stretches, rules):
    pieces = builtin_theme("temperate").pieces
    design = Design(variety=pieces[variety], size=4, obstacle=pieces["wall"], stretches=stretches)
    assert broken(board(build(design).at((30, 24)).but(roll=roll))) == rules


@pytest.mark.parametrize(
    ("piece", "settings", "rules"),
    [
        (block(20, 36), {}, []),
        (block(20, 37), {}, ["battle-zone"]),
        (block(20, 33), {"battle-zone": "8"}, ["battle-zone"]),
        (block(4, 30), {"side-margin": "6"}, ["battle-zone"]),
        (crossed(course(*SHORT), (10, 10)), {}, ["river-half"]),
        (course((0, 8), (20, 0), kind="stream"), {}, ["battle-zone", "river-half"]),
    ],
)
@pytest.mark.parametrize("turn", [1, 5])
def test_of_two_in_a_row_one_is_in_the_battle_zone(piece, settings, rules, turn):
    outside = block(60, 44, player=1, turn=3)
    assert broken(board(outside, piece.but(player=1, turn=turn), **settings)) == rules


def test_no_removal_makes_a_board_illegal():
    for seed in range(5):
        layout = api.generate(seed=seed)
        for gone in combinations([piece.id for piece in layout.terrain], 2):
            assert "battle-zone" not in broken(layout.without_pieces(gone))


def test_removing_the_opponents_piece_does_not_free_ones_own():
    assert broken(board(*(block(8 * turn, 44, player=1, turn=turn) for turn in (1, 3)))) == [
        "battle-zone"
    ]


def test_a_piece_added_by_hand_is_bound_once_it_has_an_owner():
    layout = board(block(20, 44, player=1, turn=1), block(40, 44))
    assert broken(layout) == []
    assert broken(layout.with_pieces([assign_owner(layout, layout.pieces[1], 1)])) == [
        "battle-zone"
    ]


def test_fix_it_moves_whichever_of_the_two_was_dragged():
    layout = board(block(20, 44, player=1, turn=1), block(40, 38, player=1, turn=3))
    [finding] = api.check(layout)
    assert [round(piece.y) for piece in fix_finding(layout, finding, ["p1"]).pieces] == [36, 38]
    assert [round(piece.y) for piece in fix_finding(layout, finding).pieces] == [44, 36]


def test_too_few_pieces_is_advice():
    layout = api.generate(seed=1)
    [finding] = api.check(layout.without_pieces([piece.id for piece in layout.pieces[1:]]))
    assert (finding.rule, finding.severity) == ("minimum", "advice")


def test_consent_covers_the_size_that_was_agreed_and_no_more():
    layout = board(block(20, 20, 12, 6))
    layout = agree(layout, api.check(layout))
    assert broken(layout.with_pieces([stretch_piece(layout.pieces[0], 0.95, 1).moved(5, 5)])) == []
    assert broken(layout.with_pieces([stretch_piece(layout.pieces[0], 1.1, 1)])) == ["size"]
