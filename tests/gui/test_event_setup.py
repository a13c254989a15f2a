"""The dialog that plans an event: its collection, its kit and its forecast."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QSpinBox

from terrain_editor.gui.base.storage.stores import stored_collections
from terrain_editor.gui.features.event import setup
from terrain_editor.gui.features.event.setup import EventSetupDialog
from terrain_editor.model import KitLine
from tests.boards import board
from tests.files.test_collections import SAMPLE
from tests.gui.clipping import cut_off
from tests.gui.mouse import Mouse
from tests.organising.test_kits import ODD, RANKS, families


def wait_for_forecast(user, dialog, words):
    labels = dialog.outlook.findChildren
    user.qtbot.waitUntil(
        lambda: any(words in label.text() for label in labels(QLabel) if label.isVisible())
    )


def test_with_no_collection_the_plan_starts_calm_and_offers_to_import_one(editor):
    user = editor()

    def set_up(dialog):
        assert user.find("Terrain").currentText() == "Whatever the maps need"
        wait_for_forecast(user, dialog, "With no collection")
        user.type("Tables", "2", enter=False)
        user.find("Name").setFocus()
        user.push("Import or type a list of my terrain…")
        assert user.find("Terrain").currentText() == "Equal kits from my collection"
        wait_for_forecast(user, dialog, "A full table has")
        user.push("Cancel")

    def edit(dialog):
        user.push("Import…", dialog)
        user.push("Keep", dialog)

    with user.answering(set_up, edit, user.naming(SAMPLE), user.pushing("Import")):
        user.menu("Club", "Plan an Event")


def test_the_organiser_chooses_a_collection_and_states_the_kit(editor):
    stored_collections().write({"Home": ODD[:1], "Club": RANKS})
    user = editor(board().but(game="kings-of-war"))

    def set_up(dialog):
        user.type("Tables", "6", enter=False)
        user.find("Name").setFocus()
        user.choose("Collection", "Club")
        wait_for_forecast(user, dialog, "6 full tables. A full table has the game's set")
        assert not [
            spin for spin in dialog.findChildren(QSpinBox) if spin.accessibleName() == "Hill"
        ]
        user.unfold("Kit for each table")
        names = ("Hill", "Forest", "Blocking terrain", "Flat difficult terrain", "Obstacle")
        assert [user.find(name, kind=QSpinBox).value() for name in names] == [2] * 5

        def state(name, keys):
            for key in keys:
                QTest.keyClick(user.find(name, kind=QSpinBox), key)

        state("Forest", [Qt.Key.Key_Up])
        wait_for_forecast(user, dialog, "Make or borrow 5 more forests")
        user.push("Back to the usual kit")
        state("Hill", [Qt.Key.Key_Down])
        state("Obstacle", [Qt.Key.Key_Down, Qt.Key.Key_Down])
        wait_for_forecast(user, dialog, "your kit: 1 hill, 2 forests")
        user.qtbot.waitUntil(lambda: not cut_off(dialog))
        user.push("Plan it")

    with user.answering(set_up):
        answer = EventSetupDialog(user.window, user.window.editor).ask()
    _, draft = answer
    assert (draft.items, draft.kit[0]) == (RANKS, KitLine("hill", 1))
    kit = {"hill": 1, "wood": 2, "building": 2, "rough": 2}
    assert [families(table.stock) for table in draft.tables] == [kit] * 6


def test_the_name_and_the_missions_call_for_no_new_forecast(editor, monkeypatch):
    stored_collections().write({"Club": RANKS})
    user, asked, forecast = editor(board().but(game="kings-of-war")), [], setup.forecast
    monkeypatch.setattr(setup, "_PAUSE_MS", 0)
    monkeypatch.setattr(setup, "forecast", lambda of: asked.append(len(of.tables)) or forecast(of))

    def set_up(dialog):
        user.qtbot.waitUntil(lambda: asked == [12])
        Mouse(user).fill("Name", "Shield")
        user.push("Mission of round 1")
        Mouse(user).choose("Between rounds", "All of it moves")
        QTest.qWait(10)
        Mouse(user).step("Tables", -1)
        user.qtbot.waitUntil(lambda: 11 in asked)
        user.push("Cancel")

    with user.answering(set_up, user.picking("Raze")):
        user.menu("Club", "Plan an Event")
    assert asked == [12, 11]
