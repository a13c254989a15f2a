"""A seeded monkey sends real events anywhere. With --thorough, 20,000 of them."""

import random

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QTabBar,
    QWidget,
)

from terrain_editor import api
from terrain_editor.files.reading import layout_from_bytes
from terrain_editor.files.stored.layout_file import layout_to_bytes
from terrain_editor.gui.base.dialogs.preview import PreviewDialog
from terrain_editor.gui.features import find_features
from terrain_editor.gui.window import commands
from terrain_editor.rulesets import playing
from terrain_editor.sheets.export.options import ExportOptions
from terrain_editor.sheets.export.pdfs import paper_named, sheets_as_pdf
from tests.boards import board
from tests.gui.user import ALT, CTRL, LEFT, NONE, SHIFT

KEYS = [
    keys
    for feature in (commands.FEATURE, *find_features())
    for name, spec in feature.actions.items()
    if name not in ("quit", "new-window")
    for keys in spec.keys.split()[:1]
]
KEYS += ["Return", "Left", "Down", "Tab", "Backspace", "Esc", "Ctrl+Z"] * 3
TEXTS = ["3", "1 1", "6 6", "0", "-5", "1e9", "12w 8n", "4H", "0,1", "479", "<b>x", ""]
CONTROLS = (QAbstractButton, QLineEdit, QComboBox, QTabBar, QAbstractItemView)


class Monkey:
    def __init__(self, user, seed):
        self.user, self.chance, self.events = user, random.Random(seed), 0
        # Dialogs run their own loops, so a timer works them.
        self.timer = QTimer(interval=15)
        self.timer.timeout.connect(self.in_a_dialog)
        self.timer.start()
        self.dialog_chance = random.Random(-seed)

    def in_a_dialog(self):
        if isinstance(dialog := QApplication.activeModalWidget(), QDialog):
            # Nothing may be written to the disk or sent to a printer.
            if (
                isinstance(dialog, QFileDialog | PreviewDialog)
                or self.dialog_chance.random() < 0.25
            ):
                dialog.done(0)
            else:
                QTimer.singleShot(
                    0, dialog, lambda: self.work_a_control(dialog, self.dialog_chance)
                )

    def work_a_control(self, root, chance):
        controls = [
            each
            for each in root.findChildren(QWidget)
            if isinstance(each, CONTROLS) and each.isVisible()
        ]
        controls = [
            each
            for each in controls
            if not each.objectName().startswith("qt_") and not each.visibleRegion().isEmpty()
        ]
        if not controls:
            return
        control = chance.choice(controls)
        if isinstance(control, QLineEdit):
            control.selectAll()
            QTest.keyClicks(control, chance.choice(TEXTS))
            QTest.keyClick(control, Qt.Key.Key_Return)
        elif isinstance(control, QComboBox):
            QTest.keyClick(control, chance.choice((Qt.Key.Key_Down, Qt.Key.Key_Up)))
        else:
            target = control.viewport() if isinstance(control, QAbstractItemView) else control
            QTest.mouseClick(
                target,
                LEFT,
                pos=QPoint(
                    chance.randrange(max(1, target.width())),
                    chance.randrange(max(1, target.height())),
                ),
            )
        self.events += 2

    def act(self):
        user, chance = self.user, self.chance
        table, pieces = user.layout.table, user.layout.pieces
        point = (chance.uniform(-3, table.width + 3), chance.uniform(-3, table.depth + 3))
        point = chance.choice(pieces).centre if pieces and chance.random() < 0.4 else point
        keys, roll = chance.choice((NONE, NONE, NONE, SHIFT, CTRL, ALT)), chance.random()
        self.events += 1
        if roll < 0.45:
            chance.choice((user.press, user.release, user.hover, user.hover))(point, keys)
        elif roll < 0.53:
            chance.choice((user.click, user.click, user.double_click))(point)
        elif roll < 0.54:
            user.wheel(point, chance.choice((-2, 1)))
        elif roll < 0.7:
            combination = QKeySequence(chance.choice(KEYS))[0]
            user.focus()
            QTest.keyClick(
                QApplication.focusWidget() or user.canvas,
                combination.key(),
                combination.keyboardModifiers(),
            )
        else:
            self.work_a_control(user.panel("Placement") if roll < 0.8 else user.window, chance)
        QApplication.processEvents()


@pytest.mark.sweep
@pytest.mark.parametrize("rules", ["battle-book", "scatter", "impetus", "devices"])
@pytest.mark.long_cases("scatter", "impetus", "devices")
def test_the_monkey_raises_nothing_and_leaves_a_layout_that_saves(
    editor, seeds, rules, monkeypatch
):
    monkeypatch.setattr(
        random.SystemRandom, "randrange", random.Random(0).randrange
    )  # New boards too.
    if rules == "devices":
        user = editor(
            api.generate(table="6x4", seed=1, add=["crates", "gates", "generators", "panels"])
        )
    else:
        user = editor(playing.start(board(rules=rules, choose="on", remove="on"), 1, (1, 2)))
    monkey = Monkey(user, len(rules))
    try:
        while monkey.events < len(seeds(1200, quick=120)):
            monkey.act()
    finally:
        monkey.timer.stop()
    assert user.document.history.count() or user.layout.progress.seed != 1
    assert layout_from_bytes(layout_to_bytes(user.layout)) == user.layout
    for dialog in user.window.findChildren(QDialog):
        dialog.close()


@pytest.mark.parametrize("name", ["<h1>Inn</h1> &amp; 🎲 Дом 家 بيت", "W" * 500, "long name " * 50])
@pytest.mark.long_cases("name2")
def test_odd_names_stay_text_and_break_no_panel_or_page(editor, name):
    layout = api.generate(seed=4, add=["crates"])
    layout = layout.with_pieces(
        piece.but(name=name, notes=name).moved(3, 9) for piece in layout.pieces
    )
    layout = layout.but(title=name, players=(name, name))
    user = editor(playing.start_add_on(layout, "gates", (1,)))
    user.document.select(["p2"])
    for page in ("Piece", "Battle", "Board", "Placement"):
        user.window.editor.panels.open(page)
        assert user.panel(page).isVisible()
        assert (user.window.width(), user.canvas.width() > 800) == (1366, True)
    assert " ".join(name.split())[:12] in user.panel("Findings").list.item(0).text()
    assert sheets_as_pdf([layout], paper_named("a4"), ExportOptions(log=True)).startswith(b"%PDF")
