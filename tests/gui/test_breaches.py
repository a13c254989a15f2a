"""The rules help with a piece that is moved by hand: the lit area, one mark, its card and the list."""

from pathlib import Path

import pytest
from PySide6.QtWidgets import QPushButton

from terrain_editor import api
from terrain_editor.editing.symmetry import pair_twins
from terrain_editor.gui.features.placement.findings.card import BreachCard
from terrain_editor.rulesets import playing
from tests.boards import assert_on_table_and_apart, block, board, broken, errors
from tests.gui.user import ALT, one_step

HAMLET = Path(__file__).parents[1] / "samples" / "hamlet.json"
RUINS, FAR_WOOD, FAR_HILL = "p12", "p10", "p14"
ON_THE_RUINS, NORTH_EAST = (33, 26.8), (69.5, 4.2)


def card(user):
    return user.window.editor.instance(BreachCard)


def buttons(widget):
    return [each.text() for each in widget.findChildren(QPushButton) if each.isVisible()]


def marked(user):
    return [breach.piece.id for breach in user.document.breaches]


def colour(user, point):
    """The mean red, green and blue of a few pixels at a point of the table."""
    image, at = user.canvas.grab().toImage(), user.pixel(point).toPoint()
    pixels = [image.pixelColor(at.x() + step, at.y()).getRgb()[:3] for step in range(-4, 4)]
    return [sum(channel) / len(pixels) for channel in zip(*pixels, strict=True)]


def test_the_ruins_alone_are_marked_and_one_click_fixes_all(editor):
    user = editor(api.load(HAMLET))
    findings, far = user.panel("Findings"), [user.piece(i).centre for i in (FAR_WOOD, FAR_HILL)]
    before, colours = user.layout, [colour(user, point) for point in far]
    assert (findings.summary.text(), findings.is_open) == ("1 agreement", False)
    with user.dragging(ON_THE_RUINS, NORTH_EAST):
        assert (marked(user), findings.is_open) == ([RUINS], False)
        assert not card(user).isVisible()
    assert broken(user.layout) == ["battle-zone", "battle-zone", "own-half"]
    assert (findings.summary.text(), findings.is_open) == ("1 piece to put right", True)
    assert [colour(user, point) for point in far] == colours
    assert card(user).words.text().splitlines() == [
        "Keep its centre in the south half (Player 1's).",
        "Keep its centre between the battle zone's lines.",
    ]
    assert card(user).y() > user.pixel((0, user.piece(RUINS).bounds[3])).y()
    with one_step(user):
        user.push("Fix it", card(user))
    assert 24 <= user.piece(RUINS).centre[1] <= 36
    assert [piece.id for piece in user.layout.terrain if piece not in before.terrain] == [RUINS]
    assert_on_table_and_apart(user.layout)
    assert (errors(user.layout), card(user).isVisible(), findings.is_open) == ([], False, False)


def test_one_click_agrees_to_shifting_until_it_is_taken_back(editor):
    user = editor(api.load(HAMLET))
    user.drag(ON_THE_RUINS, NORTH_EAST)
    assert "from now on any piece may be shifted" in card(user).terms.text()
    with one_step(user):
        user.push("Agree", card(user))
    user.drag(user.piece("p7").centre, (40, 38))  # The other player's.
    assert (user.piece("p7").y > 36, errors(user.layout)) == (True, [])
    user.drag(user.piece("p7").centre, (52, 41))
    assert (set(broken(user.layout)), marked(user)) == ({"overlap"}, ["p7"])
    user.keys("Ctrl+Z")

    findings = user.panel("Findings")
    assert not findings.is_open
    user.push("2 agreements")
    user.click_row(findings.list, 1)
    assert findings.list.item(1).text().startswith("Agreed: Any piece may be shifted")
    assert buttons(findings) == ["Take it back"]
    user.push("Take it back")
    assert marked(user) == ["p7", RUINS]


def test_agreeing_to_shifting_accepts_no_overlap_with_it(editor):
    user = editor(board(block(20, 30, player=1), block(40, 10)))
    user.drag((20, 30), (42, 10))
    user.push("Agree", card(user))
    assert broken(user.layout) == ["overlap"]
    assert (card(user).isVisible(), card(user).terms.isVisible()) == (True, False)


def test_in_mid_game_an_agreement_is_to_one_breach_and_the_list_stays_shut(editor):
    game = playing.start(board(), 1, (1, 2))
    user = editor(game.with_added_pieces(block(20, 30, player=1), block(40, 30, player=1)))
    user.drag((20, 30), (20, 10))
    assert (user.panel("Findings").is_open, card(user).terms.isVisible()) == (False, False)
    user.push("Agree", card(user))
    user.drag((40, 30), (40, 10))
    assert (broken(user.layout), marked(user)) == (["own-half"], ["p2"])


