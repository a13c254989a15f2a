"""The steps that take the errors out of a reading, on plain shapes."""

import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QColor, QImage

from terrain_editor.cards.picture.straightening import read_pixels
from terrain_editor.cards.pieces.found import Found, Template
from terrain_editor.cards.pieces.tidying import move_apart, round_pose
from terrain_editor.cards.pieces.twins import reflect
from terrain_editor.cards.seeing.filters import remove_lines
from terrain_editor.model import Table

TABLE = Table(60, 44)
BOX = Template(shapely.box(-3, -2, 3, 2))
WEDGE = Template(shapely.Polygon([(-3, -4), (5, -4), (-1, 7), (-3, 7)]))
ANGLES = st.floats(0, 360)


@given(
    ANGLES,
    st.booleans(),
    st.sampled_from([("turn", -1, -1), ("north-south", 1, -1), ("west-east", -1, 1)]),
)
def test_a_twin_covers_the_reflected_ground(angle, is_mirrored, symmetry):
    name, *signs = symmetry
    piece = Found(WEDGE, (12, 15), angle, is_mirrored)
    expected = shapely.affinity.scale(piece.shape, *signs, origin=(30, 22))
    assert reflect(piece, name, TABLE).shape.hausdorff_distance(expected) < 1e-6


@given(ANGLES, ANGLES, st.floats(0, 0.4))
def test_pieces_that_overlap_a_little_are_parted_by_a_little(first_angle, second_angle, overlap):
    first, second = Found(BOX, (20, 20), first_angle), Found(BOX, (32, 21), second_angle)
    start, end = np.array(shapely.shortest_line(second.shape, first.shape).coords)
    second = second.moved((end - start) * (1 + overlap / np.hypot(*(end - start))))
    parted = move_apart([first, second], TABLE)
    assert (parted[0].shape & parted[1].shape).area < 1e-3
    for before, after in zip((first, second), parted, strict=True):
        assert before.shape.hausdorff_distance(after.shape) < overlap + 0.01


@pytest.mark.parametrize(
    ("accuracy", "bounds"), [(0.1, (7.25, 8, 13.25, 12)), (0.02, (7.19, 8.07, 13.19, 12.07))]
)
def test_a_corner_is_rounded_only_within_the_pictures_accuracy(accuracy, bounds):
    assert round_pose(Found(BOX, (10.19, 10.07), 0.2), accuracy).shape.bounds == pytest.approx(
        bounds
    )


def test_what_is_transparent_is_read_as_white_paper():
    image = QImage(2, 1, QImage.Format.Format_ARGB32)
    image.fill(QColor("transparent"))
    image.setPixelColor(1, 0, QColor("black"))
    assert read_pixels(image).tolist() == [[[255, 255, 255], [0, 0, 0]]]


def test_removing_lines_takes_the_median_along_rows_and_columns():
    pixels = np.random.default_rng(0).integers(0, 255, (20, 24, 3), np.uint8)
    expected = pixels
    for axis in (0, 1):
        windows = np.lib.stride_tricks.sliding_window_view(expected, 7, axis)
        expected = np.median(windows, axis=-1)
    assert (remove_lines(pixels, 3)[3:-3, 3:-3] == expected).all()
