import statistics
import time

from PySide6.QtWidgets import QApplication

from terrain_editor import api
from tests.armies import two_hundred_models
from tests.gui.user import LEFT

PUBLISHED = "40kdc:bm-assets-vs-assets-01"


def frames(figures, user, start, count=120):
    """Milliseconds for each move of a drag, with its repaint."""
    user.press(start)
    way = 0.12 if start[1] < 22 else -0.12
    path = [(start[0] + 0.03 * step, start[1] + way * step) for step in range(4, count)]
    taken = figures.times(lambda at: user.hover(at, held=LEFT), path)
    user.keys("Esc")
    user.release(start)
    return taken


def test_dragging_a_unit_among_two_hundred_models(figures, editor):
    layout = api.load(PUBLISHED)
    user = editor(layout, size=(1600, 1000))
    user.qtbot.wait(1000)
    piece = min(layout.terrain, key=lambda each: abs(each.x - 30) + each.y)
    terrain = statistics.median(
        frames(figures, user, piece.footprint.representative_point().coords[0])
    )
    user = editor(two_hundred_models(layout), size=(1600, 1000))
    model, analyst = user.layout.models_by_unit["u15"][0], user.window.editor.analyst
    user.click((model.x, model.y))
    user.qtbot.waitUntil(lambda: bool(analyst.report), timeout=60_000)
    unit = statistics.median(frames(figures, user, (model.x, model.y)))
    figures.report(
        "A frame of dragging ten of 200 models",
        unit,
        "ms",
        "2 times",
        ("dragging terrain", terrain),
    )

    user.press((model.x, model.y))
    lags = []
    for step in range(1, 31):
        user.qtbot.waitUntil(lambda: analyst.is_up_to_date, timeout=60_000)
        began = time.perf_counter()
        user.hover((model.x, model.y - 0.6 * step), held=LEFT)
        while analyst.about is not user.document.layout:
            QApplication.processEvents()
            time.sleep(0.001)
        lags.append(1000 * (time.perf_counter() - began))
    figures.report(
        "Its sight follows after", statistics.median(lags), "ms", "10 times", ("a frame", unit)
    )
