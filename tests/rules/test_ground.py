import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from terrain_editor import api
from terrain_editor.model.editing import moved
from terrain_editor.rules.deployment import deployment_maps
from terrain_editor.rules.findings import agree
from terrain_editor.rules.room import Room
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
    assert not broken(moved(layout, ["p1", "p2"], 7, 3))
    assert not broken(moved(layout, ["p2"], 1, 0))
    assert broken(moved(layout, ["p2"], -0.25, 0)) == ["overlap"]


def test_nobody_can_agree_to_a_piece_off_the_table():
    layout = board(block(0, 20))
    assert broken(agree(layout, api.check(layout))) == ["off-table"]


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
    assert inside == ([1, 1] if layout.pieces else [0, 0])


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


@given(st.integers(0, 50), st.integers(0, 359), st.floats(0, 72), st.floats(0, 48))
def test_the_nearest_room_is_really_free(seed, angle, x, y):
    layout = api.generate(seed=seed)
    found = Room(layout).nearest(block(x, y, 5, 3, angle=angle))
    assert layout.table.shape.buffer(0.001).contains(footprint(found))
    assert not any(footprint(found).intersects(footprint(piece)) for piece in layout.pieces)
