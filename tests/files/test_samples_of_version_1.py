"""A sample of each released format version must open, whole, for ever. Never regenerate one."""

import json
import tomllib
from pathlib import Path

import pytest
import shapely

from terrain_editor import api
from terrain_editor.files.reading import read_event
from terrain_editor.files.stored.collection_store import (
    collections_from_bytes,
    collections_to_bytes,
)
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.files.stored.theme_file import read_theme, write_theme
from terrain_editor.rulesets import playing, registry
from tests.boards import errors, footprint

SAMPLES = Path(__file__).parents[1] / "samples" / "version-1"
LAYOUTS = sorted([*SAMPLES.glob("*-*.json"), *SAMPLES.glob("data/recovery/*.json")])
ZEROS = [
    ("x", 0),
    ("y", 0),
    ("angle", 0),
    ("height", 0),
]  # Version 1 sometimes wrote these defaults out.


def as_saved_today(data):
    """What today's format holds of a version 1 file: all but what now follows from the turns."""
    if isinstance(data, list):
        return [as_saved_today(each) for each in data]
    if not isinstance(data, dict):
        return data
    kept = {
        key: value if key == "underlay" else as_saved_today(value)
        for key, value in data.items()
        if key not in ("due", "outside") and (key, value) not in ZEROS
    }
    if "rounds" in kept:
        kept["rounds"] = [{"deployment": each} if each else {} for each in kept["rounds"]]
    return kept | {"version": 3} if "version" in data and "data" not in data else kept


@pytest.mark.parametrize("path", LAYOUTS, ids=lambda path: path.stem)
def test_layouts_of_version_1_open_whole(path):
    assert json.loads(layout_to_bytes(api.load(path))) == as_saved_today(
        json.loads(path.read_bytes())
    )


@pytest.mark.parametrize("path", sorted(SAMPLES.glob("game-*.json")), ids=lambda path: path.stem)
def test_games_of_version_1_play_on(path):
    layout = stopped = api.load(path)
    assert layout.progress.pending
    while procedure := playing.current_procedure(layout):
        layout = playing.advance(procedure.prompt().auto())
    assert not errors(layout)
    assert set(stopped.pieces) <= set(layout.pieces)


def test_a_player_who_was_due_in_the_battle_zone_still_is():
    prompt = playing.current_procedure(api.load(SAMPLES / "game-place.json")).prompt()
    assert "in the battle zone" in prompt.text


def test_an_event_a_theme_and_the_stored_collection_of_version_1(tmp_path):
    event, items = SAMPLES / "event.json", SAMPLES / "data" / "collection.json"
    assert json.loads(event_to_bytes(read_event(event))) == as_saved_today(
        json.loads(event.read_bytes())
    )
    again = json.loads(collections_to_bytes(collections_from_bytes(items.read_bytes())))
    [only] = again.pop("collections")
    assert again | {"items": only["items"]} == as_saved_today(json.loads(items.read_bytes()))
    write_theme(read_theme(SAMPLES / "theme.toml"), tmp_path / "again.toml")
    old, new = (
        tomllib.loads(path.read_text())
        for path in (SAMPLES / "theme.toml", tmp_path / "again.toml")
    )
    assert new == as_saved_today(old)


def test_a_picture_and_geojson_of_version_1():
    assert api.load(SAMPLES / "board.png") == api.load(SAMPLES / "board-impetus.json")
    shapes, layout = (
        api.load(SAMPLES / "board.geojson"),
        api.load(SAMPLES / "board-battle-book.json"),
    )
    assert (shapes.settings, shapes.progress.seed) == ({"coverage": 0}, 3)
    for read, saved in zip(shapes.pieces, layout.pieces, strict=True):
        assert (read.id, read.name, read.player, read.turn) == (
            saved.id,
            saved.name,
            saved.player,
            saved.turn,
        )
        assert shapely.hausdorff_distance(footprint(read), footprint(saved)) < 0.001
    kinds = [piece.kind for piece in api.load(SAMPLES / "shapes.geojson").pieces]
    assert kinds == ["ruin", "river", "panel", "gate"]


def test_h_and_the_edges_are_read_from_the_settings():
    layout = api.load(SAMPLES / "board-impetus.json")
    assert (layout.h_mm, layout.edges) == (40, "short")


def test_settings_keep_their_released_defaults():
    """Files leave out a setting that is at its default, so a new default needs a migration."""
    released = json.loads((SAMPLES / "settings.json").read_text().replace("warehouse", "hangar"))
    assert {
        each.key: each.default for each in registry.all_settings() if each.key in released
    } == released
