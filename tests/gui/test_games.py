"""The window speaks the board's game, and a club can change one and share it."""

from pathlib import Path

import pytest
from PySide6.QtCore import QSettings
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from terrain_editor import api
from terrain_editor.files.stored.game_file import read_game, write_game
from terrain_editor.gui.base.storage.last_choices import has_chosen_a_game, make_first_board
from terrain_editor.library.games import builtin_game, game_names, game_of
from terrain_editor.library.missions.choice import list_offered_missions
from terrain_editor.model import Ground, Kind, Sight
from tests.boards import block, board
from tests.gui.mouse import Mouse
from tests.gui.shelves import type_in_cell
from tests.gui.user import LEFT

NINTH = Path(__file__).parents[1] / "samples" / "ninth-game.toml"


def options(user, name):
    box = user.find(name)
    return [box.itemText(row) for row in range(box.count())]


def additions(user):
    user.menu("Generate", "Add")
    texts = {action.text() for action in QApplication.activePopupWidget().actions()}
    while menu := QApplication.activePopupWidget():
        menu.close()
    return texts


def words_in(panel):
    return [label.text() for label in panel.findChildren(QLabel) if label.isVisible()]


def shapes(layout):
    return [piece.footprint for piece in layout.pieces], layout.table, layout.zones


def two_woods(game="kings-of-war"):
    return board(block(20, 24, kind=Kind.WOOD), block(50, 6, kind=Kind.WOOD)).but(game=game)


def test_changing_the_game_keeps_the_shapes_and_is_one_step(editor):
    user = editor(two_woods(""))
    before = user.layout
    user.choose("Game", "Kings of War, 3rd edition")
    after = user.layout
    assert (after.game, after.rules, user.steps) == ("kings-of-war", "tournament", 1)
    assert shapes(after) == shapes(before)
    assert {piece.parts[0].height for piece in after.of_kind(Kind.WOOD)} == {7}
    assert options(user, "Table size") == ["6×4 ft", "Other size…"]
    assert "Battle book" not in options(user, "Rules")
    assert "Generators" not in additions(user)
    assert not user.window.editor.actions["unit-H"].isVisible()
    user.show("Palette")
    listed = user.panel("Palette").list.model().rows
    assert (listed[0], listed[2].name) == ("This game's terrain", "Forest")
    assert not {"Crates", "Impetus rules"} & {row for row in listed if isinstance(row, str)}

    user.keys("Ctrl+Z")
    assert user.layout == before
    assert user.find("Game").currentText() == "No particular game"
    assert "Generators" in additions(user)


def test_a_first_time_user_is_asked_and_the_answer_is_remembered(editor):
    user = editor(two_woods(""))
    assert not has_chosen_a_game()
    user.window.editor.panels.open("Welcome")
    user.push("Basic Impetus")
    assert user.layout.terrain
    assert user.find("Basic Impetus").isChecked()
    with user.answering(lambda preview: user.find("Print…", preview) and preview.reject()):
        user.push("Print")
    user.push("Table size and wishes")
    assert user.find("Table size").currentText() == "180×120 cm"
    for layout in (user.layout, make_first_board()):
        assert (layout.game, layout.rules, layout.deployment) == ("impetus",) * 3
        assert layout.table.label == "180×120 cm"
    bar = user.window.toolbar
    assert bar.sizeHint().width() <= user.window.width() == 1366


def test_a_game_that_is_gone_gives_the_usual_board():
    QSettings().setValue("game", "own:gone")
    assert make_first_board().game == ""


def test_pieces_have_the_games_classes_in_place_of_saves(editor):
    user = editor(board().but(game="kings-of-war"))
    user.take("tower")
    user.click((30, 24))
    [tower] = user.layout.pieces
    assert (tower.parts[0].category, tower.parts[0].height) == ("blocking", 6)
    words = words_in(user.panel("Piece"))
    assert "Height 6. No unit may enter it." in words
    assert not {"Cover", "Ground", "Armour value", "Fire points"} & set(words)

    user.unfold("Above the table")
    user.type("Upper floor at", "3")
    user.choose("Counts as", "Forest")
    part = user.layout.pieces[0].parts[0]
    assert (part.ground, part.sight) == (Ground.DIFFICULT, Sight.OBSCURING)
    assert (part.height, part.floor) == (7, 3)
    user.click((5, 5))
    user.hover((30, 24))
    assert user.window.statusBar().hint.text().startswith("Tower: Forest. Difficult, height 7.")

    user.keys("W")
    user.click((10, 40))
    user.double_click((16, 40))
    assert user.layout.pieces[-1].parts[0].category == "obstacle"


