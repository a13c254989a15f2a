"""The estimates by which a search chooses its moves, against plain geometry and the real measures."""

from random import Random

import numpy as np
import pytest
import shapely
from shapely import affinity

from terrain_editor import api
from terrain_editor.analysis.sight.survey import Grid, Survey, shared_survey
from terrain_editor.editing.symmetry import symmetric_image_of, sync_twins
from terrain_editor.placement.poses import Poses
from terrain_editor.search.combining import PieceOptions, list_combinations
from terrain_editor.search.forecast.figures import Metric
from terrain_editor.search.forecast.forecaster import Forecaster
from terrain_editor.search.forecast.silhouette import Lines, Silhouette
from terrain_editor.search.room.evening import with_even_ground
from terrain_editor.search.variations import make_variation
from tests.boards import block, board, errors

WEDGE = shapely.Polygon([(26, 18), (37, 19), (35, 24), (27, 26)])
ORIGIN = 30, 20
SAMPLING_ERROR = 1.6  # Points: about the standard error of a share of 1,200 lines.
PLACES = [(30, 20, 0), (12, 30, 90), (50, 14, 215), (40, 36, -15)]


def posed(x, y, turn):
    turned = affinity.rotate(WEDGE, turn, ORIGIN)
    return affinity.translate(turned, x - ORIGIN[0], y - ORIGIN[1])


def test_a_silhouette_holds_the_points_and_cuts_the_lines_that_the_shape_does():
    rows = np.array(PLACES, float)
    silhouette = Silhouette(WEDGE, ORIGIN, Poses.at(rows[:, :2], rows[:, 2]))
    starts, ends = np.random.default_rng(1).random((2, 600, 2)) * (72, 48)
    lines = shapely.linestrings(np.stack([starts, ends], axis=1))
    held, cut = silhouette.holds(starts), silhouette.cuts(Lines.between(starts, ends))
    for column, place in enumerate(PLACES):
        shape = posed(*place)
        core, halo = shape.buffer(-0.6), shape.buffer(1.5)
        assert held[shapely.contains_xy(core, starts), column].all()
        assert not held[~shapely.contains_xy(halo, starts), column].any()
        has_ends_clear = ~shapely.contains_xy(halo, starts) & ~shapely.contains_xy(halo, ends)
        crossing = has_ends_clear & shapely.intersects(core, lines)
        assert crossing.sum() > 20
        assert cut[crossing, column].all()
        assert not cut[~shapely.intersects(halo, lines), column].any()


def leads(layout):
    first, second = api.analyse(layout).sides
    names = "cover", "room", "hidden", "view", "reach"
    return np.array([getattr(first, name) - getattr(second, name) for name in names])


def farmland():
    return board(
        block(20, 30, 12, 8, "wood"),
        block(50, 16, 10, 7, "building"),
        block(52, 34, 12, 9, "hill"),
        block(8, 14, 8, 6, "rough"),
        rules="",
    )


@pytest.mark.parametrize("index", range(4))
def test_a_forecast_is_near_what_the_move_then_measures(index):
    layout = farmland()
    piece = layout.terrain[index]
    places = np.array([(34, 8, 0), (30, 40, 90), (45, 25, 15), (64, 24, 0)], float)
    shifts = places - (piece.x, piece.y, 0)
    forecast = Forecaster(Survey(Grid(layout.table, 1))).forecast(layout, piece, shifts)
    moved = (piece.turned(turn).moved(across, down) for across, down, turn in shifts)
    measured = np.array([leads(layout.with_pieces([new])) for new in moved]) - leads(layout)
    assert np.abs(measured).max() > 3
    assert forecast[:, : Metric.CUT_OFF] == pytest.approx(measured, abs=SAMPLING_ERROR, rel=0.2)


@pytest.mark.parametrize("symmetry", ["turn", "north-south"])
def test_a_forecast_of_twins_is_near_what_moving_both_measures(symmetry):
    wood = block(22, 33, 12, 7, "wood", 15).but(id="wood", twin="twin")
    twin = symmetric_image_of(wood, symmetry, board().table).but(id="twin", twin="wood")
    layout = board(rules="").with_pieces([wood, twin]).but(symmetry=symmetry)
    shifts = np.array([(12, -3, 0), (-12, 8, 60)], float)
    forecast = Forecaster(Survey(Grid(layout.table, 1))).forecast(layout, wood, shifts)
    moved = (wood.turned(turn).moved(across, down) for across, down, turn in shifts)
    boards = [layout, *(sync_twins(layout, layout.with_pieces([new])) for new in moved)]
    before, *after = (api.analyse(each).visible for each in boards)
    assert max(abs(visible - before) for visible in after) > 5
    assert before + forecast[:, Metric.VISIBLE] == pytest.approx(after, abs=SAMPLING_ERROR)
    assert forecast[:, : Metric.CUT_OFF] == pytest.approx(0, abs=2 * SAMPLING_ERROR)  # One each.


def test_two_moves_that_each_make_things_worse_are_found_to_help_together():
    def options(x, *effects):
        piece, count = block(x, 10), len(effects)
        poses = Poses.at([(x, 20 + row) for row in range(count)])
        return PieceOptions(piece, poses, np.array(effects, float)[:, None], np.zeros(count))

    def pricing(figures):
        return np.abs(figures).sum(axis=(-2, -1))

    first, second = options(10, (2, 2), (-5, 9)), options(40, (3, 1), (1, -9))
    [best, *_] = list_combinations([first, second], np.array([[4.0, 0]]), pricing, bar=1, most=2)
    assert [(chosen.options.piece.x, chosen.row) for chosen in best] == [(10, 1), (40, 1)]
    assert not list_combinations([first, second], np.array([[4.0, 0]]), pricing, bar=4, most=1)


def test_cover_that_is_all_on_one_side_is_shared_out_before_any_sight_is_measured():
    woods = board(*(block(x, 32, 10, 8, "wood") for x in (10, 27, 44, 61)), rules="")
    even = with_even_ground(woods, Random(1))
    assert abs(leads(woods)[0]) > 20
    assert abs(leads(even)[0]) <= 2
    assert not errors(even)


def test_a_seed_gives_one_board_whatever_was_searched_before():
    shared_survey.cache_clear()
    first = api.generate(seed=7, fair=True)
    make_variation(first, 1)
    assert api.generate(seed=7, fair=True) == first


def test_a_forecast_knows_that_the_walks_follow_an_area_that_is_an_objective():
    home = block(30, 20, 8, 6, "ruin")
    layout = board(home.but(parts=(home.parts[0].but(objective="centre"),)), rules="")
    [[change]] = Forecaster(None).forecast(layout, layout.terrain[0], np.array([(0, 5, 0)]))[
        :, [Metric.REACH]
    ]
    assert change == pytest.approx(
        -10
    )  # Five inches nearer the south zone, and further from the north.
