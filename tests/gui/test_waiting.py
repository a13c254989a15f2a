"""Slow work shows how far it has got, and Cancel leaves everything as it was."""

import os
from functools import partial
from pathlib import Path

import pypdf
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from terrain_editor import api
from terrain_editor.api.boards import bare_board
from terrain_editor.files.stored.event_file import event_to_bytes
from terrain_editor.gui.base.dialogs.progress import run_with_progress
from tests.boards import block, board
from tests.drawn_cards import STYLES, draw_card, ruins_board
from tests.events import small_event
from tests.gui.organiser import Organiser

BOARD = board(*(block(8 + 12 * step, 20, 9 - step / 2, 7) for step in range(5)))


@pytest.fixture(autouse=True)
def _no_busy_pointer_is_left():
    yield
    assert not QApplication.overrideCursor()


def test_a_cancelled_pdf_leaves_the_old_file_and_a_saved_one_is_named(
    editor, slow_computer, tmp_path
):
    user, path, seen = editor(BOARD), tmp_path / "old.pdf", []
    path.write_text("old")

    def save_twice(preview):
        with slow_computer():
            user.push("Save as PDF…", preview)
        assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
        user.push("Save as PDF…", preview)

    def overwrite(dialog):
        dialog.setOption(dialog.Option.DontConfirmOverwrite)
        user.naming(path)(dialog)

    with user.answering(save_twice, overwrite, user.cancelling_at("Page 4 of", seen), overwrite):
        user.menu("File", "Print Footprints…")
    shares = [share for _, share in seen]
    assert shares == sorted(shares)
    assert 0.5 < shares[-1] < 1
    assert seen[-1][0] == f"Page 4 of {len(pypdf.PdfReader(path).pages)}"
    assert user.notice == f"Saved old.pdf in {tmp_path.name}."


def test_a_cancelled_preview_does_not_open(editor, slow_computer):
    user = editor(BOARD)
    with slow_computer(), user.answering(user.cancelling_at("Page 2")):
        user.menu("File", "Print Footprints…")
    assert not user.notice


def test_a_preview_closes_if_its_new_pages_are_cancelled(editor, slow_computer):
    user = editor(BOARD)

    def change_paper(preview):
        with slow_computer():
            user.choose("Paper", "Letter paper", preview)
        assert not preview.isVisible()

    with user.answering(change_paper, user.cancelling_at("Page 2")):
        user.menu("File", "Print Footprints…")


def test_a_cancelled_pack_goes_back_to_its_choices(editor, slow_computer, tmp_path):
    organiser = Organiser(editor(), tmp_path / "cup.json", small_event())
    user, before = organiser.user, organiser.event

    def preview(dialog):
        user.type("Address", "club.example/cup.html", enter=False)
        with slow_computer():
            user.push("Preview", dialog)
        assert dialog.problem.text() == "Cancelled. Nothing has changed."
        user.push("Cancel", dialog)

    organiser.push("Print the pack", preview, user.cancelling_at("Map 2 of"))
    assert organiser.event is before


def test_a_mat_can_be_cancelled_while_it_is_compressed(editor, slow_computer, tmp_path):
    user, path = editor(BOARD), tmp_path / "mat.png"

    def export_twice(dialog):
        user.choose("What to export", "A mat to print at full size, as PNG")
        user.type("Dots to the inch", "10", enter=False)
        with slow_computer():
            user.push("Export…", dialog)
        assert not list(tmp_path.iterdir())
        user.push("Export…", dialog)

    naming = user.naming(path)
    with user.answering(export_twice, naming, user.cancelling_at("Compressing"), naming):
        user.keys("Ctrl+E")
    mat = QImage(str(path))
    assert (mat.size().toTuple(), mat.dotsPerMeterX()) == ((720, 480), 394)
    assert mat.pixelColor(80, 200) != mat.pixelColor(80, 400)
    assert user.notice == f"Exported mat.png in {tmp_path.name}."


def test_generate_counts_its_pieces_and_esc_keeps_the_old_board(editor, slow_computer):
    user = editor(api.generate(table="10x6", seed=4))
    before = user.layout
    with slow_computer():
        with user.answering(user.cancelling_at("6 pieces on the table")):
            user.push("Generate")
        with user.answering(lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Escape)):
            user.push("Generate")
    assert (user.layout, user.steps, user.notice) == (before, 0, "Cancelled. Nothing has changed.")


def test_cancel_stops_all_of_a_handful_of_boards(editor, slow_computer):
    user = editor()
    with slow_computer(), user.answering(user.cancelling_at("3 pieces")):
        user.push("Show Several")
    assert user.steps == 0


def test_a_cancelled_event_is_not_opened(editor, slow_computer, tmp_path):
    user, path = editor(), tmp_path / "cup.json"
    path.write_bytes(event_to_bytes(small_event()))
    with slow_computer(), user.answering(user.cancelling_at("Table 2 of 2")):
        user.window.open_source(str(path))
    assert not user.event_window


def test_a_cancelled_card_opens_nothing(editor, slow_computer):
    user, seen = editor(bare_board(None, None, game="40k-10")), []
    QApplication.clipboard().setImage(draw_card(ruins_board(), STYLES["night"], 12)[0])
    with slow_computer(), user.answering(user.cancelling_at("Trying each shape", seen)):
        user.canvas.setFocus()
        user.keys("Ctrl+V")
    assert "Telling terrain from ground" in dict(seen)
    assert user.steps == 0


def name_process(_report):
    return os.getpid()


def work_for_ever(note, report):
    note.write_text(str(os.getpid()))
    while True:
        report(0.5)


@pytest.mark.skipif(not Path("/proc").is_dir(), reason="It looks for a process in /proc.")
def test_a_worker_is_used_again_unless_its_work_was_cancelled(editor, slow_computer, tmp_path):
    user, note = editor(), tmp_path / "pid"
    [first] = run_with_progress(user.window, "", [name_process])
    endless = partial(work_for_ever, note)

    def cancel_half_way(dialog):
        def cancel(value):
            if 0 < value == dialog.bar.maximum() / 2:
                user.push("Cancel", dialog)

        dialog.bar.valueChanged.connect(cancel)
        cancel(dialog.bar.value())

    with slow_computer(), user.answering(cancel_half_way):
        assert run_with_progress(user.window, "", [endless]) is None
    assert int(note.read_text()) == first
    assert not Path(f"/proc/{first}").exists()
