import copy
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
import shapely
import wh40kdc
from wh40kdc import Dataset
from wh40kdc.terrain import keystone_measurements

from terrain_editor import api
from terrain_editor.files.exchange.warhammer_40k import published
from terrain_editor.files.exchange.warhammer_40k.published import (
    published_layout,
    published_layouts,
)
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.library.games import with_game_effects
from terrain_editor.library.pieces.items import item_from, piece_of
from terrain_editor.rulesets.repair import fix_finding
from terrain_editor.sheets.measurements import measure_placements
from tests.boards import broken, corners
from tests.sheets.test_readings import assert_rebuilds_to_an_eighth
from tests.sheets.test_setup_sheet import assert_no_label_covers_another, printed


def points(vertices):
    return [(each["x"], each["y"]) for each in vertices]


@pytest.mark.sweep(long=True)
def test_every_layout_matches_its_package_and_prints(tmp_path, seeds):
    data, listed = Dataset.embedded(), published_layouts()
    for index, each in enumerate(listed[::-1]):
        layout, source = api.load(f"40kdc:{each.id}"), data.terrain_layouts.get(each.id)
        assert not broken(layout)
        assert (len(layout.zones), len(layout.objectives) >= 5) == (2, True)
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
        if index in seeds(len(listed), quick=1):
            found = measure_placements(layout)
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
            assert assert_no_label_covers_another(layout).lines
            assert_rebuilds_to_an_eighth(layout, tmp_path)
            pages = printed(layout, tmp_path)
            assert len(pages) <= 2
            assert all("Powered by 40kdc-data, https://" in " ".join(page) for page in pages)
            assert layout_from_bytes(layout_to_bytes(layout)) == layout


@pytest.mark.sweep
def test_all_45_are_legal_with_nothing_agreed(seeds):
    listed = [each for each in published_layouts() if each.dispositions]
    assert len({(frozenset(each.dispositions), each.letter) for each in listed}) == 45
    listed.sort(key=lambda each: each.id != "bm-purge-vs-recon-01")  # Its data is the roughest.
    for index in seeds(45, quick=6):
        layout = published_layout(listed[index].id)
        assert (layout.game, layout.agreements, api.check(layout)) == ("40k-11", (), [])
        assert len(layout.terrain) == len(layout.pieces) == 16
        roles = Counter(area.role for area in layout.objectives)
        assert (roles["home"], roles["expansion"], roles["centre"] in (1, 2)) == (2, 2, True)
        line = shapely.LineString(layout.divider)
        assert line.centroid.coords[0] == pytest.approx((30, 22))
        assert not any(line.crosses(zone.shape) for zone in layout.zones)


def test_a_feature_that_the_data_puts_off_its_area_is_pointed_out():
    notes = [piece.notes for piece in published_layout("bm-purge-vs-recon-01").pieces]
    assert ["generator off this area" in each for each in notes if each] == [True, True]


def test_scans_that_really_overlap_are_an_error():
    layout = published_layout("bm-take-vs-recon-01")
    [(first, second)] = [area.pieces for area in layout.areas if len(area.pieces) == 2]
    pushed = first.moved(0, 0.75 if second.y > first.y else -0.75)
    assert broken(layout.with_pieces([pushed])) == ["overlap"]


def test_the_sheet_speaks_as_the_publisher_does(tmp_path):
    [page] = printed(published_layout("bm-take-vs-recon-01"), tmp_path)
    text = " ".join(" ".join(page).translate({0x2068: None, 0x2069: None}).split())
    for words in (
        "Take and Hold vs Reconnaissance, layout A",
        "11½ × 7 ",
        "10 × 2½",
        "Home",
        "Generator",
        "No. 2 and 6 are one area, and one objective.",
        "The territories meet",
        "Dense feature, 3 in high: Generator, Tower.",
        f"wh40kdc {wh40kdc.__version__}",
    ):
        assert words in text
    assert "7½" not in text


