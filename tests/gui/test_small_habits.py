"""What a hand does without thinking, and expects to be harmless."""

from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication, QSpinBox

from terrain_editor import api
from terrain_editor.gui.base.widgets.charts import BarChart
from terrain_editor.rulesets import playing
from tests.boards import block, board
from tests.gui.test_balance import settled
from tests.gui.user import ALT, LEFT, NONE


def at_the_first_piece(editor):
    user = editor(playing.start(board(), 1, (1, 2)))
    for dice in ("6", "1", "3 3"):
        user.type("Or real dice", dice)
    return user


def test_turning_the_piece_in_hand_shows_at_once_and_typing_goes_on_after_it(editor, qtbot):
    user = at_the_first_piece(editor)
    user.type("Or real dice", "4 4")
    user.hover((36, 34))
    screen = user.window.screen()
    before = screen.grabWindow(user.window.winId()).toImage()
    user.keys("R")
    qtbot.waitUntil(lambda: screen.grabWindow(user.window.winId()).toImage() != before)
    user.click((36, 34))
    assert QApplication.focusWidget() is user.find("Or real dice")


def test_the_wheel_changes_no_number_in_a_panel(editor):
    user = editor(api.generate("scatter", seed=1))
    user.click(user.layout.of_kind("building", "bunker")[0].centre)
    spin = user.panel("Piece").findChildren(QSpinBox)[0]
    turn = QPoint(0, 120)
    phase, button = Qt.ScrollPhase.NoScrollPhase, Qt.MouseButton.NoButton
    wheel = QWheelEvent(QPointF(5, 5), QPointF(), QPoint(), turn, button, NONE, phase, False)
    QApplication.sendEvent(spin, wheel)
    assert (user.steps, spin.hasFocus()) == (0, False)


def test_a_press_whose_last_release_was_lost_starts_afresh(editor):
    user = editor(board(block(20, 20)))
    user.press((20, 20), ALT)
    user.hover((40, 20), ALT, LEFT)
    user.drag((40, 20), (50, 30), ALT)
    assert (user.steps, len(user.document.layout.pieces)) == (0, 1)


def test_charts_follow_a_change_to_dark(editor):
    user = editor(api.generate(table="4x4", seed=1))
    user.show("Balance")
    settled(user)
    chart = user.find("The two sides", kind=BarChart)
    user.menu("View", "Light or Dark", "Dark")
    corner = chart.grab().toImage().pixelColor(chart.width() - 2, 1)
    user.menu("View", "Light or Dark", "As the System")
    assert corner.lightness() < 128


def test_icons_follow_the_scheme(editor):
    user = editor()

    def inks():
        image = user.window.editor.actions["save"].icon().pixmap(22).toImage()
        pixels = (image.pixelColor(x, y) for x in range(22) for y in range(22))
        return {pixel.lightness() > 128 for pixel in pixels if pixel.alpha() > 200}

    assert inks() == {False}
    user.menu("View", "Light or Dark", "Dark")
    in_the_dark = inks()
    user.menu("View", "Light or Dark", "As the System")
    assert in_the_dark == {True}
