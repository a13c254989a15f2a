"""Dragging a unit in the whole program, beside the same drag in an earlier release."""

import statistics
import sys

import pytest

from tests.benchmarks.conftest import RELEASE
from tests.benchmarks.drags import drag_in_both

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

# Drags a unit. It returns the time of each frame, and for each study that from a move to its answer.
DRAG = """
def drag(application, canvas, send, unit):
    [analyst] = (child for child in canvas.findChildren(QObject) if type(child).__name__ == "Analyst")
    ask = getattr(analyst, "request_overlay", None) or analyst.ask
    def wait():
        while analyst.about is not canvas.document.layout or not analyst.overlay:
            application.processEvents(); time.sleep(0.001)
    model = next(model for model in canvas.document.committed.models if model.unit == unit)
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
    return found
"""


@pytest.mark.parametrize("name", DRAGS)
def test_dragging_a_unit(figures, release_folder, run_release, tmp_path, name):
    board, unit = DRAGS[name]
    path = tmp_path / "board.json"
    run_release(RELEASE, SAVE.format(board=board, path=str(path)))

    releases = drag_in_both(release_folder, DRAG, path, (1600, 1000), unit, timeout=60)
    now, earlier = (
        {key: statistics.median(time for drag in drags for time in drag[key]) for key in drags[0]}
        for drags in releases
    )
    figures.report(
        f"A frame of dragging {name}",
        now["frame"],
        "ms",
        "1 times",
        (RELEASE, earlier["frame"]),
    )
    for study in ("sight", "threat"):
        what, target = f"  Its {study} follows after", "10 times" * (study == "threat")
        figures.report(what, now[study], "ms", target, ("a frame", now["frame"]))
        figures.report(what, now[study], "ms", "", (RELEASE, earlier[study]))
