"""Whole placements from F6 to the end, with no mouse."""

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QPushButton

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.gui.base.widgets.dice import DiceView
from terrain_editor.model import Item, Kind
from terrain_editor.rulesets import playing
from tests.boards import block, board, errors
from tests.gui.keyboard import Typist

NAMES = ("Maximiliana Featherstonehaugh", "Bartholomew Wolfeschlegel")


def set_up(editor, layout):
    typist = Typist(editor(layout.but(players=NAMES)))
    typist.keys("F6")
    assert typist.focus == "Start the game"
    return typist


def begin(editor, minimum="2", **settings):
    """The first player is about to roll for a piece, with real dice."""
    typist = set_up(editor, board(**settings))
    typist.keys("Space")
    typist.enter("6", "1", minimum)
    return typist


def held(typist):
    return typist.user.canvas.tool.held_pieces()[-1]


def test_a_battle_book_game_with_a_river_a_hamlet_obstacles_and_every_option(editor):
    typist = Typist(user := editor(board()))
    typist.keys("F6")
    typist.fill("South player", "Ann")
    typist.fill("North player", "Bob")
    for option in ("Choose a result once", "Remove a piece once", "Dense: 2D6+3 in the zone"):
        typist.push(option)
    typist.keys("Return", "Space")
    typist.enter("2")
    assert "Bob's turn" in typist.said
    assert "Ann rolls" not in typist.said
    typist.enter("1", "1 1", "2")

    typist.push("Deep river")
    typist.keys(*["Shift+Left"] * 6, *["Shift+Down"] * 6, "Return")
    for _ in range(3):
        typist.keys(*["Shift+Up"] * 4, "Return")
    assert (typist.focus, "Bob's turn" in typist.said) == ("Agree", True)
    assert "Ann rolls" not in typist.said
    assert not user.panel("Placement").findChild(DiceView).isVisible()
    typist.keys("Right", "Return")
    assert "at most 36 in long" in typist.said
    typist.keys(*["Shift+Left"] * 6, *["Shift+Down"] * 6, "Return", *["Shift+Up"] * 4, "Return")
    typist.keys(*["Shift+Left"] * 3, "Return")
    first = held(typist).table_parts[1].shape.centroid
    typist.keys(*["Down"] * 3, "Return")
    [river] = user.layout.pieces
    assert river.table_parts[0].bends == ((12, 48), (12, 32), (0, 32))
    assert river.table_parts[1].shape.centroid.y > first.y + 1

    typist.push("Choose the result")
    typist.keys(*["Right"] * 9)
    assert typist.focus.startswith("11: ")
    typist.keys("Return", "Return")
    typist.push("Lay it part by part")
    typist.keys("Return")
    typist.keys("Return")
    typist.tab_to("Next")
    typist.write("Hedge")
    typist.keys("Return", "Return", "Right", "Right", "Return")
    assert "10 in of obstacles left" in typist.said, user.notice
    typist.push("That is all of it")
    if typist.focus == "Agree":
        typist.keys("Return")
    hamlet = user.layout.pieces[1]
    assert (hamlet.name[:10], hamlet.parts[-1].name, hamlet.player) == ("Group of 2", "Hedge", 2)

    typist.push("Remove a piece")
    typist.keys("Return")
    assert len(user.layout.pieces) == 2
    typist.keys("Right", "Right", "Return")
    assert user.layout.pieces == (river,)

    typist.enter("4 5", "")
    typist.push("Lay it part by part")
    typist.keys("Return", "Shift+Right", "Return", "Shift+Up", "Shift+Up", "Return")
    assert [round(part.line.length) for part in user.layout.pieces[1].parts] == [4, 8]

    typist.keys("Shift+Tab", "Space")
    typist.play_on()
    assert (typist.focus, errors(user.layout)) == ("The table", [])


def test_the_arrows_move_the_piece_from_anywhere_in_the_page(editor):
    typist = begin(editor)
    typist.enter("8")
    x, y = held(typist).x, held(typist).y
    typist.keys("Right", "Shift+Down", "Ctrl+Left", "R")
    typist.fill("Size", "7")
    typist.push("Another shape")
    assert typist.focus == "Another shape"
    typist.keys("Right")
    typist.tab_to("Place it for me")
    typist.keys("Right", "Esc")
    assert typist.focus == "Back to placing"
    typist.keys("Return", "Return")
    [hill] = typist.user.layout.pieces
    assert (hill.x - x, hill.y - y, hill.angle) == (2.75, 4, 15)
    assert hill.size == pytest.approx(7, abs=0.3)


