"""Generated boards, checked against the rules by plain geometry that shares nothing with them."""

import math
import re
from collections import Counter
from itertools import combinations, pairwise

import pytest
import shapely

from terrain_editor import api
from terrain_editor.library.games import NO_GAME
from terrain_editor.library.themes import builtin_theme
from terrain_editor.rulesets import playing
from tests.boards import assert_on_table_and_apart, block, board, corners, errors, footprint


def assert_played_by_the_book(layout):
    assert not errors(layout)
    assert_on_table_and_apart(layout)
    width, depth = layout.table.width, layout.table.depth
    zone = shapely.box(0, depth / 2 - 12, width, depth / 2 + 12)
    outside = {1: [], 2: []}
    for piece in layout.terrain:
        shape, first = footprint(piece), piece.parts[0]
        if piece.kind in ("river", "stream"):
            line = shapely.LineString(corners(piece, first.path))
            assert all(
                layout.table.shape.boundary.distance(end) < 0.01 for end in line.boundary.geoms
            )
            crossings = [part.player for part in piece.parts[1:]]
            if piece.kind == "stream":
                assert len(crossings) <= 1
            else:
                assert (
                    crossings == [piece.player, 3 - piece.player][: 1 + (line.length > width / 2)]
                )
            inside = zone.intersects(line)
        else:
            assert (shape.centroid.y - depth / 2) * (1 if piece.player == 1 else -1) > -0.01
            if piece.kind != "obstacle":
                assert (
                    max(
                        math.dist(*pair)
                        for pair in combinations(shape.convex_hull.exterior.coords, 2)
                    )
                    <= 12.01
                )
            inside = zone.buffer(0.01).contains(shape.centroid)
        outside[piece.player].append(None if inside else piece.turn)
    pairs = [(a, b) for turns in outside.values() for a, b in pairwise(turns) if a and b]
    removed = any("removes" in entry.text for entry in layout.progress.log)
    assert all(removed and b - a > 2 for a, b in pairs)  # Only a removal between them frees two.


@pytest.mark.sweep
@pytest.mark.parametrize("table", ["6x4", "8x4"])
@pytest.mark.long_cases("8x4")
def test_boards_are_legal_and_fall_as_2d6_does(table, seeds):
    placed, names, count = Counter(), set(), len(seeds(500, quick=20))
    for seed in range(count):
        layout = api.generate(table=table, seed=seed, shelf="any", settings={"scenery": "off"})
        assert_played_by_the_book(layout)
        assert layout.coverage >= 20
        log = [entry.text for entry in layout.progress.log]
        rolled = [int(m[1]) for text in log if (m := re.search(r"rolls (\d+):", text))]
        assert len(rolled) == len(layout.pieces) + sum("rolled again" in text for text in log)
        placed.update(piece.roll for piece in layout.pieces)
        names.update(part.name for piece in layout.pieces for part in piece.parts)
    expected = {roll: placed.total() * (6 - abs(roll - 7)) / 36 for roll in range(2, 13)}
    chi_square = sum((placed[roll] - mean) ** 2 / mean for roll, mean in expected.items())
    assert chi_square < 29.6  # Ten degrees of freedom, one chance in a thousand.
    if count == 500:
        varieties = {
            each.name
            for each in builtin_theme("temperate").pieces.values()
            if each.kind not in ("decoration", "crossing")
        }
        assert names >= varieties | {"Bridge", "Ford", "Sheer slope"}


@pytest.mark.parametrize("part", [0, pytest.param(1, marks=pytest.mark.sweep), 2, 3])
def test_the_search_for_a_fair_board_breaks_no_rule(part, seeds):
    """All 500 take most of an hour, so only a quarter are among the sweeps."""
    for seed in seeds(125, quick=1):
        assert_played_by_the_book(api.generate(table="4x4", seed=4 * seed + part, fair=True))


def test_a_seed_gives_one_board():
    assert api.generate(seed=5) == api.generate(seed=5) != api.generate(seed=6)


@pytest.mark.parametrize("table", NO_GAME.tables)
@pytest.mark.parametrize("edges", ["long", "short"])
def test_every_preset_works_from_either_edge(table, edges):
    layout = api.generate(table=table, seed=2, settings={"edges": edges})
    assert not errors(layout)
    assert_on_table_and_apart(layout)


def test_with_no_coverage_target_the_first_chance_to_stop_is_taken():
    for seed in range(10):
        layout = api.generate(seed=seed, settings={"coverage": 0})
        minimum = layout.progress.records["battle-book"].data["minimum"]
        assert len(layout.terrain) in (minimum, minimum + 1)


def test_kinds_that_the_players_lack_are_rolled_again():
    layout = api.generate(seed=3, settings={"without": "hill, wood,obstacle"})
    assert not {part.kind for piece in layout.pieces for part in piece.parts} & {
        "hill",
        "wood",
        "obstacle",
    }
    assert any("you have none" in entry.text for entry in layout.progress.log)


def test_two_passes_end_a_hopeless_game_with_advice():
    everything = "hill wood rough crater lake river stream building ruin obstacle"
    with pytest.raises(api.TerrainError, match="No terrain goes on a 6×4 ft table"):
        api.generate(seed=3, settings={"without": everything})
    layout = playing.generate_from_seed(board(block(36, 24, locked=True), without=everything), 3)
    assert sum("rolled again" in entry.text for entry in layout.progress.log) == 40
    assert [(each.rule, each.severity) for each in api.check(layout)] == [("minimum", "advice")]


@pytest.mark.parametrize("deployment", ["hammer-and-anvil", "tipping-point"])
def test_players_place_in_the_half_where_their_map_deploys_them(deployment):
    layout = api.generate(table="60x44in", seed=1, deployment=deployment)
    for piece in layout.terrain:
        if piece.kind not in ("river", "stream"):
            assert (footprint(piece).centroid.x < 30) == (piece.player == 1)
