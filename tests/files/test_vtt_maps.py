"""Universal VTT maps as map makers write them, and ours as virtual tabletops read them."""

import base64
import json
from itertools import pairwise
from pathlib import Path

import pytest
import shapely
from PySide6.QtGui import QImage

from terrain_editor import api
from terrain_editor.files.exchange import vtt
from tests.boards import block, board, footprint

SAMPLES = Path(__file__).parents[1] / "samples" / "exchange"
SQUARE = [(10, 10), (16, 10), (16, 16), (10, 16)]


def line(*places):
    return [{"x": x, "y": y} for x, y in places]


def opened(path):
    remarks = []
    return api.load(path, remark=remarks.append), remarks


def exported(layout, folder):
    api.export(layout, folder / "out.uvtt")
    return json.loads((folder / "out.uvtt").read_bytes())


@pytest.fixture
def open_map(tmp_path):
    def open_with(name="map.dd2vtt", **fields):
        resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 24, "y": 24}}
        (tmp_path / name).write_text(json.dumps({"resolution": resolution} | fields))
        return opened(tmp_path / name)

    return open_with


def barred(layout):
    """Gives the ground that no model may cross."""
    parts = (part for piece in layout.pieces for part in piece.table_parts)
    return shapely.union_all([part.shape for part in parts if part.ground == "impassable"])


def test_an_open_door_is_seen_through_and_exported_open(tmp_path):
    layout = api.load(SAMPLES / "open-portal.dd2vtt")
    assert api.analyse(layout).visible == pytest.approx(73.2, abs=0.05)
    assert [portal["closed"] for portal in exported(layout, tmp_path)["portals"]] == [False]


@pytest.mark.parametrize("closed", [True, False])
@pytest.mark.parametrize(
    "walls",
    [[line((0, 12), (8, 12)), line((16, 12), (24, 12))], [line((0, 12), (24, 12))]],
    ids=["in a gap", "drawn over the wall"],
)
def test_only_a_closed_door_bars_the_way(open_map, tmp_path, walls, closed):
    door = {"bounds": line((8, 12), (16, 12)), "closed": closed}
    layout, _ = open_map(line_of_sight=walls, portals=[door])
    through_door, through_wall = (shapely.LineString([(x, 8), (x, 16)]) for x in (12, 4))
    assert barred(layout).intersects(through_door) == closed
    assert barred(layout).intersects(through_wall)
    assert [piece.device.state for piece in layout.of_kind("door")] == [
        "closed" if closed else "open"
    ]
    assert [portal["closed"] for portal in exported(layout, tmp_path)["portals"]] == [closed]


def test_an_object_that_ends_just_short_is_an_area_and_a_wall_is_impassable():
    area, wall, _ = api.load(SAMPLES / "nearly-closed.dd2vtt").pieces
    assert footprint(area).area == pytest.approx(36, abs=0.05)
    assert (area.parts[0].sight, wall.parts[0].ground) == ("obscuring", "impassable")


@pytest.mark.parametrize(
    "lines",
    [
        [line(*SQUARE, (10.03, 10.04))],
        [line(*SQUARE, (10, 9.99))],
        [line(*SQUARE, (10, 10), (10, 10))],
        [line(*SQUARE[:3]), line(*SQUARE[2:], (10, 10.005))],
    ],
    ids=["short", "overshot", "repeated", "in two strokes"],
)
def test_a_ring_is_an_area_however_it_ends(open_map, lines):
    [area] = open_map(objects_line_of_sight=lines)[0].pieces
    assert footprint(area).symmetric_difference(shapely.Polygon(SQUARE)).area < 0.05


def test_an_object_with_a_way_in_is_a_wall(open_map):
    layout, _ = open_map(objects_line_of_sight=[line(*SQUARE, (10, 11))])
    assert barred(layout).contains(shapely.Point(16, 13))
    assert not footprint(layout.pieces[0]).intersects(shapely.LineString([(8, 10.5), (13, 10.5)]))