def test_a_suggested_course_is_shifted_and_taken(editor):
    typist = begin(editor)
    typist.enter("3")
    typist.push("Stream")
    typist.keys("Return")
    x, y = typist.user.canvas.tool.points[1]
    typist.keys("Ctrl+Right", "Return")
    typist.push("No crossing")
    assert typist.user.layout.pieces[0].table_parts[0].bends[1] == pytest.approx(
        (x + 0.25, y), abs=0.01
    )


def test_a_held_enter_answers_once_and_a_doubled_one_not_for_the_opponent(editor):
    typist = begin(editor)
    user = typist.user
    typist.enter("8")
    typist.fill("Size", "14")
    steps = user.steps
    typist.send_enter(1000)
    typist.send_enter(1100)
    for time in range(1500, 2500, 30):
        typist.send_enter(time, is_held=True)
    typist.send_enter(2600, kind=QEvent.Type.KeyRelease)
    typist.send_enter(2600)  # As a repeat comes from X11 when Qt has not recognised it.
    assert (user.steps, typist.focus) == (steps + 1, "Agree")
    typist.send_enter(3000)
    assert len(user.layout.pieces) == 1


def test_esc_closes_the_set_up_form_and_leaves_the_board_its_rules(editor):
    user = editor(bare_board(None, None, game="40k-11"))
    before, typist = user.layout, Typist(user)
    typist.keys("F6", "Esc")
    assert (typist.page.isVisible(), user.layout, typist.focus) == (False, before, "The table")


def test_f6_in_mid_game_goes_back_to_the_turn(editor):
    typist = begin(editor)
    typist.enter("8")
    typist.keys("Esc")
    typist.user.find("Game").setFocus()
    typist.keys("F6", "Return")
    assert len(typist.user.layout.pieces) == 1


@pytest.mark.parametrize(
    ("game", "rules", "settings"),
    [
        (None, "scatter", {"hit": True}),
        ("impetus", None, {"foot-1": 2, "foot-2": 2, "mounted-1": 1, "mounted-2": 1}),
        ("kings-of-war", "alternate", {"piece-count": 4}),
    ],
)
def test_enter_alone_plays_the_other_rule_sets(editor, game, rules, settings):
    typist = set_up(editor, bare_board(rules, None, game=game, settings=settings))
    typist.keys("Return")
    typist.play_on()
    layout = typist.user.layout
    assert (bool(layout.terrain), errors(layout)) == (True, [])
    if game == "impetus":
        assert len(layout.models_by_unit) == 6
        assert any(" deploys Heavy foot (unit " in entry.text for entry in layout.progress.log)


def test_pieces_are_picked_and_scattered(editor):
    settings = {"scatter-after": "on", "piece-count": 2}
    typist = set_up(editor, bare_board(None, None, game="old-world", settings=settings))
    typist.enter("", "5", "2", "", "", "", "", "1")
    first = min(typist.user.layout.terrain, key=lambda piece: piece.x)
    typist.keys("Right", "Return")
    typist.enter("1 1 1")
    assert typist.user.piece(first.id).centre != first.centre
    typist.play_on()


def test_crates_and_devices_are_put_down_by_hand(editor):
    cover = [block(x, y, 2, 2) for x in (12, 36, 60) for y in (10, 38)]
    layout = board(*(each.but(locked=True) for each in cover), rules="", barricades=2, gates=3)
    typist = Typist(user := editor(layout))
    user.add("I Will Place Them")
    for name, kind in (("Generators", "generator"), ("Gates", "gate"), ("Panels", "panel")):
        user.add(name)
        user.focus()
        typist.play_on()
        assert user.layout.of_kind(kind)
    user.add("Crates")
    user.focus()
    typist.play_on()
    assert user.layout.of_kind("crate")
    assert not api.check(user.layout)


def test_a_long_list_of_pieces_is_shown_a_few_at_a_time(editor):
    stock = tuple(
        Item(name=f"Well-weathered watchtower {n}"[::-1], kind=Kind.BUILDING, width=4, depth=3)
        for n in range(10, 40)
    )
    typist = set_up(editor, board(rules="alternate").but(stock=stock))
    typist.enter("", "5", "2")
    seen = {typist.focus}
    for _ in stock:
        typist.keys("Down")
        seen.add(typist.focus)
    assert len(seen) == len(stock)
    typist.push("More…")
    assert typist.user.find(min(seen), kind=QPushButton)


@pytest.mark.sweep
@pytest.mark.parametrize("theme", ["temperate", "ruined-city", "jungle"])
@pytest.mark.long_cases("ruined-city", "jungle")
def test_the_page_is_whole_through_any_game(editor, theme, seeds):
    for seed in seeds(8, quick=1):
        layout = board(choose=True, remove=True).but(theme=theme, players=NAMES)
        typist = Typist(editor(playing.start(layout, seed, (1, 2))))
        typist.play_on()
        assert not errors(typist.user.layout)
