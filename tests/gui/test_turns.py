"""A turn as a player meets it: parts laid one by one, edits by hand, real dice and scenery."""

from functools import partial

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from terrain_editor import api
from terrain_editor.editing.symmetry import pair_twins
from terrain_editor.gui.base.widgets.dice import DiceView, parse_typed_dice
from terrain_editor.model import Item, Kind
from terrain_editor.rulesets import playing
from tests.boards import block, board, errors
from tests.gui.test_playing import begin, panel_text, roll


def lengths(piece):
    return [round(p.line.length, 2) for p in piece.parts if p.kind == "obstacle" and not p.attached]


def houses(piece):
    return [p.name for p in piece.parts if p.kind != "obstacle" and not p.attached]


def log(user):
    return [entry.text for entry in user.layout.progress.log]


def by_parts(user, total, variety):
    roll(user, total)
    user.push(variety)
    user.push("Lay it part by part")
    return user


def test_stretches_count_down_and_make_one_piece(editor, tmp_path):
    user = by_parts(begin(editor), "9", "Hedge")
    assert not user.find("That is all of it").isEnabled()
    user.drag((20, 10), (24, 10))
    assert "south half" in user.notice
    for corner in ((20, 30), (24, 30), (24, 33)):
        user.click(corner)
    assert "5 in of obstacles left" in panel_text(user)
    user.keys("Ctrl+Z")
    assert "8 in of obstacles left" in panel_text(user)
    user.drag((20, 30), (23, 30))
    assert "lies on the hedge" in user.notice

    api.save(user.layout, tmp_path / "half.json")
    user = editor(api.load(tmp_path / "half.json"))
    assert "8 in of obstacles left" in panel_text(user)
    user.choose("Next", "Sandbags")
    user.drag((40, 40), (60, 40))
    [piece] = user.layout.pieces
    assert (piece.name, piece.player, piece.roll, lengths(piece)) == ("Obstacles", 1, 9, [4, 8])
    assert "Player 2's turn" in panel_text(user)


@pytest.mark.parametrize("picks", [[], ["Hedge"]])
def test_the_wall_tool_draws_on_the_turns_allowance(editor, picks):
    user = begin(editor)
    roll(user, "9")
    for name in picks:
        user.push(name)
    user.canvas.setFocus()
    user.keys("W")
    user.click((20, 30))
    user.click((25, 30))
    user.keys("Return")
    assert not user.layout.pieces
    assert "7 in of obstacles left" in panel_text(user)
    user.push("That is all of it")
    assert [(piece.turn, lengths(piece)) for piece in user.layout.pieces] == [(1, [5])]


def test_a_group_is_laid_house_by_house_and_a_wide_one_needs_consent(editor):
    user = by_parts(begin(editor), "11", "Building")
    for far, answer in (((40, 30), "Refuse"), ((32, 30), "Agree")):
        user.click((20, 30))
        assert not user.find("That is all of it").isEnabled()
        user.click((21, 30))
        assert "lies on the building" in user.notice
        user.choose("Next", "Ruin")
        user.click(far)
        assert "Up to 2 buildings to go" in panel_text(user)
        user.choose("Next", "Hedge")
        user.drag((20, 34), (26, 34))
        user.push("That is all of it")
        user.push(answer)
    [group] = user.layout.pieces
    assert (houses(group), lengths(group)) == (["Building", "Ruin"], [6])
    assert not errors(user.layout)


@pytest.mark.parametrize("button", ["Place it for me", "Finish for us"])
def test_the_computer_goes_on_from_what_is_laid(editor, button):
    user = by_parts(begin(editor), "11", "Building")
    user.click((20, 30))
    laid = user.referee.prompt.hand.footprint
    user.push(button)
    group = user.layout.pieces[0]
    assert len(houses(group)) == 2
    assert group.footprint.buffer(0.01).covers(laid)
    assert not errors(user.layout)


def test_owned_obstacles_are_laid_in_whole_lengths_while_they_last(editor):
    owned = Item(name="Stone wall", kind=Kind.OBSTACLE, width=3, depth=0.5, quantity=3)
    user = editor(playing.start(board().but(stock=(owned,)), 1, (1, 2)))
    for dice in ("6", "1", "2", "9"):
        roll(user, dice)
    user.push("Lay it part by part")
    user.drag((20, 30), (24, 30))
    user.drag((20, 34), (40, 34))
    assert lengths(user.layout.pieces[0]) == [3, 3, 3]
    assert not errors(user.layout)


