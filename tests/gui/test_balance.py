from unittest.mock import Mock

import numpy as np
import pypdf
import pytest

from terrain_editor import api
from terrain_editor.analysis.overlays import OVERLAY_TITLES
from terrain_editor.gui.base.widgets.charts import BarChart
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.model import Sight
from terrain_editor.search.verdict import verdict_text
from terrain_editor.search.workers import Worker
from tests.boards import block, board

LONG = 60_000


def settled(user):
    user.qtbot.waitUntil(lambda: user.window.editor.analyst.is_up_to_date, timeout=LONG)
    user.qtbot.wait(10)
    return user.window.editor.analyst


def test_every_overlay_shows_with_a_legend_and_goes_on_the_sheet(editor, tmp_path):
    user = editor(api.generate(table="4x4", seed=4))
    pictures = [user.canvas.grab().toImage()]
    for title in OVERLAY_TITLES.values():
        user.choose("Overlay", title)
        settled(user)
        picture = user.canvas.grab().toImage()
        assert picture not in pictures
        pictures.append(picture)
    legend = user.window.editor.analyst.overlay.legend
    with user.answering(user.pushing("Export…"), user.naming(tmp_path / "a.pdf")):
        user.keys("Ctrl+E")
    assert legend in " ".join(pypdf.PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())


def test_a_40k_board_is_ranked_and_an_objective_s_row_lights_it_on_the_table(editor):
    home = block(20, 42, 8, 6, "ruin", part={"objective": "home"})
    user = editor(board(home, rules="").but(game="40k-11"))
    user.show("Balance")
    settled(user)
    texts = [each.text() for each in user.panel("Balance").findChildren(PlainLabel)]
    assert any(text.startswith("More open than any of the 45 published") for text in texts)
    rows = user.find("Objectives", user.panel("Balance"))
    cells = [rows.topLevelItem(0).text(column) for column in (0, 2, 3)]
    assert cells == ["South home", "on it", "27 in"]

    def colour():
        return user.canvas.grab().toImage().pixelColor(user.pixel((22, 44)).toPoint())

    unlit = colour()
    user.click_row(rows, 0)
    assert colour() != unlit
    user.push("Close the page")
    assert colour() == unlit


def test_the_view_follows_the_pointer_and_the_model_height(editor):
    user = editor(board(block(36, 24, 2, 48), block(10, 24, 4, 4, "rough")))
    user.choose("Overlay", "Seen from the pointer")
    user.hover((60, 24))
    assert user.window.editor.analyst.overlay.shade.bounds == (0, 0, 37, 48)
    user.keys("M")
    user.drag((20, 24), (10, 24))
    assert user.canvas.tool.reading == "10 in · clear, with 5+ cover from Rough ground"
    user.drag((20, 24), (50, 24))
    assert "blocked by Building" in user.canvas.tool.reading
    user.show("Balance")
    user.type("Model height", "6")
    user.hover((61, 24))
    assert user.window.editor.analyst.overlay.shade.is_empty
    assert "clear" in user.canvas.tool.reading


def value_at(user, point):
    heat = settled(user).overlay.heat
    return heat.values[np.hypot(*(heat.grid.points - point).T).argmin()]


def test_the_overlays_follow_the_game_s_models_floors_and_walls(editor):
    wall = block(20, 18, 40, 1, "ruin", part={"sight": Sight.SOLID, "height": 3})
    tower = block(10, 28, kind="ruin", part={"floor": 4})
    user = editor(board(wall, tower, rules="", table="44x36in").but(game="40k-11"))
    user.choose("Overlay", "Least height seen")
    user.hover((10.5, 28.5))
    assert value_at(user, (10.5, 8.5)) == pytest.approx(4, abs=0.05)
    user.show("Balance")
    user.push("Stand on upper floors")
    assert value_at(user, (10.5, 8.5)) == pytest.approx(0.55, abs=0.05)
    user.choose("Model", "Towering, 8 in")
    assert np.isnan(value_at(user, (10.5, 8.5)))
    user.choose("Looking at", "Infantry, 2 in")
    assert settled(user).measures == api.appraise(
        user.layout, height=8, target_height=2, upper_floors=True
    )

    user.choose("Overlay", "Walk from zone 1")
    assert value_at(user, (10.5, 8.5)) == pytest.approx(21.5 + 3 + 3, abs=0.001)  # Over the wall.
    user.choose("Walls", "Through walls")
    assert value_at(user, (10.5, 8.5)) == pytest.approx(21.5, abs=0.001)
    contours = {
        text: {round(y, 3) for _, y in line} for line, text in settled(user).overlay.contours
    }
    assert contours == {"6 in": {24}, "12 in": {18}, "18 in": {12}, "24 in": {6}}

    walls = user.find("Walls")
    user.choose("Game", "Kings of War, 3rd edition")
    settled(user)
    assert (walls.isVisible(), user.find("Model").currentText()) == (False, "Infantry, height 2")
    user.choose("Overlay", "Where a base can go")
    assert "100×80 mm" in settled(user).overlay.legend


