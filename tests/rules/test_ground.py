import math
from functools import cache

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from terrain_editor import api
from terrain_editor.editing.arranging import move_things
from terrain_editor.library.missions.deployment import deploy, redeploy
from terrain_editor.library.missions.known import deployment_maps
from terrain_editor.model import Layout, Table
from terrain_editor.placement.places import find_nearest_place
from terrain_editor.placement.space.room import Room
from terrain_editor.rules.checks.findings import agree
from tests.boards import block, board, broken, corners, course, footprint


@pytest.mark.parametrize(
    ("x", "rules"), [(2, []), (1.995, []), (1.98, ["off-table"]), (-9, ["off-table"])]
)
def test_off_table(x, rules):
    assert broken(board(block(x, 20))) == rules


@pytest.mark.parametrize(
    ("x", "rules"), [(24, []), (23.991, []), (23.98, ["overlap"]), (20, ["overlap"])]
)
def test_overlap(x, rules):
    assert broken(board(block(20, 20), block(x, 20))) == rules


def test_touching_is_fine_at_every_angle():
    for angle in range(360):
        first = block(30, 20, angle=angle)
        assert not broken(board(first, block(*corners(first, [(4, 1)])[0], angle=angle)))


def test_a_piece_may_stand_wholly_on_a_hill_but_in_nothing_else():
    assert broken(board(block(20, 20, 8, 8, "hill"), block(20, 20))) == []
    assert broken(board(block(20, 20, 8, 8, "hill"), block(23, 20))) == ["overlap"]
    assert broken(board(block(20, 20, 8, 8, "wood"), block(20, 20))) == ["overlap"]


def test_roads_objectives_and_decoration_lie_over_anything():
    road = course((20, 0), (20, 48), kind="road")
    assert not broken(
        board(
            block(20, 20), road, block(20, 20, kind="objective"), block(20, 20, kind="decoration")
        )
    )


def test_an_agreed_overlap_survives_moving_and_returns_when_it_grows():
    layout = board(block(20, 20), block(22, 20))
    layout = agree(layout, api.check(layout))
    assert not broken(move_things(layout, ["p1", "p2"], 7, 3))
    assert not broken(move_things(layout, ["p2"], 1, 0))
    assert broken(move_things(layout, ["p2"], -0.25, 0)) == ["overlap"]


@pytest.mark.parametrize(("x", "rules"), [(1, []), (0, []), (-0.1, ["off-table"])])
def test_players_may_agree_to_an_overhang_while_the_centre_is_on_the_table(x, rules):
    layout = board(block(1.5, 20))
    assert broken(move_things(agree(layout, api.check(layout)), ["p1"], x - 1.5, 0)) == rules


@pytest.mark.parametrize(("rules", "walk"), [("battle-book", math.inf), ("impetus", 12)])
def test_only_impetus_lets_a_road_cross_a_deep_river(rules, walk):
    river, road = course((0, 30), (72, 30)), course((36, 0), (36, 48), kind="road")
    layout = board(river, road, rules=rules, deployment="pitched-battle")
    assert (api.analyse(layout, step=6).sides[0].reach or math.inf) == pytest.approx(walk)


@pytest.mark.parametrize(
    ("name", "bounds"),
    [("dawn-of-war", (0, 0, 12, 60)), ("hammer-and-anvil", (0, 42, 44, 60))],
)
def test_maps_turn_with_a_portrait_table(name, bounds):
    layout = deploy(Layout(table=Table(44, 60)), name)
    assert layout.zone_of(1).bounds == bounds
    assert sum(layout.zone_of(1).contains(each.footprint) for each in layout.pieces) == 1


def test_a_locked_objective_outlasts_a_new_table_and_a_new_map():
    layout = board(deployment="dawn-of-war")
    held = layout.pieces[1].at((5, 5)).but(locked=True)
    layout = layout.with_pieces([held])
    for after in (
        redeploy(layout.but(table=Table(96, 48)), layout),
        deploy(layout, "tipping-point"),
    ):
        assert held in after.pieces
        assert sorted(piece.number for piece in after.pieces) == [1, 2, 3, 4, 5]


@pytest.mark.parametrize("rules", ["battle-book", "scatter", "impetus"])
def test_an_owned_item_has_one_ruling_whatever_rolled_it(rules, tmp_path):
    (tmp_path / "hills.csv").write_text("name,kind,width,depth,quantity\nKnoll,hill,8,6,20\n")
    boards = [
        api.generate(rules, seed=seed, collection=tmp_path / "hills.csv") for seed in range(4)
    ]
    parts = [part for layout in boards for piece in layout.terrain for part in piece.parts]
    assert {(part.ground, part.sight, part.height) for part in parts} == {("open", "obscuring", 2)}


def test_coverage_counts_shared_ground_once_and_only_on_the_table():
    layout = board(block(20, 20), block(22, 20), block(0, 40), block(50, 20, kind="decoration"))
    assert layout.coverage == pytest.approx(100 * (24 + 8) / (72 * 48))


@pytest.mark.parametrize("name", deployment_maps())
def test_zones_are_each_others_half_turn(name):
    layout = board(table="60x44in", deployment=name)
    first, second = layout.zone_of(1), layout.zone_of(2)
    assert shapely.affinity.rotate(first, 180, (30, 22)).symmetric_difference(second).area < 0.01
    assert first.centroid.y > 22.1 or first.centroid.x < 30
    inside = [
        sum(zone.contains(each.footprint) for each in layout.pieces) for zone in (first, second)
    ]
    plain = ("pitched-battle", "spearhead", "table-halves", "table-edges", "impetus")
    assert inside == ([0, 0] if name in plain else [1, 1])


@pytest.mark.parametrize(
    ("name", "settings", "bounds"),
    [
        ("pitched-battle", {}, (0, 36, 72, 48)),
        ("pitched-battle", {"edges": "short"}, (0, 0, 24, 48)),
        ("hammer-and-anvil", {}, (0, 0, 21.6, 48)),
        ("impetus", {}, (9.4488, 33.4488, 62.5512, 48)),
    ],
)
def test_zone_sizes(name, settings, bounds):
    assert board(deployment=name, **settings).zone_of(1).bounds == pytest.approx(bounds)


@cache
def rolled(seed):
    return api.generate(seed=seed, settings={"scenery": "off"})


@given(st.integers(0, 50), st.integers(0, 359), st.floats(0, 72), st.floats(0, 48))
def test_the_nearest_room_is_really_free(seed, angle, x, y):
    layout = rolled(seed)
    found = find_nearest_place(Room.among_terrain(layout), block(x, y, 5, 3, angle=angle))
    assert layout.table.shape.buffer(0.001).contains(footprint(found))
    assert not any(footprint(found).intersects(footprint(piece)) for piece in layout.pieces)
