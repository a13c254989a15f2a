import numpy as np
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from terrain_editor.analysis.shadows import hidden_by, unpacked
from terrain_editor.analysis.sight import blockers, cover_for, in_the_way
from terrain_editor.analysis.viewshed import seen_from
from tests.analysis.plain import blocked_pairs, grid, small_boards
from tests.boards import block, board


@settings(max_examples=120)
@given(small_boards(), st.sampled_from([1, 2, 3]))
def test_the_bitsets_agree_with_a_line_test(layout, height):
    points = grid(layout)
    hidden = unpacked(hidden_by(blockers(layout, height), points), len(points)).copy()
    np.fill_diagonal(hidden, False)
    assert (hidden == blocked_pairs(layout, points, height)).all()


@given(small_boards(), st.integers(0, 167))
def test_one_line_and_the_view_from_a_point_agree_with_it_too(layout, index):
    points = grid(layout)
    expected, eye = blocked_pairs(layout, points)[index], tuple(points[index])
    region = seen_from(layout, eye)
    for other in range(index % 3, len(points), 3):
        if other != index:
            assert bool(in_the_way(layout.pieces, eye, tuple(points[other]))) == expected[other]
            spot = shapely.Point(points[other])
            # On the very edge of a shadow or a part a region cannot tell.
            borders = [region.boundary, *(each.shape.boundary for each in blockers(layout))]
            if not shapely.dwithin(borders, spot, 0.01).any():
                assert region.contains(spot) != expected[other] or (
                    expected[other] and _grazes(layout, eye, points[other])
                )


def _grazes(layout, eye, target):
    """Whether the line only touches what blocks it, so that its shadow has no width."""
    line = shapely.LineString([eye, target])
    return not any(
        each.shape.buffer(-1e-4).intersects(line) and each.blocks(eye, tuple(target))
        for each in blockers(layout)
    )


def test_nothing_is_seen_along_the_seam_of_two_ruins():
    layout = board(block(20, 18, kind="ruin"), block(20, 22, kind="ruin"))
    assert in_the_way(layout.pieces, (10, 20), (30, 20))
    assert not in_the_way(layout.pieces, (10, 20), (18, 20))


def test_cover_is_had_in_a_part_behind_a_wall_or_through_over_two_inches():
    layout = board(
        block(20, 10, 6, 6, "rough"),
        block(20, 20, 1, 6, "obstacle"),
        block(20, 30, 1.5, 6, "rough"),
    )
    saves = [
        getattr(cover_for(layout, (10, y), (x, y)), "cover", None)
        for x, y in ((18, 10), (30, 10), (22, 20), (30, 30))
    ]
    assert saves == [5, 5, 4, None]