def test_house_rules_are_checked_shared_remembered_and_saved_with_the_board(editor, tmp_path):
    user = editor(two_woods())
    before, shared = user.layout, tmp_path / "club.toml"
    assert not user.document.findings

    def edit(dialog):
        user.type("Name", "Kings of War, 3rd edition", dialog, enter=False)
        user.push("Use this game", dialog)
        assert "a name of its own" in dialog.problem.text()
        user.type("Name", "<b>Leeds</b> & co", dialog, enter=False)
        Mouse(user).turn_to("Spacing")
        user.type("Between pieces", "30\t", dialog, enter=False)
        user.push("No terrain in the deployment zones", dialog)
        user.push("Save to share…", dialog)
        user.push("Use this game", dialog)

    with user.answering(edit, user.naming(shared)):
        user.menu("Club", "Games and Themes", "House Rules")
    game = user.layout.game
    assert (game.spacing.between, game.spacing.out_of_zones) == (30, True)
    assert game == read_game(shared) == make_first_board().game
    assert user.find("Game").currentText() == "<b>Leeds</b> & co"
    assert user.layout.pieces[0].footprint == before.pieces[0].footprint
    assert len({each.rule for each in user.document.findings if each.is_open_error}) == 2
    api.save(user.layout, tmp_path / "board.json")
    assert api.load(tmp_path / "board.json") == user.layout


@pytest.mark.parametrize("game", ["", "one-page-rules"])
def test_a_copy_of_a_game_plays_as_the_game_does(editor, game):
    user = editor(two_woods(game))
    usual = game_of(user.layout)
    with user.answering(user.pushing("Use this game")):
        user.choose("Game", "House rules…")
    for copy in (user.layout.game, game_of(make_first_board())):
        assert copy.name != usual.name
        assert (copy.terrain, copy.pieces, copy.sight) == (usual.terrain, usual.pieces, usual.sight)


@pytest.mark.parametrize("name", game_names())
def test_a_game_survives_being_shared(name, tmp_path):
    write_game(builtin_game(name), tmp_path / "game.toml")
    assert read_game(tmp_path / "game.toml") == builtin_game(name)


def test_a_faulty_game_file_is_refused_with_the_line_and_the_cause(editor, tmp_path):
    user, said = editor(two_woods()), []
    (tmp_path / "bad.toml").write_text(NINTH.read_text().replace('"impassable"', '"steep"'))
    with user.answering(user.naming(tmp_path / "bad.toml"), user.reading(said)):
        user.menu("Club", "Games and Themes", "Open a Game File")
    assert "Line 26. At terrain.crag.ground: Unknown value 'steep'. Choose from open" in said[0]
    assert user.steps == 0


def test_a_ninth_game_works_in_the_window(editor):
    woods = (block(6 + 12 * place, 24, kind="wood") for place in range(6))
    user = editor(board(*woods))
    with user.answering(user.naming(NINTH)):
        user.menu("Club", "Games and Themes", "Open a Game File")
    assert "on its 3×3 ft table" in user.notice
    user.type("Seed", "2")
    layout = user.layout
    assert (layout.table.label, layout.deployment, layout.theme) == ("3×3 ft", "corners", "desert")
    assert layout == api.generate(game=NINTH, seed=2)
    listed = user.panel("Findings").list
    rows = [listed.item(row).text() for row in range(listed.count())]
    assert [row.partition(" (")[0] for row in rows[-3:]] == [
        "This game's guidelines",
        "Some terrain",
        "A forest of crags",
    ]
    assert sum("A forest of crags" in row for row in rows) == 1
    user.push("1 guideline not met")
    user.click_row(listed, len(rows) - 1)
    user.push("Agree")
    assert listed.item(len(rows) - 1).text().startswith("Agreed: A forest of crags")

    user.take("snowdrift")
    user.click((18, 18))
    assert "Sledges halve their pace." in words_in(user.panel("Piece"))
    user.pick_mission("Far Corners")
    assert list(list_offered_missions(user.layout)) == [user.layout.deployment]


def test_the_collection_uses_the_games_words(editor):
    user = editor(two_woods())

    def edit(dialog):
        user.push("Add a row", dialog)
        type_in_cell(user, dialog, "Old wood")
        table = dialog.table
        shown = [n for n in range(table.columnCount()) if not table.isColumnHidden(n)]
        headings = {table.horizontalHeaderItem(n).text(): n for n in shown}
        assert not {"Ground", "Cover", "Armour"} & headings.keys()
        at = table.visualRect(table.model().index(0, headings["Counts as"])).center()
        QTest.mouseClick(table.viewport(), LEFT, pos=at)
        QTest.mouseDClick(table.viewport(), LEFT, pos=at)
        QTest.keyClicks(table.findChild(QComboBox), "B")
        user.push("Keep", dialog)

    with user.answering(edit):
        user.menu("Club", "My Collection")
    user.take("old wood")
    user.click((36, 30))
    assert user.layout.pieces[-1].parts[0].category == "blocking"


def test_play_it_out_takes_turns_in_a_game_whose_boards_are_searched_for(editor):
    user = editor(two_woods().but(rules="tournament"))
    assert "Pieces" not in words_in(user.panel("Board"))
    user.keys("F6")
    assert (user.layout.rules, user.find("Start the game").isVisible()) == ("alternate", True)
