"""Nothing that the editor remembers is lost to an older copy, a namesake or a damaged file."""

import json
import shutil
from pathlib import Path

import pytest

from terrain_editor.editing import armies
from terrain_editor.files.stored.game_file import write_game
from terrain_editor.files.stored.theme_file import write_theme
from terrain_editor.gui.base.storage import stores as storage
from terrain_editor.gui.base.storage.last_choices import make_first_board
from terrain_editor.gui.window.application import OpenWindows
from terrain_editor.library.games import builtin_game
from terrain_editor.library.themes import builtin_theme
from terrain_editor.model import Army, Base, Item, TerrainError, Unit
from tests.boards import board
from tests.gui.shelves import store_items, stored_items
from tests.gui.test_games import options
from tests.gui.test_planning import typing

RELEASED = Path(__file__).parents[1] / "samples" / "version-2" / "data"
BARN = Item(name="Barn", kind="building", width=6, depth=4, quantity=3)
CLUB = builtin_game("kings-of-war").but(name="Club", notes=("Mine",))
DUNES = builtin_theme("desert").but(name="Dunes")


def army(units, name="Guard"):
    listed = (Unit(id=f"x{unit}", name=unit, base=Base(32, 32)) for unit in units)
    return Army(1, name, tuple(listed))


def remembered():
    stored = storage.stored_armies().read()
    return {army.name: "".join(unit.name for unit in army.units) for army in stored}


def planning(editor, units):
    user = editor(armies.with_army(board(), army(units)))
    user.keys("F8")
    return user


def add_unit(user, name):
    with user.answering(typing(user, Name=name)):
        user.push("Add a unit…")


def army_menu(user, entry):
    menu = user.find("Army").menu()
    menu.popup(user.window.pos())
    user.pick(menu, entry)


def undo(user, keys="Ctrl+Z"):
    user.canvas.setFocus()
    user.keys(keys)


def started(editor):
    """What the editor says when it starts."""
    user, said = editor(board()), []
    with user.answering(user.reading(said)):
        OpenWindows(user.window).run_startup_checks(user.window)
    return said[0]


def test_an_older_copy_of_an_army_does_not_replace_the_remembered_one(editor):
    storage.stored_armies().swap(None, army("ABCD"))
    user = planning(editor, "A")
    add_unit(user, "X")
    assert "This one has (2) after its name" in user.notice
    add_unit(user, "Y")
    assert remembered() == {"Guard": "ABCD", "Guard (2)": "AXY"}
    undo(user)
    undo(user)
    assert (user.layout.army_of(1).name, remembered()["Guard"]) == ("Guard", "ABCD")


def test_undo_and_redo_reach_the_remembered_army(editor):
    storage.stored_armies().swap(None, army("ABCD"))
    user = planning(editor, "ABCD")
    user.click_row(user.panel("Armies").list, 1)
    user.push("Remove")
    assert remembered() == {"Guard": "ACD"}
    undo(user)
    assert remembered() == {"Guard": "ABCD"}
    undo(user, "Ctrl+Y")
    assert remembered() == {"Guard": "ACD"}


def test_undo_leaves_an_army_that_another_window_has_since_changed(editor):
    user = planning(editor, "A")
    add_unit(user, "B")
    other = editor(user.layout)
    other.keys("F8")
    add_unit(other, "C")
    undo(user)
    assert remembered() == {"Guard": "ABC"}


def test_undoing_the_choice_of_a_remembered_army_leaves_it_remembered(editor):
    storage.stored_armies().swap(None, army("ABCD"))
    user = planning(editor, "A")
    army_menu(user, "Guard")
    undo(user)
    assert (len(user.layout.roster), remembered()) == (1, {"Guard": "ABCD"})


@pytest.mark.parametrize(
    ("units", "afterwards"),
    [("ABCD", {"Host": "ABCD"}), ("A", {"Guard": "ABCD", "Host": "A"})],
)
def test_renaming_moves_only_the_army_that_is_on_the_board(editor, units, afterwards):
    storage.stored_armies().swap(None, army("ABCD"))
    user = planning(editor, units)
    with user.answering(typing(user, Name="Host")):
        army_menu(user, "Rename")
    assert remembered() == afterwards
    undo(user)
    assert remembered()["Guard"] == "ABCD"


def test_forgetting_is_offered_only_for_the_army_as_it_is_remembered(editor):
    storage.stored_armies().swap(None, army("ABCD"))
    user = planning(editor, "A")
    with pytest.raises(StopIteration):
        army_menu(user, "Forget")
    army_menu(user, "Guard")
    with user.answering(user.pushing("Forget it")):
        army_menu(user, "Forget")
    assert not list(storage.data_folder("armies").iterdir())


def test_names_that_are_spelt_alike_as_files_stay_apart():
    names = ["Ann's", "Ann s", "ANN-S", "???", "!!!", "x" * 70 + "1", "x" * 70 + "2"]
    for name in names:
        storage.stored_armies().swap(None, army("A", name))
    assert sorted(remembered()) == sorted(names)


def test_a_friend_s_house_rules_of_the_same_name_are_kept_beside_one_s_own(editor, tmp_path):
    storage.stored_games().swap(None, CLUB)
    write_game(CLUB.but(notes=("Theirs",)), tmp_path / "theirs.toml")
    user = editor(board())
    for _ in range(2):
        with user.answering(user.naming(tmp_path / "theirs.toml")):
            user.menu("Club", "Games and Themes", "Open a Game File")
    assert (user.find("Game").currentText(), user.layout.game.notes) == ("Club (2)", ("Theirs",))
    user.choose("Game", "Club")
    assert user.layout.game == CLUB
    assert len(storage.stored_games().read()) == 2


