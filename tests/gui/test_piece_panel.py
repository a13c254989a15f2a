"""The Piece panel puts the commonest first, folds the rest away, and cuts nothing off."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from terrain_editor.editing.courses import with_crossing
from terrain_editor.gui.base.widgets.fold import Fold
from terrain_editor.library.pieces.builder import plain_piece
from terrain_editor.model import Kind
from tests.boards import board, course


def wood():
    return board(plain_piece(Kind.WOOD).at((30, 24)))


def test_a_wood_starts_with_what_it_is_its_size_and_lock_and_needs_no_scrolling(editor):
    user = editor(wood())
    user.click((30, 24))
    panel = user.panel("Piece")
    names = ("Change into…", "Length", "Breadth", "Locked", "Ground", "Measurements")
    tops = [user.find(name, panel).mapTo(panel, QPoint()).y() for name in names]
    assert tops == sorted(tops)
    assert panel.widget().heightForWidth(290) <= 560


def test_the_measuring_fields_are_folded_away_until_opened_and_then_stay_open(editor):
    def is_shown(user):
        user.click((30, 24))
        fields = user.panel("Piece").findChildren(QWidget)
        return any(f.accessibleName() == "From the edges" and f.isVisible() for f in fields)

    first = editor(wood())
    assert not is_shown(first)
    first.push("Measurements")
    assert is_shown(editor(wood()))


@pytest.fixture
def large_font(qapp):
    usual = qapp.font()
    qapp.setFont(QFont(usual.family(), round(usual.pointSize() * 1.5)))
    yield
    qapp.setFont(usual)


@pytest.mark.usefixtures("large_font")
@pytest.mark.parametrize("game", ["", "40k-11"])
def test_nothing_is_cut_off_sideways_in_a_large_font(editor, game):
    kinds = ("wood", "building", "ruin", "objective", "crate", "gate", "panel", "decoration")
    pieces = [plain_piece(Kind(kind)).at((8 + 8 * n, 10)) for n, kind in enumerate(kinds)]
    river = with_crossing(course((0, 40), (72, 40)), (20, 40), "Bridge")
    user = editor(board(*pieces, river, rules="").but(game=game))
    for ids in [*([piece.id] for piece in user.layout.pieces), ["p1", "p2", "p3"]]:
        user.document.select(ids)
        panel = user.panel("Piece")
        for fold in panel.findChildren(Fold):
            fold.set_open(True)
        QApplication.processEvents()
        QApplication.processEvents()
        for widget in filter(QWidget.isVisible, panel.widget().findChildren(QWidget)):
            assert widget.mapTo(panel, widget.rect().topRight()).x() < panel.viewport().width()
            is_one_line = isinstance(widget, QLabel) and not widget.wordWrap()
            if is_one_line or isinstance(widget, QAbstractButton):
                needed = widget.fontMetrics().horizontalAdvance(widget.text())
                assert needed <= widget.width(), widget.text()
                assert widget.height() >= widget.sizeHint().height() or not widget.text()
