"""Boards of areas keep the habits of the published ones. The ranges are those of the 45."""

import math
from itertools import combinations
from random import Random

import pytest
import shapely

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.library.games import builtin_game
from terrain_editor.rulesets import playing
from terrain_editor.search.fair import generate_fair_board
from terrain_editor.search.moves import with_build_error
from terrain_editor.search.variations import make_variation
from tests.boards import corners, errors, footprint

MAPS = builtin_game("40k-11").deployments


def bare(seed, **settings):
    return bare_board(None, None, None, MAPS[seed % len(MAPS)], settings, "40k-11")


def is_round(inches):
    return abs(inches * 4 - round(inches * 4)) < 0.01


def assert_designed(layout):
    shapes = [footprint(each) for each in layout.terrain]
    gaps = [a.distance(b) for a, b in combinations(shapes, 2)]
    assert not errors(layout)
    assert 3 <= sum(gap < 0.3 for gap in gaps) <= 7
    assert not [gap for gap in gaps if 0.3 <= gap < 1.74]  # A 40 mm base passes the rest.
    assert min(each.distance(layout.table.shape.exterior) for each in shapes) >= 1.99
    assert min(each.distance(shapely.Point(30, 22)) for each in shapes) <= 5
    assert sum(bool(each.angle % 90) for each in layout.terrain) <= 14  # As the published do.
    assert sum(len(each.parts) - 1 for each in layout.terrain) == 28
    for piece in layout.terrain:
        points = corners(piece, piece.parts[0].outline)
        assert any(is_round(x) and is_round(y) for x, y in points)
        assert sum(is_round(x) + is_round(y) for x, y in points) >= 3


@pytest.mark.sweep
def test_gaps_are_closed_or_usable_and_every_area_has_round_readings(seeds):
    for seed in seeds(120, quick=6):
        assert_designed(playing.start(bare(seed), seed))


def is_in_the_published_range(layout):
    measures = api.analyse(layout, step=2)
    edge = min(footprint(each).distance(layout.table.shape.exterior) for each in layout.terrain)
    is_hidden = all(side.hidden >= 41 for side in measures.sides)
    return edge <= 4 and 16 <= measures.visible <= 19 and is_hidden


def as_built(layout, chance):
    ways = [chance.uniform(0, math.tau) for _ in layout.terrain]
    return layout.with_pieces(
        piece.moved(math.cos(way) / 8, math.sin(way) / 8)
        for piece, way in zip(layout.terrain, ways, strict=True)
    )


def shared_places(first, second):
    """How many areas of one lie within an inch of an area of the other."""
    ours, theirs = ([footprint(each) for each in board.terrain] for board in (first, second))
    return sum(any(a.hausdorff_distance(b) < 1 for b in theirs) for a in ours)


@pytest.mark.sweep(long=True)
def test_searched_boards_lie_among_the_published_ones_and_stay_fair_when_built(seeds):
    # Map by map, so that even two seeds give two boards for one map.
    chosen = sorted(range(120), key=lambda seed: seed % len(MAPS))[: len(seeds(120, quick=2))]
    by_seed = {seed: generate_fair_board(bare(seed), seed).layout for seed in sorted(chosen)}
    boards = list(by_seed.values())
    for layout in boards:
        assert_designed(layout)
        roles = sorted(each.parts[0].objective for each in layout.terrain)
        assert roles[-6:] == ["centre", "centre", "expansion", "expansion", "home", "home"]
        assert not layout.of_kind("objective")
        assert not api.check(layout)  # Not even the advice that a large base cannot cross.
    assert sum(map(is_in_the_published_range, boards)) >= 0.9 * len(boards)
    built = [as_built(layout, Random(seed)) for seed, layout in enumerate(boards)]
    assert sum(api.analyse(layout).fair for layout in built) >= 0.95 * len(boards)
    # Twins score alike on any grid, so a few are enough for the costly one.
    assert all(api.analyse(layout, step=0.5).fair for layout in boards[::-10])
    pairs = [(by_seed[seed - len(MAPS)], by_seed[seed]) for seed in chosen if seed >= len(MAPS)]
    assert max(shared_places(*pair) for pair in pairs) <= 8


@pytest.mark.sweep(long=True)
def test_a_board_for_shooting_sees_more_of_the_middle_than_one_for_melee():
    melee, shooting = (
        generate_fair_board(bare(1, suits=suits), 1).measures.sides[0].view
        for suits in ("melee", "shooting")
    )
    assert shooting > 1.3 * melee


def test_a_draft_that_is_far_from_fair_as_built_gives_way_to_another(monkeypatch):
    built = []

    def wreck_the_first(layout, chance):
        built.append(layout.pieces)
        north = [piece.id for piece in layout.terrain if piece.y < 22]
        return layout.without_pieces(north) if len(built) == 1 else layout

    monkeypatch.setattr("terrain_editor.search.moves.with_build_error", wreck_the_first)
    assert generate_fair_board(bare(0), 0).layout.pieces != built[0]


def test_an_open_board_sees_more_than_the_published_ones():
    assert api.analyse(generate_fair_board(bare(2, density=0), 2).layout, step=2).visible > 21


def test_a_variation_keeps_the_design_the_locked_pieces_and_at_least_half_the_rest():
    first = generate_fair_board(bare(3), 3).layout
    homes = [each.but(locked=True) for each in first.terrain if each.parts[0].objective == "home"]
    first = first.with_pieces(homes)
    found = make_variation(first, 1)
    assert_designed(found.layout)
    assert found.measures.fair
    assert [each for each in found.layout.terrain if each.locked] == homes
    assert 8 <= shared_places(first, found.layout) <= 12


def test_a_search_keeps_the_design_and_a_locked_home():
    first = playing.start(bare(0), 0)
    homes = [each.but(locked=True) for each in first.terrain if each.parts[0].objective == "home"]
    layout = generate_fair_board(bare(0).with_pieces(homes), 6).layout
    assert_designed(layout)
    assert [layout.piece(each.id).centre for each in homes] == [each.centre for each in homes]
    assert sum(each.parts[0].objective == "home" for each in layout.terrain) == 2
    assert api.analyse(layout, step=2).fair


def test_a_build_sets_twins_as_far_from_each_other_as_an_eighth_of_an_inch_on_each_would():
    board = playing.start(bare(0), 0)
    built = with_build_error(board, Random(1))
    for piece in built.terrain:
        twin = built.piece(piece.twin)
        off = math.hypot(piece.x + twin.x - 60, piece.y + twin.y - 44)
        assert off == pytest.approx(math.hypot(1 / 8, 1 / 8), abs=1e-3)
