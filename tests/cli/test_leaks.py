"""What is made for other people holds only what it shows."""

import base64
import json
import zlib
from pathlib import Path

import pytest
from PySide6.QtGui import QImage

from terrain_editor import api
from terrain_editor.model import Item, Kind, Note
from terrain_editor.model.progress import LogEntry
from tests.boards import broken

SAMPLES = Path(__file__).parents[1] / "samples"
STORED = sorted(path.name for path in (SAMPLES / "version-2").glob("[bg]*-*.json"))


def carried_by(png):
    """The JSON in a picture's text chunk, read without the editor."""
    data = Path(png).read_bytes()
    start = data.index(b"terrain-editor-layout\0\0") + 23
    return zlib.decompressobj().decompress(data[start:]).decode()


def secret_board():
    """Every private thing on it has "secret" in its name."""
    layout = api.load(SAMPLES / "secret-plan.json")
    underlay = api.load(SAMPLES / "version-2" / "board-photos.json").underlay
    return layout.but(
        showing=(1, 0),
        underlay=underlay.but(picture=underlay.picture + b"secret"),
        stock=(Item(name="Secret castle", kind=Kind.BUILDING, width=6, depth=6),),
        progress=layout.progress.with_log_entry(LogEntry("A secret deal")),
    )


def secrets_in(text):
    underlay = base64.b64encode(secret_board().underlay.picture).decode()
    return [each for each in ("secret", "going second", underlay.lower()) if each in text.lower()]


@pytest.fixture(autouse=True)
def _saved(run):
    api.save(secret_board(), "b.json")
    api.save(secret_board().without_armies, "bare.json")
    assert len(secrets_in(Path("b.json").read_text())) == 3


@pytest.mark.parametrize("flags", ["", "--log", "--map-only", "--map-only --plans"])
def test_a_picture_reopens_as_its_terrain_alone(run, flags):
    assert run(f"export b.json {flags} -o m.png")[0] == 0
    assert secrets_in(carried_by("m.png")) == []
    assert not {"armies", "plans", "underlay", "stock"} & set(json.loads(carried_by("m.png")))
    back = api.load("m.png")
    assert (back.progress.log, back.progress.records) == ((), {})
    assert (back.pieces, back.zones) == (secret_board().pieces, secret_board().zones)


def test_the_map_alone_tells_nothing_that_is_only_written_on_the_sheet(run):
    first, *rest = secret_board().pieces
    part = first.parts[0].but(item="Ann's ruin", box="Ann's attic")
    noted = first.but(notes="Ann hides here", parts=(part, *first.parts[1:]))
    note = Note(id="n9", name="Drawn on the map", x=9, y=9)
    api.save(secret_board().but(title="Beat Ann", pieces=(noted, *rest), notes=(note,)), "b.json")
    run("export b.json --map-only -o map.png")
    run("export b.json -o sheet.png")
    assert ("Ann" in carried_by("map.png"), carried_by("sheet.png").count("Ann")) == (False, 4)
    assert api.load("map.png").notes == (note,)


def test_a_sheet_carries_no_photos_since_it_shows_none(run):
    run(f"export {SAMPLES}/version-2/board-photos.json -o sheet.png")
    run(f"export {SAMPLES}/version-2/board-photos.json --map-only -o map.png")
    has_photos = ["photos" in json.loads(carried_by(name)) for name in ("sheet.png", "map.png")]
    assert has_photos == [False, True]


@pytest.mark.parametrize("name", [name for name in STORED if "-alternate-" not in name])
@pytest.mark.long_cases(
    "40k-10", "aos-4", "classic", "old-world", "one-page", "impetus", "kings", "game-"
)
def test_a_reopened_picture_breaks_no_rule_that_its_board_kept(run, name):
    layout = api.load(SAMPLES / "version-2" / name)
    api.export(layout, "m.png", map_only=True)
    assert set(broken(api.load("m.png"))) <= set(broken(layout))


def test_the_map_shows_models_only_when_asked(run):
    for name, line in {"a": "b.json", "b": "bare.json", "c": "b.json --plans"}.items():
        run(f"export {line} --map-only -o {name}.png")
    assert QImage("a.png") == QImage("b.png") != QImage("c.png")


@pytest.mark.parametrize(
    "output",
    ["x.html", "x.csv", "x.svg", "x.svg --map-only", "x.uvtt", "x.json --format tts"],
)
def test_other_exports_are_the_same_as_with_no_plans(run, output):
    path, made = Path(output.split()[0]), []
    for source in ("b.json", "bare.json"):
        assert run(f"export {source} -o {output}")[0] == 0
        made.append(path.read_text())
    assert made[0] == made[1]
    assert secrets_in(made[0]) == []


def test_plans_go_on_a_phone_page_when_asked(run):
    assert run("export b.json --plans -o x.html")[0] == 0
    assert "SECRET PLAN: flank left" in Path("x.html").read_text()
    assert "has no plan" in run("export bare.json --plans -o x.html")[2]
    assert run("export b.json --plans -o x.png")[0] == 2


def test_an_event_takes_only_the_terrain_of_a_board(run):
    assert run("event --layout b.json --tables 1 --rounds 1 -o cup")[0] == 0
    for name in ("event.json", "index.html", "round-1/table-1.json"):
        assert secrets_in(Path("cup", name).read_text()) == []
