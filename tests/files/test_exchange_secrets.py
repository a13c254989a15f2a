"""What is exported for other programs holds only what it shows."""

import json
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.editing import armies, plans
from terrain_editor.model import Army, Item, Kind, LogEntry, Plan, Progress, Step, Unit
from tests.armies import with_unit
from tests.boards import block, board

WITH_PHOTOS = Path(__file__).parents[1] / "samples" / "version-2" / "board-photos.json"


def with_secrets(layout):
    """Adds a reserve, a plan that is not showing, a log, a collection and an underlay."""
    layout = armies.with_new_units(layout, 1, [Unit(id="new", name="Secret reserve")])
    note = plans.note_along([(9, 9)], "text", "Secret flank").but(id="n9")
    underlay = api.load(WITH_PHOTOS).underlay
    assert underlay
    return layout.but(
        armies=(Army(1, "Secret army", layout.army_of(1).units),),
        plans=(layout.plan, Plan("Secret plan", (Step("Secret step", notes=(note,)),))),
        progress=Progress(log=(LogEntry("Secret roll"),)),
        stock=(Item(name="Secret tower", kind=Kind.BUILDING, width=4, depth=4),),
        underlay=underlay,
    )


def exported(layout, path, form):
    api.export(layout, path, format=form)
    return path.read_bytes()


@pytest.mark.parametrize(("name", "form"), [("a.dd2vtt", None), ("a.json", "tts")])
def test_a_file_for_playing_online_is_the_same_whatever_is_planned(tmp_path, name, form):
    bare = board(block(20, 20), table="24x24in")
    planned = plans.with_notes(
        with_unit(bare, 1, (6, 6)), [plans.note_along([(5, 9)], "text", "Hold")], in_step=True
    )
    path = tmp_path / name
    assert exported(with_secrets(planned), path, form) == exported(bare, path, form)


@pytest.mark.parametrize("has_models", [True, False])
def test_geojson_is_the_same_whatever_is_not_on_the_table(tmp_path, has_models):
    shown, path = board(block(20, 20)), tmp_path / "a.geojson"
    if has_models:
        shown = with_unit(shown, 1, (6, 6), name="Guard")
    data = exported(with_secrets(shown), path, None)
    assert b"Secret" not in data
    assert [model.name for model in api.load(path).models] == ["Guard"] * has_models
    assert json.loads(data) == json.loads(exported(shown, path, None))
