"""Boards as places. Every figure here is worked out by plain geometry on the finished board."""

import statistics
from itertools import combinations

import pytest
import shapely

from terrain_editor import api
from terrain_editor.editing.courses import with_crossing
from terrain_editor.library.themes import theme_names
from terrain_editor.model import Progress, TerrainError
from terrain_editor.placement.scenery.scenery import (
    add_scenery_on_request,
    clear_scenery_under,
    without_scenery,
)
from tests.boards import block, board, corners, course, errors, footprint
from tests.rules.faults import BUILT, roads


def assert_roads_go_round(layout):
    parts = [
        (part.kind, shapely.Polygon(corners(piece, part.outline)))
        for piece in layout.terrain
        for part in piece.parts
    ]
    decks = shapely.union_all([shape for kind, shape in parts if kind == "crossing"])
    terrain = shapely.union_all([shape for kind, shape in parts if kind != "road"]).difference(
        decks
    )
    assert all(footprint(road).intersection(terrain).area < 0.01 for road in roads(layout))
    if roads(layout):
        network = shapely.union_all([footprint(road).buffer(0.05) for road in roads(layout)])
        assert all(
            each.intersects(layout.table.shape.exterior) for each in shapely.get_parts(network)
        )


@pytest.mark.sweep
@pytest.mark.parametrize("theme", theme_names())
@pytest.mark.long_cases("arctic", "jungle", "wasteland")
def test_roads_come_in_from_the_edges_pass_the_buildings_and_go_round_terrain(theme, seeds):
    boards = [api.generate(table="8x4", seed=seed, theme=theme) for seed in seeds(30, quick=3)]
    passed = []
    for layout in boards:
        assert not errors(layout)
        assert_roads_go_round(layout)
        if buildings := layout.of_kind(*BUILT):
            gaps = (footprint(a).distance(footprint(b)) for a in buildings for b in roads(layout))
            passed.append(min(gaps, default=99) <= 4)
    assert statistics.mean(bool(roads(layout)) for layout in boards) >= 2 / 3
    assert statistics.mean(passed) >= 3 / 4


@pytest.mark.sweep
def test_pieces_lie_beside_what_they_belong_with(seeds):
    beside, between_rivers = [], []
    for seed in seeds(200, quick=8):
        layout = api.generate(table="8x4", seed=seed, shelf="any", settings={"scenery": "off"})
        for wood in layout.of_kind("wood"):
            others = [
                each
                for each in layout.of_kind("hill", "wood", "river", "stream", "lake")
                if each is not wood
            ]
            beside.append(any(footprint(wood).distance(footprint(each)) < 1.5 for each in others))
        for first, second in combinations(layout.of_kind("river", "stream")[:2], 2):
            between_rivers.append(footprint(first).distance(footprint(second)))
    assert statistics.mean(beside) > 0.7
    assert statistics.median(between_rivers) > 12


@pytest.mark.sweep
@pytest.mark.parametrize("table", ["8x4", "6x4"])
def test_scatter_takes_up_a_quarter_of_the_table(table, seeds):
    boards = [
        api.generate("scatter", table, seed, settings={"scenery": "off"}) for seed in seeds(200)
    ]
    shares = [
        sum(footprint(each).convex_hull.area for each in one.terrain) / one.table.area
        for one in boards
    ]
    assert 0.22 <= statistics.mean(shares) <= 0.28


@pytest.mark.parametrize("rules", ["battle-book", "scatter", "impetus"])
def test_scenery_changes_neither_the_terrain_nor_the_measures(rules):
    dressed = api.generate(rules, seed=5)
    bare = api.generate(rules, seed=5, settings={"scenery": "off"})
    assert dressed.of_kind("decoration")
    assert bare.pieces == without_scenery(dressed).pieces
    assert api.analyse(dressed, step=3) == api.analyse(bare, step=3)


def test_where_a_road_counts_in_the_game_only_the_dice_give_one():
    assert not any(roads(api.generate("impetus", seed=seed)) for seed in range(5))


