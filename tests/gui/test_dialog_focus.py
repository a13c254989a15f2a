"""Every dialog opens with the keyboard in its first field."""

import ast

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from terrain_editor.api.boards import bare_board
from tests.boards import board
from tests.files.test_collections import SAMPLE
from tests.gui.organiser import Organiser
from tests.gui.test_photos import halves
from tests.rooms import owned, room
from tests.test_structure import parse_modules

FIRST_FIELDS = {
    "new-game": "Start from",
    "edit-game": "Name",
    "keep-mission": "Name",
    "edit-theme": "Name",
    "names": "Title",
    "published": "Your disposition",
    "settings": "Pieces",
    "export": "What to export",
    "print": "Paper",
    "shelf": "Collection",
    "collection": "Pieces",
    "event-new": "Name",
    "unit-add": "Name",
    "army-paste": "The list",
}


def noting_focus(names, then=None):
    """An answer to a dialog, which notes the name of what has the keyboard and closes it."""

    def answer(dialog):
        assert QTest.qWaitForWindowActive(dialog)
        names.append(QApplication.focusWidget().accessibleName())
        if then:
            then(dialog)
        dialog.reject()

    return answer


def test_each_command_s_dialog_opens_in_its_first_field(editor):
    user, names = editor(bare_board(None, None, game="40k-11")), []
    actions = user.window.editor.actions
    for name in FIRST_FIELDS:
        user.document.set_planning(not actions[name].isEnabled())
        with user.answering(noting_focus(names)):
            actions[name].trigger()
        user.document.set_planning(False)
    assert dict(zip(FIRST_FIELDS, names, strict=True)) == FIRST_FIELDS


def test_so_do_the_dialogs_that_follow_a_file_or_a_roll(editor, tmp_path):
    user, names = editor(board()), []
    actions, note = user.window.editor.actions, noting_focus(names)
    halves(60, 40).save(str(tmp_path / "mat.png"))
    with user.answering(user.naming(tmp_path / "mat.png"), note):
        actions["mat-open"].trigger()
    with user.answering(noting_focus(names, user.pushing("Import…")), user.naming(SAMPLE), note):
        actions["collection"].trigger()
    with user.answering(noting_focus(names, user.pushing("Another collection…")), note):
        actions["shelf"].trigger()
    with user.answering(note):
        actions["generate-several"].trigger()
    assert names == ["Size", "Pieces", "Bare numbers", "Collection", "Name", "Boards"]


def test_so_do_an_event_s_dialogs(editor, tmp_path):
    kit, names = [owned("Hill", "hill", 10, 8)], []
    organiser = Organiser(editor(board()), tmp_path / "cup.json", room([kit, kit], rounds=2))
    for command in ("Print the pack", "Mission and time"):
        organiser.push(command, noting_focus(names))
    for path in (("Tables", "Piece missing"), ("Tables", "Add tables"), ("Event", "Details")):
        organiser.pick(*path, noting_focus(names))
    assert names == ["Tables", "Printed name", "Table", "How many", "Name"]


def test_no_dialog_is_made_from_qt_s_bare_one():
    def is_bare(node):
        made = [node.func] if isinstance(node, ast.Call) else getattr(node, "bases", [])
        return any(getattr(each, "id", "") == "QDialog" for each in made)

    modules = parse_modules(["QDialog"])
    using = [module for module, tree in modules.items() if any(map(is_bare, ast.walk(tree)))]
    assert using == ["gui/base/dialogs/focus.py"]


def test_typing_replaces_the_first_field_and_a_held_enter_closes_nothing(editor):
    user = editor(board())

    def resize(dialog):
        assert QTest.qWaitForWindowActive(dialog)
        held = QKeyEvent(
            QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier(0), "\r", True
        )
        QApplication.sendEvent(QApplication.focusWidget(), held)
        assert dialog.isVisible()
        QTest.keyClicks(QApplication.focusWidget(), "8x4")
        user.keys("Return")

    with user.answering(resize):
        user.choose("Table size", "Other size…")
    assert user.layout.table.width == 96
