import math
import statistics
import subprocess
import sys
import time

import numpy as np
import pytest
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QApplication

from terrain_editor import api
from terrain_editor.analysis.sight import blockers_of
from terrain_editor.analysis.survey import Grid, Survey
from terrain_editor.drawing.pictures import board_image
from tests.analysis.plain import blocked_pairs
from tests.benchmarks.test_window import SETTLING, full_table
from tests.gui.user import LEFT
from tests.planning.test_fair_boards import tournament


def test_the_sight_map(figures):
    layout = tournament(0, symmetry="none")
    grid = Grid.fitting(layout.table)
    [plain] = figures.times(lambda _: blocked_pairs(layout, grid.points), [0])

    def whole(_):
        blockers_of.cache_clear()
        return Survey(grid).sight(layout).exposure()

    full, survey = figures.median(whole, range(7)), Survey(grid)
    updates = []
    for piece in layout.terrain:
        drag = [layout.with_pieces([piece.moved(0.01 * step, 0)]) for step in range(8)]
        updates += figures.times(lambda each: survey.sight(each).exposure(), drag)[3:]
    figures.report(
        "The whole 1 in map, 60×44, 16 pieces", full, "ms", "1/60", ("an STRtree line test", plain)
    )
    figures.report(
        "The map after one piece moves",
        statistics.median(updates),
        "ms",
        "1/10",
        ("the whole map", full),
    )


@pytest.mark.skipif(sys.platform != "linux", reason="Reads the memory from /proc.")
@pytest.mark.parametrize("table", ["8x4", "304x152in"])
def test_memory(figures, table):
    script = (
        "from terrain_editor import api; board = api.generate(table='{}', seed=1); {}; "
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    bare, peak = (
        int(subprocess.check_output([sys.executable, "-c", script.format(table, work)])) / 1024
        for work in ("pass", "api.analyse(board)")
    )
    figures.report(f"Memory to analyse {table}", peak, "MB", 400, ("generating it", bare))


def test_dragging_under_the_heat_map(editor, figures):
    user = editor(full_table(30), (1600, 1000))
    user.qtbot.wait(SETTLING)
    user.choose("Overlay", "Exposure")
    analyst, shown, lags, frames = user.window.analyst, {}, [], []
    user.qtbot.waitUntil(lambda: analyst.is_up_to_date, timeout=60_000)

    def note():
        for key in list(shown):
            lags.append((time.perf_counter() - shown.pop(key)[0]) * 1000)
            if key == id(analyst.about):
                break

    analyst.answered.connect(lambda: id(analyst.about) in shown and note())
    user.press(user.layout.pieces[3].centre)
    for step in range(300):
        point = (36 + 30 * math.cos(step / 40), 24 + 18 * math.sin(step / 25))
        began = time.perf_counter()
        frames += figures.times(lambda at: user.hover(at, held=LEFT), [point])
        shown.setdefault(id(user.document.layout), (began, user.document.layout))
        while time.perf_counter() < began + 1 / 60:
            QApplication.processEvents()
            time.sleep(0.001)
    user.release(point)
    baseline = (
        "painting the board afresh",
        figures.median(lambda _: board_image(user.layout, QSize(1080, 720)), range(5)),
    )
    figures.report(
        "A drag's frame under the heat map, 95th percentile",
        np.percentile(frames, 95),
        "ms",
        16,
        baseline,
    )
    figures.report(
        "The heat map's lag, 95th percentile", np.percentile(lags, 95), "ms", 100, baseline
    )


SEARCHES = {
    "battle-book --fair": lambda seed: api.generate(seed=seed, fair=True),
    "scatter --fair": lambda seed: api.generate("scatter", seed=seed, fair=True),
    "tournament, symmetric": tournament,
    "tournament, free": lambda seed: tournament(seed, symmetry="none"),
}


@pytest.mark.parametrize("name", SEARCHES)
def test_searches(figures, name):
    boards, results = [], []
    taken = figures.median(lambda seed: boards.append(SEARCHES[name](seed)), range(50))
    one = figures.median(lambda layout: results.append(api.analyse(layout)), boards)
    is_dense = [
        each.visible <= 22 and min(side.hidden for side in each.sides) >= 45 for each in results
    ]
    met = sum(
        each.fair and (dense or "tournament" not in name)
        for each, dense in zip(results, is_dense, strict=True)
    )
    figures.report(
        f"{name}: {met} of 50 on target; median",
        taken,
        "ms",
        "45 and 10,000",
        ("analysing a board", one),
    )
    assert met >= 45
