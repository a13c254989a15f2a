"""The placer, against plain geometry that knows nothing of its maps."""

from random import Random

import numpy as np
import pytest
import shapely

from terrain_editor import api
from terrain_editor.placement.placer import Placer, forbid
from terrain_editor.placement.poses import Poses, propose_anywhere
from terrain_editor.placement.space.clearance import Cells, ClearanceMap, Obstacle
from terrain_editor.placement.space.room import Room
from tests.boards import block, board, footprint

ANGLES = range(0, 360, 15)


def scene(seed):
    """A rolled board with a line to keep away from, and a piece of random size to put on it."""
    chance = Random(seed)
    layout = api.generate(seed=seed, settings={"scenery": "off", "coverage": 10})
    line = shapely.LineString([(0, chance.uniform(0, 48)), (72, chance.uniform(0, 48))])
    room = Room.among_terrain(layout).narrow_to(shapely.box(0, 0, 60, 48)).keep_away(2, line)
    piece = block(0, 0, chance.uniform(1, 9), chance.uniform(1, 6))
    poses = propose_anywhere(room, 300, ANGLES, chance)
    terrain = shapely.union_all([footprint(other) for other in layout.terrain])

    def spare(placed, gap):
        """By how much a piece is inside all the limits; negative if it breaks one."""
        shape = footprint(placed)
        left, top, right, bottom = shape.bounds
        edges = min(left, top, 72 - right, 48 - bottom, 60 - placed.x)
        return min(edges, shape.distance(terrain) - gap, shape.distance(line) - 2)

    return room, piece, poses, spare


@pytest.mark.parametrize("seed", range(5))
def test_every_place_is_legal_and_the_first_is_the_best_that_plainly_fits(seed):
    room, piece, poses, spare = scene(seed)
    gap = (0.05, 1, 2.5)[seed % 3]
    found = list(
        Placer(room, [lambda candidates: candidates.poses.x], gap).find_places(piece, poses)
    )
    assert found
    assert min(spare(placed, gap) for placed in found) > -0.002
    assert [placed.x for placed in found] == sorted((placed.x for placed in found), reverse=True)
    every = [poses.apply(index, piece) for index in range(len(poses))]
    assert found[0].x >= max(placed.x for placed in every if spare(placed, gap) > 0.5)


@pytest.mark.parametrize("seed", range(5, 8))
def test_sifting_keeps_what_plainly_fits_and_drops_most_of_the_rest(seed):
    room, piece, poses, spare = scene(seed)
    spares = np.array([spare(poses.apply(index, piece), 1) for index in range(len(poses))])
    is_kept = np.zeros(len(poses), bool)
    is_kept[Placer(room, gap=1).sift(piece, poses)] = True
    assert is_kept[spares > 0.5].all()
    assert is_kept[spares < -0.5].mean() < 0.05


def test_a_new_habit_is_one_small_scorer():
    def beside_water(candidates):
        lakes = shapely.union_all([lake.footprint for lake in candidates.layout.of_kind("lake")])
        return -shapely.distance(lakes, shapely.points(candidates.centres))

    lake, mill = block(55, 12, 10, 8, "lake"), block(0, 0, 4, 3)
    room = Room.among_terrain(board(lake, rules=""))

    def gaps(scorers):
        for seed in range(10):
            poses = propose_anywhere(room, 600, ANGLES, Random(seed))
            yield footprint(Placer(room, scorers).find_place(mill, poses)).distance(footprint(lake))

    assert all(0 < gap < 2 for gap in gaps([beside_water]))
    assert np.median(list(gaps([]))) > 10


def test_a_forbidden_pose_is_never_taken_and_slow_scorers_choose_among_the_best():
    def south_of_the_middle(candidates):
        return forbid(candidates.poses.y < 24) - candidates.poses.y

    room, piece = Room.among_terrain(board(rules="")), block(0, 0, 2, 2)
    poses = Poses.at([(x, y) for x in range(2, 42) for y in (10, 30, 40)])
    placer = Placer(
        room, [south_of_the_middle], slow_scorers=[lambda best: best.poses.x + 9 * best.poses.y]
    )
    assert placer.find_place(piece, poses).centre == pytest.approx((41, 30))
    assert placer.find_place(piece, Poses.at([(20, 10)])) is None


@pytest.mark.parametrize("seed", range(3))
def test_a_clearance_map_is_near_the_true_distance_and_negative_inside(seed):
    layout = api.generate(seed=seed, settings={"scenery": "off"})
    shapes = [footprint(piece) for piece in layout.terrain]
    terrain = shapely.union_all(shapes)
    clearance = ClearanceMap.blank(Cells.of_table(layout.table)).with_obstacles(
        map(Obstacle, shapes)
    )
    points = np.random.default_rng(seed).uniform(0, (72, 48), (1500, 2))
    true = shapely.distance(terrain.boundary, shapely.points(points))
    true[shapely.contains_xy(terrain, *points.T)] *= -1
    errors = np.abs(clearance.measure(*points.T) - true)[true < 3]
    assert np.quantile(errors, 0.95) < 0.25
    assert errors.max() < 0.8
