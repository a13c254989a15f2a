"""What version 2 stored must open, whole, for ever. Never regenerate a sample."""

import json
import tomllib
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.files.reading import read_event
from terrain_editor.files.stored.collection_store import items_from_bytes, items_to_bytes
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.files.stored.game_file import read_game, write_game
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.files.stored.theme_file import read_theme, write_theme
from terrain_editor.rulesets import playing, registry
from tests.boards import errors

SAMPLES = Path(__file__).parents[1] / "samples" / "version-2"


def each_of(*patterns):
    paths = sorted(path for pattern in patterns for path in SAMPLES.glob(pattern))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@each_of("board-*.json", "game-*.json", "data/recovery/*.json", "event*.json")
def test_boards_and_events_open_whole(path):
    stored = json.loads(path.read_bytes())
    is_event = "tables" in stored
    again = event_to_bytes(read_event(path)) if is_event else layout_to_bytes(api.load(path))
    assert json.loads(again) == stored


@each_of("game-*.json")
def test_stopped_games_play_on(path):
    layout = stopped = api.load(path)
    assert layout.progress.pending
    while procedure := playing.under_way(layout):
        layout = playing.advance(procedure.prompt().auto())
    assert not errors(layout)
    assert {piece.id for piece in stopped.pieces} <= {piece.id for piece in layout.pieces}


@each_of("*.toml", "data/*/*.toml")
def test_house_rules_and_themes_open_whole(path, tmp_path):
    read, write = (
        (read_theme, write_theme)
        if "theme" in str(path.relative_to(SAMPLES))
        else (read_game, write_game)
    )
    write(read(path), again := tmp_path / "again.toml")
    assert tomllib.loads(again.read_text("utf-8")) == tomllib.loads(path.read_text("utf-8"))


def test_the_stored_collection_opens_whole():
    stored = (SAMPLES / "data" / "collection.json").read_bytes()
    assert json.loads(items_to_bytes(items_from_bytes(stored))) == json.loads(stored)


def test_a_picture_keeps_its_plans_and_geojson_its_models():
    saved = api.load(SAMPLES / "board-plans.json")
    assert len(saved.plans) > 1
    assert api.load(SAMPLES / "board.png") == saved
    shapes = api.load(SAMPLES / "board.geojson")
    assert [piece.id for piece in shapes.pieces] == [piece.id for piece in saved.pieces]
    assert shapes.armies == saved.armies
    assert [model.id for model in shapes.models] == [model.id for model in saved.models]


def test_settings_keep_their_released_defaults():
    """Files leave out a setting that is at its default, so a new default needs a migration."""
    released = json.loads((SAMPLES / "settings.json").read_bytes())
    defaults = {setting.key: setting.default for setting in registry.all_settings()}
    assert {key: defaults[key] for key in released} == released
