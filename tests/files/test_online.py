"""Universal VTT and Tabletop Simulator."""

import base64
import json

import pytest
import shapely
from PySide6.QtGui import QImage
from shapely import affinity

from terrain_editor import api
from terrain_editor.drawing.images.photos import image_bytes
from terrain_editor.model.pieces.profile import Profile
from tests.boards import block, board, errors, footprint

PUBLISHED = "40kdc:bm-take-vs-take-01"


def written(layout, path, **options):
    api.export(layout, path, **options)
    return json.loads(path.read_bytes())


def points(line):
    return [(point["x"], point["y"]) for point in line]


def lines(given):
    return shapely.MultiLineString([points(line) for line in given])


@pytest.mark.parametrize(("table", "cells"), [("8x4", (96, 48)), ("180x120cm", (71, 48))])
@pytest.mark.long_cases("8x4")
def test_universal_vtt_has_a_cell_to_the_inch(tmp_path, table, cells):
    layout = board(block(10, 10), block(30, 10, kind="rough"), table=table)
    data = written(layout, tmp_path / "a.dd2vtt")
    resolution, image = data["resolution"], QImage.fromData(base64.b64decode(data["image"]))
    assert (data["format"], tuple(resolution["map_size"].values())) == (0.3, cells)
    assert image.size().toTuple() == tuple(side * resolution["pixels_per_grid"] for side in cells)
    assert image.width() <= 4096
    assert lines(data["line_of_sight"]).equals(shapely.box(8, 8, 12, 12).boundary)
    assert data["objects_line_of_sight"] == data["portals"] == data["lights"] == []


@pytest.mark.parametrize("areas", [True, False])
def test_an_area_is_no_wall_and_can_be_left_out(tmp_path, areas):
    layout = board(block(10, 10, 8, 6, "wood"), table="24x24in")
    data = written(layout, tmp_path / "a.uvtt", areas=areas)
    assert data["line_of_sight"] == []
    found = [shapely.Polygon(points(line)).bounds for line in data["objects_line_of_sight"]]
    assert found == [(6, 7, 14, 13)] * areas


def test_a_door_cuts_a_gap_in_its_wall_and_is_closed(tmp_path):
    wall = block(12, 6, 16, 0.5, "obstacle", part={"height": 4})
    house = block(12, 16, 6, 6, part={"profile": Profile(doors=(0.125,))})
    layout = board(wall, block(12, 6, 2, 0.5, "door"), house, table="24x24in")
    data = written(layout, tmp_path / "a.dd2vtt")
    walls, doors = lines(data["line_of_sight"]), lines(e["bounds"] for e in data["portals"])
    assert [each["closed"] for each in data["portals"]] == [True, True]
    for way in ([(12, 2), (12, 10)], [(12, 10), (12, 16)]):
        assert not walls.intersects(shapely.LineString(way))
        assert doors.intersects(shapely.LineString(way))
    for way in ([(10.9, 2), (10.9, 10)], [(10, 10), (10, 16)]):
        assert walls.intersects(shapely.LineString(way))


def dungeon(**changes):
    image = QImage(3000, 2000, QImage.Format.Format_RGB32)
    image.fill("teal")

    def line(*places):
        return [{"x": x + 5, "y": y + 7} for x, y in places]

    return {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 5, "y": 7},
            "map_size": {"x": 30, "y": 20},
            "pixels_per_grid": 100,
        },
        "line_of_sight": [line((2, 2), (10, 2)), line((10, 2), (10, 8))],
        "objects_line_of_sight": [line((20, 10), (24, 10), (24, 14), (20, 14), (20, 10))],
        "portals": [{"bounds": line((10, 8), (10, 10)), "closed": True}],
        "image": base64.b64encode(image_bytes(image, "JPEG")).decode(),
    } | changes


def test_a_map_opens_with_its_picture_to_scale_and_its_walls_as_pieces(tmp_path):
    (tmp_path / "a.uvtt").write_text(json.dumps(dungeon()))
    api.export(api.load(tmp_path / "a.uvtt"), tmp_path / "a.json")
    layout = api.load(tmp_path / "a.json")
    assert (layout.table.width, layout.table.depth, layout.underlay.width) == (30, 20, 30)
    assert QImage.fromData(layout.underlay.picture).size().toTuple() == (2400, 1600)
    assert [piece.kind for piece in layout.pieces] == ["ruin", "obstacle", "door"]
    assert [piece.parts[0].sight for piece in layout.pieces[:2]] == ["obscuring", "solid"]
    expected = [(20, 10, 24, 14), (2, 1.875, 10.125, 8), (9.875, 8, 10.125, 10)]
    for piece, bounds in zip(layout.pieces, expected, strict=True):
        assert footprint(piece).bounds == pytest.approx(bounds, abs=0.01)