@pytest.fixture
def source(monkeypatch):
    """The record of one published layout, for a test to change."""
    record = Dataset.embedded().terrain_layouts.get("bm-assets-vs-assets-01")
    record, data = copy.deepcopy(record), published.dataset()
    layouts = {each["id"]: each for each in data.terrain_layouts.all} | {record["id"]: record}
    stand_in = SimpleNamespace(
        terrain_layouts=SimpleNamespace(all=list(layouts.values()), get=layouts.get),
        deployment_patterns=data.deployment_patterns,
        mission_matchups=data.mission_matchups,
        force_dispositions=data.force_dispositions,
        resolve_terrain=data.resolve_terrain,
    )
    monkeypatch.setattr(published, "dataset", lambda: stand_in)
    published_layout.cache_clear()
    yield record
    published_layout.cache_clear()


@pytest.mark.parametrize(
    "field", ["deployment_pattern_id", "mission_matchup_id", "board", "pieces"]
)
def test_a_layout_without_an_optional_field_is_listed_and_opens(source, field, tmp_path):
    source.pop(field, None)
    assert source["id"] in [each.id for each in published_layouts()]
    layout = api.load(f"40kdc:{source['id']}")
    assert bool(layout.zones) == (field != "deployment_pattern_id")
    assert bool(layout.terrain) == (field != "pieces")
    api.analyse(layout, step=4)
    assert printed(layout, tmp_path)


@pytest.mark.parametrize(
    "field", ["objective", "is_objective", "id", "name", "piece_type", "keystones"]
)
def test_pieces_without_an_optional_field_are_all_there(source, field):
    whole = published_layout.__wrapped__(source["id"])
    for piece in source["pieces"]:
        piece.pop(field, None)
    layout = api.load(f"40kdc:{source['id']}")
    assert [len(each.parts) for each in layout.pieces] == [len(each.parts) for each in whole.pieces]


def test_a_faulty_layout_is_refused_alone(source):
    source["deployment_pattern_id"] = "unheard-of"
    source["pieces"][0] = {"template": "unheard-of", "position": {"x": 1, "y": 1}}
    assert len(published_layouts()) == len(Dataset.embedded().terrain_layouts.all)
    with pytest.raises(api.TerrainError, match=r"is faulty.*unheard-of"):
        api.load(f"40kdc:{source['id']}")


def test_a_half_of_the_centre_that_is_dragged_away_shows_on_the_sheet_and_is_fixed(tmp_path):
    boards = (api.load(f"40kdc:{each.id}") for each in published_layouts())
    layout = next(each for each in boards if any(piece.parts[0].area for piece in each.terrain))
    assert "(edited)" not in " ".join(printed(layout, tmp_path)[0])
    half, other = (piece for piece in layout.terrain if piece.parts[0].area)
    apart = layout.with_pieces([half.moved((half.x - other.x) / 4, (half.y - other.y) / 4)])
    assert "(edited)" in " ".join(printed(apart, tmp_path)[0])
    [finding] = api.check(apart)
    assert not api.check(fix_finding(apart, finding))


def test_an_area_that_is_added_to_a_collection_keeps_its_features():
    layout = api.load("40kdc:bm-take-vs-take-01")
    for piece in (each for each in layout.terrain if len(each.parts) > 1):
        copy = with_game_effects(layout, piece_of(item_from(piece)))
        shift = np.subtract(copy.parts[0].shape.bounds[:2], piece.parts[0].shape.bounds[:2])
        for old, new in zip(piece.parts[1:], copy.parts[1:], strict=True):
            assert (new.name, new.height, new.sight) == (old.name, old.height, old.sight)
            assert shapely.affinity.translate(new.shape, *-shift).buffer(0.01).covers(old.shape)


def test_players_sit_at_the_edges_of_their_zones():
    for each in published_layouts():
        layout = api.load(f"40kdc:{each.id}")
        first, second = (layout.zone_of(player).centroid for player in (1, 2))
        across, down = abs(first.x - second.x) / 60, abs(first.y - second.y) / 44
        assert layout.faces_west_east == (across > down + 0.02)
