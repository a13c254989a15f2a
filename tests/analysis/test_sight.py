import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple

from terrain_editor import api
from terrain_editor.analysis.board_overlays import view_overlay
from terrain_editor.analysis.overlays import OverlayRequest
from terrain_editor.analysis.sight.blocking import cover_for
from terrain_editor.analysis.sight.scene import Scene, SightOptions
from terrain_editor.analysis.sight.shadows import unpack_bits
from terrain_editor.analysis.sight.survey import Grid, Survey
from terrain_editor.analysis.sight.viewshed import ground_seen_from, least_visible_heights
from terrain_editor.model.pieces.piece import assemble_piece
from tests.analysis.plain import blocked_pairs, grid, hilly_board, small_boards
from tests.boards import block, board

RULES = ["flat", "levels", "true", "areas"]
NUDGES = [(0.02, 0.003), (-0.003, 0.02), (-0.02, -0.003), (0.003, -0.02)]
RING = [(0.02 * np.cos(turn), 0.02 * np.sin(turn)) for turn in np.radians(range(3, 360, 10))]


def hidden_pairs(layout, models):
    survey = Survey(Grid(layout.table, 1), models)
    return unpack_bits(survey.sight(layout).hidden, len(survey.grid.points))


def plainly(layout, points, models, pairs=None):
    height, target, floors, rule = astuple(models)
    return blocked_pairs(layout, points, height, pairs, rule=rule, target=target, floors=floors)


def hidden_from(layout, eye, targets, models):
    others = np.arange(len(targets)) + 1
    return plainly(layout, np.vstack([eye, targets]), models, (others * 0, others))[0, 1:]


def models_for(seed, rule):
    height, target = [(2, None), (1, 3.5), (5, 2), (2, None), (1.5, None)][seed % 5]
    return SightOptions(height, target, seed % 3 == 0, rule)


def assert_one_point_agrees(layout, index, models):
    points, scene = grid(layout), Scene(layout, models)
    eye, targets = tuple(points[index]), np.delete(points, index, axis=0)
    hidden = hidden_from(layout, eye, targets, models)
    for target, expected in zip(targets[index % 3 :: 3], hidden[index % 3 :: 3], strict=True):
        assert bool(scene.find_blocking_pieces(eye, tuple(target))) == expected
    # A region cannot tell on the very edge of a shadow, where a nudge changes the line test too.
    sure = np.all([hidden_from(layout, eye, targets + by, models) == hidden for by in NUDGES], 0)
    seen = shapely.intersects_xy(ground_seen_from(scene, eye), *targets.T)
    for doubtful in np.flatnonzero(sure & (seen == hidden)):  # The tip of a wedge between nudges?
        around = hidden_from(layout, eye, targets[doubtful] + RING, models)
        sure[doubtful] = (around == hidden[doubtful]).all()
    assert sure.mean() > 0.6
    assert (seen != hidden)[sure].all()


@given(small_boards(), st.sampled_from([1, 2, 3]))
def test_the_bitsets_agree_with_a_line_test(layout, height):
    pairs = np.triu_indices(len(points := grid(layout)), 1)
    expected = blocked_pairs(layout, points, height, pairs)
    assert (hidden_pairs(layout, SightOptions(height)) == expected | expected.T).all()


@given(small_boards(), st.integers(0, 167))
def test_one_line_and_the_view_from_a_point_agree_with_it_too(layout, index):
    assert_one_point_agrees(layout, index, SightOptions(2, rule="flat"))


@pytest.mark.sweep
@pytest.mark.parametrize("rule", RULES)
def test_each_sight_rule_agrees_with_a_line_test_among_hills(seeds, rule):
    for seed in seeds(30, 2):
        layout, models = hilly_board(seed), models_for(seed, rule)
        assert (hidden_pairs(layout, models) == plainly(layout, grid(layout), models)).all(), seed
        assert_one_point_agrees(layout, (seed * 37 + 70) % 192, models)


