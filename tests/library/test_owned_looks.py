"""An owned piece is drawn as its name suggests."""

import pytest

from terrain_editor.library.pieces.items import piece_of
from terrain_editor.model import Item, Kind, Sight


@pytest.mark.parametrize(
    ("name", "is_rock"),
    [("Rock outcrop", True), ("Big rocks", True), ("Rocket silo", False), ("Rock temple", False)],
)
def test_impassable_rocks_have_no_roof_but_block_as_a_house_does(name, is_rock):
    [part] = piece_of(Item(name=name, kind=Kind.BUILDING, width=6, depth=5, height=4)).parts
    assert (part.look == "rock", part.sight, part.height) == (is_rock, Sight.SOLID, 4)
