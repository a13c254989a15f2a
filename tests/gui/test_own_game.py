"""A club member describes a game and draws its missions, and never sees a file."""

from collections import Counter
from itertools import combinations

import pypdf
import pytest
import shapely
from PySide6.QtWidgets import QApplication, QLineEdit

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.files.stored.game_file import read_game
from terrain_editor.gui.base.storage.last_choices import make_first_board
from terrain_editor.gui.base.storage.stores import stored_games
from terrain_editor.library.authoring.starting import blank_game
from terrain_editor.library.games import builtin_game, game_names
from terrain_editor.library.missions.known import list_mission_marks, mission_of
from terrain_editor.model import Kind
from tests.boards import bare_board_of, board_of, errors
from tests.gui.clipping import cut_off
from tests.gui.mouse import Mouse
from tests.gui.user import one_step

PAGES = ("Game", "Terrain", "Moves", "Standard set", "Spacing", "Missions")


def objectives_of(layout):
    markers = layout.of_kind(Kind.OBJECTIVE)
    return sorted((round(m.centre[0], 2), round(m.centre[1], 2), m.radius) for m in markers)


def is_same(first, second):
    return first.symmetric_difference(second).area < 0.01


def describe_skirmish(user, mouse, dialog):
    mouse.fill("Name", "Gutter Gangs")
    mouse.fill("Usual table", "30 x 22 in")
    user.push("Add roads, fields and the like, for looks")

    mouse.turn_to("Terrain")
    mouse.click_in("Classes of terrain", "Hill")
    user.push("Remove this class, and its 2 pieces in the set")
    mouse.click_in("Classes of terrain", "Wood")
    mouse.fill("We call it", "Fungus")
    mouse.choose("It gives", "Soft cover")
    user.push("Choose a picture…")
    mouse.click_in("Classes of terrain", "Ruin")
    mouse.choose("It gives", "Hard cover")
    user.push("Add a class…")
    mouse.fill("We call it", "Cargo")
    mouse.choose("It gives", "Hard cover")
    mouse.fill("Height", "3")
    mouse.fill("What it does", "Gangers may vault it.")

    mouse.turn_to("Standard set")
    for picture in ("Cargo", "Cargo", "Fungus"):
        mouse.click_in("Add to the set", picture)
    mouse.step("Number: Wall", -2)
    user.push("Remove: Building")
    mouse.fill("Breadth: Cargo", "2")
    mouse.fill("Height: Fungus", "4")
    assert "9 pieces, which cover" in mouse.read()

    mouse.turn_to("Spacing")
    mouse.fill("Between pieces", "1")
    mouse.fill("Ruin: apart", "6")
    mouse.fill("Ruin: from edges", "2")
    user.push("Wholly in the placing player's half")

    mouse.turn_to("Missions")
    mouse.fill("Their range", "2")
    user.push("Draw a mission on the table…")


def draw_stash_raid(user, mouse):
    user.push("Clear the zones and objectives")
    user.push("Draw zone 1")
    user.drag((0, 17), (10, 22))
    user.push("Add a patch")
    user.drag((20, 18), (30, 22))
    for spot in ((15, 11), (5, 9)):
        user.push("Place an objective")
        user.click(spot)

    def keep(dialog):
        mouse.fill("Name", "Stash Raid")
        mouse.fill("Set-up notes", "The stash lies in the open.")
        mouse.choose("Objectives", "Each with a twin opposite")
        user.push("Ground that scores")
        mouse.choose("Scoring areas", "A circle at the centre")
        mouse.fill("Radius", "4")
        assert not cut_off(dialog)
        user.push("Keep it")

    with user.answering(keep):
        user.push("Keep as a mission…")


def check_skirmish_board(layout):
    """Checks what the inventor asked for by plain geometry, and not by the game's own rules."""
    pieces = layout.terrain
    assert Counter(piece.name for piece in pieces) == {
        "Cargo": 2,
        "Fungus": 3,
        "Ruin": 2,
        "Wall": 2,
    }
    looks = {piece.name: (piece.parts[0].look, piece.parts[0].height) for piece in pieces}
    assert (looks["Cargo"], looks["Fungus"]) == (("container", 3), ("dead-trees", 4))
    assert len(layout.pieces) == len(pieces) + len(layout.objectives)
    assert min(a.footprint.distance(b.footprint) for a, b in combinations(pieces, 2)) > 0.99
    first, second = (piece.footprint for piece in pieces if piece.name == "Ruin")
    rim = shapely.box(0, 0, 30, 22).exterior
    assert first.distance(second) > 5.99
    assert min(first.distance(rim), second.distance(rim)) > 1.99
    for piece in pieces:
        _, top, _, bottom = piece.footprint.bounds
        assert bottom < 11.01 or top > 10.99


