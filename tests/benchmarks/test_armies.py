"""Dragging a unit in the whole program, beside the same drag in an earlier release."""

import json
import os
import statistics
import subprocess
import sys

import pytest

from tests.benchmarks.test_starting import CHECKOUT, EARLIER_RELEASE

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Needs its own settings folder.")

# The earlier release makes each board, since it cannot read today's files.
SAVE = """
from terrain_editor import api
from terrain_editor.editing.plans import with_new_step as new_step
from tests.armies import two_hundred_models, with_unit
published = api.load("40kdc:bm-assets-vs-assets-01")
ranks = api.generate(game="kings-of-war", seed=1)
for player, y, angle in ((2, 19, 180), (1, 39, 0)):
    for file in range(10):
        ranks = with_unit(ranks, player, (6 + 6.6 * file, y), "125x100 square", angle=angle, move=8)
api.save({board}, {path!r})
"""
DRAGS = {
    "ten of 200 models, deploying": ("two_hundred_models(published)", "u15"),
    "ten of 200 models, in a turn": ("new_step(two_hundred_models(published))", "u15"),
    "a tank among 200 models, in a turn": (
        "new_step(with_unit(two_hundred_models(published), 2, (31, 31.5), '170x109', move=10))",
        "u21",
    ),
    "one of 20 regiments, in a turn": ("new_step(ranks)", "u15"),
}

# Starts the editor as a user does, and drags a unit in place of its event loop. It prints the
# processor time of each frame, and for each study the time from a move until its answer comes.
DRAG = """
import json, os, sys, time
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
def drag(application):
    [canvas] = (widget for widget in application.allWidgets() if type(widget).__name__ == "Canvas")
    canvas.window().showNormal(); canvas.window().resize(1600, 1000); QTest.qWait(1000)
    [analyst] = (child for child in canvas.findChildren(QObject) if type(child).__name__ == "Analyst")
    ask = getattr(analyst, "request_overlay", None) or analyst.ask
    def send(kind, point, button, held):
        at = canvas.view.transform.map(QPointF(*point))
        began = time.thread_time()
        keys = Qt.KeyboardModifier.NoModifier
        application.sendEvent(canvas, QMouseEvent(kind, at, canvas.mapToGlobal(at), button, held, keys))
        application.processEvents()
        return (time.thread_time() - began) * 1000
    def wait():
        while analyst.about is not canvas.document.layout or not analyst.overlay:
            application.processEvents(); time.sleep(0.001)
    model = next(model for model in canvas.document.committed.models if model.unit == sys.argv[2])
    send(QEvent.Type.MouseButtonPress, (model.x, model.y), LEFT, LEFT); wait()
    path = [(model.x + 0.02 * step, model.y - 0.08 * step) for step in range(5, 105)]
    found = {"frame": [send(QEvent.Type.MouseMove, point, NONE, LEFT) for point in path]}
    for study in ("sight", "threat"):
        ask(name=f"unit-{study}", **({"is_next_turn": True} if hasattr(analyst.question, "is_next_turn") else {}))
        wait(); found[study] = []
        for point in path[::5]:
            began = time.perf_counter()
            send(QEvent.Type.MouseMove, point, NONE, LEFT); wait()
            found[study].append((time.perf_counter() - began) * 1000)
    analyst.close()
    print(json.dumps(found), flush=True); os._exit(0)
QApplication.exec = drag
from terrain_editor.cli import main
main([sys.argv[1]])
"""


@pytest.mark.parametrize("name", DRAGS)
def test_dragging_a_unit(figures, release_folder, run_release, tmp_path, name):
    board, unit = DRAGS[name]
    path = str(tmp_path / "board.json")
    run_release(EARLIER_RELEASE, SAVE.format(board=board, path=path))

    def drag(folder, number):
        home = str(tmp_path / f"{folder.name}-{number}")
        own = {"PYTHONPATH": str(folder), "XDG_CONFIG_HOME": home, "TERRAIN_EDITOR_DATA": home}
        command = [sys.executable, "-c", DRAG, path, unit]
        return json.loads(
            subprocess.check_output(command, cwd=folder, env=os.environ | own, timeout=60)
        )

    folders = CHECKOUT, release_folder(EARLIER_RELEASE)
    rounds = [[drag(folder, number) for folder in folders] for number in range(3)]
    now, earlier = (
        {key: statistics.median(time for drag in drags for time in drag[key]) for key in drags[0]}
        for drags in zip(*rounds, strict=True)
    )
    figures.report(
        f"A frame of dragging {name}",
        now["frame"],
        "ms",
        "1 times",
        (EARLIER_RELEASE, earlier["frame"]),
    )
    for study in ("sight", "threat"):
        what, target = f"  Its {study} follows after", "10 times" * (study == "threat")
        figures.report(what, now[study], "ms", target, ("a frame", now["frame"]))
        figures.report(what, now[study], "ms", "", (EARLIER_RELEASE, earlier[study]))
