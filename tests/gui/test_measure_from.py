"""The player chooses a corner to measure from, and every print remembers it."""

from PySide6.QtWidgets import QComboBox

from tests.boards import block, board
from tests.cli.test_measure_from import words_in
from tests.gui.clipping import cut_off
from tests.gui.test_event_printing import open_cup


def test_the_corner_that_was_printed_from_is_offered_for_export(editor, tmp_path):
    user = editor(board(block(20, 14)))
    layout = user.layout

    def print_from_a_corner(dialog):
        assert user.find("Measure from", kind=QComboBox).currentText() == "The nearest edges"
        user.choose("Measure from", "The south-east corner")
        assert cut_off(dialog) == []
        assert dialog.minimumSizeHint().width() <= 1280
        user.push("Save as PDF…")

    with user.answering(print_from_a_corner, user.naming(tmp_path / "sheet.pdf")):
        user.keys("Ctrl+P")
    assert "52″ E" in words_in(tmp_path / "sheet.pdf")

    def export_readings(dialog):
        corner = user.find("Measure from", kind=QComboBox)
        assert corner.currentText() == "The south-east corner"
        user.choose("What to export", "Map in colour as PNG")
        assert not corner.isVisible()
        user.choose("What to export", "The sheet's measurements as CSV")
        user.choose("Measure from", "The south-west corner")
        user.push("Export…")

    with user.answering(export_readings, user.naming(tmp_path / "readings")):
        user.keys("Ctrl+E")
    assert (tmp_path / "readings.csv").read_text().splitlines()[1:] == [
        "p1,Building,centre,west,20",
        "p1,Building,centre,south,34",
    ]
    assert user.layout == layout


def test_an_event_s_pack_and_its_page_for_phones_share_the_corner(editor, tmp_path):
    user = editor()
    window = open_cup(user, tmp_path)

    def choose(dialog):
        user.choose("Rounds", "Round 1")
        for section in ("Players' booklet", "Table cards"):
            user.push(section)
        user.choose("Measure from", "The south-east corner")
        user.push("Preview")

    with user.answering(choose, user.pushing("Save as PDF…"), user.naming(tmp_path / "pack.pdf")):
        user.push("Print the pack", window)
    assert "57″ E" in words_in(tmp_path / "pack.pdf")
    with user.answering(user.naming(tmp_path / "page.html")):
        user.push("Page for phones", window)
    assert "57″ from East" in words_in(tmp_path / "page.html")
    assert not any(one.layout.measured_from for *_, one in window.document.current.boards())
