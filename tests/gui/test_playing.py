import pytest
import shapely
from PySide6.QtCore import Qt

from terrain_editor import api
from terrain_editor.editing.courses import with_crossing
from terrain_editor.files.stored.theme_file import read_theme
from terrain_editor.gui.base.widgets.dice import DiceView
from terrain_editor.gui.base.widgets.labels import PlainLabel
from terrain_editor.model.base.geometry import centre_of
from terrain_editor.rulesets import playing
from tests.boards import board, broken, course, errors


def panel_text(user):
    return " ".join(
        each.text() for each in user.panel("Placement").findChildren(PlainLabel) if each.isVisible()
    )


def roll(user, dice):
    user.type("Or real dice", dice)


def begin(editor, **settings):
    """Player 1 is about to roll for the first of at least two pieces."""
    user = editor(playing.start(board(**settings), 1, (1, 2)))
    for dice in ("6", "1", "1 1"):
        roll(user, dice)
    return user


@pytest.mark.sweep(long=True)
def test_a_whole_game_for_two_with_a_long_river_and_all_three_options(editor):
    user = editor()
    user.type("Seed", "5", enter=False)
    user.push("Play It Out")
    user.type("South player", "Ann")
    user.type("North player", "<b>Bo</b>")
    for option in (
        "Choose a result once",
        "Remove a piece once",
        "Dense: 2D6+3 in the zone",
    ):
        user.push(option)

    def without_bunkers(_):
        user.push("Terrain you have")
        user.push("Bunker")
        user.push("OK")

    with user.answering(without_bunkers):
        user.push("More settings…")
    user.focus()
    user.push("Start the game")
    for dice in ("3", "3", "5", "2", "1 1"):
        roll(user, dice)
    assert "Ann's turn" in panel_text(user)
    assert "0 of at least 5 pieces in the battle zone" in panel_text(user)
    assert not user.find("Remove a piece").isEnabled()
    assert "no piece to remove" in panel_text(user)

    user.push("Choose the result")
    user.push("2: Deep river or lake")
    user.push("Deep river")
    for consent in ("Refuse", "Agree"):
        for point in ((12, 1), (10, 16), (14, 32), (12, 47.5)):
            user.click(point)
        assert "<b>Bo</b>'s turn" in panel_text(user)
        user.push(consent)
    user.click((12, 38))
    assert "<b>Bo</b>'s turn" in panel_text(user)
    assert not user.find("Draw the river again").isEnabled()
    user.choose("Crossing", "Ford")
    user.click((12, 37))
    assert "clear of any other" in user.notice
    user.click((11, 10))
    [river] = user.layout.pieces
    assert [(part.name, part.player) for part in river.parts[1:]] == [("Bridge", 1), ("Ford", 2)]

    roll(user, "4 4")
    assert user.panel("Placement").findChildren(DiceView)[-1].dice == (4, 4)
    user.click((40, 40))
    assert "north half" in user.notice
    user.click((30, 7))

    assert not user.find("Choose the result").isEnabled()
    user.push("Remove a piece")
    user.click((30, 7))
    assert len(user.layout.pieces) == 1
    roll(user, "3 3")
    user.push("Pine wood")
    user.type("Size", "14")
    user.click((28, 32))
    user.push("Agree")

    assert "may go outside" in panel_text(user), "Bo's piece outside the zone was removed."
    for spot in ((45, 6), (45, 31), (45, 17), (60, 31)):
        is_due = "must go in the battle zone" in panel_text(user)
        assert is_due == (spot == (45, 17))
        roll(user, "4 4")
        user.type("Size", "6")
        if is_due:
            user.click((60, 6))
            assert "battle zone" in user.notice
        user.click(spot)
    user.push("That was my last piece")
    user.push("Take a last turn")
    assert "last piece has been declared" in panel_text(user)
    user.push("Roll")
    while "both agree" not in panel_text(user):
        user.push("Place it for me" if user.referee.prompt.adjustments else "Decide for me")
    user.choose("Scenery by hand", "Lone tree")
    user.click((68, 44))
    user.drag((45, 17), (44, 17))
    user.push("The table is ready")

    assert not user.layout.progress.pending
    assert not broken(user.layout)
    assert {"long-river", "size"} == {each.rule for each in api.check(user.layout)}
    log = [entry.text for entry in user.layout.progress.log]
    user.show("Board")
    user.unfold("How it was rolled")
    user.click_row(user.find("Log"), log.index("Ann picks Pine wood."))
    assert [piece.name for piece in user.document.selected] == ["Pine wood"]
    assert [word for text in log for word in ("chooses", "refuses", "removes") if word in text] == [
        "chooses",
        "refuses",
        "removes",
    ]


