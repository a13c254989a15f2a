"""What differs on Windows and macOS."""

import os
import subprocess
import sys

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QAction, QFileOpenEvent

from terrain_editor import api
from terrain_editor.gui.window.application import OpenWindows
from tests.boards import block, board


def command(line, folder, **variables):
    run = [sys.executable, "-m", "terrain_editor", *line.split()]
    subprocess.run(run, cwd=folder, env=os.environ | variables, check=True, capture_output=True)


def test_brackets_in_a_name_are_no_wildcard(tmp_path):
    (tmp_path / "cup1.json").write_text("kept")
    command("generate --seed 1 -o cup[1].json", tmp_path)
    assert (tmp_path / "cup1.json").read_text() == "kept"
    assert api.load(tmp_path / "cup[1].json").pieces


def test_a_sheet_has_its_text_whatever_platform_qt_is_told_to_use(tmp_path):
    command("generate --seed 1 -o a.pdf", tmp_path, QT_QPA_PLATFORM="minimal", QT_QPA_FONTDIR="")
    assert PdfReader(tmp_path / "a.pdf").pages[0].extract_text().split()[:2] == ["Setup", "sheet"]


@pytest.mark.skipif(sys.platform != "win32", reason="Elsewhere an open file can be replaced.")
def test_saving_over_a_file_that_is_open_says_to_close_it(tmp_path):
    path = tmp_path / "a.json"
    path.write_text("kept")
    with path.open(), pytest.raises(api.TerrainError, match="Close it there"):
        api.export(board(), path)
    assert [each.read_text() for each in tmp_path.iterdir()] == ["kept"]


def test_macos_moves_only_quit_and_about_out_of_their_menus(editor):
    actions = editor().window.actions()
    moved = [each.objectName() for each in actions if each.menuRole() != QAction.MenuRole.NoRole]
    assert moved == ["quit", "about"]


def test_a_file_from_the_finder_opens_and_replaces_no_other(qapp, tmp_path):
    windows = OpenWindows(qapp)
    qapp.file_opened.connect(windows.open_file)
    windows.add()
    for name in ("a.terrain", "b.json"):
        api.export(board(block(9, 9)), tmp_path / name)
        qapp.sendEvent(qapp, QFileOpenEvent(str(tmp_path / name)))
    qapp.file_opened.disconnect()
    assert [each.document.path.name for each in windows.open] == ["a.terrain", "b.json"]
    for window in windows.open:
        window.close()
