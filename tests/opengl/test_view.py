"""These need a real display. tests/gui/test_solid_view.py runs them on a virtual one."""

import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from terrain_editor.gui.features.view3d.commands import View3dCommands
from tests.armies import with_unit
from tests.boards import block, board

LEFT = Qt.MouseButton.LeftButton
MAGENTA = "#ff00ff"


@pytest.fixture
def opened(editor):
    """Gives the user and the view. Zones are hidden, since they are in the players' colours."""

    def open_on(layout):
        user = editor(layout)
        user.document.set_planning(False)
        user.window.editor.actions["show-zones"].trigger()
        user.keys("F9")
        user.focus()
        return user, user.window.editor.instance(View3dCommands).pane.view

    return open_on


def seen(view):
    """Rows of red, green and blue."""
    QApplication.processEvents()
    image = view.grabFramebuffer().convertToFormat(QImage.Format.Format_RGBX8888)
    rows = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), image.width(), 4)
    return rows[..., :3].astype(int)


def blue(view):
    """How many pixels are of player 1's models."""
    red, green, blue = seen(view).transpose(2, 0, 1)
    return int(((blue > red + 45) & (blue > green + 25)).sum())


def magenta(view):
    """The places of the pixels of that colour."""
    red, green, blue = seen(view).transpose(2, 0, 1)
    return np.argwhere((red > green + 90) & (blue > green + 90))[:, ::-1]


def drag(view, across, down):
    start = view.rect().center()
    QTest.mousePress(view, LEFT, pos=start)
    QTest.mouseMove(view, start + QPoint(across, down))
    QTest.mouseRelease(view, LEFT, pos=start + QPoint(across, down))


def wall(height):
    part = {"height": height, "colour": "#909090"}
    return block(36, 24, 14, 0.5, "obstacle", part=part)


@pytest.mark.parametrize(("height", "is_hidden"), [(3, True), (1, False)])
def test_a_taller_wall_hides_a_model_until_the_view_goes_round_it(opened, height, is_hidden):
    user, view = opened(with_unit(board(wall(height), rules=""), 1, (36, 22.5), height=2))
    user.push("Player 1")
    drag(view, 0, -100)  # Down to the table's level.
    assert (blue(view) == 0) == is_hidden
    assert is_hidden or blue(view) > 15
    drag(view, 450, 0)
    assert blue(view) > 40


@pytest.mark.parametrize(("height", "is_hidden"), [(3, True), (1, False)])
def test_looking_from_a_model(opened, height, is_hidden):
    layout = with_unit(board(wall(height), rules=""), 1, (36, 20), height=2)
    user, view = opened(with_unit(layout, 2, (36, 32), height=2))
    user.document.set_planning(True)
    user.document.select([user.layout.models[-1].id])
    user.keys("Shift+F9")
    assert (blue(view) == 0) == is_hidden


def test_it_follows_clicks_edits_and_undo(opened):
    user, view = opened(board(block(20, 24, kind="obstacle", part={"colour": MAGENTA})))
    user.push("Player 1")
    before = magenta(view).mean(axis=0)
    QTest.mouseClick(view, LEFT, pos=QPoint(*before.round().astype(int).tolist()))
    assert [piece.id for piece in user.document.selected] == ["p1"]
    user.document.edit("move", user.layout.with_pieces([user.piece("p1").moved(30, 0)]))
    QTest.mouseClick(view, LEFT, pos=QPoint(3, 3))
    assert not user.document.selected
    assert magenta(view).mean(axis=0)[0] > before[0] + view.width() / 4
    user.keys("Ctrl+Z")
    user.document.select(())
    assert magenta(view).mean(axis=0) == pytest.approx(before, abs=1)
    user.push("Player 2")
    assert magenta(view).mean(axis=0)[0] > view.width() / 2


def test_the_overlay_lies_on_the_table(opened, qtbot):
    user, view = opened(board(block(30, 24, 10, 10)))
    plain = seen(view)
    user.choose("Overlay", "Exposure")
    qtbot.waitUntil(lambda: (abs(seen(view) - plain).sum(axis=2) > 30).mean() > 0.1, timeout=30_000)


def test_its_picture_is_saved_and_goes_on_the_sheet_and_the_phone(opened, tmp_path):
    user, _ = opened(board(block(20, 24, 8, 8, "obstacle", part={"colour": MAGENTA})))
    with user.answering(user.naming(tmp_path / "view.png")):
        user.push("Save a picture")
    picture = QImage(str(tmp_path / "view.png"))
    assert picture.width() == 1920
    spots = (
        picture.pixelColor(x, y) for x in range(0, 1920, 20) for y in range(0, picture.height(), 20)
    )
    assert any(min(each.red(), each.blue()) > each.green() + 90 for each in spots)

    def with_view(dialog):
        user.push("With the 3D view", dialog)
        user.push("Export…", dialog)

    for name in ("sheet.pdf", "sheet.html"):
        user.focus()
        with user.answering(with_view, user.naming(tmp_path / name)):
            user.window.editor.actions["export"].trigger()
    _, page = PdfReader(tmp_path / "sheet.pdf").pages
    assert "As it will stand" in " ".join(page.extract_text().split())
    assert "data:image/jpeg" in (tmp_path / "sheet.html").read_text("utf-8")


def test_it_can_be_turned_off_and_on_again(opened):
    user, view = opened(board(block(20, 24, kind="obstacle", part={"colour": MAGENTA})))
    user.keys("F9")
    assert (view.isVisible(), user.canvas.isVisible()) == (False, True)
    user.drag((20, 24), (60, 24))
    user.keys("F9")
    assert magenta(view).mean(axis=0)[0] > view.width() / 2


@pytest.mark.parametrize("side", ["Player 1", "Player 2"])
def test_the_table_follows_a_drag_with_the_right_button(opened, side):
    user, view = opened(board(block(36, 24, kind="obstacle", part={"colour": MAGENTA})))
    user.push(side)
    before, start = magenta(view).mean(axis=0), view.rect().center()
    QTest.mousePress(view, Qt.MouseButton.RightButton, pos=start)
    QTest.mouseMove(view, start + QPoint(100, 60))
    QTest.mouseRelease(view, Qt.MouseButton.RightButton, pos=start + QPoint(100, 60))
    across, down = magenta(view).mean(axis=0) - before
    assert across == pytest.approx(100, abs=15)
    assert 15 < down < 60  # The table is seen at a slant.
