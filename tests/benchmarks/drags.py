"""Runs a drag in the whole program, today's and an earlier release's, which shares no test code."""

import json
import os
import subprocess
import sys

from tests.benchmarks.conftest import RELEASE
from tests.benchmarks.test_starting import CHECKOUT

# Starts the editor as a user does, and runs a script in place of its event loop. `send` gives the
# processor time of a mouse event, with the checks and the painting that follow.
PROGRAM = """
import json, math, os, sys, time
from PySide6.QtCore import QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
LEFT, NONE = Qt.MouseButton.LeftButton, Qt.MouseButton.NoButton
def run(application):
    [canvas] = (widget for widget in application.allWidgets() if type(widget).__name__ == "Canvas")
    canvas.window().showNormal(); canvas.window().resize(*map(int, sys.argv[2:4])); QTest.qWait(1000)
    def send(kind, point, button, held):
        at = canvas.view.transform.map(QPointF(*point))
        began = time.thread_time()
        keys = Qt.KeyboardModifier.NoModifier
        application.sendEvent(canvas, QMouseEvent(kind, at, canvas.mapToGlobal(at), button, held, keys))
        application.processEvents()
        return (time.thread_time() - began) * 1000
    print(json.dumps(drag(application, canvas, send, *sys.argv[4:])), flush=True); os._exit(0)
QApplication.exec = run
from terrain_editor.cli import main
main([sys.argv[1]])
"""


def drag_in_both(release_folder, script, board, size, *arguments, timeout=None):
    """What the `drag` in a script returns in three runs of today's code, and in three of the earlier."""

    def run(folder, number):
        home = str(board.parent / f"{folder.name}-{number}")
        own = {"PYTHONPATH": str(folder), "XDG_CONFIG_HOME": home, "TERRAIN_EDITOR_DATA": home}
        command = [sys.executable, "-c", script + PROGRAM, *map(str, (board, *size, *arguments))]
        return json.loads(
            subprocess.check_output(command, cwd=folder, env=os.environ | own, timeout=timeout)
        )

    folders = CHECKOUT, release_folder(RELEASE)
    rounds = [[run(folder, number) for folder in folders] for number in range(3)]
    return list(zip(*rounds, strict=True))
