import base64
import json

import pytest
import shapely
from PySide6.QtGui import QImage
from wh40kdc import Dataset
from wh40kdc.terrain import keystone_measurements

from terrain_editor import api
from terrain_editor.files.layout_file import layout_to_bytes
from terrain_editor.files.published import published_layouts
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.sheets.measurements import placements
from terrain_editor.sheets.table_map import TableMap
from tests.boards import block, board, broken, corners
from tests.sheets.test_setup_sheet import printed


def points(vertices):
    return [(each["x"], each["y"]) for each in vertices]


@pytest.mark.sweep
def test_every_layout_matches_its_package_and_prints(tmp_path, seeds):
    data, listed = Dataset.embedded(), published_layouts()
    for index, each in enumerate(listed[::-1]):
        layout, source = api.load(f"40kdc:{each.id}"), data.terrain_layouts.get(each.id)
        assert not broken(layout)
        assert (len(layout.zones), len(layout.of_kind("objective")) >= 5) == (2, True)
        parts = [(piece, part) for piece in layout.terrain for part in piece.parts]
        outlines = [shapely.Polygon(corners(piece, part.outline)) for piece, part in parts]
        walls = [
            shapely.LineString(corners(piece, part.path)) for piece, part in parts if part.path
        ]
        for resolved in data.resolve_terrain(source):
            if resolved["piece_type"] == "area" and not resolved["id"].startswith("obj-"):
                shape = shapely.Polygon(points(resolved["vertices"]))
                assert (
                    min(
                        shapely.hausdorff_distance(shape, near)
                        for near in outlines
                        if near.intersects(shape.envelope)
                    )
                    < 0.01
                )
            for wall in resolved.get("walls", ()):
                assert (
                    shapely.hausdorff_distance(
                        shapely.LineString(points(wall["points"])), walls
                    ).min()
                    < 0.01
                )
        if index in seeds(len(listed)):
            found = placements(layout)
            keystones = keystone_measurements(
                source, data.terrain_templates.all, source.get("board")
            )
            ours = [
                reading.inches
                for one in found
                if one.part.keystones
                for spot in (*one.spots, one.second)
                if spot
                for reading in spot.readings
            ]
            assert sorted(ours) == pytest.approx(
                sorted(stone["distance"] for stone in keystones), abs=0.01
            )
            boxes = [label.box for label in TableMap(layout, found, 535, 400).labels]
            assert sum(a.intersects(b) for a in boxes for b in boxes) == len(boxes)
            pages = printed(layout, tmp_path)
            assert len(pages) <= 2
            assert all("Powered by 40kdc-data, https://" in " ".join(page) for page in pages)
            assert layout_from_bytes(layout_to_bytes(layout)) == layout


@pytest.mark.parametrize(("table", "cells"), [("8x4", (96, 48)), ("180x120cm", (71, 48))])
def test_universal_vtt(tmp_path, table, cells):
    api.export(
        board(block(10, 10), block(30, 10, kind="rough"), table=table), tmp_path / "a.dd2vtt"
    )
    data = json.loads((tmp_path / "a.dd2vtt").read_bytes())
    resolution, image = data["resolution"], QImage.fromData(base64.b64decode(data["image"]))
    assert (data["format"], tuple(resolution["map_size"].values())) == (0.3, cells)
    assert image.size().toTuple() == tuple(side * resolution["pixels_per_grid"] for side in cells)
    assert image.width() <= 4096
    assert [points(line) for line in data["line_of_sight"]] == [
        [(8, 8), (12, 8), (12, 12), (8, 12), (8, 8)]
    ]
    assert data["objects_line_of_sight"] == data["portals"] == data["lights"] == []
