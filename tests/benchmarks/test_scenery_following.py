"""What living scenery costs: when a drag is released, in a run of nudges, and while a road is bent."""

import math
import statistics
from random import Random

import pytest

from terrain_editor import api
from tests.benchmarks.test_window import SETTLING, repainting
from tests.gui.user import LEFT
from tests.scenery import hamlet, line, pick_drag, roads

BOARDS = {
    "8×4 farmland": hamlet,
    "a 6×4 town": lambda: api.generate(
        table="6x4", seed=10, theme="ruined-city", want={"river": 1}
    ),
}


def report_spread(figures, what, times, baseline, targets):
    figures.report(f"{what}, median", statistics.median(times), "ms", targets[0], baseline)
    slow = statistics.quantiles(times, n=20)[-1]
    figures.report(f"{what}, 95th percentile", slow, "ms", targets[1], baseline)


@pytest.mark.parametrize("name", BOARDS)
def test_releasing_a_drag(editor, figures, name):
    user = editor(BOARDS[name]())
    user.qtbot.wait(SETTLING)
    releases, undos = [], []
    for seed in range(100):
        start, end = pick_drag(user.layout, Random(seed))[3:]
        user.document.select(())
        user.press(start)
        user.hover(end, held=LEFT)
        releases += figures.times(user.release, [end])
        undos += figures.times(user.keys, ["Ctrl+Z"] * user.steps)
    baseline = "undoing it", statistics.median(undos)
    report_spread(figures, f"Releasing a drag on {name}", releases, baseline, (100, 250))


def test_nudging_a_hamlet_across_a_road(editor, figures):
    user = editor(hamlet())
    user.qtbot.wait(SETTLING)
    user.document.select(["p12"])
    user.canvas.setFocus()
    nudges = figures.times(user.keys, ["Right"] * 40)
    assert user.steps == 40
    baseline = "undoing one", figures.median(user.keys, ["Ctrl+Z"] * 40)
    report_spread(figures, "Nudging a hamlet onto a road", nudges, baseline, (100, 250))


def test_bending_a_road(editor, figures):
    user = editor(hamlet())
    user.qtbot.wait(SETTLING)
    x, y = line(roads(user.layout)[0]).interpolate(20).coords[0]
    user.press((x, y))
    path = [(x + 3 + 5 * math.cos(step / 15), y + 3 * math.sin(step / 9)) for step in range(200)]
    frames = figures.times(lambda point: user.hover(point, held=LEFT), path)
    user.release(path[-1])
    assert user.steps == 1
    baseline = repainting(user, figures)
    report_spread(
        figures, "A frame of bending a road with two branches", frames, baseline, (16, 33)
    )
