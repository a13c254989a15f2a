"""A list of maps, each with a small picture: a booklet's schedule, or a map pack's contents."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from terrain_editor.drawing.labels.lettering import Lettering
from terrain_editor.model import Layout
from terrain_editor.sheets.book import style
from terrain_editor.sheets.book.pictures import board_picture
from terrain_editor.sheets.book.style import ACCENT, DETAIL, KICKER, TINT
from terrain_editor.sheets.content.titles import MapTitle
from terrain_editor.sheets.paper import flow
from terrain_editor.sheets.paper.flow import PageBlock

_HEIGHTS = (62, 170)  # The least and the most of a row.
_PAD = 7.0
_PICTURE = 1.5  # How many times as wide as it is high the room for a picture is.
_SIGN_SHAPE = 60 / 44  # That of the tables on which players choose a layout by its letter.
_TITLES = [Lettering(15, bold=True), Lettering(12, bold=True)]
_NOTE = Lettering(8.5)
_PAGE = Lettering(10.5, bold=True)
_SIGN = Lettering(22, bold=True, colour=ACCENT)


@dataclass(frozen=True)
class ListedMap:
    """One row of the list."""

    kicker: str
    title: MapTitle
    picture: Layout | str
    """The board, or any letters that stand in its place."""
    note: str = ""
    """Its row grows, if it must, to have room for it."""
    page: str = ""


def typeset_listing(rows: Sequence[ListedMap], width: float, room: float) -> list[PageBlock]:
    """Returns the rows, as tall as lets them all fit in `room`, within reason.

    A row that would be alone on its page has its picture under it, as wide as the page.
    """
    least, most = _HEIGHTS
    if len(rows) == 1 and room > 3 * most and not isinstance(layout := rows[0].picture, str):
        words = _typeset_row(replace(rows[0], picture=""), width, most * 0.6)
        picture = board_picture(layout, width, room - most, 0.5)
        return [flow.stack([words, PageBlock(_PAD * 2), picture])]
    height = min(max(room / len(rows) - 1, least), most)
    blocks = [_typeset_row(row, width, height) for row in rows]
    # A long note may have made its row grow.
    while height > least and flow.stack(blocks).height >= room:
        height = max(least, height - _PAD / 2)
        blocks = [_typeset_row(row, width, height) for row in rows]
    return blocks


def _typeset_row(row: ListedMap, width: float, height: float) -> PageBlock:
    """Returns a picture with its words beside it, its page at the right and a line under it."""
    inner = height - 2 * _PAD
    left = inner * _PICTURE + 14 if row.picture else 0
    text_width = width - left - (_PAGE.width(row.page) + 12) * bool(row.page)
    lines = [
        style.fit_lines(row.kicker, text_width, [KICKER]),
        style.fit_lines(row.title.main, text_width, _TITLES, 1 + (inner > 80)),
        style.fit_lines(row.title.others, text_width, [DETAIL], 1 + (inner > 95)),
    ]
    note = flow.stack([PageBlock(3), *flow.paragraph(row.note, text_width, _NOTE)])
    words = flow.stack([*lines, note] if row.note else lines)
    height = max(height, words.height + _PAD)
    if not row.picture:
        picture = PageBlock(0)
    elif isinstance(row.picture, str):
        sign = typeset_sign(row.picture, inner * _SIGN_SHAPE, inner)
        picture = flow.shifted(sign, inner * (_PICTURE - _SIGN_SHAPE) / 2)
    else:
        picture = board_picture(row.picture, inner * _PICTURE, inner, 0.5)

    def paint(painter: QPainter) -> None:
        flow.shifted(picture, 0, (height - picture.height) / 2).paint(painter)
        flow.shifted(words, left, (height - words.height) / 2).paint(painter)
        _PAGE.draw(painter, width, (height - _PAGE.height) / 2, row.page, align=1)
        flow.shifted(style.rule(width), 0, height - 0.5).paint(painter)

    return PageBlock(height, paint)


def typeset_sign(letters: str, width: float, height: float) -> PageBlock:
    """Returns some large letters on a tint, the size of a picture."""
    frame = QRectF(0, 0, width, height)

    def paint(painter: QPainter) -> None:
        painter.fillRect(frame, QColor(TINT))
        _SIGN.draw_centred(painter, frame.center(), letters)

    return PageBlock(height, paint)