@pytest.mark.parametrize(
    "is_searched", [False, pytest.param(True, marks=pytest.mark.sweep(long=True))]
)
def test_a_game_is_made_by_mouse_alone_saved_shared_and_used_for_an_event(
    is_searched, editor, tmp_path, monkeypatch
):
    user = editor()
    mouse, shared = Mouse(user), tmp_path / "gangs.toml"

    def look(name):
        return lambda _: mouse.click_in("Looks", name)

    with user.answering(
        lambda dialog: describe_skirmish(user, mouse, dialog), look("Dead trees"), look("Container")
    ):
        mouse.choose("Game", "My own game…")
    assert (user.steps, user.layout.table.label) == (1, "30×22 in")
    check_skirmish_board(user.layout)
    user.focus()
    draw_stash_raid(user, mouse)

    def share(_):
        user.push("Save to share…")
        user.push("Cancel")

    with user.answering(share, user.naming(shared)):
        mouse.choose("Game", "Change this game…")
    game = user.layout.game
    assert [game] == [read_game(shared)] == stored_games().read() == [make_first_board().game]
    api.save(user.layout, tmp_path / "board.json")
    assert api.load(tmp_path / "board.json") == user.layout

    monkeypatch.setenv("TERRAIN_EDITOR_DATA", str(tmp_path / "friend"))
    friend = editor()
    mouse = Mouse(friend)
    with friend.answering(friend.naming(shared)):
        friend.menu("Club", "Games and Themes", "Open a Game File")
    friend.push("Generate")
    friend.focus()
    board = friend.layout
    check_skirmish_board(board)
    assert not errors(board)
    south = shapely.box(0, 17, 10, 22) | shapely.box(20, 18, 30, 22)
    north = shapely.box(20, 0, 30, 5) | shapely.box(0, 0, 10, 4)
    assert is_same(board.zone_of(1), south)
    assert is_same(board.zone_of(2), north)
    assert objectives_of(board) == [(5, 9, 2), (15, 11, 2), (25, 13, 2)]

    def plan(_):
        mouse.step("Tables", -10)
        mouse.step("Rounds", -2)
        mouse.choose("Terrain", "Whatever the maps need")
        if not is_searched:
            mouse.choose("Map of round 1", "The open board")
        friend.push("Plan it")

    with friend.answering(plan):
        friend.menu("Club", "Plan an Event")
    window, pack = friend.event_window, tmp_path / "pack.pdf"
    with friend.answering(
        friend.pushing("Preview"), friend.pushing("Save as PDF…"), friend.naming(pack)
    ):
        friend.push("Print the pack", window)
    text = " ".join(" ".join(page.extract_text() for page in pypdf.PdfReader(pack).pages).split())
    for words in (
        "Gutter Gangs",
        "Stash Raid",
        "Fungus",
        "Difficult ground. Soft cover",
        "Gangers may vault it.",
    ):
        assert words in text
    assert "river" not in text.lower()


@pytest.mark.sweep(long=True)
def test_accepting_a_copy_of_any_game_changes_only_its_name_and_no_text_is_cut_off(editor, seeds):
    user = editor(bare_board(None, None))
    mouse = Mouse(user)

    leafed = [game_names()[index] for index in seeds(len(game_names()), quick=1)]

    def leaf_through(dialog):
        for title in PAGES if name in leafed else ():
            mouse.turn_to(title)
            for fold in ("Bases, heights and moves", "What counts as fair") * (title == "Game"):
                user.unfold(fold)
            QApplication.processEvents()
            assert (name, title, cut_off(dialog)) == (name, title, [])
        assert dialog.width() <= 1366
        assert dialog.height() <= 700
        user.push("Use this game")

    for name in game_names():
        usual = builtin_game(name)
        mouse.choose("Game", usual.name)
        with user.answering(leaf_through):
            mouse.choose("Game", "House rules…")
        assert user.layout.game == usual.but(name=f"{usual.name} (house rules)")


