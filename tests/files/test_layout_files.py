import json
import os
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.model import Progress
from terrain_editor.rules.checks.findings import agree
from tests.boards import block, board, broken, footprint

SAMPLES = Path(__file__).parents[1] / "samples" / "version-1"
SQUARE = [[10, 10], [16, 10], [16, 14], [10, 14], [10, 10]]


def geojson(ring=SQUARE, **properties):
    feature = {
        "type": "Feature",
        "geometry": {"type": "Polygon", "coordinates": [ring]},
        "properties": properties,
    }
    return json.dumps({"table": {"width": 72, "depth": 48}, "features": [feature]}).encode()


@pytest.mark.parametrize("name", ["a.json", "a.png"])
def test_a_layout_comes_back_whole_but_for_a_picture_s_log(tmp_path, name):
    layout = api.generate(seed=4, settings={"dense": "on"}).but(title="Día <b>1</b> 🎲")
    api.export(layout, tmp_path / name)
    progress = layout.progress if name == "a.json" else Progress(seed=4)
    assert api.load(tmp_path / name) == layout.but(progress=progress)


def test_geojson_keeps_shapes_owners_rules_and_agreements(tmp_path):
    layout = api.generate(seed=4).with_added_pieces(block(30, 17))
    layout = agree(layout, api.check(layout))
    api.export(layout, tmp_path / "a.geojson")
    again = api.load(tmp_path / "a.geojson")
    for old, new in zip(layout.pieces, again.pieces, strict=True):
        assert footprint(old).symmetric_difference(footprint(new)).area < 0.01
        for field in ("id", "name", "player", "turn", "roll"):
            assert getattr(old, field) == getattr(new, field)
        assert [(p.kind, p.ground, p.player) for p in old.parts] == [
            (p.kind, p.ground, p.player) for p in new.parts
        ]
    assert [each.key for each in api.check(again)] == [each.key for each in api.check(layout)]
    assert not broken(again)
    roles = {
        each["properties"]["role"]
        for each in json.loads((tmp_path / "a.geojson").read_bytes())["features"]
    }
    assert roles == {
        *("terrain", "river", "crossing", "obstacle", "decoration"),
        *("battle-zone", "deployment-zone"),
    }


def test_geojson_numbers_may_be_written_as_other_programs_do():
    [piece] = layout_from_bytes(geojson(cover=4.0, player=2.0, height="2.5", turn="3")).pieces
    assert (piece.parts[0].cover, piece.parts[0].height, piece.player, piece.turn) == (4, 2.5, 2, 3)
    for wrong in ({"cover": 4.5}, {"height": "nan"}, {"height": "inf"}, {"height": "2,5"}):
        with pytest.raises(api.TerrainError, match=next(iter(wrong))):
            layout_from_bytes(geojson(**wrong))


def test_other_programs_properties_and_names_invent_no_rules():
    def part(**properties):
        return layout_from_bytes(geojson(**properties)).pieces[0].parts[0]

    assert part(width="6in", colour="red", number="A1") == part()
    assert part(name="Big hill").kind == "hill"
    assert part(name="Ruin on the hill").kind == "ruin"
    assert part(name="Hill fort", sight="solid").kind != "hill"
    assert [part(kind="ruin").cover, part(kind="ruin", cover=None).cover] == [4, 0]


def test_geojson_needs_only_a_table_and_geometry():
    [piece] = layout_from_bytes(geojson()).pieces
    assert (piece.centre, piece.parts[0].ground, piece.parts[0].sight) == (
        (13, 12),
        "open",
        "clear",
    )
    [piece] = layout_from_bytes(geojson(name="Dark Forest", ground="Very Difficult")).pieces
    assert (piece.kind, piece.parts[0].ground) == ("wood", "very-difficult")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_a_file_saved_by_notepad_reads_the_same(encoding):
    layout = board(block(20, 20)).but(title="Forêt")
    assert (
        layout_from_bytes(layout_to_bytes(layout).decode().replace("\n", "\r\n").encode(encoding))
        == layout
    )


GOOD = layout_to_bytes(board(block(20, 20), block(30, 20)))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (GOOD[:300], "cut short"),
        (b"name,kind", "not a file that Terrain Editor knows"),
        (b'{"name": "left-pad"}', "neither"),
        (b"%PDF-1.4", "holds no layout"),
        (b"\xff\xd8\xff\xe0", "Read a Layout Card"),
        (b"[" * 100_000, "nested"),
        (GOOD.replace(b'"version": 3', b'"version": 4'), "newer"),
        (GOOD.replace(b'"x": 20.0', b'"x": NaN'), "broken on line"),
        (GOOD.replace(b'"x": 20.0', b'"x": 1e30'), r"pieces\[0\].x"),
        (GOOD.replace(b'"p2"', b'"p1"'), "2 pieces have the id"),
        (GOOD.replace(b"battle-book", b"chess"), "no rule set called"),
        (geojson([[0, 0], [4, 4], [4, 0], [0, 4]]), "crosses itself"),
        (geojson([[0, 0], [4, 4], [8, 8]]), "no area"),
        (geojson(ground="sticky"), "sticky"),
        (geojson(role="dragon"), "no role called"),
        (b'{"type": "FeatureCollection", "features": []}', "no table size"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(data, cause):
    with pytest.raises(api.TerrainError, match=cause):
        layout_from_bytes(data)


def test_a_full_disk_keeps_the_old_file(tmp_path, monkeypatch):
    path = tmp_path / "a.json"
    api.save(board(), path)
    before = path.read_bytes()

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(api.TerrainError, match="the disk is full"):
        api.save(board(block(9, 9)), path)
    assert path.read_bytes() == before
    assert list(tmp_path.iterdir()) == [path]


def test_brackets_and_quotes_in_text_are_not_nesting():
    layout = board().but(title='\\"' + "[" * 100 + "\\", players=("{" * 100, '"'))
    assert layout_from_bytes(layout_to_bytes(layout)) == layout
