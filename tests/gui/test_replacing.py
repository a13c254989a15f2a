"""What may take the place of a file or a board, and when the editor asks first."""

import shutil
from pathlib import Path

import pytest

from terrain_editor import api
from terrain_editor.editing.symmetry import pair_twins
from terrain_editor.gui.base.storage.stores import data_folder
from terrain_editor.gui.window.application import OpenWindows
from tests.boards import block, board
from tests.gui.test_organising import palette

VERSION_1 = Path(__file__).parents[1] / "samples" / "version-1"


@pytest.fixture
def old(tmp_path):
    api.save(board(block(20, 20)), tmp_path / "a.json")
    return tmp_path / "a.json"


def opened(editor, path):
    user = editor()
    with user.answering(user.naming(path)):
        user.keys("Ctrl+O")
    return user


def question(user, keys, answer="Cancel"):
    said = []
    with user.answering(user.reading(said, answer)):
        user.keys(keys)
    return said[0]


def recovered(editor):
    user = editor()
    with user.answering(user.pushing("Recover")):
        OpenWindows(user.window).offer_recovery(user.window)
    return user


def crash(user):
    """Leaves the window's recovery copy with no editor to hold it."""
    copy = user.window.recovery.copy
    user.qtbot.waitUntil(copy.exists)
    for suffix in (".json", ".origin", ".stamp"):
        shutil.copy(copy.with_suffix(suffix), copy.with_name(f"orphan{suffix}"))


@pytest.mark.parametrize("sample", ["board.geojson", "board.png"])
def test_save_leaves_another_format_alone_whatever_its_name(editor, tmp_path, sample):
    path = Path(shutil.copy(VERSION_1 / sample, tmp_path / "shapes.json"))
    user = opened(editor, path)
    with user.answering(user.naming(tmp_path / "mine.json")):
        user.keys("Ctrl+S")
    assert path.read_bytes() == (VERSION_1 / sample).read_bytes()
    assert api.load(tmp_path / "mine.json") == user.layout


def test_undo_leaves_the_path_and_raises_no_alarm(editor, old, tmp_path):
    user, before, new = opened(editor, old), old.read_bytes(), tmp_path / "b.json"
    with user.answering(user.naming(new)):
        user.keys("F5", "Ctrl+Shift+S", "Ctrl+Z", "Ctrl+S")
    assert (user.document.path, old.read_bytes(), new.read_bytes()) == (new, before, before)
    user.keys("Ctrl+Y")
    assert "holds the one before" in question(user, "Ctrl+S")


@pytest.mark.parametrize("keys", [["F5"], ["Ctrl+A", "Ctrl+L", "F5"]])
def test_a_new_board_goes_over_the_old_file_only_by_choice(editor, old, keys):
    user, before = opened(editor, old), old.read_bytes()
    user.keys(*keys)
    assert "holds the one before" in question(user, "Ctrl+S")
    assert old.read_bytes() == before
    question(user, "Ctrl+S", "Overwrite")
    with user.answering():
        user.keys("Ctrl+S")
    assert api.load(old) == user.layout


def test_saving_on_the_way_to_opening_the_same_file_keeps_the_work(editor, old):
    user = opened(editor, old)
    user.drag((20, 20), (30, 20))
    with user.answering(user.naming(old), user.pushing("Save")):
        user.keys("Ctrl+O")
    assert (user.piece("p1").x, api.load(old).pieces[0].x) == (30, 30)


def test_an_outside_change_is_caught_after_recovery(editor, old):
    user = opened(editor, old)
    api.save(board(block(9, 9)), old)
    user.drag((20, 20), (30, 20))
    crash(user)
    assert "someone else" in question(recovered(editor), "Ctrl+S")


def test_a_recovered_new_board_is_not_saved_over_the_old_one(editor, old, tmp_path):
    user, before = opened(editor, old), old.read_bytes()
    user.keys("F5")
    crash(user)
    user = recovered(editor)
    with user.answering(user.naming(tmp_path / "b.json")):
        user.keys("Ctrl+S")
    assert old.read_bytes() == before


def test_version_1_s_recovery_copy_and_collection_open(editor, old):
    shutil.copytree(VERSION_1 / "data", data_folder(), dirs_exist_ok=True)
    [copy] = data_folder("recovery").glob("*.json")
    copy.with_suffix(".origin").write_bytes(bytes(old))
    work = api.load(copy)
    user = recovered(editor)
    assert (user.layout, user.document.path) == (work, old)
    assert "Chapel shell 6 left" in palette(user)
    assert "does not record" in question(user, "Ctrl+S", "Overwrite")
    assert api.load(old) == work


def test_resizing_the_table_keeps_a_locked_objective(editor):
    user = editor(board(deployment="dawn-of-war"))
    objective = user.layout.of_kind("objective")[0]
    user.drag(objective.centre, (11, 17))
    user.keys("Ctrl+L")
    locked, table = user.piece(objective.id), user.layout.table
    user.show("Board")
    user.choose("Table size", user.find("Table size").itemText(1))
    assert (user.layout.table != table, locked.locked) == (True, True)
    assert user.piece(objective.id) == locked


def test_a_game_asks_before_it_clears_an_unsaved_board(editor):
    user = editor()
    user.keys("F5", "F6")
    generated = user.layout
    with user.answering(user.pushing("Cancel"), user.pushing("Start")):
        user.push("Start the game")
        assert user.layout is generated
        user.push("Start the game")
    assert user.layout.progress.pending


def test_generate_asks_only_about_work_by_hand(editor):
    user = editor()
    with user.answering():
        user.keys("F5", "F5", "F5")
    user.keys("Ctrl+A", "Right")
    assert "put down or changed" in question(user, "F5")


def test_generate_asks_about_pieces_that_were_given_an_owner(editor):
    user = editor(board())
    for x in (10, 30, 50):
        user.take("tower")
        user.click((x, 30))
    user.keys("Ctrl+A")
    user.show("Piece")
    user.unfold("Name and notes")
    user.choose("Owner", "Player 1")
    assert "3 pieces" in question(user, "F5")


def test_generate_asks_about_a_finished_game(editor):
    user = editor()
    user.keys("F6")
    for button in ("Start the game", "Finish for us", "The table is ready"):
        user.push(button)
    assert not user.layout.progress.pending
    assert "put down" in question(user, "F5")


@pytest.mark.parametrize(("keys", "state"), [("F5", "off"), ("F6", "off"), ("Ctrl+N", "180°")])
def test_a_new_board_says_what_became_of_symmetry(editor, keys, state):
    user = editor(pair_twins(board(), "turn"))
    user.keys(keys)
    if keys == "F6":
        user.push("Start the game")
    assert f"Symmetry is {state}" in user.notice