@pytest.mark.parametrize("seed", range(4))
def test_a_board_made_by_hand_gets_a_road_over_its_bridge(seed):
    river = with_crossing(course((36, 0), (33, 24), (36, 48)), (34, 14), "Bridge")
    layout = board(
        river, block(15, 22, 6, 4), block(55, 30, 6, 4), block(20, 36, 9, 7, "wood"), rules=""
    )
    dressed = add_scenery_on_request(layout.but(progress=layout.progress.but(seed=seed)))
    assert roads(dressed)
    assert_roads_go_round(dressed)
    assert dressed.pieces[:4] == layout.pieces


def test_a_board_that_no_plan_suits_gets_a_road_through_its_one_gap():
    cliffs = block(36, 20, 40, 40, "lake"), block(36, 46.5, 40, 3, "lake")
    layout = board(*cliffs, block(8, 20, 6, 4), rules="")
    dressed = add_scenery_on_request(layout.but(progress=Progress(seed=1)))
    assert roads(dressed)
    assert_roads_go_round(dressed)


def test_a_theme_that_says_nothing_of_neighbours_or_scenery_still_works(tmp_path):
    (tmp_path / "moor.toml").write_text(
        'name = "Moor"\n'
        'table = [{ rolls = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], name = "Tor", pieces = ["tor"] }]\n'
        'pieces = { tor = { name = "Tor", kind = "hill" } }\n'
    )
    layout = api.generate(seed=1, theme=tmp_path / "moor.toml")
    assert ({piece.kind for piece in layout.pieces}, errors(layout)) == ({"hill"}, [])


def test_with_a_collection_only_owned_scenery_is_used(tmp_path):
    path = tmp_path / "box.csv"
    path.write_text("name,kind,width,depth,quantity\nKnoll,hill,8,6,8\nBarn,building,6,4,3\n")
    layout = api.generate(seed=2, collection=path)
    assert not layout.of_kind("decoration")
    with pytest.raises(TerrainError, match="Your collection has no more"):
        add_scenery_on_request(layout)
    path.write_text(path.read_text() + "Cobbles,road,12,3,9\nOak tree,scenery,2,2,3\n")
    layout = api.generate(seed=2, collection=path)
    names = [piece.parts[0].item for piece in layout.of_kind("decoration")]
    assert (set(names), names.count("Oak tree"), errors(layout)) == ({"Cobbles", "Oak tree"}, 3, [])
    assert sum(shapely.LineString(road.parts[0].path).length for road in roads(layout)) <= 9 * 12


def test_a_dry_bed_has_no_blue_ford_and_nobody_fords_a_chasm():
    without = "hill wood rough lake stream building ruin obstacle"
    settings = {"without": without, "scenery": "off"}
    boards = (
        api.generate(table="4x4", seed=seed, theme="desert", settings=settings) for seed in range(6)
    )
    pairs = {
        (piece.name, part.look)
        for each in boards
        for piece in each.pieces
        for part in piece.parts[1:]
    }
    assert pairs == {("Wadi", "dry-ford"), ("Canyon", "bridge")}


def test_a_road_that_a_search_moves_a_piece_onto_is_laid_anew():
    layout = add_scenery_on_request(
        board(block(15, 22, 6, 4), rules="").but(progress=Progress(seed=1))
    )
    on_the_road = footprint(roads(layout)[0]).representative_point()
    after = clear_scenery_under(
        layout.with_pieces([layout.pieces[0].at((on_the_road.x, on_the_road.y))]), ["p1"]
    )
    assert roads(after)
    assert_roads_go_round(after)


def test_adding_scenery_again_takes_up_a_yard_that_its_house_has_left():
    layout = add_scenery_on_request(
        board(block(15, 22, 6, 4), rules="").but(progress=Progress(seed=1))
    )
    again = add_scenery_on_request(layout.with_pieces([layout.pieces[0].at((55, 8))]))
    yards = [each for each in again.of_kind("decoration") if each.parts[0].look == "yard"]
    assert [footprint(yard).contains(shapely.Point(55, 8)) for yard in yards] == [True]
    assert_roads_go_round(again)
