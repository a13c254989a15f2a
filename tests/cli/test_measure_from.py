"""`--measure-from` on each command that makes sheets."""

import re
from pathlib import Path

import pypdf
import pytest

from terrain_editor import api
from terrain_editor.files.stored.event_file import event_to_bytes
from tests.boards import block, board
from tests.pages import text_of
from tests.rooms import owned, room
from tests.sheets.test_from_a_corner import edges_named_in


@pytest.fixture(autouse=True)
def _inputs(run):
    api.save(board(block(20, 14)), "a.json")
    Path("cup.json").write_bytes(event_to_bytes(room([[owned("Knoll", "hill", 6, 5)]])))


def words_in(path):
    if str(path).endswith(".pdf"):
        text = " ".join(text_of(page) for page in pypdf.PdfReader(path).pages)
    else:
        text = re.sub("<.*?>", " ", Path(path).read_text(encoding="utf-8"))
    return " ".join(text.split())


@pytest.mark.parametrize(
    ("line", "files"),
    [
        ("generate --seed 1 --table 4x4 --set scenery=off -o b.html", ["b.html"]),
        ("export a.json -o b.svg", ["b.svg"]),
        ("pack a.json -o b.pdf", ["b.pdf"]),
        ("pack cup.json -o b.html", ["b.html"]),
        (
            "event --layout a.json --tables 1 --rounds 1 --format pdf -o cup",
            ["cup/pack.pdf", "cup/index.html", "cup/round-1/table-1.pdf"],
        ),
    ],
)
def test_every_sheet_is_measured_from_the_corner(run, line, files):
    status, _, errors = run(f"{line} --measure-from south-east")
    assert (status, "no effect" in errors) == (0, False)
    for text in map(words_in, files):
        assert "measure from here" in text
        assert edges_named_in(text) <= {"south", "east"}
        assert set(re.findall(r"″\s([NSWE])(?![a-z])", text)) == {"S", "E"}


@pytest.mark.parametrize(
    "line",
    [
        "export a.json -o b.geojson",
        "export a.json -o b.svg --map-only",
        "export a.json -o b.pdf --footprints",
        "pack cup.json --sections packing,cards -o b.pdf",
    ],
)
def test_it_gets_a_note_where_nothing_is_measured(run, line):
    status, _, errors = run(f"{line} --measure-from nw")
    assert (status, re.findall(r"Note: (.*) has no effect", errors)) == (0, ["--measure-from"])


def test_an_unknown_corner_is_refused(run):
    status, _, errors = run("export a.json -o b.pdf --measure-from 3")
    assert (status, Path("b.pdf").exists()) == (2, False)
    assert "nearest, north-west, north-east, south-west, south-east" in errors
