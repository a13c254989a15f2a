import json
from random import Random

import pytest
from click.testing import CliRunner

from terrain_editor import api
from terrain_editor.cli.analysing import analyse
from terrain_editor.library.games import with_game_effects
from terrain_editor.model import Ground
from terrain_editor.search.fair import make_fair
from terrain_editor.search.verdict import verdict_text
from tests.boards import block, board, course


def judged(layout, **options):
    measures = api.analyse(layout, step=2, **options)
    return measures, verdict_text(layout, measures)


def game_board(game, *pieces):
    bare = board(rules="").but(game=game)
    return bare.with_added_pieces(*(with_game_effects(bare, piece) for piece in pieces))


def test_a_lake_is_no_hiding_place_and_leaves_less_room():
    screens = [block(18, y, 36, 2) for y in (13, 35)]
    measures, words = judged(board(*screens, block(18, 42, 36, 12, "lake")))
    assert [side.room for side in measures.sides] == [50, 100]
    assert measures.sides[0].hidden == 0
    assert words.startswith("Not fair. North has room to deploy in 100% of its zone, South 50%.")


def test_dangerous_ground_is_no_room_but_a_bridge_is():
    tar = block(18, 6, 36, 12, "rough", part={"ground": Ground.DANGEROUS})
    river, bridge = course((0, 42), (72, 42)), block(18, 42, 36, 4, "crossing")
    rooms = [side.room for side in judged(board(tar, river, bridge))[0].sides]
    assert rooms == pytest.approx([100 - 100 / 6, 50])


@pytest.mark.parametrize(
    ("width", "game", "opening"),
    [
        (2, "", "Even but open"),
        (6, "", "Fair, but borderline. North has room"),
        (8, "", "Not fair, but borderline. North has room"),
        (12, "", "Not fair. North has room"),
        (12, "kings-of-war", "Even but open"),
    ],
)
def test_near_its_game_s_limit_a_verdict_is_borderline(width, game, opening):
    layout = board(block(20 + width / 2, 44, width, 4, "lake")).but(game=game)
    assert judged(layout)[1].startswith(opening)


def test_a_search_does_not_stop_at_a_borderline_board():
    layout = board(block(7, 33, 4, 2, "lake"), rules="", table="36x34in", deployment="dawn-of-war")
    assert (api.analyse(layout).fair, api.analyse(layout).borderline) == (True, True)
    measures = make_fair(layout).measures
    assert (measures.fair, measures.borderline) == (True, False)


def test_the_verdict_names_what_it_does_not_count_in_the_game_s_words():
    pieces = block(14, 32, 12, 8, "hill"), block(50, 16, 12, 8, "ruin")
    assert judged(board(*pieces))[1].endswith(
        "Not counted: South has more high ground; North has more difficult ground and better cover."
    )
    assert judged(game_board("kings-of-war", *pieces))[1].endswith("difficult ground (Forest).")


def ten_piece_map(seed):
    """Two each of hills, forests, houses, fields and walls, one a side, about a foot apart."""
    chance, pieces = Random(seed), []
    sorts = [
        ("hill", 11, 7),
        ("wood", 10, 7),
        ("building", 6, 5),
        ("rough", 9, 6),
        ("obstacle", 6, 1),
    ]
    for y in (15, 33):
        for column, (kind, *size) in enumerate(chance.sample(sorts, 5)):
            at = 8 + 14 * column + chance.uniform(-1, 1), y + chance.uniform(-3, 3)
            pieces.append(block(*at, *size, kind, chance.uniform(-30, 30)))
    return game_board("kings-of-war", *pieces)


@pytest.mark.sweep
def test_most_kings_of_war_maps_are_fair(seeds):
    results = [judged(ten_piece_map(seed))[0] for seed in seeds(40, 5)]
    assert all(10 < each.coverage < 14 for each in results)
    assert sum(each.fair for each in results) > len(results) / 2
    assert any(each.fair and each.imbalance > 3 for each in results)


def test_a_house_in_the_middle_is_no_fault_in_a_game_without_objectives():
    assert judged(game_board("kings-of-war", block(36, 24, 6, 5)))[0].fair


def test_the_walk_is_to_the_areas_that_are_objectives():
    layout = game_board("40k-11", block(36, 30, 6, 4, "ruin", part={"objective": "home"}))
    assert [side.reach for side in judged(layout)[0].sides] == [6, 18]


def test_the_command_takes_a_sight_rule_two_heights_and_upper_floors(tmp_path):
    wall, tower = (
        block(36, 24, 72, 2, part={"height": 3}),
        block(9, 42, kind="ruin", part={"floor": 6}),
    )
    api.save(board(wall, tower), tmp_path / "a.json")

    def north(*flags):
        result = CliRunner().invoke(
            analyse, [str(tmp_path / "a.json"), "--step=3", "--json", *flags]
        )
        side = json.loads(result.stdout)["sides"][1]
        return side["hidden"], side["room"], "no effect" in result.stderr

    assert north("--upper-floors") == (100, 100, True)
    assert north("--sight=levels") == (100, 100, False)
    assert north("--sight=levels", "--upper-floors") == (0, 100, False)
    assert north("--sight=true", "--target-height=12") == (0, 100, False)