@pytest.mark.parametrize(
    ("name", "wall", "remark"),
    [
        ("walls-off-picture", (4, 3.875, 10, 4.125), "Left out 2 walls and 1 door that lay off"),
        ("small-crop", (1, 0.875, 6, 1.125), "Left out 1 wall that lay off"),
    ],
)
def test_what_lies_off_the_picture_is_counted_and_left_out(name, wall, remark):
    layout, remarks = opened(SAMPLES / f"{name}.dd2vtt")
    assert [footprint(piece).bounds for piece in layout.pieces] == [pytest.approx(wall)]
    assert remarks[0].startswith(remark)


def test_what_crosses_the_edge_is_cut_and_what_runs_along_it_is_kept(open_map):
    walls = [line((20, 4), (30, 4)), line((0, 8), (0, 12)), line((24, 20), (30, 20))]
    objects = [line(*((x + shift, y) for x, y in (*SQUARE, SQUARE[0]))) for shift in (11, 14)]
    layout, remarks = open_map(line_of_sight=walls, objects_line_of_sight=objects)
    assert sorted(footprint(piece).bounds for piece in layout.pieces) == [
        pytest.approx(bounds, abs=0.002)
        for bounds in [(0, 8, 0.125, 12), (20, 3.875, 24, 4.125), (21, 10, 24, 16)]
    ]
    assert remarks == [
        "Left out 1 wall and 1 object that lay off the picture.",
        "Cut 1 wall and 1 object at the picture's edge.",
    ]


def test_a_picture_of_256_pixels_a_cell_is_scaled_down():
    layout, remarks = opened(SAMPLES / "large-picture.dd2vtt")
    assert QImage.fromData(layout.underlay.picture).size().toTuple() == (2400, 1350)
    assert (layout.underlay.width, remarks) == (48, [])


@pytest.mark.sweep(long=True)
def test_only_its_picture_may_make_a_map_larger_than_50_mb(open_map):
    picture = json.loads((SAMPLES / "large-picture.dd2vtt").read_bytes())["image"]
    padded = base64.b64encode(base64.b64decode(picture) + bytes(40_000_000)).decode()
    assert open_map(image=padded)[0].underlay
    with pytest.raises(api.TerrainError, match="larger than the limit of 50 MB"):
        open_map(lights=padded)


@pytest.mark.parametrize("extension", ["dd2vtt", "df2vtt", "uvtt"])
def test_each_map_makers_extension_opens_and_is_offered_by_the_installer(open_map, extension):
    layout, _ = open_map(f"map.{extension}", line_of_sight=[line((2, 2), (9, 2))])
    installer = Path(__file__).parents[2] / "packaging" / "installer.nsi"
    assert len(layout.pieces) == 1
    assert extension in vtt.EXTENSIONS
    assert rf"\.{extension}\OpenWithProgids" in installer.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "make",
    [lambda: api.load("40kdc:bm-take-vs-take-01"), lambda: api.generate(seed=4)],
    ids=["published", "generated"],
)
@pytest.mark.long_cases("generated")
def test_areas_are_wound_as_dungeondraft_winds_them(tmp_path, make):
    rings = exported(make(), tmp_path)["objects_line_of_sight"]
    assert rings
    for ring in rings:
        assert ring[0] == ring[-1]
        assert sum(a["x"] * b["y"] - b["x"] * a["y"] for a, b in pairwise(ring)) < 0


@pytest.mark.parametrize(("table", "pixels"), [("4x4", 64), ("6x4", 56), ("180x120cm", 57)])
@pytest.mark.long_cases("4x4", "6x4")
def test_the_note_for_foundry_gives_the_pictures_own_grid(tmp_path, table, pixels):
    layout = board(block(10, 10), table=table)
    assert exported(layout, tmp_path)["resolution"]["pixels_per_grid"] == pixels
    assert f" {pixels} pixels" in vtt.grid_note(layout.table)
