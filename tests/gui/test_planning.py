"""Planning a game, by mouse."""

import pypdf
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from terrain_editor import api
from terrain_editor.rulesets import new_board, playing
from tests.armies import LIST, with_unit
from tests.boards import block, board


def panel_says(user, words):
    def said():
        return " ".join(
            each.text() for each in user.window.findChildren(QLabel) if each.isVisible()
        )

    user.qtbot.waitUntil(lambda: words in said(), timeout=30_000)


def drag_from_tray(user, row, to):
    view = user.panel("Armies").list
    view.scrollToItem(view.item(row))
    tray, end = view.viewport(), user.canvas.mapToGlobal(user.pixel(to).toPoint())
    QTest.mousePress(tray, Qt.LeftButton, pos=view.visualItemRect(view.item(row)).center())
    QTest.mouseMove(tray, tray.mapFromGlobal(end))
    QTest.mouseRelease(tray, Qt.LeftButton, pos=tray.mapFromGlobal(end))


def typing(user, **fields):
    def answer(dialog):
        for name, text in fields.items():
            user.type(name, text, enter=False)
        user.push("OK", dialog)

    return answer


@pytest.mark.sweep(long=True)
def test_a_pasted_list_is_deployed_checked_saved_reopened_and_printed(editor, tmp_path):
    user = editor(with_unit(api.load("40kdc:bm-assets-vs-assets-01"), 2, (30, 22), name="Spy"))
    QGuiApplication.clipboard().setText(LIST.read_text("utf-8"))

    def paste(dialog):
        user.push("Use this list", dialog)
        assert "not an army list" in dialog.problem.text()
        user.push("Paste", dialog)
        user.push("Use this list", dialog)

    with user.answering(paste):
        user.push("Paste a 40k list…")
    assert user.find("Army").text() == "Steel Rain"
    tray = user.panel("Armies").list
    assert [tray.item(row).text().split("\n")[1] for row in (5, 12)] == [
        "Needs its size",
        "Not recognised",
    ]
    for row, unit in enumerate(user.layout.army_of(1).units):
        spot = (6 + 8 * (row % 7), 28 + 8 * (row // 7))
        if unit.base:
            drag_from_tray(user, row, spot)
        else:
            sizes = {"Length": "115", "Width": "75"} if unit.is_known else {"Base": "32"}
            with user.answering(typing(user, **sizes)):
                user.click_row(tray, row)
            user.click(spot)
    assert len(user.layout.models) == 67
    user.click_row(tray, 3)
    panel_says(user, "Spy (unit 1): ")
    with user.answering(user.naming(tmp_path / "plan.json")):
        user.push("Save")
    again = editor(api.load(tmp_path / "plan.json"))
    assert (again.layout, again.document.is_planning) == (user.layout, True)
    with again.answering(again.pushing("Save as PDF…"), again.naming(tmp_path / "plan.pdf")):
        again.push("Print")
    [page] = pypdf.PdfReader(tmp_path / "plan.pdf").pages
    assert "Grumbling Wombats ×5" in " ".join(page.extract_text().split())


def test_a_unit_added_by_hand_is_remembered_for_any_board(editor):
    user = editor(board())
    user.push("Armies")
    with user.answering(
        typing(user, Name="Archers", Models="8", Base="25", Move="5", Ranges="12, 30cm")
    ):
        user.push("Add a unit…")
    other = editor(board(block(20, 20)))
    other.keys("F8")
    other.choose("Side", "Player 2")
    menu = other.find("Army").menu()
    menu.popup(other.window.pos())
    other.pick(menu, "My army")
    [unit] = other.layout.army_of(2).units
    assert (unit.name, unit.models, unit.base.width, unit.move, unit.ranges) == (
        "Archers",
        8,
        25,
        5,
        (11.811, 12),
    )


def test_units_and_single_models_move_but_terrain_does_not(editor):
    user = editor(with_unit(board(block(20, 20)), 1, (30, 42), models=3, formation="line"))
    user.drag((20, 20), (26, 26))
    user.keys("F5", "Del")
    assert user.steps == 0
    user.drag((30, 42), (35, 40))
    assert [round(each.y, 1) for each in user.layout.models] == [40] * 3
    user.click((35, 40))
    user.drag((35, 40), (35, 45))
    assert [round(each.y, 1) for each in user.layout.models] == [40, 45, 40]
    panel_says(user, "out of coherency")
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert [each.y for each in user.layout.models] == [42] * 3
    user.push("Back to the terrain")
    user.drag((20, 20), (26, 26))
    assert user.layout.pieces[0].centre == (26, 26)


def test_ranks_wheel_about_a_front_corner(editor):
    user = editor(with_unit(board().but(game="old-world"), 1, (30, 41), "25.4 square", 10))
    user.click((30, 41))
    user.drag((32.5, 40), (27.5, 35))
    corner = user.layout.models[0]
    assert (corner.angle, corner.x, corner.y) == pytest.approx((270, 28, 39.5))


def test_each_step_and_each_plan_keeps_its_own_places(editor):
    user = editor(with_unit(board(), 1, (30, 42)))
    user.choose("Step", "+ New step")
    user.drag((30, 42), (30, 36))
    user.choose("Plan", "+ New plan")
    user.drag((30, 42), (50, 42))
    places = {
        (plan.name, step.name): (round(step.models[0].x), round(step.models[0].y))
        for plan in user.layout.plans
        for step in plan.steps
    }
    assert places == {
        ("Going first", "Deployment"): (30, 42),
        ("Going first", "Turn 1"): (30, 36),
        ("Going second", "Deployment"): (50, 42),
    }
    user.choose("Plan", "Going first")
    assert user.layout.models[0].x == 30


def test_a_unit_is_hidden_with_one_click(editor):
    user = editor(with_unit(board(block(36, 38, 20, 1)), 1, (8, 42), models=5))
    user.click_row(user.panel("Armies").list, 0)
    user.push("Hide this unit")
    assert all(26 < each.x < 46 and each.y > 38.5 for each in user.layout.models)


def test_notes_arrows_and_lines_go_on_any_board_and_are_moved_copied_and_deleted(editor):
    user = editor(board())
    user.keys("N")
    with user.answering(typing(user, Words="<i>Flank</i>")):
        user.click((20, 20))
    user.keys("A")
    user.drag((30, 30), (40, 30))
    user.keys("L")
    user.drag((10, 10), (13, 14))
    assert [(each.form, each.name) for each in user.layout.notes] == [
        ("text", "<i>Flank</i>"),
        ("arrow", ""),
        ("ruler", ""),
    ]
    assert user.layout.notes[2].footprint.length == pytest.approx(5)
    user.drag((35, 30), (35, 34))
    user.drag((40, 34), (44, 38))
    assert [round(each) for at in user.layout.notes[1].points for each in at] == [30, 34, 44, 38]
    user.keys("Ctrl+D")
    assert len(user.layout.notes) == 4
    user.keys("Ctrl+A", "Del")
    assert not user.layout.notes


def test_a_copied_unit_is_a_new_one_and_a_cut_one_comes_back(editor):
    user = editor(with_unit(board(), 1, (30, 42), models=3, formation="line"))
    user.click((30, 42))
    user.keys("Ctrl+X", "Ctrl+V")
    assert (len(user.layout.roster), len(user.layout.models)) == (1, 3)
    user.keys("Ctrl+V")
    assert (len(user.layout.roster), len(user.layout.models)) == (2, 6)


def test_pieces_are_aligned_distributed_and_restacked(editor):
    user = editor(board(block(10, 10, 4, 4), block(17, 20, 6, 6), block(40, 30, 4, 8)))
    user.keys("Ctrl+A")
    user.menu("Edit", "Align", "North Sides")
    user.menu("Edit", "Align", "Distribute West")
    assert [each.centre for each in user.layout.pieces] == [(10, 10), (25, 11), (40, 12)]
    user.keys("Esc")
    user.drag((10, 10), (22, 10))
    user.keys("Ctrl+]")
    assert [each.id for each in user.layout.pieces] == ["p2", "p1", "p3"]


def test_impetus_ends_with_the_armies_deployed_by_turns(editor):
    bare = new_board.with_usual_map(new_board.bare_board("impetus"))
    user = editor(playing.advance(playing.start(bare, 2, people=[1]), to_the_end=True))
    user.push("Deploy the armies")
    user.click((35, 23))
    assert "wholly in your zone" in user.notice
    assert not [each for each in user.layout.models if each.player == 1]
    user.click((35, 40))
    assert [(round(m.x), round(m.y), m.angle) for m in user.layout.models if m.player == 1] == [
        (35, 40, 0)
    ]
    user.push("Finish for us")
    assert (len(user.layout.models), user.layout.progress.pending) == (20, ())
