import json
import os
import re
import shutil
import subprocess
import sys

import pypdf
import pytest

from terrain_editor import api
from tests.boards import block, board
from tests.files.test_collections import SAMPLE
from tests.pages import text_of


def test_the_seed_that_is_drawn_is_shown_and_gives_the_same_board(run):
    status, out, _ = run("generate -o a.json --table 4x8 --set dense=on")
    seed = int(re.search(r"seed (\d+)", out)[1])
    assert status == 0
    assert api.load("a.json") == api.generate(table="8x4", seed=seed, settings={"dense": True})


def test_count_names_files_by_seed_and_export_joins_them(run, tmp_path):
    assert run("generate -o many --count 3 --seed 7 --format geojson")[0] == 0
    assert sorted(path.name for path in (tmp_path / "many").iterdir()) == [
        "7.geojson",
        "8.geojson",
        "9.geojson",
    ]
    assert run("check many/7.geojson many/8.geojson")[0] == 0
    assert run("export many/7.geojson many/8.geojson -o both.pdf")[0] == 0
    text = " ".join(" ".join(text_of(page) for page in pypdf.PdfReader("both.pdf").pages).split())
    assert "seed 7" in text
    assert "seed 8" in text


def test_check_exits_with_1_on_an_open_error(run):
    api.save(board(block(20, 20), block(22, 20)), "a.json")
    status, out, _ = run("check a.json --json")
    [finding] = json.loads(out)
    assert status == 1
    assert (
        finding.items()
        >= {"rule": "overlap", "severity": "error", "agreed": False, "pieces": ["p1", "p2"]}.items()
    )


@pytest.mark.parametrize(
    ("what", "name"),
    [
        ("rules", "battle-book"),
        ("themes", "temperate"),
        ("deployments", "hammer-and-anvil"),
        ("settings", "dense"),
    ],
)
def test_list_puts_the_name_first(run, what, name):
    assert name in [line.split()[0] for line in run(f"list {what}")[1].splitlines()]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("generate -o a.doc", "End the name in"),
        ("generate -o nowhere/a.pdf", "no folder nowhere"),
        ("generate -o a.json --table huge", "not a table size"),
        ("generate -o a.json --rules battlebook", "Did you mean battle-book"),
        ("generate -o a.json --set dense=maybe", "on or off"),
        ("generate -o a.json --set dense", "KEY=VALUE"),
        ("generate -o a.json --seed -1", "seed must be"),
        ("generate -o a.json --table 120x60cm --deployment pitched-battle", "no room"),
        ("check missing.json", "no such file"),
        ("genrate", "No such command"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run, tmp_path, line, cause):
    status, out, err = run(line)
    assert (status, out) == (2, "")
    assert cause in err
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can be without a display.")
def test_only_the_editor_needs_a_display(tmp_path):
    bare = {
        key: value
        for key, value in os.environ.items()
        if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    command = [sys.executable, "-m", "terrain_editor"]
    assert (
        subprocess.run([*command, "generate", "-o", tmp_path / "a.pdf"], env=bare).returncode == 0
    )
    editor = subprocess.run(command, env=bare, capture_output=True, text=True)
    assert (editor.returncode, "needs a display" in editor.stderr) == (2, True)


def test_analyse_prints_the_measures_and_the_verdict(run):
    run("generate -o a.geojson --rules tournament --table 60x44in --seed 1 --set base=170x109")
    measures = json.loads(run("analyze a.geojson --json --step 2")[1])
    assert measures["imbalance"] == 0
    assert list(measures["sides"][0]) == ["hidden", "view", "cover", "reach", "room"]
    assert run("analyse a.geojson")[1].startswith("Fair by these measures")
    assert run("analyse a.geojson --step 0")[0] == 2


EVENT = (
    "event --collection mine.csv --rounds 2 --rules tournament --table 60x44in --seed 1 -o cup"
    " --set density=25 --moves none"
)


def test_a_collection_is_listed_and_too_many_tables_for_it_are_refused(run, tmp_path):
    shutil.copy(SAMPLE, tmp_path / "mine.csv")
    first = json.loads(run("collection mine.csv --json")[1])[0]
    assert first == {
        "name": "Chapel shell",
        "kind": "ruin",
        "width": 12,
        "depth": 6,
        "height": 8,
        "quantity": 6,
        "box": "Stone",
    }
    assert run(f"{EVENT} --tables 9")[0] == 2
    assert not (tmp_path / "cup").exists()


@pytest.mark.sweep(long=True)
def test_an_event_from_a_collection(run, tmp_path):
    shutil.copy(SAMPLE, tmp_path / "mine.csv")
    assert run(f"{EVENT} --tables 2 --format geojson")[0] == 0
    written = {
        path.relative_to(tmp_path / "cup").as_posix() for path in (tmp_path / "cup").rglob("*.*")
    }
    assert written == {
        "event.json",
        "pack.pdf",
        "index.html",
        *(f"round-{r}/table-{t}.geojson" for r in (1, 2) for t in (1, 2)),
    }
    assert run("check cup/round-2/table-1.geojson")[0] == 0
    assert run("pack cup/event.json --round 2 -o two.pdf")[0] == 0
    assert run("pack cup/event.json --table 3 -o two.pdf")[0] == 2


@pytest.mark.parametrize("arguments", [[], ["board.json"]])
def test_opening_the_editor_loads_no_command(arguments):
    script = (
        "import sys; from terrain_editor import cli\n"
        "cli.open_editor = lambda *_: sys.exit(print(*sys.modules))\n"
        f"cli.main({arguments})"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    unwanted = ("click", *(f"terrain_editor.{name}" for name in ("cli.", "api", "sheets", "files")))
    assert "terrain_editor.cli" in loaded
    assert [name for name in loaded if name.startswith(unwanted)] == []


def test_a_hangar_that_cannot_have_its_size_says_why(run):
    hangar = "generate --seed 1 --add crates --set crates=hangar"
    assert run(f"{hangar} --out full.json")[2] == ""
    status, _, notes = run(f"{hangar} --table 44x30in --set hangar-depth=40 --out small.json")
    assert (status, "not 20 × 40 in: the table" in notes) == (0, True)
