"""A list is put right in the window, and an event's plan is kept."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel

from terrain_editor.gui.app.storage import stored_collection
from terrain_editor.gui.collection.rows import FIRST_CELL, UNDERSTOOD, USE
from tests.boards import block, board
from tests.files.test_collections import CLEAN
from tests.gui.test_balance import waiting

MESSY = """Name,Kind,Size,Wie viele
Abbey,ruin,254x127,2
Blob A,gloop,127x127,3
Blob B,gloop,254x254,1
Barn,building,big,1
Lost,hill,,1
"""


def test_a_list_is_mended_where_it_stands(editor, tmp_path):
    (tmp_path / "club.csv").write_text(MESSY)
    user = editor()

    def mend(dialog):
        table, model = dialog.table, dialog.table.model()

        def click(row, column):
            at = table.visualRect(model.index(row, column))
            QTest.mouseClick(table.viewport(), Qt.LeftButton, pos=at.topLeft() + QPoint(9, 12))

        user.push("Import", dialog)
        assert "5 unclear rows" in dialog.problem.text()
        user.choose("Bare numbers", "Millimetres")
        user.choose("Meaning of Wie viele", "Quantity")
        assert model.index(1, UNDERSTOOD).data() == "2 × Abbey: ruin, 10 × 5 in"
        click(2, FIRST_CELL + 1)
        user.choose("Kind", "Rough")
        click(4, FIRST_CELL + 2)
        QTest.keyClicks(table, "6")
        QTest.keyClicks(table.focusWidget(), "x4in")
        QTest.keyClick(table.focusWidget(), Qt.Key_Return)
        user.qtbot.waitUntil(lambda: "1 unclear row" in dialog.summary.text())
        click(5, USE)
        user.push("Import", dialog)

    def edit(dialog):
        user.push("Import…", dialog)
        user.push("Keep", dialog)

    with user.answering(edit, user.naming(tmp_path / "club.csv"), mend):
        user.menu("Club", "My Collection")
    assert [(each.kind, each.width, each.quantity) for each in stored_collection().read()] == [
        ("ruin", 10, 2),
        ("rough", 5, 3),
        ("rough", 10, 1),
        ("building", 6, 1),
    ]


def test_the_plan_says_what_the_club_can_fill_and_remembers_what_was_typed(editor):
    stored_collection().write(CLEAN)
    user = editor()

    def outlook(dialog):
        return " ".join(
            each.text() for each in dialog.outlook.findChildren(QLabel) if each.isVisible()
        )

    def first(dialog):
        user.type("Tables", "1", enter=False)
        user.type("Mission of round 2", "Loot", enter=False)
        user.qtbot.waitUntil(lambda: "Chapel shell" in outlook(dialog))
        user.push("Cancel")

    def second(_):
        assert (user.find("Tables").value(), user.find("Mission of round 2").text()) == (1, "Loot")
        user.push("Cancel")

    for answer in (first, second):
        with user.answering(answer):
            user.menu("Club", "Plan an Event")


def test_editing_a_round_s_map_changes_all_its_tables(editor, tmp_path):
    user = editor(board(block(20, 20)))

    def set_up(_):
        user.type("Rounds", "1", enter=False)
        user.type("Tables", "3", enter=False)
        user.find("Name").setFocus()
        user.choose("Terrain", "Whatever the maps need")
        user.choose("Map of round 1", "The open board")
        user.push("Plan it")

    with user.answering(set_up, waiting):
        user.menu("Club", "Plan an Event")
    window = user.window.organising.event_window
    assert window.gallery.count() == 1
    user.click_row(window.gallery, 0, double=True)
    user.drag((20, 20), (30, 22))
    boards = [each.layout for *_, each in window.document.planned.boards()]
    assert [each.pieces[0].centre for each in boards] == [(30, 22)] * 3
    with user.answering(user.naming(tmp_path / "cup"), waiting):
        user.push("Page for phones", window)
    assert (tmp_path / "cup.html").stat().st_size > 5000
