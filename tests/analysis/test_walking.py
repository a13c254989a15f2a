import math
from itertools import combinations

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from terrain_editor.analysis.movement.walking import walk_distances_from_zone
from terrain_editor.editing.courses import with_crossing
from tests.boards import block, board, course, footprint


def walk(layout, point, player=1):
    return walk_distances_from_zone(layout, player, np.array([point], float))[0]


def test_straight_on_and_round_a_wall():
    assert walk(board(), (30, 10)) == 26
    assert walk(board(), (30, 40)) == 0
    assert walk(board(block(30, 24, 20, 2)), (30, 20)) == pytest.approx(
        13 + math.hypot(10, 3), abs=0.02
    )
    assert walk(board(block(30, 24)), (30, 24)) == math.inf


def test_a_river_bars_the_way_but_for_its_bridge():
    river = course((0, 24), (72, 24))
    assert walk(board(river), (30, 10)) == math.inf
    assert walk(board(with_crossing(river, (60, 24), "Bridge")), (30, 10)) == pytest.approx(
        14 + math.hypot(28, 12), abs=0.03
    )


def test_there_is_no_way_between_pieces_that_touch():
    assert walk(board(block(18, 24, 36, 2), block(54, 24, 36, 2)), (36, 10)) == math.inf


@given(
    st.lists(st.tuples(st.integers(10, 60), st.integers(12, 26), st.integers(0, 179)), max_size=4),
    st.integers(1, 71),
)
def test_distances_agree_with_trying_every_corner(spots, x):
    pieces = [block(a, b, 12, 2, angle=angle) for a, b, angle in spots]
    walls = shapely.union_all([footprint(piece) for piece in pieces]).buffer(
        0.006, join_style="mitre"
    )
    inner = walls.buffer(-1e-4)
    nodes = [(x, 2), *map(tuple, shapely.get_coordinates(walls))]
    best = {
        node: math.inf
        if inner.intersects(shapely.LineString([node, (node[0], 36)]))
        else 36 - node[1]
        for node in nodes
    }
    links = [
        (a, b) for a, b in combinations(best, 2) if not inner.intersects(shapely.LineString([a, b]))
    ]
    for _ in range(8):
        for a, b in links:
            best[a], best[b] = (
                min(best[a], best[b] + math.dist(a, b)),
                min(best[b], best[a] + math.dist(a, b)),
            )
    assert walk(board(*pieces), (x, 2)) == pytest.approx(best[x, 2], abs=0.03)