def test_undo_keeps_the_dice_and_a_saved_game_reopens_at_its_prompt(editor, tmp_path):
    user = begin(editor)
    user.keys("Ctrl+Z")
    assert "least number" in panel_text(user), "Undo works straight after typing in a field"
    user.keys("Ctrl+Y")
    user.push("Roll")
    rolled, text = user.layout, panel_text(user)
    user.keys("Ctrl+Z")
    user.push("Roll")
    assert user.layout == rolled
    api.save(rolled, tmp_path / "half.json")
    assert panel_text(editor(api.load(tmp_path / "half.json"))) == text


def test_the_lit_region_is_where_clicks_succeed(editor):
    user = begin(editor)
    roll(user, "4 4")
    user.click((36, 30))
    roll(user, "5 6")
    user.push("Building")
    user.type("Buildings", "4")
    user.hover((20, 20))
    user.keys("R")
    tool, prompt = user.canvas.tool, user.referee.prompt
    spots = [(x, y) for x in range(1, 72, 2) for y in range(1, 48, 2)]
    lit = {spot for spot in spots if tool.region.contains(shapely.Point(spot))}
    legal = {spot for spot in spots if not prompt.objection(prompt.pose(spot, 15))}
    assert lit <= legal
    assert len(lit) > 0.93 * len(legal)
    user.click(min(lit))
    assert (
        sum(
            part.kind in ("building", "ruin") and not part.attached
            for part in user.layout.pieces[1].parts
        )
        == 4
    )


def test_obstacles_placed_whole_are_as_long_as_asked(editor):
    user = begin(editor)
    roll(user, "4 5")
    user.push("Hedge")
    user.type("Length, up to 12 in", "13")
    assert "to 12 in" in user.find("Length, up to 12 in").problem
    user.type("Length, up to 12 in", "9")
    user.click((36, 36))
    assert [round(part.line.length, 2) for part in user.layout.pieces[0].parts] == [4.5, 4.5]


def test_a_suggested_stream_with_no_crossing_and_the_computer_finishes(editor):
    user = begin(editor)
    roll(user, "7 1")
    assert "from 1 to 6" in user.notice
    roll(user, "1 2")
    user.push("Stream")
    user.push("Suggest a course")
    bend = user.canvas.tool.points[2]
    user.drag(bend, (bend[0] + 1, bend[1] + 1))
    assert user.canvas.tool.points[2] == tuple(round((at + 1) * 4) / 4 for at in bend)
    user.push("Use this course")
    user.push("No crossing")
    assert [part.kind for part in user.layout.pieces[0].parts] == ["stream"]
    user.push("Finish for us")
    user.push("The table is ready")
    assert not user.layout.progress.pending
    assert not errors(user.layout)


def test_the_computer_takes_its_turn_at_once(editor):
    user = editor(board())
    user.push("Play It Out")
    user.push("The computer plays north")
    user.push("Start the game")
    while len(user.layout.pieces) < 2:
        assert user.referee.prompt.player == 1
        user.push("Place it for me" if user.referee.prompt.adjustments else "Decide for me")
    assert {piece.player for piece in user.layout.pieces} == {1, 2}


