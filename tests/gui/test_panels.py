"""The palette and the findings on a small screen."""

import sys

import pytest
from PySide6.QtGui import QFont, QFontInfo

from terrain_editor.gui.base.widgets.palette_cells import is_heading
from terrain_editor.model.base.english import ISOLATE
from terrain_editor.rulesets.catalogue import list_palette_entries
from tests.boards import block, board


def test_the_palette_has_each_heading_once_and_no_loose_crossings(editor, qtbot):
    user = editor(board(rules="impetus"))
    user.show("Palette")
    model = user.panel("Palette").list.model()
    qtbot.waitUntil(lambda: model.rowCount() > 0)
    headings = [row.data() for row in map(model.index, range(model.rowCount())) if is_heading(row)]
    assert len(headings) == len(set(headings))
    wanted = ["Hills", "Water", "Scenery", "Markers and devices", "Desert theme"]
    assert [each for each in headings if each in wanted] == wanted
    assert "crossing" not in {row.recipe.kind for row in list_palette_entries(user.layout)}


def test_a_heading_is_not_a_piece_and_enter_takes_the_first_that_is(editor):
    user = editor(board())
    user.show("Palette")
    user.type("Search pieces", "tower", enter=False)
    user.click_row(user.panel("Palette").list, 0)
    user.click((20, 30))
    assert not user.layout.pieces
    user.show("Palette")
    user.type("Search pieces", "tower")
    user.click((20, 30))
    assert [piece.name for piece in user.layout.pieces] == ["Tower"]


@pytest.fixture(params=[9, 11, 12], ids="{} points".format)
def desktop_font(request, qapp):
    usual = qapp.font()
    qapp.setFont(QFont(usual.family(), request.param))
    yield
    qapp.setFont(usual)


@pytest.mark.usefixtures("desktop_font")
def test_findings_shows_four_at_once_and_isolates_right_to_left_names(editor):
    pieces = [block(10 + 3 * step, 30).but(name="מגדל") for step in range(8)]
    window = editor(board(*pieces, rules=""), (1366, 700)).window
    view = window.editor.panels["Findings"].list
    assert window.height() == 700
    assert view.viewport().rect().contains(view.visualItemRect(view.item(3)).bottomLeft())
    assert ISOLATE in view.item(0).text()


@pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere the system's fonts are fixed.")
def test_the_tests_see_one_font_whatever_is_installed():
    assert QFontInfo(QFont()).family() == "DejaVu Sans"
    assert QFontInfo(QFont("Noto Sans")).family() == "DejaVu Sans"
