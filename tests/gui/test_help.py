"""The manual, as the Help menu shows it."""

import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QImage, QTextCursor
from PySide6.QtTest import QTest

from terrain_editor.library import resources
from tests.boards import board
from tests.gui.user import LEFT

DOCS = Path(__file__).parents[2] / "docs"


def open_guide(user):
    user.keys("F1")
    return user.find("User guide")


def click_words(viewer, words):
    cursor = viewer.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 2)
    viewer.setTextCursor(cursor)
    QTest.mouseClick(viewer.viewport(), LEFT, pos=viewer.cursorRect().center())


def top_line(viewer):
    return viewer.cursorForPosition(QPoint(30, 10)).block().text()


def first_picture(viewer):
    """What is on the screen where the page's first picture lies."""
    cursor = viewer.document().find("\N{OBJECT REPLACEMENT CHARACTER}")
    cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
    area = viewer.document().documentLayout().blockBoundingRect(cursor.block()).toRect()
    viewer.verticalScrollBar().setValue(area.top())
    area.moveTop(0)
    return viewer.viewport().grab(area).toImage()


def colours(picture):
    """The red, green and blue of each cell of a coarse grid."""
    small = picture.smoothScaled(8, 4)
    return [part for x in range(8) for y in range(4) for part in small.pixelColor(x, y).getRgb()]


@pytest.mark.parametrize("is_installed", [False, True])
def test_a_picture_fills_the_width_of_the_page(editor, is_installed, tmp_path, monkeypatch):
    user = editor(board())
    if is_installed:
        shutil.copytree(DOCS, tmp_path / "package" / "resources" / "docs")
        shutil.copytree(
            resources.resource(""), tmp_path / "package" / "resources", dirs_exist_ok=True
        )
        monkeypatch.setattr(resources, "_PACKAGE", tmp_path / "package")
    viewer = open_guide(user)
    for width in (780, 480):
        viewer.window().resize(width, 700)
        user.qtbot.wait(1)
        shown = first_picture(viewer)
        assert width - 100 < shown.width() < width
        assert viewer.horizontalScrollBar().maximum() == 0
        assert colours(shown) == pytest.approx(colours(QImage(DOCS / "images/tonight.jpg")), abs=12)
    user.push("Close")


def test_links_lead_to_headings_and_to_other_pages_and_back(editor):
    user = editor(board())
    viewer = open_guide(user)
    click_words(viewer, "its organiser")
    assert top_line(viewer) == "If you are the organiser"
    user.push("Back")
    assert viewer.verticalScrollBar().value() == 0

    click_words(viewer, "spreadsheet")
    assert (viewer.toPlainText()[:12], top_line(viewer)) == ("File formats", "Collections")
    assert viewer.document().find("Layout field").charFormat().font().bold()  # It follows code.
    click_words(viewer, "looks.toml")  # That file is no part of the manual.
    assert viewer.toPlainText().startswith("File formats")
    user.push("Back")
    assert viewer.toPlainText().startswith("User guide")
    assert viewer.verticalScrollBar().value() > 0
    user.push("Close")


def test_links_can_be_read_in_the_dark_and_in_the_light(editor):
    user = editor(board())
    viewer = open_guide(user)
    for scheme, is_pale in (("Dark", True), ("Light", False)):
        user.menu("View", "Light or Dark", scheme)
        colour = viewer.document().find("its organiser").charFormat().foreground().color()
        assert (colour.lightness() > 128) == is_pale
    user.push("Close")
