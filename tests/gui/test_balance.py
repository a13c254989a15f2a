import pypdf
import pytest

from terrain_editor import api
from terrain_editor.analysis.overlays import OVERLAYS
from terrain_editor.gui.widgets.charts import BarChart
from terrain_editor.gui.widgets.labels import PlainLabel
from terrain_editor.planning.verdict import verdict
from tests.boards import block, board

LONG = 60_000


def settled(user):
    user.qtbot.waitUntil(lambda: user.window.analyst.is_up_to_date, timeout=LONG)
    user.qtbot.wait(10)
    return user.window.analyst


def waiting(dialog):
    """Lets a search run to its end."""


def test_every_overlay_shows_with_a_legend_and_goes_on_the_sheet(editor, tmp_path):
    user = editor(api.generate(table="4x4", seed=4))
    pictures = [user.canvas.grab().toImage()]
    for title, _ in OVERLAYS.values():
        user.choose("Overlay", title)
        settled(user)
        picture = user.canvas.grab().toImage()
        assert picture not in pictures
        pictures.append(picture)
    legend = user.window.analyst.overlay.legend
    with user.answering(user.pushing("Export…"), user.naming(tmp_path / "a.pdf")):
        user.keys("Ctrl+E")
    assert legend in " ".join(pypdf.PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split())


def test_the_view_follows_the_pointer_and_the_model_height(editor):
    user = editor(board(block(36, 24, 2, 48), block(10, 24, 4, 4, "rough")))
    user.choose("Overlay", "Seen from the pointer")
    user.hover((60, 24))
    assert user.window.analyst.overlay.shade.bounds == (0, 0, 37, 48)
    user.keys("M")
    user.drag((20, 24), (10, 24))
    assert user.canvas.tool.reading == "10 in · clear, with 5+ cover from Rough ground"
    user.drag((20, 24), (50, 24))
    assert "blocked by Building" in user.canvas.tool.reading
    user.tab("Balance")
    user.type("Model height", "6")
    user.hover((61, 24))
    assert user.window.analyst.overlay.shade.is_empty
    assert "clear" in user.canvas.tool.reading


def test_the_balance_follows_a_drag_and_make_it_fair_is_one_step(editor):
    user = editor(api.generate("scatter", "4x4", 1))
    user.tab("Balance")
    user.choose("Overlay", "Exposure")
    measures = settled(user).measures
    assert measures == api.analyse(user.layout)
    assert verdict(user.layout, measures) in [
        each.text() for each in user.window.balance.findChildren(PlainLabel)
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
    with user.answering(user.pushing("Cancel")):
        user.push("Make it fair")
    assert user.layout is before
    with user.answering(waiting):
        user.push("Make it fair")
    assert (settled(user).measures.fair, user.steps, "moved" in user.notice) == (True, 1, True)


def test_tournament_boards_come_from_generate_or_a_choice_of_candidates(editor):
    user = editor(board(table="60x44in"))
    user.choose("Rules", "Tournament")
    with user.answering(waiting):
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
    with user.answering(waiting, choose):
        user.menu("Generate", "Generate a Fair")
    assert user.layout.game.seed == 9
    assert user.layout.coverage == pytest.approx(23.6, abs=0.1)
