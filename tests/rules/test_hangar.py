import pytest
import shapely

from terrain_editor import api
from terrain_editor.model.base.geometry import polygons_in
from terrain_editor.rulesets import playing
from terrain_editor.sheets.measurements import measure_placements
from tests.boards import assert_on_table_and_apart, block, board, errors
from tests.sheets.test_setup_sheet import printed


def with_hangar(*pieces, seed=1, **settings):
    bare = board(*pieces, crates="hangar", **settings)
    return playing.start_add_on(bare.but(progress=bare.progress.but(seed=seed)), "crates")


@pytest.mark.parametrize("seed", [1, 23, 31])
def test_a_hangar_has_a_floor_walls_three_doors_and_crates_indoors(seed):
    layout = with_hangar(seed=seed)
    floor, walls, *crates = layout.pieces
    assert not api.check(layout)
    assert {(part.ground, part.sight) for part in walls.parts} == {("impassable", "solid")}
    assert len(crates) > 10
    assert all(floor.footprint.buffer(0.01).covers(each.footprint) for each in crates)
    doors = walls.footprint.convex_hull.exterior.difference(walls.footprint.buffer(1e-3))
    widths = sorted(round(each.length, 1) for each in shapely.line_merge(doors).geoms)
    assert widths == [2, 2, 7.5]
    # A 40 mm base gets in at every door and down every aisle.
    taken = shapely.union_all([each.footprint for each in (walls, *crates)])
    assert len(polygons_in(layout.table.shape.difference(taken.buffer(0.78)))) == 1


def test_a_hangar_has_the_size_that_is_asked_for():
    layout = with_hangar(**{"hangar-width": 16, "hangar-depth": 10})
    assert layout.pieces[1].footprint.convex_hull.area == pytest.approx(160)


def test_it_shrinks_to_fit_or_says_why_not():
    tight = with_hangar(block(36, 8, 72, 16), block(36, 40, 72, 16))
    assert "not 20 × 14 in: the terrain leaves no room" in tight.progress.log[-1].text
    with pytest.raises(api.TerrainError, match="no room for a hangar"):
        with_hangar(block(36, 24, 64, 40))


@pytest.mark.sweep
@pytest.mark.parametrize("rules", ["battle-book", "scatter", "impetus"])
@pytest.mark.parametrize("table", ["6x4", "8x4"])
@pytest.mark.long_cases("8x4")
def test_a_board_is_rolled_round_one_of_the_full_size(rules, table, seeds):
    for seed in seeds(20):
        settings = {"crates": "hangar"}
        layout = api.generate(rules, table=table, seed=seed, add=["crates"], settings=settings)
        assert not errors(layout), seed
        assert_on_table_and_apart(layout)
        assert layout.pieces[1].footprint.convex_hull.area == pytest.approx(20 * 14)


def test_it_prints_as_one_row_with_its_crates_to_fetch(tmp_path):
    layout = with_hangar()
    [page] = printed(layout, tmp_path)
    assert len(measure_placements(layout)) == 1
    for expected in ("1 × Hangar, 20 × 14", " large metal crate", "crates inside by eye"):
        assert expected in " ".join(page)


@pytest.mark.parametrize(
    ("length", "depth", "said"),
    [
        (20, 14, ""),
        (
            5,
            4,
            "The hangar is 9 × 6 in, not 5 × 4 in: its doors and crates need at least 9 × 6 in.",
        ),
    ],
)
def test_only_a_hangar_of_another_size_has_something_to_say(length, depth, said):
    layout = with_hangar(**{"hangar-width": length, "hangar-depth": depth})
    assert playing.describe_shortfalls(layout) == said
