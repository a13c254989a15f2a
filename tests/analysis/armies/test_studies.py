"""Shooting, reserves, advice and hiding."""

import numpy as np
import pytest
import shapely

from terrain_editor import api
from terrain_editor.analysis.armies.taking_cover import hide_unit
from terrain_editor.editing import arranging, plans
from terrain_editor.files.exchange.warhammer_40k.published import published_layouts
from terrain_editor.model import Ground, Sight
from tests.armies import INCH, faults, studied, with_unit
from tests.boards import block, board

WALL = {"sight": Sight.SOLID, "height": 5, "ground": Ground.IMPASSABLE}


def test_shooting_reaches_only_what_can_be_seen_after_the_move():
    layout = with_unit(board(block(20, 20, 1, 30, part=WALL)), 1, (10, 20), INCH, ranges=(12,))
    shot = studied(layout, "unit-shooting").overlay.regions[0].shape
    assert [shot.contains(shapely.Point(at)) for at in ((10, 38.7), (10, 39.3), (23, 20))] == [
        True,
        False,
        False,
    ]


def test_reserves_keep_their_distance():
    layout = with_unit(board().but(game="40k-11"), 1, (36, 4), INCH)
    anywhere, rim, _ = (each.shape for each in studied(layout, "unit-reserves").overlay.regions)
    points = shapely.points([(44.9, 4), (45.1, 4), (50, 7)])
    assert (anywhere.contains(points).tolist(), rim.contains(points).tolist()) == (
        [False, True, True],
        [False, True, False],
    )


def test_each_sort_of_advice():
    layout = with_unit(
        board(block(30, 42, 2, 2, part=WALL)).but(game="40k-11"),
        1,
        (10, 42),
        models=3,
        formation="line",
    )
    assert faults(layout) == {}
    assert faults(arranging.move_things(layout, ["u1-3"], 1.9, 0)) == {"out of coherency": ["u1-3"]}
    assert faults(arranging.move_things(layout, ["u1-3"], -0.5, 0)) == {
        "on another base": ["u1-2", "u1-3"]
    }
    assert faults(with_unit(layout, 1, (31, 42))) == {"on impassable ground": ["u2-1"]}
    outside = with_unit(layout, 1, (50, 36.3))
    assert (faults(outside), faults(plans.with_new_step(outside))) == (
        {"outside the zone": ["u2-1"]},
        {},
    )


@pytest.mark.parametrize("formation", ["block", "line", "cluster"])
@pytest.mark.parametrize("game", ["40k-11", "40k-10", "aos-4"])
def test_every_formation_holds_together(game, formation):
    for models in (1, 2, 7, 20):
        assert not faults(
            with_unit(board().but(game=game), 1, (36, 42), "32", models, formation=formation)
        )


@pytest.mark.sweep(long=True)
def test_a_hidden_unit_is_seen_by_no_model_in_the_enemy_s_zone(seeds):
    for seed in seeds(8):
        layout = api.load(f"40kdc:{published_layouts()[5 * seed].id}")
        zone = layout.zone_of(2).buffer(-0.64)
        layout = hide_unit(with_unit(layout, 1, (30, 22), models=5), "u1", "")
        assert not faults(layout)
        for at in shapely.line_interpolate_point(
            zone.boundary, np.arange(120) / 120, normalized=True
        ):
            layout = with_unit(layout, 2, (at.x, at.y))
        assert not any(each.sees for each in api.sight(layout))


def test_hiding_says_how_many_do_not_fit_and_can_be_from_one_enemy():
    screen = block(36, 41.5, 6, 0.5, part=WALL)
    layout = with_unit(board(screen).but(game="40k-11"), 1, (10, 42), models=20)
    with pytest.raises(api.TerrainError, match=r"1\d of its 20 models do not fit"):
        hide_unit(layout, "u1", "")
    layout = with_unit(
        with_unit(board(screen).but(game="40k-11"), 1, (10, 42), models=10), 2, (36, 3), move=3
    )
    layout = hide_unit(layout, "u1", "u2")
    for across in (-3, 0, 3):
        assert not any(
            each.sees for each in api.sight(arranging.move_things(layout, ["u2-1"], across, 0))
        )
