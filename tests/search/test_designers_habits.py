"""Boards of areas have their walls, roles and small areas where designers put them."""

from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest
import shapely
from shapely import affinity

from terrain_editor.api.boards import bare_board
from terrain_editor.files.exchange.warhammer_40k.published import (
    entries_with_letters,
    published_layout,
)
from terrain_editor.library.games import builtin_game
from terrain_editor.library.pieces.items import piece_of
from terrain_editor.model.game import FeatureSwap, Mounting
from terrain_editor.rulesets import playing
from tests.boards import errors
from tests.plain_boards import as_plain_board, count_shared_places

GAME = builtin_game("40k-11")
TABLE = shapely.box(0, 0, 60, 44)


def bare(deployment):
    return bare_board(None, None, None, deployment, {}, "40k-11")


@cache
def draft(seed):
    return playing.start(bare(GAME.deployments[seed % len(GAME.deployments)]), seed)


@cache
def plain_draft(seed):
    return as_plain_board(draft(seed))


@pytest.fixture
def boards(seeds):
    return [plain_draft(seed) for seed in seeds(240, quick=12)]


def with_role(boards, role):
    return [(board, area) for board in boards for area in board.areas if area.role == role]


def own_zone(board, area):
    return min(board.zones, key=area.shape.centroid.distance)


def corner_of(area, wall):
    """The index of the area's corner that the wall stands in."""
    return int(shapely.distance(shapely.points(area.corners), wall.shape).argmin())


@pytest.mark.sweep(long=True)
def test_a_home_has_one_tall_ruin_toward_the_middle_and_lies_wholly_in_its_zone(boards):
    homes = with_role(boards, "home")
    assert len(homes) == 2 * len(boards)
    for board, home in homes:
        [ruin] = home.ruins
        assert own_zone(board, home).contains(home.shape)
        assert ruin.shape.centroid.distance(TABLE.centroid) < np.hypot(*(home.centre - (30, 22)))


@pytest.mark.sweep
def test_two_tall_ruins_are_mostly_on_opposite_corners(boards):
    doubles = [area for board in boards for area in board.areas if len(area.ruins) == 2]
    apart = [
        abs(corner_of(area, area.ruins[0]) - corner_of(area, area.ruins[1])) for area in doubles
    ]
    assert len(doubles) == 2 * len(boards)
    assert apart.count(2) >= 0.8 * len(doubles)


@pytest.mark.sweep
def test_walls_vary_within_the_kit_and_stay_on_their_areas(boards):
    kit = Counter(f.name for item in GAME.pieces for f in item.features * item.quantity)
    for board in boards:
        assert Counter(wall.name for area in board.areas for wall in area.walls) == kit
        for area in board.areas:
            assert all(area.shape.buffer(0.01).contains(wall.shape) for wall in area.walls)
            assert all((a.shape & b.shape).area < 0.01 for a, b in combinations(area.walls, 2))
    homes = [home for _, home in with_role(boards, "home")]
    assert {home.ruins[0].name for home in homes} == {"Ruin CD", "Ruin EF"}
    assert len({round(home.walls[0].shape.distance(home.walls[1].shape), 1) for home in homes}) >= 4


@pytest.mark.sweep
def test_each_small_area_screens_the_zone_s_edge_or_is_one_move_out(boards):
    staged = 0
    for board in boards:
        zones = shapely.union_all(board.zones)
        small = [area.shape for area in board.areas if not area.is_large and not area.role]
        screens = shapely.get_parts(shapely.union_all(shapely.buffer(small, 0.15)))
        for screen in screens:
            assert screen.distance(TABLE - zones) < 4.25
            assert screen.distance(zones) < 7.5
        staged += any(not zones.buffer(4.5).contains(screen) for screen in screens)
    assert staged >= 0.8 * len(boards)


@pytest.mark.sweep
def test_on_a_diagonal_map_expansions_are_turned_to_the_enemy(boards):
    slants = {"crucible-of-battle": [], "search-and-destroy": []}
    for board, area in with_role(boards, "expansion"):
        slants.get(board.deployment, []).append(area.slant)
        if board.deployment == "crucible-of-battle":  # Its zones' edges run 30 across and 44 down.
            assert abs(area.along @ (30, 44)) > 0.995 * np.hypot(30, 44)
    assert all(np.mean(np.greater(some, 5)) >= 0.5 for some in slants.values())


