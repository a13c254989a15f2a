"""Sends Ctrl+C to a whole group of processes, as a terminal does, at moments that matter."""

import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It watches processes in /proc.")

ROOT = Path(__file__).parents[2]
EDITOR = [sys.executable, "-m", "terrain_editor"]
EVENT = [
    *EDITOR,
    "event",
    "--game",
    "kings-of-war",
    "--tables",
    "12",
    "--rounds",
    "9",
    "-o",
    "new/cup",
]


def list_group(leader):
    """The memory map of each living process in the group, which names the libraries it has loaded."""
    maps = {}
    for folder in Path("/proc").glob("[0-9]*"):
        with suppress(OSError):
            if os.getpgid(int(folder.name)) == leader and (text := (folder / "maps").read_text()):
                maps[int(folder.name)] = text
    return maps


def has_loaded(library, in_a_child=False):
    return lambda leader: any(
        library in text and (pid != leader) == in_a_child
        for pid, text in list_group(leader).items()
    )


def interrupt(command, folder, is_time):
    """Presses Ctrl+C twice once it `is_time`, and returns all that any of the processes printed."""
    process = subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ
        | {"PYTHONPATH": str(ROOT), "XDG_CONFIG_HOME": os.environ["TERRAIN_EDITOR_DATA"]},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # Background jobs ignore it.
    )
    try:
        while not is_time(process.pid):
            assert process.poll() is None, process.communicate()[0]
            time.sleep(0.005)
        for _ in range(2):
            os.killpg(process.pid, signal.SIGINT)
        printed, _ = process.communicate(timeout=60)  # An orphan would hold the pipe open.
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
    assert process.returncode == -signal.SIGINT
    return printed


@pytest.mark.parametrize("command", [EVENT, EDITOR], ids=["a command", "the window"])
def test_while_it_loads(tmp_path, command):
    assert interrupt(command, tmp_path, has_loaded("numpy")) == ""


def test_while_its_workers_start_it_leaves_no_worker_and_no_folder(tmp_path):
    assert interrupt(EVENT, tmp_path, has_loaded("numpy", in_a_child=True)) == ""
    assert not list(tmp_path.iterdir())


def run_script(tmp_path, text):
    (tmp_path / "script.py").write_text(text)
    return [sys.executable, "script.py"]


SILENT_JOB = """
import pathlib, signal, time
from terrain_editor.search.workers import run_all

def work(_report):
    pathlib.Path("begun").touch()
    time.sleep(600)

if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    run_all([work])
"""


def test_a_worker_that_never_reports_ends_with_the_program(tmp_path):
    command = run_script(tmp_path, SILENT_JOB)
    assert interrupt(command, tmp_path, lambda _: (tmp_path / "begun").exists()) == ""


SLOW_DISK = """
import os, signal, sys, time
from terrain_editor.cli import main

def flush_slowly(_file):
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    open("flushing", "w").close()
    while not signal.sigpending():
        time.sleep(0.005)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])

os.fsync = flush_slowly
sys.argv[1:] = "generate --table 2x2 --seed 1 -o out/board.json".split()
main()
"""


def test_a_file_that_is_being_saved_is_finished_first(tmp_path):
    (out := tmp_path / "out").mkdir()
    command = run_script(tmp_path, SLOW_DISK)
    assert interrupt(command, tmp_path, lambda _: (tmp_path / "flushing").exists()) == ""
    assert [path.name for path in out.iterdir()] == ["board.json"]


def test_while_start_py_sets_up(tmp_path):
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    (tmp_path / "packaging").mkdir()
    shutil.copy(ROOT / "packaging" / "start.py", tmp_path / "packaging")
    # On Linux it would first look for libraries, and might offer to install some.
    command = "import runpy, sys; sys.platform = 'other'; runpy.run_path('packaging/start.py', run_name='__main__')"
    printed = interrupt(
        [sys.executable, "-c", command], tmp_path, lambda _: (tmp_path / ".venv" / "bin").exists()
    )
    assert printed.splitlines() == ["Setting up. The first time, this takes a minute or two."]
    assert not list(tmp_path.glob(".venv/installed*"))
