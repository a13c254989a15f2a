import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QWidget,
)

from terrain_editor import api
from terrain_editor.gui.base.appearance import is_dark
from terrain_editor.gui.base.documents.recovery import find_orphaned_copies
from terrain_editor.gui.base.storage.stores import data_folder
from terrain_editor.gui.window.application import OpenWindows
from terrain_editor.gui.window.error_reports import ErrorReporter
from tests.boards import block, board
from tests.gui.user import LEFT, NONE

DOOMED = """
import os, sys, time
from PySide6.QtTest import QTest
from terrain_editor.gui.window.application import create_application
from tests.gui.user import User
from tests.boards import board
application = create_application()
user = User(None, board(), (1000, 700))
user.window.open_source(sys.argv[1])
user.drag((20, 20), (30, 20))
QTest.qWait(2500)
def hang(*_):
    print("ready", flush=True)
    time.sleep(60)
if sys.argv[2] == "save":
    os.fsync = hang
    user.keys("Ctrl+S")
with user.dragging((30, 20), (40, 30)):
    hang()
"""


@pytest.fixture
def saved(tmp_path):
    api.save(board(block(20, 20)), tmp_path / "mine.json")
    return tmp_path / "mine.json"


@pytest.mark.parametrize("moment", ["edit", "save"])
def test_a_killed_editor_leaves_the_old_file_and_a_copy_to_recover(editor, saved, moment):
    before = saved.read_bytes()
    command = [sys.executable, "-c", DOOMED, saved, moment]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, cwd=Path(__file__).parents[2], text=True
    ) as doomed:
        assert doomed.stdout.readline() == "ready\n"
        assert not list(find_orphaned_copies()), "a live editor's copy is not offered"
        doomed.kill()
    assert saved.read_bytes() == before
    user = editor()
    with user.answering(user.pushing("Recover")):
        OpenWindows(user.window).offer_recovery(user.window)
    assert (user.piece("p1").x, user.document.path, user.window.isWindowModified()) == (
        30,
        saved,
        True,
    )
    assert list(data_folder("recovery").glob("*.json")) == [user.window.recovery.copy]
    with user.answering():
        user.keys("Ctrl+S")
    assert api.load(saved).pieces[0].x == 30


def test_each_window_keeps_its_own_copy_until_it_is_saved(editor, saved, qtbot):
    first, second = editor(board(block(20, 20))), editor()
    second.window.open_source(str(saved))
    first.drag((20, 20), (30, 20))
    second.drag((20, 20), (40, 20))
    copies = [user.window.recovery.copy for user in (first, second)]
    qtbot.waitUntil(lambda: all(copy.exists() for copy in copies), timeout=5000)
    assert [api.load(copy).pieces[0].x for copy in copies] == [30, 40]
    second.keys("Ctrl+S")
    assert [copy.exists() for copy in copies] == [True, False]


def test_a_file_changed_by_someone_else_is_not_overwritten_unasked(editor, saved):
    user = editor()
    user.window.open_source(str(saved))
    user.drag((20, 20), (30, 20))
    api.save(board(block(9, 9)), saved)
    for answer, x in (("Cancel", 9), ("Overwrite", 30)):
        with user.answering(user.pushing(answer)):
            user.keys("Ctrl+S")
        assert api.load(saved).pieces[0].x == x


@pytest.mark.parametrize(("number", "cause"), [(28, "disk is full"), (30, "read-only")])
def test_a_failed_save_keeps_the_file_and_the_document(editor, saved, monkeypatch, number, cause):
    user, said = editor(), []
    user.window.open_source(str(saved))
    user.drag((20, 20), (30, 20))

    def fail(_):
        raise OSError(number, "")

    monkeypatch.setattr(os, "fsync", fail)
    with user.answering(user.reading(said)):
        user.keys("Ctrl+S")
    assert cause in said[0]
    assert (api.load(saved).pieces[0].x, user.piece("p1").x, user.window.isWindowModified()) == (
        20,
        30,
        True,
    )


@pytest.mark.qt_no_exception_capture
def test_an_unforeseen_error_is_logged_and_shown(editor, monkeypatch):
    user, said = editor(), []
    before = user.layout
    monkeypatch.setattr(sys, "excepthook", ErrorReporter(user.window).report)
    monkeypatch.setattr("terrain_editor.rulesets.playing.start", lambda *_: 1 / 0)
    with user.answering(user.reading(said)):
        user.keys("F5")
    assert "still open" in said[0]
    assert "ZeroDivisionError" in data_folder("errors.log").read_text()
    assert user.layout is before


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent")  # Its successor is too new to require.
def test_dropped_and_recent_files_open(editor, saved, qtbot):
    user, data = editor(), QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(saved))])
    for event in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(
            user.window, event(QPoint(400, 300), Qt.DropAction.CopyAction, data, LEFT, NONE)
        )
    qtbot.waitUntil(lambda: user.document.path == saved)
    other = editor()
    other.menu("File", "Open Recent", "mine.json")
    assert other.document.path == saved


def test_the_window_s_size_is_remembered(editor):
    user = editor(size=(790, 640))
    size = user.window.size()
    user.window.close()
    window = OpenWindows(user.window).add()
    assert (window.isMaximized(), window.height()) == (False, size.height())
    window.close()


def test_the_pinned_palette_units_and_the_scheme_are_remembered(editor):
    user = editor()
    user.show("Palette")
    user.push("Pin")
    user.menu("View", "Units", "Centimetres")
    user.menu("View", "Light or Dark", "Dark")
    assert is_dark()
    user.document.history.setClean()
    user.window.close()
    window = OpenWindows(user.window).add()
    assert (
        window.editor.panels.is_shown("Palette"),
        window.document.layout.unit,
        window.editor.actions["scheme-dark"].isChecked(),
    ) == (True, "cm", True)
    window.editor.actions["scheme-system"].trigger()
    window.close()
    assert not is_dark()


def test_every_control_has_a_name_and_every_key_one_meaning(editor):
    user = editor(api.generate("scatter", seed=1, add=["crates", "panels"]))
    user.push("Play It Out")
    for piece in (user.layout.pieces[0], *user.layout.of_kind("crate", "panel")[-3:]):
        user.document.select([piece.id])
        for panel in ("Placement", "Piece", "Battle", "Board", "Palette"):
            user.window.editor.panels.open(panel)
            for widget in user.window.findChildren(QWidget):
                is_control = isinstance(
                    widget,
                    QComboBox | QAbstractSpinBox | QLineEdit | QAbstractItemView | QAbstractButton,
                )
                if (
                    is_control
                    and widget.isVisible()
                    and not isinstance(widget.parentWidget(), QAbstractSpinBox | QLineEdit)
                    and not isinstance(widget, QHeaderView)
                ):
                    assert widget.accessibleName() or (
                        isinstance(widget, QAbstractButton)
                        and (widget.text() or widget.objectName().startswith("qt_"))
                    ), widget
    keys = [key.toString() for action in user.window.actions() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))


def test_the_help_menu(editor):
    user, said = editor(), []
    user.menu("Help", "Shortcuts")
    assert user.find("Shortcuts").topLevelItemCount() > 50
    user.push("Close")
    user.keys("F1")
    assert "Generate" in user.find("User guide").toPlainText()
    user.push("Close")
    with user.answering(user.reading(said)):
        user.menu("Help", "About")
    assert "Powered by 40kdc-data" in said[0]