@pytest.mark.sweep
def test_no_board_is_near_a_published_one(seeds):
    entries = entries_with_letters("ABC")[: len(seeds(45, quick=6))]
    for published in (as_plain_board(published_layout(entry.id)) for entry in entries):
        for seed in seeds(24, quick=12):
            assert count_shared_places(plain_draft(seed), published) <= 8


@pytest.mark.parametrize("deployment", ["dawn-of-war", "tipping-point"])
def test_on_a_small_table_a_home_is_something_that_fits_its_zone(deployment):
    layout = playing.start(bare_board(None, "44x30in", None, deployment, {}, "40k-11"), 1)
    homes = with_role([as_plain_board(layout)], "home")
    assert len(homes) == 2
    for board, home in homes:
        assert own_zone(board, home).contains(home.shape)
        assert len(home.ruins) < 2


@pytest.mark.parametrize("symmetry", ["mirrored", "none"])
def test_without_a_design_a_home_still_has_one_tall_ruin(symmetry):
    table = bare_board(None, None, None, None, {"symmetry": symmetry}, "40k-11")
    homes = with_role([as_plain_board(playing.start(table, 1))], "home")
    assert [len(home.ruins) for _, home in homes] == [1, 1]


def walls_in_own_frame(piece):
    return shapely.union_all([part.shape for part in piece.parts[1:]])


@pytest.mark.parametrize("seed", range(2))
def test_owned_pieces_keep_their_walls_and_are_never_mirrored(seed):
    layout = playing.start(bare("tipping-point").but(stock=GAME.pieces), seed)
    owned = {item.name: walls_in_own_frame(piece_of(item.but(quantity=1))) for item in GAME.pieces}
    assert not errors(layout)
    assert len(layout.terrain) == 16
    for piece in layout.terrain:
        assert walls_in_own_frame(piece).hausdorff_distance(owned[piece.name]) < 0.01
        assert piece.parts[0].objective != "home" or "EF, GH" not in piece.name


def test_a_collection_whose_large_areas_all_have_two_tall_ruins_still_gets_a_large_home():
    small = [item for item in GAME.pieces if item.width * item.depth < 40]
    stock = (GAME.pieces[0].but(quantity=6), *small)
    layout = playing.start(bare("hammer-and-anvil").but(stock=stock), 1)
    assert [home.sort for _, home in with_role([as_plain_board(layout)], "home")] == [
        "Large area"
    ] * 2


def test_a_twin_s_walls_are_the_half_turn_of_its_own():
    for seed in range(3):
        walls = shapely.union_all([w.shape for area in plain_draft(seed).areas for w in area.walls])
        assert walls.symmetric_difference(affinity.rotate(walls, 180, (30, 22))).area < 0.1


@pytest.mark.parametrize("share", [0, 1])
def test_the_rest_of_the_kit_agrees_with_the_ruin_on_a_locked_home(share):
    def game(share):
        swap = FeatureSwap(features=("Ruin CD", "Ruin EF"), share=share)
        return GAME.but(mounting=GAME.mounting.but(swaps=(swap,)))

    table = bare("dawn-of-war")
    first = playing.start(table.but(game=game(share)), 1)
    homes = [each.but(locked=True) for each in first.terrain if each.parts[0].objective == "home"]
    assert homes[0].name == ("Large area (EF, L)" if share else "Large area (CD, L)")
    second = playing.start(table.but(game=game(1 - share)).with_pieces(homes), 2)
    assert Counter(each.name for each in second.terrain) == Counter(
        each.name for each in first.terrain
    )


def test_a_swap_that_names_no_two_corner_ruins_changes_nothing():
    pairs = [("Ruin CD", "Nothing"), ("Ruin CD", "Tower"), ("Ruin EF", "Corner"), ("Ruin EF",) * 2]
    swaps = tuple(FeatureSwap(features=pair, share=1) for pair in pairs)
    layout = playing.start(
        bare("dawn-of-war").but(game=GAME.but(mounting=Mounting(swaps=swaps))), 1
    )
    assert {piece.name for piece in layout.terrain} == {item.name for item in GAME.pieces}
