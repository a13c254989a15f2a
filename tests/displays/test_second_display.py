"""This needs a wide X display to divide in two. tests/gui/test_projector.py runs it on a virtual one."""

import subprocess

import numpy as np
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.boards import board_of
from tests.light import EIGHTH, Builder, Photo

LAPTOP, PROJECTOR = "1366/340x768/190+0+0", "1920/500x1080/280+1366+0"
SKEWED = [(230, 60), (1730, 150), (1860, 1040), (85, 930)]


def run(*command):
    subprocess.run(list(map(str, command)), check=True, capture_output=True)


def test_a_skewed_projection_is_true_and_outlasts_its_cable(editor, qtbot):
    run("xrandr", "--setmonitor", "laptop", LAPTOP, "screen")
    run("xrandr", "--setmonitor", "projector", PROJECTOR, "none")
    qtbot.waitUntil(lambda: len(QApplication.screens()) == 2)
    user = editor(board_of("40k-11"))
    builder = Builder(user).open()
    assert QTest.qWaitForWindowExposed(builder.light)
    assert builder.light.geometry().getRect() == (1366, 0, 1920, 1080)
    assert builder.controls.screen().name() == "laptop"

    for (x, y), (to_x, to_y) in zip(builder.list_rings().round(), SKEWED, strict=True):
        start, end = (1366 + int(x), int(y)), (1366 + to_x, to_y)
        run("xdotool", "mousemove", *start, "mousedown", 1, "mousemove", *end, "mouseup", 1)
    qtbot.waitUntil(lambda: np.allclose(builder.list_rings(), SKEWED, atol=0.51))
    builder.push("Done: show the board")

    def measure_misfit():
        """Photographs the X server's own pixels, so it must wait for them."""
        picture = builder.light.screen().grabWindow(builder.light.winId())
        outlines = [piece.table_parts[0].shape for piece in user.layout.terrain]
        return Photo(picture, SKEWED, (0, 0, 60, 44)).measure_misfit("ffffff", outlines)

    QTest.qWait(50)
    qtbot.waitUntil(lambda: bool(measure_misfit() < EIGHTH))
    print(f"The worst point of any outline is {measure_misfit():.3f} in out.")

    builder.push("One at a time")
    run("xrandr", "--delmonitor", "projector")
    qtbot.waitUntil(lambda: "unplugged" in builder.read())
    assert not builder.light
    run("xrandr", "--setmonitor", "projector", PROJECTOR, "none")
    qtbot.waitUntil(lambda: "Step 1 of 16" in builder.read())
    assert builder.light.geometry().getRect() == (1366, 0, 1920, 1080)

    run("xrandr", "--delmonitor", "projector")
    qtbot.waitUntil(lambda: not builder.light)
    run("xrandr", "--setmonitor", "projector", "1280/500x720/280+1366+0", "none")
    qtbot.waitUntil(lambda: "Drag each ring" in builder.read())
    assert builder.light.geometry().getRect() == (1366, 0, 1280, 720)
    builder.keys("Esc")
    assert not builder.controls
