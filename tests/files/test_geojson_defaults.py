"""What the game supplies where another program's GeoJSON is silent."""

import json
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.library.games import builtin_game, game_names
from tests.boards import block, board

SAMPLES = Path(__file__).parents[1] / "samples" / "exchange"
MARKER, BLOCK = ("marker-range.geojson", 2), ("class-height.geojson", 0)


@pytest.fixture
def load(tmp_path):
    def load_changed(sample, properties, remark=lambda _: None, **top):
        name, index = sample
        data = json.loads((SAMPLES / name).read_bytes()) | top
        data["features"][index]["properties"] = properties
        (tmp_path / name).write_text(json.dumps(data))
        return api.load(tmp_path / name, remark=remark)

    return load_changed


def walks(layout):
    [objective] = api.appraise(layout).objectives
    return objective.walk


def sees(layout):
    return [sighting.sees for sighting in api.sight(layout)]


def test_a_marker_is_held_from_its_games_range():
    assert walks(api.load(SAMPLES / "marker-range.geojson")) == pytest.approx((7.2, 7.2), abs=0.05)


@pytest.mark.parametrize(
    ("properties", "top", "reach"),
    [
        ({"role": "objective"}, {"game": "old-world"}, 6),
        ({"role": "objective"}, {"game": {"name": "Club", "objectives": {"range": 4}}}, 4),
        ({"role": "objective"}, {"editor": {"title": "Ours, with a marker added"}}, 3),
        ({"role": "objective", "radius": None}, {}, 3),
        ({"role": "objective", "radius": 0}, {}, 0),
        ({"role": "objective", "range": "5"}, {}, 5),
        ({"kind": "Objective"}, {}, 3),
        ({"kind": "Objective", "radius": 1}, {}, 1),
    ],
)
def test_a_markers_own_range_outranks_its_games(load, properties, top, reach):
    # The marker's edge is 10.2 in from each zone.
    assert walks(load(MARKER, properties, **top)) == pytest.approx([10.2 - reach] * 2, abs=0.05)


def test_our_own_marker_with_no_range_comes_back_with_none(tmp_path):
    api.export(board(block(30, 20, 1, 1, "objective")).but(game="aos-4"), tmp_path / "a.geojson")
    assert [piece.radius for piece in api.load(tmp_path / "a.geojson").pieces] == [0]


def test_nobody_sees_over_a_solid_class():
    assert sees(api.load(SAMPLES / "class-height.geojson")) == [False, False]


@pytest.mark.parametrize(
    ("properties", "is_seen_over"),
    [
        ({"class": "power"}, False),
        ({"category": "Place of Power", "name": "Altar"}, False),
        ({"kind": "Place of Power"}, False),
        ({"name": "Crater", "sight": "solid"}, False),
        ({"class": "power", "height": 0.5}, True),
        ({"class": "power", "sight": "clear"}, True),
    ],
)
def test_what_blocks_sight_is_tall_unless_it_says_otherwise(load, properties, is_seen_over):
    assert sees(load(BLOCK, properties)) == [is_seen_over] * 2


@pytest.mark.parametrize("game", game_names())
def test_no_class_that_blocks_sight_is_taken_for_flat_ground(load, game):
    for key, category in builtin_game(game).terrain.items():
        [part] = load(BLOCK, {"class": key}, game=game).pieces[0].parts
        assert (part.category, part.ground, part.sight) == (key, category.ground, category.sight)
        assert category.height in (None, part.height)
        assert part.sight == "clear" or part.height >= (category.height or 1)


def test_a_class_keeps_a_low_height_that_its_game_gives_it(load):
    kerb = {"name": "Kerb", "kinds": ["obstacle"], "sight": "solid", "height": 0.25}
    layout = load(BLOCK, {"class": "kerb"}, game={"name": "Club", "terrain": {"kerb": kerb}})
    assert layout.pieces[0].parts[0].height == 0.25


def test_a_class_that_the_game_lacks_is_named(load):
    remarks = []
    load(BLOCK, {"class": "Lava"}, remarks.append)
    [remark] = remarks
    assert "Lava" in remark
    assert "power" in remark
