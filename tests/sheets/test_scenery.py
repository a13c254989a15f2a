import json

import pytest

from terrain_editor.files.exchange.geojson import geojson_to_bytes, layout_from_geojson
from terrain_editor.library.scenery import LOOKS, sort_of
from terrain_editor.sheets.measurements import measure_placements
from tests.boards import block, board
from tests.sheets.test_setup_sheet import printed


def scenery(x, look, **part):
    return block(x, 30, kind="decoration", part={"look": look, **part})


DRESSED = board(
    scenery(10, "crop"),
    scenery(20, "crop"),
    block(20, 20),
    scenery(30, "tree", item="Old oak", box="Green tub"),
)


def test_scenery_takes_one_line_and_only_what_is_owned_is_fetched(tmp_path):
    [page] = printed(DRESSED, tmp_path)
    assert [each.label for each in measure_placements(DRESSED)] == ["1"]
    assert "Scenery, by eye: 2 fields and trees. It has no effect on the game." in " ".join(page)
    assert "1 × Old oak, 4 × 4 (Green tub)" in " ".join(page)
    assert "Decoration" not in " ".join(page)


def test_scenery_can_be_left_off(tmp_path):
    text = " ".join(printed(DRESSED, tmp_path, scenery=False)[0])
    assert "Scenery" not in text
    assert "Old oak" not in text


@pytest.mark.parametrize("sort", LOOKS)
def test_geojson_names_the_sort_and_a_sort_alone_chooses_the_look(sort):
    data = json.loads(geojson_to_bytes(board(scenery(10, LOOKS[sort][-1]))))
    given = data["features"][0]["properties"]
    assert given["scenery"] == sort
    del given["look"]
    [part] = layout_from_geojson(data).pieces[0].parts
    assert (part.look, sort_of(part)) == (LOOKS[sort][0], sort)
