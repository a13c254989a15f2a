from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QImage

from terrain_editor.drawing.images.pictures import piece_image
from terrain_editor.drawing.looks import ARTISTS
from terrain_editor.library.pieces.varieties import look_colours
from terrain_editor.model import Ground
from tests.boards import block, course


def grey(piece):
    image = piece_image(piece, QSize(120, 120)).convertToFormat(QImage.Format.Format_Grayscale8)
    return np.array(image.constBits(), float)


def test_every_look_has_an_artist_and_looks_unlike_the_others():
    assert set(ARTISTS) == set(look_colours())
    pictures = {grey(block(0, 0, 6, 4, part={"look": look})).tobytes() for look in look_colours()}
    assert len(pictures) == len(look_colours())


@pytest.mark.parametrize("look", ARTISTS)
def test_any_look_draws_on_any_shape(look):
    river = course((0, 20), (10, 14), (20, 0))
    bent = river.but(parts=(river.parts[0].but(look=look),))
    for piece in (
        bent,
        *(block(0, 0, *size, part={"look": look}) for size in ((0.1, 0.1), (40, 0.1), (200, 90))),
    ):
        assert np.ptp(grey(piece)) > 0


def test_ground_classes_differ_in_greyscale():
    pictures = [grey(block(0, 0, 8, 8, "hill", part={"ground": ground})) for ground in Ground]
    assert all((np.abs(a - b) > 40).sum() > 100 for a, b in combinations(pictures, 2))


def test_a_chimney_keeps_its_end_as_a_house_is_moved_within_its_hamlet():
    slanted = block(0, 0, 8, 5, "building", angle=20)
    shifted = (slanted.moved(step * 0.37, step * 0.21).table_parts for step in range(12))
    pictures = [grey(block(0, 0).but(parts=tuple(parts))) for parts in shifted]
    assert max((np.abs(picture - pictures[0]) > 60).sum() for picture in pictures) < 5
