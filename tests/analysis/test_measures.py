import pytest

from terrain_editor import api
from terrain_editor.analysis.measures.fairness import measure
from terrain_editor.analysis.movement.passage import Passage, width_of
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.editing.arranging import move_things
from terrain_editor.editing.symmetry import pair_twins, pieces_without_twins, with_twins_for
from terrain_editor.model import Sight
from terrain_editor.model.pieces.piece import assemble_piece
from terrain_editor.search.verdict import coarse_grid_note, verdict_text
from tests.analysis.plain import plain_measures
from tests.boards import block, board, broken, course


@pytest.mark.parametrize(
    ("rules", "deployment"), [("battle-book", "pitched-battle"), ("scatter", "crucible-of-battle")]
)
def test_the_measures_agree_with_their_definitions(rules, deployment):
    layout = api.generate(rules, seed=4, deployment=deployment, settings={"edition": "4th"})
    measures, (visible, sides) = api.analyse(layout, step=4), plain_measures(layout, 4)
    assert measures.visible == pytest.approx(visible)
    for side, expected in zip(measures.sides, sides, strict=True):
        assert {name: getattr(side, name) for name in expected} == pytest.approx(expected)


def test_a_symmetric_board_scores_exactly_alike():
    half = pair_twins(
        board(
            block(10.5, 14.5, 7, 5, "ruin"),
            block(30, 16, 9, 3, angle=45),
            deployment="tipping-point",
        ),
        "turn",
    )
    measures = api.analyse(with_twins_for(half, pieces_without_twins(half)))
    assert measures.sides[0] == measures.sides[1]
    assert (measures.imbalance, measures.fair) == (0, True)


def test_updating_after_moves_gives_what_a_fresh_survey_does():
    layout = api.generate(seed=4)
    survey = Survey(Grid.for_table(layout.table, 2))
    for ids in (["p1"], ["p1"], ["p2"], ["p3", "p4", "p5", "p6"], []):
        layout = move_things(layout, ids, 1, 1) if ids else layout.without_pieces(["p2"])
        assert measure(layout, survey) == api.analyse(layout, step=2)


def test_a_measure_over_no_points_is_null():
    measures = api.analyse(board(deployment="table-halves"))
    assert (measures.sides[0].view, measures.imbalance, measures.visible) == (None, 0, 100)


def test_a_huge_table_gets_a_coarser_step_and_says_so():
    layout = board(block(50, 50), table="304x152in")
    assert "every 3 in" in coarse_grid_note(layout, api.analyse(layout))


@pytest.mark.parametrize(
    ("pieces", "words"),
    [
        ([], "Even but open"),
        (
            [block(18, 6, 36, 12, "wood", part={"depth": 0.1})],
            "North can hide 50% of its zone, South 0%.",
        ),
        ([course((0, 18), (72, 18))], "North cannot walk to the centre"),
    ],
)
def test_the_verdict(pieces, words):
    layout = board(*pieces)
    assert words in verdict_text(layout, api.analyse(layout))


def test_a_ruin_s_wall_stops_a_base_even_if_it_is_a_part_by_itself():
    def ruin(x):
        floor, wall = (block(x, 24, 34, depth, "ruin").table_parts[0] for depth in (6, 0.5))
        return assemble_piece("Ruin", [floor, wall.but(sight=Sight.SOLID)])

    layouts = (
        board(ruin(17), ruin(55), rules="tournament", deployment="pitched-battle", base=base)
        for base in ("100", "170x109")
    )
    assert list(map(broken, layouts)) == [[], ["base"]]


def test_a_base_gets_through_a_gap_as_wide_as_its_narrow_side():
    layout = board(block(17, 24, 34, 2), block(55.25, 24, 33.5, 2))
    assert not Passage(layout, width_of("170x109")).gap_between_zones
    stuck = Passage(layout, width_of("130"))
    assert stuck.gap_between_zones
    assert [line.length for line in stuck.narrow_gaps] == [4.5]
    pen = board(
        block(36, 20, 14, 1), block(36, 28, 14, 1), block(29.5, 24, 1, 7), block(42.5, 24, 1, 5)
    )
    assert Passage(pen, width_of("40")).out_of_reach.area == pytest.approx(84, abs=3)