def test_a_new_game_starts_from_another_on_the_welcome_page_and_is_one_undo_step(editor):
    stored_games().swap(None, blank_game().but(name="Ours", notes=("Bring tea.",)))
    user = editor()
    mouse = Mouse(user)
    user.window.editor.panels.open("Welcome")

    def copy(_):
        mouse.choose("Start from", "One Page Rules")
        assert user.find("Name").text() == "One Page Rules (house rules)"
        mouse.fill("Name", "Ours too")
        mouse.choose("Start from", "Ours")
        user.push("Use this game")

    with one_step(user), user.answering(copy):
        user.push("Another? Make your own…")
    assert (user.layout.game.name, user.layout.game.notes) == ("Ours too", ("Bring tea.",))
    assert sorted(game.name for game in stored_games().read()) == ["Ours", "Ours too"]

    with user.answering(user.pushing("Delete")):
        user.menu("Club", "Games and Themes", "Delete This Game")
    assert (user.layout.game, [game.name for game in stored_games().read()]) == ("", ["Ours"])
    user.keys("Ctrl+Z")
    assert user.layout.game in stored_games().read()


def test_a_problem_shows_beside_its_cause_and_keeps_the_dialog_open(editor):
    user = editor(bare_board_of(blank_game()))
    mouse = Mouse(user)

    def blunder(dialog):
        mouse.fill("Usual table", "big")
        assert "“big” is not a table size" in mouse.read()
        mouse.turn_to("Terrain")
        user.push("Use this game")
        assert user.find("Usual table").text() == "big"
        mouse.fill("Usual table", "90x90 cm")
        mouse.turn_to("Terrain")
        mouse.fill("We call it", "hill")
        assert "already has a class called “hill”" in mouse.read()
        mouse.fill("We call it", "Copse")
        mouse.turn_to("Spacing")
        assert user.find("Between pieces").text() == "5.08 cm"
        mouse.fill("From the table's edges", "50")
        assert "leave no room for terrain" in mouse.read()
        mouse.fill("From the table's edges", "far")
        user.push("Use this game")
        assert dialog.isVisible()
        mouse.fill("From the table's edges", "0")
        mouse.turn_to("Missions")
        user.push("Remove it")
        assert "needs one mission or map" in mouse.read()
        user.push("Use this game")

    with user.answering(blunder):
        user.menu("Club", "Games and Themes", "Change This Game")
    game = user.layout.game
    assert (game.tables, game.terrain["wood"].name) == (("90x90cm",), "Copse")
    assert game.deployments == ("long-edges",)


def test_the_open_board_follows_a_class_that_is_renamed_restyled_or_removed(editor):
    user = editor(board_of(blank_game()))
    mouse, before = Mouse(user), user.layout

    def edit(_):
        mouse.turn_to("Terrain")
        mouse.fill("We call it", "Bog")
        user.push("Choose a picture…")
        mouse.choose("Moving through it", "Dangerous")
        mouse.click_in("Classes of terrain", "Hill")
        user.push("Remove this class, and its 2 pieces in the set")
        mouse.turn_to("Missions")
        mouse.fill("Their range", "1")
        user.push("Use this game")

    with one_step(user), user.answering(edit, lambda _: mouse.click_in("Looks", "Marsh")):
        user.menu("Club", "Games and Themes", "Change This Game")
    assert [radius for *_, radius in objectives_of(user.layout)] == [1, 1, 1]
    woods = [user.piece(piece.id) for piece in before.of_kind(Kind.WOOD)]
    assert [(p.name, p.parts[0].look, p.parts[0].ground, p.parts[0].category) for p in woods] == [
        ("Bog", "marsh", "dangerous", "wood")
    ] * 2
    assert {piece.parts[0].category for piece in user.layout.terrain} <= {*user.layout.game.terrain}
    assert all(is_same(p.footprint, user.piece(p.id).footprint) for p in before.terrain)


def test_a_removed_class_leaves_no_other_under_the_pointer_and_can_be_put_back(editor):
    user = editor(board_of(blank_game()))
    mouse = Mouse(user)

    def edit(_):
        mouse.turn_to("Terrain")
        mouse.click_in("Classes of terrain", "Hill")
        user.push("Remove this class, and its 2 pieces in the set")
        assert "Hill is removed." in mouse.read()
        assert "We call it" not in mouse.read()
        user.push("Put it back")
        assert user.find("We call it", kind=QLineEdit).text() == "Hill"
        user.push("Use this game")

    with user.answering(edit):
        user.menu("Club", "Games and Themes", "Change This Game")
    assert user.layout.game == blank_game()


