"""Choosing how a piece is measured, and which sheet to print."""

import pytest

from terrain_editor.editing.symmetry import symmetric_image_of
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from tests.boards import block, board
from tests.sheets.test_readings import said


def test_the_chosen_point_and_edges_are_drawn_saved_printed_and_undone(editor, tmp_path):
    user = editor(board(block(20, 14, 8, 4)))
    user.click((20, 14))

    def colour_east_of_it():
        return user.canvas.grab().toImage().pixel(user.pixel((60.5, 14)).toPoint())

    user.unfold("Measurements")
    bare, before = colour_east_of_it(), user.layout
    user.choose("Measured to", "Centre")
    user.choose("Measured from", "East and South")
    assert colour_east_of_it() != bare
    reopened = layout_from_bytes(layout_to_bytes(user.layout))
    for sheet in ("exact", "quick"):
        assert said(reopened, tmp_path, sheet=sheet) == ["centre: 52 east", "centre: 34 south"]
    twin = symmetric_image_of(user.piece("p1"), "turn", before.table)
    assert said(board(twin), tmp_path) == ["centre: 52 west", "centre: 34 north"]
    user.push("Let the sheet choose")
    assert user.layout == before
    user.keys("Ctrl+Z")
    assert user.layout == reopened
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert (user.layout, colour_east_of_it()) == (before, bare)


@pytest.mark.parametrize(("rules", "offered"), [("scatter", "Quick"), ("tournament", "Exact")])
def test_the_preview_offers_the_sheet_that_suits_the_board(editor, rules, offered):
    user = editor(board(block(20, 14), rules=rules))

    def look(dialog):
        assert user.find("Sheet", dialog).currentText().startswith(offered)
        assert dialog.pages.orientation().name == "Landscape"
        dialog.reject()

    with user.answering(look):
        user.keys("Ctrl+P")


def test_export_writes_the_sheet_that_is_chosen(editor, tmp_path):
    user = editor(board(block(20, 14)))

    def choose(dialog):
        user.choose("What to export", "The sheet's measurements as CSV", dialog)
        user.choose("Sheet", "Exact, for a tournament", dialog)
        user.push("Export…", dialog)

    with user.answering(choose, user.naming(tmp_path / "a.csv")):
        user.menu("File", "Export…")
    assert "p1,Building,north-west corner,west,18" in (tmp_path / "a.csv").read_text()
