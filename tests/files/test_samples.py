"""A sample of each released format version must open, whole, for ever. Never regenerate one."""

import json
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.files.event_file import event_to_bytes, read_event
from terrain_editor.files.layout_file import layout_to_bytes
from terrain_editor.files.theme_file import read_theme
from terrain_editor.rules import play
from tests.boards import errors

SAMPLES = Path(__file__).parents[1] / "samples"


@pytest.mark.parametrize(
    "path", sorted(SAMPLES.glob("layout-1-*.json")), ids=lambda path: path.stem
)
def test_layouts_of_version_1_open_whole_and_their_games_go_on(path):
    layout = api.load(path)
    assert json.loads(layout_to_bytes(layout)) == json.loads(path.read_bytes())
    assert not errors(play.advance(layout, to_the_end=True))


def test_the_other_formats_of_version_1():
    path = SAMPLES / "event-1.json"
    assert json.loads(event_to_bytes(read_event(path))) == json.loads(path.read_bytes())
    assert read_theme(SAMPLES / "theme-1.toml").result(7).pieces == ("hill", "wood")
    assert [piece.kind for piece in api.load(SAMPLES / "shapes-1.geojson").pieces] == [
        "ruin",
        "river",
        "panel",
        "gate",
    ]
