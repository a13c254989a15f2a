"""Prints from the window to real CUPS queues, and measures the pages that arrive."""

from contextlib import ExitStack, closing
from pathlib import Path

import pypdf
import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit

from terrain_editor.gui.base.dialogs.preview import PreviewDialog
from terrain_editor.sheets.event.contents import PackContents
from terrain_editor.sheets.event.pack import pack_sections
from tests.boards import block, board
from tests.events import small_event
from tests.pages import margins, needs_poppler, rendered
from tests.printers import Queue, cups_server, find
from tests.sheets.test_footprints import Page, sides

pytestmark = [pytest.mark.skipif(not find("cupsd"), reason="It needs CUPS."), needs_poppler]

SAMPLES = Path(__file__).parents[1] / "samples"
PAPERS = {"A4": (595, 842), "Letter": (612, 792)}
BOARD = board(block(20, 20, 6, 4), block(40, 20, 5, 2))
MARGIN = 30
"""The points that a page leaves blank on each side. The printers cannot reach the outer 18."""


@pytest.fixture(scope="module")
def queues():
    fixed = (SAMPLES / "printer-fixed-sizes.ppd").read_text()
    descriptions = {
        "fixed-sizes": fixed,
        "custom-sizes": (SAMPLES / "printer-custom-sizes.ppd").read_text(),
        # As with most drivers, CUPS' own filter fits the pages to the paper.
        "filtered": fixed.replace(
            "application/pdf application", "application/vnd.cups-pdf application"
        ),
        "inkjet": fixed.replace('"18 18 ', '"18 42 '),
    }
    with cups_server(), ExitStack() as stack:
        yield {
            name: stack.enter_context(closing(Queue(name, text)))
            for name, text in descriptions.items()
        }


@pytest.fixture(params=["fixed-sizes", "custom-sizes", "filtered"])
def queue(request, queues):
    queues[request.param].make_default()
    return queues[request.param]


def choosing(user, paper):
    """An answer to the preview, which goes on to the print dialog."""

    def answer(preview):
        user.qtbot.waitUntil(lambda: preview.pages.pageCount() > 0)
        user.choose("Paper", f"{paper} paper", preview)
        user.push("Print…", preview)

    return answer


def collect_whole(queue, paper, folder, margin=MARGIN):
    assert queue.collect(folder / "job.pdf") == paper
    return read_whole(folder / "job.pdf", paper, margin)


def read_whole(path, paper, margin=MARGIN):
    """Every page must be on that paper, with its title, its footer and its number in place."""
    pages = pypdf.PdfReader(path).pages
    for page, pixels in zip(pages, rendered(path), strict=True):
        assert sorted(page.mediabox.upper_right) == pytest.approx(PAPERS[paper], abs=1)
        assert margins(pixels) == pytest.approx([margin] * 4, abs=3)
        assert any(
            footer in Page(page).text
            for footer in ("Made with Terrain Editor", "· Players' booklet")
        )
    return list(map(Page, pages))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.long_cases("fixed-sizes-A4", "custom-sizes-Letter", "filtered-Letter")
def test_a_sheet_arrives_whole_on_the_chosen_paper(editor, queue, paper, tmp_path):
    user = editor(BOARD)
    with user.answering(choosing(user, paper), user.pushing("Print")):
        user.keys("Ctrl+P")
    assert collect_whole(queue, paper, tmp_path)


@pytest.mark.parametrize("queue", ["fixed-sizes"], indirect=True)
def test_a_cancelled_job_never_reaches_the_printer(editor, queue, slow_computer, tmp_path):
    user = editor(BOARD)

    def print_twice(preview):
        user.choose("Paper", "Letter paper", preview)
        with slow_computer():
            user.push("Print…", preview)
        user.choose("Paper", "A4 paper", preview)
        user.push("Print…", preview)

    printing = user.pushing("Print")
    with user.answering(print_twice, printing, user.cancelling_at("Page 1 of 1"), printing):
        user.keys("Ctrl+P")
    assert collect_whole(queue, "A4", tmp_path)
    assert user.notice == "Sent 1 page to fixed-sizes."


def assert_true_size(pages):
    [page] = pages
    found = sorted(side for outline in page.outlines for side in sides(outline))
    assert found == pytest.approx([2, 4, 5, 6], abs=0.005)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.long_cases("fixed-sizes-Letter", "custom-sizes-A4", "filtered-A4")
def test_footprints_arrive_at_true_size(editor, queue, paper, tmp_path):
    user = editor(BOARD)
    with user.answering(choosing(user, paper), user.pushing("Print")):
        user.menu("File", "Print Footprints…")
    assert_true_size(collect_whole(queue, paper, tmp_path))


def test_another_printer_gets_the_chosen_paper_and_the_margin_that_it_needs(
    editor, queues, tmp_path
):
    queues["custom-sizes"].make_default()
    user = editor(BOARD)

    def choose_the_inkjet(dialog):
        dialog.findChild(QComboBox, "printers").setCurrentText("inkjet")
        user.push("Print", dialog)

    with user.answering(choosing(user, "A4"), choose_the_inkjet):
        user.menu("File", "Print Footprints…")
    assert_true_size(collect_whole(queues["inkjet"], "A4", tmp_path, margin=42))


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("queue", ["fixed-sizes"], indirect=True)
@pytest.mark.long_cases("A4")
def test_printing_to_a_file_keeps_the_chosen_paper(editor, queue, paper, tmp_path):
    user, path = editor(BOARD), tmp_path / "sheet.pdf"

    def choose_a_file(dialog):
        dialog.findChild(QComboBox, "printers").setCurrentText("Print to File (PDF)")
        dialog.findChild(QLineEdit, "filename").setText(str(path))
        user.push("Print", dialog)

    with user.answering(choosing(user, paper), choose_a_file):
        user.keys("Ctrl+P")
    assert read_whole(path, paper)


@pytest.mark.parametrize("queue", ["custom-sizes"], indirect=True)
def test_paper_can_be_changed_in_the_printer_s_properties(editor, queue, tmp_path):
    user = editor(BOARD)

    def open_properties(dialog):
        user.push("Properties", dialog)
        user.push("Print", dialog)

    def choose_a4(dialog):
        sizes = dialog.findChild(QComboBox, "pageSizeCombo")
        sizes.setCurrentIndex(sizes.findText("A4"))
        user.push("OK", dialog)

    with user.answering(choosing(user, "Letter"), open_properties, choose_a4):
        user.keys("Ctrl+P")
    assert collect_whole(queue, "A4", tmp_path)


@pytest.mark.parametrize("queue", ["filtered"], indirect=True)
@pytest.mark.sweep(long=True)
def test_upright_and_sideways_pages_of_one_job_arrive_whole(editor, queue, tmp_path):
    user = editor(BOARD)
    wanted = PackContents(("overview", "booklet", "sheets", "cards"), None, 1)
    preview = PreviewDialog(
        user.window, "pack", lambda paper: pack_sections(small_event(), paper, wanted)
    )
    with user.answering(choosing(user, "A4"), user.pushing("Print")):
        preview.run()
    assert len(collect_whole(queue, "A4", tmp_path)) > 3