@pytest.mark.sweep
@pytest.mark.parametrize("rule", RULES)
def test_the_least_height_seen_agrees_with_a_line_test(seeds, rule):
    for seed in seeds(20, 1):
        layout, models = hilly_board(seed), models_for(seed, rule)
        points = grid(layout)
        eye = tuple(points[(seed * 37 + 70) % 192] + (0.0013, 0.0007))
        least = least_visible_heights(Scene(layout, models.but(target=0.01)), eye, points)
        for height in (0.3719, 1.9137, 3.1713, 6.4391):
            hidden = hidden_from(layout, eye, points, models.but(target=height))
            assert ((least >= height) == hidden).all(), seed


@pytest.mark.parametrize(
    ("rule", "seen"), [("flat", []), ("levels", [23, 40]), ("true", [40]), ("areas", [40])]
)
def test_a_model_on_a_hill_sees_over_a_wall_but_for_the_dead_ground(rule, seen):
    layout = board(block(10, 24, 8, 8, "hill"), block(20, 24, 1, 20, part={"height": 3}))
    scene = Scene(layout, SightOptions(rule=rule))
    assert [x for x in (23, 40) if not scene.find_blocking_pieces((10, 24), (x, 24))] == seen


def test_low_rubble_hides_only_what_is_lower():
    layout = board(block(36, 24, 72, 2, "ruin", part={"height": 1}))
    hidden = [api.analyse(layout, step=3, height=each).sides[0].hidden for each in (1, 12)]
    assert hidden == [100, 0]
    assert api.analyse(layout, step=3, height=12, sight="areas").sides[0].hidden == 100


def test_parts_that_touch_in_one_piece_or_share_an_area_are_seen_out_of_as_one():
    def is_seen_out_of(*pieces):
        return not Scene(board(*pieces)).find_blocking_pieces((20, 25), (20, 5))

    halves = [block(20, y, 10, 4, "ruin") for y in (20, 24)]
    assert not is_seen_out_of(*halves)
    assert is_seen_out_of(assemble_piece("Ruin", [half.table_parts[0] for half in halves]))
    assert is_seen_out_of(*(block(20, y, 10, 4, "ruin", part={"area": "a"}) for y in (20, 24)))


@pytest.mark.parametrize(("game", "seen"), [("40k-11", [14.6, 15.4, 17]), ("40k-10", [17])])
def test_a_base_sees_out_of_an_area_as_its_game_says(game, seen):
    layout = board(block(20, 24, 10, 10, "ruin")).but(game=game)

    def sees(x, target):
        view = view_overlay(layout, OverlayRequest("view", base="32", eye=(x, 24)))
        return not shapely.intersects_xy(view.shade, target, 24)

    assert [x for x in (13, 14.6, 15.4, 17) if sees(x, 40)] == seen
    assert sees(15.4, 5)


def test_nothing_is_seen_along_the_seam_of_two_ruins():
    layout = board(block(20, 18, kind="ruin"), block(20, 22, kind="ruin"))
    assert Scene(layout).find_blocking_pieces((10, 20), (30, 20))
    assert not Scene(layout).find_blocking_pieces((10, 20), (18, 20))


def test_cover_is_had_in_a_part_behind_a_wall_or_through_over_two_inches():
    layout = board(
        block(20, 10, 6, 6, "rough"),
        block(20, 20, 1, 6, "obstacle"),
        block(20, 30, 1.5, 6, "rough"),
    )
    saves = [
        getattr(cover_for(layout, (10, y), (x, y)), "cover", None)
        for x, y in ((18, 10), (30, 10), (22, 20), (30, 30))
    ]
    assert saves == [5, 5, 4, None]


@pytest.mark.parametrize("table", ["16x12in", "17x13in", "20x15in"])
@pytest.mark.parametrize("astray", [0, 0.01])
def test_pieces_opposite_each_other_agree_with_a_line_test(table, astray):
    """The second of each pair takes its lines from the first, unless it is astray or of another height."""
    bare = board(table=table)
    pieces = [block(4, 3.5, 4, 2, "wood", 30), block(12, 3, 3, 1.5), block(3, 9, 2, 2)]
    twins = [piece.turned(180, bare.table.centre).moved(astray, 0) for piece in pieces]
    twins[-1] = twins[-1].but(parts=(twins[-1].parts[0].but(height=1),))
    layout, models = board(*pieces, *twins, table=table), SightOptions(2, None, False, "flat")
    assert (hidden_pairs(layout, models) == plainly(layout, grid(layout), models)).all()
