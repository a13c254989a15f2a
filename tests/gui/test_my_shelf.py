"""Saying by pictures what terrain one has, keeping several collections, and getting boards of it."""

import re
from collections import Counter

import pypdf
from PySide6.QtCore import QEvent, QObject, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QToolButton, QWidget

from terrain_editor import api
from terrain_editor.gui.base.storage.last_choices import make_first_board
from terrain_editor.gui.base.storage.stores import stored_collections
from terrain_editor.model import Item, Kind
from tests.boards import errors
from tests.gui.shelves import store_items, stored_items, type_in_cell
from tests.gui.user import LEFT, one_step

FIFTEEN = {
    "Large hill": 2,
    "Medium hill": 1,
    "Large wood": 2,
    "Small wood": 2,
    "Medium building": 2,
    "Large ruin": 1,
    "Medium rough ground": 1,
    "Medium pond": 1,
    "Long hedge": 3,
}
BARN = Item(name="Barn", kind=Kind.BUILDING, width=7, depth=5, quantity=2, box="Attic")
HILLS = Item(name="Club hill", kind=Kind.HILL, width=9, depth=6, quantity=5)


class Effort(QObject):
    """Counts the clicks and the keys that the user makes, in any window."""

    def __init__(self):
        super().__init__()
        self.clicks, self.keys = 0, 0

    def eventFilter(self, watched, event):
        if isinstance(watched, QWidget) and event.spontaneous():
            self.clicks += event.type() == QEvent.Type.MouseButtonPress
            self.keys += event.type() == QEvent.Type.KeyPress
        return False


def on_the_table(layout):
    return Counter(
        part.item for piece in layout.pieces for part in piece.parts if not part.attached
    )


def tapping(user, counts):
    def answer(dialog):
        for name, count in counts.items():
            for _ in range(abs(count)):
                user.push(f"{'More' if count > 0 else 'Fewer'}: {name}", dialog)
        user.push("Use these pieces", dialog)

    return answer


def test_a_new_user_prints_a_board_of_their_15_pieces_in_under_40_clicks(editor, tmp_path):
    user = editor(make_first_board(), size=(1366, 768))
    user.window.editor.panels.open("Welcome")
    QApplication.instance().installEventFilter(effort := Effort())

    def tap(dialog):
        assert QRect(0, 0, 1366, 768).contains(dialog.rect())
        tapping(user, FIFTEEN)(dialog)

    def preview(dialog):
        user.qtbot.waitUntil(lambda: dialog.pages.pageCount() > 0)
        user.push("Save as PDF…")

    def save_as_offered(dialog):
        dialog.setDirectory(str(tmp_path))
        user.push("Save", dialog)

    try:
        user.push("Classic 28 mm, with cover saves")
        with user.answering(tap):
            user.push("What have you got?")
        with user.answering(preview, save_as_offered):
            user.push("Print")
    finally:
        QApplication.instance().removeEventFilter(effort)

    assert (21 <= effort.clicks < 40, effort.keys) == (True, 0), effort.clicks
    used = on_the_table(user.layout)
    assert used <= Counter(FIFTEEN)
    assert used.total() >= 10
    assert not errors(user.layout)
    [sheet] = tmp_path.glob("*.pdf")
    text = " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(sheet).pages).split())
    listed = re.findall(r"(\d+) × ((?:Small|Medium|Large|Long) (?:rough ground|[a-z]+))", text)
    assert {name: int(count) for count, name in listed} == used


def test_the_whole_toolbar_fits_a_small_screen(editor):
    user = editor(api.generate(seed=1, game="classic", want={"hill": 1}), size=(1366, 768))
    toolbar = user.window.toolbar
    last = user.find("Print", toolbar, QToolButton)
    assert toolbar.rect().contains(QRect(last.pos(), last.size()))


def test_one_control_says_which_shelf_is_used_and_switches_back(editor):
    user = editor(api.generate(seed=1))
    assert user.find("Shelf").currentText() == "Usual shelf"
    with one_step(user), user.answering(tapping(user, {"Large hill": 3, "Small wood": 2})):
        user.choose("Shelf", "What have you got?…")
    assert user.find("Shelf").currentText() == "My shelf"
    assert on_the_table(user.layout) == {"Large hill": 3, "Small wood": 2}
    assert on_the_table(make_first_board()) == {"Large hill": 3, "Small wood": 2}

    with one_step(user), user.answering(tapping(user, {"Large hill": -1, "Small wood": -2})):
        user.menu("Club", "What Have")
    assert [(item.name, item.quantity) for item in stored_items()] == [("Large hill", 2)]
    assert on_the_table(user.layout) == {"Large hill": 2}

    with one_step(user):
        user.choose("Shelf", "Usual shelf")
    assert set(on_the_table(user.layout)) == {""}
    assert make_first_board().stock is None
    user.choose("Shelf", "Bare dice")
    assert make_first_board().settings == user.layout.settings == {"shelf": "any"}


