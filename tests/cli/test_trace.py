"""The command that reads a layout card."""

import pypdf
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from terrain_editor import api
from tests.drawn_cards import STYLES, draw_card, list_errors, ruins_board, save_pack


@pytest.fixture(scope="module")
def card(qapp):
    return draw_card(ruins_board(), STYLES["hatched"])[0]


def test_a_page_of_a_pack_becomes_a_board(run, tmp_path, card):
    save_pack(tmp_path / "pack.pdf", [None, card])
    status, printed, said = run(
        "trace pack.pdf --page 2 --game 40k-10 --deployment tipping-point -o a.json"
    )
    assert (status, printed, said) == (0, "a.json: 12 pieces on 60×44 in\n", "")
    board = api.load(tmp_path / "a.json")
    assert max(list_errors(board, ruins_board())) < 0.2
    assert (board.deployment, board.underlay) == ("tipping-point", None)


def test_corners_are_pixels_of_a_large_picture_at_its_full_size(run, tmp_path, card):
    card.scaledToWidth(3600, Qt.TransformationMode.SmoothTransformation).save(
        str(tmp_path / "card.jpg")
    )
    assert (
        run("trace card.jpg --game 40k-10 --table 60x44 --corners 0,0,3600,2640 -o a.json")[0] == 0
    )
    assert max(list_errors(api.load(tmp_path / "a.json"), ruins_board())) < 0.2


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("none.png", "Cannot open none.png"),
        ("notes.txt", "It is not a picture, or it is damaged."),
        ("torn.pdf", "It is a damaged PDF."),
        ("locked.pdf", "It needs a password."),
        ("long.pdf", "It has more than 1,000 pages."),
        ("blank.png --page 2", "It has 1 page, so no page 2."),
        ("blank.png --table 4x4", "It shows no frame with the proportions of a table of 4×4 ft."),
        ("blank.png --corners 1,2,3", "--corners takes pixels as X,Y,X,Y, not “1,2,3”."),
        ("blank.png --corners 0,0,900,9", "900,9 is not in the picture, which is 300×200 pixels."),
        ("blank.png --corners 0,0,nan,9", "is not in the picture"),
        ("blank.png --corners 0,0,30,20", "too small"),
        ("blank.png --corners 0,0,300,0", "too small"),
        ("blank.png --table 6x4 --corners 0,0,200,200", "do not have the proportions"),
        ("blank.png --sample a,b", "--sample takes pixels as X,Y"),
        ("blank.png --kind wood", "--kind takes N=KIND"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(run, tmp_path, words, message):
    blank = QImage(300, 200, QImage.Format.Format_RGB32)
    blank.fill(Qt.GlobalColor.white)
    blank.save(str(tmp_path / "blank.png"))
    (tmp_path / "notes.txt").write_text("Round 1")
    (tmp_path / "torn.pdf").write_bytes(b"%PDF-1.4\n1 0 obj")
    if words in ("locked.pdf", "long.pdf"):
        writer = pypdf.PdfWriter()
        for _ in range(1001 if words == "long.pdf" else 1):
            writer.add_blank_page(100, 100)
        if words == "locked.pdf":
            writer.encrypt("secret")
        writer.write(tmp_path / words)
    status, _, said = run(f"trace {words} -o a.json")
    assert status == 2
    assert message in said
    assert not (tmp_path / "a.json").exists()
