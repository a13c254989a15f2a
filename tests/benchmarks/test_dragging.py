"""A drag's frame in the whole program, beside the same drag in an earlier release."""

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
from tests.benchmarks.test_window import full_table
api.save({board}, {path!r})
"""
BOARDS = {
    "a generated 8×4 board with scenery, 1366×768": (
        "api.generate(table='8x4', seed=3)",
        1366,
        768,
    ),
    "30 pieces, 1600×1000": ("full_table(30)", 1600, 1000),
    "300 pieces, 1600×1000": ("full_table(300)", 1600, 1000),
}

# Starts the editor as a user does, and drags a piece in place of its event loop. It prints the
# processor time of each mouse move, with the checks and the painting that follow.
DRAG = """
import json, math, os, sys, time
from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
def drag(application):
    [canvas] = (each for each in application.allWidgets() if type(each).__name__ == "Canvas")
    canvas.window().showNormal(); canvas.window().resize(*map(int, sys.argv[2:])); QTest.qWait(1000)
    def send(kind, point, button, held):
        at = canvas.view.transform.map(QPointF(*point))
        began = time.thread_time()
        keys = Qt.KeyboardModifier.NoModifier
        application.sendEvent(canvas, QMouseEvent(kind, at, canvas.mapToGlobal(at), button, held, keys))
        application.processEvents()
        return (time.thread_time() - began) * 1000
    before = canvas.document.committed
    piece = [each for each in before.terrain if not each.parts[0].bends][3]
    send(QEvent.Type.MouseButtonPress, piece.footprint.representative_point().coords[0], LEFT, LEFT)
    QTest.qWait(200)
    width, depth = before.table.width, before.table.depth
    shares = [(0.5 + 0.42 * math.cos(step / 40), 0.5 + 0.38 * math.sin(step / 25)) for step in range(300)]
    path = [(width * across, depth * down) for across, down in shares]
    frames = [send(QEvent.Type.MouseMove, point, NONE, LEFT) for point in path]
    send(QEvent.Type.MouseButtonRelease, path[-1], LEFT, NONE)
    assert canvas.document.committed.piece(piece.id).centre != piece.centre
    print(json.dumps(frames), flush=True); os._exit(0)
QApplication.exec = drag
from terrain_editor.cli import main
main([sys.argv[1]])
"""
SUMMARIES = {
    "median": statistics.median,
    "95th percentile": lambda frames: statistics.quantiles(frames, n=20)[-1],
    "the first": lambda frames: frames[0],
}


@pytest.mark.parametrize("name", BOARDS)
def test_a_drag_beside_the_earlier_release(figures, release_folder, run_release, tmp_path, name):
    board, *size = BOARDS[name]
    path = str(tmp_path / "board.json")
    run_release(EARLIER_RELEASE, SAVE.format(board=board, path=path))

    def drag(folder, number):
        home = str(tmp_path / f"{folder.name}-{number}")
        own = {"PYTHONPATH": str(folder), "XDG_CONFIG_HOME": home, "TERRAIN_EDITOR_DATA": home}
        command = [sys.executable, "-c", DRAG, path, *map(str, size)]
        return json.loads(subprocess.check_output(command, cwd=folder, env=os.environ | own))

    folders = CHECKOUT, release_folder(EARLIER_RELEASE)
    rounds = [[drag(folder, number) for folder in folders] for number in range(3)]
    for summary, summarise in SUMMARIES.items():
        now, earlier = (
            statistics.median(map(summarise, drags)) for drags in zip(*rounds, strict=True)
        )
        target = "" if summary == "the first" else "1 times"
        what = f"A drag's frame on {name}, {summary}"
        figures.report(what, now, "ms", target, (EARLIER_RELEASE, earlier))