def test_a_board_that_was_worked_on_stays_when_the_shelf_changes(editor):
    store_items([HILLS])
    user = editor(api.generate(seed=1))
    user.click(user.layout.of_kind(Kind.WOOD)[0].centre)
    user.keys("R")
    pieces = user.layout.pieces
    user.show("Board")
    user.choose("Shelf", "My shelf")
    assert (user.layout.pieces, user.layout.stock) == (pieces, (HILLS,))
    assert "Press Generate" in user.notice


def test_several_collections_are_kept_chosen_renamed_and_deleted(editor):
    store_items([BARN])
    user = editor(api.generate(seed=1))

    def add_the_club(dialog):
        user.push("More: Barn", dialog)  # What was typed or imported has a card too.
        user.push("Another collection…", dialog)
        tapping(user, {"Large wood": 2})(dialog)

    with user.answering(add_the_club, user.pushing("OK")):
        user.menu("Club", "What Have")
    stored = stored_collections().read()
    assert (list(stored), stored["My shelf"]) == (["My shelf", "The club"], (BARN.but(quantity=3),))
    assert on_the_table(user.layout) == on_the_table(make_first_board()) == {"Large wood": 2}
    user.choose("Shelf", "My shelf")
    assert set(on_the_table(user.layout)) == set(on_the_table(make_first_board())) == {"Barn"}

    def tidy(dialog):
        user.push("Delete…", dialog)
        user.push("Rename…", dialog)
        user.push("Use these pieces", dialog)

    with user.answering(tidy, user.pushing("Delete"), lambda box: user.type("Name", "<b>Den", box)):
        user.menu("Club", "What Have")
    assert stored_collections().read() == {"<b>Den": stored["The club"]}
    assert user.find("Shelf").currentText() == "<b>Den"


def test_cancel_asks_first_and_changes_nothing(editor):
    user = editor(api.generate(seed=1))

    def cancel(dialog):
        QTest.mouseClick(user.find("Large hill", dialog), LEFT)
        assert user.find("Total", dialog).text().startswith("1 piece, which cover")
        user.push("Cancel", dialog)

    with user.answering(cancel, user.pushing("Drop them")):
        user.menu("Club", "What Have")
    assert (stored_items(), user.steps) == (None, 0)


def test_a_game_s_standard_set_is_one_click(editor):
    user = editor(api.generate(seed=1, game="aos-4"))

    def take_the_set(dialog):
        user.push("More: Large wildwood", dialog)
        user.push("I have the standard set", dialog)
        user.push("Use these pieces", dialog)

    with user.answering(take_the_set):
        user.menu("Club", "What Have")
    assert sum(item.quantity for item in stored_items()) == 9
    assert [piece.is_owned for piece in user.layout.terrain] == [True] * 8
    assert not errors(user.layout)


def test_a_typed_row_takes_its_kind_from_its_name_or_asks(editor):
    user = editor(api.generate(seed=1))

    def type_rows(dialog):
        for name in ("Pond", "Big Bertha"):
            user.push("Add a row", dialog)
            type_in_cell(user, dialog, name)
        user.push("Keep", dialog)
        assert "What kind of terrain is “Big Bertha”?" in dialog.problem.text()
        dialog.table.setCurrentCell(1, 1)
        QTest.keyClick(dialog.table, Qt.Key.Key_F2)
        QTest.keyClicks(dialog.table.findChild(QComboBox), "bunker")
        user.push("Keep", dialog)

    def go_further_in(dialog):
        user.push("Names, sizes, boxes, photos, import…", dialog)
        user.push("More: Pond", dialog)
        assert user.find("Use these pieces", dialog).isDefault()
        user.push("Use these pieces", dialog)

    with user.answering(go_further_in, type_rows):
        user.menu("Club", "What Have")
    rows = [(item.name, item.kind, item.width, item.quantity) for item in stored_items()]
    assert rows == [("Pond", "lake", 9, 2), ("Big Bertha", "bunker", 6, 1)]
