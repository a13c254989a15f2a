"""`event -o` into a folder that has been used."""

import contextlib
import errno
import os
import shutil
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.cli import main
from terrain_editor.sheets.export.formats import find_format, format_names
from tests.boards import block, board

EVENT = "event --layout a.json -o cup"


def contents():
    return {
        path.relative_to("cup").as_posix(): path.is_file() and path.read_bytes()
        for path in Path("cup").rglob("*")
    }


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    api.save(board(block(20, 20)), folder / "a.json")
    with contextlib.chdir(folder), pytest.raises(SystemExit, match="0"):
        main(f"{EVENT} --tables 1 --rounds 3".split())
    return folder


@pytest.fixture(autouse=True)
def _used_folder(first_run, run):
    shutil.copytree(first_run, ".", dirs_exist_ok=True)


def test_a_new_folder_is_not_said_to_be_replaced(run):
    status, _, errors = run("event --layout a.json -o new/cup --tables 1 --rounds 1")
    assert (status, "Replaced" in errors) == (0, False)


def test_the_old_boards_go_and_other_files_stay(run):
    others = ["notes.txt", "round-1/table-1.png", "round-2/scores.csv", "round-1/table-9.json"]
    for name in others:
        Path("cup", name).write_bytes(b"mine")
    status, _, errors = run(f"{EVENT} --tables 1 --rounds 1 --format geojson")
    assert (status, "Replaced the event" in errors) == (0, True)
    new = {"event.json", "pack.pdf", "index.html", "round-1", "round-1/table-1.geojson", "round-2"}
    assert set(contents()) == {*new, *others}
    assert {contents()[name] for name in others} == {b"mine"}


@pytest.mark.parametrize(
    ("owner", "step", "failing"),
    [(os, "fsync", 1), (os, "fsync", 14), *((Path, "replace", step) for step in (0, 2, 7, 8))],
)
def test_a_failure_at_any_step_leaves_the_old_event(run, monkeypatch, owner, step, failing):
    before, calls, real = contents(), count(), getattr(owner, step)

    def fail_once(*arguments):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "")
        return real(*arguments)

    monkeypatch.setattr(owner, step, fail_once)
    status, _, errors = run(f"{EVENT} --tables 1 --rounds 4 --name New --format geojson")
    assert (status, "the disk is full" in errors) == (2, True)
    assert contents() == before


def test_a_folder_in_the_pack_s_place_stops_it_all(run):
    Path("cup/pack.pdf").unlink()
    Path("cup/pack.pdf").mkdir()
    before = contents()
    assert run(f"{EVENT} --tables 2 --rounds 1")[0] == 2
    assert contents() == before


SIGNALLED = """
import itertools, os, pathlib, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job starts with it ignored.
from terrain_editor.cli import main

calls, replace = itertools.count(), pathlib.Path.replace

def signal_and_replace(source, target):
    if next(calls) == int(sys.argv[2]):
        os.kill(os.getpid(), int(sys.argv[1]))
    return replace(source, target)

pathlib.Path.replace = signal_and_replace
main(sys.argv[3:])
"""


def cut_short(name, step):
    """Runs another event into the folder, and sends it a signal just before one of its renames."""
    line = f"{EVENT} --tables 1 --rounds 4 --name New --format geojson"
    command = [sys.executable, "-c", SIGNALLED, str(int(getattr(signal, name))), str(step)]
    ended = subprocess.run([*command, *line.split()], capture_output=True, text=True, check=False)
    assert ended.returncode != 0
    assert "Traceback" not in ended.stderr


@pytest.mark.skipif(os.name != "posix", reason="Windows has other signals.")
@pytest.mark.parametrize(("name", "step"), [("SIGINT", 3), ("SIGHUP", 6), ("SIGTERM", 8)])
@pytest.mark.long_cases("SIGHUP", "SIGTERM")
def test_ctrl_c_or_a_closed_terminal_leaves_the_old_event(name, step):
    before = contents()
    cut_short(name, step)
    assert contents() == before