def test_the_mark_follows_the_last_move_through_nudges_and_undo(editor):
    user = editor(board(block(20, 20, 8, 8), block(40, 20)))
    user.drag((20, 20), (35, 20))
    assert marked(user) == ["p1"]
    user.click((41, 20))
    assert (marked(user), card(user).isVisible()) == (["p1"], False)
    user.keys("Left")
    assert (marked(user), card(user).isVisible()) == (["p2"], True)
    user.keys("Ctrl+Z")
    assert marked(user) == ["p1"]
    user.keys("Ctrl+Shift+Z")
    assert marked(user) == ["p2"]


def test_a_twin_is_not_marked_again_and_is_fixed_too(editor):
    pieces = block(10, 10), block(62, 38), block(30, 10), block(42, 38)
    user = editor(pair_twins(board(*pieces, rules=""), "turn"))
    user.drag((62, 38), (44, 38))
    assert (broken(user.layout), marked(user)) == (["overlap", "overlap"], ["p2"])
    user.push("Fix it", card(user))
    assert [piece.x for piece in user.layout.pieces] == pytest.approx([26, 46, 30, 42], abs=0.15)


@pytest.mark.parametrize(("group", "ends"), [("", [24, 24, 26]), ("g1", [24, 26, 34])])
def test_pieces_dragged_together_share_a_card_and_a_group_keeps_its_shape(editor, group, ends):
    spots = (10, 30), (20, 32), (30, 40)
    user = editor(board(*(block(*at, player=1, group=group) for at in spots)))
    user.canvas.setFocus()
    user.keys("Ctrl+A")
    user.drag((10, 30), (10, 16))
    assert card(user).title.text() == "2 pieces to put right"
    with one_step(user):
        user.push("Fix it", card(user))
    assert [piece.y for piece in user.layout.pieces] == pytest.approx(ends, abs=0.15)


def test_what_no_move_can_cure_has_no_fix_it(editor):
    user = editor(board(block(20, 20, 14, 6)))
    user.click((20, 20))
    assert buttons(card(user)) == buttons(user.panel("Findings")) == ["Agree"]


@pytest.mark.parametrize("way", ["drag", "copy", "palette"])
def test_the_table_is_lit_where_the_piece_may_go(editor, way):
    user = editor(board(block(10, 40, player=1), block(50, 30, 10, 10, "lake")))
    probes = free, too_near, other_half = (30, 30), (44, 30), (30, 8)
    plain = {point: sum(colour(user, point)) for point in probes}

    def lit():
        return [point for point in probes if sum(colour(user, point)) > plain[point]]

    if way == "palette":
        user.take("building")
        user.hover((16, 40))
        assert lit() == [free, other_half]
        user.keys("Esc")
    else:
        with user.dragging((10, 40), (16, 40), *[ALT] * (way == "copy")):
            assert lit() == ([free] if way == "drag" else [free, other_half])
    assert sum(colour(user, too_near)) == plain[too_near]


def test_findings_is_one_line_until_it_has_something_to_say(editor):
    user = editor(board(*(block(6 * step + 4, 20) for step in range(10)), rules=""))
    findings = user.panel("Findings")
    line = findings.height()
    assert findings.summary.text() == "The board is legal"
    assert line < 2 * findings.fontMetrics().height()
    user.drag((4, 20), (9, 21))
    short = findings.height()
    assert findings.list.verticalScrollBar().maximum() == 0
    assert findings.list.height() - findings.list.visualItemRect(findings.list.item(0)).height() < 6
    for x in (16, 28, 40, 52):
        user.drag((x, 20), (x + 5, 21))
    assert line < short < findings.height() <= user.window.height() / 3

    findings.summary.setFocus()
    user.keys("Space")
    assert not findings.is_open
    user.qtbot.waitUntil(lambda: findings.height() == line)
    user.canvas.setFocus()
    user.keys("Right")
    assert not findings.is_open, "The same errors do not open it again."
    findings.summary.setFocus()
    user.keys("Space")
    assert findings.is_open
    user.push("Agree to all")
    assert (findings.summary.text(), buttons(findings)) == ("5 agreements", ["Take it back"])
    user.keys(*["Ctrl+Z"] * 7)
    assert buttons(findings) == []
    user.qtbot.waitUntil(lambda: findings.height() == line)


def test_a_breach_names_its_piece_once(editor):
    user = editor(board(block(30, 30, 14, 4).but(name="Long barn")))
    user.click((30, 30))
    assert card(user).title.text() == "Long barn"
    assert card(user).words.text().startswith("It measures 14.56 in across.")


def test_advice_about_the_dragged_piece_opens_the_findings(editor):
    areas = [block(x, 20, 10, 6, "ruin", part={"area": "centre"}) for x in (20, 30)]
    user = editor(board(*areas, rules="").but(game="40k-11"))
    assert not user.panel("Findings").is_open
    user.drag((30, 20), (40, 20))
    assert (errors(user.layout), user.panel("Findings").is_open) == ([], True)
    user.keys("Ctrl+Z")
    assert not user.panel("Findings").is_open
