"""Takes the manual's pictures, in docs/images, by working the editor from a fresh profile.

Run `python -m tests.take_pictures`, which needs Xvfb and Mesa. Then look at every picture, since a
seed's board changes when the placer does.
"""

import subprocess
import sys
from itertools import product
from pathlib import Path

import shapely
from PySide6.QtCore import QRect, Qt, QTimer
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest

from terrain_editor import api
from terrain_editor.gui.features.view3d.commands import View3dCommands
from tests.gui.organiser import Organiser
from tests.gui.test_balance import settled
from tests.gui.test_planning import drag_from_tray

IMAGES = Path(__file__).parents[1] / "docs" / "images"
SCREEN = (1366, 768)
TONIGHT_SEED = 5
THEME_SEEDS = {
    "temperate": 1,
    "arctic": 2,
    "desert": 3,
    "jungle": 4,
    "ruined-city": 5,
    "wasteland": 6,
}
ARMIES = {
    "Player 2": {
        "20 Necron Warriors": (54, 32),
        "10 Immortals": (48, 18),
        "3 Skorpekh Destroyers": (51, 7),
    },
    "Player 1": {
        "10 Intercessors": (12, 26),
        "5 Terminators": (7, 37),
        "Redemptor Dreadnought": (7, 18),
        "5 Hellblasters": (9, 6),
    },
}


def save(image, name):
    assert image.save(str(IMAGES / name), quality=82)


def photograph(window, name):
    QTest.qWait(1500)  # For the panels, which follow in idle moments.
    save(window.grab(), name)


def test_tonight_s_table_is_rolled_tweaked_and_printed(editor, tmp_path):
    user = editor(api.generate(game="classic", seed=1), SCREEN)
    user.choose("River", "One river or stream")
    user.choose("Village", "In the middle")
    user.type("Seed", str(TONIGHT_SEED))
    user.canvas.setFocus()
    photograph(user.window, "tonight.jpg")

    api.export(user.layout, tmp_path / "sheet.png", sheet="quick", paper="a4")
    sheet = QImage(tmp_path / "sheet.png")
    save(sheet.scaledToWidth(1200, Qt.TransformationMode.SmoothTransformation), "sheet.jpg")

    pairs = product(user.layout.of_kind("wood"), user.layout.of_kind("hill"))
    wood, hill = min(pairs, key=lambda pair: pair[0].footprint.distance(pair[1].footprint))
    way = shapely.LineString([wood.centre, hill.centre])
    user.drag(wood.centre, way.interpolate(wood.footprint.distance(hill.footprint) + 2.5).coords[0])
    user.find("Fix it")
    photograph(user.window, "tweak.jpg")


def test_an_event_is_planned(editor, tmp_path):
    user = editor(api.generate(game="classic", seed=1), SCREEN)

    def plan():
        user.type("Name", "Spring Open", enter=False)
        user.type("Tables", "8", enter=False)
        user.find("Name").setFocus()
        user.push("Plan it")

    QTimer.singleShot(2000, plan)
    user.menu("Club", "Plan an Event")
    user.qtbot.waitUntil(lambda: user.event_window is not None, timeout=300_000)
    organiser = Organiser(user, tmp_path / "event.json")
    organiser.window.setGeometry(0, 0, *SCREEN)
    organiser.read_rounds()
    photograph(organiser.window, "event.jpg")


def test_a_deployment_is_planned(editor):
    user = editor(api.load("40kdc:bm-take-vs-take-01"), SCREEN)
    user.keys("F8")
    for side, places in ARMIES.items():

        def paste(dialog, units=places):
            user.find("The list", dialog).setPlainText("\n".join(units))
            user.push("Use this list", dialog)

        user.choose("Side", side)
        with user.answering(paste):
            user.push("Paste a 40k list…")
        for row, place in enumerate(places.values()):
            drag_from_tray(user, row, place)
    user.click(ARMIES["Player 1"]["10 Intercessors"])
    user.choose("Overlay", "How far it moves and charges")
    settled(user)
    photograph(user.window, "plan.jpg")


def test_each_theme_is_seen_in_3d(editor):
    width, height = 560, 340
    boards = QImage(3 * width, 2 * height, QImage.Format.Format_RGB32)
    for index, (theme, seed) in enumerate(THEME_SEEDS.items()):
        user = editor(api.generate(theme=theme, seed=seed, want={"building": (1, 4)}), SCREEN)
        user.window.editor.actions["show-zones"].trigger()
        user.keys("F9")
        user.focus()
        pane = user.window.editor.instance(View3dCommands).pane
        pane.view.setFixedSize(width, height)
        pane.show_whole_table()
        cell = QRect(index % 3 * width, index // 3 * height, width, height)
        picture = pane.render_picture().scaled(
            cell.size(), mode=Qt.TransformationMode.SmoothTransformation
        )
        with QPainter(boards) as painter:
            painter.drawImage(cell, picture)
    save(boards, "boards.jpg")


if __name__ == "__main__":
    display = ["xvfb-run", "--auto-servernum", "--server-args=-screen 0 {}x{}x24".format(*SCREEN)]
    on_it = ["sh", "-c", 'TEST_DISPLAY=$DISPLAY exec "$@"', "sh"]
    sys.exit(
        subprocess.call([*display, *on_it, sys.executable, "-m", "pytest", __file__, *sys.argv[1:]])
    )