@pytest.mark.skipif(os.name != "posix", reason="Windows has other signals.")
@pytest.mark.parametrize(
    ("step", "next_run"),
    [(6, "pack cup/event.json -o a.html"), (8, f"{EVENT} --tables 1 --rounds 1 --preview")],
)
@pytest.mark.long_cases("preview")
def test_after_a_power_cut_the_next_run_puts_the_old_event_back(run, step, next_run):
    before = contents()
    cut_short("SIGKILL", step)
    assert Path("cup/event.json").exists()
    assert contents() != before
    status, _, errors = run(next_run)
    assert (status, "cut short" in errors, contents()) == (0, True, before)


def test_what_a_killed_run_had_prepared_goes_with_the_next_event(run):
    Path("cup/.terrain-editor-preparing/new").mkdir(parents=True)
    Path("cup/.terrain-editor-preparing/new/pack.pdf").write_bytes(b"half")
    assert run(f"{EVENT} --tables 1 --rounds 1")[0] == 0
    assert not [name for name in contents() if name.startswith(".")]


@pytest.mark.parametrize("has_event", [True, False])
@pytest.mark.parametrize(
    "name", ["index.html", "pack.pdf", "event.json", "round-1/table-1.png", "round-1/table-2.png"]
)
def test_a_file_that_no_event_wrote_is_not_replaced(run, name, has_event):
    if not has_event:
        shutil.rmtree("cup")
    Path("cup/round-1").mkdir(parents=True, exist_ok=True)
    Path("cup", name).write_text("<h1>Our club</h1>")
    before = contents()
    status, _, errors = run(f"{EVENT} --tables 2 --rounds 1 --format png")
    assert (status, contents()) == (2, before)
    assert f"{Path('cup', name)} is in the way" in errors


def test_a_board_s_own_page_is_no_event_s(run):
    run("export a.json -o cup/index.html")
    assert run(f"{EVENT} --tables 1 --rounds 1")[0] == 2


def test_photos_of_every_table_are_not_taken_for_the_old_boards(run):
    for index in (1, 2, 3):
        Path(f"cup/round-{index}/table-1.json").unlink()
        Path(f"cup/round-{index}/table-1.png").write_bytes(b"mine")
    assert run(f"{EVENT} --tables 1 --rounds 1")[0] == 0
    assert list(contents().values()).count(b"mine") == 3


@pytest.mark.parametrize("form", format_names())
@pytest.mark.long_cases("df2vtt", "uvtt")
def test_an_event_in_any_format_is_replaced_whole(run, form):
    assert run(f"{EVENT} --tables 1 --rounds 1 --format {form}")[0] == 0
    assert Path(f"cup/round-1/table-1.{find_format(form).extension}").exists()
    assert run(f"{EVENT} --tables 1 --rounds 1")[0] == 0
    assert [name for name in contents() if "table" in name] == ["round-1/table-1.json"]


def test_an_event_does_not_replace_its_own_map(run):
    before = contents()
    status, _, errors = run("event --layout cup/round-3/table-1.json --tables 1 --rounds 1 -o cup")
    assert (status, "is what this is made from" in errors, contents()) == (2, True, before)


def test_a_board_that_was_edited_since_is_neither_replaced_nor_removed(run):
    edited = board(block(20, 20), block(40, 30))
    api.save(edited, "cup/round-2/table-1.json")
    status, _, errors = run(f"{EVENT} --tables 1 --rounds 2")
    assert (status, "it has been edited since" in errors) == (2, True)
    assert run(f"{EVENT} --tables 1 --rounds 1")[0] == 0
    assert api.load("cup/round-2/table-1.json") == edited


def test_generated_boards_are_not_taken_for_edited_ones(run):
    for seed in (1, 2):
        assert run(f"event --game old-world --tables 1 --rounds 1 --seed {seed} -o cup")[0] == 0
