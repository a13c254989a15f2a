"""What version 2 stored must open, whole, for ever. Never regenerate a sample."""

import json
import tomllib
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.files.reading import read_event
from terrain_editor.files.stored.collection_store import (
    collections_from_bytes,
    collections_to_bytes,
)
from terrain_editor.files.stored.copied_games import add_rules_of_original
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.files.stored.game_file import read_game, write_game
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.files.stored.theme_file import read_theme, write_theme
from terrain_editor.rulesets import playing, registry
from tests.boards import errors

SAMPLES = Path(__file__).parents[1] / "samples" / "version-2"


GUESSED_OF_40K = {
    "fair": {"like_published": True},
    "targets": {"designed": {"visible": [25, 18.7, 17.2], "hidden": [10, 45, 55], "band": 2.4}},
}
ARRIVALS = {"anywhere": "Deep Strike", "edges": "From round 2", "enemy_edges": "From round 3"}


def as_saved_today(stored):
    """A hangar is no longer a warehouse, house rules for 40k state what was guessed of them, and
    a copy of a game has its rules of movement.
    """
    today = json.loads(json.dumps(stored).replace('"warehouse', '"hangar')) | {"version": 3}
    game = today.get("wargame", today)
    if isinstance(game, dict):
        add_rules_of_original(game)
    if isinstance(game, dict) and "pass_walls" in game:
        game |= GUESSED_OF_40K
        game["armies"] |= {"arrivals": ARRIVALS | {"turns": [2, 3]}, "list_format": "warhammer-40k"}
    return today


def each_of(*patterns):
    paths = sorted(path for pattern in patterns for path in SAMPLES.glob(pattern))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


@each_of("board-*.json", "game-*.json", "data/recovery/*.json", "event*.json")
def test_boards_and_events_open_whole(path):
    stored = json.loads(path.read_bytes())
    is_event = "tables" in stored
    again = event_to_bytes(read_event(path)) if is_event else layout_to_bytes(api.load(path))
    assert json.loads(again) == as_saved_today(stored)


@each_of("game-*.json")
def test_stopped_games_play_on(path):
    layout = stopped = api.load(path)
    assert layout.progress.pending
    while procedure := playing.current_procedure(layout):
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
    assert tomllib.loads(again.read_text("utf-8")) == as_saved_today(
        tomllib.loads(path.read_text("utf-8"))
    )


def test_the_stored_collection_opens_whole():
    stored = (SAMPLES / "data" / "collection.json").read_bytes()
    again = json.loads(collections_to_bytes(collections_from_bytes(stored)))
    [only] = again.pop("collections")
    assert again | {"items": only["items"]} == as_saved_today(json.loads(stored))


def test_a_picture_keeps_its_plans_and_geojson_its_models():
    saved = api.load(SAMPLES / "board-plans.json")
    assert len(saved.plans) > 1
    assert api.load(SAMPLES / "board.png") == saved
    shapes = api.load(SAMPLES / "board.geojson")
    assert [piece.id for piece in shapes.pieces] == [piece.id for piece in saved.pieces]
    assert shapes.armies == saved.armies
    assert [model.id for model in shapes.models] == [model.id for model in saved.models]


def test_geojson_that_has_a_warehouse_and_house_rules_for_40k_opens(tmp_path):
    shapes = json.loads((SAMPLES / "board.geojson").read_bytes())
    shapes["editor"]["settings"] = {"crates": "warehouse", "warehouse-width": 16}
    shapes["game"] = {"name": "Ours", "sight": "areas", "pass_walls": "Infantry"}
    (path := tmp_path / "old.geojson").write_text(json.dumps(shapes))
    layout = api.load(path)
    assert layout.settings == {"crates": "hangar", "hangar-width": 16}
    assert layout.game.fair.like_published


def test_settings_keep_their_released_defaults():
    """Files leave out a setting that is at its default, so a new default needs a migration."""
    released = json.loads((SAMPLES / "settings.json").read_text().replace("warehouse", "hangar"))
    defaults = {setting.key: setting.default for setting in registry.all_settings()}
    assert {key: defaults[key] for key in released} == released


def test_an_old_army_gains_the_abilities_of_its_datasheets(tmp_path):
    names = ("Scout Squad", "Inceptor Squad", "Impulsor", "My own lads")
    units = [{"id": f"u{number}", "name": name} for number, name in enumerate(names)]
    old = {
        "format": "terrain-editor-layout",
        "version": 2,
        "table": {"width": 60, "depth": 44},
        "armies": [{"player": 1, "units": units}],
    }
    (tmp_path / "old.json").write_text(json.dumps(old))
    found = api.load(tmp_path / "old.json").army_of(1).units
    assert [
        (unit.infiltrates, unit.scouts, unit.arrives_anywhere, unit.capacity) for unit in found
    ] == [
        (True, 6, False, 0),
        (False, 0, True, 0),
        (False, 0, False, 7),
        (False, 0, False, 0),
    ]
