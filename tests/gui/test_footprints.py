import pypdf
import pytest

from tests.boards import block, board
from tests.sheets.test_footprints import Page, sides


def test_the_file_menu_prints_the_footprints_of_the_selection_or_of_the_board(editor, tmp_path):
    user = editor(board(block(20, 20, 6, 4), block(40, 20, 5, 2)))
    user.click((20, 20))

    def saved(name, *boxes):
        def preview(dialog):
            user.qtbot.waitUntil(lambda: dialog.pages.pageCount() > 0)
            for box in (*boxes, "Save as PDF…"):
                user.push(box)

        with user.answering(preview, user.naming(tmp_path / name)):
            user.menu("File", "Print Footprints…")
        [page] = map(Page, pypdf.PdfReader(tmp_path / name).pages)
        return [side for outline in page.outlines for side in sides(outline)]

    assert saved("one.pdf") == pytest.approx([4, 6], abs=0.005)
    assert saved("all.pdf", "Only the selected pieces") == pytest.approx([4, 6, 2, 5], abs=0.005)


def test_an_empty_table_has_no_footprints(editor):
    user, said = editor(board()), []
    with user.answering(user.reading(said)):
        user.menu("File", "Print Footprints…")
    assert said == ["There is no terrain, so there are no footprints to print."]
