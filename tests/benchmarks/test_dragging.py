"""A drag's frame in the whole program, beside the same drag in an earlier release."""

import statistics
import sys

import pytest

from tests.benchmarks.conftest import RELEASE
from tests.benchmarks.drags import drag_in_both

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

# Drags a piece, and returns the time of each mouse move.
DRAG = """
def drag(application, canvas, send):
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
    return frames
"""
SUMMARIES = {
    "median": statistics.median,
    "95th percentile": lambda frames: statistics.quantiles(frames, n=20)[-1],
    "the first": lambda frames: frames[0],
}


@pytest.mark.parametrize("name", BOARDS)
def test_a_drag_beside_the_earlier_release(figures, release_folder, run_release, tmp_path, name):
    board, *size = BOARDS[name]
    path = tmp_path / "board.json"
    run_release(RELEASE, SAVE.format(board=board, path=str(path)))

    releases = drag_in_both(release_folder, DRAG, path, size)
    for summary, summarise in SUMMARIES.items():
        now, earlier = (statistics.median(map(summarise, drags)) for drags in releases)
        target = "" if summary == "the first" else "1 times"
        what = f"A drag's frame on {name}, {summary}"
        figures.report(what, now, "ms", target, (RELEASE, earlier))