def test_a_river_is_edited_afterwards_and_the_checks_follow(editor):
    user = editor(board(with_crossing(course((0, 20), (12, 12), (20, 0)), (6, 17), "Bridge")))
    user.double_click((16, 7))
    user.drag((20, 0), (45, 3))
    assert user.piece("p1").table_parts[0].bends[-1] == (45, 0)
    assert broken(user.layout) == ["crossings", "long-river"]
    user.push("Add a ford")
    assert broken(user.layout) == ["long-river"]
    user.type("Width", "2")
    bridge = user.piece("p1").table_parts[1]
    user.drag(centre_of(bridge.shape), (18, 9))
    river, moved, _ = user.piece("p1").table_parts
    assert river.line.distance(moved.shape.centroid) < 0.01
    assert centre_of(moved.shape) == pytest.approx((18, 9), abs=1)
    assert river.shape.area / river.line.length == pytest.approx(2, abs=0.1)
    user.choose("Crossing 1", "Ford")
    user.choose("Crossing 2", "Remove it")
    assert [part.name for part in user.piece("p1").parts[1:]] == ["Ford"]
    assert user.steps == 6


def test_a_theme_is_copied_edited_saved_and_used(editor, tmp_path):
    user = editor()
    user.choose("Theme", "Desert")

    def edit(dialog):
        def hill_odds():
            return next(row.bars[0].value for row in dialog.chart.rows if row.label == "Hill")

        before = hill_odds()
        user.type("Name", "Dune sea", enter=False)
        dialog.pieces.setFocus()
        for name in ("Dune (own)", "Palm grove (own)"):
            user.click_row(
                dialog.pieces,
                dialog.pieces.row(dialog.pieces.findItems(name, Qt.MatchFlag.MatchExactly)[0]),
                double=True,
            )
        assert hill_odds() == pytest.approx(before - 3 / 36)
        user.push("Use this theme")
        assert "roll of 7" in dialog.problem.text()
        user.click_row(
            dialog.pieces,
            dialog.pieces.row(
                dialog.pieces.findItems("Toxic pool", Qt.MatchFlag.MatchStartsWith)[0]
            ),
            double=True,
        )
        user.push("Save as TOML…")
        user.push("Use this theme", dialog)

    with user.answering(edit, user.naming(tmp_path / "mine.toml")):
        user.menu("Club", "Games and Themes", "Edit a Copy")
    assert read_theme(tmp_path / "mine.toml") == user.layout.theme
    assert user.layout.theme.name == "Dune sea"
    user.type("Seed", "3")
    assert {piece.name for piece in user.layout.pieces if piece.roll == 7} == {"Toxic pool"}
    assert user.layout == api.generate(seed=3, theme=tmp_path / "mine.toml")

    user.choose("Theme", "Arctic")
    user.choose("Theme", "Dune sea")

    said = []
    (tmp_path / "bad.toml").write_text('name = "x"\ntable = [')
    with user.answering(user.naming(tmp_path / "bad.toml"), user.reading(said)):
        user.menu("Club", "Games and Themes", "Open a Theme")
    assert "TOML is broken" in said[0]


def test_settings_reach_generate(editor):
    user = editor()

    def settings(dialog):
        user.push("Terrain you have")
        user.push("Hill")
        user.choose("Players' edges", "The short edges")
        user.push("OK")

    with user.answering(settings):
        user.menu("Generate", "Settings")
    user.type("Seed", "8")
    assert (
        user.layout.pieces
        == api.generate(seed=8, settings={"without": "hill", "edges": "short"}).pieces
    )


def test_generate_asks_before_it_ends_a_game_and_leaves_the_file_alone(editor, tmp_path):
    user = begin(editor)
    with user.answering(
        user.naming(tmp_path / "half.json"), user.pushing("Cancel"), user.pushing("Generate")
    ):
        user.keys("Ctrl+S", "F5")
        assert user.layout.progress.pending
        user.keys("F5")
    with user.answering(user.pushing("Save As…"), user.naming(tmp_path / "other.json")):
        user.keys("Ctrl+S")
    assert api.load(tmp_path / "half.json").progress.pending
    user.keys("Ctrl+Z")
    assert user.document.path == tmp_path / "other.json"