def test_a_friend_s_theme_of_the_same_name_is_kept_beside_one_s_own(editor, tmp_path):
    storage.stored_themes().swap(None, DUNES)
    write_theme(builtin_theme("arctic").but(name="Dunes"), tmp_path / "theirs.toml")
    user = editor(board())
    with user.answering(user.naming(tmp_path / "theirs.toml")):
        user.menu("Club", "Games and Themes", "Open a Theme")
    assert user.find("Theme").currentText() == "Dunes (2)"
    user.choose("Theme", "Dunes")
    assert user.layout.theme == DUNES


def edit_note(user, text):
    def answer(dialog):
        user.unfold("Notes for every sheet")
        user.type("Note 1", text + "\t", dialog, enter=False)
        user.push("Use this game", dialog)

    with user.answering(answer):
        user.menu("Club", "Games and Themes", "Change This Game")


def test_editing_the_rules_on_a_friend_s_board_leaves_one_s_own(editor):
    storage.stored_games().swap(None, CLUB)
    user = editor(board().but(game=CLUB.but(notes=("Theirs",))))
    assert user.find("Game").currentText() == "Club (this board's)"
    edit_note(user, "Ours")
    stored = {game.name: game.notes for game in storage.stored_games().read()}
    assert stored == {"Club": ("Mine",), "Club (2)": ("Ours",)}


def test_editing_one_s_own_rules_replaces_them_until_it_is_undone(editor):
    storage.stored_games().swap(None, CLUB)
    user = editor(board().but(game=CLUB))
    edit_note(user, "Better")
    assert storage.stored_games().read() == [CLUB.but(notes=("Better",))]
    undo(user)
    assert storage.stored_games().read() == [CLUB]
    assert [name for name in options(user, "Game") if "Club" in name] == ["Club"]


def store_one_of_each():
    store_items((BARN,))
    storage.stored_armies().swap(None, army("AB"))
    storage.stored_games().swap(None, CLUB)
    storage.stored_themes().swap(None, DUNES)


def all_that_is_stored():
    folders = (storage.stored_armies(), storage.stored_games(), storage.stored_themes())
    return [stored_items(), *(folder.read() for folder in folders)]


FILES = ["collection.json", "armies/guard.json", "games/club.toml", "themes/dunes.toml"]


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("damage", [b"", b"\0" * 500, b'{"version": 2, "items": [{"na'])
@pytest.mark.long_cases("damage1")
def test_a_damaged_file_is_put_back_from_its_spare_and_the_user_is_told(editor, name, damage):
    store_one_of_each()
    before, path = all_that_is_stored(), storage.data_folder(name)
    path.write_bytes(damage)
    assert f"{path.name}, was damaged. The editor has put it back" in started(editor)
    assert (all_that_is_stored(), storage.repair_stored_files()) == (before, [])
    assert path.with_name(f"{path.name}.damaged-1").read_bytes() == damage


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_with_no_spare_outlives_the_next_save(editor, name):
    path = storage.data_folder(name)
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(b"{half a list")
    said = started(editor)
    store_one_of_each()
    assert Path(said.partition("kept as ")[2].removesuffix(".")).read_bytes() == b"{half a list"


def test_a_collection_that_is_damaged_while_the_editor_runs_is_not_overwritten(editor):
    user, said = editor(board()), []
    storage.data_folder("collection.json").write_bytes(b"{half a list")
    with user.answering(user.reading(said)):
        user.window.editor.owned.add([BARN])
    assert "was damaged" in said[0]
    assert storage.data_folder("collection.json.damaged-1").read_bytes() == b"{half a list"


def test_what_a_newer_editor_stored_is_left_alone(editor):
    store_one_of_each()
    newer = json.dumps({"version": 99}).encode()
    for name in FILES[:2]:
        storage.data_folder(name).write_bytes(newer)
    assert started(editor).count("newer Terrain Editor") == 2
    storage.stored_armies().swap(None, army("X"))
    with pytest.raises(TerrainError, match="newer Terrain Editor"):
        store_items(())
    assert {storage.data_folder(name).read_bytes() for name in FILES[:2]} == {newer}
    assert remembered() == {"Guard": "X"}


def test_an_army_that_cannot_be_remembered_says_so(editor):
    storage.data_folder("armies").write_text("A file is in the folder's place.")
    user = planning(editor, "A")
    add_unit(user, "B")
    assert "will not be remembered" in user.notice
    assert len(user.layout.roster) == 2


def test_all_that_version_2_remembered_is_there(editor):
    shutil.copytree(RELEASED, storage.data_folder(), dirs_exist_ok=True)
    assert storage.repair_stored_files() == []
    stored = [json.loads(path.read_bytes()) for path in sorted(RELEASED.glob("armies/*"))]
    assert remembered() == {
        army["name"]: "".join(unit["name"] for unit in army["units"]) for army in stored
    }
    user = editor(board())
    assert "Tuesday club" in options(user, "Game")
    assert "My desert" in options(user, "Theme")
    listed = json.loads((RELEASED / "collection.json").read_bytes())["items"]
    assert [item.name for item in user.window.editor.owned.items] == [row["name"] for row in listed]
    for path in RELEASED.rglob("*.*"):
        assert (
            storage.data_folder(str(path.relative_to(RELEASED))).read_bytes() == path.read_bytes()
        )


def test_a_game_of_ones_own_starts_with_its_wishes_until_others_are_made(editor):
    storage.stored_games().swap(None, CLUB.but(rules="battle-book", settings={"want": "hill=1"}))
    user = editor(board())
    user.choose("Game", CLUB.name)
    for layout in (user.layout, make_first_board()):
        assert layout.settings["want"] == "hill=1"
    user.choose("Hills", "2")
    assert make_first_board().settings["want"] == "hill=2"
