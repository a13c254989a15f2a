"""`event -o` into a folder that has been used."""

import errno
import os
from itertools import count
from pathlib import Path

import pytest

from terrain_editor import api
from tests.boards import block, board

EVENT = "event --layout a.json -o cup"


def contents():
    return {
        path.relative_to("cup").as_posix(): path.is_file() and path.read_bytes()
        for path in Path("cup").rglob("*")
    }


@pytest.fixture(autouse=True)
def _used_folder(run):
    api.save(board(block(20, 20)), "a.json")
    status, _, errors = run(f"{EVENT} --tables 1 --rounds 3")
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
    [(os, "fsync", 1), (os, "fsync", 5), (Path, "replace", 2), (Path, "replace", 10)],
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
