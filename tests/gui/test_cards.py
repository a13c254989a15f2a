"""Reading a layout card in the window."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from tests.drawn_cards import STYLES, draw_card, fields_board, list_errors, ruins_board, save_pack
from tests.gui.user import LEFT, NONE

SCALE = 12


def words_in(dialog):
    return " ".join(label.text() for label in dialog.findChildren(QLabel) if label.isVisible())


def on_screen(dialog, pixel):
    return dialog.view.to_screen().map(QPointF(*pixel)).toPoint()


def click(dialog, pixel):
    QTest.mouseClick(dialog.view, LEFT, pos=on_screen(dialog, pixel))


@pytest.fixture
def user(editor):
    return editor(bare_board(None, None, game="40k-10"))


def test_a_pasted_card_is_corrected_by_clicks_and_becomes_an_ordinary_board(user, tmp_path):
    board = ruins_board()
    QApplication.clipboard().setImage(draw_card(board, STYLES["night"], SCALE)[0])
    ruin, bare_table = (9 * SCALE, 11 * SCALE), (16 * SCALE, 3 * SCALE)

    def correct(dialog):
        assert "Found 12 pieces." in words_in(dialog)
        click(dialog, ruin)
        assert "Found 11 pieces, 1 of them doubtful." in words_in(dialog)
        assert "The game's set has 1 more piece." in words_in(dialog)
        click(dialog, ruin)
        assert "Found 12 pieces." in words_in(dialog)
        click(dialog, bare_table)
        assert "Found 12 pieces." in words_in(dialog)
        assert "There is no piece at that spot." in words_in(dialog)
        user.push("Undo")
        assert "Found 11 pieces" in words_in(dialog)
        user.push("Undo")
        user.push("Mission")
        user.push("Make the Board", dialog)

    with user.answering(correct, user.picking("Tipping Point")):
        user.canvas.setFocus()
        user.keys("Ctrl+V")
    traced = user.layout
    assert max(list_errors(traced, board)) < 0.2
    assert (len(traced.terrain), traced.deployment, traced.underlay) == (12, "tipping-point", None)
    assert traced.objectives
    assert user.document.is_modified
    api.save(traced, tmp_path / "a.json")
    assert api.load(tmp_path / "a.json") == traced
    user.keys("Ctrl+Z")
    assert not user.layout.terrain
    user.keys("Ctrl+Y")
    user.pick_mission("Dawn of War", "Deployment")
    assert [piece.footprint for piece in user.layout.terrain] == [
        piece.footprint for piece in traced.terrain
    ]


@pytest.mark.sweep(long=True)
def test_a_dropped_pack_is_paged_through_and_each_colour_is_asked_about_once(editor, tmp_path):
    user = editor(bare_board(None, None, game="old-world"))
    style = STYLES["booklet"]._replace(paints=("#707070", "#b0905a", "#5a8a3c"), is_on_page=False)
    save_pack(tmp_path / "pack.pdf", [None, draw_card(fields_board(), style)[0]])

    def answer(dialog):
        user.push("Make the Board")
        assert "There are no pieces yet." in words_in(dialog)
        assert "turn to another page" in words_in(dialog)
        QTest.keyClick(user.find("Page"), Qt.Key.Key_Up)
        user.choose("Colour 1", "Lake")
        user.choose("Colour 3", "Not terrain")
        user.push("Make the Board")

    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / "pack.pdf")])
    with user.answering(answer):
        user.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, LEFT, NONE))
    assert sorted(piece.kind for piece in user.layout.terrain) == ["lake", "lake", "wood", "wood"]


def test_the_reading_is_not_lost_if_the_user_keeps_the_unsaved_board(user):
    user.document.edit("name it", user.layout.but(title="Mine"))
    QApplication.clipboard().setImage(draw_card(ruins_board(), STYLES["night"], SCALE)[0])

    def make_board(dialog):
        user.push("Make the Board")
        assert "Found 12 pieces." in words_in(dialog)
        assert dialog.isVisible()
        user.push("Cancel", dialog)

    with user.answering(make_board, user.reading([], "Cancel")):
        user.canvas.setFocus()
        user.keys("Ctrl+V")
    assert (user.layout.title, user.layout.terrain) == ("Mine", [])


def test_escape_asks_before_it_drops_corrections(user):
    QApplication.clipboard().setImage(draw_card(ruins_board(), STYLES["night"], SCALE)[0])
    said = []

    def escape_twice(dialog):
        click(dialog, (9 * SCALE, 11 * SCALE))
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
        assert dialog.isVisible()
        assert "Found 11 pieces" in words_in(dialog)
        QTest.keyClick(dialog, Qt.Key.Key_Escape)

    answers = (user.reading(said, answer) for answer in ("Go on editing", "Drop them"))
    with user.answering(escape_twice, *answers):
        user.canvas.setFocus()
        user.keys("Ctrl+V")
    assert said == ["Drop your changes to this card?"] * 2
    assert not user.layout.terrain


@pytest.mark.sweep(long=True)
def test_corners_are_dragged_where_there_is_no_frame_and_doubtful_pieces_lie_over_the_picture(
    user, tmp_path
):
    board = ruins_board()
    board = board.without_pieces([board.terrain[-1].id])
    style = STYLES["booklet"]._replace(zones=(), outline="#ffffff")
    image, corners = draw_card(board, style, SCALE)
    image.copy(0, 21 * SCALE, image.width(), 51 * SCALE).save(str(tmp_path / "card.png"))

    def drag_corners(dialog):
        for index, (x, y) in enumerate(corners):
            start, end = (
                on_screen(dialog, at) for at in (dialog.draft.corners[index], (x, y - 21 * SCALE))
            )
            QTest.mousePress(dialog.view, LEFT, pos=start)
            QTest.mouseMove(dialog.view, end)
            QTest.mouseRelease(dialog.view, LEFT, pos=end)
        assert "Found 11 pieces, 1 of them doubtful." in words_in(dialog)
        user.push("Make the Board")

    with user.answering(user.naming(tmp_path / "card.png"), drag_corners):
        user.menu("File", "Read a Layout Card")
    assert max(list_errors(user.layout, board)) < 0.3
    [doubtful] = user.document.selected
    assert doubtful.centre == pytest.approx((6.25, 25.75), abs=0.3)
    assert (user.layout.underlay.x, user.layout.underlay.width) == (0, 60)
    assert "Check 1 selected piece" in user.notice
    user.menu("Table", "Remove the Picture")
    assert user.layout.underlay is None
