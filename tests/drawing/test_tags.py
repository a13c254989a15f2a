"""Labels can be read on a whole 8×4 table on a laptop, and hide nothing that matters."""

from itertools import combinations

import pytest
import shapely
from PySide6.QtGui import QPainter

from terrain_editor import api
from terrain_editor.drawing.board import BoardPainter
from terrain_editor.drawing.labels.tags import TagPosition, place_tags
from terrain_editor.drawing.sketch import Style

PIXEL = 96 / 780


@pytest.mark.parametrize("seed", range(4))
def test_every_number_is_large_and_no_label_covers_another_or_a_device(seed):
    add = ("crates", "gates", "generators", "panels")
    layout = api.generate(table="8x4", seed=seed, add=add, deployment="dawn-of-war")
    labels = BoardPainter(QPainter(), layout, Style.SCREEN, PIXEL).labels()
    places = place_tags(labels, layout.table, layout.pieces)
    boxes = [(tag, shapely.box(*box)) for tag, box in places]
    numbered = layout.of_kind("gate", "generator", "panel", "objective")
    numbers = [tag for tag in labels if tag.text.isdigit()]
    assert [tag.text for tag in numbers] == [str(piece.number) for piece in numbered]
    assert all(tag.lettering.size / PIXEL >= 12 for tag in numbers)
    assert not any(a.intersection(b).area for (_, a), (_, b) in combinations(boxes, 2))
    small = [piece.footprint for piece in (*numbered, *layout.of_kind("crate"))]
    for tag, box in boxes:
        assert tag.stands is TagPosition.ON or not shapely.intersects(box, small).any(), tag.text
