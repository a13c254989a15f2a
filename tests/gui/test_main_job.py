import sys

import pypdf
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from terrain_editor import api
from tests.boards import block, board, errors
from tests.gui.user import SHIFT


def rows(user):
    view = user.panel("Findings").list
    return [view.item(row).text() for row in range(view.count())]


def test_roll_drag_agree_save_reopen_and_print(editor, tmp_path):
    user = editor()
    first = user.layout
    user.push("Generate")
    assert user.layout.pieces != first.pieces
    assert not errors(user.layout)

    user.type("Seed", "1")
    assert user.layout == api.generate(seed=1)
    wood, hill = user.layout.of_kind("wood")[0], user.layout.of_kind("ruin")[0]
    with user.dragging(wood.centre, (hill.centre[0] + 3, hill.centre[1])):
        assert "overlap" in {each.rule for each in user.document.findings}, "in the drag itself"
        assert user.layout.piece(wood.id) == wood
    user.keys("Esc")
    user.click_row(user.panel("Findings").list, 0)
    assert {wood.id, hill.id} >= user.document.selection >= {wood.id}
    assert "overlaps" in rows(user)[0]
    while errors(user.layout):
        user.push("Agree", user.panel("Findings"))
    assert not errors(user.layout)

    edited = user.layout
    with user.answering(user.naming(tmp_path / "tonight")):
        user.keys("Ctrl+S")
    assert not user.window.isWindowModified()
    user.keys("Ctrl+N")
    assert not user.layout.pieces
    usual = "terrain" if sys.platform == "win32" else "json"
    with user.answering(user.naming(tmp_path / f"tonight.{usual}")):
        user.keys("Ctrl+O")
    assert user.layout == edited

    def preview(dialog):
        user.qtbot.waitUntil(lambda: dialog.pages.pageCount() > 0)
        user.choose("Paper", "Letter paper")
        user.push("Save as PDF…")

    with user.answering(preview, user.naming(tmp_path / "sheet.pdf")):
        user.push("Print")
    pages = pypdf.PdfReader(tmp_path / "sheet.pdf").pages
    assert [round(side) for side in pages[0].mediabox[2:]] == [792, 612]
    assert "Both players agree" in " ".join(" ".join(page.extract_text() for page in pages).split())


def test_the_offending_area_turns_red(editor):
    user = editor(board(block(20, 20, 8, 8, "lake"), block(40, 20, 8, 8, "lake")))

    def redness():
        image, centre = user.canvas.grab().toImage(), user.pixel((22, 20)).toPoint()
        return sum(image.pixelColor(centre.x() + step, centre.y()).red() for step in range(8)) / 8

    before = redness()
    with user.dragging((40, 20), (24, 20)):
        assert redness() > before + 50


def test_add_turn_delete_and_undo_each(editor):
    user = editor(board())
    user.take("building")
    user.click((30.1, 20.1))
    assert (user.piece("p1").x, user.piece("p1").y) == (30, 20)
    user.keys("R", "R", "Shift+R")
    assert user.piece("p1").angle == 15
    user.drag(user.handles.turn, (50, 20.5), SHIFT)
    assert user.piece("p1").angle == 90
    user.keys("Del")
    assert (user.layout.pieces, user.steps) == ((), 6)
    user.keys(*["Ctrl+Z"] * 5)
    assert user.piece("p1").angle == 0
    user.keys("Ctrl+Y", "Ctrl+Shift+Z")
    assert user.piece("p1").angle == 30


def test_a_river_is_drawn_from_the_palette_with_a_bridge(editor):
    user = editor(board())
    user.take("deep river")
    for point in ((1, 20), (10, 14), (16, 0.5)):
        user.click(point)
    assert [part.kind for part in user.piece("p1").parts] == ["river", "crossing"]
    assert not errors(user.layout)


def test_esc_and_a_drag_back_to_the_start_leave_no_step(editor):
    user = editor(board(block(20, 20)))
    with user.dragging((20, 20), (30, 30)):
        user.keys("Esc")
        assert user.piece("p1").x == 20
    user.press((20, 20))
    user.hover((30, 30))
    user.release((20, 20))
    assert user.steps == 0


