"""Wishes in the side panel, a handful of boards to choose from, and a new board for a new table."""

from collections import Counter

import pytest
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QLabel

from terrain_editor import api
from terrain_editor.gui.base.storage.last_choices import make_first_board
from terrain_editor.model import Item, Kind
from tests.boards import errors
from tests.gui.user import one_step


def kinds(layout):
    return Counter(piece.kind for piece in layout.terrain)


def form(user):
    return user.panel("Board")


def wished(user):
    return [user.find(name, form(user)).currentText() for name in ("River", "Woods", "Village")]


def said(user):
    return [label.text() for label in form(user).findChildren(QLabel) if label.isVisible()]


def test_wishes_are_heeded_undone_saved_and_remembered(editor, tmp_path):
    user = editor(api.generate(seed=1))
    user.choose("River", "None", form(user))
    user.push("How many of each")
    user.choose("Woods", "6")
    user.choose("Village", "In the middle")
    assert user.steps == 3
    user.push("Generate")
    for layout in (user.layout, make_first_board()):
        found = kinds(layout)
        assert (found["wood"], found["river"] + found["stream"]) == (6, 0)
        assert sum(abs(house.x - 36) < 12 for house in layout.of_kind("building", "ruin")) >= 3

    with user.answering(user.naming(tmp_path / "board.json")):
        user.keys("Ctrl+S")
    assert wished(editor(api.load(tmp_path / "board.json"))) == ["None", "6", "In the middle"]
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert wished(user) == ["None", "6", "Any"]
    user.push("Clear my wishes")
    assert user.layout.settings == make_first_board().settings == {}


def test_the_form_offers_what_the_rules_can_serve_and_says_why_a_wish_cannot_be_met(editor):
    hills = Item(name="Hill", kind=Kind.HILL, width=9, depth=6, quantity=2)
    before = api.generate(seed=1, want={"hill": 3}).but(stock=(hills,))
    user = editor(before)
    assert "You wish for 3 hills, but your collection has only 2." in said(user)
    assert not {"Woods", "River"} & set(said(user))
    user.push("Generate")
    assert ("has only 2" in user.notice, user.layout) == (True, before)


def test_the_counts_are_folded_away_until_one_is_wished_for(editor):
    assert "Woods" not in said(editor(api.generate(seed=1)))
    assert "Woods" in said(editor(api.generate(seed=1).but(settings={"want": "wood=2"})))


def test_each_game_keeps_its_own_wishes(editor):
    user = editor(api.generate(seed=1))
    user.push("How many of each")
    user.choose("Lakes", "1")
    user.choose("Game", "Age of Sigmar, 4th edition")
    assert "want" not in user.layout.settings
    assert make_first_board().terrain
    with one_step(user):
        user.choose("Game", "No particular game")
    assert user.layout.settings == {"want": "lake=1"}


def test_an_impossible_wish_does_not_leave_pieces_off_a_new_table(editor):
    wishes = {"want": "building=0,ruin=0", "village": "middle"}
    user = editor(api.generate(seed=1).but(settings=wishes))
    user.choose("Table size", "4×4 ft")
    assert (user.layout.table.width, errors(user.layout), user.layout.settings) == (48, [], wishes)
    assert "also for no buildings and no ruins. This board is rolled without" in user.notice


def test_a_wish_for_a_fair_board_makes_generate_search(editor, slow_computer):
    user = editor(api.generate(seed=1, table="4x4"))
    user.push("Fair for both sides")
    with slow_computer(), user.answering(lambda dialog: user.find("Progress", dialog)):
        user.push("Generate")
    assert api.analyse(user.layout).fair


@pytest.mark.sweep(long=True)
def test_one_of_a_handful_of_boards_is_chosen(editor):
    user = editor(api.generate(seed=1, want={"hill": 1}), size=(1366, 768))
    user.type("Seed", "40", enter=False)

    def choose(dialog):
        gallery = user.find("Boards", dialog)
        assert (gallery.count(), gallery.verticalScrollBar().maximum()) == (6, 0)
        assert QRect(0, 0, 1366, 720).contains(dialog.rect())
        assert dialog.rect().contains(gallery.geometry())
        user.click_row(gallery, 4, double=True)

    with one_step(user), user.answering(choose):
        user.push("Show Several")
    assert user.layout == api.generate(seed=44, want={"hill": 1})

    def ask_for_others(dialog):
        user.push("Show others", dialog)
        user.push("Use this board", dialog)

    user.type("Seed", "40", enter=False)
    with user.answering(ask_for_others):
        user.push("Show Several")
    assert user.layout.progress.seed not in range(40, 46)
    assert kinds(user.layout)["hill"] == 1


def test_a_new_table_size_rolls_an_untouched_board_anew(editor):
    user = editor(api.generate(seed=1))
    with one_step(user):
        user.choose("Table size", "4×4 ft")
    assert (user.layout.table.width, errors(user.layout)) == (48, [])
    user.choose("Table size", "8×4 ft")
    assert max(piece.x for piece in user.layout.terrain) > 72


@pytest.mark.parametrize("work", ["turn", "lock", "save", "open"])
def test_a_board_that_holds_work_keeps_its_pieces_on_a_new_table(editor, tmp_path, work):
    user = editor(api.generate(seed=1))
    user.click(user.layout.of_kind(Kind.WOOD)[0].centre)
    if work in ("turn", "lock"):
        user.keys({"turn": "R", "lock": "Ctrl+L"}[work])
    else:
        api.save(api.generate(seed=2), tmp_path / "old.json")
        with user.answering(user.naming(tmp_path / ("old.json" if work == "open" else "new.json"))):
            user.keys("Ctrl+O" if work == "open" else "Ctrl+S")
    terrain = user.layout.terrain
    user.show("Board")
    user.choose("Table size", "8×4 ft")
    assert (user.layout.table.width, user.layout.terrain) == (96, terrain)