def test_edits_by_hand_are_logged_and_change_nothing_to_come(editor):
    user = begin(editor)
    roll(user, "8")
    user.click((36, 34))
    before, lines = user.layout, len(log(user))
    user.click((36, 34))
    user.keys("Left", "Left", "Right", "Right", "R", "Del")
    assert log(user)[lines:] == [
        f"By hand: Hill is {fate}." for fate in ("moved", "turned", "removed")
    ]
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert log(user)[lines:] == ["By hand: Hill is moved."]
    ends = [playing.advance(each, to_the_end=True).pieces for each in (before, user.layout)]
    assert ends[0] == ends[1]


def test_an_edit_by_hand_moves_twins_and_leaves_the_piece_set_aside(editor):
    pair = board(block(10, 10), block(62, 38))
    user = begin(editor)
    user.document.replace(pair_twins(user.layout.with_pieces(pair.pieces), "turn"), None)
    roll(user, "8")
    user.canvas.setFocus()
    user.keys("Esc")
    user.drag((10, 10), (12, 10))
    assert user.layout.pieces[1].centre == pytest.approx((60, 38))
    assert log(user)[-1] == "By hand: Building is moved."
    assert user.referee.is_tool_set_aside


@pytest.mark.parametrize(
    ("typed", "total", "dice"),
    [("11", 11, ()), ("4", 4, ()), ("34", 7, (3, 4)), ("1 1", 2, (1, 1))],
)
def test_real_dice_are_typed_singly_or_as_a_total(editor, typed, total, dice):
    user = begin(editor)
    for wrong in ("1", "19"):
        roll(user, wrong)
        assert "from 2 to 12" in user.notice
    roll(user, typed)
    entry = user.layout.progress.log[-1]
    assert (f"rolls {total}:" in entry.text, entry.dice) == (True, dice)
    assert user.panel("Placement").findChild(DiceView).dice == dice


def test_where_single_dice_matter_a_total_is_refused():
    with pytest.raises(api.TerrainError, match="not a total"):
        parse_typed_dice("11")


def test_the_main_answer_stays_put_and_dice_can_be_typed_after_agreeing(editor):
    user = editor(playing.start(board(), 1, (1, 2)))
    places = set()

    def note(name):
        places.add(user.find(name).mapTo(user.window, QPoint()).y())

    for dice in ("6", "1", "7", "8"):
        note("Roll")
        roll(user, dice)
    user.type("Size", "14")
    user.click((36, 34))
    note("Agree")
    user.push("Agree")
    note("Roll")
    assert len(places) == 1
    assert QApplication.focusWidget() is user.find("Or real dice")
    user.keys("4", "Space", "5", "Return")
    assert user.layout.progress.log[-1].dice == (4, 5)


@pytest.mark.parametrize(("total", "name"), [("10", "Building"), ("10", "Tower"), ("11", "Ruin")])
def test_a_piece_measures_what_was_asked(editor, total, name):
    user = begin(editor)
    roll(user, total)
    user.push(name)
    for size in (16, 10, 12, 13.5):
        user.type("Size", str(size))
        assert size - 0.25 <= user.referee.prompt.pose((30, 30), 0).size <= size + 1e-3


def test_scenery_is_added_and_cleared_at_the_close_and_afterwards(editor):
    user = begin(editor)
    user.push("Finish for us")
    bare = user.layout.pieces
    for add, clear in (
        (partial(user.push, "Add scenery"), partial(user.push, "Clear scenery")),
        (partial(user.add, "Scenery"), partial(user.add, "Clear Scenery")),
    ):
        steps = user.steps
        add()
        assert user.layout.of_kind(Kind.DECORATION)
        clear()
        assert (user.layout.pieces, user.steps) == (bare, steps + 2)
        if user.layout.progress.pending:
            user.push("The table is ready")


def test_a_game_between_computers_ends_with_scenery(editor):
    user = editor(board())
    for name in ("Play It Out", "The computer plays north", "The computer plays south"):
        user.push(name)
    user.push("Start the game")
    assert user.layout.of_kind(Kind.DECORATION)


def test_a_total_among_other_dice_is_refused():
    with pytest.raises(api.TerrainError, match="not a total such as 11"):
        parse_typed_dice("6 11")


def test_players_who_type_their_dice_are_never_rolled_for(editor):
    user = by_parts(begin(editor), "9", "Hedge")
    user.drag((20, 30), (40, 30))
    lines = log(user)
    user.keys("Return")
    assert log(user) == lines
    user.drag((26, 30), (26, 33))
    user.keys("8", "Return")
    assert next(entry for entry in user.layout.progress.log[::-1] if entry.is_roll).total == 8


def test_stopping_keeps_the_parts_that_are_laid(editor):
    user = by_parts(begin(editor), "9", "Hedge")
    user.drag((20, 30), (24, 30))
    user.push("Stop here")
    assert [lengths(piece) for piece in user.layout.pieces] == [[4]]
