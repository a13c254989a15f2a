"""Sight from base to base, against many lines that are each tried in the plainest way."""

from random import Random

import numpy as np
import pytest
import shapely

from terrain_editor import api
from terrain_editor.analysis.armies.sightlines import Sightlines
from terrain_editor.analysis.armies.views import ground_seen_by_any
from terrain_editor.model import Sight
from tests.armies import with_unit
from tests.boards import block, board, footprint

WALL = {"sight": Sight.SOLID, "height": 5}
AREA = {"sight": Sight.OBSCURING, "height": 5}


def sees(layout):
    return {(each.viewer, each.target): each.sees for each in api.sight(layout)}


def duel(*pieces, game="40k-11", first=(10, 20), second=(40, 20), **details):
    return with_unit(
        with_unit(board(*pieces).but(game=game), 1, first, **details), 2, second, **details
    )


def both_ways(layout):
    found = sees(layout)
    return found["u1-1", "u2-1"], found["u2-1", "u1-1"]


def sampled(layout, viewer, target, margin):
    """With every piece `margin` larger, and 90 points round each base."""
    rims = [
        shapely.get_coordinates(
            shapely.line_interpolate_point(
                m.footprint.exterior, np.arange(90) / 90, normalized=True
            )
        )
        for m in (viewer, target)
    ]
    starts, ends = np.repeat(rims[0], 90, axis=0), np.tile(rims[1], (90, 1))
    is_clear = np.ones(len(starts), bool)
    for piece in layout.pieces:
        part, shape = piece.parts[0], footprint(piece)
        is_area = part.sight is Sight.OBSCURING
        if is_area and (shape.intersects(viewer.footprint) or shape.intersects(target.footprint)):
            continue
        top = 99 if is_area else part.height
        shares = np.linspace(0, 1, 2001)
        low = shares[viewer.height + shares * (target.height - viewer.height) <= top]
        if len(low):
            stretches = np.stack([starts + (ends - starts) * each for each in (low[0], low[-1])], 1)
            grown = shape.buffer(margin)
            shapely.prepare(grown)
            is_clear &= ~shapely.intersects(grown, shapely.linestrings(stretches))
    return is_clear.any()


@pytest.mark.sweep
def test_base_to_base_agrees_with_dense_sampling_but_for_grazing_lines(seeds):
    verdicts = []
    for seed in seeds(24, quick=1):
        chance = Random(seed)

        def spot(chance=chance):
            return chance.uniform(15, 50), chance.uniform(8, 38)

        pieces = [
            block(
                *spot(),
                chance.uniform(2, 7),
                chance.uniform(0.4, 4),
                angle=chance.uniform(0, 180),
                part=part,
            )
            for part in [AREA, WALL, WALL | {"height": 2.7}, WALL | {"height": 1}] * 4
        ]
        layout = board(*pieces).but(game="40k-11")
        for player in (1, 2) * 4:
            base, height = (
                chance.choice(["25", "40", "90", "120x92", "100x50 square"]),
                chance.choice([2, 2, 3.5]),
            )
            layout = with_unit(
                layout, player, spot(), base, angle=chance.uniform(0, 360), height=height
            )
        found, models = sees(layout), {each.id: each for each in layout.models}
        for (viewer, target), is_seen in found.items():
            if models[viewer].player == 1:
                margin = -0.05 if is_seen else 0.005
                assert sampled(layout, models[viewer], models[target], margin) == is_seen, (
                    seed,
                    viewer,
                    target,
                )
                assert found[target, viewer] == is_seen
                verdicts.append(is_seen)
    assert 0.2 < np.mean(verdicts) < 0.8


@pytest.mark.parametrize(("gap", "is_seen"), [(0.01, True), (0, False)])
def test_the_narrowest_slit_is_found_but_a_seam_is_not_one(gap, is_seen):
    halves = block(25, 15.3, 1, 10, part=WALL), block(25, 25.3 + gap, 1, 10, part=WALL)
    assert both_ways(duel(*halves)) == (is_seen, is_seen)


@pytest.mark.parametrize(
    ("game", "x", "wanted"),
    [
        ("40k-11", 21.3, (False, False)),
        ("40k-11", 21.5, (True, True)),
        ("40k-10", 21.5, (False, True)),
        ("40k-10", 23, (True, True)),
    ],
)
def test_a_toe_in_an_area_works_both_ways_unless_the_game_asks_for_all_of_the_base(game, x, wanted):
    assert both_ways(duel(block(25, 20, 6, 12, part=AREA), game=game, first=(x, 20))) == wanted


@pytest.mark.parametrize(("x", "is_seen"), [(28.4, True), (25, False)])
def test_some_of_the_base_must_be_within_a_wood_s_depth(x, is_seen):
    wood = block(25, 20, 12, 20, part=AREA | {"depth": 2.0})
    assert both_ways(duel(wood, game="classic", first=(x, 20))) == (is_seen, is_seen)


def test_ranks_see_only_to_their_front_and_other_units_block_them():
    layout = duel(game="kings-of-war", base="100x80 square", angle=90)
    assert both_ways(layout) == (True, False)
    assert both_ways(with_unit(layout, 1, (25, 20), "200x80 square", angle=90))[0] is False
    assert both_ways(with_unit(layout, 1, (25, 20), "200x80 square", angle=90, height=1))[0] is True


def test_distance_is_between_the_rims():
    assert api.sight(duel())[0].distance == pytest.approx(30 - 32 / 25.4, abs=0.001)


def test_the_ground_that_a_base_sees_ends_at_the_lines_from_its_rim():
    layout = duel(block(20, 20, 0.1, 6, part=WALL), base="100")
    sight = Sightlines(layout)
    view = ground_seen_by_any(sight, [sight.figure(layout.models[0])], 2, 32)
    # From its centre the shadow at x = 40 would reach y = 29; from its rim, only 25.1.
    assert [view.contains(shapely.Point(40, y)) for y in (20, 24.8, 25.4)] == [False, False, True]