def test_one_finding_is_agreed_and_taken_back_but_never_one_off_the_table(editor):
    user = editor(board(block(20, 20), block(22, 20), block(73, 20)))
    user.click_row(user.panel("Findings").list, 0)
    assert not user.panel("Findings").agree.isVisible()
    user.click_row(user.panel("Findings").list, 1)
    assert user.document.selection == {"p2"}
    user.push("Agree", user.panel("Findings"))
    assert len(errors(user.layout)) == 1
    user.push("Take it back")
    assert len(errors(user.layout)) == 2


def test_the_wheel_zooms_at_the_pointer_and_the_middle_button_pans(editor):
    user = editor()
    fitted, spot = user.canvas.view, user.pixel((20, 12))
    user.wheel((20, 12), 3)
    assert user.canvas.view.scale > fitted.scale * 1.5
    assert (user.pixel((20, 12)) - spot).manhattanLength() < 1
    user.press((20, 12), button=Qt.MouseButton.MiddleButton)
    user.hover((25, 12))
    user.release((20, 12), button=Qt.MouseButton.MiddleButton)
    assert user.pixel((20, 12)).x() == pytest.approx(spot.x() + 5 * user.canvas.view.scale)
    user.keys("Ctrl+0")
    assert user.canvas.view == fitted


def test_table_sizes_units_layers_and_deployment(editor):
    user = editor(board(block(60, 20)))
    user.choose("Table size", "4×4 ft")
    assert "off the table" in rows(user)[0]

    def size(dialog):
        user.type("Size", "5 by banana")
        assert "not a table size" in dialog.problem.text()
        user.type("Size", "200x150cm")

    with user.answering(size):
        user.choose("Table size", "Other size…")
    assert user.layout.table.label == "200×150 cm"
    user.menu("View", "Units", "Centimetres")
    assert user.layout.unit == "cm"
    user.pick_mission("Hammer and Anvil")
    assert len(user.layout.of_kind("objective")) == 5
    for layer in ("Grid", "Halves", "Battle Zone", "Deployment Zones"):
        before = user.canvas.grab().toImage()
        user.menu("View", "Show", layer)
        assert user.canvas.grab().toImage() != before


def test_changes_are_not_dropped_unasked(editor):
    user = editor(board(block(20, 20)))
    user.drag((20, 20), (30, 20))
    with user.answering(user.pushing("Cancel"), user.pushing("Cancel")):
        user.keys("Ctrl+N", "Ctrl+Q")
    assert user.window.isVisible()
    assert user.piece("p1").x == 30
    with user.answering(user.pushing("Discard")):
        user.keys("Ctrl+N")
    assert not user.layout.pieces


def test_a_broken_file_leaves_the_open_board_alone(editor, tmp_path):
    user, said = editor(), []
    before = user.layout
    (tmp_path / "new.json").write_text('{"format": "terrain-editor-layout", "version": 99}')
    with user.answering(user.naming(tmp_path / "new.json"), user.reading(said)):
        user.keys("Ctrl+O")
    assert "newer Terrain Editor" in said[0]
    assert user.layout is before


@pytest.mark.parametrize(
    ("what", "name"), [("Map in colour as PNG", "a.png"), ("Shapes as GeoJSON", "a.geojson")]
)
def test_an_export_opens_again(editor, tmp_path, what, name):
    user = editor()

    def export(dialog):
        user.choose("What to export", what)
        user.push("Export…")

    with user.answering(export, user.naming(tmp_path / "a")):
        user.keys("Ctrl+E")
    assert api.load(tmp_path / name).coverage == pytest.approx(user.layout.coverage, abs=0.01)


def test_an_export_does_not_replace_the_board_s_own_file(editor, tmp_path):
    user, path = editor(), tmp_path / "a.json"
    api.save(user.layout, path)
    user.window.open_source(str(path))
    saved = path.read_bytes()

    def export(dialog):
        user.choose("What to export", "A save for Tabletop Simulator")
        user.push("Export…")
        assert "Give the result another name" in dialog.problem.text()
        user.push("Cancel", dialog)

    def name(dialog):
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(str(path))
        QTest.keyClick(field, Qt.Key.Key_Return)

    with user.answering(export, name, user.pushing("Yes")):
        user.keys("Ctrl+E")
    assert path.read_bytes() == saved


def test_a_huge_table_is_rolled_behind_a_progress_bar(editor, slow_computer):
    user = editor(board(table="160x100in"))
    bars = []
    with slow_computer(), user.answering(lambda dialog: bars.append(user.find("Progress", dialog))):
        user.push("Generate")
    assert bars
    assert len(user.layout.terrain) > 30
    assert not errors(user.layout)
