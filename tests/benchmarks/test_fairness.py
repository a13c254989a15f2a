import math
import statistics
import subprocess
import sys
import time
from functools import partial

import numpy as np
import pytest
import shapely
from PySide6.QtWidgets import QApplication

from terrain_editor import api
from terrain_editor.analysis.sight import scene
from terrain_editor.analysis.sight.scene import SightOptions
from terrain_editor.analysis.sight.shadows import unpack_bits
from terrain_editor.analysis.sight.survey import Grid, Survey
from tests.benchmarks.test_window import SETTLING, drag_frames, full_table
from tests.gui.user import LEFT
from tests.search.test_fair_boards import tournament


def line_test(layout, points):
    """Which pairs are hidden, by a shapely line for each, against a tree of the parts."""
    parts = [part for piece in layout.terrain for part in piece.table_parts]
    tree = shapely.STRtree([part.shape.buffer(1e-6, join_style="mitre") for part in parts])
    inside = np.array([shapely.dwithin(part.shape, shapely.points(points), 1e-6) for part in parts])
    inside[[part.sight == "solid" for part in parts]] = False
    hidden = np.zeros((len(points), len(points)), bool)
    for pairs in np.array_split(np.transpose(np.triu_indices(len(points), 1)), 20):
        line, part = tree.query(shapely.linestrings(points[pairs]), "intersects")
        first, second = pairs[line].T
        is_cut = ~(inside[part, first] | inside[part, second])
        hidden[first[is_cut], second[is_cut]] = True
    return hidden | hidden.T


def test_the_sight_map(figures):
    layout = tournament(0, symmetry="none")
    grid = Grid.for_table(layout.table)
    maps = []
    [plain] = figures.times(lambda _: maps.append(line_test(layout, grid.points)), [0])
    assert (maps[0] == unpack_bits(Survey(grid).sight(layout).hidden, len(grid.points))).all()

    def whole(_):
        scene._blockers.cache_clear()
        return Survey(grid).sight(layout).exposure()

    full, survey = figures.median(whole, range(7)), Survey(grid)
    updates = []
    for piece in layout.terrain:
        drag = [layout.with_pieces([piece.moved(0.01 * step, 0)]) for step in range(8)]
        updates += figures.times(lambda each: survey.sight(each).exposure(), drag)[3:]
    figures.report(
        "The whole 1 in map, 60×44, 16 pieces",
        full,
        "ms",
        "1/400",
        ("an STRtree line test", plain),
    )
    figures.report(
        "The map after one piece moves",
        statistics.median(updates),
        "ms",
        "1/10",
        ("the whole map", full),
    )


@pytest.mark.parametrize("hill", [2, 3])
def test_the_sight_map_among_hills(figures, hill):
    """Models are 2 in high, so lines slope through a hill only if it is higher."""
    layout = api.generate("tournament", "6x4", 1, settings={"set": "rank-and-flank"})
    hills = layout.of_kind("hill")
    others = [each for each in layout.terrain if each.kind == "rough"]
    hills += [hills[0].at(each.centre).but(id=each.id) for each in others]
    layout = layout.with_pieces(each.but(parts=(each.parts[0].but(height=hill),)) for each in hills)
    assert len(layout.of_kind("hill")) == 4

    def whole(rule):
        scene._blockers.cache_clear()
        Survey(Grid.for_table(layout.table), SightOptions(rule=rule)).sight(layout).exposure()

    taken = np.median([figures.times(whole, ["flat", "true"]) for _ in range(9)], axis=0)
    what = f"The whole `true` map, 6×4 ft, four hills {hill} in high"
    figures.report(what, taken[1], "ms", "3 times", ("the flat map", taken[0]))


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


@pytest.mark.parametrize("game", ["", "classic"])
def test_dragging_under_the_heat_map(editor, figures, game):
    """With true sight, what is dragged is a hill, and that changes who sees over the rest."""
    layout = full_table(30).but(game=game)
    dragged = layout.of_kind("hill")[0] if game else layout.pieces[3]
    heat_map = f"2 in {'`true` ' if game else ''}heat map"
    bare = editor(layout, (1600, 1000))
    without = "the same drag with no overlay", drag_frames(bare, figures, dragged)
    bare.window.hide()
    user = editor(layout, (1600, 1000))
    user.qtbot.wait(SETTLING)
    user.choose("Overlay", "Exposure")
    analyst, shown, lags, frames = user.window.editor.analyst, {}, [], []
    user.qtbot.waitUntil(lambda: analyst.is_up_to_date, timeout=60_000)

    def note():
        for key in list(shown):
            lags.append((time.perf_counter() - shown.pop(key)[0]) * 1000)
            if key == id(analyst.about):
                break

    analyst.answered.connect(lambda: id(analyst.about) in shown and note())
    user.press(dragged.centre)
    for step in range(300):
        point = (36 + 30 * math.cos(step / 40), 24 + 18 * math.sin(step / 25))
        began = time.perf_counter()
        frames += figures.times(lambda at: user.hover(at, held=LEFT), [point])
        shown.setdefault(id(user.document.layout), (began, user.document.layout))
        while time.perf_counter() < began + 1 / 60:
            QApplication.processEvents()
            time.sleep(0.001)
    user.release(point)
    figures.report(
        f"A drag's frame under the {heat_map}, 95th percentile",
        np.percentile(frames, 95),
        "ms",
        "1.2 times",
        without,
    )

    def afresh(_):
        scene._blockers.cache_clear()
        Survey(Grid(user.layout.table, 2)).sight(user.layout).exposure()

    baseline = "working that map out afresh", figures.median(afresh, range(7))
    figures.report(
        f"The {heat_map}'s lag, 95th percentile", np.percentile(lags, 95), "ms", 100, baseline
    )


def test_the_first_overlay_on_a_crowded_table(editor, figures):
    user = editor(full_table(240), (1600, 1000))
    user.qtbot.wait(SETTLING)
    analyst = user.window.editor.analyst
    pauses = figures.times(lambda name: user.choose("Overlay", name), ["Exposure"])
    while not analyst.is_up_to_date:
        pauses += figures.times(lambda _: QApplication.processEvents(), [0])
        time.sleep(0.002)
    pauses += figures.times(lambda _: QApplication.processEvents(), range(5))
    assert analyst.overlay
    what = "The longest pause for the first overlay on 240 pieces"
    figures.report(what, max(pauses), "ms", "5 times", ("a frame at 60 Hz", 1000 / 60))


def test_a_fair_board_of_ten_times_the_area(figures):
    def mean(table):
        search = partial(api.generate, "battle-book", table, fair=True)
        return statistics.mean(figures.times(search, range(12)))

    baseline = "6×4 ft", mean("6x4")
    figures.report("`--fair` on 228×152 in", mean("228x152in"), "ms", "12 times", baseline)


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