def test_a_published_layout_comes_back_legal_with_its_walls_on_its_areas(tmp_path):
    api.export(api.load(PUBLISHED), tmp_path / "a.dd2vtt")
    layout = api.load(tmp_path / "a.dd2vtt")
    assert not errors(layout)
    assert [piece.kind for piece in layout.pieces] == ["ruin"] * 16
    assert sum(part.is_feature for piece in layout.pieces for part in piece.parts) == 14


@pytest.mark.parametrize(
    ("changes", "says"),
    [
        ({"resolution": {"map_size": {"x": 900, "y": 20}}}, "from 1 to 480 cells"),
        ({"resolution": {}}, "map_size"),
        ({"line_of_sight": [[{"x": "left", "y": 1}]]}, "line_of_sight"),
    ],
)
def test_a_bad_map_is_refused_with_its_cause(tmp_path, changes, says):
    (tmp_path / "a.uvtt").write_text(json.dumps(dungeon(**changes)))
    with pytest.raises(api.TerrainError, match=says):
        api.load(tmp_path / "a.uvtt")


def test_a_map_with_a_damaged_picture_opens_without_it(tmp_path):
    (tmp_path / "a.uvtt").write_text(json.dumps(dungeon(image="AAAA")))
    remarks = []
    assert len(api.load(tmp_path / "a.uvtt", remark=remarks.append).pieces) == 3
    assert remarks == ["Its picture was left out. It is not a picture, or it is damaged."]


def read_back(save, table):
    """Each block's outline on the table and its top, with the table's own first."""
    blocks = []
    for each in save["ObjectStates"]:
        at = each["Transform"]
        box = shapely.box(-at["scaleX"], -at["scaleZ"], at["scaleX"], at["scaleZ"])
        # Seen from above, with Z to the north, a turn about Y is clockwise.
        turned = affinity.rotate(affinity.scale(box, 0.5, 0.5), -at["rotY"])
        placed = affinity.translate(turned, at["posX"], at["posZ"])
        shape = affinity.affine_transform(placed, [1, 0, 0, -1, table.width / 2, table.depth / 2])
        blocks.append((shape, at["posY"] + at["scaleY"] / 2))
    return [(shape, top - blocks[0][1]) for shape, top in blocks]


def test_a_save_has_everything_at_its_size_and_height(tmp_path):
    layout = api.load(PUBLISHED)
    save = written(layout, tmp_path / "a.json", format="tts")
    (table, _), *blocks = read_back(save, layout.table)
    assert table.bounds == (0, 0, 60, 44)
    for part in (part for piece in layout.terrain for part in piece.table_parts):
        height = part.height if part.is_feature else 0.04
        level = shapely.union_all([shape for shape, top in blocks if abs(top - height) < 0.01])
        assert level.buffer(0.02).intersection(part.shape).area > 0.94 * part.shape.area
    terrain = shapely.union_all([footprint(piece) for piece in layout.terrain]).buffer(0.4)
    assert all(terrain.covers(shape) for shape, _ in blocks)
    assert all(each["Locked"] and each["Name"] == "BlockSquare" for each in save["ObjectStates"])
    assert len({each["GUID"] for each in save["ObjectStates"]}) == len(save["ObjectStates"])
    assert "URL" not in json.dumps(save)


def test_a_save_brings_its_own_table(tmp_path):
    save = written(board(block(20, 10), table="8x4"), tmp_path / "a.json", format="tts")
    table, house = (block["Transform"] for block in save["ObjectStates"])
    assert (save["Table"], table["scaleX"], table["scaleZ"]) == ("Table_None", 96, 48)
    top = table["posY"] + table["scaleY"] / 2
    assert house["posY"] - house["scaleY"] / 2 == pytest.approx(top)
    assert all(point["y"] > top for line in save["VectorLines"] for point in line["points3"])


def test_a_save_draws_the_zones_and_objectives(tmp_path):
    layout = board(block(20, 10, kind="objective", width=1, depth=1), deployment="pitched-battle")
    drawn = written(layout, tmp_path / "a.json", format="tts")["VectorLines"]
    rings = [shapely.Polygon([(e["x"], e["z"]) for e in line["points3"]]) for line in drawn]
    assert [ring.bounds for ring in rings[:2]] == [(-36, -24, 36, -12), (-36, 12, 36, 24)]
    assert rings[2].centroid.coords[0] == pytest.approx((-16, 14))