def test_the_balance_follows_a_drag_and_make_it_fair_is_one_step(editor, slow_computer):
    user = editor(api.generate("scatter", "4x4", 1))
    user.show("Balance")
    user.choose("Overlay", "Exposure")
    measures = settled(user).measures
    assert measures == api.appraise(user.layout)
    assert verdict_text(user.layout, measures) in [
        each.text() for each in user.panel("Balance").findChildren(PlainLabel)
    ]
    assert [bar.value for bar in user.find("The two sides", kind=BarChart).rows[0].bars] == [
        side.hidden for side in measures.sides
    ]
    x, y = user.layout.pieces[0].centre
    with user.dragging((x, y), (x + 3, y + 3)):
        assert settled(user).overlay.heat.grid.step == 2
    assert settled(user).overlay.heat.grid.step == 1
    user.keys("Ctrl+Z")

    before = user.layout
    with slow_computer(), user.answering(user.pushing("Cancel")):
        user.push("Make it fair")
    assert user.layout is before
    user.push("Make it fair")
    assert (settled(user).measures.fair, user.steps, "moved" in user.notice) == (True, 1, True)


def test_tournament_boards_come_from_generate_or_a_choice_of_candidates(editor):
    user = editor(board(table="60x44in"))
    user.choose("Rules", "Tournament")
    user.type("Seed", "5")
    assert user.layout == api.generate("tournament", "60x44in", 5)

    def choose(dialog):
        gallery = user.find("Boards")
        assert [gallery.item(row).text().split(",")[0] for row in range(4)] == [
            f"Seed {n}: fair" for n in range(7, 11)
        ]
        user.click_row(gallery, 2)
        user.push("Use this board")

    user.type("Seed", "7", enter=False)
    with user.answering(choose):
        user.menu("Generate", "Generate a Fair")
    assert user.layout.progress.seed == 9
    assert user.layout.coverage == pytest.approx(23.6, abs=0.1)


def balance_text(user):
    settled(user)
    return " ".join(each.text() for each in user.panel("Balance").findChildren(PlainLabel))


@pytest.mark.parametrize("like_windows", [False, True])
def test_a_dead_worker_is_replaced(editor, like_windows):
    user = editor(board(block(20, 20), table="4x4"))
    user.show("Balance")
    before, worker = settled(user).measures, user.window.editor.analyst._worker
    worker._process.kill()
    if like_windows:
        worker.pipe.poll = Mock(side_effect=BrokenPipeError)
    user.click((20, 20))
    user.keys("Del")
    assert before.coverage > settled(user).measures.coverage == 0


def test_a_job_that_kills_its_worker_is_given_up_and_its_figures_go(editor, monkeypatch):
    user, given = editor(board(block(20, 20), table="4x4")), []
    user.show("Balance")
    assert settled(user).measures
    with monkeypatch.context() as patch:
        patch.setattr(Worker, "give", lambda worker, _: given.append(die(worker)))
        user.click((20, 20))
        user.keys("Del")
        assert "could not be measured" in balance_text(user)
    assert (len(given), user.window.editor.analyst.measures) == (2, None)
    user.keys("Ctrl+Z")
    assert "could not be measured" not in balance_text(user)
    assert settled(user).measures.coverage > 0


def die(worker):
    worker.is_busy = True
    worker._process.kill()