def test_missions_are_ticked_renamed_made_usual_drawn_again_and_removed(editor):
    user = editor(bare_board_of(blank_game()))
    mouse = Mouse(user)

    def rename_and_redraw(_):
        mouse.turn_to("Missions")
        mouse.fill("Mission's name", "Clash")
        mouse.click_in("Missions", "Table halves", on_its_tick=True)
        user.push("Make it usual")
        mouse.click_in("Missions", "Clash")
        user.push("Draw it again…")

    with user.answering(rename_and_redraw):
        user.menu("Club", "Games and Themes", "Change This Game")
    assert user.layout.game.deployments == ("table-halves", "long-edges")
    user.focus()
    user.push("Cut a hole")
    user.drag((20, 40), (28, 44))
    user.push("Copy to zone 2")
    with user.answering(user.pushing("Keep it")):
        user.push("Keep as a mission…")
    assert [mission.name for mission in user.layout.game.missions.values()] == ["Clash"]
    user.push("Generate")
    assert user.layout.deployment == "long-edges"
    assert is_same(user.layout.zone_of(2), shapely.box(0, 0, 48, 12) - shapely.box(20, 4, 28, 8))

    def remove(_):
        mouse.turn_to("Missions")
        mouse.click_in("Missions", "Clash")
        user.push("Remove it")
        user.push("Use this game")

    with user.answering(remove):
        user.menu("Club", "Games and Themes", "Change This Game")
    user.push("Generate")
    assert (user.layout.game.missions, user.layout.deployment) == ({}, "table-halves")


def test_a_mission_kept_on_a_built_in_game_makes_house_rules_with_tokens_and_sides(editor):
    user = editor(bare_board(None, None, game="one-page-rules"))
    mouse = Mouse(user)
    user.menu("Table", "Draw a Mission")
    user.push("Draw zone 1")
    user.drag((0, 40), (72, 48))
    user.push("Place an objective")
    user.click((30, 20))
    mouse.fill("Range", "5")
    mouse.step("Marker in mm", 10)

    def keep(dialog):
        assert "a new game of your own" in mouse.read()
        assert user.find("Zones").currentText() == "Player 1's, and its twin opposite"
        mouse.choose("Zones", "As they are on the table")
        user.push("Tokens that players place")
        user.push("The players place tokens by turns")
        mouse.choose("Where", "On the centre line")
        user.push("Names of the sides")
        mouse.fill("Zone 1", "Raiders")
        assert not cut_off(dialog)
        user.push("Keep it")

    with one_step(user), user.answering(keep):
        user.menu("Table", "Zones", "Keep as a Mission")
    game = user.layout.game
    assert (game.name, game.deployments[0]) == ("One Page Rules (house rules)", "front-line")
    assert game.missions["my-mission"].sides == ("Raiders", "")
    board = board_of(game.but(deployments=("my-mission",)))
    assert (board.zone_of(1).bounds, board.zone_of(2).bounds) == ((0, 40, 72, 48), (0, 0, 72, 12))
    fixed, *tokens = sorted(board.of_kind(Kind.OBJECTIVE), key=lambda marker: marker.number)
    left, _, right, _ = fixed.footprint.bounds
    assert (*fixed.centre, fixed.radius, (right - left) * 25.4) == pytest.approx(
        (30, 20, 5, 50), abs=0.2
    )
    assert [token.centre[1] for token in tokens] == pytest.approx([24, 24], abs=0.01)


def test_a_thin_zone_drawn_at_the_north_is_kept_for_the_player_who_stands_there(editor):
    user = editor(bare_board_of(blank_game()))
    mouse = Mouse(user)
    user.menu("Table", "Zones", "Draw Player 1")
    for corner in ((0, 0), (40, 0), (40, 2)):
        user.click(corner)
    user.double_click((0, 2))

    def keep(_):
        assert "The zones swap numbers" in mouse.read()
        user.push("Names of the sides")
        mouse.fill("Zone 1", "Raiders")
        user.push("Ground that scores")
        mouse.choose("Scoring areas", "Each quarter of the table")
        user.push("Keep it")

    with user.answering(keep):
        user.menu("Table", "Zones", "Keep as a Mission")
    board = bare_board_of(user.layout.game)
    assert (board.zone_of(1).bounds, board.zone_of(2).bounds) == ((8, 46, 48, 48), (0, 0, 40, 2))
    assert mission_of(board).sides == ("", "Raiders")
    corners = sorted(mark.shape.bounds for mark in list_mission_marks(board))
    assert corners == [(x, y, x + 24, y + 24) for x in (0, 24) for y in (0, 24)]
