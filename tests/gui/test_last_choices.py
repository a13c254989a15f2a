"""A new window starts with what the user last chose."""

import pytest
from PySide6.QtCore import QSettings

from terrain_editor.gui.base.storage.last_choices import make_first_board
from terrain_editor.gui.window.application import OpenWindows
from tests.boards import errors


@pytest.mark.parametrize("rules", ["Impetus", "Tournament", "Ground rules only"])
def test_the_rules_table_and_theme_are_remembered(editor, rules):
    user = editor()
    for box, choice in (("Rules", rules), ("Table size", "180×120 cm"), ("Theme", "Desert")):
        user.choose(box, choice)
    chosen, fresh = user.layout, make_first_board()
    assert (fresh.rules, fresh.table, fresh.theme) == (chosen.rules, chosen.table, "desert")
    assert (errors(fresh), bool(fresh.terrain)) == ([], rules != "Tournament")


def test_a_theme_of_ones_own_is_remembered(editor):
    user = editor()

    def edit(dialog):
        offered = [dialog.pieces.item(row).text() for row in range(dialog.pieces.count())]
        assert not [text for text in offered if text.startswith(("Bridge", "Haystack"))]
        user.click_row(dialog.pieces, offered.index("Palm grove (Desert)"), double=True)
        user.push("Use this theme", dialog)

    with user.answering(edit):
        user.menu("Club", "Games and Themes", "Edit a Copy")
    assert make_first_board().theme == user.layout.theme != "temperate"


@pytest.mark.parametrize("key", ["rules", "table", "theme"])
def test_a_choice_that_is_gone_gives_the_usual_board(key):
    QSettings().setValue(key, "own:gone")
    fresh = make_first_board()
    assert (fresh.rules, fresh.table.label, fresh.theme) == ("battle-book", "6×4 ft", "temperate")


def test_a_window_that_starts_bare_says_what_to_press(editor):
    user = editor()
    user.choose("Rules", "Tournament")
    window = OpenWindows(user.window).add()
    notice = window.editor.canvas.notice
    assert (notice.isVisible(), notice.text()) == (True, "Press Generate for a board.")
    window.close()
