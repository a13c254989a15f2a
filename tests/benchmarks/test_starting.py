"""How long the editor takes to start, and each feature to open for the first time."""

import compileall
import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest

import terrain_editor
from tests.benchmarks.conftest import RELEASE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs Xvfb and /proc.")

CHECKOUT = Path(terrain_editor.__file__).parents[1]

# Each script ends where its event loop would begin, once the window has painted.
SHOW = """
import os, re, time
from PySide6.QtWidgets import QApplication, QMainWindow
def show(application):
    [window] = (each for each in application.topLevelWidgets() if isinstance(each, QMainWindow))
    window.showNormal(); window.resize(1600, 1000); application.processEvents(); window.grab()
    peak = re.search(r"VmHWM:\\s+(\\d+)", open("/proc/self/status").read())[1]
    print(time.process_time(), peak, flush=True); os._exit(0)
"""
EMPTY = "application = QApplication([]); window = QMainWindow(); show(application)"
EDITOR = "QApplication.exec = show; from terrain_editor.cli import main; main([])"

# Opens something twice. Each time it prints how long the window was held up before that was drawn.
OPEN_TWICE = """
import gc, json, os, sys, time
from terrain_editor.gui.window.application import OpenWindows, create_application
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
application = create_application()
editor = OpenWindows(application).add().editor
gc.freeze()
document, pauses = editor.document, []
def act(name):
    editor.actions[name].trigger()
def note_pause():
    shown = application.activeModalWidget() or editor.window
    application.processEvents()
    shown.repaint()
    pauses.append((time.thread_time() - began) * 1000)
    if shown is not editor.window:
        shown.reject()
for _ in range(2):
    QTest.qWait(700)
    QTimer.singleShot(0, note_pause)
    began = time.thread_time()
    exec(sys.argv[1])
    QTest.qWait(100)
    exec(sys.argv[2])
print(json.dumps(pauses), flush=True)
editor.closed.emit()
os._exit(0)
"""
OPENINGS = {  # What opens each, and what closes it if it is not a dialog.
    "Generate": ("act('generate')", ""),
    "The Piece panel": (
        "document.select([document.layout.terrain[0].id])",
        "act('cancel')",
    ),
    "The Balance panel": ("act('balance')", "act('balance')"),
    "The palette": ("act('palette')", "act('palette')"),
    "The tape": ("act('tool-tape')", "act('cancel')"),
    "Planning": ("act('plan')", "act('plan')"),
    "Settings": ("act('settings')", ""),
    "House rules": ("act('edit-game')", ""),
    "The theme editor": ("act('edit-theme')", ""),
    "What have you got?": ("act('shelf')", ""),
    "The collection's list": ("act('collection')", ""),
    "The published layouts": ("act('published')", ""),
    "Planning an event": ("act('event-new')", ""),
    "Export": ("act('export')", ""),
    "The print preview": ("act('print')", ""),
    "The 3D view": ("act('view-3d')", "act('view-3d')"),
}


class Start(NamedTuple):
    elapsed: float
    processor: float
    """Both in milliseconds."""
    megabytes: float


@pytest.fixture
def run_on_display(display, tmp_path):
    """Runs Python in a folder of code, as a user who has or has not chosen a game before."""
    compileall.compile_dir(CHECKOUT / "terrain_editor", quiet=1)  # As an install does.
    settings = tmp_path / "returning" / "terrain-editor" / "terrain-editor.conf"
    settings.parent.mkdir(parents=True)
    settings.write_text("[General]\ngame=\n")

    def run(user, folder, *arguments):
        own = {"DISPLAY": display, "QT_QPA_PLATFORM": "xcb", "PYTHONPATH": str(folder)}
        environment = os.environ | own | {"XDG_CONFIG_HOME": str(tmp_path / user)}
        return subprocess.check_output(
            [sys.executable, "-c", *arguments], cwd=folder, env=environment
        )

    return run


@pytest.mark.parametrize("user", ["new", "returning"])
def test_starting(figures, run_on_display, release_folder, user):
    def start(folder, script):
        began = time.perf_counter()
        seconds, kilobytes = map(float, run_on_display(user, folder, SHOW + script).split())
        return Start((time.perf_counter() - began) * 1000, seconds * 1000, kilobytes / 1024)

    programs = [(CHECKOUT, EMPTY), (CHECKOUT, EDITOR), (release_folder(RELEASE), EDITOR)]
    rounds = [[start(*program) for program in programs] for _ in range(15)]
    empty, now, earlier = (
        Start(*map(statistics.median, zip(*starts, strict=True)))
        for starts in zip(*rounds, strict=True)
    )
    for clock in ("elapsed", "processor"):
        what = f"The first board on screen for a {user} user, {clock} time"
        baseline = "an empty window", getattr(empty, clock)
        figures.report(what, getattr(now, clock), "ms", "3.5 times", baseline)
        figures.report(f"The same in {RELEASE}", getattr(earlier, clock), "ms", "", baseline)
    baseline = "an empty window", empty.megabytes
    figures.report(f"Memory with a {user} user's first board", now.megabytes, "MB", 250, baseline)


@pytest.mark.parametrize("feature", OPENINGS)
def test_opening_a_feature(figures, run_on_display, feature):
    first, second = json.loads(
        run_on_display("returning", CHECKOUT, OPEN_TWICE, *OPENINGS[feature])
    )
    figures.report(f"{feature}, opened for the first time", first, "ms", "", ("the second", second))
